"""Choose how to find one solution, run that, and check what it found.

No one search is best on every board, so several take turns, and the first to end gives the answer. A turn is a slice
of work, not of time, so that the answer does not depend on the machine's speed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice, repeat
from random import Random
from typing import NamedTuple

from ferz.board.checking import judge
from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MOST_FREE_ROWS, Remainder
from ferz.board.solution import Solution
from ferz.errors import GaveUpError, InputError, WrongResultError, one_of, warn
from ferz.seeds import seeded
from ferz.solving import exhaustive, local, sat, sparse
from ferz.solving.attempt import Attempt
from ferz.solving.construction import UNSOLVABLE_SIZES, construct
from ferz.solving.deduction import Deduced, Impossible, deduce
from ferz.solving.open_board import is_blocked_sparse
from ferz.watch import Watch

METHODS = "auto", "backtrack", "sat", "local"
MOST_ROWS_EXACTLY = 1000
"""Free rows that backtracking and SAT take: both start by looking at every square."""

_TURNS_IN_A_RANDOM_ORDER = 30
_TURNS_FOR_AN_EASY_BOARD = 2  # row by row, so that an easy puzzle gets its first solution
_TURNS_OF_RANDOM_SWAPS = 20
_TURNS_BEFORE_SAT = 100
_SWAP_TURNS_A_ROUND = 5  # for each of SAT's
_COMPILED_TURNS_A_ROUND = 10
_TURNS_OF_LOCAL_SEARCH = 2000  # before it gives up
_LOCAL_STEPS_A_ROW = 4  # allowed on top of those turns
_TURNS_BEFORE_DEDUCING = 10
_STEPS_A_ROW_BEFORE_DEDUCING = 2  # on top of those turns
_TURNS_OF_BELIEFS_ALONE = 10
_BELIEF_TURNS_A_ROUND = 5  # for each of another search's

_Turns = Iterator[Attempt]
"""Whose turn it is, slice by slice. An attempt costs nothing until its first turn."""


@dataclass(frozen=True, kw_only=True)
class SolveOptions:
    """Which solution is wanted, and how to look for it. Options that do not go together are refused."""

    first: bool = False
    random: bool = False
    seed: int | None = None
    method: str = "auto"

    def __post_init__(self) -> None:
        one_of(METHODS, self.method, "the method")
        if self.first and self.random:
            raise InputError("ask for the first solution or a random one, not both")
        if self.first and self.method not in ("auto", "backtrack"):
            raise InputError(f"the first solution is found by backtracking, not by {self.method}")
        if self.random and self.method not in ("auto", "local"):
            raise InputError(f"a random solution comes from the method auto or local, not {self.method}")
        if self.seed is not None and not self.uses_chance:
            raise InputError("a seed goes with a random solution or with local search")

    @property
    def uses_chance(self) -> bool:
        return self.random or self.method == "local"


class Answer(NamedTuple):
    """A solution, or else the reason why there is none."""

    solution: Solution | None
    reason: str = ""


def solve(puzzle: Puzzle, options: SolveOptions, watch: Watch) -> Answer:
    """Find a solution or prove that there is none. Raise `GaveUpError` if neither was done."""
    if _needs_no_search(puzzle, options):
        solution = construct(puzzle.n)
        return _impossible(puzzle) if solution is None else Answer(solution)

    if puzzle.is_plain and puzzle.n > MOST_ROWS_EXACTLY and options.uses_chance:
        turns = _local_turns(puzzle, options, watch)  # it may be too large to make a `Remainder` of
    else:
        if options.first or options.method in ("backtrack", "sat"):
            _check_exact_size(puzzle)
        remainder = Remainder(puzzle)
        turns = _turns(remainder, options, watch) if puzzle.is_plain else _puzzle_turns(remainder, options, watch)

    watch.begin("Searching")
    try:
        columns = _take_turns(turns, watch)
    except Impossible as reason:
        return Answer(None, str(reason))
    if columns is None:
        return _impossible(puzzle)
    return Answer(watch.wait_for(lambda: _checked(columns, puzzle)))


def _needs_no_search(puzzle: Puzzle, options: SolveOptions) -> bool:
    if not puzzle.is_plain or options.method != "auto":
        return False
    any_will_do = not (options.first or options.random)
    has_no_choice = puzzle.n == 1 or puzzle.n in UNSOLVABLE_SIZES
    return any_will_do or has_no_choice


def _impossible(puzzle: Puzzle) -> Answer:
    n = puzzle.n
    if puzzle.is_plain:
        return Answer(None, f"{n} queens cannot stand on a {n}x{n} board without an attack")
    return Answer(None, "a complete search found no way to fill the board")


def _check_exact_size(puzzle: Puzzle) -> None:
    free = puzzle.n - len(puzzle.queens)
    if free > MOST_ROWS_EXACTLY:
        raise InputError(f"backtracking and SAT take at most {MOST_ROWS_EXACTLY:,} free rows; this board has {free:,}")


def _take_turns(turns: _Turns, watch: Watch) -> Sequence[int] | None:
    """What the first attempt to end returns."""
    for attempt in turns:
        try:
            next(attempt)
        except StopIteration as ended:
            columns: Sequence[int] | None = ended.value
            return columns
        watch.tick()
    raise GaveUpError("local search found nothing, which proves nothing; a timeout makes it go on for that long")


def _checked(columns: Sequence[int], puzzle: Puzzle) -> Solution:
    if not _solves(columns, puzzle):
        raise WrongResultError("the search returned a board that is not a solution; run `ferz selftest`")
    return Solution._from_runs(columns)


def _solves(columns: Sequence[int], puzzle: Puzzle) -> bool:
    if len(columns) != puzzle.n or min(columns) < 0 or max(columns) >= puzzle.n:
        return False
    keeps_given_queens = all(columns[row] == col for row, col in puzzle.queens)
    return keeps_given_queens and judge(Position.of_columns(columns, puzzle.blocked)).is_solution


def _puzzle_turns(remainder: Remainder, options: SolveOptions, watch: Watch) -> _Turns:
    """Deduce what can be, and search the rest. Taking a turn raises `Impossible` if that shows without a search."""
    as_given = _turns_when_asked(remainder, options, watch)
    if _is_likely_loose(remainder, options):
        # Local search often ends sooner than the deductions would.
        obstacle = watch.wait_for(lambda: remainder.obstacle)
        if obstacle:
            raise Impossible(obstacle)
        turns_for_size = _STEPS_A_ROW_BEFORE_DEDUCING * len(remainder) // local.STEPS
        yield from islice(as_given, _TURNS_BEFORE_DEDUCING + turns_for_size)

    deduced = watch.wait_for(lambda: deduce(remainder))
    board = deduced.board
    if len(board) == 0:  # every queen is forced, so there is no other solution
        yield from repeat(_already_found(board.complete([])))
    elif options.method == "sat" or len(remainder) <= MOST_FREE_ROWS:
        yield from as_given  # SAT and compiled backtracking find the forced queens for themselves
    elif deduced.is_sparse and options.method == "auto" and not options.first:
        yield from _sparse_board_turns(deduced, options, watch)
    elif board.added:
        yield from _turns(watch.wait_for(board.as_remainder), options, watch)
    else:
        yield from as_given


def _turns_when_asked(remainder: Remainder, options: SolveOptions, watch: Watch) -> _Turns:
    """`_turns` may look at every square, warn or refuse, and the deductions may make that needless."""
    yield from _turns(remainder, options, watch)


def _already_found(columns: Sequence[int]) -> Attempt:
    yield
    return columns


def _is_likely_loose(remainder: Remainder, options: SolveOptions) -> bool:
    """Whether local search goes first, and stands a good chance."""
    may_be_local = options.method in ("auto", "local") and not options.first
    return may_be_local and len(remainder) > MOST_FREE_ROWS and not is_blocked_sparse(remainder.puzzle)


def _turns(remainder: Remainder, options: SolveOptions, watch: Watch) -> _Turns:
    free = len(remainder)
    if options.method == "local" or free > MOST_ROWS_EXACTLY:
        return _local_turns(remainder.puzzle, options, watch)
    if free == 0:
        return repeat(exhaustive.in_python(remainder))
    if options.method == "sat":
        return _sat_turns(remainder, watch)
    if options.first or options.method == "backtrack":
        return _backtracking_turns(remainder, options, watch)
    if free > MOST_FREE_ROWS:
        return _large_board_turns(remainder, options, watch)
    return _small_board_turns(remainder, options, watch)


def _local_turns(puzzle: Puzzle, options: SolveOptions, watch: Watch) -> _Turns:
    """Local search cannot tell when to stop. It has until the timeout, or else a fixed number of turns."""
    if puzzle.n > local.LARGEST:
        raise InputError(f"local search, which finds random solutions, stops at N = {local.LARGEST:,}")
    by_swaps = _local_search(puzzle, options, watch)
    if watch.timeout:
        return repeat(by_swaps)
    turns_for_size = _LOCAL_STEPS_A_ROW * puzzle.n // local.STEPS
    return repeat(by_swaps, _TURNS_OF_LOCAL_SEARCH + turns_for_size)


def _sat_turns(remainder: Remainder, watch: Watch) -> _Turns:
    squares = _open_squares(remainder)
    if squares > sat.MOST_SQUARES:
        raise InputError(f"SAT takes at most {sat.MOST_SQUARES:,} free squares, and this board has {squares:,}")
    return repeat(sat.sat_search(remainder, watch))


def _backtracking_turns(remainder: Remainder, options: SolveOptions, watch: Watch) -> _Turns:
    if len(remainder) > MOST_FREE_ROWS:
        warn(f"Past {MOST_FREE_ROWS} free rows, backtracking goes row by row in Python, and may never end.")
        return repeat(exhaustive.in_python(remainder))

    if not options.first:
        compiled = exhaustive.tightest_first(remainder, watch)
    elif remainder.puzzle.is_plain:
        compiled = exhaustive.row_by_row(remainder, watch)
    else:
        compiled = exhaustive.least(remainder, watch)
    return repeat(compiled)


def _sparse_board_turns(deduced: Deduced, options: SolveOptions, watch: Watch) -> _Turns:
    """Belief propagation. If it struggles, backtracking takes over where it can, or else the others join in."""
    by_beliefs = sparse.by_beliefs(deduced, _seed(options), watch)
    yield from repeat(by_beliefs, _TURNS_OF_BELIEFS_ALONE)

    remainder = watch.wait_for(deduced.board.as_remainder)
    if len(remainder) <= MOST_FREE_ROWS:
        yield from _small_board_turns(remainder, options, watch)
        return
    if len(remainder) <= MOST_ROWS_EXACTLY:
        others: _Turns = cycle([sat.sat_search(remainder, watch), _local_search(remainder.puzzle, options, watch)])
    else:
        others = _local_turns(remainder.puzzle, options, watch)
    for attempt in others:
        yield attempt
        yield from repeat(by_beliefs, _BELIEF_TURNS_A_ROUND)


def _large_board_turns(remainder: Remainder, options: SolveOptions, watch: Watch) -> _Turns:
    """Too many rows for compiled backtracking: local search, joined by SAT if it struggles."""
    if _open_squares(remainder) > sat.MOST_SQUARES:
        return _local_turns(remainder.puzzle, options, watch)
    by_swaps = _local_search(remainder.puzzle, options, watch)
    by_sat = sat.sat_search(remainder, watch)
    one_round = [by_sat] + [by_swaps] * _SWAP_TURNS_A_ROUND
    return chain(repeat(by_swaps, _TURNS_BEFORE_SAT), cycle(one_round))


def _small_board_turns(remainder: Remainder, options: SolveOptions, watch: Watch) -> _Turns:
    """A try in Python, then compiled backtracking, joined by local search and SAT if it struggles."""
    by_swaps = _local_search(remainder.puzzle, options, watch)
    by_sat = sat.sat_search(remainder, watch)
    compiled = exhaustive.tightest_first(remainder, watch)
    if options.random:
        at_random = exhaustive.at_random(remainder, _chance(options))
        opening = [at_random] * _TURNS_IN_A_RANDOM_ORDER + [by_swaps] * _TURNS_OF_RANDOM_SWAPS
    else:
        opening = [exhaustive.in_python(remainder)] * _TURNS_FOR_AN_EASY_BOARD
    one_round = [by_swaps, by_sat] + [compiled] * _COMPILED_TURNS_A_ROUND
    return chain(opening, repeat(compiled, _TURNS_BEFORE_SAT), cycle(one_round))


def _open_squares(remainder: Remainder) -> int:
    return sum(pick_bits.bit_count() for pick_bits in remainder.open_picks)


def _local_search(puzzle: Puzzle, options: SolveOptions, watch: Watch) -> Attempt:
    return local.local_search(puzzle, _seed(options), watch)


def _seed(options: SolveOptions) -> int:
    return _chance(options).getrandbits(local.SEED_BITS)


def _chance(options: SolveOptions) -> Random:
    """Random numbers, which are the same in every run unless a random solution is wanted and no seed is given."""
    if options.random and options.seed is None:
        return Random()
    return seeded(options.seed or 0)
