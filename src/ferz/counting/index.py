"""A solution's place in the lexicographic list, and the solution at a place: by counting what comes before it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import SupportsIndex

from ferz.board.checking import judge
from ferz.board.placement import Placement
from ferz.board.published import TOTALS
from ferz.board.puzzle import Puzzle, as_puzzle, non_negative
from ferz.board.remainder import MAX_FREE_ROWS, Remainder
from ferz.board.rules import check_is_classic
from ferz.board.solution import Solution
from ferz.counting.methods import choice, forecast
from ferz.counting.plan import Job
from ferz.counting.runner import Runner
from ferz.errors import InputError, WrongResultError
from ferz.solving import solver, walks
from ferz.watch import Listener, Watch
from ferz.wording import counted

_MAX_WALKED = 200_000  # solutions. Passing so many one by one takes about as long as the shortest count
_FAR_LARGER_FACTOR = 3  # times

# Seconds on one core
_SHORT_SEARCH_SECONDS = 0.1
_SHORT_COUNT_SECONDS = 0.5
_SECONDS_PER_DEEP_SOLUTION = 1e-4  # to count, far down the search
_FIRST_SOLUTION_SECONDS = 3  # of the empty board of this size:
_REFERENCE_SIZE = 33
_FIRST_SOLUTION_GROWTH_PER_ROW = 1.8  # with each further row

_COUNTS_TO_PASS_AN_EMPTY_BOARD = 20  # in branches, which have no symmetry
_COUNTS_TO_PASS_A_PUZZLE = 4
_COST_EXPONENT = 0.55  # an exponent: a small branch costs more for each solution than a large one


def solution_at(
    n: SupportsIndex | Puzzle,
    index: SupportsIndex,
    *,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Solution | None:
    """The solution at `index`, from 0, in lexicographic order; or None if the board has no solution at all.

    >>> solution_at(8, 91)
    Solution([7, 3, 0, 2, 5, 1, 6, 4])
    """
    puzzle = as_puzzle(n)
    check_is_classic(puzzle.rules, "an index")
    index = non_negative(index, "the index")
    watch = Watch(progress, timeout=timeout)
    runner = Runner(watch, threads, autosave=True, purpose="index")
    if puzzle.is_plain and 0 < TOTALS.get(puzzle.n, 0) <= index:
        raise _past_the_end(TOTALS[puzzle.n])
    if index == 0 and not puzzle.is_plain:  # this search is quicker on a tight puzzle, and takes a larger one
        first = solver.solve(puzzle, solver.SolveOptions(first=True), watch).solution
        return None if first is None else first._solving(puzzle)
    _check_free_rows(puzzle)
    runner.check_affordable("finding that solution", _seconds_to_find(puzzle, index))
    watch.begin("Counting the solutions before it")
    search = _IndexSearch(index, runner)
    with watch:
        solution = search.find_in(puzzle)
    runner.clean_up()
    if solution is None and search.passed:
        raise _past_the_end(search.passed)
    return None if solution is None else solution._solving(puzzle)


def _past_the_end(solutions: int) -> InputError:
    return InputError(f"the index is past the end: this board has only {counted(solutions, 'solution')}")


def index_of(
    solution: Iterable[SupportsIndex] | Placement,
    *,
    puzzle: Puzzle | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """A solution's place, from 0, in the lexicographic list of its empty board's solutions, or of a puzzle's.

    >>> index_of([7, 3, 0, 2, 5, 1, 6, 4])
    91
    """
    placement = Placement.of(solution)
    board = (
        Puzzle(placement.n, blocked=placement.blocked, rules=placement.rules) if puzzle is None else as_puzzle(puzzle)
    )
    check_is_classic(board.rules, "an index")
    _check_free_rows(board)
    columns = _columns_that_solve(placement, board)
    watch = Watch(progress, timeout=timeout)
    runner = Runner(watch, threads, autosave=True, purpose="index")
    jobs = []
    core_seconds = 0.0
    for job in _counts_of_those_before(board, columns):
        jobs.append(job)
        core_seconds += _seconds_to_count(job)
        runner.check_affordable("finding its place", core_seconds)
    before = 0
    with watch:
        for number, job in enumerate(jobs, 1):
            stage = f"Counting those before it, {number} of {len(jobs)}"
            before += _count_branch(job, runner, watch, stage)
    runner.clean_up()
    return before


def _check_free_rows(puzzle: Puzzle) -> None:
    free_rows = puzzle.n - len(puzzle.queens)
    if free_rows > MAX_FREE_ROWS:
        raise InputError(f"an index takes at most {MAX_FREE_ROWS} free rows, and this board has {free_rows:,}")


def _columns_that_solve(placement: Placement, puzzle: Puzzle) -> list[int]:
    verdict = judge(placement, puzzle)
    if not verdict:
        raise InputError(f"only a solution has an index, and this is none: {verdict.reason}")
    return [col for _, col in sorted(placement.queens)]


class _IndexSearch:
    """Goes down the rows to the solution at `index`, passing over whole branches by their counts."""

    def __init__(self, index: int, runner: Runner) -> None:
        self.passed = 0
        """How many solutions are known to come before it."""
        self._index = index
        self._runner = runner
        self._watch = runner.watch
        self._seconds_spent = 0.0  # by forecast

    def find_in(self, puzzle: Puzzle) -> Solution | None:
        """The solution, if it is one of this puzzle's. Otherwise those are all passed."""
        remainder = Remainder(puzzle)
        if remainder.unsolvable_reason:
            return None
        if self._to_go < _MAX_WALKED or not remainder.rows:
            return self._walk(remainder)
        row = remainder.rows[0]
        for pick in remainder.picks(row):
            branch = puzzle._with_more(queens=[(row, remainder.columns[pick])])
            solutions = self._count_if_worth_it(branch)
            if solutions is not None and solutions <= self._to_go:
                self._pass(solutions)
                continue
            found = self.find_in(branch)
            if found is not None:
                return found
            if solutions is not None:
                raise WrongResultError("a branch has fewer solutions than were counted in it; run `ferz selftest`")
        return None

    @property
    def _to_go(self) -> int:
        return self._index - self.passed

    def _pass(self, solutions: int) -> None:
        self.passed += solutions
        self._watch.advance(self.passed, self._index)

    def _count_if_worth_it(self, branch: Puzzle) -> int | None:
        """A branch that is far larger than what is left to pass is entered uncounted. That changes only the cost."""
        if self._to_go < _MAX_WALKED:
            return None
        job = Job("count", branch)
        seconds = _seconds_to_count(job)
        worth_risking = self._to_go * _SECONDS_PER_DEEP_SOLUTION
        solutions = forecast.estimated_solutions(job.remainder)
        if solutions > _FAR_LARGER_FACTOR * self._to_go:
            worth_risking = 0
        elif not solutions:  # the forecast cannot tell, so no more is risked than would double the cost
            worth_risking = min(worth_risking, self._seconds_spent)
        if seconds > max(_SHORT_COUNT_SECONDS, worth_risking):
            return None
        self._seconds_spent += seconds
        return _count_branch(job, self._runner, self._watch.unmeasured_subtask())

    def _walk(self, remainder: Remainder) -> Solution | None:
        make_walk = self._watch.run_in_thread(lambda: walks.quickest(remainder, in_order=True))
        walk = make_walk(remainder.open_picks)
        while not walk.finished:
            wanted = min(self._to_go + 1, _MAX_WALKED)
            solutions, picks = walk.advance(walks.STEPS_PER_SLICE, wanted)
            if solutions > self._to_go:
                self._pass(self._to_go)
                last_picks = picks[(solutions - 1) * len(remainder) :]
                return Solution(remainder.complete(last_picks))
            self._pass(solutions)
        return None


