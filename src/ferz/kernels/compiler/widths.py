"""Let one translation serve every vector path.

Numba is most of the time of a compile, and the paths differ only in their vectors' widths. So Numba is given two huge
numbers for `LANES` and `WIDE_LANES`, and `for_path` replaces their digits in what it wrote, in types and names too.

That cannot do for the few operations whose instructions differ with the width. A translation calls those as functions,
such as `splat.4`, and `for_path` adds their definitions. LLVM inlines them.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir

from ferz.kernels.machine.paths import VectorPath

Value = Any
"""A value in LLVM's language."""

PLACEHOLDERS = {"lanes": 173_095_841, "wide_lanes": 173_095_842}
"""For each field of a path that kernels use, a number whose digits appear in a translation for no other reason."""
TUNING = '"tune-cpu"="placeholder"'
"""The attribute of a function that says whose timings LLVM goes by."""

BIT, BYTE, HALF_WORD, WORD = (ir.IntType(bits) for bits in (1, 8, 32, 64))
_WIDTHS = 1, 2, 4, 8


class WordVector(ir.VectorType):  # type: ignore[misc]
    """The LLVM type of a vector of words, whose width may be a placeholder."""

    def __init__(self, lanes: int) -> None:
        super().__init__(WORD, lanes)

    def wrap_constant_value(self, values: Any) -> Any:
        """Leave the zero vector as `zeroinitializer`, where llvmlite would write out each lane."""
        return None if values is None else super().wrap_constant_value(values)


def for_path(modules: Sequence[str], path: VectorPath) -> list[str]:
    """A translation's modules with the values of `path` put in, and one more that defines what they call."""
    return [*(_fill_in(module, path) for module in modules), str(_definitions(path))]


def call(builder: Any, name: str, result: Any, *arguments: Value) -> Value:
    """Call an intrinsic of LLVM, or a function of `_definitions`, whose result has the type `result`."""
    type_ = ir.FunctionType(result, [argument.type for argument in arguments])
    function = builder.module.globals.get(name) or ir.Function(builder.module, type_, name)
    return builder.call(function, arguments)


def _fill_in(module: str, path: VectorPath) -> str:
    for field, placeholder in PLACEHOLDERS.items():
        module = module.replace(str(placeholder), str(getattr(path, field)))
    module = module.replace(TUNING, f'"tune-cpu"="{path.tuned_for}"' if path.tuned_for else "")
    # Where two widths turn out equal, a function is now declared twice, which LLVM refuses.
    lines = module.splitlines()
    declarations = dict.fromkeys(line for line in lines if line.startswith("declare "))
    return "\n".join([*(line for line in lines if line not in declarations), *declarations])


def _definitions(path: VectorPath) -> Any:
    module = ir.Module()

    def define(name: str, body: Callable[..., Value], vector: Any, result: Any, *parameters: Any) -> None:
        function = ir.Function(module, ir.FunctionType(result, parameters), f"{name}.{vector.count}")
        function.attributes.add("alwaysinline")
        builder = ir.IRBuilder(function.append_basic_block())
        value = body(builder, vector, *function.args)
        builder.ret_void() if value is None else builder.ret(value)

    for vector in map(WordVector, _WIDTHS):
        define("splat", _splat, vector, vector, WORD)
        define("lane_numbers", _lane_numbers, vector, vector)
        define("transpose_words", _transpose_words, vector, ir.VoidType(), WORD.as_pointer(), WORD)
    vector = WordVector(path.lanes)
    pack = {8: _pack_avx512, 4: _pack_avx2, 1: _pack_one_lane}[path.lanes]
    define("pack", pack, vector, vector, vector, WORD)
    return module


def _splat(builder: Any, vector: Any, word: Value) -> Value:
    in_first_lane = builder.insert_element(vector(None), word, HALF_WORD(0))
    always_the_first = ir.VectorType(HALF_WORD, vector.count)([0] * vector.count)
    return builder.shuffle_vector(in_first_lane, in_first_lane, always_the_first)


def _lane_numbers(_builder: Any, vector: Any) -> Value:
    return vector(list(range(vector.count)))


def _transpose_words(builder: Any, vector: Any, first_row: Value, apart: Value) -> None:
    """Each step swaps the odd runs of `gap` words in one row with the even runs in the row `gap` below it."""
    lanes = vector.count
    starts = (builder.gep(first_row, [builder.mul(apart, WORD(row))], inbounds=True) for row in range(lanes))
    pointers = [builder.bitcast(start, vector.as_pointer()) for start in starts]
    rows = [builder.load(pointer, align=1) for pointer in pointers]
    order = ir.VectorType(HALF_WORD, lanes)
    for gap in (2**step for step in range(lanes.bit_length() - 1)):
        # A shuffle numbers the second vector's lanes on from the first's.
        upper_order = order([lanes + lane - gap if lane & gap else lane for lane in range(lanes)])
        lower_order = order([lanes + lane if lane & gap else lane + gap for lane in range(lanes)])
        for row in (row for row in range(lanes) if not row & gap):
            upper, lower = rows[row], rows[row + gap]
            rows[row] = builder.shuffle_vector(upper, lower, upper_order)
            rows[row + gap] = builder.shuffle_vector(upper, lower, lower_order)
    for pointer, words in zip(pointers, rows, strict=True):
        builder.store(words, pointer, align=1)


def _pack_avx512(builder: Any, vector: Any, words: Value, chosen: Value) -> Value:
    mask = builder.bitcast(builder.trunc(chosen, BYTE), ir.VectorType(BIT, vector.count))
    return call(builder, "llvm.x86.avx512.mask.compress.v8i64", vector, words, words, mask)


def _pack_avx2(builder: Any, vector: Any, words: Value, chosen: Value) -> Value:
    """AVX2 can put half words in any order, and a table has the order for each choice of lanes."""
    half_words = ir.VectorType(HALF_WORD, 2 * vector.count)
    orders = [half_words(_packing_order(choice, vector.count)) for choice in range(1 << vector.count)]
    table = ir.GlobalVariable(builder.module, ir.ArrayType(half_words, len(orders)), "pack_orders")
    table.initializer, table.global_constant = table.value_type(orders), True
    order = builder.load(builder.gep(table, [WORD(0), chosen], inbounds=True))
    unpacked = builder.bitcast(_opaque(builder, words), half_words)
    packed = call(builder, "llvm.x86.avx2.permd", half_words, unpacked, order)
    return builder.bitcast(packed, vector)


def _opaque(builder: Any, words: Value) -> Value:
    """Hide how `words` was made. LLVM would otherwise pack both operands of an exclusive or, in place of its result."""
    no_instruction, same_register = "", "=x,0"
    type_ = ir.FunctionType(words.type, [words.type])
    return builder.asm(type_, no_instruction, same_register, [words], side_effect=False)


def _packing_order(chosen: int, lanes: int) -> list[int]:
    """The half words of the chosen lanes, and then any others."""
    order = [half for half in range(2 * lanes) if chosen & (1 << (half // 2))]
    return order + [0] * (2 * lanes - len(order))


def _pack_one_lane(_builder: Any, _vector: Any, words: Value, _chosen: Value) -> Value:
    return words  # it is always written, and is overwritten next unless it was chosen
