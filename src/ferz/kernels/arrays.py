"""The memory that Python and kernels share. An array's class fixes its items and its number of dimensions.

A kernel indexes and slices an array as NumPy would. Python has less: one item by its full index, or the flat `items`.
`Array` itself annotates a function that takes any kind. `Records` are arrays whose entries have named fields.
"""

import ctypes
import mmap
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import prod
from struct import calcsize
from typing import Any, ClassVar, Literal, Self

CACHE_LINE = 64  # bytes
_LARGE = 4 << 20  # bytes
_HUGE_PAGE = 2 << 20


class Array:
    """Zeroed items in row order, starting on a cache line."""

    code: ClassVar[Literal["q", "i", "B", "d"]]
    """The type of an item, as `struct` spells it."""
    dimensions: ClassVar[int] = 1
    fields: ClassVar[tuple[str, ...]] = ()
    """The names of each entry's items, in an array of `Records`."""

    def __init__(self, *shape: int) -> None:
        if len(shape) != self.dimensions or min(shape) < 0:
            raise ValueError(f"{type(self).__name__} cannot have the shape {shape}")
        self.shape = shape
        extents = (*shape, len(self.fields)) if self.fields else shape
        self.address, memory = _allocate(prod(extents) * calcsize(self.code))
        self.items: memoryview[Any] = memory.cast(self.code)
        self.grid: Any = memory.cast(self.code, extents) if memory else self.items  # Python cannot shape an empty view

    @classmethod
    def of(cls, items: Iterable[int]) -> Self:
        """A copy of `items`, in one dimension."""
        packed = array(cls.code, iter(items))  # given bytes, it would take them as packed already
        return cls.from_bytes(packed.tobytes(), len(packed))

    @classmethod
    def from_bytes(cls, data: bytes, *shape: int) -> Self:
        copy = cls(*shape)
        copy.items.cast("B")[:] = data
        return copy

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __getitem__(self, index: Any) -> Any:
        return self.grid[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.grid[index] = value

    def __reduce__(self) -> tuple[Any, ...]:
        """A paused search travels between a cluster's workers, where its address would mean nothing."""
        return self.from_bytes, (self.items.tobytes(), *self.shape)


class Words(Array):
    code = "q"


class Words2D(Array):
    code, dimensions = "q", 2


class Words3D(Array):
    code, dimensions = "q", 3


class Ints(Array):
    """Integers of 32 bits."""

    code = "i"


class Bytes(Array):
    code = "B"


class Bytes2D(Array):
    code, dimensions = "B", 2


class Floats(Array):
    code = "d"


def _allocate(size: int) -> tuple[int, memoryview]:
    """The address of `size` zeroed bytes, and a view that keeps them there."""
    memory = bytearray(size + CACHE_LINE) if size < _LARGE else _fresh_pages(size)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    skipped = -address % CACHE_LINE
    return address + skipped, memoryview(memory)[skipped : skipped + size]


def _fresh_pages(size: int) -> mmap.mmap:
    """Pages that take no memory until they are touched."""
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except (OSError, OverflowError) as error:
        raise MemoryError from error
    with suppress(AttributeError, OSError):  # only Linux takes this advice, which speeds up scattered reads
        pages.madvise(mmap.MADV_HUGEPAGE, _HUGE_PAGE)  # a small job touches only the start, and would clear it all
    return pages


class RecordView:
    """One entry of an array of `Records`. Writing to its fields writes to its array."""

    def __init__(self, records: "Records", index: tuple[int, ...]) -> None:
        self._records = records
        self._index = index

    def __getitem__(self, field: str) -> int:
        word: int = self._records.grid[self._place(field)]
        return word

    def __setitem__(self, field: str, word: int) -> None:
        self._records.grid[self._place(field)] = word

    def _place(self, field: str) -> tuple[int, ...]:
        return *self._index, self._records.fields.index(field)


class Records(Array):
    """An array of entries, for stacks and queues. A subclass names their `fields`, each of which is a word."""

    code = "q"

    def __getitem__(self, index: Any) -> Any:
        return RecordView(self, index if isinstance(index, tuple) else (index,))


class StopFlag:
    """Lets one thread stop a kernel on another. The kernel is given `byte`, and polls it with `vectors.is_raised`."""

    def __init__(self) -> None:
        self.byte = Bytes(1)

    def set(self) -> None:
        self.byte[0] = 1

    def is_set(self) -> bool:
        return bool(self.byte[0])
