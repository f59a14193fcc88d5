"""Counting tiles by colours: a table for black, a table for white, and the sum of their products."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, starmap
from math import prod

from ferz.kernels.arrays import Ints
from ferz.kernels.colours.bounds import Axes, within_reach
from ferz.kernels.colours.layout import BLACK, MAX_LABELS, WHITE
from ferz.kernels.colours.tabulator import SampledTile, Tabulator
from ferz.kernels.joining.spans import Span
from ferz.kernels.registry import entry
from ferz.kernels.vectors import unsigned

Groups = Sequence[Sequence[int]]
"""Words of the even rows, the even columns, the odd rows and the odd columns: the lines whose queens are on black."""
Cell = Sequence[int]
"""One word from each group."""

_EVEN_ROWS, _EVEN_COLUMNS, _ODD_ROWS, _ODD_COLUMNS = range(4)
_QUICKEST_ORDER = _EVEN_ROWS, _ODD_ROWS, _ODD_COLUMNS, _EVEN_COLUMNS
"""Of a table's axes: a join then writes it in a few unbroken streams."""


@entry
def _take_products(table: Ints, size: int, row_length: int, in_each_row: Span) -> int:
    """The table has `size` ways on black and then those on white. Multiply a span of each row, add up, and leave 0."""
    total = 0
    for row_start in range(0, size, row_length):
        for at in range(row_start + in_each_row.start, row_start + in_each_row.end):
            total += table[unsigned(at)] * table[unsigned(size + at)]
            table[unsigned(at)] = 0
            table[unsigned(size + at)] = 0
    return total


class ColoursCounter(Tabulator):
    """Counts tiles of up to 2**20 cells, from any number of threads at once. Nothing means anything after a stop."""

    def count_each(self, tiles: Iterable[Groups]) -> Iterator[int]:
        """The solutions of each tile. Neighbours that differ only in their odd columns share their joins."""
        run: list[Groups] = []
        for tile in tiles:
            if run and not self._can_share(run, tile):
                yield from self._count_run(run)
                run = []
            run.append(tile)
        if run:
            yield from self._count_run(run)

    def count_with_cells(self, groups: Groups, cells: Sequence[Cell]) -> SampledTile:
        axes = _axes(groups, _QUICKEST_ORDER)
        table = self._tabulate(axes)
        size = _size(groups)
        places = [sum(axis[word] for axis, word in zip(axes, cell, strict=True)) for cell in cells]
        per_cell = [table.items[place] * table.items[size + place] for place in places]
        return SampledTile(_take_products(table, size, size, Span(0, size)), per_cell)

    def ways_by_cell(self, groups: Groups) -> tuple[memoryview, memoryview]:
        """The ways on black and on white, for the cells in the order of `product`, until this thread's next count."""
        table = self._tabulate(_axes(groups, outermost_first=range(len(groups))))
        size = _size(groups)
        return table.items[:size], table.items[size : 2 * size]

    def _can_share(self, run: Sequence[Groups], tile: Groups) -> bool:
        *shared, odd_columns = tile
        if shared != list(run[0][:_ODD_COLUMNS]):
            return False
        even_rows, _, odd_rows = shared
        most_words = min(MAX_LABELS // max(len(even_rows), len(odd_rows)), self.table_size // (2 * _size(shared)))
        words = set(_odd_columns_of(run))
        return words.isdisjoint(odd_columns) and len(words) + len(odd_columns) <= most_words

    def _count_run(self, run: Sequence[Groups]) -> list[int]:
        groups = [*run[0][:_ODD_COLUMNS], _odd_columns_of(run)]
        table = self._tabulate(_axes(groups, _QUICKEST_ORDER))
        lengths = [len(tile[_ODD_COLUMNS]) * len(tile[_EVEN_COLUMNS]) for tile in run]
        spans = starmap(Span, pairwise([0, *accumulate(lengths)]))
        solutions = [_take_products(table, _size(groups), sum(lengths), span) for span in spans]
        self.note_table_is_empty()
        return solutions

    def _tabulate(self, axes: Axes) -> Ints:
        """The table: the ways on black, and then on white. A cell that has none on either may have 0 for both."""
        size = _size(axes)
        table = self.empty_table(2 * size)
        on_black = within_reach(self.n, BLACK, axes)
        on_white = within_reach(self.n, WHITE, self._on_the_other_colour(on_black))
        self.fill(BLACK, self._on_the_other_colour(on_white))
        self.fill(WHITE, on_white, start=size)
        return table

    def _on_the_other_colour(self, axes: Axes) -> Axes:
        even_lines, odd_lines = self.lines_of_parity
        return [
            {word ^ lines: offset for word, offset in axis.items()}
            for axis, lines in zip(axes, (even_lines, even_lines, odd_lines, odd_lines), strict=True)
        ]


def _odd_columns_of(run: Sequence[Groups]) -> list[int]:
    return [word for tile in run for word in tile[_ODD_COLUMNS]]


def _size(groups: Groups | Axes) -> int:
    return prod(map(len, groups))


def _axes(groups: Groups, outermost_first: Sequence[int]) -> Axes:
    """Lay the cells out as an array of four dimensions."""
    strides = {}
    stride = 1
    for axis in reversed(outermost_first):
        strides[axis] = stride
        stride *= len(groups[axis])
    return [{word: at * strides[axis] for at, word in enumerate(group)} for axis, group in enumerate(groups)]
