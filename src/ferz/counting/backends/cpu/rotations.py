"""Counting the rotations plan by searching only among the boards that a rotation leaves unchanged."""

from ferz import kernels
from ferz.counting.backends.worker import Worker
from ferz.counting.plans.rotations import RotationsPlan

# How many of each make a whole turn.
_HALF_TURN = 2
_QUARTER_TURN = 4


class RotationsWorker(Worker):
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
