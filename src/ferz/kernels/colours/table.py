"""The table of ways, and adding a join's counts to it.

The table is far larger than a processor's caches. So a join keeps its counts elsewhere, a byte for each pair of labels,
and only what overflows a byte goes into the table before the end.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Ints, Words2D
from ferz.kernels.bits import WORD_BYTES, bit, low_bits
from ferz.kernels.colours.layout import MAX_LABELS
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import load, prefetch, splat, store, unsigned, widen_bytes

CUT, STREAM = 0, 1
"""The two lists of a join."""
BYTE_BITS = 8
COUNT_BITS = 20
"""Bits of a count. The bytes that are added last may take it to one more, and 2**20 products then fit in 62 bits."""

_LANES_OF_PAIRS = 4


class Table(NamedTuple):
    ways: Ints  # to place a colour, for each choice of its rows and columns
    offsets: Words2D  # [list, label]: those of two labels add up to a place in `ways`. A few spare ones follow
    is_run: Bytes  # [eight labels of the stream]: whether their places lie side by side
    has_overflowed: Bytes  # one flag


def new_table(size: int) -> Table:
    return Table(Ints(size), Words2D(2, MAX_LABELS + WORD_BYTES), Bytes(MAX_LABELS // WORD_BYTES), Bytes(1))


@kernel
def add_overflow(table: Table, cut_label: int, stream_label: int, unit_bits: int) -> None:
    """Add what a byte lost when it wrapped round."""
    place = table.offsets[CUT, cut_label] + table.offsets[STREAM, stream_label]
    table.ways[place] += bit(BYTE_BITS + unit_bits)
    if table.ways[place] >> COUNT_BITS:
        table.has_overflowed[0] = True


@kernel
def find_runs(table: Table, stream_labels: int) -> None:
    offsets = table.offsets[STREAM]
    for first in range(0, stream_labels, WORD_BYTES):
        is_run = True
        for step in range(WORD_BYTES):
            is_run &= offsets[first + step] == offsets[first] + step
        table.is_run[first // WORD_BYTES] = is_run


@inlined
def add_bytes(table: Table, cut_label: int, first_stream_label: int, counts: int, unit_bits: int) -> None:
    """Add a word of counts, for a label of the cut list and eight of the stream. Their unit is `2**unit_bits`."""
    cut_offset = table.offsets[CUT, unsigned(cut_label)]
    first_offset = table.offsets[STREAM, unsigned(first_stream_label)]
    prefetch(table.ways, table.offsets[CUT, unsigned(cut_label + 1)] + first_offset)  # for the next label
    if table.is_run[unsigned(first_stream_label) // WORD_BYTES]:
        place = cut_offset + first_offset
        widened = widen_bytes(counts, _LANES_OF_PAIRS) << splat(unit_bits, _LANES_OF_PAIRS)
        store(table.ways, place, load(table.ways, place, _LANES_OF_PAIRS) + widened)
        return
    for byte in range(WORD_BYTES):
        place = cut_offset + table.offsets[STREAM, unsigned(first_stream_label + byte)]
        table.ways[unsigned(place)] += ((counts >> (byte * BYTE_BITS)) & low_bits(BYTE_BITS)) << unit_bits
