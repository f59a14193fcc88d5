"""Are there at least so many solutions?"""

import math

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import LARGEST_SEARCH, MOST_FREE_ROWS
from ferz.counting import several
from ferz.counting.backends import choice, forecast
from ferz.counting.engine.counting import add_up
from ferz.counting.engine.saving import Saver
from ferz.counting.plans.job import Job
from ferz.counting.plans.plan import AnyPlan
from ferz.errors import InputError
from ferz.watch import Watch, check_affordable

BY_SEARCH = "search"
"""The method of a count that finds its solutions one by one."""

_A_SOLUTION_AND_ITS_MIRROR = 2
_SECONDS_A_SOLUTION = 2e-7
_QUICKER_THAN_A_FORECAST = 250_000  # solutions
_MOST_IN_A_FORECAST = 10**100  # so that its cost fits a float


def count_up_to(puzzle: Puzzle, limit: int, cores: int, watch: Watch, saver: Saver) -> tuple[int, str]:
    """The lesser of the count and the limit, and the method. A whole count may be the quicker way to a high limit."""
    if puzzle.is_plain and puzzle.n > LARGEST_SEARCH:
        if limit > _A_SOLUTION_AND_ITS_MIRROR:
            raise InputError(
                f"past N = {LARGEST_SEARCH:,} the limit may be at most 2: the constructed solution and its mirror image"
            )
        return limit, BY_SEARCH
    if limit > _QUICKER_THAN_A_FORECAST:
        plan = _plan_of_a_whole_count(puzzle, saver)
        by_counting = forecast.core_seconds(plan) if plan else math.inf
        by_searching = min(limit, _MOST_IN_A_FORECAST) * _SECONDS_A_SOLUTION * cores  # it uses one of them
        check_affordable("counting to that limit", min(by_counting, by_searching), cores, watch)
        if plan and by_counting < by_searching:
            return min(limit, add_up(plan, watch, saver=saver, threads=cores)), plan.name
    return several.count_up_to(puzzle, limit, watch), BY_SEARCH


def _plan_of_a_whole_count(puzzle: Puzzle, saver: Saver) -> AnyPlan | None:
    if puzzle.is_plain:
        is_countable = puzzle.n <= choice.LARGEST_EMPTY_BOARD
    else:
        is_countable = puzzle.n - len(puzzle.queens) <= MOST_FREE_ROWS
    return saver.plan_for(Job("count", puzzle)) if is_countable else None
