"""Counting the solutions that use each square: by a count for each square, or by tallying a list if that is quicker."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, SupportsIndex

from ferz import pictures
from ferz.board import diagram
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.rules import check_is_classic
from ferz.board.squares import Square, file_name
from ferz.counting.methods import choice, forecast
from ferz.counting.methods.squares import SquaresPlan
from ferz.counting.plan import Job
from ferz.counting.runner import Runner
from ferz.errors import InputError, WrongResultError
from ferz.files import PathName, optional_path
from ferz.output.destination import json_if, open_optional_output
from ferz.output.kinds import PICTURE_KINDS, TEXT_KINDS
from ferz.watch import Listener, Watch

Table = tuple[tuple[int, ...], ...]

_SECONDS_TO_START_A_COUNT = 0.05
_COST_OF_A_LIST = 2  # in counts, since a list has no mirror images to leave out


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
        if self.n > pictures.heat_map.MAX_N:
            return None
        return pictures.svg.as_svg(pictures.heat_map.heat_map(self.counts, self.puzzle))


def count_by_square(
    n: SupportsIndex | Puzzle,
    *,
    into: PathName | None = None,
    as_json: bool = False,
    threads: SupportsIndex | None = None,
    checkpoint_if_long: bool = True,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> SquareCounts:
    """Count the solutions that use each square. The file `into` gets a heat map, JSON, a table or text.

    >>> count_by_square(5).counts[0]
    (2, 2, 2, 2, 2)
    """
    puzzle = as_puzzle(n)
    check_is_classic(puzzle.rules, "a count by square")
    choice.check_countable(puzzle)
    if puzzle.n > diagram.MAX_N:
        raise InputError(f"a count by square goes up to N = {diagram.MAX_N:,}")
    runner = Runner(Watch(progress, timeout=timeout), threads, autosave=checkpoint_if_long, purpose="by-square")
    with (
        runner.watch,
        open_optional_output(optional_path(into), (*TEXT_KINDS, *PICTURE_KINDS), json_if(as_json)) as output,
    ):
        if output and output.kind in PICTURE_KINDS:
            pictures.heat_map.check_size(puzzle.n)
        counter = SquareCounter(puzzle)
        runner.check_affordable("a count by square", counter.core_seconds)
        counted = SquareCounts(puzzle, counter.table(runner))
        if output and output.kind in PICTURE_KINDS:
            output.draw(pictures.heat_map.heat_map(counted.counts, puzzle))
        elif output:
            output.write_result(counted, counted._cells())
    runner.clean_up()
    return counted


class SquareCounter:
    """Forecasts both ways to fill the table, and takes the quicker."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._list_plan = SquaresPlan(Job("count by square", puzzle))
        remainder = self._list_plan.job.remainder
        open_squares = [square for square in product(remainder.rows, remainder.columns) if remainder.is_open(*square)]
        self._representative_of = {square: self._representative(square) for square in open_squares}
        self._representatives = sorted(set(self._representative_of.values()))
        self._seconds_by_listing = _COST_OF_A_LIST * forecast.core_seconds(self._list_plan)
        self._seconds_by_counting = self._forecast_counting()

    @property
    def core_seconds(self) -> float:
        return min(self._seconds_by_listing, self._seconds_by_counting)

    @property
    def is_by_listing(self) -> bool:
        return self._seconds_by_listing <= self._seconds_by_counting

    def table(self, runner: Runner) -> Table:
        method = self.by_listing if self.is_by_listing else self.by_counting
        on_square = method(runner)
        lines = range(self._puzzle.n)
        table = tuple(tuple(on_square[row, col] for col in lines) for row in lines)
        totals = {*map(sum, table), *map(sum, zip(*table, strict=True))}
        if len(totals) > 1:  # every solution has one queen in each row, and one in each column
            raise WrongResultError("the rows and columns do not all add up to one total; run `ferz selftest`")
        return table

    def by_listing(self, runner: Runner) -> Counter[Square]:
        remainder = self._list_plan.job.remainder
        free_squares = list(product(remainder.rows, remainder.columns))
        on_square: Counter[Square] = Counter()

        def add_tallies(_batch: int, _solutions: int, tallies: Sequence[int]) -> None:
            if tallies:
                on_square.update(dict(zip(free_squares, tallies, strict=True)))

        total = runner.add_up(self._list_plan, on_batch=add_tallies)
        on_square.update(dict.fromkeys(self._puzzle.queens, total))
        return on_square

    def by_counting(self, runner: Runner) -> Counter[Square]:
        """The puzzle must have a free row."""
        runner.watch.begin("Counting for each square")
        on_representative = {}
        for number, square in enumerate(self._representatives):
            plan = runner.plan_for(self._with_a_queen_on(square))
            on_representative[square] = runner.add_up(
                plan, watch=runner.watch.subtask(number, len(self._representatives))
            )
        on_square = Counter(
            {square: on_representative[representative] for square, representative in self._representative_of.items()}
        )
        total = on_square.total() // len(self._list_plan.job.remainder)
        runner.check_total(self._list_plan.job, total)
        on_square.update(dict.fromkeys(self._puzzle.queens, total))
        return on_square

    def _representative(self, square: Square) -> Square:
        """On an empty board, a square has as many solutions as each of its images. One stands for them all."""
        if not self._puzzle.is_plain:
            return square
        last = self._puzzle.n - 1
        nearer, further = sorted(min(line, last - line) for line in square)
        return nearer, further

    def _with_a_queen_on(self, square: Square) -> Job:
        return Job("count", self._puzzle._with_more(queens=[square]))

    def _forecast_counting(self) -> float:
        to_start = len(self._representatives) * _SECONDS_TO_START_A_COUNT
        if to_start >= self._seconds_by_listing:
            return to_start
        typical = self._with_a_queen_on(self._representatives[len(self._representatives) // 2])
        return to_start + len(self._representatives) * forecast.core_seconds(choice.new_plan(typical))
