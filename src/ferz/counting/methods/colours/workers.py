"""The fast worker of the colours plan, and the plain one that audits both it and rings."""

from collections.abc import Iterable, Iterator
from itertools import tee
from random import Random
from typing import Generic, Self, TypeVar

from ferz import kernels
from ferz.board.published import TOTALS
from ferz.board.puzzle import Puzzle
from ferz.counting.methods.colours.families import Tile
from ferz.counting.methods.colours.plan import TilePlan
from ferz.counting.plan import Job
from ferz.counting.worker import Cell, SampledCount, UnitWorker
from ferz.errors import WrongResultError

_BYTES_FOR_A_TRIAL = 10**6

Counter = TypeVar("Counter", "kernels.ColoursCounter", "kernels.RingsCounter")


class TileWorker(UnitWorker):
    plan: TilePlan
    trial_size = 10
    """It should take both kinds of join."""

    @classmethod
    def proved(cls, plan: TilePlan) -> Self:
        """Machine code comes from a disk, so it is tried on a known board before it is trusted."""
        n = cls.trial_size
        trial = type(plan)(Job("count", Puzzle(n)))
        worker = cls(trial)
        worker.limit_memory(_BYTES_FOR_A_TRIAL)
        if sum(result or 0 for result in worker.count_units(trial.units[:])) != TOTALS[n]:
            raise WrongResultError(f"{plan.name} miscounts the {n}x{n} board on this machine; run `ferz selftest`")
        return cls(plan)


class JoiningWorker(TileWorker, Generic[Counter]):
    """Counts a colour by joining slabs."""

    counter: Counter

    def limit_memory(self, bytes_per_thread: int) -> None:
        self.counter.limit_memory(bytes_per_thread)

    def stop(self) -> None:
        super().stop()  # first, so that no count which the counter cuts short is taken for a result
        self.counter.stop()


class ColoursWorker(JoiningWorker["kernels.ColoursCounter"]):
    def __init__(self, plan: TilePlan) -> None:
        super().__init__(plan)
        self.counter = kernels.ColoursCounter(plan.open_columns)

    def count_unit(self, unit: Tile) -> int | None:
        return next(self.count_units([unit]))

    def count_units(self, units: Iterable[Tile]) -> Iterator[int | None]:
        to_count, to_weigh = tee(units)
        for solutions, unit in zip(self.counter.count_each(unit.groups for unit in to_count), to_weigh, strict=True):
            yield None if self.is_stopped else unit.weight * solutions

    def count_with_samples(self, unit: Tile, cells: int, rng: Random) -> SampledCount | None:
        chosen = [tuple(map(rng.choice, unit.groups)) for _ in range(cells)]
        counted = self.counter.count_with_cells(unit.groups, chosen)
        if self.is_stopped:
            return None
        return SampledCount(unit.weight * counted.solutions, dict(zip(chosen, counted.per_cell, strict=True)))


class PlainTileWorker(TileWorker):
    """Searches a tile colour by colour, since it has too many regions to visit one by one."""

    def __init__(self, plan: TilePlan) -> None:
        super().__init__(plan)
        self._search = kernels.CellSearch(plan.open_columns)

    def count_unit(self, unit: Tile) -> int | None:
        solutions = sum(self._search.count_tile(groups) or 0 for groups in self.plan.tiles_of(unit))
        return None if self.is_stopped else unit.weight * solutions

    def count_cell(self, cell: Cell) -> int | None:
        return self._search.count_cell(cell)

    def stop(self) -> None:
        super().stop()
        self._search.stop()
