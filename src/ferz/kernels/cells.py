"""The plain search by colours. It checks the colours kernel, with which it shares only the helpers for bits.

A cell says which rows and columns have their queen on black. Its solutions are the ways to place the black queens,
times the ways to place the white ones, and a depth-first search finds each of those ways in turn.

Cells with the same rows would repeat each other's first steps. So one search serves them all: it takes any column
that leads on to one of their words, and tallies each placement under the two words that it ends on.

A row meets only every other column on one colour, and one colour has only every other diagonal. So the search
numbers both by halves: column `col` is bit `col // 2` of a set of columns.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from operator import mul
from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Records, RecordView, StopFlag, Words
from ferz.kernels.bits import bit, has_bit, low_bits, only_lowest, without_lowest
from ferz.kernels.registry import entry, inlined
from ferz.kernels.vectors import is_raised, lowest_bit, unsigned

Cell = Sequence[int]
"""The even rows, the even columns, the odd rows and the odd columns whose queens are on black: a bit for each line."""
Groups = Sequence[Sequence[int]]
"""Some words for each of those four. Their cells are every choice of one from each."""

_BLACK, _WHITE = 0, 1
_EVEN, _ODD = 0, 1
_SET_BITS = 16
_LARGEST = 2 * _SET_BITS


class _Rows(Records):
    """The squares of one colour in each row."""

    fields = (
        "open",  # the set of columns that the row's queen may take
        "rising",  # the rising diagonal of the row's first square
        "falling",  # and its falling one
    )


class _Sets(Records):
    """For the even rows and for the odd ones: what is known of each set of columns that they could take."""

    dimensions = 2
    fields = (
        "onward",  # the columns that can be added on the way to one of the words
        "place",  # of a whole word: what it adds to the index of a tally
    )


class _Board(NamedTuple):
    rows_left: int
    columns: int  # the set that the even rows hold, and above it that of the odd rows
    rising: int
    falling: int


class _CellStack(Records):
    fields = *_Board._fields, "choices"


@inlined
def _push(record: RecordView, board: _Board, choices: int) -> None:
    record["rows_left"] = board.rows_left
    record["columns"] = board.columns
    record["rising"] = board.rising
    record["falling"] = board.falling
    record["choices"] = choices


@inlined
def _pop(record: RecordView) -> tuple[_Board, int]:
    return _Board(record["rows_left"], record["columns"], record["rising"], record["falling"]), record["choices"]


@inlined
def _set_held(board: _Board, parity: int, sets: _Sets) -> RecordView:
    columns = (board.columns >> (parity * _SET_BITS)) & low_bits(_SET_BITS)
    known: RecordView = sets[unsigned(parity), unsigned(columns)]
    return known


@inlined
def _choices(board: _Board, rows: _Rows, sets: _Sets) -> int:
    """Where the next row's queen may stand."""
    row = lowest_bit(board.rows_left)
    squares = rows[unsigned(row)]
    attacked = (board.rising >> squares["rising"]) | (board.falling >> squares["falling"])
    choices: int = squares["open"] & _set_held(board, row & 1, sets)["onward"] & ~attacked
    return choices


@inlined
def _with_queen(board: _Board, queen: int, rows: _Rows) -> _Board:
    row = lowest_bit(board.rows_left)
    squares = rows[unsigned(row)]
    return _Board(
        without_lowest(board.rows_left),
        board.columns | (queen << ((row & 1) * _SET_BITS)),
        board.rising | (queen << squares["rising"]),
        board.falling | (queen << squares["falling"]),
    )


@entry
def _tally(rows_to_fill: int, rows: _Rows, sets: _Sets, stack: _CellStack, tallies: Words, stop: Bytes) -> None:
    """Count the placements on those rows, for each pair of words. A tally grows by ones, so it cannot overflow."""
    tallies[:] = 0
    if not rows_to_fill:
        tallies[0] = 1
        return
    depth = 0
    board = _Board(rows_to_fill, 0, 0, 0)
    choices = _choices(board, rows, sets)
    while (choices or depth) and not is_raised(stop):
        if not choices:
            depth -= 1
            board, choices = _pop(stack[unsigned(depth)])
            continue

        child = _with_queen(board, only_lowest(choices), rows)
        choices = without_lowest(choices)
        if not child.rows_left:
            tallies[_set_held(child, _EVEN, sets)["place"] + _set_held(child, _ODD, sets)["place"]] += 1
            continue

        next_choices = _choices(child, rows, sets)
        if next_choices:
            _push(stack[unsigned(depth)], board, choices)
            depth += 1
            board = child
            choices = next_choices


