"""The error that every check of a user's input raises."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input, told in one line: the file, the place in it, what is wrong and the cure.

    Logs are shared, so a message names lines and columns, never a person or their values.
    """

    def __init__(self, file: object, problem: str, cure: str, *, place: str = "") -> None:
        where = f"{file}, {place}" if place else str(file)
        super().__init__(" ".join(f"{where}: {problem}. {cure}.".splitlines()))


def listing(names: Iterable[object], most: int = 6) -> str:
    """Quote the first few names, and count the rest."""
    quoted = [f"'{name}'" for name in names]
    rest = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest
