"""Choose the searches for a board, run them in turns, and check what they find.

No one search is best on every board, so several take turns, and the first to end gives the answer. A turn is a slice
of work, not of time, so that the answer does not depend on the machine's speed. Each seed keeps its solution, so a
change to any number here changes what users get.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, cycle, islice, repeat
from random import Random

from ferz.board.checking import judge
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MAX_FREE_ROWS, Remainder
from ferz.board.rules import check_is_classic
from ferz.board.solution import Solution
from ferz.errors import InputError, WrongResultError, warn
from ferz.seeds import seeded
from ferz.solving import sat, searches, walks
from ferz.solving.deduction import Deductions, Impossible, deduce
from ferz.solving.forcing import is_sparse_by_blocks
from ferz.solving.searches import Attempt
from ferz.solving.solver import SolveOptions, SolveResult
from ferz.watch import Watch

_MAX_EXACT_ROWS = 1000  # free rows that backtracking and SAT take: both start by looking at every square
_MAX_LOCAL_SIZE = 10_000_000
_MAX_STAIRCASE_STEP = 3
_SEED_BITS = 63  # a kernel keeps its seed in one signed word

# Turns that one search has to itself, at the start.
_PYTHON_TURNS = 2  # row by row, so that an easy puzzle gets its first solution
_RANDOM_PYTHON_TURNS = 30
_RANDOM_LOCAL_TURNS = 20
_BELIEF_TURNS = 10
_TURNS_BEFORE_SAT = 100
_TURNS_BEFORE_DEDUCING = 10
_STEPS_PER_ROW_BEFORE_DEDUCING = 2  # on top of those turns

# Turns that a search has for each one of the others', once they share the work.
_LOCAL_TURNS_PER_ROUND = 5
_COMPILED_TURNS_PER_ROUND = 10
_BELIEF_TURNS_PER_ROUND = 5

# When local search gives up, if it has no timeout.
_MAX_LOCAL_TURNS = 2000
_MAX_LOCAL_STEPS_PER_ROW = 4  # on top of those turns

_Turns = Iterator[Attempt]
"""Whose turn it is, slice by slice. An attempt costs nothing until its first turn."""


def search(puzzle: Puzzle, options: SolveOptions, watch: Watch) -> SolveResult:
    """Search for a solution, or a proof that there is none. Raise `GaveUpError` if neither was found."""
    scheduler = _Scheduler(options, watch)
    turns = scheduler.turns(puzzle)
    watch.begin("Searching")
    try:
        with scheduler.processes:
            columns = searches.take_turns(turns, watch)
    except Impossible as reason:
        return SolveResult(None, str(reason))
    if columns is None:
        return SolveResult(None, "a complete search found no way to fill the board")
    if not watch.run_in_thread(lambda: _solves(columns, puzzle)):
        raise WrongResultError("the search returned a board that is not a solution; run `ferz selftest`")
    return SolveResult(Solution._from_runs(columns)._solving(puzzle))


def _solves(columns: Sequence[int], puzzle: Puzzle) -> bool:
    if len(columns) != puzzle.n or min(columns) < 0 or max(columns) >= puzzle.n:
        return False
    keeps_given_queens = all(columns[row] == col for row, col in puzzle.queens)
    return keeps_given_queens and judge(puzzle._filled(columns)).is_solution


class _Scheduler:
    """Says which search has each turn, for one set of options."""

    def __init__(self, options: SolveOptions, watch: Watch) -> None:
        self._options = options
        self._watch = watch
        self.processes = ExitStack()
        """Closing this ends any that its searches have started."""

    def turns(self, puzzle: Puzzle) -> _Turns:
        """The turns for any board. Taking one raises `Impossible` if that shows without a search."""
        options = self._options
        if not puzzle.rules.is_classic:
            return self._by_other_rules(Remainder(puzzle))
        free = puzzle.n - len(puzzle.queens)
        if free > _MAX_EXACT_ROWS:
            if puzzle.is_plain and options.is_randomised:
                return self._local_only(puzzle)  # it may be too large to make a `Remainder` of
            if options.first or options.method in ("backtrack", "sat"):
                raise InputError(
                    f"backtracking and SAT take at most {_MAX_EXACT_ROWS:,} free rows; this board has {free:,}"
                )
        remainder = Remainder(puzzle)
        return self._without_deductions(remainder) if puzzle.is_plain else self._with_deductions(remainder)

    def _by_other_rules(self, remainder: Remainder) -> _Turns:
        """Backtracking and SAT, which read the rules' groups. The other searches know only the classic board."""
        options = self._options
        puzzle = remainder.puzzle
        is_compiled = 0 < len(remainder) <= MAX_FREE_ROWS
        if options.method == "local":
            check_is_classic(puzzle.rules, "local search")
        if options.random and len(remainder) > MAX_FREE_ROWS:
            raise InputError(
                f"under the rules {puzzle.rules}, a random solution takes at most {MAX_FREE_ROWS} free rows"
            )
        if remainder.unsolvable_reason:
            raise Impossible(remainder.unsolvable_reason)
        if options.is_default and (staircase := _staircase(puzzle)):
            yield from repeat(_already_found(staircase))
        elif not remainder.rows or (walks.is_tiny(remainder) and options.is_default):
            yield from repeat(searches.python_backtracking(remainder))
        elif options.random:
            yield from repeat(searches.varied(remainder, self._rng(), self._watch))
        elif options.first or options.method == "backtrack":
            yield from repeat(self._backtracking(remainder))
        elif options.method == "sat" or not is_compiled:
            yield from self._sat_only(remainder)
        else:
            compiled = searches.tightest_first(remainder, self._watch)
            yield from cycle([*[compiled] * _COMPILED_TURNS_PER_ROUND, self._sat_search(remainder)])

    def _with_deductions(self, remainder: Remainder) -> _Turns:
        """Deduce what can be, and search the rest."""
        options = self._options
        as_given = self._without_deductions(remainder)
        if self._suits_local_search(remainder):
            # Local search often ends sooner than the deductions would.
            unsolvable_reason = self._watch.run_in_thread(lambda: remainder.unsolvable_reason)
            if unsolvable_reason:
                raise Impossible(unsolvable_reason)
            turns_for_size = _STEPS_PER_ROW_BEFORE_DEDUCING * len(remainder) // searches.LOCAL_STEPS
            yield from islice(as_given, _TURNS_BEFORE_DEDUCING + turns_for_size)

        deductions = self._watch.run_in_thread(lambda: deduce(remainder))
        board = deductions.board
        if len(board) == 0:  # every queen is forced, so there is no other solution
            yield from repeat(_already_found(board.complete([])))
        elif options.method == "sat" or len(remainder) <= MAX_FREE_ROWS:
            yield from as_given  # SAT and compiled backtracking find the forced queens for themselves
        elif deductions.is_sparse and options.method == "auto" and not options.first:
            yield from self._sparse_board(deductions)
        elif board.added:
            yield from self._without_deductions(self._watch.run_in_thread(board.as_remainder))
        else:
            yield from as_given

    def _suits_local_search(self, remainder: Remainder) -> bool:
        """Whether local search goes first, and stands a good chance."""
        may_be_local = self._options.method in ("auto", "local") and not self._options.first
        return may_be_local and len(remainder) > MAX_FREE_ROWS and not is_sparse_by_blocks(remainder.puzzle)

    def _without_deductions(self, remainder: Remainder) -> _Turns:
        """Choose by the method and the size. It is lazy, since choosing may look at every square, warn or refuse."""
        options = self._options
        free = len(remainder)
        if options.method == "local" or free > _MAX_EXACT_ROWS:
            yield from self._local_only(remainder.puzzle)
        elif free == 0:
            yield from repeat(searches.python_backtracking(remainder))
        elif options.method == "sat":
            yield from self._sat_only(remainder)
        elif options.first or options.method == "backtrack":
            yield from repeat(self._backtracking(remainder))
        elif free > MAX_FREE_ROWS:
            yield from self._large_board(remainder)
        else:
            yield from self._small_board(remainder)

    def _local_only(self, puzzle: Puzzle) -> _Turns:
        """Local search cannot tell when to stop. It has until the timeout, or else a fixed number of turns."""
        if puzzle.n > _MAX_LOCAL_SIZE:
            raise InputError(f"local search, which finds random solutions, stops at N = {_MAX_LOCAL_SIZE:,}")
        local = self._local_search(puzzle)
        if self._watch.timeout:
            return repeat(local)
        turns_for_size = _MAX_LOCAL_STEPS_PER_ROW * puzzle.n // searches.LOCAL_STEPS
        return repeat(local, _MAX_LOCAL_TURNS + turns_for_size)

    def _sat_only(self, remainder: Remainder) -> _Turns:
        squares = _count_open_squares(remainder)
        if squares > sat.MAX_SQUARES:
            raise InputError(f"SAT takes at most {sat.MAX_SQUARES:,} free squares, and this board has {squares:,}")
        return repeat(self._sat_search(remainder))

    def _backtracking(self, remainder: Remainder) -> Attempt:
        if len(remainder) > MAX_FREE_ROWS:
            warn(f"Past {MAX_FREE_ROWS} free rows, backtracking goes row by row in Python, and may never end.")
            return searches.python_backtracking(remainder)
        if not self._options.first:
            return searches.tightest_first(remainder, self._watch)
        if remainder.puzzle.is_plain:
            return searches.first_of_empty_board(remainder, self._watch)
        return searches.first_of_puzzle(remainder, self._watch)

    def _sparse_board(self, deductions: Deductions) -> _Turns:
        """Belief propagation. If it struggles, backtracking takes over where it can, or else the others join in."""
        beliefs = searches.belief_propagation(deductions, self._kernel_seed(), self._watch)
        yield from repeat(beliefs, _BELIEF_TURNS)

        remainder = self._watch.run_in_thread(deductions.board.as_remainder)
        if len(remainder) <= MAX_FREE_ROWS:
            yield from self._small_board(remainder)
            return
        if len(remainder) <= _MAX_EXACT_ROWS:
            others: _Turns = cycle([self._sat_search(remainder), self._local_search(remainder.puzzle)])
        else:
            others = self._local_only(remainder.puzzle)
        for attempt in others:
            yield attempt
            yield from repeat(beliefs, _BELIEF_TURNS_PER_ROUND)

    def _large_board(self, remainder: Remainder) -> _Turns:
        """Too many rows for compiled backtracking: local search, joined by SAT if it struggles."""
        if _count_open_squares(remainder) > sat.MAX_SQUARES:
            return self._local_only(remainder.puzzle)
        local = self._local_search(remainder.puzzle)
        one_round = [self._sat_search(remainder)] + [local] * _LOCAL_TURNS_PER_ROUND
        return chain(repeat(local, _TURNS_BEFORE_SAT), cycle(one_round))

    def _small_board(self, remainder: Remainder) -> _Turns:
        """A try in Python, then compiled backtracking, joined by local search and SAT if it struggles."""
        local = self._local_search(remainder.puzzle)
        compiled = searches.tightest_first(remainder, self._watch)
        if self._options.random:
            shuffled = searches.random_backtracking(remainder, self._rng())
            opening = [shuffled] * _RANDOM_PYTHON_TURNS + [local] * _RANDOM_LOCAL_TURNS
        else:
            opening = [searches.python_backtracking(remainder)] * _PYTHON_TURNS
        one_round = [local, self._sat_search(remainder)] + [compiled] * _COMPILED_TURNS_PER_ROUND
        return chain(opening, repeat(compiled, _TURNS_BEFORE_SAT), cycle(one_round))

    def _sat_search(self, remainder: Remainder) -> Attempt:
        return self.processes.enter_context(closing(sat.sat_search(remainder, self._watch)))

    def _local_search(self, puzzle: Puzzle) -> Attempt:
        return searches.local_search(puzzle, self._kernel_seed(), self._watch)

    def _kernel_seed(self) -> int:
        return self._rng().getrandbits(_SEED_BITS)

    def _rng(self) -> Random:
        """A fresh generator. It is the same in every run, unless a random solution is wanted and no seed is given."""
        if self._options.random and self._options.seed is None:
            return Random()
        return seeded(self._options.seed or 0)


def _staircase(puzzle: Puzzle) -> list[int] | None:
    """A solution whose queens go down in equal steps, if there is one. On a large torus no search would find any."""
    n = puzzle.n
    staircases = ([row * step % n for row in range(n)] for step in range(1, _MAX_STAIRCASE_STEP + 1))
    return next((columns for columns in staircases if _solves(columns, puzzle)), None)


def _already_found(columns: Sequence[int]) -> Attempt:
    yield
    return columns


def _count_open_squares(remainder: Remainder) -> int:
    return sum(pick_bits.bit_count() for pick_bits in remainder.open_picks)
