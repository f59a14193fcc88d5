"""How estimates are printed."""

import math
import sys
from collections.abc import Callable

from ferz.counting.intervals import Interval

_LABEL_WIDTH = 22
_SMALLEST_WITH_AN_EXPONENT = 1e9


def line(label: str, text: str) -> str:
    return f"{label:<{_LABEL_WIDTH}}{text}"


def interval_line(label: str, interval: Interval, in_words: Callable[[float], str]) -> str:
    value, low, high = map(in_words, interval)
    return line(label, f"{value}  (95%: {low} to {high})")


def count_in_words(count: float) -> str:
    return f"{count:,.0f}" if count < _SMALLEST_WITH_AN_EXPONENT else f"{count:.3e}"


def power_of_ten_in_words(log10: float) -> str:
    """As `count_in_words`, for a count that may be past a float's range."""
    if log10 < sys.float_info.max_10_exp:
        return count_in_words(10**log10)
    exponent = math.floor(log10)
    digits, _, carry = f"{10 ** (log10 - exponent):.3e}".partition("e")  # 9.9999 rounds to 1.000e+01
    return f"{digits}e+{exponent + int(carry)}"
