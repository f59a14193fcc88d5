"""Match a block with a stream where many pairs fit, and add those to the tallies of their labels.

To pick the pairs out one by one would cost more than finding them does. Instead, each slab of the block has a quick
counter, in four planes of bits, which adds up its partners of one label. Once a band of labels has passed, their
counters are transposed. That gives each slab of the block four vectors to add to the tally of its own label.
"""

from ferz.kernels.arrays import Words
from ferz.kernels.bits import WORD_BITS, round_up
from ferz.kernels.colours.blocks import load_block
from ferz.kernels.colours.hits import add_hits, is_full, queue_hits, stride_of
from ferz.kernels.colours.layout import LABEL_MASK
from ferz.kernels.colours.lists import END_OF_LABEL, Side, label_count
from ferz.kernels.colours.lookups import fill_lookups, lookups_for, partners
from ferz.kernels.colours.memory import QUICK_PLANES, SQUARE_ROWS, TALLY_PLANES, Workspace
from ferz.kernels.colours.slabs import NO_ROWS_YET
from ferz.kernels.colours.table import CUT
from ferz.kernels.colours.tallies import Counters, add_counters, full_add, prefetch_tally, vector_bits
from ferz.kernels.joining.spans import Span
from ferz.kernels.joining.transpose import transpose
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import (
    WIDE_LANES,
    Vector,
    is_zero,
    load,
    popcount,
    splat,
    store,
    transpose_words,
    unsigned,
)

# `hits` counts the times that a quick counter wraps round, and the carries out of the tallies in the same unit.
_WRAPS_PER_CARRY = 2 ** (TALLY_PLANES - QUICK_PLANES)
_SLABS_AHEAD = 8  # how early a tally is fetched


@inlined
def _counter_at(plane: int, square: int, row: int) -> int:
    """A plane of `Workspace.counters` has a square of 64 rows for each lane of a vector."""
    return ((plane * WIDE_LANES + square) * SQUARE_ROWS + row) * WIDE_LANES


@inlined
def _store_counters(planes: Words, label: int, counters: Counters) -> None:
    square = unsigned(label) // WORD_BITS % WIDE_LANES
    row = unsigned(label) % WORD_BITS
    store(planes, _counter_at(0, square, row), counters.ones)
    store(planes, _counter_at(1, square, row), counters.twos)
    store(planes, _counter_at(2, square, row), counters.fours)
    store(planes, _counter_at(3, square, row), counters.eights)


@inlined
def _load_counters(planes: Words, square: int, row: int) -> Counters:
    return Counters(
        load(planes, _counter_at(0, square, row), WIDE_LANES),
        load(planes, _counter_at(1, square, row), WIDE_LANES),
        load(planes, _counter_at(2, square, row), WIDE_LANES),
        load(planes, _counter_at(3, square, row), WIDE_LANES),
    )


@inlined
def _all_zero() -> Counters:
    zero = splat(0, WIDE_LANES)
    return Counters(zero, zero, zero, zero)


@inlined
def _plus(counters: Counters, chosen: Vector, also_chosen: Vector) -> tuple[Counters, Vector]:
    """Add 1 to the counters that each vector has a bit for. Return them all, and those that wrapped round."""
    ones, into_twos = full_add(counters.ones, chosen, also_chosen)
    into_fours = counters.twos & into_twos
    into_eights = counters.fours & into_fours
    wrapped = counters.eights & into_eights
    return Counters(
        ones, counters.twos ^ into_twos, counters.fours ^ into_fours, counters.eights ^ into_eights
    ), wrapped


