"""Which solution has this place in the lexicographic list, and which place has this solution?"""

from collections.abc import Iterable

from ferz.board.checking import judge
from ferz.board.numbers import from_zero_up
from ferz.board.placement import Placement
from ferz.board.published import TOTALS
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.remainder import MOST_FREE_ROWS
from ferz.board.solution import Solution
from ferz.cores import thread_count
from ferz.counting.engine.saving import Autosave
from ferz.counting.questions import positions
from ferz.errors import InputError
from ferz.solving import solver
from ferz.watch import Listener, Watch, check_affordable
from ferz.wording import counted


def solution_at(
    n: int | Puzzle,
    index: int,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Solution | None:
    """The solution at `index`, from 0, in lexicographic order; or None if the board has no solution at all.

    >>> solution_at(8, 91)
    Solution([7, 3, 0, 2, 5, 1, 6, 4])
    """
    puzzle = as_puzzle(n)
    index = from_zero_up(index, "the index")
    cores = thread_count(threads)
    watch = Watch(progress, timeout=timeout)
    if puzzle.is_plain and 0 < TOTALS.get(puzzle.n, 0) <= index:
        raise _past_the_end(TOTALS[puzzle.n])
    if index == 0 and not puzzle.is_plain:  # this search is quicker on a tight puzzle, and takes a larger one
        first = solver.solve(puzzle, solver.SolveOptions(first=True), watch).solution
        return None if first is None else first._with_given(puzzle.queens)
    _check_free_rows(puzzle)
    check_affordable("finding that solution", positions.seconds_to_descend(puzzle, index), cores, watch)
    watch.begin("Counting the solutions before it")
    saver = Autosave(watch, "index")
    descent = positions.Descent(index, cores, watch, saver)
    with watch:
        solution = descent.find_in(puzzle)
    saver.clean_up()
    if solution is None and descent.passed:
        raise _past_the_end(descent.passed)
    return None if solution is None else solution._with_given(puzzle.queens)


def _past_the_end(solutions: int) -> InputError:
    return InputError(f"the index is past the end: this board has only {counted(solutions, 'solution')}")


def index_of(
    solution: Iterable[int] | Placement,
    *,
    puzzle: Puzzle | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """A solution's place, from 0, in the lexicographic list of its empty board's solutions, or of a puzzle's.

    >>> index_of([7, 3, 0, 2, 5, 1, 6, 4])
    91
    """
    placement = Placement.of(solution)
    board = Puzzle(placement.n, blocked=placement.blocked) if puzzle is None else as_puzzle(puzzle)
    _check_free_rows(board)
    columns = _columns_that_solve(placement, board)
    cores = thread_count(threads)
    watch = Watch(progress, timeout=timeout)
    jobs = []
    core_seconds = 0.0
    for job in positions.counts_of_those_before(board, columns):
        jobs.append(job)
        core_seconds += positions.seconds_to_count(job)
        check_affordable("finding its place", core_seconds, cores, watch)
    saver = Autosave(watch, "index")
    before = 0
    with watch:
        for number, job in enumerate(jobs, 1):
            stage = f"Counting those before it, {number} of {len(jobs)}"
            before += positions.count_branch(job, cores, watch, saver, stage)
    saver.clean_up()
    return before


def _check_free_rows(puzzle: Puzzle) -> None:
    free_rows = puzzle.n - len(puzzle.queens)
    if free_rows > MOST_FREE_ROWS:
        raise InputError(f"an index takes at most {MOST_FREE_ROWS} free rows, and this board has {free_rows:,}")


def _columns_that_solve(placement: Placement, puzzle: Puzzle) -> list[int]:
    verdict = judge(placement, puzzle)
    if not verdict:
        raise InputError(f"only a solution has an index, and this is none: {verdict.reason}")
    return [col for _, col in sorted(placement.queens)]
