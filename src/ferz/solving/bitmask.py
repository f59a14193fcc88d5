"""Backtracking on bitmasks in plain Python: it takes any number of rows, and any order of choices."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from ferz.board.remainder import Remainder

HEARTBEAT = 2048
"""Queens placed between one None from `placements` and the next."""


def lowest_bit(bits: int) -> int:
    """`bits` with all but its lowest 1 cleared."""
    return bits & -bits


def placements(
    remainder: Remainder, open_picks: Sequence[int], choose: Callable[[int], int] = lowest_bit
) -> Iterator[tuple[int, ...] | None]:
    """Every way to fill the first `len(open_picks)` free rows, as picks; and None now and then, as a sign of life.

    `choose` takes one bit out of several. By default it takes the lowest, which makes the order lexicographic.

    A queen is the bit of her column. Shifted left by the rows above her, she is the bit of her rising diagonal, and
    by the rows below her, of her falling one. Shifting the diagonals back gives the columns they cross in any row.
    """
    if not open_picks:
        yield ()
        return
    if not remainder.puzzle.rules.is_classic:
        yield from _placements_by_any_rules(remainder, open_picks, choose)
        return
    rows = remainder.rows
    last_row = remainder.puzzle.n - 1
    last_depth = len(open_picks) - 1
    pick_of = remainder.pick_of
    open_columns = open_picks  # with no queen given, a pick is a column
    if remainder.given:
        open_columns = [remainder.column_bits(pick_bits) for pick_bits in open_picks]

    picks = [0] * len(open_picks)
    placed = 0
    # For each row under way: the columns still to try, and the columns and diagonals that the queens above it hold.
    stack = [(open_columns[0], 0, 0, 0)]
    while stack:
        untried, columns, rising, falling = stack.pop()
        depth = len(stack)
        row = rows[depth]
        while untried:
            queen = choose(untried)
            untried ^= queen
            picks[depth] = pick_of[queen.bit_length() - 1]
            placed += 1
            if placed % HEARTBEAT == 0:
                yield None
            if depth == last_depth:
                yield tuple(picks)
                continue

            stack.append((untried, columns, rising, falling))
            columns |= queen
            rising |= queen << row
            falling |= queen << (last_row - row)

            depth += 1
            row = rows[depth]
            attacked = columns | (rising >> row) | (falling >> (last_row - row))
            untried = open_columns[depth] & ~attacked


def _placements_by_any_rules(
    remainder: Remainder, open_picks: Sequence[int], choose: Callable[[int], int]
) -> Iterator[tuple[int, ...] | None]:
    """Each queen crosses out what she attacks in the rows below her."""
    rows = remainder.rows[: len(open_picks)]

    @cache
    def attacked_below(depth: int, pick: int) -> list[int]:
        return [remainder.attacked_picks((rows[depth], remainder.columns[pick]), row) for row in rows[depth + 1 :]]

    placed = 0
    # For each row under way: the picks above it, and the open picks of that row and of each below it.
    stack: list[tuple[tuple[int, ...], list[int]]] = [((), list(open_picks))]
    while stack:
        picks, (untried, *below) = stack.pop()
        if not untried:
            continue
        queen = choose(untried)
        stack.append((picks, [untried ^ queen, *below]))
        pick = queen.bit_length() - 1
        placed += 1
        if placed % HEARTBEAT == 0:
            yield None
        left = [bits & ~attacked for bits, attacked in zip(below, attacked_below(len(picks), pick), strict=True)]
        if not left:
            yield *picks, pick
        elif all(left):
            stack.append(((*picks, pick), left))
