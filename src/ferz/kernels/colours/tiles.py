"""Count a tile: for each colour, match all its odd slabs with all its even ones, and multiply the two tallies.

A tally has a vector's worth of even labels, so the words of even rows are taken a few at a time. The arena holds the
signatures of the odd slabs of both colours throughout. After them come the stream, the list that is cut into blocks,
and whatever the sieve needs.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Array, Records, Words, Words3D
from ferz.kernels.bits import WORD_BITS, bit, low_bits
from ferz.kernels.colours.layout import BLACK, EVEN, ODD, WHITE, quarter
from ferz.kernels.colours.match import END_OF_LABEL, ROW_WORDS_PER_SQUARE, MatchInputs, match
from ferz.kernels.colours.memory import GROUP, INDEX_BITS, LABELS, QUICK_PLANES, Workspace
from ferz.kernels.colours.slabs import NO_ROOM, NO_ROWS_YET, cache_slabs, slabs_on, start_listing
from ferz.kernels.colours.tables import pick_bits
from ferz.kernels.colours.tallies import count_in, has_overflowed, sum_of_products
from ferz.kernels.joining.sieve import SieveSettings, next_block, start_sieving
from ferz.kernels.joining.spans import MAX_GAP, Span, after, length
from ferz.kernels.registry import entry, inlined, kernel
from ferz.kernels.vectors import LANES, WIDE_LANES, count_up, load, popcount, splat, store

TOO_LARGE = -1
OVERFLOWED = -2
"""What `count_tile` returns in place of a count."""

_TAG_BITS = INDEX_BITS + (LABELS - 1).bit_length()
_MIN_TO_SAMPLE = 1024  # words. Here a block costs far more to match than a sample does to take
_SIEVE_ROOM_FACTOR = 2  # with less than that many times the lists' room, it could hardly split


class ColourWords(NamedTuple):
    """The words of one colour: for each group of the tile, the lines whose queens are on that colour."""

    even_rows: Words
    odd_rows: Words
    columns_of_even_rows: Words
    columns_of_odd_rows: Words
    ranks_of_even_rows: int  # how many columns an even row has of this colour


class CellQueries(Records):
    """Cells whose solutions are wanted singly, each given by its place in the four groups."""

    fields = "even_rows", "even_columns", "odd_rows", "odd_columns", "solutions"


class CellCounts(Array):
    """The solutions of every cell, by its places in the four groups. It is empty if they are not wanted."""

    code, dimensions = "q", 4


@kernel
def _list_odd_slabs(squares: Words3D, colour: int, words: ColourWords, start: int, work: Workspace) -> int:
    """Put the odd slabs' signatures in the arena from `start`, label by label. Return their end, or NO_ROOM."""
    cache = work.slab_cache
    start_listing(cache, words.columns_of_odd_rows)
    end = start
    rows_before = NO_ROWS_YET
    for row_word, rows in enumerate(words.odd_rows):
        if not cache_slabs(cache, squares[quarter(colour, ODD)], rows, rows_before):
            return NO_ROOM
        rows_before = rows
        for column_word, columns in enumerate(words.columns_of_odd_rows):
            slabs = slabs_on(cache, columns)
            if end + length(slabs) + MAX_GAP > min(len(work.arena), start + bit(INDEX_BITS)):
                return NO_ROOM
            for at in range(0, length(slabs), LANES):
                store(work.arena, end + at, load(cache.signatures, slabs.start + at, LANES))
            end += length(slabs)
            work.label_ends[colour * LABELS + GROUP * row_word + column_word] = end
    return end


@kernel
def _list_stream(inputs: MatchInputs, column_words: Words, start: int, work: Workspace) -> int:
    """Put the even slabs in the arena from `start`, label by label. Return their end, or NO_ROOM."""
    cache = work.slab_cache
    diagonals_kept = splat(~low_bits(pick_bits(popcount(inputs.row_words[0]))), LANES)
    start_listing(cache, column_words)
    end = start
    rows_before = NO_ROWS_YET
    for rows in inputs.row_words:
        if not cache_slabs(cache, inputs.squares, rows, rows_before):
            return NO_ROOM
        rows_before = rows
        for columns in column_words:
            slabs = slabs_on(cache, columns)
            if end + length(slabs) + MAX_GAP > len(work.arena):
                return NO_ROOM
            for at in range(0, length(slabs), LANES):
                signatures = load(cache.signatures, slabs.start + at, LANES)
                picks = load(cache.picks, slabs.start + at, LANES)
                store(work.arena, end + at, (signatures & diagonals_kept) | picks)
            end += length(slabs)
            work.arena[end] = END_OF_LABEL
            end += 1
    return end


@kernel
def _tag_odd_slabs(colour: int, words: ColourWords, odd_slabs: Span, start: int, work: Workspace) -> Span:
    """Make from `start` the list to cut into blocks: each word has a slab's place and label below its diagonals."""
    diagonals_kept = splat(~low_bits(_TAG_BITS), LANES)
    label_start = 0
    for row_word in range(len(words.odd_rows)):
        for label in range(GROUP * row_word, GROUP * row_word + len(words.columns_of_odd_rows)):
            label_end = work.label_ends[colour * LABELS + label] - odd_slabs.start
            for place in range(label_start, label_end, LANES):
                signatures = load(work.arena, odd_slabs.start + place, LANES)
                tags = count_up((label << INDEX_BITS) + place, LANES)
                store(work.arena, start + place, (signatures & diagonals_kept) | tags)
            label_start = label_end
    return Span(start, start + length(odd_slabs))


