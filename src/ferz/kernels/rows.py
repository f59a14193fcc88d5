"""Backtracking row by row on three bitmasks: the classic fast search, and the check on every cleverer one.

One board at a time, the processor guesses wrong at nearly every step whether the next row has a free square. So
each row keeps a short queue of boards, and a loop without branches extends them all into the next row's queue.
The boards are met in the same lexicographic order.

A queen may also leap up to two rows down, as a superqueen does.
"""

from collections.abc import Sequence
from functools import cache

from ferz.kernels.arrays import Bytes, Bytes2D, Records, RecordView, Words, Words2D
from ferz.kernels.attacks import step_left, step_right
from ferz.kernels.bits import bit, low_bits, only_lowest, plus_one_if
from ferz.kernels.registry import entry, inlined
from ferz.kernels.vectors import either, lowest_bit, unsigned

_QUEUE_LENGTH = 256
_PLACE_BITS = 16  # of a board in its queue
_MAX_LEAP_ROWS = 2


class _Queues(Records):
    """A queue of boards for each row. A board in a row's queue has queens in all the rows above."""

    dimensions = 2
    fields = (
        "choices",  # the row's free columns that are still to try; never none
        "columns",  # the columns that have a queen
        "left",  # the row's columns that are attacked along a leftward diagonal
        "right",  # and along a rightward one
        "parent",  # where the board that this one extends is, in the queue of the row above. See `_extend`
    )


class _Pending(Records):
    """For each row, the part of its queue that is still to extend."""

    fields = "head", "end"


@inlined
def _board_at(queue: Records, at: int) -> RecordView:
    """An unsigned index spares Numba's test for a negative one."""
    board: RecordView = queue[unsigned(at)]
    return board


@inlined
def _extend(
    queue: Records, at: int, end: int, next_open: int, next_queue: Records, leaps: Words2D, has_leaps: bool
) -> tuple[int, int]:
    """Queue the children of `queue[at:end]` that have a free square, while there is room.

    Return the first board that has choices left, and how many children were queued.

    `leaps[rows - 1, col + 1]` has the columns that a queen leaps to, so many rows down. If there are any, "parent" also
    holds that index for the board's last queen, above the place. With a constant `has_leaps`, its tests vanish.
    """
    queued = 0
    choices = queue[at]["choices"]
    while at < end and queued < _QUEUE_LENGTH:
        board = _board_at(queue, at)
        queen = only_lowest(choices)
        columns = board["columns"] | queen
        left = step_left(board["left"] | queen)
        right = step_right(board["right"] | queen)
        next_choices = next_open & ~(columns | left | right)
        parent = at
        if has_leaps:
            index = lowest_bit(queen) + 1
            next_choices &= ~(leaps[0, unsigned(index)] | leaps[1, unsigned(board["parent"] >> _PLACE_BITS)])
            parent |= index << _PLACE_BITS

        # Every child is written. One with no free square is overwritten by the next.
        child = _board_at(next_queue, queued)
        child["choices"] = next_choices
        child["parent"] = parent
        child["columns"] = columns
        child["left"] = left
        child["right"] = right
        queued = plus_one_if(queued, next_choices != 0)

        was_last_choice = choices == queen
        next_board = _board_at(queue, at + 1)  # a queue has one spare entry for this
        choices = either(was_last_choice, next_board["choices"], choices ^ queen)
        at = plus_one_if(at, was_last_choice)
    queue[at]["choices"] = choices
    return at, queued


@inlined
def _write_solution(queues: _Queues, at: int, solution: Bytes) -> None:
    """A board in the last row's queue has just one choice. Follow its parents up for the other queens."""
    last_row = len(solution) - 1
    board = queues[last_row, at]
    solution[last_row] = lowest_bit(board["choices"])
    for row in range(last_row - 1, -1, -1):
        parent = queues[row, board["parent"] & low_bits(_PLACE_BITS)]
        solution[row] = lowest_bit(board["columns"] ^ parent["columns"])
        board = parent


@entry
def _walk(
    open_columns: Words, leaps: Words2D, queues: _Queues, pending: _Pending, row: int, out: Bytes2D, steps: int
) -> tuple[int, int]:
    """Search on from `row`, writing solutions to `out`, or only counting them if it is empty.

    Return how many were found, and the row to go on from, which is -1 when the search is over.
    """
    last_row = len(open_columns) - 1
    found = 0
    while row >= 0 and steps > 0:
        head = pending[row]["head"]
        end = pending[row]["end"]
        if head == end:
            row -= 1
        elif row < last_row:
            if len(leaps):
                head, queued = _extend(queues[row], head, end, open_columns[row + 1], queues[row + 1], leaps, True)
            else:
                head, queued = _extend(queues[row], head, end, open_columns[row + 1], queues[row + 1], leaps, False)
            pending[row]["head"] = head
            row += 1
            pending[row]["head"] = 0
            pending[row]["end"] = queued
            steps -= queued + 1
        elif len(out):
            _write_solution(queues, head, out[found])
            pending[row]["head"] = head + 1
            found += 1
            if found == len(out):
                break
        else:
            found += end - head
            pending[row]["head"] = end
    return found, row


@cache
def _leap_table(n: int, leaps: tuple[tuple[int, int], ...]) -> Words2D:
    table = Words2D(_MAX_LEAP_ROWS if leaps else 0, n + 1)
    for down, across in leaps:
        for col in range(n):
            if 0 <= col + across < n:
                table[down - 1, col + 1] |= bit(col + across)
    return table


class RowWalk:
    """A search, in lexicographic order, of a whole board of at most 63 rows. It can be paused."""

    def __init__(self, open_columns: Sequence[int], leaps: tuple[tuple[int, int], ...] = ()) -> None:
        n = len(open_columns)
        self._leaps = _leap_table(n, leaps)
        self._open_columns = Words.of(open_columns)
        self._queues = _Queues(n, _QUEUE_LENGTH + 1)
        self._pending = _Pending(n)
        self._row = 0
        self.finished = False
        if open_columns[0]:  # the top row's queue starts with the empty board
            self._queues[0, 0]["choices"] = open_columns[0]
            self._pending[0]["end"] = 1

    def advance(self, steps: int, max_solutions: int = 0) -> tuple[int, bytes]:
        """Search on for about `steps`, or until `max_solutions` are found.

        Return how many were found and, unless `max_solutions` is 0, their columns, a byte for each row.
        """
        n = len(self._open_columns)
        out = Bytes2D(max_solutions, n)
        found, self._row = _walk(self._open_columns, self._leaps, self._queues, self._pending, self._row, out, steps)
        self.finished = self._row < 0
        return found, out.items[: found * n].tobytes()
