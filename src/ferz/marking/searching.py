"""The searches that checking a list may need. They are kept apart because they are slow to import."""

from collections.abc import Iterator

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MAX_FREE_ROWS
from ferz.board.solution import Solution
from ferz.cores import thread_count
from ferz.counting.listing.listing import Listing
from ferz.counting.methods import choice, forecast
from ferz.counting.plan import WHOLE, Job
from ferz.counting.runner import Runner
from ferz.solving import solver
from ferz.watch import Watch

_SECONDS_OF_A_QUICK_COUNT = 2


def quick_count(puzzle: Puzzle, watch: Watch) -> int | None:
    """The number of a puzzle's solutions, unless that would take long to find."""
    if puzzle.n - len(puzzle.queens) > MAX_FREE_ROWS:
        return None
    plan = choice.new_plan(Job("count", puzzle), choice.AUTO)
    if forecast.core_seconds(plan) > _SECONDS_OF_A_QUICK_COUNT:
        return None
    return Runner(watch).add_up(plan)


def has_a_solution(puzzle: Puzzle, watch: Watch) -> bool:
    return solver.solve(puzzle, solver.SolveOptions(), watch).solution is not None


def every_solution(puzzle: Puzzle, watch: Watch, *, unique: bool) -> Iterator[Solution]:
    plan = choice.new_plan(Job("list", puzzle, unique), choice.AUTO)
    return Listing(plan, WHOLE, None, thread_count(None), watch).solutions()
