"""A block of slabs, transposed so that one vector says which of them leave a diagonal free.

The slabs take the lanes in turn: slab `WIDE_LANES * position + lane` has the bit at that position of that lane.
"""

from ferz.kernels.arrays import Words
from ferz.kernels.bits import WORD_BITS
from ferz.kernels.colours.layout import LABEL_MASK
from ferz.kernels.colours.memory import Workspace
from ferz.kernels.joining.transpose import transpose
from ferz.kernels.registry import inlined
from ferz.kernels.vectors import WIDE_LANES, Vector, load, splat, store, unsigned

_NO_DIAGONAL = WORD_BITS  # the lowest bit of an empty signature


@inlined
def load_block(block: Words, label_stride: int, work: Workspace) -> None:
    """Every slab is taken to leave free the diagonals of a class, since the stream has none that clash there."""
    transposed = work.transposed
    for at in range(len(block)):
        transposed[at] = ~block[at] | LABEL_MASK
        position, lane = unsigned(at) // WIDE_LANES, unsigned(at) % WIDE_LANES
        work.block_offsets[unsigned(lane * WORD_BITS + position)] = (block[at] & LABEL_MASK) * label_stride
    transposed[len(block) : WORD_BITS * WIDE_LANES] = 0
    transpose(transposed, 0, splat(0, WIDE_LANES))
    store(transposed, _NO_DIAGONAL * WIDE_LANES, every_slab(transposed))


@inlined
def leaving_free(transposed: Words, diagonal: int) -> Vector:
    return load(transposed, diagonal * WIDE_LANES, WIDE_LANES)


@inlined
def every_slab(transposed: Words) -> Vector:
    return leaving_free(transposed, 0)
