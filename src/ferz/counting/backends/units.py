"""Workers that count a batch one unit at a time, and so can say more of it than its subtotal."""

import threading
from random import Random
from typing import Any, NamedTuple

from ferz.counting.backends.worker import IsWanted, Subtotals, Worker, always
from ferz.counting.plans.plan import AnyPlan

Cell = tuple[int, ...]
"""A piece of a unit, so small that a plain search counts it quickly on any board."""


class Insides(NamedTuple):
    result: int
    """Of the whole unit."""
    in_cells: dict[Cell, int]
    """The solutions of some of its cells, as they went into that result."""


class UnitWorker(Worker):
    def __init__(self, plan: AnyPlan) -> None:
        self.plan = plan
        self._share_done_by_thread: dict[int, float] = {}

    def count_unit(self, unit: Any) -> int | None:
        """A unit's result, or None if the worker was stopped first."""
        raise NotImplementedError

    def look_into(self, unit: Any, cells: int, rng: Random) -> Insides | None:
        """A unit's result and, if this worker can tell them apart, up to so many of its cells, chosen at random."""
        result = self.count_unit(unit)
        return None if result is None else Insides(result, {})

    def count_cell(self, cell: Cell) -> int | None:
        """A cell's solutions. A plan's plain worker has this if its fast one tells cells apart."""
        raise NotImplementedError

    def count(self, batch: int) -> int | None:
        counted = self.subtotals(batch, always)
        return None if counted is None else counted.of_the_batch

    def subtotals(self, batch: int, is_wanted: IsWanted) -> Subtotals | None:
        numbers = self.plan.numbers_in(batch)
        spots = self.plan.spot_numbers(batch)
        thread = threading.get_ident()
        subtotal = 0
        spot_results = []
        try:
            for done, number in enumerate(numbers, 1):
                result = self.count_unit(self.plan.unit(number)) if is_wanted() else None
                if result is None:
                    return None
                subtotal += result
                if number in spots:
                    spot_results.append(result)
                self._share_done_by_thread[thread] = done / len(numbers)
        finally:
            self._share_done_by_thread.pop(thread, None)
        return Subtotals(subtotal, tuple(spot_results))

    def batches_under_way(self) -> float:
        return sum(self._share_done_by_thread.copy().values())  # a copy, since other threads change it
