"""Lists of words in a thread's arena. They are laid one after another, like a stack."""

from typing import NamedTuple

from ferz.kernels.arrays import Words
from ferz.kernels.bits import low_bits, round_down, round_up
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import LANES, WIDEST, Vector, append, equal_lanes, load, splat

MAX_GAP = 2 * WIDEST
"""`after` leaves no more words than this between two lists."""


class Span(NamedTuple):
    """Where a list starts and ends in the arena."""

    start: int
    end: int


@inlined
def length(span: Span) -> int:
    return span.end - span.start


@inlined
def after(span: Span) -> int:
    """Where the next list can start: on a cache line, and clear of the scraps that `append` leaves."""
    return round_up(span.end + WIDEST, WIDEST)


@inlined
def end_of_whole_vectors(span: Span) -> int:
    """Fewer than `LANES` words of the list lie past this."""
    return span.start + round_down(length(span), LANES)


@inlined
def lanes_with(words: Vector, mask: int, value: int) -> int:
    """A bit for each of `words` that has `value` under `mask`."""
    return equal_lanes(words & splat(mask, LANES), splat(value, LANES))


@kernel
def select(arena: Words, source: Span, mask: int, value: int, start: int) -> Span:
    """Copy to `start` the words that have `value` under `mask`."""
    end = start
    tail = end_of_whole_vectors(source)
    for at in range(source.start, tail, LANES):
        words = load(arena, at, LANES)
        end = append(arena, end, words, lanes_with(words, mask, value))
    words = load(arena, tail, LANES)
    in_list = low_bits(source.end - tail)
    end = append(arena, end, words, lanes_with(words, mask, value) & in_list)
    return Span(start, end)
