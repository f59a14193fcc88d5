"""Counting the colours plan by joining slabs."""

from random import Random

from ferz import kernels
from ferz.board.published import TOTALS
from ferz.board.puzzle import Puzzle
from ferz.counting.backends.units import Insides, UnitWorker
from ferz.counting.plans.colour_tiles import Tile
from ferz.counting.plans.colours import ColoursPlan
from ferz.counting.plans.job import Job
from ferz.errors import WrongResultError

_TRIAL_SIZE = 10


class ColoursWorker(UnitWorker):
    def __init__(self, plan: ColoursPlan) -> None:
        super().__init__(plan)
        _prove_the_kernel()
        self.counter = kernels.ColoursCounter(plan.open_columns)

    def count_unit(self, unit: Tile) -> int | None:
        return _worth(self.counter, [unit])

    def look_into(self, unit: Tile, cells: int, rng: Random) -> Insides | None:
        chosen = [tuple(map(rng.choice, unit.groups)) for _ in range(cells)]
        counted = self.counter.count(unit.groups, chosen)
        if counted is None:
            return None
        return Insides(unit.weight * counted.solutions, dict(zip(chosen, counted.in_each_cell, strict=True)))

    def stop(self) -> None:
        super().stop()
        self.counter.stop()


def _worth(counter: "kernels.ColoursCounter", tiles: list[Tile]) -> int | None:
    total = 0
    for tile in tiles:
        counted = counter.count(tile.groups)
        if counted is None:
            return None
        total += tile.weight * counted.solutions
    return total


def _prove_the_kernel() -> None:
    """Machine code comes from a disk, so try it before trusting it."""
    n = _TRIAL_SIZE
    trial = ColoursPlan(Job("count", Puzzle(n)))
    if _worth(kernels.ColoursCounter(trial.open_columns), trial.units[:]) != TOTALS[n]:
        raise WrongResultError(f"colours miscounts the {n}x{n} board on this machine; run `ferz selftest`")
