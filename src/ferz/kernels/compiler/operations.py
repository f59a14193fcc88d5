"""Teach Numba the operations of `vectors.py`: their types come from their annotations, and their code from a form."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from ferz.kernels.bits import WORD_BYTES
from ferz.kernels.compiler.widths import WORD, Value, WordVector
from ferz.kernels.compiler.wrapper import SCALARS
from ferz.kernels.vectors import Vector

_OPERATORS = {"and": "and_", "or": "or_", "xor": "xor", "add": "add", "lshift": "shl", "rshift": "lshr"}
"""Python's name for each operator of a vector, and llvmlite's."""


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        super().__init__(f"Vector{lanes}")
        self.llvm = WordVector(lanes)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.llvm)


class Site(NamedTuple):
    """The place in a kernel where an operation is used."""

    context: Any
    builder: Any
    signature: Any

    @property
    def vector(self) -> Any:
        """The LLVM type of the vector that the operation's last argument, `lanes`, asks for."""
        return _vector_with(self.signature.args[-1]).llvm

    def pointer(self, array: Value, at: Value, type_: Any) -> Value:
        """Where a value of `type_` starts in the operation's first argument. A checked build checks both its ends."""
        context, builder = self.context, self.builder
        array = context.make_array(self.signature.args[0])(context, builder, array)
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, at, array.nitems)
            if isinstance(type_, WordVector):
                items_per_word = WORD_BYTES // context.get_abi_sizeof(array.data.type.pointee)
                end = builder.add(at, builder.mul(WORD(type_.count), WORD(items_per_word)))
                cgutils.do_boundscheck(context, builder, builder.sub(end, WORD(1)), array.nitems)
        return builder.bitcast(builder.gep(array.data, [at], inbounds=True), type_.as_pointer())


def define(operation: Callable[..., Any], form: Callable[..., Value], result: Any = None) -> None:
    """Have `form` write the code of `operation`. `result` is its Numba type, if the annotation cannot say it."""
    hints = get_type_hints(operation)
    result_kind = hints.pop("return")

    def signature_for(*given: Any) -> Any:
        if len(given) != len(hints):
            return None
        typed = {name: _parameter_type(name, hints[name], type_) for name, type_ in zip(hints, given, strict=True)}
        if None in typed.values():
            return None
        return (result or SCALARS.get(result_kind) or _vector_result(typed))(*typed.values())

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Value:
        value = form(Site(context, builder, signature), *arguments)
        return context.get_dummy_value() if value is None else value

    _declare(operation, signature_for)
    lower_builtin(operation, types.VarArg(types.Any))(write)


def define_operators() -> None:
    for name, instruction in _OPERATORS.items():
        _define_operator(getattr(operator, f"__{name}__"), instruction)
        _define_operator(getattr(operator, f"__i{name}__"), instruction)


def _define_operator(symbol: Callable[..., Any], instruction: str) -> None:
    def signature_for(left: Any, right: Any) -> Any:
        return left(left, right) if isinstance(left, VectorType) and left == right else None

    def write(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Value:
        return getattr(builder, instruction)(*arguments)

    _declare(symbol, signature_for)
    lower_builtin(symbol, VectorType, VectorType)(write)


def _declare(function: Callable[..., Any], signature_for: Callable[..., Any]) -> None:
    """Tell Numba the types of `function`. `signature_for` takes those of a call, and returns None if they are wrong."""

    @infer_global(function)
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: Any, keywords: Any) -> Any:
            return None if keywords else signature_for(*arguments)


def _parameter_type(name: str, kind: Any, given: Any) -> Any:
    """The type that an argument is converted to, or None if it does not fit."""
    if name == "lanes":
        return given if isinstance(given, types.IntegerLiteral | VectorType) else None
    if kind in SCALARS:
        return SCALARS[kind] if isinstance(given, types.Integer | types.Boolean) else None
    return given if isinstance(given, VectorType if kind is Vector else types.Array) else None


def _vector_result(parameters: dict[str, Any]) -> Any:
    """A vector of as many words as `lanes` asks for, or else one like the first vector argument."""
    if "lanes" in parameters:
        return _vector_with(parameters["lanes"])
    return next(type_ for type_ in parameters.values() if isinstance(type_, VectorType))


def _vector_with(lanes: Any) -> VectorType:
    return lanes if isinstance(lanes, VectorType) else VectorType(lanes.literal_value)
