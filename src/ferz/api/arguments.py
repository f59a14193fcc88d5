"""Arguments that several functions take, and that mean the same in each."""

import os
from collections.abc import Iterable
from contextlib import suppress
from operator import index
from os import PathLike
from pathlib import Path
from typing import IO

from ferz.board.placement import Placement
from ferz.board.puzzle import Puzzle
from ferz.errors import InputError

PathName = str | PathLike[str]
Source = PathName | IO[bytes]
"""A file to read: its name, or the file itself, open in binary mode."""
Board = Iterable[int] | Puzzle | Placement
"""Anything with queens on it. A sequence is the column of each row, from 0."""


def as_path(name: PathName) -> Path:
    if not isinstance(name, str | PathLike):
        raise InputError(f"a file's name must be a str or a path, not {name!r}")
    return Path(name)


def optional_path(name: PathName | None) -> Path | None:
    return None if name is None else as_path(name)


def check_spares(source: Source, output: Path) -> None:
    """Refuse an output that is the input, under any name or link."""
    if not output.is_file():
        return
    with suppress(OSError, AttributeError):  # whoever reads the source says what is wrong with it
        read = Path(source).stat() if isinstance(source, str | PathLike) else os.fstat(source.fileno())
        if os.path.samestat(read, output.stat()):
            raise InputError(f"{output} is the input; choose another file for the output")


def from_zero_up(number: int, what: str) -> int:
    refusal = InputError(f"{what} must be a whole number from 0 up, not {number!r}")
    try:
        whole = index(number)
    except TypeError:
        raise refusal from None
    if whole < 0:
        raise refusal
    return whole
