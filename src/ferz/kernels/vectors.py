"""Vectors of 64-bit words, and a few single instructions, for kernels to use.

Python cannot run these functions. Each has its machine form in `compiler/forms.py`.
"""

from typing import NamedTuple, Protocol, Self, cast

from ferz.kernels.arrays import Array, Bytes, Words


class PathSetting(NamedTuple):
    """Stands for a field of the vector path. The compiler puts in its value, so use it only in a kernel's body."""

    field: str


LANES = cast(int, PathSetting("lanes"))
"""Words that a filter tests at once."""
WIDE_LANES = cast(int, PathSetting("wide_lanes"))
"""Words in the widest vector that pays for bitwise work: 4 or 8."""
WIDEST = 8
"""The most words that any load or store touches, and so the slack that a buffer needs. `LANES` divides it."""


class Vector(Protocol):
    """What kernels may do with a vector. Each operator works lane by lane; `>>` shifts zeros in."""

    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __xor__(self, other: Self) -> Self: ...
    def __add__(self, other: Self) -> Self: ...
    def __lshift__(self, other: Self) -> Self: ...
    def __rshift__(self, other: Self) -> Self: ...


Lanes = int | Vector
"""How many lanes a vector is to have: a constant, or another vector that has as many."""


def lane_count(words: Vector) -> int:
    """The number of lanes, as a constant."""
    raise NotImplementedError


def splat(word: int, lanes: Lanes) -> Vector:
    """`word` in every lane."""
    raise NotImplementedError


def count_up(first: int, lanes: Lanes) -> Vector:
    """`first`, `first + 1` and so on."""
    raise NotImplementedError


def widen_bytes(word: int, lanes: Lanes) -> Vector:
    """A word's bytes as eight integers of 32 bits, two to a lane. There must be 4 lanes."""
    raise NotImplementedError


def load(array: Array, at: int, lanes: Lanes) -> Vector:
    """The vector that starts at `array[at]`."""
    raise NotImplementedError


def store(array: Array, at: int, words: Vector) -> None:
    """Write a vector from `array[at]` on."""
    raise NotImplementedError


def prefetch(array: Array, at: int) -> None:
    """Start to bring `array[at]` into the cache, without waiting for it."""
    raise NotImplementedError


def append(array: Words, at: int, words: Vector, chosen: int) -> int:
    """Write from `array[at]` the lanes that have a bit in `chosen`, and scraps after them. Return the new end.

    The vector must have `LANES` lanes.
    """
    raise NotImplementedError


def transpose_words(array: Words, at: int, apart: int, lanes: Lanes) -> None:
    """Transpose in place a square of words, whose rows start at `array[at]` and lie `apart` words apart."""
    raise NotImplementedError


def is_zero(words: Vector) -> bool:
    """Whether no bit of any lane is set."""
    raise NotImplementedError


def equal_lanes(left: Vector, right: Vector) -> int:
    """A bit for each lane in which the two vectors are equal."""
    raise NotImplementedError


def lesser(left: Vector, right: Vector) -> Vector:
    """The lesser word of each lane."""
    raise NotImplementedError


def lane_popcounts(words: Vector) -> Vector:
    """The number of set bits in each lane."""
    raise NotImplementedError


def lane_sum(words: Vector) -> int:
    """The sum of all the lanes."""
    raise NotImplementedError


def lane_min(words: Vector) -> int:
    """The least of all the lanes."""
    raise NotImplementedError


def popcount(word: int) -> int:
    """The number of set bits."""
    raise NotImplementedError


def lowest_bit(word: int) -> int:
    """The position of the lowest set bit, or 64 if there is none."""
    raise NotImplementedError


def either(condition: bool, yes: int, no: int) -> int:
    """`yes if condition else no`, which LLVM will not turn into a branch."""
    raise NotImplementedError


def unsigned(index: int) -> int:
    """An index that is known not to be negative, which spares the test for counting from the end."""
    raise NotImplementedError


def is_raised(flag: Bytes) -> bool:
    """Read a flag that another thread sets. A plain read could be hoisted out of its loop."""
    raise NotImplementedError
