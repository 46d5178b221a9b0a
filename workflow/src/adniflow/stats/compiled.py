"""The decorator for hot loops."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock

# Everything but the assumption that no value is NaN or infinite.
REORDER = {"reassoc", "contract", "arcp", "nsz"}


def kernel(*, reorder: bool = False, inline: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function with Numba, once: of jobs that start together, one compiles and the
    rest wait for its cache.

    `reorder` lets sums run in any order, so that they vectorise. Numba notices edits only in
    a kernel's own file, so a kernel must not call one from another file.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        dispatcher: Any = numba.njit(
            cache=True,
            error_model="numpy",
            fastmath=REORDER if reorder else False,
            inline="always" if inline else "never",
        )(function)
        lock_file = Path(dispatcher.stats.cache_path) / f"{function.__module__}.lock"
        lock, compile_unlocked = FileLock(lock_file, is_singleton=True), dispatcher.compile

        def compile_locked(signature: object) -> object:
            with lock:
                return compile_unlocked(signature)

        dispatcher.compile = compile_locked
        return dispatcher

    return decorate
