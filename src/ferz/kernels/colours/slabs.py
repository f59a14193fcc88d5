"""List slabs: the ways to pair a word of rows with each of a group of words of columns, no two queens on a diagonal.

A search for each pair of words would spend its time on guessing branches. Instead, the slabs on the first few rows are
kept for every set of columns that a word of the group contains. One more row is then a filter over those lists, a
vector at a time. The words of a group have most of their subsets in common, and a word of rows mostly starts as the
one before it did, so little but the last row is ever done twice.
"""

from ferz.kernels.arrays import Words, Words2D
from ferz.kernels.bits import bit, low_bits, only_lowest, without_lowest
from ferz.kernels.colours.layout import CLOSED, RANK_BITS
from ferz.kernels.colours.memory import SlabCache
from ferz.kernels.joining.spans import Span, lanes_with, length
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import LANES, WIDEST, append, load, lowest_bit, popcount, splat

NO_ROOM = -1
NO_ROWS_YET = 0
"""Stands for the previous word of rows when there is none."""
_NO_COLUMNS = 0


@inlined
def slabs_on(cache: SlabCache, columns: int) -> Span:
    place = cache.places[columns]
    return Span(place["start"], place["end"])


@inlined
def picks_start(cache: SlabCache) -> int:
    """A slab's *picks* are the rank of each row's column, the first row lowest. They are kept from here on."""
    return len(cache.words) // 2


@inlined
def rows_in_common(rows: int, other_rows: int) -> int:
    """How many of their first rows two words share."""
    before_the_first_difference = only_lowest(rows ^ other_rows) - 1
    return popcount(rows & before_the_first_difference)


@kernel
def start_listing(cache: SlabCache, column_words: Words) -> None:
    """Find the sets of columns that a group needs, and cache the one slab that has no queens."""
    subsets = cache.subsets
    end = len(column_words)
    for at in range(end):
        subsets[at] = column_words[at]
    start = 0
    for size in range(popcount(column_words[0]), 0, -1):
        cache.of_size[size]["start"] = start
        cache.of_size[size]["end"] = end
        start, end = end, _add_smaller_sets(cache, Span(start, end))
    for at in range(end):
        cache.is_listed[subsets[at]] = False
    cache.words[0] = 0
    cache.words[picks_start(cache)] = 0
    cache.places[_NO_COLUMNS]["start"] = 0
    cache.places[_NO_COLUMNS]["end"] = 1
    cache.ends[0] = 1


@inlined
def _add_smaller_sets(cache: SlabCache, sets: Span) -> int:
    """List after `sets` each set that has one column fewer than one of them, and return where those end."""
    end = sets.end
    for at in range(sets.start, sets.end):
        columns = cache.subsets[at]
        untried = columns
        while untried:
            smaller = columns ^ only_lowest(untried)
            untried = without_lowest(untried)
            if not cache.is_listed[smaller]:
                cache.is_listed[smaller] = True
                cache.subsets[end] = smaller
                end += 1
    return end


@kernel
def cache_slabs(cache: SlabCache, squares: Words2D, rows: int, rows_before: int, with_picks: bool) -> bool:
    """Make `slabs_on` right for the word `rows`, as it was for `rows_before`. Return whether there was room."""
    kept = rows_in_common(rows, rows_before)
    untaken = rows
    for depth in range(popcount(rows)):
        row = lowest_bit(untaken)
        untaken = without_lowest(untaken)
        if depth >= kept:
            cache.ends[depth + 1] = _add_a_row(cache, squares[row], depth, with_picks)
            if cache.ends[depth + 1] == NO_ROOM:
                return False
    return True


@inlined
def _add_a_row(cache: SlabCache, row_squares: Words, depth: int, with_picks: bool) -> int:
    """Cache the slabs that have one row more than `depth`, and return where they end."""
    end: int = cache.ends[depth]
    capacity = picks_start(cache) if with_picks else len(cache.words)
    sets = cache.of_size[depth + 1]
    for at in range(sets["start"], sets["end"]):
        columns = cache.subsets[at]
        cache.places[columns]["start"] = end
        untried = columns
        while untried:
            col = lowest_bit(untried)
            untried = without_lowest(untried)
            parents = slabs_on(cache, columns ^ bit(col))
            if end + length(parents) + WIDEST > capacity:
                return NO_ROOM
            if row_squares[col] != CLOSED:
                end = _add_a_queen(cache, parents, row_squares[col], col << (RANK_BITS * depth), end, with_picks)
        cache.places[columns]["end"] = end
    return end


@inlined
def _add_a_queen(cache: SlabCache, parents: Span, diagonals: int, pick: int, end: int, with_picks: bool) -> int:
    """Append at `end`, with the queen added, the parents that leave her diagonals free."""
    for at in range(parents.start, parents.end, LANES):
        signatures = load(cache.words, at, LANES)
        in_list = low_bits(min(LANES, parents.end - at))
        fitting = lanes_with(signatures, diagonals, 0) & in_list
        if with_picks:
            picks = load(cache.words, picks_start(cache) + at, LANES)
            append(cache.words, picks_start(cache) + end, picks | splat(pick, LANES), fitting)
        end = append(cache.words, end, signatures | splat(diagonals, LANES), fitting)
    return end
