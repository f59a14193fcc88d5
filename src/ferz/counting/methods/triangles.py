"""The plan `triangles`, version 1, for rules that have only the rising diagonals. See docs/ledger.md.

A unit is a number of queens on or above the long diagonal, and the sum of their diagonals.
"""

from collections.abc import Iterator
from functools import cached_property

from ferz import kernels
from ferz.board.published import total_of
from ferz.board.puzzle import Puzzle
from ferz.board.rules import SEMIQUEENS, Rules
from ferz.counting.plan import Job, PackedSolutions, Plan
from ferz.counting.worker import UnitWorker
from ferz.errors import InputError, WrongResultError

Share = tuple[int, int]
"""The upper triangle's number of queens, and the sum of their rows and columns."""

MAX_SIZE = 24
_TRIAL = Puzzle(8, rules=SEMIQUEENS)


def suits(rules: Rules) -> bool:
    return rules.families == ("rising",) and not (rules.wraps or rules.leaps)


class TrianglesPlan(Plan[Share]):
    name = "triangles"
    version = 1
    spot_checks = 0  # a batch is one unit

    def check_rules(self) -> None:
        if not suits(rules := self.job.puzzle.rules):
            raise InputError(f"counting by triangles takes only the rules {SEMIQUEENS}, not {rules}")

    def check_size(self) -> None:
        if not 2 <= self.job.puzzle.n <= MAX_SIZE:
            raise InputError(f"counting by triangles takes boards from N = 2 to {MAX_SIZE}")

    @cached_property
    def units(self) -> list[Share]:
        return kernels.triangle_shares(self.job.puzzle.n)

    def regions(self, unit: Share) -> Iterator[list[int]]:
        yield self.job.remainder.open_picks

    def weighted_count(self, unit: Share, found: PackedSolutions) -> int:
        return found.filtered(lambda picks: self._share_of(picks) == unit).solutions

    def _share_of(self, picks: bytes) -> Share:
        diagonals = [row + col for row, col in enumerate(self.job.remainder.complete(picks))]
        upper = [diagonal for diagonal in diagonals if diagonal < len(diagonals)]
        return len(upper), sum(upper)


class TrianglesWorker(UnitWorker):
    def __init__(self, plan: TrianglesPlan) -> None:
        super().__init__(plan)
        _self_check()
        self._counter = kernels.TriangleCounter(plan.open_columns)

    def limit_memory(self, bytes_per_thread: int) -> None:
        self._counter.limit_memory(bytes_per_thread)

    def count_unit(self, unit: Share) -> int | None:
        solutions = self._counter.count(*unit)
        return None if self.is_stopped else solutions

    def stop(self) -> None:
        super().stop()  # first, so that no count which the counter cuts short is taken for a result
        self._counter.stop()


def _self_check() -> None:
    """Machine code comes from a disk, so try it on a known board before trusting it."""
    plan = TrianglesPlan(Job("count", _TRIAL))
    counter = kernels.TriangleCounter(plan.open_columns)
    if sum(counter.count(*unit) for unit in plan.units) != total_of(_TRIAL):
        raise WrongResultError("triangles miscounts the 8x8 board on this machine; run `ferz selftest`")
