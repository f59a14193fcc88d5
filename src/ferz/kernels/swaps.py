"""Local search: keep one queen in each free row and column, and swap columns until no diagonal is shared.

The idea is Sosic and Gu's (1994): place nearly every queen greedily at random, then repair the few that clash.
On a loose board that takes time linear in its size. It can never show that a board has no solution.

A `queen` here is a number: the place of her row among the free rows.
"""

from array import array
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.kernels.arrays import Bytes, Ints, Words
from ferz.kernels.attacks import falling_diagonal, rising_diagonal
from ferz.kernels.bits import RANDOM_BITS, random_bits
from ferz.kernels.registry import entry, inlined

_TRIES_PER_ROW = 64
_TRIES_PER_CLASH = 32
_ODDS_PER_QUEEN = 16  # a swap that adds one conflict is let through once in this many times the number of queens
_OWN_CONFLICTS = 2  # the conflicts on the square of a queen who clashes with nobody: she is on both of its diagonals

_COUNTERS = 3
_PLACED, _SUSPECTS, _GENERATOR = range(_COUNTERS)


class _SwapState(NamedTuple):
    n: int
    rows: Ints  # the free rows
    columns: Ints  # the column of each one's queen
    rising: Ints  # queens on each diagonal, the given ones too
    falling: Ints
    blocked: Words  # the numbers of the blocked squares, sorted
    suspects: Ints  # every queen in conflict, or one that she clashes with, is here, at most once
    is_suspect: Bytes
    counters: Words  # how many queens are placed, how many are suspects, and the generator's state


@inlined
def _random_below(state: _SwapState, bound: int) -> int:
    """A random number from 0 to `bound` - 1. `bound` is below 2**31."""
    fraction = random_bits(state.counters, _GENERATOR)
    return (fraction * bound) >> RANDOM_BITS


@inlined
def _square_number(n: int, row: int, col: int) -> int:
    return row * n + col


@inlined
def _is_blocked(state: _SwapState, row: int, col: int) -> bool:
    """Whether the square is blocked, by a binary search."""
    square = _square_number(state.n, row, col)
    low, high = 0, len(state.blocked)
    while low < high:
        middle = (low + high) // 2
        if state.blocked[middle] < square:
            low = middle + 1
        else:
            high = middle
    return low < len(state.blocked) and state.blocked[low] == square


@inlined
def _conflicts(state: _SwapState, row: int, col: int) -> int:
    """The queens on a square's diagonals, plus one if it is blocked."""
    penalty = 1 if _is_blocked(state, row, col) else 0
    on_rising: int = state.rising[rising_diagonal(row, col)]
    on_falling: int = state.falling[falling_diagonal(state.n, row, col)]
    return on_rising + on_falling + penalty


@inlined
def _add_to_diagonals(state: _SwapState, row: int, col: int, queens: int) -> None:
    state.rising[rising_diagonal(row, col)] += queens
    state.falling[falling_diagonal(state.n, row, col)] += queens


@inlined
def _put(state: _SwapState, queen: int) -> int:
    """Put a queen on her square, and return the conflicts that she finds there."""
    row, col = state.rows[queen], state.columns[queen]
    conflicts = _conflicts(state, row, col)
    _add_to_diagonals(state, row, col, 1)
    return conflicts


@inlined
def _lift(state: _SwapState, queen: int) -> int:
    """Take a queen off her square, and return the conflicts that she had there."""
    row, col = state.rows[queen], state.columns[queen]
    _add_to_diagonals(state, row, col, -1)
    return _conflicts(state, row, col)


@inlined
def _add_suspect(state: _SwapState, queen: int) -> None:
    if not state.is_suspect[queen]:
        state.is_suspect[queen] = True
        state.suspects[state.counters[_SUSPECTS]] = queen
        state.counters[_SUSPECTS] += 1


@inlined
def _drop_suspect(state: _SwapState, at: int) -> None:
    """Take `suspects[at]` off the list. The last suspect fills the gap."""
    state.is_suspect[state.suspects[at]] = False
    state.counters[_SUSPECTS] -= 1
    state.suspects[at] = state.suspects[state.counters[_SUSPECTS]]


@inlined
def _swap(state: _SwapState, one: int, other: int) -> int:
    """Swap two queens' columns and return how many conflicts that adds."""
    before = _lift(state, one) + _lift(state, other)
    state.columns[one], state.columns[other] = state.columns[other], state.columns[one]
    after = _put(state, one) + _put(state, other)
    return after - before


