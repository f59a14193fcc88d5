"""The plan of the search that a unique count adds. No ledger holds it, so it is not in the registry."""

from collections.abc import Iterator
from functools import cached_property

from ferz import kernels
from ferz.counting.plan import PackedSolutions, Plan
from ferz.counting.worker import Worker

# How many of each make a whole turn.
_HALF_TURN = 2
_QUARTER_TURN = 4


class RotationsPlan(Plan[int]):
    """Counts each solution of an empty board once for each rotation that leaves it unchanged.

    The rotations are the half turn and the two quarter turns. A unit is a column for the top row's queen.
    """

    name = "rotations"
    version = 1

    @cached_property
    def units(self) -> list[int]:
        return list(range(self.job.puzzle.n))

    def regions(self, unit: int) -> Iterator[list[int]]:
        yield [1 << unit, *self.job.remainder.open_picks[1:]]

    def weighted_count(self, unit: int, found: PackedSolutions) -> int:
        n = self.job.puzzle.n
        last = n - 1
        total = 0
        for start in range(0, len(found.picks), n):
            columns = found.picks[start : start + n]
            if all(columns[last - row] == last - col for row, col in enumerate(columns)):
                total += 1  # the half turn
            if all(columns[col] == last - row for row, col in enumerate(columns)):
                total += 2  # a quarter turn, and so the other one too
        return total


class RotationsWorker(Worker):
    """Searches only among the boards that a rotation leaves unchanged."""

    def __init__(self, plan: RotationsPlan) -> None:
        kernels.SymmetricCounter(1).count(_HALF_TURN, 0)  # loads the kernel while Ctrl-C can still be heard
        self._plan = plan
        self._counter = kernels.SymmetricCounter(plan.job.puzzle.n)

    def count(self, batch: int) -> int | None:
        subtotal = 0
        for first_column in self._plan.units_in(batch):
            by_the_half_turn = self._counter.count(_HALF_TURN, first_column)
            by_a_quarter_turn = self._counter.count(_QUARTER_TURN, first_column)
            if by_the_half_turn is None or by_a_quarter_turn is None:
                return None
            subtotal += by_the_half_turn + 2 * by_a_quarter_turn
        return subtotal

    def stop(self) -> None:
        self._counter.stop()
