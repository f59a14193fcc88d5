"""Count semiqueens without meeting a solution, by sweeping the rising diagonals in from two corners.

The long diagonal and the squares above it are the *upper triangle*, and the rest are the lower. Each diagonal holds at
most one queen, and no diagonal attacks another. So after a few of them, all that matters is which rows and columns are
taken: a *state*. A sweep keeps the number of ways to each state. A solution is a way in one triangle, and a way in the
other that takes just the remaining lines.

A queen's diagonal is her row plus her column. So a state also fixes the sum of its queens' diagonals, and a sweep that
must end with a given number of queens and a given sum can drop nearly every state.
"""

import threading
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Ints, StopFlag, Words
from ferz.kernels.bits import WORD_BITS, as_signed, bit, has_bit, low_bits
from ferz.kernels.registry import entry, inlined, kernel
from ferz.kernels.vectors import is_raised, popcount, prefetch, unsigned

LARGEST = 24
"""A state has a bit for each row, then one for each column, and then the sum of its diagonals."""
_SUM_SHIFT = 2 * LARGEST
_HASH_MULTIPLIER = as_signed(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
_HALF_WORD = WORD_BITS // 2
_NO_ROOM = -1
_NO_ENTRY = 0
_SLOTS_PER_STATE = 2
_MAX_GROWTH = 4  # of the states from one diagonal to the next, as a rule. A layer that grows more starts again
_STATES_AT_ONCE = 8  # whose successors are fetched together
_MIN_SLOT_BITS = 10
_MAX_SLOT_BITS = 31  # an entry must fit a slot
_FIRST_STATES = 2**16  # of a layer. A thread that runs out of room doubles that
_BYTES_PER_STATE = 3 * (8 + 8 + 4 * _SLOTS_PER_STATE)  # in three layers: the state, its ways and its slots


class Target(NamedTuple):
    """How a triangle's sweep must end."""

    last_diagonal: int
    queens: int
    diagonal_sum: int


class _Layer(NamedTuple):
    """The states after one diagonal: a list from entry 1 on, and a hash table of their entries."""

    states: Words
    ways: Words
    slots: Ints
    slot_bits: Words  # one number: only so many bits' worth of slots are in use


class _Workspace(NamedTuple):
    lower: _Layer
    upper: _Layer
    spare: _Layer
    queens: Words  # what a queen on each open square of a diagonal adds to a state
    waiting: Words  # successors and their ways, while their slots are fetched
    stop: Bytes


@inlined
def _can_reach(target: Target, next_diagonal: int, queens: int, diagonal_sum: int) -> bool:
    """Whether so many queens with that sum can be made up to the target, on the diagonals that are left."""
    more = target.queens - queens
    spread = more * (more - 1) // 2
    least = more * next_diagonal + spread
    most = more * target.last_diagonal - spread
    return 0 <= more <= target.last_diagonal + 1 - next_diagonal and least <= target.diagonal_sum - diagonal_sum <= most


@inlined
def _first_slot(layer: _Layer, state: int) -> int:
    slot_bits: int = layer.slot_bits[0]
    return ((state * _HASH_MULTIPLIER) >> (WORD_BITS - slot_bits)) & low_bits(slot_bits)


@inlined
def _slot_of(layer: _Layer, state: int) -> int:
    """The slot that has the state's entry, or else the empty one where it belongs."""
    slot = _first_slot(layer, state)
    while layer.slots[unsigned(slot)] != _NO_ENTRY and layer.states[unsigned(layer.slots[unsigned(slot)])] != state:
        slot = (slot + 1) & low_bits(layer.slot_bits[0])
    return slot


@inlined
def _list_queens(open_columns: Words, diagonal: int, queens: Words) -> int:
    """Return how many open squares the diagonal has."""
    squares = 0
    for row in range(diagonal + 1):
        col = diagonal - row
        if has_bit(open_columns[row], col):
            queens[squares] = bit(row) | bit(LARGEST + col)
            squares += 1
    return squares


@inlined
def _list_successors(
    state: int, ways: int, diagonal: int, squares: int, target: Target, work: _Workspace, end: int
) -> int:
    """Append to `waiting` what the state becomes if the diagonal stays empty or gets a queen. Return the new end."""
    queens = popcount(state & low_bits(LARGEST))
    diagonal_sum = state >> _SUM_SHIFT
    if _can_reach(target, diagonal + 1, queens, diagonal_sum):
        work.waiting[end] = state
        work.waiting[end + 1] = ways
        end += 2
    if _can_reach(target, diagonal + 1, queens + 1, diagonal_sum + diagonal):
        for square in range(squares):
            # Every successor is written. One whose lines are taken is overwritten by the next.
            work.waiting[unsigned(end)] = state + work.queens[square] + (diagonal << _SUM_SHIFT)
            work.waiting[unsigned(end + 1)] = ways
            end += 2 * int(not state & work.queens[square])
    return end


@kernel
def _step(
    before: _Layer, size: int, after: _Layer, diagonal: int, squares: int, target: Target, work: _Workspace
) -> int:
    """Fill a layer from the `size` states of the one before. Return its own size, or NO_ROOM."""
    room = bit(after.slot_bits[0]) // _SLOTS_PER_STATE
    after.slots[: bit(after.slot_bits[0])] = _NO_ENTRY
    filled = 0
    for first in range(1, size + 1, _STATES_AT_ONCE):
        end = 0
        for at in range(first, min(first + _STATES_AT_ONCE, size + 1)):
            end = _list_successors(before.states[at], before.ways[at], diagonal, squares, target, work, end)
        if filled + end // 2 >= room or is_raised(work.stop):
            return _NO_ROOM
        for at in range(0, end, 2):
            prefetch(after.slots, _first_slot(after, work.waiting[at]))
        for at in range(0, end, 2):
            slot = unsigned(_slot_of(after, work.waiting[at]))
            if after.slots[slot] == _NO_ENTRY:
                filled += 1
                after.slots[slot] = filled
                after.states[filled] = work.waiting[at]
                after.ways[filled] = 0
            after.ways[unsigned(after.slots[slot])] += work.waiting[at + 1]
    return filled


@kernel
def _sweep(open_columns: Words, target: Target, result: _Layer, work: _Workspace) -> int:
    """Sweep every diagonal short of the long one. Return how many states that leaves in `result`, or NO_ROOM."""
    diagonals = len(open_columns) - 1
    before, after = (work.spare, result) if diagonals % 2 else (result, work.spare)
    before.states[1] = 0
    before.ways[1] = 1
    size = 1
    for diagonal in range(diagonals):
        squares = _list_queens(open_columns, diagonal, work.queens)
        after.slot_bits[0] = _MIN_SLOT_BITS
        while bit(after.slot_bits[0]) < min(_MAX_GROWTH * _SLOTS_PER_STATE * size, len(after.slots)):
            after.slot_bits[0] += 1
        new_size = _step(before, size, after, diagonal, squares, target, work)
        while new_size == _NO_ROOM:
            if bit(after.slot_bits[0]) == len(after.slots) or is_raised(work.stop):
                return _NO_ROOM
            after.slot_bits[0] += 1
            new_size = _step(before, size, after, diagonal, squares, target, work)
        size = new_size
        before, after = after, before
    return size


@inlined
def _remaining_lines(n: int, state: int) -> int:
    """The lines that a state leaves free, as the board that is turned half round numbers them."""
    free = 0
    for line in range(n):
        free |= (~state >> line & 1) << (n - 1 - line)
        free |= (~state >> (LARGEST + line) & 1) << (LARGEST + n - 1 - line)
    return free


@inlined
def _ways_to(layer: _Layer, state: int) -> int:
    found = layer.slots[unsigned(_slot_of(layer, state))]
    return 0 if found == _NO_ENTRY else int(layer.ways[unsigned(found)])


@entry
def _count(open_columns: Words, turned: Words, upper: Target, lower: Target, work: _Workspace) -> tuple[bool, int, int]:
    """Return whether there was room, and the sums of the high and the low halves of the products.

    A product has at most 16! × 8! solutions, since a triangle holds at most two queens in three. That fits a word.
    """
    n = len(open_columns)
    lower_size = _sweep(turned, lower, work.lower, work)
    if lower_size == _NO_ROOM or _sweep(open_columns, upper, work.upper, work) == _NO_ROOM:
        return False, 0, 0
    squares = _list_queens(open_columns, n - 1, work.queens)
    high = 0
    low = 0
    for at in range(1, lower_size + 1):
        if is_raised(work.stop):
            break
        lines = _remaining_lines(n, work.lower.states[at])
        ways = _ways_to(work.upper, lines + (upper.diagonal_sum << _SUM_SHIFT))
        for queen in work.queens[:squares]:  # on the long diagonal, which is too large a layer to keep
            if lines & queen == queen:
                ways += _ways_to(work.upper, (lines ^ queen) + ((upper.diagonal_sum - (n - 1)) << _SUM_SHIFT))
        solutions = ways * work.lower.ways[at]
        high += solutions >> _HALF_WORD
        low += solutions & low_bits(_HALF_WORD)
    return True, high, low


def _targets(n: int, queens: int, diagonal_sum: int) -> tuple[Target, Target]:
    """Those of both triangles, given the upper one's. The lower is swept on the board that is turned half round."""
    others = n - queens
    sum_of_the_others = n * (n - 1) - diagonal_sum  # every row and every column counts once
    return Target(n - 1, queens, diagonal_sum), Target(n - 2, others, others * (2 * n - 2) - sum_of_the_others)


def triangle_shares(n: int) -> list[tuple[int, int]]:
    """Each number of queens and sum of diagonals that the upper triangle may have, in order."""
    shares = product(range(n + 1), range(n * n))
    return [share for share in shares if all(_can_reach(target, 0, 0, 0) for target in _targets(n, *share))]


class TriangleCounter:
    """Counts on a board of 2 to 24 rows, from any number of threads at once. Nothing means anything after a stop."""

    def __init__(self, open_columns: Sequence[int]) -> None:
        self._n = n = len(open_columns)
        if not 2 <= n <= LARGEST:
            raise ValueError(f"a state holds the lines of a board up to N = {LARGEST}")
        self._open_columns = Words.of(open_columns)
        self._turned = Words.of(int(f"{columns:0{n}b}"[::-1], 2) for columns in reversed(open_columns))
        self._max_states = bit(_MAX_SLOT_BITS) // _SLOTS_PER_STATE
        self._stop = StopFlag()
        self._thread_local = threading.local()

    def limit_memory(self, bytes_per_thread: int) -> None:
        self._max_states = min(self._max_states, bytes_per_thread // _BYTES_PER_STATE)

    def stop(self) -> None:
        self._stop.set()

    def count(self, queens: int, diagonal_sum: int) -> int:
        """The solutions with so many queens in the upper triangle, whose diagonals have that sum."""
        local = self._thread_local
        if not hasattr(local, "work"):
            local.work = self._workspace(_FIRST_STATES)
        while True:
            had_room, high, low = _count(
                self._open_columns, self._turned, *_targets(self._n, queens, diagonal_sum), local.work
            )
            if had_room or self._stop.is_set():
                return (high << _HALF_WORD) + low
            states = 2 * len(local.work.spare.states)
            if states > self._max_states:
                raise MemoryError("a sweep does not fit in a thread's memory")
            del local.work
            local.work = self._workspace(states)

    def _workspace(self, states: int) -> _Workspace:
        layers = (_Layer(Words(states), Words(states), Ints(_SLOTS_PER_STATE * states), Words(1)) for _ in range(3))
        lower, upper, spare = layers
        successors = _STATES_AT_ONCE * (LARGEST + 1) + 1
        return _Workspace(lower, upper, spare, Words(LARGEST), Words(2 * successors), self._stop.byte)
