"""The plan of the search that a unique count adds. No ledger holds it, so it is not in the registry."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ferz.counting.plans.plan import Found, Plan


@dataclass(frozen=True)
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

    def worth(self, unit: int, found: Found) -> int:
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