@inlined
def _count_labels(at: int, labels: Span, lookup_count: int, work: Workspace) -> int:
    arena = work.arena
    queued = 0
    for label in range(labels.start, labels.end):
        counters = _all_zero()
        while arena[unsigned(at)] != END_OF_LABEL:
            # Two at a time share the carrying. If the second is the end of the label, it has no partners.
            first = arena[unsigned(at)]
            second = arena[unsigned(at + 1)]
            partners_of_first = partners(work.lookups, first, lookup_count)
            counters, wrapped = _plus(counters, partners_of_first, partners(work.lookups, second, lookup_count))
            if not is_zero(wrapped):
                queued = _note_wrapping(wrapped, label, queued, work)
            at += 1
            if second == END_OF_LABEL:
                break
            at += 1
        _store_counters(work.counters, label, counters)
        at += 1
    if queued:
        add_hits(work.hits, queued, work.block_offsets, 1, work.table)
    return at


@inlined
def _note_wrapping(wrapped: Vector, label: int, queued: int, work: Workspace) -> int:
    queued = queue_hits(work.hits, queued, wrapped, label)
    if is_full(queued):
        return add_hits(work.hits, queued, work.block_offsets, 1, work.table)
    return queued


@kernel
def _count_run(at: int, labels: Span, lookup_count: int, work: Workspace) -> int:
    """Count the partners of some labels with one word of rows, whose slabs start at `arena[at]`. Return their end."""
    # With a constant number of lookups, LLVM drops the needless ones.
    if lookup_count == 2:
        return _count_labels(at, labels, 2, work)
    if lookup_count == 3:
        return _count_labels(at, labels, 3, work)
    if lookup_count == 4:
        return _count_labels(at, labels, 4, work)
    return _count_labels(at, labels, lookup_count, work)


@kernel
def _add_to_tallies(block: Words, last_label: int, work: Workspace) -> None:
    """Transpose the counters of the band that ends with this label, and add each slab's to its tally."""
    planes = work.counters
    band, last_in_band = divmod(last_label, vector_bits())
    for unused in range(last_in_band + 1, vector_bits()):
        _store_counters(planes, unused, _all_zero())
    for plane in range(QUICK_PLANES):
        for square in range(last_in_band // WORD_BITS + 1):
            transpose(planes, _counter_at(plane, square, 0), splat(0, WIDE_LANES))
    queued = 0
    for place in range(len(block)):
        row, lane = unsigned(place) // WIDE_LANES, unsigned(place) % WIDE_LANES
        if lane == 0:
            for plane in range(QUICK_PLANES):
                transpose_words(planes, _counter_at(plane, 0, row), SQUARE_ROWS * WIDE_LANES, WIDE_LANES)
        prefetch_tally(work.tallies, band, block[unsigned(min(place + _SLABS_AHEAD, len(block) - 1))] & LABEL_MASK)
        cut_label = block[place] & LABEL_MASK
        carries = add_counters(work.tallies, band, cut_label, _load_counters(planes, lane, row))
        if not is_zero(carries):
            offset = cut_label * stride_of(work.hits, CUT) + band * vector_bits()
            queued = queue_hits(work.hits, queued, carries, offset)
            if is_full(queued):
                queued = add_hits(work.hits, queued, work.band_offsets, _WRAPS_PER_CARRY, work.table)
    add_hits(work.hits, queued, work.band_offsets, _WRAPS_PER_CARRY, work.table)


@kernel
def match_densely(block: Words, stream: Side, at: int, work: Workspace) -> None:
    """Add to the tallies each pair, from `block` and the stream at `arena[at]`, that shares no diagonal."""
    load_block(block, stride_of(work.hits, CUT), work)
    lookup_count = lookups_for(popcount(stream.row_words[0]))
    label = 0
    rows_before = NO_ROWS_YET
    for rows in stream.row_words:
        fill_lookups(work, stream.squares, rows, rows_before)
        rows_before = rows
        end_of_word = label + len(stream.column_words)
        while label < end_of_word:
            end_of_band = min(round_up(label + 1, vector_bits()), label_count(stream))
            run = Span(label, min(end_of_word, end_of_band))
            at = _count_run(at, run, lookup_count, work)
            label = run.end
            if label == end_of_band:
                _add_to_tallies(block, label - 1, work)
