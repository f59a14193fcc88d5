"""Look up the slabs of a block that fit a streamed slab, by its picks.

For each two rows of the stream's slabs, a lookup holds the vector of those that fit any two queens in them. A streamed
slab's partners are then the AND of an entry from each lookup. A slab holds few of its colour's diagonals, so that takes
half as many entries as lookups by chunks of the signature would.
"""

from ferz.kernels.arrays import Words, Words2D
from ferz.kernels.bits import low_bits, without_lowest
from ferz.kernels.colours.blocks import every_slab, leaving_free
from ferz.kernels.colours.layout import CLASS_BITS, NO_RANK, RANK_BITS, RANKS
from ferz.kernels.colours.memory import LOOKUP_ENTRIES, Workspace
from ferz.kernels.colours.slabs import rows_in_common
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import WIDE_LANES, Vector, load, lowest_bit, popcount, splat, store

MAX_QUEENS = 10
"""The most in a streamed slab."""
_MIN_LOOKUPS = 2
_PAIR_BITS = 2 * RANK_BITS


@inlined
def lookups_for(queens: int) -> int:
    return max(_MIN_LOOKUPS, (queens + 1) // 2)


@inlined
def pick_bits(queens: int) -> int:
    """How many bits of a streamed word the lookups read."""
    return _PAIR_BITS * lookups_for(queens)


@inlined
def _fitting(transposed: Words, diagonals: int) -> Vector:
    """The slabs of the block that leave a square's diagonals free. For a closed square it is never used."""
    one = lowest_bit(diagonals)
    other = lowest_bit(without_lowest(diagonals))
    return leaving_free(transposed, one) & leaving_free(transposed, other)


@inlined
def _entry(lookup: int, first_pick: int, second_pick: int) -> int:
    entry: int = lookup * LOOKUP_ENTRIES + second_pick * RANKS + first_pick
    return entry * WIDE_LANES


@kernel
def fill_lookups(work: Workspace, squares: Words2D, rows: int, rows_before: int) -> None:
    """Make the lookups right for the word `rows`, as they were for `rows_before`.

    A row that a slab does not have has the pick 0.
    """
    queens = popcount(rows)
    lookups_kept = rows_in_common(rows, rows_before) // 2
    store(work.lookups, _entry(0, NO_RANK, 0), splat(0, WIDE_LANES))  # the end of a label has no partners
    for lookup in range(lookups_for(queens)):
        first_row = lowest_bit(rows)
        second_row = lowest_bit(without_lowest(rows))
        rows = without_lowest(without_lowest(rows))
        if lookup < lookups_kept:
            continue
        if 2 * lookup >= queens:
            store(work.lookups, _entry(lookup, 0, 0), every_slab(work.transposed))
        elif 2 * lookup + 1 == queens:
            _fill_for_one_queen(work, lookup, squares[first_row], 0)
        else:
            _fill_for_two_queens(work, lookup, squares[first_row], squares[second_row])


@inlined
def _fill_for_one_queen(work: Workspace, lookup: int, row_squares: Words, second_pick: int) -> None:
    for pick in range(len(row_squares)):
        store(work.lookups, _entry(lookup, pick, second_pick), _fitting(work.transposed, row_squares[pick]))


@inlined
def _fill_for_two_queens(work: Workspace, lookup: int, first_squares: Words, second_squares: Words) -> None:
    lookups = work.lookups
    _fill_for_one_queen(work, lookup, first_squares, NO_RANK)  # no slab has that pick, so its entries are spare
    for second_pick in range(len(second_squares)):
        fit_the_second = _fitting(work.transposed, second_squares[second_pick])
        for first_pick in range(len(first_squares)):
            fit_the_first = load(lookups, _entry(lookup, first_pick, NO_RANK), WIDE_LANES)
            store(lookups, _entry(lookup, first_pick, second_pick), fit_the_first & fit_the_second)


@inlined
def _look_up(lookups: Words, slab: int, lookup: int) -> Vector:
    both_picks = (slab >> (CLASS_BITS + lookup * _PAIR_BITS)) & low_bits(_PAIR_BITS)
    return load(lookups, _entry(lookup, both_picks, 0), WIDE_LANES)


@inlined
def partners(lookups: Words, slab: int, lookup_count: int) -> Vector:
    """A bit for each slab of the block that fits a streamed one. With a constant `lookup_count`, the tests vanish."""
    fitting = _look_up(lookups, slab, 0) & _look_up(lookups, slab, 1)
    if lookup_count > 2:
        fitting &= _look_up(lookups, slab, 2)
    if lookup_count > 3:
        fitting &= _look_up(lookups, slab, 3)
    if lookup_count > 4:
        fitting &= _look_up(lookups, slab, 4)
    return fitting
