"""Match a block of odd slabs with a stream of even ones, and add the pairs that fit to the tallies of their labels.

To pick the pairs out one by one would cost more than finding them does. Instead, each slab of the block has a quick
counter, in four planes of bits, which adds up its partners of one label. Once the stream has passed, the counters of
all its labels are transposed. That gives each slab of the block four vectors to add to the tally of its own label.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Words, Words2D
from ferz.kernels.bits import WORD_BITS, without_lowest
from ferz.kernels.colours.layout import NO_RANK
from ferz.kernels.colours.memory import GROUP, INDEX_BITS, LABELS, QUICK_PLANES, SQUARE_ROWS, Workspace
from ferz.kernels.colours.slabs import NO_ROWS_YET
from ferz.kernels.colours.tables import fill_tables, partners, tables_for, transpose_block
from ferz.kernels.colours.tallies import Counters, add_counts, add_sixteen, full_add
from ferz.kernels.joining.transpose import transpose
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import (
    WIDE_LANES,
    Vector,
    is_zero,
    load,
    lowest_bit,
    popcount,
    splat,
    store,
    transpose_words,
    unsigned,
)

END_OF_LABEL = NO_RANK
"""The word that follows each label's slabs in a stream. No slab has this pick, and the sieve never drops it.

Nothing ever writes its entry in the first table. That stays zero, so this word has no partners.
"""
ROW_WORDS_PER_SQUARE = WORD_BITS // GROUP


class MatchInputs(NamedTuple):
    """What `match` needs to know of the two lists, which is the same for every block.

    A word of a block has a slab's place in `odd_signatures`, then its label, then its busiest diagonals. A word of the
    stream has a slab's picks, then its busiest diagonals.
    """

    colour: int
    odd_signatures: Words
    squares: Words2D  # of the even rows
    columns: int  # how many ranks those have
    row_words: Words  # of the stream, as many as make a vector's worth of labels at most
    column_words: int  # how many the stream has


@inlined
def _label_of(odd_slab: int) -> int:
    return (odd_slab >> INDEX_BITS) & (LABELS - 1)


@inlined
def _count_at(plane: int, square: int, row: int) -> int:
    """A plane of `Workspace.counts` has a square of 64 rows for each lane of a vector."""
    return ((plane * WIDE_LANES + square) * SQUARE_ROWS + row) * WIDE_LANES


@inlined
def _store_counters(counts: Words, even_label: int, counters: Counters) -> None:
    square = unsigned(even_label) // WORD_BITS
    row = unsigned(even_label) % WORD_BITS
    store(counts, _count_at(0, square, row), counters.ones)
    store(counts, _count_at(1, square, row), counters.twos)
    store(counts, _count_at(2, square, row), counters.fours)
    store(counts, _count_at(3, square, row), counters.eights)


@inlined
def _load_counters(counts: Words, square: int, row: int) -> Counters:
    return Counters(
        load(counts, _count_at(0, square, row), WIDE_LANES),
        load(counts, _count_at(1, square, row), WIDE_LANES),
        load(counts, _count_at(2, square, row), WIDE_LANES),
        load(counts, _count_at(3, square, row), WIDE_LANES),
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
def _count_labels(
    inputs: MatchInputs, block: Words, at: int, first_label: int, table_count: int, work: Workspace
) -> int:
    """Count the partners of one word of rows, whose slabs start at `arena[at]`. Return where they end."""
    arena = work.arena
    for label in range(first_label, first_label + inputs.column_words):
        start = at
        counters = _all_zero()
        ever_wrapped = splat(0, WIDE_LANES)
        while arena[unsigned(at)] != END_OF_LABEL:
            # Two at a time share the carrying. If the second is the end of the label, it has no partners.
            first = arena[unsigned(at)]
            second = arena[unsigned(at + 1)]
            partners_of_first = partners(work.tables, first, table_count)
            counters, wrapped = _plus(counters, partners_of_first, partners(work.tables, second, table_count))
            ever_wrapped |= wrapped
            at += 1
            if second == END_OF_LABEL:
                break
            at += 1
        _store_counters(work.counts, label, counters)
        if not is_zero(ever_wrapped):
            _make_up_for_wrapping(inputs, block, arena[start:at], label, work)
        at += 1
    return at


@kernel
def _make_up_for_wrapping(inputs: MatchInputs, block: Words, slabs: Words, even_label: int, work: Workspace) -> None:
    """Count one label again, to see just which counters wrap round, and how often."""
    table_count = tables_for(popcount(inputs.row_words[0]))
    counters = _all_zero()
    for slab in slabs:
        counters, wrapped = _plus(counters, partners(work.tables, slab, table_count), splat(0, WIDE_LANES))
        if is_zero(wrapped):
            continue
        store(work.spare, 0, wrapped)
        for lane in range(WIDE_LANES):
            places = work.spare[lane]
            while places:
                odd_slab = block[WIDE_LANES * lowest_bit(places) + lane]
                add_sixteen(work, inputs.colour, _label_of(odd_slab), even_label)
                places = without_lowest(places)


@kernel
def _count_row_word(inputs: MatchInputs, block: Words, at: int, row_word: int, work: Workspace) -> int:
    rows = inputs.row_words[row_word]
    rows_before = inputs.row_words[row_word - 1] if row_word else NO_ROWS_YET
    fill_tables(work, inputs.squares, inputs.columns, rows, rows_before)
    first_label = GROUP * row_word
    # With a constant number of tables, LLVM drops the needless lookups.
    table_count = tables_for(popcount(rows))
    if table_count == 2:
        return _count_labels(inputs, block, at, first_label, 2, work)
    if table_count == 3:
        return _count_labels(inputs, block, at, first_label, 3, work)
    if table_count == 4:
        return _count_labels(inputs, block, at, first_label, 4, work)
    return _count_labels(inputs, block, at, first_label, table_count, work)


@kernel
def _add_to_tallies(colour: int, block: Words, work: Workspace) -> None:
    """Finish the transposition, which has been done within each square, and add each slab's counts to its tally."""
    counts = work.counts
    for row in range((len(block) + WIDE_LANES - 1) // WIDE_LANES):
        for plane in range(QUICK_PLANES):
            transpose_words(counts, _count_at(plane, 0, row), SQUARE_ROWS * WIDE_LANES, WIDE_LANES)
        for square in range(min(WIDE_LANES, len(block) - WIDE_LANES * row)):
            add_counts(work, colour, _label_of(block[WIDE_LANES * row + square]), _load_counters(counts, square, row))


@kernel
def match(inputs: MatchInputs, block: Words, stream_start: int, work: Workspace) -> None:
    """Add to the tallies each pair, from `block` and the stream at `arena[stream_start]`, that shares no diagonal."""
    transpose_block(block, inputs.odd_signatures, work)
    at = stream_start
    for square in range(WIDE_LANES):
        first_row_word = ROW_WORDS_PER_SQUARE * square
        for row_word in range(first_row_word, first_row_word + ROW_WORDS_PER_SQUARE):
            labels_used = 0
            if row_word < len(inputs.row_words):
                at = _count_row_word(inputs, block, at, row_word, work)
                labels_used = inputs.column_words
            for unused in range(labels_used, GROUP):
                _store_counters(work.counts, GROUP * row_word + unused, _all_zero())
        if first_row_word < len(inputs.row_words):
            for plane in range(QUICK_PLANES):
                transpose(work.counts, _count_at(plane, square, 0), splat(0, WIDE_LANES))
    _add_to_tallies(inputs.colour, block, work)
