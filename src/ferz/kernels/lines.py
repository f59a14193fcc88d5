"""Backtracking that looks ahead: it keeps the open squares of every row and column, and branches on the tightest.

A row-by-row search finds out that the last row is closed only when it gets there. This one sees it at once, and
places forced queens before it guesses.

It sees only a puzzle's free rows and free columns, `size` of each, numbered from 0. As lines, the rows come first,
so column `col` is line `size + col`. A line has a word: a bit for each of its open squares, and the sign bit while
it has no queen. Placing a queen ANDs all the words with her square's masks, from `mask_table`.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from ferz.board.remainder import Remainder
from ferz.board.squares import Square
from ferz.kernels.arrays import Bytes, Bytes2D, Records, RecordView, Words, Words2D, Words3D
from ferz.kernels.attacks import share_a_line
from ferz.kernels.bits import (
    ALL_ONES,
    WORD_BITS,
    as_signed,
    bit,
    has_bit,
    low_bits,
    plus_one_if,
    round_up,
    without_lowest,
)
from ferz.kernels.registry import entry, inlined
from ferz.kernels.vectors import (
    LANES,
    WIDEST,
    count_up,
    lane_min,
    lane_popcounts,
    lesser,
    load,
    lowest_bit,
    splat,
    store,
)

_SIGN_BIT = WORD_BITS - 1
_NEEDS_QUEEN = as_signed(bit(_SIGN_BIT))

# A line's rank has three fields, so that the least rank is that of the tightest line with no queen. From the top:
# whether it has a queen, how many bits of its word are set (at most 64), and its number (less than 128).
_FIELD_BITS = 7
_WORSE_THAN_ANY_RANK = bit(3 * _FIELD_BITS)


class _LineStack(Records):
    fields = (
        "placed",  # how many queens are on the board
        "line",  # the line that gets the next one
        "choices",  # its open squares that are still to try
        "rows_left",  # a bit for each row with no queen
    )


@inlined
def _save(frame: RecordView, placed: int, line: int, choices: int, rows_left: int) -> None:
    frame["placed"] = placed
    frame["line"] = line
    frame["choices"] = choices
    frame["rows_left"] = rows_left


@inlined
def _restore(frame: RecordView) -> tuple[int, int, int, int]:
    return frame["placed"], frame["line"], frame["choices"], frame["rows_left"]


@inlined
def _narrow(lines: int, before: Words, masks: Words, after: Words) -> tuple[int, int]:
    """Write `before & masks` to `after`. Return the open squares of the tightest line with no queen, and that line."""
    field_bits = splat(_FIELD_BITS, LANES)
    least_ranks = splat(_WORSE_THAN_ANY_RANK, LANES)
    for at in range(0, lines, LANES):
        words = load(before, at, LANES) & load(masks, at, LANES)
        store(after, at, words)
        has_queen = (words ^ splat(_NEEDS_QUEEN, LANES)) >> splat(_SIGN_BIT, LANES)
        looseness = (has_queen << field_bits) + lane_popcounts(words)
        ranks = (looseness << field_bits) | count_up(at, LANES)
        least_ranks = lesser(least_ranks, ranks)
    least_rank = lane_min(least_ranks)
    squares = (least_rank >> _FIELD_BITS) - 1  # the sign bit is not a square
    line = least_rank & low_bits(_FIELD_BITS)
    return squares, line


@inlined
def _square(size: int, line: int, along: int) -> tuple[int, int]:
    """The row and column of the square that bit `along` of a line's word stands for."""
    if line < size:
        return line, along
    return along, line - size


@entry
def _walk(
    table: Words3D,
    words: Words2D,
    stack: _LineStack,
    picks: Bytes,
    in_order: bool,
    depth: int,
    out: Bytes2D,
    steps: int,
) -> tuple[int, int]:
    """Search on from `stack[depth]`, writing solutions to `out`, or only counting them if it is empty.

    `words[placed]` holds the lines' words after `placed` queens. Return how many solutions were found, and the
    depth to go on from, which is -1 when the search is over.
    """
    size = len(picks)
    found = 0
    placed, line, choices, rows_left = _restore(stack[depth])
    for _ in range(steps):
        if not choices:
            if depth == 0:
                return found, -1
            depth -= 1
            placed, line, choices, rows_left = _restore(stack[depth])
        row, col = _square(size, line, lowest_bit(choices))
        choices = without_lowest(choices)
        picks[row] = col

        if placed + 1 == size:
            if len(out):
                for each_row in range(size):
                    out[found, each_row] = picks[each_row]
            found += 1
            if found == len(out):
                break
            continue

        squares, tightest = _narrow(2 * size, words[placed], table[row, col], words[placed + 1])
        if squares:
            _save(stack[depth], placed, line, choices, rows_left)
            depth = plus_one_if(depth, choices != 0)  # only a frame with choices left stays on the stack
            placed += 1
            rows_left ^= bit(row)
            # A forced queen changes no order, so even a lexicographic search may place it early.
            line = lowest_bit(rows_left) if in_order and squares > 1 else tightest
            choices = words[placed, line] ^ _NEEDS_QUEEN
    _save(stack[depth], placed, line, choices, rows_left)
    return found, depth


