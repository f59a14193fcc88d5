"""Tiles that are numbered without being listed: N = 30 has six hundred million.

A tile is a *side* for the rows and a side for the columns, and a side is an even group and an odd one. Transposing
the board swaps the two sides, and its other symmetries move each side on its own. So the classes of tiles come in
*families*, each of which pairs every side of one list with every side of another, or with each later one of the same.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, combinations_with_replacement
from math import isqrt
from typing import Literal, NamedTuple

from ferz.counting.methods.colours.words import Group, Groups

Side = tuple[int, int]
"""The numbers of an even group and an odd one."""
Move = Callable[[Side], Side]
Pairing = Literal["each with each", "each with those before", "each with its own"]


class Tile(NamedTuple):
    """Its cells are every choice of a word from each group."""

    even_rows: Group
    even_columns: Group
    odd_rows: Group
    odd_columns: Group
    weight: int
    """How many tiles it stands for."""

    @property
    def groups(self) -> Groups:
        return self.even_rows, self.even_columns, self.odd_rows, self.odd_columns


class Sides(NamedTuple):
    """Some sides, and the groups that their numbers stand for."""

    even_groups: Sequence[Group]
    odd_groups: Sequence[Group]
    numbers: Sequence[Side]


class Family(NamedTuple):
    rows: Sides
    columns: Sides
    pairing: Pairing
    weight: int

    def size(self) -> int:
        rows = len(self.rows.numbers)
        if self.pairing == "each with each":
            return rows * len(self.columns.numbers)
        if self.pairing == "each with those before":
            return rows * (rows - 1) // 2
        return rows

    def tile(self, number: int) -> Tile:
        if self.pairing == "each with each":
            for_rows, for_columns = divmod(number, len(self.columns.numbers))
        elif self.pairing == "each with those before":
            for_rows = (1 + isqrt(8 * number + 1)) // 2  # the row of a triangle that holds this number
            for_columns = number - for_rows * (for_rows - 1) // 2
        else:
            for_rows = for_columns = number
        even_rows, odd_rows = self.rows.numbers[for_rows]
        even_columns, odd_columns = self.columns.numbers[for_columns]
        return Tile(
            self.rows.even_groups[even_rows],
            self.columns.even_groups[even_columns],
            self.rows.odd_groups[odd_rows],
            self.columns.odd_groups[odd_columns],
            self.weight,
        )


class Tiles:
    def __init__(self, families: Sequence[Family]) -> None:
        self.families = [family for family in families if family.size()]
        self._starts = [0, *accumulate(family.size() for family in self.families)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, numbers: slice) -> list[Tile]:
        return [self._tile(number) for number in range(len(self))[numbers]]

    def split_starts(self) -> list[int]:
        """The first tile of each split of the queens between the colours."""
        start_of_size: dict[int, int] = {}
        for family, start in zip(self.families, self._starts, strict=False):
            start_of_size.setdefault(family.tile(0).even_rows[0].bit_count(), start)
        return list(start_of_size.values())

    def _tile(self, number: int) -> Tile:
        at = bisect_right(self._starts, number) - 1
        return self.families[at].tile(number - self._starts[at])


class Symmetries(NamedTuple):
    """Those of the board's symmetries that keep rows as rows, and the number of queens on black as it is."""

    moves: Sequence[Move]
    """What they do to one side. The first leaves it alone."""
    pairs: Sequence[tuple[Move, Move]]
    """What each does to the rows and to the columns."""


def keep(side: Side) -> Side:
    return side


def numbers_of(groups: Sequence[Group], change: Callable[[int], int]) -> list[int]:
    """For each group, the number of the group that it becomes."""
    number_of = {word: number for number, group in enumerate(groups) for word in group}
    return [number_of[change(group[0])] for group in groups]


def families(sides: Sides, symmetries: Symmetries, times: int) -> Iterator[Family]:
    """Every class has a tile whose rows are a leading side, and whose columns are a leading side after some move.

    Which moves make different classes, and how large those are, depends only on which moves leave each leader alone.
    So it is worked out on one example for each family.
    """
    kinds = _leaders_by_kind(sides.numbers, symmetries.moves)
    for rows, columns in combinations_with_replacement(kinds, 2):
        examples: dict[Pairing, tuple[Side, Side]] = {"each with each": (rows[0], columns[0])}
        if rows is columns:
            examples = {"each with those before": (rows[-1], rows[0]), "each with its own": (rows[0], rows[0])}
        for pairing, (for_rows, for_columns) in examples.items():
            covered: set[tuple[Side, Side]] = set()
            for move in symmetries.moves:
                images = _images(for_rows, move(for_columns), symmetries)
                if covered.isdisjoint(images):
                    covered |= images
                    row_sides = sides._replace(numbers=rows)
                    column_sides = sides._replace(numbers=list(map(move, columns)))
                    yield Family(row_sides, column_sides, pairing, times * len(images))


def _leaders_by_kind(sides: Iterable[Side], moves: Sequence[Move]) -> list[list[Side]]:
    """The least side of each class under `moves`, sorted into lists by which of them leave it alone."""
    kinds: dict[tuple[bool, ...], list[Side]] = {}
    for side in sides:
        moved = [move(side) for move in moves]
        if side == min(moved):
            kind = tuple(each == side for each in moved)
            kinds.setdefault(kind, []).append(side)
    return [kinds[kind] for kind in sorted(kinds)]


def _images(rows: Side, columns: Side, symmetries: Symmetries) -> set[tuple[Side, Side]]:
    moved = {(move_rows(rows), move_columns(columns)) for move_rows, move_columns in symmetries.pairs}
    transposed = {(new_columns, new_rows) for new_rows, new_columns in moved}
    return moved | transposed
