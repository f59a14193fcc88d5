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


@inlined
def _has_room_to_sieve(cut: Span, stream: Span, work: Workspace) -> bool:
    """A class takes a copy of the stream, and the sieve's copies of both lists shrink by about half at each step."""
    room_needed = length(cut) + 2 * length(stream) + 4 * MAX_GAP
    return stream.end != NO_ROOM and stream.end + room_needed <= len(work.arena)


@inlined
def _start(cut_side: Side, stream_side: Side, unit_bits: int, work: Workspace) -> Span:
    start_counting(work.hits, label_count(stream_side), unit_bits)
    write_offsets(cut_side, work.table.offsets[CUT])
    write_offsets(stream_side, work.table.offsets[STREAM])
    find_runs(work.table, label_count(stream_side))
    return Span(0, list_by_class(cut_side, 0, work.class_edges[CUT], work))


@entry
def join_densely(cut_side: Side, stream_side: Side, work: Workspace) -> bool:
    """Each side has from 1 to MAX_LABELS labels, and a streamed slab at most MAX_QUEENS.

    Return whether there was room. If not, the table is as it was.
    """
    cut = _start(cut_side, stream_side, QUICK_PLANES, work)
    if cut.end == NO_ROOM:
        return False
    bits_for_picks = pick_bits(popcount(stream_side.row_words[0]))
    stream = Span(after(cut), list_slabs(stream_side, bits_for_picks, after(cut), work))
    if not _has_room_to_sieve(cut, stream, work):
        return False
    settings = SieveSettings(vector_bits(), CLASS_BITS + bits_for_picks, may_swap=False)
    for held in range(CLASSES):
        slabs = of_class(work.class_edges[CUT], held)
        if not length(slabs):
            continue
        fitting = select(work.arena, stream, held, 0, after(stream))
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
    cut = _start(cut_side, stream_side, 0, work)
    if cut.end == NO_ROOM:
        return False
    stream = Span(after(cut), list_by_class(stream_side, after(cut), work.class_edges[STREAM], work))
    if not _has_room_to_sieve(cut, stream, work):
        return False
    settings = SieveSettings(vector_bits(), LABEL_BITS, may_swap=True)
    for held in range(CLASSES):
        slabs = of_class(work.class_edges[CUT], held)
        if not length(slabs):
            continue
        fitting = _classes_that_fit(held, after(stream), work)
        depth = start_sieving(work.sieve, slabs, fitting, after(fitting))
        while True:
            depth, block, thinned, swapped = next_block(arena, work.sieve, settings, depth)
            if not length(block):
                break
            match_sparsely(arena[block.start : block.end], arena[thinned.start : thinned.end], swapped, work)
    move_hits(work.hits, label_count(cut_side), work.table)
    return True
