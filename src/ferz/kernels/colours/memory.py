"""A thread's working memory. The lists have no fixed bound, so the kernels check for room, and say if there is none."""

from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Records, Words
from ferz.kernels.bits import WORD_BITS
from ferz.kernels.colours.layout import NO_RANK, RANKS
from ferz.kernels.joining.sieve import Sieve, new_sieve
from ferz.kernels.vectors import WIDEST

GROUP = 32
"""The most words in a group. Label `GROUP * i + j` stands for the `i`-th word of rows and the `j`-th of columns."""
LABELS = GROUP * GROUP
MAX_QUEENS = 12
"""The most queens in a slab. `bounds` rules out every cell that has more."""
TABLES = MAX_QUEENS // 2
TABLE_ENTRIES = RANKS * RANKS
QUICK_PLANES = 4
"""Bits of the counters that are kept in registers."""
MAX_PLANES = 21
"""Bits of a tally. With 2**20 cells, a tile's sum of products is then below 2**62."""
SQUARE_ROWS = WORD_BITS + 1
"""Rows set aside for each 64 of a plane. The spare one keeps like rows from competing for a place in the cache."""
INDEX_BITS = 24
"""Bits enough for the place of any slab in a list that is cut into blocks."""

_MAX_N_FOR_SMALL_WORKSPACE = 28
_SMALL_WORKSPACE = 28 * 2**20  # words
_LARGE_WORKSPACE = 112 * 2**20


class Ranges(Records):
    fields = "start", "end"


class SlabCache(NamedTuple):
    """The slabs on the first few rows of a word, for each set of columns that those rows could take."""

    signatures: Words
    picks: Words  # the rank of each row's column, the first row lowest
    places: Ranges  # [set of columns]: where its slabs are
    subsets: Words  # every subset of a group's words, the largest first
    of_size: Ranges  # [size]: where those are in `subsets`
    is_listed: Bytes  # [set of columns]: whether it is in `subsets`, while that is being made
    ends: Words  # [rows]: where the slabs on that many rows end


class Workspace(NamedTuple):
    arena: Words  # every list of whole slabs
    sieve: Sieve
    slab_cache: SlabCache
    label_ends: Words  # [colour * LABELS + label]: where that label's odd slabs end in the arena
    transposed: Words  # a block's signatures
    tables: Words  # for each two rows of the stream, and each two columns, the block's slabs that fit those queens
    counts: Words  # [plane, stream label]: a bit of the number of partners of each slab of the block
    spare: Words  # one vector
    tallies: Words  # [colour, odd label, plane]: a bit of the count for each even label of the stream
    planes: Words  # [colour]: how many planes of its tallies are in use
    max_planes: int
    stop: Bytes


def workspace(n: int, stop: Bytes, *, words: int | None = None, max_planes: int = MAX_PLANES) -> Workspace:
    """Pages that nobody touches take no memory, so a small board uses little of this."""
    if words is None:
        words = _SMALL_WORKSPACE if n <= _MAX_N_FOR_SMALL_WORKSPACE else _LARGE_WORKSPACE
    cache_words = words // 7
    sets_of_columns = 2 ** min(NO_RANK, (n + 1) // 2)
    cache = SlabCache(
        signatures=Words(cache_words),
        picks=Words(cache_words),
        places=Ranges(sets_of_columns),
        subsets=Words(sets_of_columns),
        of_size=Ranges(RANKS),
        is_listed=Bytes(sets_of_columns),
        ends=Words(RANKS),
    )
    return Workspace(
        arena=Words(words - 2 * cache_words),
        sieve=new_sieve(stop),
        slab_cache=cache,
        label_ends=Words(2 * LABELS),
        transposed=Words(WORD_BITS * WIDEST),
        tables=Words(TABLES * TABLE_ENTRIES * WIDEST),
        counts=Words(QUICK_PLANES * WIDEST * SQUARE_ROWS * WIDEST),
        spare=Words(WIDEST),
        tallies=Words(2 * LABELS * MAX_PLANES * WIDEST),
        planes=Words(2),
        max_planes=max_planes,
        stop=stop,
    )
