"""Backtracking that looks ahead: it keeps the open squares of every row and column, and branches on the tightest.

A row-by-row search finds out that the last row is closed only when it gets there. This one sees it at once, and
places forced queens before it guesses.

It sees only a puzzle's free rows and free columns, `size` of each, numbered from 0. A *line* here is any group that
needs a queen: the rows come first, then the columns, and then those of other rules, such as regions. A line has a word:
a bit for each of its open squares, and the sign bit while it has no queen. Placing a queen ANDs all the words with her
square's masks, from `mask_table`. Those are all that the search knows of the rules.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, product
from typing import NamedTuple

from ferz.board.remainder import MAX_FREE_ROWS, Remainder
from ferz.board.squares import Square
from ferz.kernels.arrays import Bytes, Bytes2D, Records, RecordView, Words, Words2D, Words3D
from ferz.kernels.bits import (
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
    unsigned,
)

_SIGN_BIT = WORD_BITS - 1
_NEEDS_QUEEN = as_signed(bit(_SIGN_BIT))

# A line's rank has three fields, so that the least rank is that of the tightest line with no queen. From the top:
# whether it has a queen, how many bits of its word are set (at most 64), and its number (less than 256).
_FIELD_BITS = 8
_WORSE_THAN_ANY_RANK = bit(3 * _FIELD_BITS)


_COLUMN_BITS = 6  # of a square
_NO_SQUARE = -1


class LineTable(NamedTuple):
    masks: Words3D  # [row, col, line]: what that line keeps once there is a queen on that square
    squares: Words2D  # [line, bit]: the square that the bit stands for, with its row above its column
    lengths: Words  # [line]


class _Attacks(NamedTuple):
    """The rules, for the free rows and columns."""

    rows: Words  # where they are on the whole board
    columns: Words
    labels: Words3D  # [family, row, col]: a number for the square's group
    leaps: Words2D  # [leap]: rows down and columns across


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
def _row_and_column(square: int) -> tuple[int, int]:
    return square >> _COLUMN_BITS, square & low_bits(_COLUMN_BITS)


@entry
def _walk(
    table: LineTable,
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
        row, col = _row_and_column(table.squares[unsigned(line), unsigned(lowest_bit(choices))])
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

        squares, tightest = _narrow(len(table.lengths), words[placed], table.masks[row, col], words[placed + 1])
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


@inlined
def _derive_from_the_rows(table: LineTable, size: int, queen: int, words: Words) -> None:
    """Make every other line's word agree with those of the rows. A line that holds `queen` gets 0."""
    for line in range(size, len(table.lengths)):
        word = _NEEDS_QUEEN
        holds_the_queen = False
        for along in range(table.lengths[line]):
            square = table.squares[line, along]
            row, col = _row_and_column(square)
            word |= int(has_bit(words[unsigned(row)], col)) << along
            holds_the_queen |= square == queen
        words[line] = 0 if holds_the_queen else word


@entry
def _fill_first_words(table: LineTable, open_picks: Words, words: Words2D) -> None:
    """Write each line's word as it is before any queen is placed."""
    for row in range(len(open_picks)):
        words[0, row] = _NEEDS_QUEEN | open_picks[row]
    _derive_from_the_rows(table, len(open_picks), _NO_SQUARE, words[0])


@inlined
def _attacked_in(attacks: _Attacks, row: int, col: int, other_row: int) -> int:
    """A bit for each square of another row that a queen attacks."""
    size = len(attacks.rows)
    attacked = bit(col)
    for family in range(len(attacks.labels)):
        label = attacks.labels[family, row, col]
        for other_col in range(size):
            attacked |= int(attacks.labels[family, other_row, other_col] == label) << other_col
    for leap in range(len(attacks.leaps)):
        if attacks.rows[row] + attacks.leaps[leap, 0] == attacks.rows[other_row]:
            for other_col in range(size):
                if attacks.columns[col] + attacks.leaps[leap, 1] == attacks.columns[other_col]:
                    attacked |= bit(other_col)
    return attacked


