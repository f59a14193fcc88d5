"""A thread's working memory. The lists have no fixed bound, so the kernels check for room, and say if there is none."""

from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Records, Words, Words2D
from ferz.kernels.bits import WORD_BITS, WORD_BYTES
from ferz.kernels.colours.hits import Hits, new_hits
from ferz.kernels.colours.layout import CLASSES, MAX_LABELS, NO_RANK, RANKS
from ferz.kernels.colours.table import BYTE_BITS, Table, new_table
from ferz.kernels.joining.sieve import Sieve, new_sieve
from ferz.kernels.vectors import WIDEST

MAX_LOOKUPS = 7
LOOKUP_ENTRIES = RANKS * RANKS
QUICK_PLANES = 4
"""Bits of the counters that are kept in registers."""
TALLY_PLANES = BYTE_BITS
SQUARE_ROWS = WORD_BITS + 1
"""Rows set aside for each 64 of a plane. The spare one keeps like rows from competing for a place in the cache."""

_SHARE_FOR_THE_TABLE = 0.24
_SHARE_FOR_THE_SLAB_CACHE = 0.17
_SHARE_FOR_THE_ARENA = 0.55  # a join's own counts take up to 34 MB more
_BYTES_PER_COUNT = 4
_MIN_TABLE_SIZE = 2**21  # both colours of a tile, or of rings with one necklace in each group


class Ranges(Records):
    fields = "start", "end"


class SlabCache(NamedTuple):
    """The slabs on the first few rows of a word, for each set of columns that those rows could take."""

    words: Words  # their signatures. If their picks are wanted too, those take the second half
    places: Ranges  # [set of columns]: where its slabs are
    subsets: Words  # every subset of a group's words, the largest first
    of_size: Ranges  # [size]: where those are in `subsets`
    is_listed: Bytes  # [set of columns]: whether it is in `subsets`, while that is being made
    ends: Words  # [rows]: where the slabs on that many rows end


class Workspace(NamedTuple):
    table: Table
    arena: Words  # every list of whole slabs
    sieve: Sieve
    slab_cache: SlabCache
    label_ends: Words  # [label]: where its slabs end, in the list that is being made
    class_edges: Words2D  # [list, class]: where its slabs start, and so where those of the class before end
    transposed: Words  # a block's signatures
    block_offsets: Words  # [bit of a vector]: the offset in `hits` of that slab of the block
    band_offsets: Words  # and of that label of a band
    lookups: Words  # vectors of the block's slabs that fit some queens, or some diagonals
    counters: Words  # [plane, stream label]: a bit of the number of partners of each slab of the block
    tallies: Words  # [band of stream labels, cut label, plane]: a bit of the count for each label of the band
    hits: Hits
    stop: Bytes


def table_size(budget: int) -> int:
    """How many counts a workspace of so many bytes holds."""
    return max(_MIN_TABLE_SIZE, int(budget * _SHARE_FOR_THE_TABLE) // _BYTES_PER_COUNT)


def workspace(n: int, budget: int, stop: Bytes) -> Workspace:
    """`budget` is in bytes. Pages that nobody touches take no memory, so a small board uses little of it."""
    sets_of_columns = 2 ** min(NO_RANK, (n + 1) // 2)
    cache = SlabCache(
        words=Words(int(budget * _SHARE_FOR_THE_SLAB_CACHE) // WORD_BYTES),
        places=Ranges(sets_of_columns),
        subsets=Words(sets_of_columns),
        of_size=Ranges(RANKS),
        is_listed=Bytes(sets_of_columns),
        ends=Words(RANKS),
    )
    return Workspace(
        table=new_table(table_size(budget)),
        arena=Words(int(budget * _SHARE_FOR_THE_ARENA) // WORD_BYTES),
        sieve=new_sieve(stop),
        slab_cache=cache,
        label_ends=Words(MAX_LABELS),
        class_edges=Words2D(2, CLASSES + 1),
        transposed=Words(SQUARE_ROWS * WIDEST),
        block_offsets=Words(WORD_BITS * WIDEST),
        band_offsets=Words.of(range(WORD_BITS * WIDEST)),
        lookups=Words(MAX_LOOKUPS * LOOKUP_ENTRIES * WIDEST),
        counters=Words(QUICK_PLANES * WIDEST * SQUARE_ROWS * WIDEST),
        tallies=Words(MAX_LABELS * MAX_LABELS * TALLY_PLANES // WORD_BITS),
        hits=new_hits(),
        stop=stop,
    )
