"""The plan `colours`, version 1: a unit is a tile of cells. See docs/ledger.md."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from ferz.counting.methods.colours import tiles
from ferz.counting.methods.colours.tiles import Tile
from ferz.counting.methods.colours.words import EVEN, ODD, all_lines
from ferz.counting.plan import PackedSolutions, Plan
from ferz.errors import InputError

MAX_SIZE = 30
_MIN_BATCHES = 4096
_MAX_BATCHES = 1 << 19
_TILES_PER_BATCH = 16


class ColoursPlan(Plan[Tile]):
    name = "colours"
    version = 1

    def check_size(self) -> None:
        if self.job.puzzle.n > MAX_SIZE:
            raise InputError(f"counting by colours stops at N = {MAX_SIZE}")

    @cached_property
    def units(self) -> tiles.Tiles:
        if self.job.puzzle.is_plain:
            return tiles.up_to_symmetry(self.job.puzzle.n)
        return tiles.of_puzzle(self.open_columns)

    def default_batch_count(self) -> int:
        wanted = max(_MIN_BATCHES, len(self.units) // _TILES_PER_BATCH)
        return min(wanted, _MAX_BATCHES, len(self.units))

    def fingerprint_units(self, batch: int) -> list[Tile]:
        """A batch of N = 30 has over a thousand tiles, of over a hundred words each, so its first stands for it."""
        first = self.unit_numbers_in(batch).start
        return self.units[first : first + 1]

    def regions(self, unit: Tile) -> Iterator[list[int]]:
        for cell in product(*unit.groups):
            yield self.region_of(cell)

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
