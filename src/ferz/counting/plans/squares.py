"""The plan `squares`, version 1, which tallies the squares of every solution as it backtracks.

Its units are those of the plan `backtrack` for a list. A batch's result is its number of solutions, and in place of
spots it records its tallies: for each free row in turn, how many of those solutions take each free column.
"""

from dataclasses import dataclass

from ferz.counting.plans.backtrack import BacktrackPlan

_MOST_BATCHES = 1024  # few, since each records a whole table


@dataclass(frozen=True)
class SquaresPlan(BacktrackPlan):
    name = "squares"
    version = 1
    kinds = ("count by square",)

    def own_batches(self) -> int:
        return min(_MOST_BATCHES, len(self.units))