@entry
def _fill_first_words(open_picks: Words, words: Words2D) -> None:
    """Write each line's word as it is before any queen is placed."""
    size = len(open_picks)
    for row in range(size):
        words[0, row] = _NEEDS_QUEEN | open_picks[row]
    for col in range(size):
        open_rows = 0
        for row in range(size):
            if has_bit(open_picks[row], col):
                open_rows |= bit(row)
        words[0, size + col] = _NEEDS_QUEEN | open_rows


@entry
def _fill_table(n: int, rows: Words, columns: Words, table: Words3D) -> None:
    """Set all bits but those that a queen takes. `rows` and `columns` place the free ones on the whole board."""
    size = len(rows)
    for row in range(size):
        for col in range(size):
            masks = table[row, col]
            masks[:] = ALL_ONES
            queen_row, queen_col = rows[row], columns[col]
            for other_row in range(size):
                for other_col in range(size):
                    if share_a_line(n, queen_row, queen_col, rows[other_row], columns[other_col]):
                        masks[other_row] &= ~bit(other_col)
                        masks[size + other_col] &= ~bit(other_row)
            # Her own two lines lose their sign bits too.
            masks[row] = 0
            masks[size + col] = 0


def _padded_lines(size: int) -> int:
    """The number of lines, made up to whole vectors. A padding word is 0, like that of a line with a queen."""
    return round_up(2 * size, WIDEST)


def mask_table(remainder: Remainder) -> Words3D:
    """For a queen on each square, a mask of what every line keeps. `remainder` has from 1 to 63 rows."""
    size = len(remainder)
    table = Words3D(size, size, _padded_lines(size))
    _fill_table(remainder.puzzle.n, Words.of(remainder.rows), Words.of(remainder.columns), table)
    return table


def force_partners(table: Words3D, partners: Callable[[Square], Iterable[Square]]) -> None:
    """Make a queen force queens onto her `partners`, by leaving those the only open squares of their lines."""
    size = len(table)
    for queen in product(range(size), range(size)):
        for row, col in partners(queen):
            table[*queen, row] &= _NEEDS_QUEEN | bit(col)
            table[*queen, size + col] &= _NEEDS_QUEEN | bit(row)


class LineWalk:
    """A search of the squares in `open_picks`, lexicographic if `in_order`. It can be paused.

    `table` is the puzzle's `mask_table`. `open_picks` has a mask for each free row, with a bit for each free column.
    """

    def __init__(self, table: Words3D, open_picks: Sequence[int], *, in_order: bool) -> None:
        size = len(open_picks)
        self._table = table
        self._in_order = in_order
        self._picks = Bytes(size)
        self._words = Words2D(size, _padded_lines(size))
        _fill_first_words(Words.of(open_picks), self._words)

        first_row = 0 if in_order else min(range(size), key=lambda row: open_picks[row].bit_count())
        self._stack = _LineStack(size + 1)  # each frame has more queens than the one below it
        _save(self._stack[0], placed=0, line=first_row, choices=open_picks[first_row], rows_left=low_bits(size))
        self._depth = 0
        self.finished = False

    def advance(self, steps: int, max_solutions: int = 0) -> tuple[int, bytes]:
        """Search on for `steps`, or until `max_solutions` are found.

        Return how many were found and, unless `max_solutions` is 0, their picks, a byte for each free row.
        """
        size = len(self._picks)
        out = Bytes2D(max_solutions, size)
        found, self._depth = _walk(
            self._table, self._words, self._stack, self._picks, self._in_order, self._depth, out, steps
        )
        self.finished = self._depth < 0
        return found, out.items[: found * size].tobytes()
