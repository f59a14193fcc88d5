"""Match a block with a stream where few pairs fit, and count each of those by itself.

Neither list needs an order, so the sieve may split both, and leaves far fewer pairs than it does for a dense join. The
streams are then short, and the lookups must be cheap to fill: they go by bytes of the signature, and leave out the
diagonals that the sieve has settled.
"""

from ferz.kernels.arrays import Words
from ferz.kernels.bits import WORD_BITS, bit, low_bits, without_lowest
from ferz.kernels.colours.blocks import every_slab, leaving_free, load_block
from ferz.kernels.colours.hits import add_hits, is_full, queue_hits, stride_of
from ferz.kernels.colours.layout import LABEL_MASK
from ferz.kernels.colours.memory import LOOKUP_ENTRIES, MAX_LOOKUPS, Workspace
from ferz.kernels.colours.table import CUT, STREAM
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import WIDE_LANES, Vector, load, lowest_bit, store

_CHUNK_BITS = 8
_FIRST_CHUNK_BIT = WORD_BITS - MAX_LOOKUPS * _CHUNK_BITS


@inlined
def _union(slabs: Words) -> int:
    held = 0
    for at in range(len(slabs)):
        held |= slabs[at]
    return held


@inlined
def _chunk(diagonals: int, lookup: int) -> int:
    return (diagonals >> (_FIRST_CHUNK_BIT + lookup * _CHUNK_BITS)) & low_bits(_CHUNK_BITS)


@inlined
def _entry(lookup: int, chunk: int) -> int:
    entry: int = lookup * LOOKUP_ENTRIES + chunk
    return entry * WIDE_LANES


@kernel
def _fill_lookups(contested: int, work: Workspace) -> None:
    """For each set of the `contested` diagonals within a chunk, note the slabs of the block that leave it free."""
    lookups = work.lookups
    for lookup in range(MAX_LOOKUPS):
        store(lookups, _entry(lookup, 0), every_slab(work.transposed))
        untaken = _chunk(contested, lookup)
        taken = 0
        while untaken:
            position = lowest_bit(untaken)
            untaken = without_lowest(untaken)
            fitting = leaving_free(work.transposed, _FIRST_CHUNK_BIT + lookup * _CHUNK_BITS + position)
            subset = 0
            while True:
                without_it = load(lookups, _entry(lookup, subset), WIDE_LANES)
                store(lookups, _entry(lookup, subset | bit(position)), without_it & fitting)
                subset = (subset - taken) & taken  # the next larger one
                if not subset:
                    break
            taken |= bit(position)


@inlined
def _partners(lookups: Words, diagonals: int) -> Vector:
    fitting = load(lookups, _entry(0, _chunk(diagonals, 0)), WIDE_LANES)
    for lookup in range(1, MAX_LOOKUPS):
        fitting &= load(lookups, _entry(lookup, _chunk(diagonals, lookup)), WIDE_LANES)
    return fitting


@kernel
def match_sparsely(block: Words, stream: Words, swapped: int, work: Workspace) -> None:
    """Count each pair, from `block` and `stream`, that shares no diagonal."""
    contested = _union(block) & _union(stream) & ~LABEL_MASK
    load_block(block, stride_of(work.hits, CUT ^ swapped), work)
    _fill_lookups(contested, work)
    _match(stream, stride_of(work.hits, STREAM ^ swapped), contested, work)


@kernel
def _match(stream: Words, label_stride: int, contested: int, work: Workspace) -> None:
    queued = 0
    for at in range(len(stream)):
        partners = _partners(work.lookups, stream[at] & contested)
        queued = queue_hits(work.hits, queued, partners, (stream[at] & LABEL_MASK) * label_stride)
        if is_full(queued):
            queued = add_hits(work.hits, queued, work.block_offsets, 1, work.table)
    add_hits(work.hits, queued, work.block_offsets, 1, work.table)
