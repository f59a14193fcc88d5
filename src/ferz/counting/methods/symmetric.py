"""The plan of a list of symmetric solutions. No ledger holds it, so it is not in the registry."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ferz.board import symmetry
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MAX_FREE_ROWS
from ferz.board.squares import Square
from ferz.counting.methods.generic import ListWorker
from ferz.counting.plan import Job, PackedSolutions, Plan
from ferz.counting.worker import Worker
from ferz.errors import InputError, one_of
from ferz.solving import walks

_QUEENS_IN_A_QUARTER_TURN = 4


@dataclass(frozen=True)
class SymmetricPlan(Plan[tuple[int, ...]]):
    """Lists the solutions of one `kind` of symmetry. A unit is the picks of the first two free rows.

    The job's puzzle has that symmetry itself, so turning a board turns its free rows and columns as a smaller board.
    """

    name = "symmetric"
    version = 1
    kinds = ("list",)

    kind: str = field(kw_only=True)

    @classmethod
    def of(cls, puzzle: Puzzle, kind: str, *, unique: bool) -> "SymmetricPlan":
        """A symmetric solution also has the images of the given queens, and avoids those of the blocked squares."""
        one_of(symmetry.TURNS, kind, "the symmetry")
        n = puzzle.n
        queens = {image for queen in puzzle.queens for image in symmetry.orbit(n, queen, kind)}
        blocked = {image for square in puzzle.blocked for image in symmetry.orbit(n, square, kind)}
        free_rows = n - len(queens)
        if free_rows > MAX_FREE_ROWS:
            raise InputError(f"a full search takes at most {MAX_FREE_ROWS} free rows; this board has {free_rows:,}")
        return cls(Job("list", Puzzle(n, queens=queens, blocked=blocked), unique), kind=kind)

    @cached_property
    def units(self) -> list[tuple[int, ...]]:
        remainder = self.job.remainder
        # A quarter turn takes queens in fours, with at most one more on the centre.
        has_queens_over = self.kind == symmetry.QUARTER_TURN and len(remainder) % _QUEENS_IN_A_QUARTER_TURN > 1
        if remainder.unsolvable_reason or has_queens_over:
            return []
        prefixes: list[tuple[int, ...]] = [()]
        for row in remainder.rows[:2]:
            prefixes = [(*prefix, pick) for prefix in prefixes for pick in remainder.picks(row)]
        if self.job.unique:  # any other solution's mirror image comes before it
            return [prefix for prefix in prefixes if 2 * prefix[0] < len(remainder)]
        return prefixes

    def regions(self, unit: tuple[int, ...]) -> Iterator[list[int]]:
        yield [1 << pick for pick in unit] + self.job.remainder.open_picks[len(unit) :]

    def orbit(self, square: Square) -> set[Square]:
        """The images of a square, given as a free row's number and a pick."""
        return symmetry.orbit(len(self.job.remainder), square, self.kind)

    def kept(self, found: PackedSolutions) -> PackedSolutions:
        return found.filtered(self._belongs)

    def _belongs(self, picks: bytes) -> bool:
        remainder = self.job.remainder
        columns = remainder.complete(picks) if remainder.given else picks
        return symmetry.kind_of(columns) == self.kind and (not self.job.unique or symmetry.is_least(columns))


def list_worker(plan: SymmetricPlan) -> Worker:
    """Searches only among the boards that have the symmetry."""
    return ListWorker(plan, walks.with_partners(plan.job.remainder, plan.orbit))
