"""Look up the slabs of a block that fit a streamed slab.

The block is transposed, so that one vector says which of its slabs leave a diagonal free. For each two rows of the
stream's slabs, a table holds the vector of those that fit any two queens in them. A streamed slab's partners are then
the AND of an entry from each table. A slab holds few of its colour's diagonals, so that takes half as many entries as
tables by chunks of the signature would.
"""

from ferz.kernels.arrays import Words, Words2D
from ferz.kernels.bits import WORD_BITS, low_bits, without_lowest
from ferz.kernels.colours.layout import NO_RANK, PRESENT, RANK_BITS, RANKS
from ferz.kernels.colours.memory import INDEX_BITS, TABLE_ENTRIES, Workspace
from ferz.kernels.colours.slabs import rows_in_common
from ferz.kernels.joining.transpose import transpose
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import WIDE_LANES, Vector, load, lowest_bit, popcount, splat, store, unsigned

_MIN_TABLES = 2
_PAIR_BITS = 2 * RANK_BITS


@inlined
def tables_for(queens: int) -> int:
    return max(_MIN_TABLES, (queens + 1) // 2)


@inlined
def pick_bits(queens: int) -> int:
    """How many low bits of a streamed word the tables read."""
    return _PAIR_BITS * tables_for(queens)


@inlined
def transpose_block(block: Words, signatures: Words, work: Workspace) -> None:
    """Make row `d` say which slabs leave diagonal `d` free. Slab `WIDE_LANES * b + w` is bit `b` of word `w`."""
    for at in range(len(block)):
        work.transposed[at] = ~signatures[unsigned(block[at] & low_bits(INDEX_BITS))]
    work.transposed[len(block) : WORD_BITS * WIDE_LANES] = 0
    transpose(work.transposed, 0, splat(0, WIDE_LANES))


@inlined
def _row_of(transposed: Words, position: int) -> Vector:
    return load(transposed, position * WIDE_LANES, WIDE_LANES)


@inlined
def _fitting(transposed: Words, diagonals: int) -> Vector:
    """The slabs of the block that leave a square's two diagonals free. For a closed square it is never used."""
    one = lowest_bit(diagonals)
    other = lowest_bit(without_lowest(diagonals))
    return _row_of(transposed, one) & _row_of(transposed, other)


@inlined
def _entry(table: int, first_pick: int, second_pick: int) -> int:
    entry: int = table * TABLE_ENTRIES + second_pick * RANKS + first_pick
    return entry * WIDE_LANES


@kernel
def fill_tables(work: Workspace, squares: Words2D, columns: int, rows: int, rows_before: int) -> None:
    """Make the tables right for the word `rows`, as they were for `rows_before`. `columns` is the number of ranks.

    A row that a slab does not have has the pick 0.
    """
    queens = popcount(rows)
    tables_kept = rows_in_common(rows, rows_before) // 2
    for table in range(tables_for(queens)):
        first_row = lowest_bit(rows)
        second_row = lowest_bit(without_lowest(rows))
        rows = without_lowest(without_lowest(rows))
        if table < tables_kept:
            continue
        if 2 * table >= queens:
            store(work.tables, _entry(table, 0, 0), _row_of(work.transposed, PRESENT))
        elif 2 * table + 1 == queens:
            _fill_for_one_queen(work, table, squares[first_row, :columns], 0)
        else:
            _fill_for_two_queens(work, table, squares[first_row, :columns], squares[second_row, :columns])


@inlined
def _fill_for_one_queen(work: Workspace, table: int, row_squares: Words, second_pick: int) -> None:
    for pick in range(len(row_squares)):
        store(work.tables, _entry(table, pick, second_pick), _fitting(work.transposed, row_squares[pick]))


@inlined
def _fill_for_two_queens(work: Workspace, table: int, first_squares: Words, second_squares: Words) -> None:
    tables = work.tables
    _fill_for_one_queen(work, table, first_squares, NO_RANK)  # no slab has that pick, so its entries are spare
    for second_pick in range(len(second_squares)):
        fit_the_second = _fitting(work.transposed, second_squares[second_pick])
        for first_pick in range(len(first_squares)):
            fit_the_first = load(tables, _entry(table, first_pick, NO_RANK), WIDE_LANES)
            store(tables, _entry(table, first_pick, second_pick), fit_the_first & fit_the_second)


@inlined
def _look_up(tables: Words, picks: int, table: int) -> Vector:
    both_picks = (picks >> (table * _PAIR_BITS)) & low_bits(_PAIR_BITS)
    return load(tables, _entry(table, both_picks, 0), WIDE_LANES)


@inlined
def partners(tables: Words, picks: int, table_count: int) -> Vector:
    """A bit for each slab of the block that fits a streamed one. With a constant `table_count`, the tests vanish."""
    fitting = _look_up(tables, picks, 0) & _look_up(tables, picks, 1)
    if table_count > 2:
        fitting &= _look_up(tables, picks, 2)
    if table_count > 3:
        fitting &= _look_up(tables, picks, 3)
    if table_count > 4:
        fitting &= _look_up(tables, picks, 4)
    if table_count > 5:
        fitting &= _look_up(tables, picks, 5)
    return fitting
