"""Listing and counting the solutions that a turn leaves unchanged, by a search in which a queen forces her images.

The puzzle of such a job has the symmetry itself, so turning a board turns its free rows and columns as a smaller board.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import ClassVar

from ferz.board import symmetry
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MAX_FREE_ROWS, Remainder
from ferz.board.rules import check_is_classic
from ferz.board.symmetry import HALF_TURN, QUARTER_TURN
from ferz.counting.methods.backtrack import BacktrackPlan, Prefix
from ferz.counting.methods.generic import ListWorker
from ferz.counting.plan import Job, JobKind, PackedSolutions, Plan
from ferz.counting.worker import Worker
from ferz.errors import InputError, one_of
from ferz.solving import walks

_KIND_OF_COUNT: dict[str, JobKind] = {HALF_TURN: "half-turn count", QUARTER_TURN: "quarter-turn count"}
_QUEENS_IN_A_QUARTER_TURN = 4
_FREE_ROWS_PER_PREFIX_ROW = 14
_MAX_PREFIX_ROWS = 3


def count_job(puzzle: Puzzle, turn: str) -> Job:
    symmetric = _made_symmetric(puzzle, turn)
    return Job(_KIND_OF_COUNT[turn], symmetric)


def turn_of(job: Job) -> str | None:
    """The symmetry whose solutions a job counts, if it counts only those."""
    return next((turn for turn, kind in _KIND_OF_COUNT.items() if kind == job.kind), None)


def _made_symmetric(puzzle: Puzzle, turn: str) -> Puzzle:
    """A symmetric solution also has the images of the given queens, and avoids those of the blocked squares."""
    one_of(symmetry.TURNS, turn, "the symmetry")
    check_is_classic(puzzle.rules, "a search for symmetric solutions")
    n = puzzle.n
    queens = {image for queen in puzzle.queens for image in symmetry.orbit(n, queen, turn)}
    blocked = {image for square in puzzle.blocked for image in symmetry.orbit(n, square, turn)}
    free_rows = n - len(queens)
    if free_rows > MAX_FREE_ROWS:
        raise InputError(f"a full search takes at most {MAX_FREE_ROWS} free rows; this board has {free_rows:,}")
    return puzzle._with_only(queens, blocked)


def _is_impossible(remainder: Remainder, turn: str) -> bool:
    # A quarter turn takes queens in fours, with at most one more on the centre.
    has_queens_over = turn == QUARTER_TURN and len(remainder) % _QUEENS_IN_A_QUARTER_TURN > 1
    return has_queens_over or remainder.unsolvable_reason is not None


def _search(remainder: Remainder, turn: str, *, in_order: bool) -> walks.WalkFactory:
    return walks.with_partners(remainder, partial(symmetry.orbit, len(remainder), turn=turn), in_order=in_order)


def _belongs(job: Job, turn: str, picks: bytes) -> bool:
    columns = job.remainder.complete(picks) if job.remainder.given else picks
    return symmetry.kind_of(columns) == turn and (not job.unique or symmetry.is_least(columns))


@dataclass(frozen=True)
class SymmetricListPlan(Plan[Prefix]):
    """A unit is the picks of the first two free rows. No ledger holds this plan, so it is not in the registry."""

    name = "symmetric"
    version = 1
    kinds = ("list",)

    turn: str = field(kw_only=True)

    @classmethod
    def of(cls, puzzle: Puzzle, turn: str, *, unique: bool) -> "SymmetricListPlan":
        return cls(Job("list", _made_symmetric(puzzle, turn), unique), turn=turn)

    @cached_property
    def units(self) -> list[Prefix]:
        remainder = self.job.remainder
        if _is_impossible(remainder, self.turn):
            return []
        prefixes: list[Prefix] = [()]
        for row in remainder.rows[:2]:
            prefixes = [(*prefix, pick) for prefix in prefixes for pick in remainder.picks(row)]
        if self.job.unique:  # any other solution's mirror image comes before it
            return [prefix for prefix in prefixes if 2 * prefix[0] < len(remainder)]
        return prefixes

    def regions(self, unit: Prefix) -> Iterator[list[int]]:
        yield [1 << pick for pick in unit] + self.job.remainder.open_picks[len(unit) :]

    def kept(self, found: PackedSolutions) -> PackedSolutions:
        return found.filtered(partial(_belongs, self.job, self.turn))


def list_worker(plan: SymmetricListPlan) -> Worker:
    return ListWorker(plan, _search(plan.job.remainder, plan.turn, in_order=True))


class SymmetricCountPlan(BacktrackPlan):
    """The plan `symmetric`, version 1. It has the prefixes and weights of `backtrack`, but they are shorter."""

    name = "symmetric"
    version = 1
    kinds: ClassVar[tuple[JobKind, ...]] = tuple(_KIND_OF_COUNT.values())

    def check_rules(self) -> None:
        check_is_classic(self.job.puzzle.rules, "a search for symmetric solutions")

    @cached_property
    def turn(self) -> str:
        return str(turn_of(self.job))

    @cached_property
    def units(self) -> list[Prefix]:
        free_rows = len(self.job.remainder)
        if _is_impossible(self.job.remainder, self.turn):
            return []
        prefixes: list[Prefix] = [()]
        for _ in range(min(free_rows, 1 + free_rows // _FREE_ROWS_PER_PREFIX_ROW, _MAX_PREFIX_ROWS)):
            prefixes = self._extended(prefixes)
        return prefixes

    def kept(self, found: PackedSolutions) -> PackedSolutions:
        return found.filtered(partial(_belongs, self.job, self.turn))

    @property
    def _may_use_symmetry(self) -> bool:
        return self.job.puzzle.is_plain


class _UnchangedBy:
    """Searches for the solutions that a turn leaves unchanged, whatever else does too."""

    def __init__(self, puzzle: Puzzle, turn: str) -> None:
        self._remainder = Remainder(_made_symmetric(puzzle, turn))
        is_impossible = _is_impossible(self._remainder, turn)
        self._make_walk = None if is_impossible else _search(self._remainder, turn, in_order=False)

    def walk(self, queens: Mapping[int, int]) -> walks.Walk | None:
        """The search of those with a queen in the given column of each of some rows, unless there can be none."""
        remainder = self._remainder
        if not self._make_walk or any(remainder.given.get(row, col) != col for row, col in queens.items()):
            return None
        rows = zip(remainder.rows, remainder.open_picks, strict=True)
        region = [picks & remainder.pick_bits([queens[row]]) if row in queens else picks for row, picks in rows]
        return self._make_walk(region) if all(region) else None


class SymmetricCountWorker(Worker):
    def __init__(self, plan: SymmetricCountPlan) -> None:
        self._plan = plan
        self._by_the_turn = _UnchangedBy(plan.job.puzzle, plan.turn)
        # A half turn leaves these unchanged too, but they are of the other kind.
        self._left_out = _UnchangedBy(plan.job.puzzle, QUARTER_TURN) if plan.turn == HALF_TURN else None

    def count(self, batch: int) -> int | None:
        remainder = self._plan.job.remainder
        subtotal = 0
        for prefix in self._plan.units_in(batch):
            queens = {row: remainder.columns[pick] for row, pick in zip(remainder.rows, prefix, strict=False)}
            solutions = self._solutions(self._by_the_turn, queens) - self._solutions(self._left_out, queens)
            subtotal += self._plan.weight(prefix) * solutions
        return None if self.is_stopped else subtotal

    def _solutions(self, search: _UnchangedBy | None, queens: Mapping[int, int]) -> int:
        walk = search and search.walk(queens)
        return sum(found.solutions for found in self.search(walk)) if walk else 0
