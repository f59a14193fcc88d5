"""A solution's place in the lexicographic list, found by counting what comes before it and listing none of that."""

from collections.abc import Iterator, Sequence

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.solution import Solution
from ferz.counting.backends import choice, forecast
from ferz.counting.engine.counting import add_up
from ferz.counting.engine.saving import Saver
from ferz.counting.plans.job import Job
from ferz.errors import WrongResultError
from ferz.solving import walks
from ferz.watch import Watch

_MOST_WALKED = 200_000  # solutions. Passing so many one by one takes about as long as the shortest count
_FAR_LARGER = 3  # times

# Seconds on one core
_A_SHORT_SEARCH = 0.1
_A_SHORT_COUNT = 0.5
_A_DEAR_SOLUTION = 1e-4  # to count, far down the search
_FIRST_SOLUTION = 3  # of the empty board of this size:
_SIZE_OF_THAT_BOARD = 33
_GROWTH_OF_THE_FIRST = 1.8  # with each further row

_COUNTS_TO_PASS_AN_EMPTY_BOARD = 20  # in branches, which have no symmetry
_COUNTS_TO_PASS_A_PUZZLE = 4
_COST_OF_A_SHARE = 0.55  # an exponent: a small branch costs more for each solution than a large one


class Descent:
    """Goes down the rows to the solution at `index`, passing over whole branches by their counts."""

    def __init__(self, index: int, threads: int, watch: Watch, saver: Saver) -> None:
        self.passed = 0
        """How many solutions are known to come before it."""
        self._index = index
        self._threads = threads
        self._watch = watch
        self._saver = saver
        self._seconds_spent = 0.0  # by forecast

    def find_in(self, puzzle: Puzzle) -> Solution | None:
        """The solution, if it is one of this puzzle's. Otherwise those are all passed."""
        remainder = Remainder(puzzle)
        if remainder.obstacle:
            return None
        if self._to_go < _MOST_WALKED or not remainder.rows:
            return self._walk(remainder)
        row = remainder.rows[0]
        for pick in remainder.picks(row):
            branch = Puzzle(puzzle.n, queens=[*puzzle.queens, (row, remainder.columns[pick])], blocked=puzzle.blocked)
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
        if self._to_go < _MOST_WALKED:
            return None
        job = Job("count", branch)
        seconds = seconds_to_count(job)
        worth_risking = self._to_go * _A_DEAR_SOLUTION
        solutions = forecast.solutions(job.remainder)
        if solutions > _FAR_LARGER * self._to_go:
            worth_risking = 0
        elif not solutions:  # the forecast cannot tell, so no more is risked than would double the cost
            worth_risking = min(worth_risking, self._seconds_spent)
        if seconds > max(_A_SHORT_COUNT, worth_risking):
            return None
        self._seconds_spent += seconds
        return count_branch(job, self._threads, self._watch.step(), self._saver)

    def _walk(self, remainder: Remainder) -> Solution | None:
        walker = self._watch.wait_for(lambda: walks.compiled(remainder, in_order=True))
        walk = walker(remainder.open_picks)
        while not walk.finished:
            wanted = min(self._to_go + 1, _MOST_WALKED)
            solutions, picks = walk.advance(walks.STEPS, wanted)
            if solutions > self._to_go:
                self._pass(self._to_go)
                last_picks = picks[(solutions - 1) * len(remainder) :]
                return Solution(remainder.complete(last_picks))
            self._pass(solutions)
        return None


def seconds_to_count(job: Job) -> float:
    """Roughly what `count_branch` takes on one core."""
    by_one_search = forecast.search_seconds(job.remainder)
    return by_one_search if by_one_search <= _A_SHORT_SEARCH else forecast.core_seconds(choice.new_plan(job))


def count_branch(job: Job, threads: int, watch: Watch, saver: Saver, stage: str = "Counting") -> int:
    remainder = job.remainder
    if forecast.search_seconds(remainder) > _A_SHORT_SEARCH:
        return add_up(saver.plan_for(job), watch, stage=stage, saver=saver, threads=threads)
    return walks.count(remainder, watch)


def seconds_to_descend(puzzle: Puzzle, index: int) -> float:
    """Roughly, on one core. The board has at most `MOST_FREE_ROWS`."""
    to_the_first = _seconds_to_the_first(puzzle)
    counts_to_pass_all = _COUNTS_TO_PASS_A_PUZZLE
    if puzzle.is_plain:
        counts_to_pass_all = _COUNTS_TO_PASS_AN_EMPTY_BOARD
        puzzle = Puzzle(min(puzzle.n, choice.LARGEST_EMPTY_BOARD))  # further on, a larger board is much like it
    if index < _MOST_WALKED:
        return to_the_first
    job = Job("count", puzzle)
    to_pass_all = counts_to_pass_all * seconds_to_count(job)
    share_passed = index / max(index, round(forecast.solutions(job.remainder)))
    share_of_the_cost: float = share_passed**_COST_OF_A_SHARE
    return to_the_first + share_of_the_cost * to_pass_all


def _seconds_to_the_first(puzzle: Puzzle) -> float:
    free_rows = puzzle.n - len(puzzle.queens)
    if_empty = _FIRST_SOLUTION * _GROWTH_OF_THE_FIRST ** (free_rows - _SIZE_OF_THAT_BOARD)
    if puzzle.is_plain or if_empty < _A_SHORT_COUNT:
        return if_empty
    to_the_last = forecast.search_seconds(Remainder(puzzle))  # far less, if the puzzle is tight
    return min(if_empty, to_the_last)


def counts_of_those_before(puzzle: Puzzle, solution: Sequence[int]) -> Iterator[Job]:
    """For each row: the count of the solutions that agree with `solution` above it, and are further left in it."""
    n = puzzle.n
    queens = set(puzzle.queens)
    for row in Remainder(puzzle).rows:
        not_further_left = [(row, col) for col in range(solution[row], n)]
        job = Job("count", Puzzle(n, queens=queens, blocked=[*puzzle.blocked, *not_further_left]))
        if not job.remainder.obstacle:
            yield job
        queens.add((row, solution[row]))
