"""The plain back end of the colours plan. A tile has a million regions, so it is searched colour by colour instead."""

from ferz import kernels
from ferz.board.published import TOTALS
from ferz.board.puzzle import Puzzle
from ferz.counting.backends.units import Cell, UnitWorker
from ferz.counting.plans.colour_tiles import Tile
from ferz.counting.plans.colours import ColoursPlan
from ferz.counting.plans.job import Job
from ferz.errors import WrongResultError

_TRIAL_SIZE = 8


class PlainColoursWorker(UnitWorker):
    def __init__(self, plan: ColoursPlan) -> None:
        super().__init__(plan)
        _prove_the_kernel()
        self._search = kernels.CellSearch(plan.open_columns)

    def count_unit(self, unit: Tile) -> int | None:
        solutions = self._search.count_tile(unit.groups)
        return None if solutions is None else unit.weight * solutions

    def count_cell(self, cell: Cell) -> int | None:
        return self._search.count_cell(cell)

    def stop(self) -> None:
        super().stop()
        self._search.stop()


def _prove_the_kernel() -> None:
    """Machine code comes from a disk, so try it before trusting it."""
    n = _TRIAL_SIZE
    trial = ColoursPlan(Job("count", Puzzle(n)))
    search = kernels.CellSearch(trial.open_columns)
    if sum(tile.weight * (search.count_tile(tile.groups) or 0) for tile in trial.units[:]) != TOTALS[n]:
        raise WrongResultError(f"the plain search miscounts the {n}x{n} board on this machine; run `ferz selftest`")
