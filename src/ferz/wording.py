"""Putting numbers, times, sizes and lists into words, for messages."""

import math
import unicodedata
from collections.abc import Iterable
from itertools import groupby, islice

_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_YEAR = 365.25 * _DAY
_SECONDS_IN = {"years": _YEAR, "days": _DAY, "hours": _HOUR, "minutes": _MINUTE}
_LARGEST_SIZE_WITH_A_UNIT = 10**21  # few people know the units past EB


def counted(number: int, noun: str) -> str:
    """Put a number before a noun, as in "1 batch" or "1,024 batches"."""
    if number == 1:
        return f"{number:,} {noun}"
    ending = "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{ending}"


def duration(seconds: float) -> str:
    """Give a time in the longest unit of which there are at least two, as in "90 seconds" or "2.5 hours"."""
    for unit, length in _SECONDS_IN.items():
        if seconds >= 2 * length:
            return f"{_rounded(seconds / length)} {unit}"
    return f"{_rounded(seconds)} seconds"


def _rounded(amount: float) -> str:
    if amount >= 10:
        return f"{amount:,.0f}"
    if amount >= 1:
        return f"{amount:.1f}"
    return f"{amount:,.2f}"


def file_size(size: float) -> str:
    """Give a number of bytes to three digits, as in "12.3 MB"."""
    from humanize import naturalsize  # only a refusal names a size

    if size >= _LARGEST_SIZE_WITH_A_UNIT:
        return f"10^{round(math.log10(size))} bytes"
    return naturalsize(size, format="%.3g").replace("Byte", "byte")


def first_few(items: Iterable[object], total: int, shown: int = 10) -> str:
    """List the first of `total` items, as in "3, 5, 8 and 40 more"."""
    listed = [str(item) for item in islice(items, shown)]
    text = ", ".join(listed)
    if total > len(listed):
        text += f" and {total - len(listed):,} more"
    return text


def as_ranges(numbers: Iterable[int]) -> str:
    """List numbers as in "3,5-8,12"."""
    ranges = []
    for _, run in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        first, *others = (number for _, number in run)
        ranges.append(f"{first}-{others[-1]}" if others else str(first))
    return ",".join(ranges)


def printable(text: str) -> str:
    """Escape the control characters in a user's text, which could otherwise forge the next line of a result."""
    if text.isprintable():
        return text
    return "".join(each if _is_harmless(each) else each.encode("unicode_escape").decode() for each in text)


def _is_harmless(character: str) -> bool:
    return character.isprintable() or unicodedata.category(character) == "Zs"  # the spaces of other scripts
