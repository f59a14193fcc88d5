"""The list of kernels, and the marks that say which functions become machine code."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, NamedTuple, TypeVar, cast

from ferz.kernels.machine.calling import C_FUNCTION, Convention, MachineFunction

F = TypeVar("F", bound=Callable[..., Any])


class KernelGroup(NamedTuple):
    """A module or package of `kernels`, which is compiled and loaded as one."""

    module: str  # importing it defines all the group's entries
    faster_on: tuple[str, ...] = ()  # the vector paths that it is compiled for, besides an architecture's plainest


_BIT_INSTRUCTIONS = ("avx2",)  # for the path's popcnt and BMI. Wider vectors would add nothing
_VECTORS = ("avx2", "avx512", "avx512popcnt")

GROUPS = {
    "colours": KernelGroup("ferz.kernels.colours.counters", _VECTORS),  # the slowest to compile, so it starts first
    "beliefs": KernelGroup("ferz.kernels.beliefs", _BIT_INSTRUCTIONS),
    "cells": KernelGroup("ferz.kernels.cells"),
    "guide": KernelGroup("ferz.kernels.guide"),
    "lines": KernelGroup("ferz.kernels.lines", _VECTORS),
    "population": KernelGroup("ferz.kernels.population"),
    "rows": KernelGroup("ferz.kernels.rows", _BIT_INSTRUCTIONS),
    "swaps": KernelGroup("ferz.kernels.swaps"),
    "symmetric": KernelGroup("ferz.kernels.symmetric"),
    "text": KernelGroup("ferz.kernels.text"),
    "triangles": KernelGroup("ferz.kernels.triangles", _BIT_INSTRUCTIONS),
}


class LoadedCode(NamedTuple):
    group: str
    vector_path: str
    digest: str


loaded_code: set[LoadedCode] = set()
"""The machine code that this process has put in memory."""
entries: list["EntryPoint"] = []
helpers: dict[Callable[..., Any], bool] = {}
"""The functions that only kernels call, and whether each is inlined."""


class EntryPoint:
    """Stands in for a kernel that Python calls, and runs its machine code."""

    def __init__(self, source: Callable[..., Any]) -> None:
        update_wrapper(self, source)
        self.source = source
        self.group = source.__module__.removeprefix("ferz.kernels.").partition(".")[0]
        self.symbol = f"{source.__module__}.{source.__name__}".replace(".", "_")
        if self.group not in GROUPS:
            raise LookupError(f"{source.__module__} has an entry, so add it to GROUPS in {__name__}")

    @cached_property
    def convention(self) -> Convention:
        return Convention(self.source)

    @cached_property
    def _machine_function(self) -> MachineFunction:
        from ferz.kernels.machine.loader import address_of  # puts off llvmlite

        return C_FUNCTION(address_of(self.group, self.symbol))

    def __call__(self, *arguments: Any) -> Any:
        return self.convention.call(self._machine_function, arguments)


def entry(function: F) -> F:
    """Mark a kernel that Python calls, with its arguments in order. Its annotations are its signature."""
    entries.append(EntryPoint(function))
    return cast(F, entries[-1])


def kernel(function: F) -> F:
    """Mark a function that only kernels call. It is never inlined, so its loops have the registers to themselves."""
    helpers[function] = False
    return function


def inlined(function: F) -> F:
    """Mark a function that is compiled into each kernel that calls it."""
    helpers[function] = True
    return function
