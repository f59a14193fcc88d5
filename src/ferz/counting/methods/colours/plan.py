"""The plan `colours`, version 1: a unit is a tile of cells. See docs/ledger.md."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from random import Random

from ferz.counting.methods.colours import tiles
from ferz.counting.methods.colours.families import Tile, Tiles
from ferz.counting.methods.colours.words import EVEN, ODD, Groups, all_lines
from ferz.counting.plan import PackedSolutions, Plan
from ferz.errors import InputError

MAX_SIZE = 30
_MIN_BATCHES = 4096
_MAX_BATCHES = 1 << 19
_TILES_PER_BATCH = 16
_WORDS_IN_A_PIECE = 12


class TilePlan(Plan[Tile]):
    """What colours and rings have in common: their units are made of cells."""

    @cached_property
    @abstractmethod
    def units(self) -> Tiles: ...

    def check_size(self) -> None:
        if self.job.puzzle.n > MAX_SIZE:
            raise InputError(f"counting by {self.name} stops at N = {MAX_SIZE}")

    @abstractmethod
    def tiles_of(self, unit: Tile) -> Sequence[Groups]:
        """The tiles whose cells make up a unit."""

    def stratum_starts(self) -> list[int]:
        return self.units.split_starts()

    def fingerprint_units(self, batch: int) -> list[Tile]:
        """A batch may have a thousand units, of over a hundred words each, so its first stands for it."""
        first = self.unit_numbers_in(batch).start
        return self.units[first : first + 1]

    def regions(self, unit: Tile) -> Iterator[list[int]]:
        for groups in self.tiles_of(unit):
            yield from map(self.region_of, product(*groups))

    def region_of(self, cell: Sequence[int]) -> list[int]:
        """For each free row, the open picks on its queen's colour, in the columns whose queens are on that colour."""
        n = self.job.puzzle.n
        remainder = self.job.remainder
        even_rows, even_columns, odd_rows, odd_columns = cell
        black_rows = even_rows | odd_rows
        on_black = {EVEN: even_columns, ODD: odd_columns}
        on_white = {EVEN: all_lines(n, ODD) ^ odd_columns, ODD: all_lines(n, EVEN) ^ even_columns}
        region = []
        for row, picks in zip(remainder.rows, remainder.open_picks, strict=True):
            columns = on_black[row % 2] if black_rows & (1 << row) else on_white[row % 2]
            region.append(picks & remainder.pick_bits(col for col in range(n) if columns & (1 << col)))
        return region

    def weighted_count(self, unit: Tile, found: PackedSolutions) -> int:
        return unit.weight * found.solutions


class ColoursPlan(TilePlan):
    name = "colours"
    version = 1
    units_at_once = 4

    @cached_property
    def units(self) -> Tiles:
        if self.job.puzzle.is_plain:
            return tiles.up_to_symmetry(self.job.puzzle.n)
        return tiles.of_puzzle(self.open_columns)

    def tiles_of(self, unit: Tile) -> Sequence[Groups]:
        return [unit.groups]

    def piece_of(self, unit: Tile, rng: Random) -> Tile:
        even_rows, even_columns, odd_rows, odd_columns = (
            tuple(rng.sample(group, min(len(group), _WORDS_IN_A_PIECE))) for group in unit.groups
        )
        return Tile(even_rows, even_columns, odd_rows, odd_columns, unit.weight)

    def default_batch_count(self) -> int:
        wanted = max(_MIN_BATCHES, len(self.units) // _TILES_PER_BATCH)
        return min(wanted, _MAX_BATCHES, len(self.units))