@inlined
def _place_next(state: _SwapState) -> None:
    """Give the next queen a random unused column: one without conflicts, if a few tries find it."""
    queen = state.counters[_PLACED]
    columns = state.columns  # the unused ones are those from `queen` on
    for _ in range(_TRIES_PER_ROW):
        other = queen + _random_below(state, len(columns) - queen)
        if not _conflicts(state, state.rows[queen], columns[other]):
            break
    columns[queen], columns[other] = columns[other], columns[queen]
    if _put(state, queen):
        _add_suspect(state, queen)
    state.counters[_PLACED] += 1


@inlined
def _accepts(state: _SwapState, added_conflicts: int) -> bool:
    """To get out of dead ends, now and then let through a swap that adds conflicts; more often on a small board."""
    odds = _ODDS_PER_QUEEN * len(state.columns)
    while added_conflicts > 0 and _random_below(state, odds) == 0:
        added_conflicts -= 1
    return added_conflicts <= 0


@inlined
def _repair_one(state: _SwapState) -> None:
    """Take a random suspect. Drop her if she has no conflict, and otherwise look for a queen to swap with."""
    at = _random_below(state, state.counters[_SUSPECTS])
    queen = state.suspects[at]
    if _conflicts(state, state.rows[queen], state.columns[queen]) == _OWN_CONFLICTS:
        _drop_suspect(state, at)
        return
    for _ in range(_TRIES_PER_CLASH):
        other = _random_below(state, len(state.columns))
        if other == queen:
            continue
        added_conflicts = _swap(state, queen, other)
        if _accepts(state, added_conflicts):
            _add_suspect(state, other)
            return
        _swap(state, queen, other)  # back again


@entry
def _search(state: _SwapState, steps: int) -> bool:
    for _ in range(steps):
        if state.counters[_PLACED] < len(state.rows):
            _place_next(state)
        elif state.counters[_SUSPECTS]:
            _repair_one(state)
        else:
            return True
    return False


@inlined
def _list_free(given: Ints, is_given: Bytes, free: Ints) -> None:
    """Write to `free`, in order, the rows or columns that are not in `given`. `is_given` is n bytes of scratch."""
    is_given[:] = 0
    for line in given:
        is_given[line] = 1
    found = 0
    for line in range(len(is_given)):
        if not is_given[line]:
            free[found] = line
            found += 1


@entry
def _start(state: _SwapState, given_rows: Ints, given_columns: Ints, scratch: Bytes) -> None:
    """Put the given queens on the board. This is compiled because a board may have millions of rows."""
    _list_free(given_rows, scratch, state.rows)
    _list_free(given_columns, scratch, state.columns)
    for at in range(len(given_rows)):
        _add_to_diagonals(state, given_rows[at], given_columns[at], 1)


@entry
def _write_queens(rows: Ints, columns: Ints, column_of_row: Ints) -> None:
    for at in range(len(rows)):
        column_of_row[rows[at]] = columns[at]


class SwapSearch:
    """A local search of a puzzle whose given queens do not clash. It can be paused."""

    def __init__(self, puzzle: Puzzle, seed: int) -> None:
        n = puzzle.n
        free_rows = n - len(puzzle.queens)
        diagonals = 2 * n - 1
        self._given_rows = Ints.of(row for row, _ in puzzle.queens)
        self._given_columns = Ints.of(col for _, col in puzzle.queens)
        self._state = _SwapState(
            n=n,
            rows=Ints(free_rows),
            columns=Ints(free_rows),
            rising=Ints(diagonals),
            falling=Ints(diagonals),
            blocked=Words.of(sorted(_square_number(n, row, col) for row, col in puzzle.blocked)),
            suspects=Ints(free_rows),
            is_suspect=Bytes(free_rows),
            counters=Words(_COUNTERS),
        )
        self._state.counters[_GENERATOR] = seed
        _start(self._state, self._given_rows, self._given_columns, Bytes(n))

    def advance(self, steps: int) -> bool:
        """Search on for `steps`, and return whether the board is solved."""
        return _search(self._state, steps)

    def columns(self) -> "array[int]":
        """The column of every row's queen."""
        columns = Ints(self._state.n)
        _write_queens(self._given_rows, self._given_columns, columns)
        _write_queens(self._state.rows, self._state.columns, columns)
        copy = array(Ints.code)
        copy.frombytes(columns.items.cast("B"))
        return copy
