"""The plan `rings`, version 1. See docs/ledger.md.

A unit is written as one of its tiles. Swapping the even group with the odd one, in the rows or in the columns, gives
the others.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations_with_replacement, product
from random import Random

from ferz.counting.methods.colours.families import (
    Family,
    Move,
    Sides,
    Symmetries,
    Tile,
    Tiles,
    families,
    keep,
    numbers_of,
)
from ferz.counting.methods.colours.plan import TilePlan
from ferz.counting.methods.colours.words import EVEN, ODD, Group, Groups, all_lines, reverse
from ferz.counting.methods.rings.necklaces import Change, as_odd, even_groups, necklace_of
from ferz.errors import InputError

Ring = list[tuple[Group, Group]]
"""The one or two ways in which its groups give the even lines and the odd ones."""

BLACK, WHITE = 0, 1
_MIN_BATCHES = 4096
_UNITS_PER_BATCH = 3
_WORDS_PER_GROUP = 64
_FEWER_WORDS_PER_GROUP = {10: 48, 11: 16, 12: 16}
"""By the queens in a slab of the heavier colour. Each queen more makes a cell several times as slow.

Slabs of more are past the bound on spread, and cost nothing.
"""


class RingsPlan(TilePlan):
    name = "rings"
    version = 1
    spot_checks = 1

    def check_size(self) -> None:
        super().check_size()
        puzzle = self.job.puzzle
        if not puzzle.is_plain or puzzle.n % 2:
            raise InputError("counting by rings is for an empty board of even N; leave the method out, or use colours")

    @cached_property
    def units(self) -> Tiles:
        """The lighter colour has its lines in the rings. It has some: no solution keeps to one colour."""
        n = self.job.puzzle.n
        return Tiles([family for size in range(1, n // 4 + 1) for family in self._families(size)])

    def default_batch_count(self) -> int:
        return min(max(_MIN_BATCHES, len(self.units) // _UNITS_PER_BATCH), len(self.units))

    def colours_of(self, unit: Tile) -> range:
        """Those that may have their lines in the rings. If each ring is its own complement, black gives every cell."""
        rings = rings_of(unit)
        if all(sorted(ring) == sorted(self._complement(ring)) for ring in rings):
            return range(BLACK, BLACK + 1)
        return range(BLACK, WHITE + 1)

    def tiles_of(self, unit: Tile) -> Sequence[Groups]:
        tiles = []
        for colour in self.colours_of(unit):
            on_black = [ring if colour == BLACK else self._complement(ring) for ring in rings_of(unit)]
            for (even_rows, odd_rows), (even_columns, odd_columns) in product(*on_black):
                tiles.append((even_rows, even_columns, odd_rows, odd_columns))
        return tiles

    def piece_of(self, unit: Tile, rng: Random) -> Tile:
        n = self.job.puzzle.n
        even_rows, even_columns, odd_rows, odd_columns = (necklace_of(n, rng.choice(group)) for group in unit.groups)
        return Tile(even_rows, even_columns, odd_rows, odd_columns, unit.weight)

    def _complement(self, ring: Ring) -> Ring:
        n = self.job.puzzle.n
        return [(_other_lines(n, EVEN, even), _other_lines(n, ODD, odd)) for even, odd in ring]

    def _families(self, size: int) -> Iterator[Family]:
        n = self.job.puzzle.n
        is_even_split = 4 * size == n
        changes = [partial(_turned_over, n)]
        if is_even_split:
            changes += [partial(_complemented, n), partial(_turned_over_and_complemented, n)]
        lines = n // 2  # of a parity, and so the most words in a necklace
        most_words = _FEWER_WORDS_PER_GROUP.get(lines - size, _WORDS_PER_GROUP)
        groups = even_groups(n, size, most_words // lines, changes)
        rings = list(combinations_with_replacement(range(len(groups)), 2))
        sides = Sides(groups, list(map(as_odd, groups)), rings)

        # The rows may be turned over without the columns. Swapping the colours complements both.
        moves = [keep, *(_move_of(groups, change) for change in changes)]
        same_colours, swapped_colours = moves[:2], moves[2:]
        pairs = [*product(same_colours, same_colours), *product(swapped_colours, swapped_colours)]
        for family in families(sides, Symmetries(moves, pairs), times=1 if is_even_split else 2):
            if family.size():  # its class has a member for each colour, where the unit holds both
                yield family._replace(weight=family.weight // len(self.colours_of(family.tile(0))))


def rings_of(unit: Tile) -> tuple[Ring, Ring]:
    """That of the rows, and that of the columns."""
    return ring_of(unit.even_rows, unit.odd_rows), ring_of(unit.even_columns, unit.odd_columns)


def ring_of(even: Group, odd: Group) -> Ring:
    swapped = tuple(word >> 1 for word in odd), as_odd(even)
    return list(dict.fromkeys([(even, odd), swapped]))


def _other_lines(n: int, parity: int, group: Group) -> Group:
    lines = all_lines(n, parity)
    return tuple(sorted(word ^ lines for word in group))


def _turned_over(n: int, even_word: int) -> int:
    """The word's mirror image, moved back to the even lines."""
    return reverse(n, even_word) >> 1


def _complemented(n: int, even_word: int) -> int:
    return even_word ^ all_lines(n, EVEN)


def _turned_over_and_complemented(n: int, even_word: int) -> int:
    return _complemented(n, _turned_over(n, even_word))


def _move_of(groups: Sequence[Group], change: Change) -> Move:
    changed = numbers_of(groups, change)

    def move(ring: tuple[int, int]) -> tuple[int, int]:
        first, second = sorted(changed[group] for group in ring)
        return first, second

    return move
