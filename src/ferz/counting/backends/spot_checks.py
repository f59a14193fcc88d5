"""Auditing single units: each is counted again by the fast back end, and some of its cells by the plain one."""

from random import Random
from typing import NamedTuple

from ferz.counting.backends import cpu, plain
from ferz.counting.backends.units import Cell, UnitWorker
from ferz.counting.backends.worker import Worker
from ferz.counting.plans.plan import AnyPlan

_CELLS_LOOKED_AT = 512
_CELLS_WITH_SOLUTIONS = 24
_EMPTY_CELLS = 8  # most faults leave an empty cell empty, but only these show a kernel that loses whole cells


class SearchedCell(NamedTuple):
    unit: int
    cell: Cell
    by_the_kernel: int
    by_plain_search: int


class SpotChecker(Worker):
    """Its "batches" are the numbers of units. The cells that it searches on the way gather in `searched`."""

    def __init__(self, plan: AnyPlan, searched: list[SearchedCell], seed: int) -> None:
        self._plan = plan
        self._searched = searched
        self._seed = seed
        self._plain = plain.worker_for(plan)
        fast = cpu.worker_for(plan)
        self._fast = fast if isinstance(fast, UnitWorker) else self._plain
        self.releases_the_gil = self._fast.releases_the_gil

    def count(self, batch: int) -> int | None:
        number = batch
        insides = self._fast.look_into(self._plan.unit(number), _CELLS_LOOKED_AT, Random(self._seed + number))
        if insides is None:
            return None
        for cell in _worth_searching(insides.in_cells):
            solutions = self._plain.count_cell(cell)
            if solutions is None:
                return None
            self._searched.append(SearchedCell(number, cell, insides.in_cells[cell], solutions))
        return insides.result

    def stop(self) -> None:
        self._fast.stop()
        self._plain.stop()


def _worth_searching(in_cells: dict[Cell, int]) -> list[Cell]:
    with_solutions = [cell for cell, solutions in in_cells.items() if solutions]
    empty = [cell for cell, solutions in in_cells.items() if not solutions]
    return with_solutions[:_CELLS_WITH_SOLUTIONS] + empty[:_EMPTY_CELLS]
