"""Fill part of the table: for each label of one list and each of the other, count the pairs of slabs that fit.

The arena holds the two lists, then the part of the stream that one class must meet, and then whatever the sieve needs.
"""

from ferz.kernels.colours.dense import match_densely
from ferz.kernels.colours.hits import move_hits, start_counting
from ferz.kernels.colours.layout import CLASS_BITS, CLASSES, LABEL_BITS
from ferz.kernels.colours.lists import Side, label_count, list_by_class, list_slabs, of_class, write_offsets
from ferz.kernels.colours.lookups import pick_bits
from ferz.kernels.colours.memory import QUICK_PLANES, Workspace
from ferz.kernels.colours.slabs import NO_ROOM
from ferz.kernels.colours.sparse import match_sparsely
from ferz.kernels.colours.table import CUT, STREAM, find_runs
from ferz.kernels.colours.tallies import move_tallies, vector_bits
from ferz.kernels.joining.sieve import SieveSettings, next_block, start_sieving
from ferz.kernels.joining.spans import MAX_GAP, Span, after, length, select
from ferz.kernels.registry import entry, inlined, kernel
from ferz.kernels.vectors import popcount

_STREAM_COPIES = 3
_CUT_COPIES = 2
"""The room that each list needs. A class copies the stream, and the sieve's copies of both halve at each step."""


@inlined
def _start(cut_side: Side, stream_side: Side, unit_bits: int, work: Workspace) -> Span:
    """Return the room for the stream."""
    start_counting(work.hits, label_count(stream_side), unit_bits)
    write_offsets(cut_side, work.table.offsets[CUT])
    write_offsets(stream_side, work.table.offsets[STREAM])
    find_runs(work.table, label_count(stream_side))
    return Span(0, len(work.arena) // (_STREAM_COPIES + _CUT_COPIES))


@inlined
def _list_cut(side: Side, stream: Span, work: Workspace) -> int:
    """Return where the arena is free after the cut list, or NO_ROOM if there is none for either list."""
    if stream.end == NO_ROOM:
        return NO_ROOM
    words = (len(work.arena) - _STREAM_COPIES * (length(stream) + MAX_GAP)) // _CUT_COPIES
    end = list_by_class(side, Span(after(stream), after(stream) + words), work.class_edges[CUT], work)
    return NO_ROOM if end == NO_ROOM else after(Span(0, end))


@entry
def join_densely(cut_side: Side, stream_side: Side, work: Workspace) -> bool:
    """Each side has from 1 to MAX_LABELS labels, and a streamed slab at most MAX_QUEENS.

    Return whether there was room. If not, the table is as it was.
    """
    bits_for_picks = pick_bits(popcount(stream_side.row_words[0]))
    room = _start(cut_side, stream_side, QUICK_PLANES, work)
    stream = Span(0, list_slabs(stream_side, bits_for_picks, False, room, work))
    free = _list_cut(cut_side, stream, work)
    if free == NO_ROOM:
        return False
    settings = SieveSettings(vector_bits(), CLASS_BITS + bits_for_picks, may_swap=False)
    for held in range(CLASSES):
        slabs = of_class(work.class_edges[CUT], held)
        if not length(slabs):
            continue
        fitting = select(work.arena, stream, held, 0, free)
        depth = start_sieving(work.sieve, slabs, fitting, after(fitting))
        while True:
            depth, block, thinned, _ = next_block(work.arena, work.sieve, settings, depth)
            if not length(block):
                break
            match_densely(work.arena[block.start : block.end], stream_side, thinned.start, work)
    move_tallies(work, label_count(cut_side), label_count(stream_side))
    move_hits(work.hits, label_count(cut_side), work.table)
    return True


@kernel
def _classes_that_fit(held: int, start: int, work: Workspace) -> Span:
    """Copy to `start` the slabs of the stream whose classes have none of these diagonals."""
    end = start
    for other in range(CLASSES):
        if not other & held:
            end = select(work.arena, of_class(work.class_edges[STREAM], other), 0, 0, end).end
    return Span(start, end)


@entry
def join_sparsely(cut_side: Side, stream_side: Side, work: Workspace) -> bool:
    """As `join_densely`, for any number of queens."""
    arena = work.arena
    room = _start(cut_side, stream_side, 0, work)
    stream = Span(0, list_by_class(stream_side, room, work.class_edges[STREAM], work))
    free = _list_cut(cut_side, stream, work)
    if free == NO_ROOM:
        return False
    settings = SieveSettings(vector_bits(), LABEL_BITS, may_swap=True)
    for held in range(CLASSES):
        slabs = of_class(work.class_edges[CUT], held)
        if not length(slabs):
            continue
        fitting = _classes_that_fit(held, free, work)
        depth = start_sieving(work.sieve, slabs, fitting, after(fitting))
        while True:
            depth, block, thinned, swapped = next_block(arena, work.sieve, settings, depth)
            if not length(block):
                break
            match_sparsely(arena[block.start : block.end], arena[thinned.start : thinned.end], swapped, work)
    move_hits(work.hits, label_count(cut_side), work.table)
    return True
