"""What every workflow script does around its work."""

import gc
import os
import resource
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from adniflow.tables.errors import InputError


@contextmanager
def logged(log: str) -> Iterator[None]:
    """Send all output to `log`, and end it with what the job used.

    A failure also puts its cause, in one line, on the console.
    """
    console, starting = os.dup(2), time.process_time()
    with Path(log).open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    try:
        yield
    except Exception as error:
        if isinstance(error, InputError):
            cause = f"Input error: {error}\n"
        else:
            cause = f"Failed: {type(error).__name__}: {error} (see {log})\n"
        os.write(console, cause.encode())
        sys.stderr.write(cause if isinstance(error, InputError) else traceback.format_exc())
        sys.exit(1)
    gc.freeze()  # spares the interpreter a last sweep of every object, which short jobs feel
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak // (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Used {time.process_time():.1f} s of CPU ({starting:.1f} s to start) and {megabytes} MB")
