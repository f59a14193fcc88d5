"""Python's side of a join: it chooses the kind, and cuts one that is too large for a thread's memory into pieces."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ferz.errors import WrongResultError
from ferz.kernels.arrays import Ints, StopFlag, Words
from ferz.kernels.bits import bit
from ferz.kernels.colours import memory
from ferz.kernels.colours.bounds import AXES_REMEMBERED, Axes, Axis, looseness, spread, within_reach
from ferz.kernels.colours.join import join_densely, join_sparsely
from ferz.kernels.colours.layout import (
    BLACK,
    EVEN,
    LARGEST,
    MAX_LABELS,
    ODD,
    RANKS,
    WHITE,
    ranked_lines,
    square_signatures,
)
from ferz.kernels.colours.lists import Side
from ferz.kernels.colours.lookups import MAX_QUEENS
from ferz.kernels.colours.table import COUNT_BITS
from ferz.kernels.registry import entry

_MAX_SPARSE_LOOSENESS = 1.5  # about there, the two kinds of join take the same time
_WORTH_OF_HALVING = 1, 2, 1, 2
"""Of each axis. Fewer words of columns also need less of the slab cache."""
_BUDGET_UP_TO = {19: 150 * 10**6, 28: 10**9, LARGEST: 2 * 10**9}
"""The bytes that a thread may take, by the largest N that has them."""


class SampledTile(NamedTuple):
    solutions: int
    per_cell: list[int]
    """The solutions of each cell that was asked about, from the same table."""


@entry
def _clear(table: Ints, size: int) -> None:
    table[:size] = 0


class Tabulator:
    """Counts the ways to place one colour of a board, for any number of threads at once. Each has its own table."""

    def __init__(self, open_columns: Sequence[int]) -> None:
        self.n = len(open_columns)
        self.lines_of_parity = [sum(map(bit, range(parity, self.n, 2))) for parity in (EVEN, ODD)]
        self._stop = StopFlag()
        self._squares = [square_signatures(open_columns, colour) for colour in (BLACK, WHITE)]
        self._budget = next(budget for largest, budget in _BUDGET_UP_TO.items() if self.n <= largest)
        self._thread_local = threading.local()

    def limit_memory(self, bytes_per_thread: int) -> None:
        """Call this before the first count. With less memory, joins are shorter and slower, and as exact."""
        self._budget = min(self._budget, bytes_per_thread)

    def stop(self) -> None:
        self._stop.set()

    @property
    def table_size(self) -> int:
        return memory.table_size(self._budget)

    def empty_table(self, size: int) -> Ints:
        """This thread's table, with so many counts set to 0."""
        if size > self.table_size:
            raise MemoryError("the smallest piece of this count does not fit in a thread's memory")
        table = self._workspace().table.ways
        _clear(table, self._thread_local.in_use)
        self._thread_local.in_use = size
        return table

    def note_table_is_empty(self) -> None:
        """Clearing counts while they are in the cache spares the next table a pass through memory."""
        self._thread_local.in_use = 0

    def fill(self, colour: int, axes: Axes, start: int = 0) -> None:
        """Put in the table, from `start`, the ways for each choice of a word from each axis."""
        if not all(axes) or self._stop.is_set():
            return
        if not self._join(colour, axes, start):
            for half in _cut_in_two(self.n, axes):
                self.fill(colour, within_reach(self.n, colour, half), start)

    def _join(self, colour: int, axes: Axes, start: int) -> bool:
        """Return whether there was room.

        The stream has the even columns, which should lie side by side in the table. The odd columns should be many.
        """
        even_rows, even_columns, odd_rows, odd_columns = axes
        rows = even_rows, odd_rows
        stream_parity, cut_parity = EVEN ^ colour, ODD ^ colour
        stream = self._side(colour, stream_parity, rows[stream_parity], even_columns, start)
        cut = self._side(colour, cut_parity, rows[cut_parity], odd_columns, 0)
        if max(_labels(cut), _labels(stream)) > MAX_LABELS:
            return False
        is_sparse = _queens(stream) > MAX_QUEENS or looseness(self.n, colour, axes) <= _MAX_SPARSE_LOOSENESS
        join = join_sparsely if is_sparse else join_densely
        work = self._workspace()
        had_room = join(cut, stream, work)
        if work.table.has_overflowed[0]:
            raise WrongResultError(f"a count needs more than {COUNT_BITS} bits; that is a bug in ferz, so report it")
        return had_room

    def _side(self, colour: int, row_parity: int, rows: Axis, columns: Axis, start: int) -> Side:
        row_words, row_offsets = _as_arrays(self.n, tuple(rows.items()), in_order=True)
        column_words, column_offsets = _as_arrays(self.n, tuple(columns.items()), in_order=False)
        return Side(self._squares[colour][row_parity], row_words, column_words, row_offsets, column_offsets, start)

    def _workspace(self) -> memory.Workspace:
        local = self._thread_local
        if not hasattr(local, "work"):
            local.work = memory.workspace(self.n, self._budget, self._stop.byte)
            local.in_use = 0
        work: memory.Workspace = local.work
        return work


@lru_cache(maxsize=AXES_REMEMBERED)
def _as_arrays(n: int, axis: tuple[tuple[int, int], ...], *, in_order: bool) -> tuple[Words, Words]:
    """The words by rank, and their offsets. Words of rows that start alike share work, so they are put in order."""
    ranked = [(_by_rank(n, word), offset) for word, offset in axis]
    if in_order:
        ranked.sort(key=lambda item: f"{item[0]:0{RANKS}b}"[::-1])
    words, offsets = zip(*ranked, strict=True)
    return Words.of(words), Words.of(offsets)


@cache
def _by_rank(n: int, word: int) -> int:
    return sum(rank_bit for line_bit, rank_bit in _rank_bits(n) if word & line_bit)


@cache
def _rank_bits(n: int) -> list[tuple[int, int]]:
    return [(bit(line), bit(rank)) for parity in (EVEN, ODD) for rank, line in enumerate(ranked_lines(n, parity))]


def _labels(side: Side) -> int:
    return len(side.row_words) * len(side.column_words)


def _queens(side: Side) -> int:
    rows: int = side.row_words[0]
    return rows.bit_count()


def _cut_in_two(n: int, axes: Axes) -> Iterator[Axes]:
    """The two pieces that halving the longest axis makes. The one with less spread may then be out of reach."""
    longest = max(range(len(axes)), key=lambda at: len(axes[at]) * _WORTH_OF_HALVING[at])
    words = sorted(axes[longest].items(), key=lambda item: spread(n, item[0]))
    if len(words) == 1:
        raise MemoryError("the slabs of one cell do not fit in a thread's memory")
    middle = len(words) // 2
    for half in words[:middle], words[middle:]:
        yield [*axes[:longest], dict(half), *axes[longest + 1 :]]
