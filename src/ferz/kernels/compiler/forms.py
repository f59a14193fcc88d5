"""The operations of `vectors.py` in LLVM's language.

LLVM lowers nearly all of it to whatever instructions the path has. Only `append` needs a form for each width.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ferz.kernels import vectors
from ferz.kernels.compiler.operations import Site, Value, define, define_operators
from ferz.kernels.machine.paths import VectorPath

_BIT, _BYTE, _HALF_WORD, _WORD = (ir.IntType(bits) for bits in (1, 8, 32, 64))


def _lane_count(_site: Site, words: Value) -> Value:
    return _WORD(words.type.count)


def _splat(site: Site, word: Value, _lanes: Value) -> Value:
    in_first_lane = site.builder.insert_element(site.result(None), word, _HALF_WORD(0))
    always_the_first = ir.VectorType(_HALF_WORD, site.result.count)(None)
    return site.builder.shuffle_vector(in_first_lane, in_first_lane, always_the_first)


def _count_up(site: Site, first: Value, lanes: Value) -> Value:
    steps = site.result(list(range(site.result.count)))
    return site.builder.add(_splat(site, first, lanes), steps)


def _load(site: Site, array: Value, at: Value, _lanes: Value) -> Value:
    return site.builder.load(site.pointer(array, at, site.result), align=1)


def _store(site: Site, array: Value, at: Value, words: Value) -> None:
    site.builder.store(words, site.pointer(array, at, words.type), align=1)


def _append(site: Site, array: Value, at: Value, words: Value, chosen: Value) -> Value:
    if words.type.count != site.path.lanes:
        raise TypeError("append takes a vector of LANES lanes")
    pack = {8: _pack_avx512, 4: _pack_avx2, 1: _pack_one_lane}[site.path.lanes]
    _store(site, array, at, pack(site, words, chosen))
    return site.builder.add(at, site.builder.ctpop(chosen))


def _pack_avx512(site: Site, words: Value, chosen: Value) -> Value:
    mask = site.builder.bitcast(site.builder.trunc(chosen, _BYTE), ir.VectorType(_BIT, words.type.count))
    return site.call("llvm.x86.avx512.mask.compress.v8i64", words.type, words, words, mask)


def _pack_avx2(site: Site, words: Value, chosen: Value) -> Value:
    """AVX2 can put half words in any order, and a table has the order for each choice of lanes."""
    builder, lanes = site.builder, words.type.count
    half_words = ir.VectorType(_HALF_WORD, 2 * lanes)
    table = builder.module.globals.get("pack_orders")
    if table is None:
        orders = [half_words(_packing_order(choice, lanes)) for choice in range(1 << lanes)]
        table = cgutils.global_constant(builder, "pack_orders", ir.ArrayType(half_words, len(orders))(orders))
    order = builder.load(builder.gep(table, [_WORD(0), chosen], inbounds=True))
    unpacked = builder.bitcast(_opaque(site, words), half_words)
    packed = site.call("llvm.x86.avx2.permd", half_words, unpacked, order)
    return builder.bitcast(packed, words.type)


def _opaque(site: Site, words: Value) -> Value:
    """Hide how `words` was made. LLVM would otherwise pack both operands of an exclusive or, in place of its result."""
    no_instruction, same_register = "", "=x,0"
    type_ = ir.FunctionType(words.type, [words.type])
    return site.builder.asm(type_, no_instruction, same_register, [words], side_effect=False)


def _packing_order(chosen: int, lanes: int) -> list[int]:
    """The half words of the chosen lanes, and then any others."""
    order = [half for half in range(2 * lanes) if chosen & (1 << (half // 2))]
    return order + [0] * (2 * lanes - len(order))


def _pack_one_lane(_site: Site, words: Value, _chosen: Value) -> Value:
    return words  # it is always written, and is overwritten next unless it was chosen


def _transpose_words(site: Site, array: Value, at: Value, apart: Value, _lanes: Value) -> None:
    """Each step swaps the odd runs of `gap` words in one row with the even runs in the row `gap` below it."""
    builder = site.builder
    lanes = site.vector.count
    starts = [builder.add(at, builder.mul(apart, _WORD(row))) for row in range(lanes)]
    rows = [builder.load(site.pointer(array, start, site.vector), align=1) for start in starts]
    order = ir.VectorType(_HALF_WORD, lanes)
    for gap in (2**step for step in range(lanes.bit_length() - 1)):
        # A shuffle numbers the second vector's lanes on from the first's.
        upper_order = order([lanes + lane - gap if lane & gap else lane for lane in range(lanes)])
        lower_order = order([lanes + lane if lane & gap else lane + gap for lane in range(lanes)])
        for row in (row for row in range(lanes) if not row & gap):
            upper, lower = rows[row], rows[row + gap]
            rows[row] = builder.shuffle_vector(upper, lower, upper_order)
            rows[row + gap] = builder.shuffle_vector(upper, lower, lower_order)
    for start, words in zip(starts, rows, strict=True):
        _store(site, array, start, words)


def _is_zero(site: Site, words: Value) -> Value:
    nonzero_lanes = _as_bits(site, site.builder.icmp_signed("!=", words, words.type(None)))
    return site.builder.icmp_signed("==", nonzero_lanes, _WORD(0))


def _equal_lanes(site: Site, left: Value, right: Value) -> Value:
    return _as_bits(site, site.builder.icmp_signed("==", left, right))


def _as_bits(site: Site, truths: Value) -> Value:
    return site.builder.zext(site.builder.bitcast(truths, ir.IntType(truths.type.count)), _WORD)


def _lesser(site: Site, left: Value, right: Value) -> Value:
    return site.builder.select(site.builder.icmp_signed("<", left, right), left, right)


def _lane_popcounts(site: Site, words: Value) -> Value:
    return site.call(f"llvm.ctpop.{_type_name(words)}", words.type, words)


def _lane_sum(site: Site, words: Value) -> Value:
    return site.call(f"llvm.vector.reduce.add.{_type_name(words)}", _WORD, words)


def _lane_min(site: Site, words: Value) -> Value:
    return site.call(f"llvm.vector.reduce.smin.{_type_name(words)}", _WORD, words)


def _type_name(vector: Value) -> str:
    """A vector's type as the names of intrinsics spell it, such as v4i64."""
    return f"v{vector.type.count}{vector.type.element}"


def _popcount(site: Site, word: Value) -> Value:
    return site.builder.ctpop(word)


def _lowest_bit(site: Site, word: Value) -> Value:
    zero_is_undefined = _BIT(0)
    return site.builder.cttz(word, zero_is_undefined)


def _either(site: Site, condition: Value, yes: Value, no: Value) -> Value:
    chosen = site.builder.select(condition, yes, no)
    chosen.set_metadata("unpredictable", site.builder.module.add_metadata([]))
    return chosen


def _unsigned(_site: Site, index: Value) -> Value:
    return index  # only its type changes


def _is_raised(site: Site, flag: Value) -> Value:
    value = site.builder.load_atomic(site.pointer(flag, _WORD(0), _BYTE), "monotonic", align=1)
    return site.builder.icmp_signed("!=", value, _BYTE(0))


_FORMS: dict[Callable[..., Any], Callable[..., Value]] = {
    vectors.lane_count: _lane_count,
    vectors.splat: _splat,
    vectors.count_up: _count_up,
    vectors.load: _load,
    vectors.store: _store,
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


def register(path: VectorPath) -> None:
    define_operators()
    define(vectors.unsigned, _unsigned, path, result=types.uint64)
    for operation, form in _FORMS.items():
        define(operation, form, path)
