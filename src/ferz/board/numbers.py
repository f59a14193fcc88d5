"""Whole numbers as callers give them."""

from operator import index

from ferz.errors import InputError


def whole_number(value: object, what: str) -> int:
    """`value` as a plain int. A NumPy integer will do, and a bool will not. `what` names it in the error."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        try:
            return index(value)
        except TypeError:  # every NumPy array has `__index__`, but only a lone integer honours it
            pass
    raise InputError(f"{what} must be a whole number, not {value!r}")


def from_zero_up(number: int, what: str) -> int:
    refusal = InputError(f"{what} must be a whole number from 0 up, not {number!r}")
    try:
        whole = index(number)
    except TypeError:
        raise refusal from None
    if whole < 0:
        raise refusal
    return whole
