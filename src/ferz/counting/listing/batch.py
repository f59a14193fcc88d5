"""The classic exercise: N from input.txt, and every solution drawn in output.txt."""

import os
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MAX_FREE_ROWS
from ferz.counting.listing.solutions import new_listing, write_list
from ferz.errors import InputError
from ferz.files import PathName, Source, as_path, check_is_not_input, is_special, optional_path, resumable_draft
from ferz.notation.read import read_size
from ferz.watch import Listener, Watch
from ferz.wording import counted, printable


@dataclass(frozen=True)
class Written:
    """What `batch` wrote."""

    n: int
    solutions: int
    path: Path

    @property
    def is_ordinary_file(self) -> bool:
        """False for a device or a pipe, such as /dev/stdout."""
        return not is_special(self.path)

    def __str__(self) -> str:
        return printable(f"Wrote {counted(self.solutions, 'solution')} for N = {self.n} to {self.path}.")

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"path": str(self.path)}


def batch(
    input: Source = "input.txt",
    output: PathName = "output.txt",
    *,
    name: str | None = None,
    threads: SupportsIndex | None = None,
    checkpoint: PathName | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Written:
    """Read a size from `input`, and draw every solution in `output`. A run that fails leaves `output` as it was.

    Messages call the input `name`, if that is given.
    """
    path = as_path(output)
    ledger = optional_path(checkpoint)
    watch = Watch(progress, timeout=timeout)
    if isinstance(input, str | PathLike) and not os.path.lexists(input):
        raise InputError(f"there is no file {input}; create it with the board's size in it, such as 8")
    check_is_not_input(input, path)
    if ledger:
        check_is_not_input(input, resumable_draft(path))
    n = read_size(input, name, watch)
    if n > MAX_FREE_ROWS:
        raise InputError(f"no disk can hold every solution for N = {n:,}; `ferz solve {n}` gives one")
    if str(path) == "-":
        raise InputError(f"batch writes a file; `ferz list {n} --format classic` prints the same")
    with watch:
        puzzle = Puzzle(n)
        listing = new_listing(puzzle, watch, threads=threads, checkpoint=ledger)
        write_list(listing, puzzle, path, ledger, usual="classic")
    return Written(n, listing.listed, path)