@entry
def _enter_words(sets: _Sets, parity: int, words: Words, stride: int) -> None:
    """Let the rows of that parity take any of `words`, whose tallies lie `stride` apart."""
    for at in range(len(words)):
        word = words[at]
        sets[parity, word]["place"] = at * stride
        subset = word
        while subset:
            subset = (subset - 1) & word  # the next smaller one
            sets[parity, subset]["onward"] |= word ^ subset


class CellSearch:
    """Counts cells of one board, from any number of threads at once."""

    def __init__(self, open_columns: Sequence[int]) -> None:
        self._n = len(open_columns)
        if self._n > _LARGEST:
            raise ValueError(f"the plain search by colours stops at N = {_LARGEST}")
        self._rows = [_rows_of(open_columns, colour) for colour in (_BLACK, _WHITE)]
        self._stop = StopFlag()

    def count_cell(self, cell: Cell) -> int | None:
        """The cell's solutions, or None if the search was stopped."""
        return self.count_tile([[word] for word in cell])

    def count_tile(self, groups: Groups) -> int | None:
        """The solutions of all the cells, unweighted, or None if the search was stopped."""
        self._check_sizes(groups)
        solutions = sum(self._for_each_choice_of_rows(groups))
        return None if self._stop.is_set() else solutions

    def stop(self) -> None:
        self._stop.set()

    def _check_sizes(self, groups: Groups) -> None:
        even_rows, even_columns, odd_rows, odd_columns = groups
        even_sizes = {word.bit_count() for word in (*even_rows, *even_columns)}
        odd_sizes = {word.bit_count() + self._n % 2 for word in (*odd_rows, *odd_columns)}
        if not all(groups) or len(even_sizes | odd_sizes) > 1:
            raise ValueError("these words do not give each colour as many rows as columns")

    def _for_each_choice_of_rows(self, groups: Groups) -> Iterator[int]:
        """The products are taken in Python, whose integers have no limit."""
        even_rows, even_columns, odd_rows, odd_columns = groups
        black_sets, white_sets = self._sets_for(even_columns, odd_columns)
        stack = _CellStack(self._n)
        black = Words(len(even_columns) * len(odd_columns))
        white = Words(len(black))
        for even, odd in product(even_rows, odd_rows):
            if self._stop.is_set():
                return
            black_rows = even | odd
            white_rows = low_bits(self._n) ^ black_rows
            _tally(black_rows, self._rows[_BLACK], black_sets, stack, black, self._stop.byte)
            if any(black):
                _tally(white_rows, self._rows[_WHITE], white_sets, stack, white, self._stop.byte)
                yield sum(map(mul, black, white))

    def _sets_for(self, even_columns: Sequence[int], odd_columns: Sequence[int]) -> tuple[_Sets, _Sets]:
        """On black a row takes columns of its own parity, and on white those of the other that black leaves."""
        n = self._n
        black = _Sets(2, bit((n + 1) // 2))
        white = _Sets(*black.shape)
        for parity, words, stride in (_EVEN, even_columns, len(odd_columns)), (_ODD, odd_columns, 1):
            _enter_words(black, parity, Words.of(_as_set(n, word, parity) for word in words), stride)
            _enter_words(white, 1 - parity, Words.of(_as_set(n, ~word, parity) for word in words), stride)
        return black, white


def _as_set(n: int, columns: int, parity: int) -> int:
    """Those of the columns that have this parity, numbered by halves."""
    return sum(bit(col // 2) for col in range(parity, n, 2) if has_bit(columns, col))


def _rows_of(open_columns: Sequence[int], colour: int) -> _Rows:
    n = len(open_columns)
    rows = _Rows(n)
    for row, columns in enumerate(open_columns):
        first_column = (row + colour) % 2
        rows[row]["open"] = _as_set(n, columns, first_column)
        # The colours kernel takes its diagonals from `attacks`, so these are worked out afresh.
        rows[row]["rising"] = (first_column + row) // 2
        rows[row]["falling"] = (first_column + n - 1 - row) // 2
    return rows
