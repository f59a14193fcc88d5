"""Count single bits of vectors, each for a label of the cut list and one of the stream.

A loop over each vector's bits would often guess its end wrongly, and each addition would wait for memory. So the lanes
that have any bits wait in a queue, and are then taken in rounds, one bit from each.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Records, Words
from ferz.kernels.bits import WORD_BITS, WORD_BYTES, low_bits, plus_one_if, round_up, without_lowest
from ferz.kernels.colours.layout import MAX_LABELS
from ferz.kernels.colours.table import BYTE_BITS, CUT, Table, add_bytes, add_overflow
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import (
    LANES,
    WIDE_LANES,
    WIDEST,
    Vector,
    append,
    count_up,
    equal_lanes,
    lane_sum,
    load,
    lowest_bit,
    prefetch,
    splat,
    store,
    unsigned,
)

_LANES_BEFORE_ADDING = 1024


class _Join(Records):
    fields = (
        "row_length",  # of `counts`
        "unit_bits",  # a count of 1 stands for 2**unit_bits pairs of slabs
        "has_hits",
    )


class Hits(NamedTuple):
    bits: Words  # a lane of a vector
    tags: Words  # the vector's offset in `counts`, times WIDEST, plus the lane's number
    places: Words  # in `counts`, for one round
    vector: Words
    counts: Bytes  # [cut label, stream label]
    join: _Join  # one entry


def new_hits() -> Hits:
    capacity = _LANES_BEFORE_ADDING + 2 * WIDEST
    return Hits(Words(capacity), Words(capacity), Words(capacity), Words(WIDEST), Bytes(MAX_LABELS**2), _Join(1))


@inlined
def start_counting(hits: Hits, stream_labels: int, unit_bits: int) -> None:
    hits.join[0]["row_length"] = round_up(stream_labels, WORD_BYTES)
    hits.join[0]["unit_bits"] = unit_bits
    hits.join[0]["has_hits"] = False


@inlined
def stride_of(hits: Hits, side: int) -> int:
    """What a label of that list is multiplied by, to give its offset in `counts`."""
    stride: int = hits.join[0]["row_length"] if side == CUT else 1
    return stride


@inlined
def queue_hits(hits: Hits, queued: int, vector: Vector, offset: int) -> int:
    """Add a vector to a queue that is not full, and return the new length."""
    store(hits.vector, 0, vector)
    for lane in range(0, WIDE_LANES, LANES):
        bits = load(hits.vector, lane, LANES)
        with_any = equal_lanes(bits, splat(0, LANES)) ^ low_bits(LANES)
        append(hits.tags, queued, count_up(offset * WIDEST + lane, LANES), with_any)
        queued = append(hits.bits, queued, bits, with_any)
    return queued


@inlined
def is_full(queued: int) -> bool:
    return queued > _LANES_BEFORE_ADDING


@kernel
def add_hits(hits: Hits, queued: int, bit_offsets: Words, amount: int, table: Table) -> int:
    """Add `amount` for each bit, at its vector's offset plus its own. Return the queue's new length, which is 0."""
    while queued:
        hits.join[0]["has_hits"] = True
        kept = 0
        for at in range(queued):
            bits = hits.bits[at]
            tag = unsigned(hits.tags[at])
            place = tag // WIDEST + bit_offsets[unsigned(tag % WIDEST * WORD_BITS + lowest_bit(bits))]
            prefetch(hits.counts, place)
            hits.places[at] = place
            hits.bits[unsigned(kept)] = without_lowest(bits)
            hits.tags[unsigned(kept)] = tag
            kept = plus_one_if(kept, without_lowest(bits) != 0)
        for at in range(queued):
            place = hits.places[at]
            count = hits.counts[unsigned(place)] + amount
            hits.counts[unsigned(place)] = count
            if count >> BYTE_BITS:
                cut_label, stream_label = divmod(place, hits.join[0]["row_length"])
                add_overflow(table, cut_label, stream_label, hits.join[0]["unit_bits"])
        queued = kept
    return queued


@kernel
def move_hits(hits: Hits, cut_labels: int, table: Table) -> None:
    """Add the counts to the table, and leave them 0."""
    if not hits.join[0]["has_hits"]:
        return
    row_length = hits.join[0]["row_length"]
    for cut_label in range(cut_labels):
        for first in range(0, row_length, WORD_BYTES):
            counts = lane_sum(load(hits.counts, cut_label * row_length + first, 1))
            if counts:
                add_bytes(table, cut_label, first, counts, hits.join[0]["unit_bits"])
                store(hits.counts, cut_label * row_length + first, splat(0, 1))
