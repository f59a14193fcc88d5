"""The plain back end: it visits every solution of a unit by backtracking, and asks the plan what each is worth.

It computes any plan, slowly, and shares nothing with the counter that joins boards. That makes it its audit.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from ferz.board.remainder import MOST_FREE_ROWS
from ferz.counting.backends.plain_colours import PlainColoursWorker
from ferz.counting.backends.units import UnitWorker
from ferz.counting.plans.colours import ColoursPlan
from ferz.counting.plans.plan import AnyPlan, Found
from ferz.solving import walks
from ferz.solving.bitmask import placements

_SOLUTIONS_AT_ONCE = 4096


def worker_for(plan: AnyPlan) -> UnitWorker:
    """A plan whose units have too many regions to visit one by one has a plain search of its own."""
    if isinstance(plan, ColoursPlan):
        return PlainColoursWorker(plan)
    return PlainWorker(plan)


class PlainWorker(UnitWorker):
    def __init__(self, plan: AnyPlan) -> None:
        super().__init__(plan)
        self._remainder = plan.job.remainder
        # The compiled search row by row holds a whole row of the board in one word.
        self.releases_the_gil = plan.job.puzzle.n <= MOST_FREE_ROWS
        self._walker = walks.by_rows() if self.releases_the_gil else None

    def count_unit(self, unit: Any) -> int | None:
        result = 0
        for region in self.plan.regions(unit):
            for found in self._search(region):
                if self.is_stopped:
                    return None
                result += self.plan.worth(unit, found)
        return result

    def _search(self, open_picks: Sequence[int]) -> Iterator[Found]:
        """The region's solutions, a few at a time. There may be none at a time, so that the search can be stopped."""
        if self._remainder.clash:
            return
        if self._walker is None:
            for picks in placements(self._remainder, open_picks):
                yield Found(0, b"") if picks is None else Found(1, bytes(picks))
            return
        walk = self._walker(self._remainder.open_columns(open_picks))
        while not walk.finished:
            solutions, columns = walk.advance(walks.STEPS, _SOLUTIONS_AT_ONCE)
            yield Found(solutions, self._as_picks(columns))

    def _as_picks(self, columns: bytes) -> bytes:
        """Whole solutions, with their given queens left out and their free columns numbered from 0."""
        remainder = self._remainder
        if not remainder.given:
            return columns
        pick_of = bytes.maketrans(bytes(remainder.columns), bytes(range(len(remainder))))
        given_columns = bytes(remainder.given.values())
        return columns.translate(pick_of, delete=given_columns)
