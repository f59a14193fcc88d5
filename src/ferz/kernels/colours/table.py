"""The table of ways, and adding a join's counts to it.

The table is far larger than a processor's caches. So a join keeps its counts elsewhere, a byte for each pair of labels,
and only what overflows a byte goes into the table before the end.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Ints, Words2D
from ferz.kernels.bits import WORD_BYTES, bit, low_bits
from ferz.kernels.colours.layout import MAX_LABELS
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import prefetch, unsigned

CUT, STREAM = 0, 1
"""The two lists of a join."""
BYTE_BITS = 8
COUNT_BITS = 20
"""Bits of a count. The bytes that are added last may take it to one more, and 2**20 products then fit in 62 bits."""


class Table(NamedTuple):
    ways: Ints  # to place a colour, for each choice of its rows and columns
    offsets: Words2D  # [list, label]: those of two labels add up to a place in `ways`. A few spare ones follow
    has_overflowed: Bytes  # one flag


def new_table(size: int) -> Table:
    return Table(Ints(size), Words2D(2, MAX_LABELS + WORD_BYTES), Bytes(1))


@kernel
def add_overflow(table: Table, cut_label: int, stream_label: int, unit: int) -> None:
    """Add what a byte lost when it wrapped round, if it counts in such units."""
    place = table.offsets[CUT, cut_label] + table.offsets[STREAM, stream_label]
    table.ways[place] += unit * bit(BYTE_BITS)
    if table.ways[place] >> COUNT_BITS:
        table.has_overflowed[0] = True


@inlined
def add_bytes(table: Table, cut_label: int, first_stream_label: int, counts: int, unit: int) -> None:
    """Add a word of counts, for a label of the cut list and eight of the stream."""
    cut_offset = table.offsets[CUT, unsigned(cut_label)]
    next_offset = table.offsets[CUT, unsigned(cut_label + 1)]
    prefetch(table.ways, next_offset + table.offsets[STREAM, unsigned(first_stream_label)])  # for the next label
    for byte in range(WORD_BYTES):
        place = cut_offset + table.offsets[STREAM, unsigned(first_stream_label + byte)]
        table.ways[unsigned(place)] += unit * ((counts >> (byte * BYTE_BITS)) & low_bits(BYTE_BITS))
