"""Parts: the shares of a job's batches that separate machines take."""

from operator import index
from typing import NamedTuple

from ferz.counting.plans.job import Kind
from ferz.errors import InputError


class Part(NamedTuple):
    number: int
    """From 1."""
    parts: int


WHOLE = Part(1, 1)


def checked_part(part: tuple[int, int] | None) -> Part:
    if part is None:
        return WHOLE
    refusal = InputError(f"a part is I of K, with I from 1 to K, not {part}")
    try:
        number, parts = map(index, part)
    except (TypeError, ValueError):
        raise refusal from None
    if not 1 <= number <= parts:
        raise refusal
    return Part(number, parts)


def batches_of(kind: Kind, batches: int, part: Part) -> range:
    """A count's parts take turns, which evens out their times. A list's are consecutive, so that they join up."""
    if kind == "count":
        return range(part.number - 1, batches, part.parts)
    start = (part.number - 1) * batches // part.parts
    stop = part.number * batches // part.parts
    return range(start, stop)
