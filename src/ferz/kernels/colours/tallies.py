"""A count for each cell, in planes of bits.

An odd label's tally is a vector for each plane: bit `s` of plane `p` is bit `p` of the count that it has with the even
label `s`. Adding to hundreds of counts then takes a few bitwise instructions, whatever their sizes.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Words
from ferz.kernels.bits import WORD_BITS, bit, has_bit
from ferz.kernels.colours.layout import BLACK, WHITE
from ferz.kernels.colours.memory import GROUP, LABELS, MAX_PLANES, QUICK_PLANES, Workspace
from ferz.kernels.joining.transpose import three_steps, two_steps
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import WIDE_LANES, Vector, is_zero, lane_popcounts, lane_sum, load, splat, store


class Counters(NamedTuple):
    """A vector's worth of numbers of QUICK_PLANES bits."""

    ones: Vector
    twos: Vector
    fours: Vector
    eights: Vector


@inlined
def full_add(one: Vector, other: Vector, carries: Vector) -> tuple[Vector, Vector]:
    """The sum's low bit and its carry, in each place."""
    just_one = one ^ other
    return just_one ^ carries, (one & other) | (just_one & carries)


@inlined
def tally_of(colour: int, odd_label: int) -> int:
    """Where a tally's first plane starts."""
    return (colour * LABELS + odd_label) * MAX_PLANES * WIDE_LANES


@inlined
def has_overflowed(work: Workspace) -> bool:
    most_in_use: int = max(work.planes[BLACK], work.planes[WHITE])
    return most_in_use > work.max_planes


@inlined
def _add_to_plane(tallies: Words, at: int, bits: Vector, carries: Vector) -> Vector:
    """Add `bits` and `carries` to one plane, and return the carries into the next."""
    sums, carries = full_add(load(tallies, at, WIDE_LANES), bits, carries)
    store(tallies, at, sums)
    return carries


@inlined
def add_counts(work: Workspace, colour: int, odd_label: int, counters: Counters) -> None:
    """Add a quick counter to each of a tally's counts."""
    tallies = work.tallies
    start = tally_of(colour, odd_label)
    none = splat(0, WIDE_LANES)
    carries = _add_to_plane(tallies, start, counters.ones, none)
    carries = _add_to_plane(tallies, start + WIDE_LANES, counters.twos, carries)
    carries = _add_to_plane(tallies, start + 2 * WIDE_LANES, counters.fours, carries)
    carries = _add_to_plane(tallies, start + 3 * WIDE_LANES, counters.eights, carries)
    # Going through every plane in use is quicker than guessing where the carries end.
    planes = min(work.planes[colour], work.max_planes)
    for plane in range(QUICK_PLANES, planes):
        carries = _add_to_plane(tallies, start + plane * WIDE_LANES, carries, none)
    if not is_zero(carries):
        work.planes[colour] = planes + 1
        if planes < work.max_planes:
            store(tallies, start + planes * WIDE_LANES, carries)


@inlined
def add_sixteen(work: Workspace, colour: int, odd_label: int, even_label: int) -> None:
    """Add to one count what a quick counter lost when it wrapped round."""
    start = tally_of(colour, odd_label) + even_label // WORD_BITS
    place = bit(even_label % WORD_BITS)
    plane = QUICK_PLANES
    while plane < work.max_planes:
        at = start + plane * WIDE_LANES
        work.tallies[at] ^= place
        if work.tallies[at] & place:  # it was clear, so nothing is carried
            break
        plane += 1
    work.planes[colour] = max(work.planes[colour], plane + 1)


@kernel
def count_in(work: Workspace, colour: int, odd_label: int, even_label: int) -> int:
    """Read one count out of the planes of its tally."""
    start = tally_of(colour, odd_label) + even_label // WORD_BITS
    count = 0
    for plane in range(work.planes[colour]):
        if has_bit(work.tallies[start + plane * WIDE_LANES], even_label % WORD_BITS):
            count += bit(plane)
    return count


@kernel
def sum_of_products(work: Workspace, odd_row_words: int) -> int:
    """The sum, over the cells, of the black count times the white. This empties the tallies."""
    total = 0
    for odd_rows in range(odd_row_words):
        first_label = GROUP * odd_rows
        _swap_the_columns(work, first_label)
        for label in range(first_label, first_label + GROUP):
            total += _products_of(work, label)
            _empty(work, BLACK, label)
            _empty(work, WHITE, label)
    return total


@inlined
def _swap_the_columns(work: Workspace, first_label: int) -> None:
    """Put a cell's white count where its black one is.

    On black the odd rows take the odd columns, and on white the even ones. So among the tallies of one word of odd
    rows, each square of GROUP tallies by GROUP bits is transposed.
    """
    like = splat(0, WIDE_LANES)
    apart = MAX_PLANES * WIDE_LANES
    for plane in range(work.planes[WHITE]):
        start = tally_of(WHITE, first_label) + plane * WIDE_LANES
        for row in range(0, GROUP, 8):
            three_steps(work.tallies, start + row * apart, apart, 1, like)
        for row in range(8):
            two_steps(work.tallies, start + row * apart, 8 * apart, 8, like)


@inlined
def _products_of(work: Workspace, label: int) -> int:
    """Long multiplication: each plane of the one tally meets each of the other. The highest go first."""
    black = tally_of(BLACK, label)
    white = tally_of(WHITE, label)
    sums = splat(0, WIDE_LANES)
    for black_plane in range(work.planes[BLACK] - 1, -1, -1):
        black_bits = load(work.tallies, black + black_plane * WIDE_LANES, WIDE_LANES)
        row_sums = splat(0, WIDE_LANES)
        for white_plane in range(work.planes[WHITE] - 1, -1, -1):
            white_bits = load(work.tallies, white + white_plane * WIDE_LANES, WIDE_LANES)
            row_sums = row_sums + row_sums + lane_popcounts(black_bits & white_bits)
        sums = sums + sums + row_sums
    return lane_sum(sums)


@inlined
def _empty(work: Workspace, colour: int, label: int) -> None:
    for plane in range(work.planes[colour]):
        store(work.tallies, tally_of(colour, label) + plane * WIDE_LANES, splat(0, WIDE_LANES))
