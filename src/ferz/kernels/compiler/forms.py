"""The operations of `vectors.py` in LLVM's language.

LLVM lowers them to whatever instructions the path has. A vector's width may be a placeholder here, so an operation that
must know it calls a function of `widths`.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types

from ferz.kernels import vectors
from ferz.kernels.bits import WORD_BYTES
from ferz.kernels.compiler.operations import Site, define, define_operators
from ferz.kernels.compiler.widths import BIT, BYTE, HALF_WORD, PLACEHOLDERS, WORD, Value, call


def _lane_count(_site: Site, words: Value) -> Value:
    return WORD(words.type.count)


def _splat(site: Site, word: Value, _lanes: Value) -> Value:
    return call(site.builder, f"splat.{site.vector.count}", site.vector, word)


def _count_up(site: Site, first: Value, lanes: Value) -> Value:
    steps = call(site.builder, f"lane_numbers.{site.vector.count}", site.vector)
    return site.builder.add(_splat(site, first, lanes), steps)


def _widen_bytes(site: Site, word: Value, _lanes: Value) -> Value:
    as_bytes = site.builder.bitcast(word, ir.VectorType(BYTE, WORD_BYTES))
    return site.builder.bitcast(site.builder.zext(as_bytes, ir.VectorType(HALF_WORD, WORD_BYTES)), site.vector)


def _load(site: Site, array: Value, at: Value, _lanes: Value) -> Value:
    return site.builder.load(site.pointer(array, at, site.vector), align=1)


def _store(site: Site, array: Value, at: Value, words: Value) -> None:
    site.builder.store(words, site.pointer(array, at, words.type), align=1)


def _prefetch(site: Site, array: Value, at: Value) -> None:
    for_writing, into_every_cache, is_data = map(HALF_WORD, (1, 3, 1))
    pointer = site.pointer(array, at, BYTE)
    call(site.builder, "llvm.prefetch.p0", ir.VoidType(), pointer, for_writing, into_every_cache, is_data)


def _append(site: Site, array: Value, at: Value, words: Value, chosen: Value) -> Value:
    if words.type.count != PLACEHOLDERS["lanes"]:
        raise TypeError("append takes a vector of LANES lanes")
    _store(site, array, at, call(site.builder, f"pack.{words.type.count}", words.type, words, chosen))
    return site.builder.add(at, site.builder.ctpop(chosen))


def _transpose_words(site: Site, array: Value, at: Value, apart: Value, _lanes: Value) -> None:
    builder, lanes = site.builder, site.vector.count
    last_row = builder.add(at, builder.mul(apart, builder.sub(WORD(lanes), WORD(1))))
    site.pointer(array, last_row, site.vector)  # only for its bounds check
    call(builder, f"transpose_words.{lanes}", ir.VoidType(), site.pointer(array, at, WORD), apart)


def _is_zero(site: Site, words: Value) -> Value:
    nonzero_lanes = _as_bits(site, site.builder.icmp_signed("!=", words, words.type(None)))
    return site.builder.icmp_signed("==", nonzero_lanes, WORD(0))


def _equal_lanes(site: Site, left: Value, right: Value) -> Value:
    return _as_bits(site, site.builder.icmp_signed("==", left, right))


def _as_bits(site: Site, truths: Value) -> Value:
    return site.builder.zext(site.builder.bitcast(truths, ir.IntType(truths.type.count)), WORD)


def _lesser(site: Site, left: Value, right: Value) -> Value:
    return site.builder.select(site.builder.icmp_signed("<", left, right), left, right)


def _lane_popcounts(site: Site, words: Value) -> Value:
    return call(site.builder, f"llvm.ctpop.{_type_name(words)}", words.type, words)


def _lane_sum(site: Site, words: Value) -> Value:
    return call(site.builder, f"llvm.vector.reduce.add.{_type_name(words)}", WORD, words)


def _lane_min(site: Site, words: Value) -> Value:
    return call(site.builder, f"llvm.vector.reduce.smin.{_type_name(words)}", WORD, words)


def _type_name(vector: Value) -> str:
    """A vector's type as the names of intrinsics spell it, such as v4i64."""
    return f"v{vector.type.count}{vector.type.element}"


def _popcount(site: Site, word: Value) -> Value:
    return site.builder.ctpop(word)


def _lowest_bit(site: Site, word: Value) -> Value:
    zero_is_undefined = BIT(0)
    return site.builder.cttz(word, zero_is_undefined)


def _either(site: Site, condition: Value, yes: Value, no: Value) -> Value:
    chosen = site.builder.select(condition, yes, no)
    chosen.set_metadata("unpredictable", site.builder.module.add_metadata([]))
    return chosen


def _unsigned(_site: Site, index: Value) -> Value:
    return index  # only its type changes


def _is_raised(site: Site, flag: Value) -> Value:
    value = site.builder.load_atomic(site.pointer(flag, WORD(0), BYTE), "monotonic", align=1)
    return site.builder.icmp_signed("!=", value, BYTE(0))


_FORMS: dict[Callable[..., Any], Callable[..., Value]] = {
    vectors.lane_count: _lane_count,
    vectors.splat: _splat,
    vectors.count_up: _count_up,
    vectors.widen_bytes: _widen_bytes,
    vectors.load: _load,
    vectors.store: _store,
    vectors.prefetch: _prefetch,
    vectors.append: _append,
    vectors.transpose_words: _transpose_words,
    vectors.is_zero: _is_zero,
    vectors.equal_lanes: _equal_lanes,
    vectors.lesser: _lesser,
    vectors.lane_popcounts: _lane_popcounts,
    vectors.lane_sum: _lane_sum,
    vectors.lane_min: _lane_min,
    vectors.popcount: _popcount,
    vectors.lowest_bit: _lowest_bit,
    vectors.either: _either,
    vectors.is_raised: _is_raised,
}


def register() -> None:
    define_operators()
    define(vectors.unsigned, _unsigned, result=types.uint64)
    for operation, form in _FORMS.items():
        define(operation, form)
