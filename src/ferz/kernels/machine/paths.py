"""The vector paths, which are the kinds of processor that kernels are compiled for, and the code that each runs."""

from collections.abc import Collection
from typing import NamedTuple

from ferz.errors import InputError
from ferz.kernels.registry import GROUPS


class VectorPath(NamedTuple):
    name: str
    cpu: str  # LLVM's name for the least processor that takes the path
    needs: frozenset[str]  # the features that the code may use, as LLVM names them
    lanes: int
    tuned_for: str = ""  # whose timings LLVM goes by, if not those of `cpu`. It adds no instruction

    @property
    def wide_lanes(self) -> int:
        """Words in a vector for bitwise work. Four pay even in two registers, as they share each loop's overhead."""
        return max(self.lanes, 4)


# The levels of the x86-64 ABI: v3 and v4, each with those below it.
_AVX2 = frozenset(
    {"cx16", "popcnt", "sahf", "sse3", "sse4.1", "sse4.2", "ssse3"}
    | {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
)
_AVX512 = _AVX2 | {"avx512bw", "avx512cd", "avx512dq", "avx512f", "avx512vl"}
_AVX512_POPCOUNT = _AVX512 | {"avx512vpopcntdq"}
# With Zen's timings LLVM unrolls the matching loops. This is the latest Zen that every LLVM in use knows.
_ZEN = "znver3"

_PATHS = {
    "x86_64": (
        VectorPath("avx512popcnt", "x86-64-v4", _AVX512_POPCOUNT, lanes=8, tuned_for=_ZEN),
        VectorPath("avx512", "x86-64-v4", _AVX512, lanes=8),
        VectorPath("avx2", "x86-64-v3", _AVX2, lanes=4),
        VectorPath("portable", "x86-64", frozenset(), lanes=1),
    ),
    # Every aarch64 processor has NEON. It has no quick way to pack chosen lanes, so filters take a word at a time.
    "aarch64": (VectorPath("neon", "generic", frozenset(), lanes=1),),
}
_ELSEWHERE = (VectorPath("portable", "", frozenset(), lanes=1),)


class Target(NamedTuple):
    """A kind of machine to compile for."""

    triple: str  # LLVM's name for the architecture and the system
    path: VectorPath
    checked: bool = False  # whether every index is checked against its array's bounds


class Variant(NamedTuple):
    """One group of kernels as it is compiled for one target. Each variant is one file of machine code."""

    group: str
    target: Target


def architecture(triple: str) -> str:
    name = triple.partition("-")[0]
    return "aarch64" if name == "arm64" else name


def paths_of(triple: str) -> tuple[VectorPath, ...]:
    """An architecture's paths, the best first. The last needs nothing."""
    return _PATHS.get(architecture(triple), _ELSEWHERE)


def choose_path(triple: str, features: Collection[str], forced: str | None = None) -> VectorPath:
    """The best path for a processor with `features`, or the one that is `forced`."""
    usable = {path.name: path for path in paths_of(triple) if path.needs.issubset(features)}
    if not forced:
        return next(iter(usable.values()))
    if forced not in usable:
        choices = ", ".join(usable)
        raise InputError(f"this processor has no vector path {forced!r}; unset FERZ_VECTOR_PATH or pick from {choices}")
    return usable[forced]


def variant_for(group: str, target: Target) -> Variant:
    """The code of `group` that `target` runs: that of the best path up to its own that the group is compiled for."""
    *better, plainest = paths_of(target.triple)
    usable = (path for path in better if path.needs <= target.path.needs)
    path = next((path for path in usable if path.name in GROUPS[group].faster_on), plainest)
    return Variant(group, target._replace(path=path))


def all_variants(triple: str) -> list[Variant]:
    """The code that serves every processor of an architecture."""
    variants = (variant_for(group, Target(triple, path)) for group in GROUPS for path in paths_of(triple))
    return list(dict.fromkeys(variants))
