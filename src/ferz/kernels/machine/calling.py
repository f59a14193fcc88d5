"""How Python calls machine code. In C, every entry is

    int32_t entry(const int64_t *arguments, int64_t *results);

An `int` or a `bool` is one word. An array is its address and then its shape. A tuple is its items, in order. The entry
returns 0 unless it failed. `compiler/wrapper.py` is the other side of this.
"""

import ctypes
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, get_args, get_type_hints

from ferz.errors import WrongResultError
from ferz.kernels.arrays import Array

C_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)  # a call releases the GIL
MachineFunction = Callable[[int, int], int]
Kind = Any
"""An annotation: `int`, `bool`, a class of array, or a named tuple of those. A result may be a plain tuple or None."""


@cache
def parts_of(kind: Kind) -> tuple[Kind, ...]:
    """The kinds of a tuple's items."""
    return get_args(kind) or tuple(get_type_hints(kind).values())


class Convention:
    """One entry's signature, by which its arguments are checked and packed, and its result is unpacked."""

    def __init__(self, source: Callable[..., Any]) -> None:
        hints = get_type_hints(source)
        self.result: Kind = hints.pop("return")
        self.parameters: tuple[Kind, ...] = tuple(hints.values())
        self._name = source.__name__
        self._blank_results = array("q", [0] * _words_in(self.result))

    def call(self, function: MachineFunction, arguments: Sequence[Any]) -> Any:
        if len(arguments) != len(self.parameters):
            raise TypeError(f"{self._name} takes {len(self.parameters)} arguments, not {len(arguments)}")
        words, results = array("q"), self._blank_results[:]
        self._pack(self.parameters, arguments, words)
        if function(_address(words), _address(results)):
            raise WrongResultError(f"the kernel {self._name} went out of bounds; that is a bug in ferz, so report it")
        return _unpack(self.result, iter(results))

    def _pack(self, kinds: Sequence[Kind], values: Sequence[Any], words: "array[int]") -> None:
        for kind, value in zip(kinds, values, strict=True):
            if kind is int:
                words.append(value)  # which refuses all but an integer that fits
            elif not isinstance(value, kind):
                raise TypeError(f"{self._name} needs {kind.__name__}, not {type(value).__name__}")
            elif kind is bool:
                words.append(value)
            elif isinstance(value, Array):
                words.append(value.address)
                words.extend(value.shape)
            else:
                self._pack(parts_of(kind), value, words)


def _address(words: "array[int]") -> int:
    return words.buffer_info()[0]


def _words_in(result: Kind) -> int:
    return 1 if result in (int, bool) else sum(map(_words_in, parts_of(result)))


def _unpack(result: Kind, words: Iterator[int]) -> Any:
    if result in (int, bool):
        return result(next(words))
    if result is type(None):
        return None
    items = [_unpack(part, words) for part in parts_of(result)]
    return tuple(items) if get_args(result) else result(*items)
