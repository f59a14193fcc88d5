"""How many solutions have a queen on each square: by a count for each square, or by tallying a list if that is less."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.counting.backends import choice, forecast
from ferz.counting.engine.counting import add_up
from ferz.counting.engine.saving import Saver
from ferz.counting.plans.job import Job
from ferz.counting.plans.squares import SquaresPlan
from ferz.errors import WrongResultError
from ferz.watch import Watch

Table = tuple[tuple[int, ...], ...]

_SECONDS_TO_START_A_COUNT = 0.05
_COUNTS_BY_BACKTRACKING_A_LIST = 2  # a list has no mirror images to leave out


class SquareCounter:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._list_plan = SquaresPlan(Job("count by square", puzzle))
        remainder = self._list_plan.job.remainder
        open_squares = [square for square in product(remainder.rows, remainder.columns) if remainder.is_open(*square)]
        self._leader_of = {square: self._leader(square) for square in open_squares}
        self._leaders = sorted(set(self._leader_of.values()))
        self._seconds_by_listing = _COUNTS_BY_BACKTRACKING_A_LIST * forecast.core_seconds(self._list_plan)
        self._seconds_by_counting = self._forecast_counting()

    @property
    def core_seconds(self) -> float:
        return min(self._seconds_by_listing, self._seconds_by_counting)

    @property
    def is_by_listing(self) -> bool:
        return self._seconds_by_listing <= self._seconds_by_counting

    def table(self, threads: int, watch: Watch, saver: Saver) -> Table:
        method = self.by_listing if self.is_by_listing else self.by_counting
        on_square = method(threads, watch, saver)
        lines = range(self._puzzle.n)
        table = tuple(tuple(on_square[row, col] for col in lines) for row in lines)
        totals = {*map(sum, table), *map(sum, zip(*table, strict=True))}
        if len(totals) > 1:  # every solution has one queen in each row, and one in each column
            raise WrongResultError("the rows and columns do not all add up to one total; run `ferz selftest`")
        return table

    def by_listing(self, threads: int, watch: Watch, saver: Saver) -> Counter[Square]:
        remainder = self._list_plan.job.remainder
        free_squares = list(product(remainder.rows, remainder.columns))
        on_square: Counter[Square] = Counter()

        def add_tallies(_batch: int, _solutions: int, tallies: Sequence[int]) -> None:
            if tallies:
                on_square.update(dict(zip(free_squares, tallies, strict=True)))

        total = add_up(self._list_plan, watch, saver=saver, threads=threads, on_batch=add_tallies)
        on_square.update(dict.fromkeys(self._puzzle.queens, total))
        return on_square

    def by_counting(self, threads: int, watch: Watch, saver: Saver) -> Counter[Square]:
        """The puzzle must have a free row."""
        watch.begin("Counting for each square")
        on_leader = {}
        for number, square in enumerate(self._leaders):
            plan = saver.plan_for(self._with_a_queen_on(square))
            on_leader[square] = add_up(plan, watch.piece(number, len(self._leaders)), saver=saver, threads=threads)
        on_square = Counter({square: on_leader[leader] for square, leader in self._leader_of.items()})
        total = on_square.total() // len(self._list_plan.job.remainder)
        on_square.update(dict.fromkeys(self._puzzle.queens, total))
        return on_square

    def _leader(self, square: Square) -> Square:
        """On an empty board, a square has as many solutions as each of its images. One stands for them all."""
        if not self._puzzle.is_plain:
            return square
        last = self._puzzle.n - 1
        nearer, further = sorted(min(line, last - line) for line in square)
        return nearer, further

    def _with_a_queen_on(self, square: Square) -> Job:
        puzzle = self._puzzle
        return Job("count", Puzzle(puzzle.n, queens=[*puzzle.queens, square], blocked=puzzle.blocked))

    def _forecast_counting(self) -> float:
        to_start = len(self._leaders) * _SECONDS_TO_START_A_COUNT
        if to_start >= self._seconds_by_listing:
            return to_start
        typical = self._with_a_queen_on(self._leaders[len(self._leaders) // 2])
        return to_start + len(self._leaders) * forecast.core_seconds(choice.new_plan(typical))
