"""The class that Python counts tiles with. It holds one board's squares, and working memory for each thread."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ferz.errors import WrongResultError
from ferz.kernels.arrays import StopFlag, Words
from ferz.kernels.bits import bit, has_bit, low_bits
from ferz.kernels.colours import memory
from ferz.kernels.colours.bounds import Groups, within_reach
from ferz.kernels.colours.layout import EVEN, ODD, ranked_lines, square_signatures
from ferz.kernels.colours.memory import GROUP, MAX_PLANES, MAX_QUEENS
from ferz.kernels.colours.tiles import OVERFLOWED, TOO_LARGE, CellCounts, CellQueries, ColourWords, count_tile

Cell = Sequence[int]
"""One word from each group."""

_PARITIES = (EVEN, EVEN, ODD, ODD)
_NO_CELL_COUNTS = CellCounts(0, 0, 0, 0)


class TileCount(NamedTuple):
    solutions: int
    per_cell: list[int]
    """The solutions of each cell that was asked about, from the same tallies."""


class ColoursCounter:
    """Counts tiles of one board, from any number of threads at once."""

    def __init__(self, open_columns: Sequence[int], *, words: int | None = None, max_planes: int = MAX_PLANES) -> None:
        """`words` and `max_planes` are for tests, which make a small board run out of memory or overflow."""
        self._n = len(open_columns)
        self._squares = square_signatures(open_columns)
        self._ranked_lines = [ranked_lines(self._n, parity) for parity in (EVEN, ODD)]
        self._ranks: dict[int, int] = {}
        self._words = words
        self._max_planes = max_planes
        self._stop = StopFlag()
        self._thread_local = threading.local()

    def count(self, groups: Groups, cells: Sequence[Cell] = ()) -> TileCount | None:
        """The solutions of a tile, unweighted, and of some of its `cells`; or None if the counter was stopped."""
        in_cells = dict.fromkeys(map(tuple, cells), 0)
        solutions = self._count(groups, in_cells)
        if self._stop.is_set():
            return None
        return TileCount(solutions, [in_cells[tuple(cell)] for cell in cells])

    def cell_counts(self, groups: Groups) -> Iterator[tuple[Groups, CellCounts]]:
        """The solutions of each cell of a tile: in one array, or in one for each piece if the tile is too large.

        They mean nothing once the counter is stopped.
        """
        groups = within_reach(self._n, groups)
        if not all(groups) or self._stop.is_set():
            return
        cell_counts = CellCounts(*map(len, groups))
        if self._run_kernel(groups, CellQueries(0), cell_counts) != TOO_LARGE:
            yield groups, cell_counts
            return
        for half in _cut_in_two(groups):
            yield from self.cell_counts(half)

    def stop(self) -> None:
        self._stop.set()

    def _count(self, groups: Groups, in_cells: dict[tuple[int, ...], int]) -> int:
        groups = within_reach(self._n, groups)
        if not all(groups) or self._stop.is_set():
            return 0
        solutions = self._count_with_queries(groups, in_cells)
        if solutions == TOO_LARGE:
            return sum(self._count(half, in_cells) for half in _cut_in_two(groups))
        return solutions

    def _count_with_queries(self, groups: Groups, in_cells: dict[tuple[int, ...], int]) -> int:
        cells = [cell for cell in in_cells if all(word in group for word, group in zip(cell, groups, strict=True))]
        queries = CellQueries(len(cells))
        for at, cell in enumerate(cells):
            for field, group, word in zip(CellQueries.fields, groups, cell, strict=False):
                queries[at][field] = group.index(word)
        solutions = self._run_kernel(groups, queries, _NO_CELL_COUNTS)
        for at, cell in enumerate(cells):
            in_cells[cell] = queries[at]["solutions"]
        return solutions

    def _run_kernel(self, groups: Groups, queries: CellQueries, cell_counts: CellCounts) -> int:
        if max(map(len, groups)) > GROUP:
            return TOO_LARGE
        solutions = count_tile(self._squares, *self._words_by_colour(groups), queries, cell_counts, self._workspace())
        if solutions == OVERFLOWED:
            raise WrongResultError(
                f"a tally needs more than {self._max_planes} bits; that is a bug in ferz, so report it"
            )
        return solutions

    def _words_by_colour(self, groups: Groups) -> tuple[ColourWords, ColourWords]:
        on_black = [[self._by_rank(word) for word in group] for group in groups]
        on_white = [
            [word ^ low_bits(len(self._ranked_lines[parity])) for word in group]
            for group, parity in zip(on_black, _PARITIES, strict=True)
        ]
        if any(group[0].bit_count() > MAX_QUEENS for group in on_black + on_white):
            raise WrongResultError(f"a slab has more than {MAX_QUEENS} queens; that is a bug in ferz, so report it")
        even_lines, odd_lines = map(len, self._ranked_lines)
        even_rows, even_columns, odd_rows, odd_columns = map(Words.of, on_black)
        black = ColourWords(even_rows, odd_rows, even_columns, odd_columns, even_lines)
        even_rows, even_columns, odd_rows, odd_columns = map(Words.of, on_white)
        white = ColourWords(even_rows, odd_rows, odd_columns, even_columns, odd_lines)
        return black, white

    def _by_rank(self, word: int) -> int:
        if word not in self._ranks:
            ranks = (rank for lines in self._ranked_lines for rank, line in enumerate(lines) if has_bit(word, line))
            self._ranks[word] = sum(map(bit, ranks))
        return self._ranks[word]

    def _workspace(self) -> memory.Workspace:
        local = self._thread_local
        if not hasattr(local, "work"):
            local.work = memory.workspace(self._n, self._stop.byte, words=self._words, max_planes=self._max_planes)
        work: memory.Workspace = local.work
        return work


def _cut_in_two(groups: Groups) -> Iterator[Groups]:
    """The two tiles that halving the largest group makes."""
    largest = max(range(len(groups)), key=lambda at: len(groups[at]))
    words = groups[largest]
    if len(words) == 1:
        raise MemoryError("the slabs of one cell do not fit in a thread's memory")
    middle = len(words) // 2
    for half in words[:middle], words[middle:]:
        yield [*groups[:largest], half, *groups[largest + 1 :]]
