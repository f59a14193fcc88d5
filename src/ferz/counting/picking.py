"""Finding chosen solutions within units that have been counted.

A *ticket* is a whole number below a unit's result. Each solution of the unit has as many tickets as the unit's weight.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ferz import kernels
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import AnyPlan, PackedSolutions
from ferz.counting.worker import Worker
from ferz.errors import WrongResultError
from ferz.solving import walks

_SOLUTIONS_AT_ONCE = 4096
_ONE_SOLUTION = PackedSolutions(1, b"")


class _Region(NamedTuple):
    """A part of a unit that is small enough to search."""

    open_picks: Sequence[int]
    first_rank: int
    """The rank, in the unit, of its first solution."""
    solutions: int
    ranks: Iterable[int]
    """The ranks that are wanted of it."""


def picker_for(plan: AnyPlan, results: Mapping[int, int], tickets_of: Mapping[int, Collection[int]]) -> "Picker":
    picker = _CellPicker if isinstance(plan, ColoursPlan) else Picker
    return picker(plan, results, tickets_of)


class Picker(Worker):
    """Finds the solution of each ticket, and stores it in `picks`. Each batch must be one unit, of one region."""

    def __init__(self, plan: AnyPlan, results: Mapping[int, int], tickets_of: Mapping[int, Collection[int]]) -> None:
        self.picks: dict[tuple[int, int], bytes] = {}
        """By unit and ticket."""
        self._plan = plan
        self._results = results
        self._tickets_of = tickets_of
        self._make_walk = walks.quickest(plan.job.remainder, in_order=True)

    def count(self, batch: int) -> int | None:
        unit = self._plan.unit(batch)
        weight = self._plan.weighted_count(unit, _ONE_SOLUTION)
        tickets = self._tickets_of[batch]
        ranks = sorted({ticket // weight for ticket in tickets})
        picks_at: dict[int, bytes] = {}
        for region in self._regions(unit, self._results[batch] // weight, ranks):
            picks_at.update(self._pick_in(region))
        if self.is_stopped:
            return None
        self.picks.update({(batch, ticket): picks_at[ticket // weight] for ticket in tickets})
        return len(tickets)

    def _regions(self, unit: Any, solutions: int, ranks: list[int]) -> Iterator[_Region]:
        (open_picks,) = self._plan.regions(unit)
        yield _Region(open_picks, 0, solutions, ranks)

    def _pick_in(self, region: _Region) -> Iterator[tuple[int, bytes]]:
        """The wanted ranks and their picks. Searching to the end checks the count that they were drawn from."""
        size = len(region.open_picks)
        wanted = deque(rank - region.first_rank for rank in region.ranks)
        passed = 0
        walk = self._make_walk(region.open_picks)
        for solutions, picks in self.search(walk, min(region.solutions + 1, _SOLUTIONS_AT_ONCE)):
            while wanted and wanted[0] < passed + solutions:
                rank = wanted.popleft()
                start = (rank - passed) * size
                yield region.first_rank + rank, picks[start : start + size]
            passed += solutions
        self._check(passed, region.solutions)

    def _check(self, found: int, counted: int) -> None:
        if found != counted and not self.is_stopped:
            raise WrongResultError(f"{found} solutions were found where {counted} were counted; run `ferz selftest`")


class _CellPicker(Picker):
    """A tile has up to a million regions, its cells. Their counts tell which few to search."""

    _plan: ColoursPlan

    def __init__(self, plan: AnyPlan, results: Mapping[int, int], tickets_of: Mapping[int, Collection[int]]) -> None:
        super().__init__(plan, results, tickets_of)
        self._counter = kernels.ColoursCounter(plan.open_columns)

    def limit_memory(self, bytes_per_thread: int) -> None:
        self._counter.limit_memory(bytes_per_thread)

    def stop(self) -> None:
        super().stop()
        self._counter.stop()

    def _regions(self, unit: Any, solutions: int, ranks: list[int]) -> Iterator[_Region]:
        import numpy as np

        on_black, on_white = self._counter.ways_by_cell(unit.groups)
        in_cell = np.multiply(on_black, on_white, dtype=np.int64)
        ends = in_cell.cumsum()
        self._check(int(ends[-1]), solutions)
        if self.is_stopped:
            return
        ranks_in = defaultdict(list)
        for rank in ranks:
            ranks_in[ends.searchsorted(rank, side="right")].append(rank)
        for number, cell_ranks in ranks_in.items():
            places = np.unravel_index(number, [len(group) for group in unit.groups])
            cell = [group[place] for group, place in zip(unit.groups, places, strict=True)]
            first_rank = int(ends[number] - in_cell[number])
            yield _Region(self._plan.region_of(cell), first_rank, int(in_cell[number]), cell_ranks)