def _seconds_to_count(job: Job) -> float:
    """Roughly what `_count_branch` takes on one core."""
    by_one_search = forecast.search_seconds(job.remainder)
    return by_one_search if by_one_search <= _SHORT_SEARCH_SECONDS else forecast.core_seconds(choice.new_plan(job))


def _count_branch(job: Job, runner: Runner, watch: Watch, stage: str = "Counting") -> int:
    remainder = job.remainder
    if forecast.search_seconds(remainder) > _SHORT_SEARCH_SECONDS:
        return runner.add_up(runner.plan_for(job), watch=watch, stage=stage)
    return walks.count(remainder, watch)


def _seconds_to_find(puzzle: Puzzle, index: int) -> float:
    """Roughly, on one core. The board has at most `MAX_FREE_ROWS`."""
    to_the_first = _seconds_to_the_first(puzzle)
    counts_to_pass_all = _COUNTS_TO_PASS_A_PUZZLE
    if puzzle.is_plain:
        counts_to_pass_all = _COUNTS_TO_PASS_AN_EMPTY_BOARD
        puzzle = Puzzle(min(puzzle.n, choice.MAX_EMPTY_SIZE))  # further on, a larger board is much like it
    if index < _MAX_WALKED:
        return to_the_first
    job = Job("count", puzzle)
    to_pass_all = counts_to_pass_all * _seconds_to_count(job)
    share_passed = index / max(index, round(forecast.estimated_solutions(job.remainder)))
    share_of_the_cost: float = share_passed**_COST_EXPONENT
    return to_the_first + share_of_the_cost * to_pass_all


def _seconds_to_the_first(puzzle: Puzzle) -> float:
    free_rows = puzzle.n - len(puzzle.queens)
    if_empty = _FIRST_SOLUTION_SECONDS * _FIRST_SOLUTION_GROWTH_PER_ROW ** (free_rows - _REFERENCE_SIZE)
    if puzzle.is_plain or if_empty < _SHORT_COUNT_SECONDS:
        return if_empty
    to_the_last = forecast.search_seconds(Remainder(puzzle))  # far less, if the puzzle is tight
    return min(if_empty, to_the_last)


def _counts_of_those_before(puzzle: Puzzle, solution: Sequence[int]) -> Iterator[Job]:
    """For each row: the count of the solutions that agree with `solution` above it, and are further left in it."""
    n = puzzle.n
    queens = set(puzzle.queens)
    for row in Remainder(puzzle).rows:
        not_further_left = [(row, col) for col in range(solution[row], n)]
        job = Job("count", Puzzle(n, queens=queens, blocked=[*puzzle.blocked, *not_further_left]))
        if not job.remainder.unsolvable_reason:
            yield job
        queens.add((row, solution[row]))