@kernel
def _tally(
    squares: Words3D, colour: int, words: ColourWords, row_words: Words, odd_slabs: Span, free: int, work: Workspace
) -> bool:
    """Fill one colour's tallies, for some of its words of even rows. Return whether there was room."""
    arena = work.arena
    inputs = MatchInputs(
        colour,
        arena[odd_slabs.start : odd_slabs.end],
        squares[quarter(colour, EVEN)],
        words.ranks_of_even_rows,
        row_words,
        len(words.columns_of_even_rows),
    )
    stream = Span(free, _list_stream(inputs, words.columns_of_even_rows, free, work))
    room_needed = _SIEVE_ROOM_FACTOR * (length(stream) + length(odd_slabs) + MAX_GAP)
    if stream.end == NO_ROOM or free + room_needed > len(arena):
        return False
    cut = _tag_odd_slabs(colour, words, odd_slabs, after(stream), work)
    first_diagonal = max(_TAG_BITS, pick_bits(popcount(row_words[0])))
    settings = SieveSettings(WORD_BITS * WIDE_LANES, first_diagonal, WORD_BITS, _MIN_TO_SAMPLE)
    depth = start_sieving(work.sieve, cut, stream, after(cut))
    while True:
        depth, block, thinned = next_block(arena, work.sieve, settings, depth)
        if not length(block):
            return True
        match(inputs, arena[block.start : block.end], thinned.start, work)


@inlined
def _solutions_in(even_rows: int, even_columns: int, odd_rows: int, odd_columns: int, work: Workspace) -> int:
    """The solutions of the cell at these places in the groups. `even_rows` counts from the first word being tallied."""
    black = count_in(work, BLACK, GROUP * odd_rows + odd_columns, GROUP * even_rows + even_columns)
    if not black:
        return 0
    return black * count_in(work, WHITE, GROUP * odd_rows + even_columns, GROUP * even_rows + odd_columns)


@inlined
def _answer_queries(queries: CellQueries, row_words: Span, work: Workspace) -> None:
    for at in range(len(queries)):
        query = queries[at]
        if row_words.start <= query["even_rows"] < row_words.end:
            even_rows = query["even_rows"] - row_words.start
            query["solutions"] = _solutions_in(
                even_rows, query["even_columns"], query["odd_rows"], query["odd_columns"], work
            )


@kernel
def _write_cell_counts(cell_counts: CellCounts, row_words: Span, work: Workspace) -> None:
    _, even_column_words, odd_row_words, odd_column_words = cell_counts.shape
    for even_rows in range(row_words.start, min(row_words.end, len(cell_counts))):
        for even_columns in range(even_column_words):
            for odd_rows in range(odd_row_words):
                for odd_columns in range(odd_column_words):
                    solutions = _solutions_in(even_rows - row_words.start, even_columns, odd_rows, odd_columns, work)
                    cell_counts[even_rows, even_columns, odd_rows, odd_columns] = solutions


@entry
def count_tile(
    squares: Words3D,
    black: ColourWords,
    white: ColourWords,
    queries: CellQueries,
    cell_counts: CellCounts,
    work: Workspace,
) -> int:
    """The solutions of all the tile's cells, or TOO_LARGE, or OVERFLOWED. It means nothing once `work.stop` is raised.

    No group is empty or has more than GROUP words, and no word has more than MAX_QUEENS lines.
    """
    black_slabs = Span(0, _list_odd_slabs(squares, BLACK, black, 0, work))
    if black_slabs.end == NO_ROOM:
        return TOO_LARGE
    white_slabs = Span(after(black_slabs), _list_odd_slabs(squares, WHITE, white, after(black_slabs), work))
    if white_slabs.end == NO_ROOM:
        return TOO_LARGE
    if not (length(black_slabs) and length(white_slabs)):
        return 0
    free = after(white_slabs)
    solutions = 0
    row_words_at_once = ROW_WORDS_PER_SQUARE * WIDE_LANES
    for start in range(0, len(black.even_rows), row_words_at_once):
        end = min(start + row_words_at_once, len(black.even_rows))
        work.planes[BLACK] = QUICK_PLANES
        work.planes[WHITE] = QUICK_PLANES
        had_room = _tally(squares, BLACK, black, black.even_rows[start:end], black_slabs, free, work)
        had_room = had_room and _tally(squares, WHITE, white, white.even_rows[start:end], white_slabs, free, work)
        if has_overflowed(work):
            work.tallies[:] = 0
            return OVERFLOWED
        _answer_queries(queries, Span(start, end), work)
        _write_cell_counts(cell_counts, Span(start, end), work)
        solutions += sum_of_products(work, len(black.odd_rows))
        if not had_room:
            return TOO_LARGE
    return solutions
