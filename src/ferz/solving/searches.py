"""The searches for one solution, each a generator that works in short slices, so that several can take turns."""

from array import array
from collections.abc import Generator, Iterable, Sequence
from random import Random
from typing import TypeVar

from ferz import kernels
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.errors import GaveUpError
from ferz.solving import walks
from ferz.solving.bitmask import lowest_bit, placements
from ferz.solving.deduction import Deductions
from ferz.watch import Watch

Attempt = Generator[None, None, Sequence[int] | None]
"""A search under way. It yields after each slice, and returns a solution's columns, or None if there is none."""

LOCAL_STEPS = 10_000
"""Queens that local search places or repairs in one slice."""
_STEPS_PER_TRY = 50_000
_BELIEF_STEPS = 2_000_000  # squares whose odds are revised in one slice

_Search = TypeVar("_Search", "kernels.SwapSearch", "kernels.BeliefSearch")


def take_turns(turns: Iterable[Attempt], watch: Watch) -> Sequence[int] | None:
    """Run a slice of each attempt as it comes, and return the result of the first to end."""
    for attempt in turns:
        try:
            next(attempt)
        except StopIteration as ended:
            columns: Sequence[int] | None = ended.value
            return columns
        watch.tick()
    raise GaveUpError("local search found nothing, which proves nothing; a timeout makes it go on for that long")


def python_backtracking(remainder: Remainder) -> Attempt:
    """Backtrack row by row in Python. That finds the first solution, and takes any number of rows."""
    for picks in placements(remainder, remainder.open_picks):
        if picks is not None:
            return remainder.complete(picks)
        yield
    return None


def random_backtracking(remainder: Remainder, rng: Random) -> Attempt:
    """Backtrack row by row, trying columns at random, and start afresh whenever that takes more than a moment."""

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
    """Find any solution by compiled backtracking, which always fills the row or column with the fewest open squares."""
    make_walk = watch.run_in_thread(lambda: walks.by_lines(remainder, in_order=False))
    picks = yield from _any_picks(make_walk, remainder.open_picks)
    if picks is None:
        return None
    return remainder.complete(picks)


def first_of_empty_board(remainder: Remainder, watch: Watch) -> Attempt:
    """Find the first solution of an empty board, where a pick is a column, by compiled backtracking."""
    make_walk = watch.run_in_thread(walks.by_rows)
    return (yield from _any_picks(make_walk, remainder.open_picks))


def first_of_puzzle(remainder: Remainder, watch: Watch) -> Attempt:
    """Find the first solution of a puzzle, where a row-by-row search could be lost for ever above a tight row.

    Take any solution. Going down the rows, ask the tightest-first search for one that agrees so far and is further
    left in this row, until there is none.
    """
    make_walk = watch.run_in_thread(lambda: walks.by_lines(remainder, in_order=False))
    open_picks = list(remainder.open_picks)
    best = yield from _any_picks(make_walk, open_picks)
    if best is None:
        return None
    for row in range(len(open_picks)):
        while True:
            left_of_best = (1 << best[row]) - 1
            open_picks[row] &= left_of_best
            if not open_picks[row]:
                break
            better = yield from _any_picks(make_walk, open_picks)
            if better is None:
                break
            best = better
        open_picks[row] = 1 << best[row]
    return remainder.complete(best)


def varied(remainder: Remainder, rng: Random, watch: Watch) -> Attempt:
    """Take any solution. Then, for each row, try its squares at random until one soon leads to a solution."""
    make_walk = watch.run_in_thread(lambda: walks.by_lines(remainder, in_order=False))
    open_picks = list(remainder.open_picks)
    best = yield from _any_picks(make_walk, open_picks)
    if best is None:
        return None
    for row in rng.sample(range(len(remainder)), len(remainder)):
        picks = remainder.picks(remainder.rows[row])
        for pick in rng.sample(picks, len(picks)):
            open_picks[row] = 1 << pick
            is_found, other = (True, best) if pick == best[row] else make_walk(open_picks).advance(_STEPS_PER_TRY, 1)
            if is_found:
                best = other
                break
            yield
    return remainder.complete(best)


def _any_picks(make_walk: walks.WalkFactory, open_picks: Sequence[int]) -> Generator[None, None, bytes | None]:
    """Walk to the first solution in slices, as an `Attempt` does, and return its picks."""
    walk = make_walk(open_picks)
    most_solutions = 1
    while not walk.finished:
        found, picks = walk.advance(walks.STEPS_PER_SLICE, most_solutions)
        if found:
            return picks
        yield
    return None


def local_search(puzzle: Puzzle, seed: int, watch: Watch) -> Attempt:
    """Swap columns until no queen is attacked. It suits big, loose boards, and goes on for ever if it finds nothing.

    The given queens must not clash.
    """
    search = watch.run_in_thread(lambda: _warmed_up(kernels.SwapSearch(puzzle, seed)))
    while not search.advance(LOCAL_STEPS):
        yield
    return array("i", search.columns().tobytes())


def belief_propagation(deductions: Deductions, seed: int, watch: Watch) -> Attempt:
    """Put queens on the likeliest squares. It goes on for ever if it finds nothing.

    The board must be sparse, and have a row with no queen.
    """
    search = watch.run_in_thread(lambda: _warmed_up(kernels.BeliefSearch(deductions.squares(), seed)))
    while not search.advance(_BELIEF_STEPS):
        yield
    return deductions.board.complete(search.queens())


def _warmed_up(search: _Search) -> _Search:
    search.advance(0)  # the first call may compile, so make it while the watch can still interrupt
    return search
