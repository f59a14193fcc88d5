"""The workers of the colours plan: the fast one, and the plain one that audits it."""

from collections.abc import Iterable
from random import Random

from ferz import kernels
from ferz.board.published import TOTALS
from ferz.board.puzzle import Puzzle
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.methods.colours.tiles import Tile
from ferz.counting.plan import Job
from ferz.counting.worker import Cell, SampledCount, UnitWorker
from ferz.errors import WrongResultError

_TRIAL_SIZE = 10


class ColoursWorker(UnitWorker):
    """Counts a tile by joining slabs."""

    def __init__(self, plan: ColoursPlan) -> None:
        super().__init__(plan)
        _prove_the_kernel()
        self.counter = kernels.ColoursCounter(plan.open_columns)

    def count_unit(self, unit: Tile) -> int | None:
        return _result_of(unit, self.counter)

    def count_with_samples(self, unit: Tile, cells: int, rng: Random) -> SampledCount | None:
        chosen = [tuple(map(rng.choice, unit.groups)) for _ in range(cells)]
        counted = self.counter.count(unit.groups, chosen)
        if counted is None:
            return None
        return SampledCount(unit.weight * counted.solutions, dict(zip(chosen, counted.per_cell, strict=True)))

    def stop(self) -> None:
        super().stop()
        self.counter.stop()


class PlainColoursWorker(UnitWorker):
    """Searches a tile colour by colour, since it has too many regions to visit one by one."""

    def __init__(self, plan: ColoursPlan) -> None:
        super().__init__(plan)
        _prove_the_plain_search()
        self._search = kernels.CellSearch(plan.open_columns)

    def count_unit(self, unit: Tile) -> int | None:
        return _plain_result_of(unit, self._search)

    def count_cell(self, cell: Cell) -> int | None:
        return self._search.count_cell(cell)

    def stop(self) -> None:
        super().stop()
        self._search.stop()


def _prove_the_kernel() -> None:
    trial = ColoursPlan(Job("count", Puzzle(_TRIAL_SIZE)))
    counter = kernels.ColoursCounter(trial.open_columns)
    _check_total((_result_of(tile, counter) for tile in trial.units[:]), "colours")


def _prove_the_plain_search() -> None:
    trial = ColoursPlan(Job("count", Puzzle(_TRIAL_SIZE)))
    search = kernels.CellSearch(trial.open_columns)
    _check_total((_plain_result_of(tile, search) for tile in trial.units[:]), "the plain search")


def _result_of(tile: Tile, counter: "kernels.ColoursCounter") -> int | None:
    counted = counter.count(tile.groups)
    return None if counted is None else tile.weight * counted.solutions


def _plain_result_of(tile: Tile, search: "kernels.CellSearch") -> int | None:
    solutions = search.count_tile(tile.groups)
    return None if solutions is None else tile.weight * solutions


def _check_total(results: Iterable[int | None], name: str) -> None:
    """Machine code comes from a disk, so it is tried on a known board before it is trusted."""
    n = _TRIAL_SIZE
    if sum(result or 0 for result in results) != TOTALS[n]:
        raise WrongResultError(f"{name} miscounts the {n}x{n} board on this machine; run `ferz selftest`")
