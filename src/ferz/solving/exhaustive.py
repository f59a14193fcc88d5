"""Finding one solution by backtracking: any, the first, or one at random."""

from collections.abc import Generator, Sequence
from random import Random

from ferz.board.remainder import Remainder
from ferz.solving import walks
from ferz.solving.attempt import Attempt
from ferz.solving.bitmask import lowest_bit, placements
from ferz.watch import Watch


def in_python(remainder: Remainder) -> Attempt:
    """Row by row, so it finds the first solution. It takes any number of rows."""
    for picks in placements(remainder, remainder.open_picks):
        if picks is not None:
            return remainder.complete(picks)
        yield
    return None


def at_random(remainder: Remainder, rng: Random) -> Attempt:
    """Row by row in a random order, starting afresh whenever that takes more than a moment."""

    def random_bit(bits: int) -> int:
        skipped = int(rng.random() * bits.bit_count())
        for _ in range(skipped):
            bits &= bits - 1  # clears the lowest
        return lowest_bit(bits)

    while True:
        fresh_search = placements(remainder, remainder.open_picks, random_bit)
        try:
            picks = next(fresh_search)
        except StopIteration:  # it tried everything before its first heartbeat
            return None
        if picks is not None:
            return remainder.complete(picks)
        yield


def tightest_first(remainder: Remainder, watch: Watch) -> Attempt:
    """Any solution, by always filling the row or column with the fewest open squares."""
    walker = watch.wait_for(lambda: walks.by_lines(remainder, in_order=False))
    picks = yield from _any_picks(walker, remainder.open_picks)
    if picks is None:
        return None
    return remainder.complete(picks)


def row_by_row(remainder: Remainder, watch: Watch) -> Attempt:
    """The first solution of a plain board, where a pick is a column."""
    walker = watch.wait_for(walks.by_rows)
    columns = yield from _any_picks(walker, remainder.open_picks)
    return columns


def least(remainder: Remainder, watch: Watch) -> Attempt:
    """The first solution of a puzzle, where a row-by-row search could be lost for ever above a tight row.

    Take any solution. Going down the rows, ask the tightest-first search for one that agrees so far and is further
    left in this row, until there is none.
    """
    walker = watch.wait_for(lambda: walks.by_lines(remainder, in_order=False))
    open_picks = list(remainder.open_picks)
    best = yield from _any_picks(walker, open_picks)
    if best is None:
        return None
    for row in range(len(open_picks)):
        while True:
            left_of_best = (1 << best[row]) - 1
            open_picks[row] &= left_of_best
            if not open_picks[row]:
                break
            better = yield from _any_picks(walker, open_picks)
            if better is None:
                break
            best = better
        open_picks[row] = 1 << best[row]
    return remainder.complete(best)


def _any_picks(walker: walks.Walker, open_picks: Sequence[int]) -> Generator[None, None, bytes | None]:
    """Like an `Attempt`, but it returns picks."""
    walk = walker(open_picks)
    most_solutions = 1
    while not walk.finished:
        found, picks = walk.advance(walks.STEPS, most_solutions)
        if found:
            return picks
        yield
    return None
