"""The fast worker of the rings plan."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from random import Random

from ferz import kernels
from ferz.counting.methods.colours.families import Tile
from ferz.counting.methods.colours.words import EVEN, ODD, all_lines
from ferz.counting.methods.colours.workers import JoiningWorker
from ferz.counting.methods.rings.necklaces import as_odd, joined, necklaces_of
from ferz.counting.methods.rings.plan import BLACK, Ring, RingsPlan, ring_of, rings_of
from ferz.counting.worker import Cell, SampledCount


class RingsWorker(JoiningWorker["kernels.RingsCounter"]):
    plan: RingsPlan
    trial_size = 12

    def __init__(self, plan: RingsPlan) -> None:
        super().__init__(plan)
        self._n = plan.job.puzzle.n
        self.counter = kernels.RingsCounter(self._n)

    def count_unit(self, unit: Tile) -> int | None:
        counted = self._count(unit, [])
        return None if counted is None else counted.result

    def count_with_samples(self, unit: Tile, cells: int, rng: Random) -> SampledCount | None:
        def any_line_set(ring: Ring) -> int:
            even, odd = rng.choice(ring)
            return rng.choice(even) | rng.choice(odd)

        colours = self.plan.colours_of(unit)
        chosen = [kernels.RingCell(rng.choice(colours), *map(any_line_set, rings_of(unit))) for _ in range(cells)]
        return self._count(unit, chosen)

    def _count(self, unit: Tile, cells: list["kernels.RingCell"]) -> SampledCount | None:
        colours = self.plan.colours_of(unit)
        solutions = 0
        per_cell = [0] * len(cells)
        for rows, columns in self._pieces(*rings_of(unit)):
            counted = self.counter.count(rows, columns, colours, cells)
            if self.is_stopped:
                return None
            solutions += counted.solutions
            per_cell = [before + here for before, here in zip(per_cell, counted.per_cell, strict=True)]
        return SampledCount(unit.weight * solutions, dict(zip(map(self._on_black, cells), per_cell, strict=True)))

    def _pieces(self, rows: Ring, columns: Ring) -> Iterator[tuple[Ring, Ring]]:
        """The two rings; or, if their table is too large for this thread, smaller ones that have the same cells."""
        if self.counter.has_room_for(rows, columns):
            yield rows, columns
        elif _most_necklaces(self._n, rows) >= _most_necklaces(self._n, columns):
            for part in _cut_up(self._n, rows):
                yield from self._pieces(part, columns)
        else:
            for part in _cut_up(self._n, columns):
                yield from self._pieces(rows, part)

    def _on_black(self, cell: "kernels.RingCell") -> Cell:
        even, odd = all_lines(self._n, EVEN), all_lines(self._n, ODD)
        rows, columns = (cell.rows, cell.columns) if cell.colour == BLACK else (~cell.rows, ~cell.columns)
        return rows & even, columns & even, rows & odd, columns & odd


def _most_necklaces(n: int, ring: Ring) -> int:
    return max(len(necklaces_of(n, even)) for even, _ in ring)


def _cut_up(n: int, ring: Ring) -> list[Ring]:
    """Halve the group with the most necklaces. If the ring has that group twice, that makes three rings."""
    even, odd = max(ring, key=lambda groups: len(necklaces_of(n, groups[0])))
    necklaces = necklaces_of(n, even)
    middle = len(necklaces) // 2
    halves = joined(necklaces[:middle]), joined(necklaces[middle:])
    if len(ring) > 1:
        return [ring_of(half, odd) for half in halves]
    return [ring_of(first, as_odd(second)) for first, second in combinations_with_replacement(halves, 2)]