@entry
def _fill_table(attacks: _Attacks, table: LineTable) -> None:
    """List the squares of the rows and columns, and set all the bits of the masks but those that a queen takes."""
    size = len(attacks.rows)
    for line in range(size):
        table.lengths[line] = size
        table.lengths[size + line] = size
        for along in range(size):
            table.squares[line, along] = (line << _COLUMN_BITS) | along
            table.squares[size + line, along] = (along << _COLUMN_BITS) | line
    for row in range(size):
        for col in range(size):
            masks = table.masks[row, col]
            for other_row in range(size):
                masks[other_row] = ~_attacked_in(attacks, row, col, other_row)
            masks[row] = 0
            _derive_from_the_rows(table, size, (row << _COLUMN_BITS) | col, masks)


def mask_table(remainder: Remainder) -> LineTable:
    """For a queen on each square, a mask of what every line keeps. `remainder` has from 1 to 63 rows."""
    size = len(remainder)
    attacks = _attacks_of(remainder)
    further = _further_lines(remainder, attacks)
    lines = 2 * size + len(further)
    padded = round_up(lines, WIDEST)  # a padding word is 0, like that of a line with a queen
    table = LineTable(
        Words3D(size, size, padded), Words2D(lines, size + max(map(len, further), default=0)), Words(lines)
    )
    for line, squares in enumerate(further, 2 * size):
        table.lengths[line] = len(squares)
        for along, (row, col) in enumerate(squares):
            table.squares[line, along] = (row << _COLUMN_BITS) | col
    _fill_table(attacks, table)
    return table


def _attacks_of(remainder: Remainder) -> _Attacks:
    size = len(remainder)
    rules = remainder.puzzle.rules
    row_of_each = [row for row in remainder.rows for _ in range(size)]
    labels = chain.from_iterable(
        _numbered(rules.labels(remainder.puzzle.n, family, row_of_each, remainder.columns * size))
        for family in rules.families
    )
    leaps = [sign * step for leap in rules.leaps for sign in (1, -1) for step in leap]
    return _Attacks(
        Words.of(remainder.rows),
        Words.of(remainder.columns),
        Words3D.from_bytes(array("q", labels).tobytes(), len(rules.families), size, size),
        Words2D.from_bytes(array("q", leaps).tobytes(), 2 * len(rules.leaps), 2),
    )


def _numbered(labels: Iterable[Hashable]) -> list[int]:
    number_of: dict[Hashable, int] = {}
    return [number_of.setdefault(label, len(number_of)) for label in labels]


def _further_lines(remainder: Remainder, attacks: _Attacks) -> list[list[Square]]:
    """The open squares of each other group that needs a queen. One too large for a word is too loose to matter."""
    rules = remainder.puzzle.rules
    squares_of = defaultdict(list)
    for number, family in enumerate(rules.families):
        if family in rules.full_families:
            for row, whole_row in enumerate(remainder.rows):
                for col in remainder.picks(whole_row):
                    squares_of[family, attacks.labels[number, row, col]].append((row, col))
    return [squares for squares in squares_of.values() if len(squares) <= MAX_FREE_ROWS]


def force_partners(table: LineTable, partners: Callable[[Square], Iterable[Square]]) -> None:
    """Make a queen force queens onto her `partners`, by leaving those the only open squares of their lines."""
    size = len(table.masks)
    for queen in product(range(size), range(size)):
        for row, col in partners(queen):
            table.masks[*queen, row] &= _NEEDS_QUEEN | bit(col)
            table.masks[*queen, size + col] &= _NEEDS_QUEEN | bit(row)


class LineWalk:
    """A search of the squares in `open_picks`, lexicographic if `in_order`. It can be paused.

    `table` is the puzzle's `mask_table`. `open_picks` has a mask for each free row, with a bit for each free column.
    """

    def __init__(self, table: LineTable, open_picks: Sequence[int], *, in_order: bool) -> None:
        size = len(open_picks)
        self._table = table
        self._in_order = in_order
        self._picks = Bytes(size)
        self._words = Words2D(size, table.masks.shape[-1])
        _fill_first_words(table, Words.of(open_picks), self._words)

        rows_and_further = chain(range(size), range(2 * size, len(table.lengths)))
        first = 0 if in_order else min(rows_and_further, key=lambda line: self._choices_at_first(line).bit_count())
        self._stack = _LineStack(size + 1)  # each frame has more queens than the one below it
        _save(self._stack[0], placed=0, line=first, choices=self._choices_at_first(first), rows_left=low_bits(size))
        self._depth = 0
        self.finished = False

    def _choices_at_first(self, line: int) -> int:
        choices: int = self._words[0, line] ^ _NEEDS_QUEEN
        return choices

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
