"""Counting by rings: tabulate only the line sets that have line 0, and slide every other one there to look it up.

A *line set* is an even word and an odd one. The ways to place a colour stay the same when its rows slide along the
board, or its columns do, except that each step swaps the colour. So the table has both colours side by side, and the
lowest bit of a place in it is the colour.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from ferz.errors import WrongResultError
from ferz.kernels.arrays import Ints, Words, Words2D
from ferz.kernels.bits import bit, has_bit
from ferz.kernels.colours.bounds import Axis, within_reach
from ferz.kernels.colours.layout import BLACK, EVEN, ODD, WHITE
from ferz.kernels.colours.tabulator import SampledTile, Tabulator
from ferz.kernels.joining.spans import Span, length
from ferz.kernels.registry import entry, inlined
from ferz.kernels.vectors import prefetch, unsigned

Ring = Sequence[tuple[Sequence[int], Sequence[int]]]
"""Pairs of an even group and an odd one, whose line sets include every slide of each other and of their complements."""

_COLOURS = 2
_COUNTS_PER_CACHE_LINE = 16
_OVERFLOWED = -1
_TOTAL_BITS = 62  # a row adds less than 2**56, so a total cannot leap from below this to past a word


class RingCell(NamedTuple):
    """The queens of one colour have these rows and columns."""

    colour: int  # 0 for black, and 1 for white
    rows: int
    columns: int


class _Places(NamedTuple):
    """For each line set, what it adds to a place in the table once it is slid. That is odd if the colours swapped."""

    rows: Words
    columns: Words
    row_length: int


@entry
def _slide(even_words: Words, odd_words: Words, offset_of: Words2D, places: Words, at: int) -> None:
    """Write the places of these line sets from `places[at]`. Here a word has a bit for each line of its own parity."""
    for even_word in even_words:
        for odd_word in odd_words:
            even, odd, steps = even_word, odd_word, 0
            while not has_bit(even, 0):
                even, odd = odd, even >> 1
                steps += 1
            places[at] = offset_of[EVEN, even] + offset_of[ODD, odd] + steps % _COLOURS
            at += 1


@inlined
def _prefetch_row(table: Ints, start: int, row_length: int, line: int, column: int) -> None:
    prefetch(table, start + min(_COLOURS * column + line * _COUNTS_PER_CACHE_LINE, row_length - _COLOURS))


@entry
def _sum_of_products(table: Ints, own: _Places, other: _Places, colours: Span, rows: Span, columns: Span) -> int:
    """Multiply the ways on each colour, with its `own` lines, by those on the `other` lines and the other colour."""
    total = 0
    for row in range(rows.start, rows.end):
        next_row = min(row + 1, rows.end - 1)
        own_row, other_row = table[own.rows[row] & ~1 :], table[other.rows[row] & ~1 :]
        own_swap, other_swap = own.rows[row] & 1, (other.rows[row] & 1) ^ 1
        for first in range(columns.start, columns.end, _COUNTS_PER_CACHE_LINE):
            # A row is read in no order, so the processor cannot foresee it.
            for line in range(_COLOURS):
                _prefetch_row(table, own.rows[next_row], own.row_length, line, first)
                _prefetch_row(table, other.rows[next_row], other.row_length, line, first)
            for at in range(first, min(first + _COUNTS_PER_CACHE_LINE, columns.end)):
                own_place = own.columns[unsigned(at)] ^ own_swap ^ colours.start
                other_place = other.columns[unsigned(at)] ^ other_swap ^ colours.start
                total += own_row[unsigned(own_place)] * other_row[unsigned(other_place)]
                if length(colours) == _COLOURS:
                    total += own_row[unsigned(own_place ^ 1)] * other_row[unsigned(other_place ^ 1)]
        if total >> _TOTAL_BITS:
            return _OVERFLOWED
    return total


class RingsCounter(Tabulator):
    """Counts an empty board of even N, from any number of threads at once. Nothing means anything after a stop."""

    def __init__(self, n: int) -> None:
        super().__init__([bit(n) - 1] * n)

    def has_room_for(self, rows: Ring, columns: Ring) -> bool:
        return _size(rows, columns) + _size(self._complement(rows), self._complement(columns)) <= self.table_size

    def count(self, rows: Ring, columns: Ring, colours: range, cells: Sequence[RingCell] = ()) -> SampledTile:
        """The solutions in which one of `colours` has its lines in these rings. A cell that is not theirs gets 0."""
        other_rows, other_columns = self._complement(rows), self._complement(columns)
        other_size = _size(other_rows, other_columns)
        table = self.empty_table(other_size + _size(rows, columns))
        other = self._tabulate(other_rows, other_columns, start=0)
        own = self._tabulate(rows, columns, start=other_size)

        def solutions_in(*ranges: range) -> int:
            solutions = _sum_of_products(table, own, other, *(Span(each.start, each.stop) for each in ranges))
            if solutions == _OVERFLOWED:
                raise WrongResultError(f"a sum needs more than {_TOTAL_BITS} bits; that is a bug in ferz, so report it")
            return solutions

        per_cell = [solutions_in(*ranges) for ranges in _ranges_of(cells, rows, columns)]
        return SampledTile(solutions_in(colours, range(len(own.rows)), range(len(own.columns))), per_cell)

    def _complement(self, ring: Ring) -> Ring:
        even_lines, odd_lines = self.lines_of_parity
        return [([word ^ even_lines for word in even], [word ^ odd_lines for word in odd]) for even, odd in ring]

    def _tabulate(self, rows: Ring, columns: Ring, start: int) -> _Places:
        row_length = _COLOURS * _sets_at_the_edge(columns)
        row_axes = _axes_at_the_edge(rows, start, stride=row_length)
        column_axes = _axes_at_the_edge(columns, 0, stride=_COLOURS)
        for (even_rows, odd_rows), (even_columns, odd_columns) in product(row_axes, column_axes):
            for colour in BLACK, WHITE:
                axes = within_reach(self.n, colour, (even_rows, even_columns, odd_rows, odd_columns))
                self.fill(colour, axes, start=colour)
        return _Places(self._places(rows, row_axes), self._places(columns, column_axes), row_length)

    def _places(self, ring: Ring, axes: Sequence[tuple[Axis, Axis]]) -> Words:
        offset_of = Words2D(2, bit(self.n // 2))
        for pair in axes:
            for parity, axis in enumerate(pair):
                for word, offset in axis.items():
                    offset_of[parity, _by_halves(word)] = offset
        places = Words(sum(len(even) * len(odd) for even, odd in ring))
        at = 0
        for even, odd in ring:
            _slide(Words.of(map(_by_halves, even)), Words.of(map(_by_halves, odd)), offset_of, places, at)
            at += len(even) * len(odd)
        return places


@cache
def _by_halves(word: int) -> int:
    return sum(bit(line // 2) for line in range(word.bit_length()) if has_bit(word, line))


def _with_line_0(words: Sequence[int]) -> list[int]:
    return [word for word in words if word & 1]


def _sets_at_the_edge(ring: Ring) -> int:
    return sum(len(_with_line_0(even)) * len(odd) for even, odd in ring)


def _size(rows: Ring, columns: Ring) -> int:
    return _COLOURS * _sets_at_the_edge(rows) * _sets_at_the_edge(columns)


def _axes_at_the_edge(ring: Ring, start: int, stride: int) -> list[tuple[Axis, Axis]]:
    """Give each line set that has line 0 a place of its own."""
    axes: list[tuple[Axis, Axis]] = []
    for even, odd in ring:
        even_axis = {word: at * stride for at, word in enumerate(_with_line_0(even))}
        odd_axis = {word: start + at * len(even_axis) * stride for at, word in enumerate(odd)}
        axes.append((even_axis, odd_axis))
        start += len(even_axis) * len(odd_axis) * stride
    return axes


def _ranges_of(cells: Sequence[RingCell], rows: Ring, columns: Ring) -> list[list[range]]:
    """For each cell, the ranges of colours, of row sets and of column sets that hold it alone."""
    if not cells:
        return []
    numberings = [BLACK, WHITE], _line_sets(rows), _line_sets(columns)
    range_of = [{item: range(at, at + 1) for at, item in enumerate(items)} for items in numberings]
    return [[ranges.get(item, range(0)) for ranges, item in zip(range_of, cell, strict=True)] for cell in cells]


def _line_sets(ring: Ring) -> list[int]:
    return [even_word | odd_word for even, odd in ring for even_word, odd_word in product(even, odd)]
