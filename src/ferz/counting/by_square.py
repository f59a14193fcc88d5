"""How many solutions have a queen on each square?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ferz import pictures
from ferz.board import diagram
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.squares import file_name
from ferz.cores import thread_count
from ferz.counting.backends import choice
from ferz.counting.engine.saving import autosave_if
from ferz.counting.questions.squares import SquareCounter
from ferz.errors import InputError
from ferz.files import PathName, optional_path
from ferz.output.destination import json_if, open_optional_output
from ferz.output.kinds import PICTURES, TEXTS
from ferz.watch import Listener, Watch, check_affordable


@dataclass(frozen=True)
class SquareCounts:
    """`counts[row][col]` is how many solutions have a queen there. It prints as a table, and draws as a heat map."""

    puzzle: Puzzle
    counts: tuple[tuple[int, ...], ...]

    @property
    def n(self) -> int:
        return self.puzzle.n

    @property
    def total(self) -> int:
        """The number of solutions, which every row and every column adds up to."""
        return sum(self.counts[0])

    def as_json(self) -> dict[str, Any]:
        return {"n": self.n, "total": self.total, "counts": [list(row) for row in self.counts]}

    def __str__(self) -> str:
        files, *ranks = self._cells()
        width = max(len(cell) for _, *cells in (files, *ranks) for cell in cells)
        margin = len(str(self.n))
        lines = ([rank.rjust(margin), *(cell.rjust(width) for cell in cells)] for rank, *cells in (*ranks, files))
        return "\n".join("  ".join(line) for line in lines)

    def _cells(self) -> Iterator[list[str]]:
        """A row of the files' letters, and then each rank's number and counts."""
        yield ["", *map(file_name, range(self.n))]
        for row, counts in enumerate(self.counts):
            yield [str(self.n - row), *map(str, counts)]

    def _repr_svg_(self) -> str | None:
        if self.n > pictures.heat_map.LARGEST:
            return None
        return pictures.svg.as_svg(pictures.heat_map.heat_map(self.counts, self.puzzle))


def count_by_square(
    n: int | Puzzle,
    *,
    into: PathName | None = None,
    as_json: bool = False,
    threads: int | None = None,
    checkpoint_if_long: bool = True,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> SquareCounts:
    """Count the solutions that use each square. The file `into` gets a heat map, JSON, a table or text.

    >>> count_by_square(5).counts[0]
    (2, 2, 2, 2, 2)
    """
    puzzle = as_puzzle(n)
    choice.check_countable(puzzle)
    if puzzle.n > diagram.LARGEST:
        raise InputError(f"a count by square goes up to N = {diagram.LARGEST:,}")
    cores = thread_count(threads)
    with (
        Watch(progress, timeout=timeout) as watch,
        open_optional_output(optional_path(into), (*TEXTS, *PICTURES), json_if(as_json)) as output,
    ):
        if output and output.kind in PICTURES:
            pictures.heat_map.check_size(puzzle.n)
        counter = SquareCounter(puzzle)
        check_affordable("a count by square", counter.core_seconds, cores, watch)
        saver = autosave_if(checkpoint_if_long, watch, "by-square")
        counted = SquareCounts(puzzle, counter.table(cores, watch, saver))
        if output and output.kind in PICTURES:
            output.draw(pictures.heat_map.heat_map(counted.counts, puzzle))
        elif output:
            output.write_result(counted, counted._cells())
    saver.clean_up()
    return counted
