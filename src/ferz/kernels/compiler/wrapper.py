"""Give an entry the C signature that `machine/calling.py` describes, in place of Numba's own convention."""

from collections.abc import Iterator
from itertools import count
from typing import Any, get_args

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.np.arrayobj import populate_array

from ferz.kernels.arrays import Array
from ferz.kernels.compiler.widths import WORD
from ferz.kernels.machine.calling import Convention, Kind, parts_of

_STATUS = ir.IntType(32)
_C_FUNCTION = ir.FunctionType(_STATUS, [WORD.as_pointer(), WORD.as_pointer()])
SCALARS = {int: types.int64, bool: types.boolean, type(None): types.none}


def signature_of(convention: Convention) -> Any:
    return _numba_type(convention.result)(*map(_numba_type, convention.parameters))


def wrap(compiled: Any, symbol: str) -> Any:
    """A module with a C function, named `symbol`, that calls what Numba `compiled`."""
    context, signature = compiled.target_context, compiled.signature
    module = context.create_module(symbol)
    function = ir.Function(module, _C_FUNCTION, symbol)
    builder = ir.IRBuilder(function.append_basic_block())
    argument_places, result_places = (_places(builder, block) for block in function.args)

    words = map(builder.load, argument_places)
    arguments = [_read(context, builder, type_, words) for type_ in signature.args]
    callee = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(builder, callee, signature.return_type, signature.args, arguments)
    _write(builder, signature.return_type, result, result_places)
    builder.ret(builder.zext(status.is_error, _STATUS))
    return module


def _numba_type(kind: Kind) -> Any:
    if kind in SCALARS:
        return SCALARS[kind]
    if get_args(kind):
        return types.BaseTuple.from_types([_numba_type(part) for part in parts_of(kind)])
    if issubclass(kind, tuple):
        return types.BaseTuple.from_types([_numba_type(part) for part in parts_of(kind)], kind)
    if issubclass(kind, Array):
        item = np.dtype([(field, kind.code) for field in kind.fields] or kind.code, align=True)
        return types.Array(numba.from_dtype(item), kind.dimensions, "C")
    raise TypeError(f"an entry cannot take or return {kind}")


def _places(builder: Any, block: Any) -> Iterator[Any]:
    """The address of each word of a block in turn."""
    return (builder.gep(block, [WORD(at)]) for at in count())


def _read(context: Any, builder: Any, type_: Any, words: Iterator[Any]) -> Any:
    if isinstance(type_, types.BaseTuple):
        return context.make_tuple(builder, type_, [_read(context, builder, part, words) for part in type_])
    if isinstance(type_, types.Array):
        return _read_array(context, builder, type_, words)
    word = next(words)
    return builder.icmp_signed("!=", word, WORD(0)) if type_ == types.boolean else word


def _read_array(context: Any, builder: Any, type_: Any, words: Iterator[Any]) -> Any:
    array = context.make_array(type_)(context, builder)
    data = builder.inttoptr(next(words), array.data.type)
    shape = [next(words) for _ in range(type_.ndim)]
    item_size = WORD(context.get_abi_sizeof(context.get_data_type(type_.dtype)))
    strides = [item_size]
    for extent in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], extent))
    populate_array(array, data=data, shape=shape, strides=strides, itemsize=item_size, meminfo=None)
    return array._getvalue()


def _write(builder: Any, type_: Any, value: Any, places: Iterator[Any]) -> None:
    if isinstance(type_, types.BaseTuple):
        for at, part in enumerate(type_):
            _write(builder, part, builder.extract_value(value, at), places)
    elif type_ != types.none:
        builder.store(builder.zext(value, WORD), next(places))
