"""Counting the squares plan, by listing each prefix's solutions and tallying their picks."""

from ferz.counting.backends.worker import IsWanted, Subtotals, Worker
from ferz.counting.plans.squares import SquaresPlan
from ferz.solving import walks

_SOLUTIONS_AT_ONCE = 1 << 14


class SquaresWorker(Worker):
    def __init__(self, plan: SquaresPlan) -> None:
        self._plan = plan
        self._walker = walks.compiled(plan.job.remainder, in_order=False)

    def subtotals(self, batch: int, is_wanted: IsWanted) -> Subtotals | None:
        import numpy as np

        size = len(self._plan.job.remainder)
        start_of_row = size * np.arange(size)
        tallies = np.zeros(size * size, np.int64)
        subtotal = 0
        for prefix in self._plan.units_in(batch):
            walk = self._walker(self._plan.open_picks_after(prefix))
            while not walk.finished:
                if self.is_stopped:
                    return None
                solutions, picks = walk.advance(walks.STEPS, _SOLUTIONS_AT_ONCE)
                squares = start_of_row + np.frombuffer(picks, np.uint8).reshape(solutions, size)
                tallies += np.bincount(squares.ravel(), minlength=len(tallies))
                subtotal += solutions
        return Subtotals(subtotal, tuple(tallies.tolist()) if subtotal else ())
