"""What goes into the web page: every strategy's trace on each of its boards, and solutions for its hints."""

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.errors import GaveUpError
from ferz.lesson import tracing
from ferz.lesson.page import as_page
from ferz.lesson.page.lesson import Exercise, Lesson, Search
from ferz.lesson.page.packing import packed
from ferz.lesson.story import Story
from ferz.lesson.strategies.registry import STRATEGIES
from ferz.lesson.strategies.strategy import Strategy
from ferz.solving import bitmask, solver
from ferz.watch import Watch

SIZES = range(4, 11)
"""The empty boards that the page of an empty board also offers."""
MOST_STEPS = 25_000
"""Enough for the whole search of N = 8."""

_LARGEST_WITH_WHOLE_TRACES = 8
_MOST_STEPS_ON_OFFER = 5_000  # of a trace on a larger board that was not asked for, to keep the page quick to write
_MOST_LISTED_QUEENS = 30_000  # enough for the solutions of N = 11
_MOST_HEARTBEATS = 100  # of the search that lists them
_SECONDS_FOR_ONE_SOLUTION = 20  # a first run spends several on compiling the solver


def page_of(
    story: Story,
    *,
    strategy: str,
    seed: int | None,
    every_solution: bool,
    steps: int | None,
    name: str | None,
    watch: Watch,
) -> str:
    """The HTML of a page that opens on `story`, and reads it. The other arguments are those that it was made with."""
    watch.begin("Writing the page")
    story.cut_at(MOST_STEPS)
    puzzles = [story.puzzle]
    if story.puzzle.is_plain:
        puzzles = [Puzzle(n) for n in sorted({*SIZES, story.puzzle.n})]

    exercises = []
    for puzzle in puzzles:
        traces = {}
        for each in STRATEGIES.values():
            is_asked_for = puzzle == story.puzzle and each.name == strategy
            told = story if is_asked_for else _story_on_offer(puzzle, each, seed, every_solution, steps)
            traces[each.name] = packed(told, watch)
        exercises.append(_exercise(puzzle, traces, watch))

    searches = {each.name: _search(each) for each in STRATEGIES.values()}
    seed = tracing.DEFAULT_SEED if seed is None else seed
    return as_page(Lesson(name, story.puzzle.n, searches[strategy], seed, list(searches.values()), exercises))


def _story_on_offer(
    puzzle: Puzzle, strategy: Strategy, seed: int | None, every_solution: bool, steps: int | None
) -> Story:
    goes_on = every_solution and not strategy.manner.is_local
    story = Story(puzzle, tracing.trace(puzzle, strategy, every_solution=goes_on, seed=seed), steps, strategy.manner)
    story.cut_at(MOST_STEPS if puzzle.n <= _LARGEST_WITH_WHOLE_TRACES else _MOST_STEPS_ON_OFFER)
    return story


def _search(strategy: Strategy) -> Search:
    listing = strategy.listing
    return Search(strategy.name, strategy.title, strategy.manner, listing.lines, listing.line_of)


def _exercise(puzzle: Puzzle, traces: dict[str, str], watch: Watch) -> Exercise:
    remainder = Remainder(puzzle)
    unstarted = Story(puzzle, ())
    if remainder.clash:
        return Exercise(puzzle, unstarted.setting, unstarted.ending, [], True, traces)
    solutions, are_all = _listed_solutions(remainder, watch)
    if not solutions and not are_all:
        solutions, are_all = _one_solution(puzzle, watch)
    return Exercise(puzzle, unstarted.setting, None, solutions, are_all, traces)


def _listed_solutions(remainder: Remainder, watch: Watch) -> tuple[list[list[int]], bool]:
    """The solutions that a short search finds, and whether they are all."""
    most = _MOST_LISTED_QUEENS // remainder.puzzle.n
    solutions: list[list[int]] = []
    heartbeats = 0
    for picks in bitmask.placements(remainder, remainder.open_picks):
        if picks is None:
            heartbeats += 1
            watch.tick()
        else:
            solutions.append(remainder.complete(picks))
        if heartbeats > _MOST_HEARTBEATS or len(solutions) > most:
            return solutions, False
    return solutions, True


def _one_solution(puzzle: Puzzle, watch: Watch) -> tuple[list[list[int]], bool]:
    """Where backtracking finds none in time, the solver may find one, or prove that there is none."""
    try:
        solution = solver.solve(puzzle, solver.SolveOptions(), watch.step(timeout=_SECONDS_FOR_ONE_SOLUTION)).solution
    except GaveUpError:
        watch.check_deadline()  # the time that ran out may be that of the whole page
        return [], False
    return ([], True) if solution is None else ([list(solution)], False)
