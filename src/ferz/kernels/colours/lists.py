"""The two lists of a join: the slabs of a colour's even rows, and those of its odd rows."""

from typing import NamedTuple

from ferz.kernels.arrays import Words, Words2D
from ferz.kernels.bits import WORD_BYTES, low_bits
from ferz.kernels.colours.layout import CLASS_BITS, CLASSES, CLOSED, LABEL_MASK, NO_RANK
from ferz.kernels.colours.memory import Workspace
from ferz.kernels.colours.slabs import NO_ROOM, NO_ROWS_YET, cache_slabs, picks_start, slabs_on, start_listing
from ferz.kernels.joining.spans import MAX_GAP, Span, length
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import LANES, load, splat, store, unsigned

END_OF_LABEL = NO_RANK << CLASS_BITS
"""The word that follows each label's slabs in a list with picks. No slab has this pick, and no filter drops it."""
_GIVING_UP_FACTOR = 1.4
"""A list that is heading for this many times its room is given up at once. The first words have the most slabs."""


class Side(NamedTuple):
    """What one list is made of. The labels number its pairs of words, a word of rows at a time."""

    squares: Words2D
    row_words: Words
    column_words: Words
    row_offsets: Words  # what each word adds to a place in the table
    column_offsets: Words
    start: int  # and what every label does


@inlined
def label_count(side: Side) -> int:
    return len(side.row_words) * len(side.column_words)


@kernel
def write_offsets(side: Side, offsets: Words) -> None:
    label = 0
    for row_offset in side.row_offsets:
        for column_offset in side.column_offsets:
            offsets[label] = side.start + row_offset + column_offset
            label += 1
    offsets[label : label + WORD_BYTES] = offsets[0]  # counts are moved a word at a time, and the spare ones are 0


@kernel
def list_slabs(side: Side, pick_bits: int, with_labels: bool, room: Span, work: Workspace) -> int:
    """Put the slabs' signatures in the arena's `room`, label by label. Return their end, or NO_ROOM.

    With `pick_bits`, that many bits above a slab's class hold its picks instead, and each label has an END_OF_LABEL.
    `with_labels` is only for slabs that have no classes, whose bits a label takes.
    """
    cache = work.slab_cache
    for_diagonals = splat(~(low_bits(pick_bits) << CLASS_BITS), LANES)
    start_listing(cache, side.column_words)
    end = room.start
    label = 0
    rows_before = NO_ROWS_YET
    for rows in side.row_words:
        if not cache_slabs(cache, side.squares, rows, rows_before, pick_bits > 0):
            return NO_ROOM
        rows_before = rows
        for columns in side.column_words:
            slabs = slabs_on(cache, columns)
            if end + length(slabs) + MAX_GAP > room.end:
                return NO_ROOM
            labels = splat(label if with_labels else 0, LANES)
            for at in range(0, length(slabs), LANES):
                words = load(cache.words, slabs.start + at, LANES) | labels
                if pick_bits:
                    picks = load(cache.words, picks_start(cache) + slabs.start + at, LANES)
                    words = (words & for_diagonals) | (picks << splat(CLASS_BITS, LANES))
                store(work.arena, end + at, words)
            end += length(slabs)
            if pick_bits:
                work.arena[end] = END_OF_LABEL
                end += 1
            work.label_ends[label] = end
            label += 1
        if (end - room.start) * label_count(side) > _GIVING_UP_FACTOR * length(room) * label:
            return NO_ROOM
    return end


@inlined
def _has_classes(squares: Words2D) -> bool:
    held = 0
    for row in range(len(squares)):
        for signature in squares[row]:
            held |= 0 if signature == CLOSED else signature
    classes_held: int = held & (CLASSES - 1)
    return classes_held != 0


@kernel
def list_by_class(side: Side, room: Span, class_edges: Words, work: Workspace) -> int:
    """Put the slabs in the arena's `room`, class by class, each with its label. Return their end, or NO_ROOM.

    As much again must be free after it.
    """
    if not _has_classes(side.squares):
        class_edges[0] = room.start
        class_edges[1:] = list_slabs(side, 0, True, room, work)
        end: int = class_edges[CLASSES]
        return end

    arena = work.arena
    unsorted_start = room.end
    unsorted_end = list_slabs(side, 0, False, Span(unsorted_start, unsorted_start + length(room)), work)
    if unsorted_end == NO_ROOM:
        return NO_ROOM

    # A counting sort. Each class is filled from its end, which leaves its edge at its start.
    class_edges[:] = 0
    for signature in arena[unsorted_start:unsorted_end]:
        class_edges[unsigned(signature & (CLASSES - 1))] += 1
    end = room.start
    for held in range(CLASSES + 1):
        end += class_edges[held]
        class_edges[held] = end
    for label in range(label_count(side) - 1, -1, -1):
        label_start = work.label_ends[label - 1] if label else unsorted_start
        for at in range(work.label_ends[label] - 1, label_start - 1, -1):
            signature = arena[unsigned(at)]
            held = unsigned(signature & (CLASSES - 1))
            class_edges[held] -= 1
            arena[unsigned(class_edges[held])] = (signature & ~LABEL_MASK) | label
    return end


@inlined
def of_class(class_edges: Words, held: int) -> Span:
    """The slabs that hold just these of the diagonals that make a class."""
    return Span(class_edges[held], class_edges[held + 1])
