"""The plan `squares`, version 1, which tallies the squares of every solution as it backtracks.

Its units are those of the plan `backtrack` for a list. A batch's result is its number of solutions, and in place of
spots it records its tallies: for each free row in turn, how many of those solutions take each free column.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.worker import IsWanted, Subtotals, Worker
from ferz.solving import walks

_MAX_BATCHES = 1024  # few, since each records a whole table
_SOLUTIONS_AT_ONCE = 1 << 14


class SquaresPlan(BacktrackPlan):
    name = "squares"
    version = 1
    kinds = ("count by square",)

    def default_batch_count(self) -> int:
        return min(_MAX_BATCHES, len(self.units))


class SquaresWorker(Worker):
    """Lists each prefix's solutions, and tallies their picks."""

    def __init__(self, plan: SquaresPlan, make_walk: walks.WalkFactory | None = None) -> None:
        self._plan = plan
        self._make_walk = make_walk or walks.compiled(plan.job.remainder, in_order=False)

    def subtotals(self, batches: Iterable[int], is_wanted: IsWanted) -> Iterator[Subtotals]:
        return takewhile(lambda _: not self.is_stopped, map(self._tally, batches))

    def _tally(self, batch: int) -> Subtotals:
        import numpy as np

        size = len(self._plan.job.remainder)
        start_of_row = size * np.arange(size)
        tallies = np.zeros(size * size, np.int64)
        subtotal = 0
        for prefix in self._plan.units_in(batch):
            walk = self._make_walk(self._plan.open_picks_after(prefix))
            for solutions, picks in self.search(walk, _SOLUTIONS_AT_ONCE):
                squares = start_of_row + np.frombuffer(picks, np.uint8).reshape(solutions, size)
                tallies += np.bincount(squares.ravel(), minlength=len(tallies))
                subtotal += solutions
        return Subtotals(subtotal, tuple(tallies.tolist()) if subtotal else ())
