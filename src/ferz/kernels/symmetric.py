"""The two kernels for solutions up to symmetry.

`SymmetricCounter` counts the solutions that a rotation leaves unchanged. Such a solution is made of whole orbits: a
queen together with her images under the rotation. So the search places an orbit at a time, always through the first
row that has no queen.

`keep_canonical` keeps one solution of each class: the one that comes first among its images under the eight symmetries.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Bytes2D, Records, RecordView, StopFlag
from ferz.kernels.attacks import columns_on_diagonals, falling_diagonal, rising_diagonal
from ferz.kernels.bits import bit, low_bits, without_lowest
from ferz.kernels.registry import entry, inlined
from ferz.kernels.vectors import is_raised, lowest_bit

_HALF_TURN = 2  # a rotation is named by how many of it make a full circle
_QUARTER_TURN = 4


class _Occupied(NamedTuple):
    """The lines that some queens hold, a bit for each. The diagonals fit a word while n is at most 32."""

    rows: int
    columns: int
    rising: int
    falling: int


class _Orbits(Records):
    """For each square, what a queen there holds together with her images."""

    dimensions = 2
    fields = _Occupied._fields


class _OrbitStack(Records):
    fields = *_Occupied._fields, "choices"


@inlined
def _read(record: RecordView) -> _Occupied:
    return _Occupied(record["rows"], record["columns"], record["rising"], record["falling"])


@inlined
def _write(record: RecordView, held: _Occupied) -> None:
    record["rows"] = held.rows
    record["columns"] = held.columns
    record["rising"] = held.rising
    record["falling"] = held.falling


@inlined
def _overlap(one: _Occupied, other: _Occupied) -> bool:
    return (
        (one.rows & other.rows) != 0
        or (one.columns & other.columns) != 0
        or (one.rising & other.rising) != 0
        or (one.falling & other.falling) != 0
    )


@inlined
def _union(one: _Occupied, other: _Occupied) -> _Occupied:
    return _Occupied(
        one.rows | other.rows,
        one.columns | other.columns,
        one.rising | other.rising,
        one.falling | other.falling,
    )


def _orbit(n: int, turns: int, row: int, col: int) -> _Occupied:
    """The lines that a queen holds with her images, or none if any two of them attack each other."""
    last = n - 1
    images = {(row, col), (last - row, last - col)}
    if turns == _QUARTER_TURN:
        images |= {(col, last - row), (last - col, row)}
    held = _Occupied(0, 0, 0, 0)
    for image_row, image_col in images:
        image = _Occupied(
            rows=bit(image_row),
            columns=bit(image_col),
            rising=bit(rising_diagonal(image_row, image_col)),
            falling=bit(falling_diagonal(n, image_row, image_col)),
        )
        if _overlap(held, image):
            return _Occupied(0, 0, 0, 0)
        held = _union(held, image)
    return held


def _orbit_table(n: int, turns: int) -> _Orbits:
    table = _Orbits(n, n)
    for row in range(n):
        for col in range(n):
            _write(table[row, col], _orbit(n, turns, row, col))
    return table


@entry
def _count_symmetric(orbits: _Orbits, first_column: int, stack: _OrbitStack, stop: Bytes) -> int:
    """How many solutions are made of whole orbits and have the top row's queen in `first_column`."""
    n = len(orbits)
    whole = low_bits(n)
    found = 0
    depth = 0
    held = _Occupied(0, 0, 0, 0)
    choices = bit(first_column)  # the columns still to try in the first row with no queen
    while (choices or depth) and not is_raised(stop):
        if not choices:
            depth -= 1
            held = _read(stack[depth])
            choices = stack[depth]["choices"]
            continue

        orbit = _read(orbits[lowest_bit(~held.rows), lowest_bit(choices)])
        choices = without_lowest(choices)
        if not orbit.rows or _overlap(orbit, held):
            continue
        if (held.rows | orbit.rows) == whole:
            found += 1
            continue

        _write(stack[depth], held)
        stack[depth]["choices"] = choices
        depth += 1
        held = _union(held, orbit)
        next_row = lowest_bit(~held.rows)
        attacked = held.columns | columns_on_diagonals(n, next_row, held.rising, held.falling)
        choices = whole & ~attacked
    return found


class SymmetricCounter:
    """Counts the solutions of the plain board that are unchanged by a half turn, or by a quarter turn."""

    def __init__(self, n: int) -> None:
        self._n = n
        self._orbits = {turns: _orbit_table(n, turns) for turns in (_HALF_TURN, _QUARTER_TURN)}
        self._stop = StopFlag()

    def count(self, turns: int, first_column: int) -> int | None:
        """The number with the top row's queen in `first_column`, or None if the counter was stopped.

        `turns` is 2 for the half turn and 4 for the quarter turn.
        """
        stack = _OrbitStack(self._n)  # every orbit fills at least one row
        found = _count_symmetric(self._orbits[turns], first_column, stack, self._stop.byte)
        return None if self._stop.is_set() else found

    def stop(self) -> None:
        self._stop.set()


# A symmetry is a sum of some of these. 0 leaves the board as it is.
_MIRROR = 1
_UPSIDE_DOWN = 2
_TRANSPOSE = 4
_SYMMETRIES = 8


@inlined
def _image_comes_first(symmetry: int, solution: Bytes, transposed: Bytes) -> bool:
    """Whether a solution's image is lexicographically less than the solution."""
    source = transposed if symmetry & _TRANSPOSE else solution
    last = len(solution) - 1
    for row in range(len(solution)):
        source_row = last - row if symmetry & _UPSIDE_DOWN else row
        source_col: int = source[source_row]
        image_col = last - source_col if symmetry & _MIRROR else source_col
        own_col: int = solution[row]
        if image_col != own_col:
            return image_col < own_col
    return False


@inlined
def _is_canonical(solution: Bytes, transposed: Bytes) -> bool:
    """Whether no image of `solution` comes before it. `transposed` is scratch of the same length."""
    for row in range(len(solution)):
        transposed[solution[row]] = row
    for symmetry in range(1, _SYMMETRIES):  # noqa: SIM110 (Numba cannot compile a generator here)
        if _image_comes_first(symmetry, solution, transposed):
            return False
    return True


@entry
def _move_canonical_to_front(solutions: Bytes2D, scratch: Bytes) -> int:
    """Move the solutions that are the least of their class to the front, and return how many they are."""
    kept = 0
    for at in range(len(solutions)):
        solution = solutions[at]
        if _is_canonical(solution, scratch):
            for row in range(len(solution)):
                solutions[kept, row] = solution[row]
            kept += 1
    return kept


def keep_canonical(picks: bytes, n: int) -> bytes:
    """The solutions in `picks`, `n` bytes each, that are the least of their class."""
    solutions = Bytes2D.from_bytes(picks, len(picks) // n, n)
    kept = _move_canonical_to_front(solutions, Bytes(n))
    return solutions.items[: kept * n].tobytes()
