"""The units of a count by colours, numbered without being listed: N = 30 has six hundred million.

A tile is a *side* for the rows and a side for the columns, and a side is an even group and an odd one. Transposing
the board swaps the two sides, and its other symmetries move each side on its own. So the classes of tiles come in
*families*, each of which pairs every side of one list with every side of another, or with each later one of the same.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, combinations_with_replacement, product
from math import isqrt
from typing import Literal, NamedTuple

from ferz.counting.methods.colours import words
from ferz.counting.methods.colours.words import EVEN, ODD, Group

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
    def groups(self) -> tuple[Group, Group, Group, Group]:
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

    def _tile(self, number: int) -> Tile:
        at = bisect_right(self._starts, number) - 1
        return self.families[at].tile(number - self._starts[at])


class _Symmetries(NamedTuple):
    """Those of the board's symmetries that keep rows as rows, and the number of queens on black as it is."""

    moves: Sequence[Move]
    """What they do to one side. The first leaves it alone."""
    pairs: Sequence[tuple[Move, Move]]
    """What each does to the rows and to the columns."""


def up_to_symmetry(n: int) -> Tiles:
    """One tile from each class under the board's eight symmetries, weighted by the size of the class."""
    families: list[Family] = []
    if n % 2:
        for size in range(1, n // 2 + 2):
            families += _of_an_odd_board(n, size)
    else:
        for size in range(n // 2 + 1):
            if 4 * size >= n:  # swapping the colours gives the rest
                families += _of_an_even_board(n, size)
    return Tiles(families)


def _of_an_odd_board(n: int, size: int) -> Iterator[Family]:
    """Turning the rows over, or the columns, keeps the colours and reverses that side's words."""
    even_groups = words.groups_of_an_odd_board(n, EVEN, size)
    odd_groups = words.groups_of_an_odd_board(n, ODD, size - 1)
    even_reversed = _numbers_of(even_groups, lambda word: words.reverse(n, word))
    odd_reversed = _numbers_of(odd_groups, lambda word: words.reverse(n, word))

    def reverse(side: Side) -> Side:
        even, odd = side
        return even_reversed[even], odd_reversed[odd]

    moves = [_keep, reverse]
    return _families(even_groups, odd_groups, _Symmetries(moves, list(product(moves, moves))), times=1)


def _of_an_even_board(n: int, size: int) -> Iterator[Family]:
    """Turning the rows over reverses their words, and swaps the colours, which complements both sides' words."""
    even_groups = words.even_groups_of_an_even_board(n, size)
    odd_groups = [tuple(words.reverse(n, word) for word in group) for group in even_groups]

    def reverse(side: Side) -> Side:
        even, odd = side
        return odd, even

    half_turn_or_not = [(_keep, _keep), (reverse, reverse)]
    if 4 * size > n:
        return _families(even_groups, odd_groups, _Symmetries([_keep, reverse], half_turn_or_not), times=2)

    complemented = _numbers_of(even_groups, lambda word: word ^ words.all_lines(n, EVEN))

    def complement(side: Side) -> Side:
        even, odd = side
        return complemented[even], complemented[odd]

    def both(side: Side) -> Side:
        return complement(reverse(side))

    pairs = [*half_turn_or_not, (both, complement), (complement, both)]
    return _families(even_groups, odd_groups, _Symmetries([_keep, reverse, complement, both], pairs), times=1)


def _keep(side: Side) -> Side:
    return side


def _numbers_of(groups: Sequence[Group], change: Callable[[int], int]) -> list[int]:
    """For each group, the number of the group that it becomes."""
    number_of = {word: number for number, group in enumerate(groups) for word in group}
    return [number_of[change(group[0])] for group in groups]


def _families(
    even_groups: Sequence[Group], odd_groups: Sequence[Group], symmetries: _Symmetries, times: int
) -> Iterator[Family]:
    """Every class has a tile whose rows are a leading side, and whose columns are a leading side after some move.

    Which moves make different classes, and how large those are, depends only on which moves leave each leader alone.
    So it is worked out on one example for each family.
    """
    kinds = _leaders_by_kind(product(range(len(even_groups)), range(len(odd_groups))), symmetries.moves)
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
                    row_sides = Sides(even_groups, odd_groups, rows)
                    column_sides = Sides(even_groups, odd_groups, list(map(move, columns)))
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


def _images(rows: Side, columns: Side, symmetries: _Symmetries) -> set[tuple[Side, Side]]:
    moved = {(move_rows(rows), move_columns(columns)) for move_rows, move_columns in symmetries.pairs}
    transposed = {(new_columns, new_rows) for new_rows, new_columns in moved}
    return moved | transposed


def of_puzzle(open_columns: Sequence[int]) -> Tiles:
    """Every tile that the open squares permit: a line that is open on one colour only has its queen on that colour."""
    n = len(open_columns)
    open_rows = [sum(1 << row for row in range(n) if open_columns[row] & (1 << col)) for col in range(n)]
    if not all(open_columns) or not all(open_rows):
        return Tiles([])
    families = []
    for size in range(n % 2, (n + 1) // 2 + 1):
        rows = _sides_of_a_puzzle(open_columns, size)
        columns = _sides_of_a_puzzle(open_rows, size)
        families.append(Family(rows, columns, "each with each", weight=1))
    return Tiles(families)


def _sides_of_a_puzzle(open_squares: Sequence[int], size: int) -> Sides:
    even_groups = _groups_of_a_puzzle(open_squares, EVEN, size)
    odd_groups = _groups_of_a_puzzle(open_squares, ODD, size - len(open_squares) % 2)
    return Sides(even_groups, odd_groups, list(product(range(len(even_groups)), range(len(odd_groups)))))


def _groups_of_a_puzzle(open_squares: Sequence[int], parity: int, size: int) -> list[Group]:
    """`open_squares` has a bit for each open square of each line. The black ones have the line's own parity."""
    n = len(open_squares)
    black_squares = words.all_lines(n, parity)
    may_be_black = [line for line in range(parity, n, 2) if open_squares[line] & black_squares]
    contested = [line for line in may_be_black if open_squares[line] & ~black_squares]
    forced = sum(1 << line for line in may_be_black if line not in contested)
    if size < forced.bit_count():
        return []
    choices = words.words_of(n, contested, size - forced.bit_count())
    return words.in_groups([word | forced for word in choices])
