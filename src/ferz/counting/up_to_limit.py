"""Counting solutions only until there are enough, on a board of any size.

Solutions lie in clusters. So take one, free a few of its rows, and count the ways to fill those again. If they are too
few, split the rest of the puzzle into parts that each differ from that solution in one more row, and do the same in
each. The parts do not overlap and leave nothing out, so a count that ends below the limit is exact.
"""

import math
from collections import deque
from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

from ferz.board.puzzle import MAX_SEARCH_N, Puzzle
from ferz.board.remainder import MAX_FREE_ROWS, Remainder
from ferz.board.solution import Solution
from ferz.board.symmetry import SYMMETRIES
from ferz.cores import thread_count
from ferz.counting.methods import choice, forecast
from ferz.counting.plan import AnyPlan, Job
from ferz.counting.runner import Runner
from ferz.counting.symmetry import unique_from_total
from ferz.errors import InputError
from ferz.solving import solver, walks
from ferz.solving.deduction import deduce
from ferz.watch import Watch

BY_SEARCH = "search"
"""The method of a count that finds its solutions one by one."""

_A_SOLUTION_AND_ITS_MIRROR = 2
_SECONDS_PER_SOLUTION = 2e-7
_MAX_LIMIT_WITHOUT_FORECAST = 250_000  # solutions
_MAX_FORECAST_SOLUTIONS = 10**100  # so that its cost fits a float

_ROWS_FREED_AT_ONCE = 4
_INITIAL_TURNS = 20
_SOLUTIONS_TO_EARN_A_TURN = 10


def count_up_to(puzzle: Puzzle, limit: int, runner: Runner, *, unique: bool) -> tuple[int, str]:
    """The lesser of the count and the limit, and the method that it took."""
    if not unique:
        return _solutions_up_to(puzzle, limit, runner)
    if puzzle.n > MAX_SEARCH_N:
        raise InputError(f"unique solutions are counted to a limit up to N = {MAX_SEARCH_N:,}")
    enough = SYMMETRIES * limit  # no class has more solutions than there are symmetries
    total, method = _solutions_up_to(puzzle, enough, runner)
    if total == enough:
        return limit, method
    return min(limit, unique_from_total(Job("count", puzzle), total, runner)), method


def _solutions_up_to(puzzle: Puzzle, limit: int, runner: Runner) -> tuple[int, str]:
    """The count up to `limit`, and its method: a search, or a whole count if that is quicker."""
    if puzzle.is_plain and puzzle.n > MAX_SEARCH_N:
        if limit > _A_SOLUTION_AND_ITS_MIRROR:
            raise InputError(
                f"past N = {MAX_SEARCH_N:,} the limit may be at most 2: the constructed solution and its mirror image"
            )
        return limit, BY_SEARCH
    if limit > _MAX_LIMIT_WITHOUT_FORECAST:
        plan = _plan_of_a_whole_count(puzzle, runner)
        by_counting = forecast.core_seconds(plan) if plan else math.inf
        cores = thread_count(runner.threads)
        by_searching = min(limit, _MAX_FORECAST_SOLUTIONS) * _SECONDS_PER_SOLUTION * cores  # it uses one of them
        runner.check_affordable("counting to that limit", min(by_counting, by_searching))
        if plan and by_counting < by_searching:
            return min(limit, runner.add_up(plan)), plan.name
    return search_up_to(puzzle, limit, runner.watch), BY_SEARCH


def _plan_of_a_whole_count(puzzle: Puzzle, runner: Runner) -> AnyPlan | None:
    if puzzle.is_plain:
        is_countable = puzzle.n <= choice.MAX_EMPTY_SIZE
    else:
        is_countable = puzzle.n - len(puzzle.queens) <= MAX_FREE_ROWS
    return runner.plan_for(Job("count", puzzle)) if is_countable else None


class _Cluster(NamedTuple):
    """The solutions that differ from a known one only in some rows."""

    rows: Collection[int]
    solutions: int


def search_up_to(puzzle: Puzzle, limit: int, watch: Watch) -> int:
    """The number of solutions, or `limit` if there are at least so many."""
    watch.begin("Counting")
    found = 0
    waiting: deque[Iterator[Puzzle]] = deque([iter([puzzle])])
    while waiting and found < limit:
        part = next(waiting[0], None)
        if part is None:
            waiting.popleft()
            continue
        solution = _any_solution(part, watch)
        if solution is None:
            continue
        if found + 1 == limit:
            return limit
        cluster = _cluster_around(solution, part, limit - found, watch)
        found += cluster.solutions
        waiting.append(_parts_outside(cluster, solution, part, watch))
        watch.advance(min(found, limit), limit)
    return min(found, limit)


def _any_solution(puzzle: Puzzle, watch: Watch) -> Solution | None:
    # An empty board's constructed solution is so regular that it has few others near it.
    options = solver.SolveOptions(random=True, seed=0) if puzzle.is_plain else solver.SolveOptions()
    return solver.solve(puzzle, options, watch.unmeasured_subtask(timeout=watch.timeout)).solution


def _cluster_around(solution: Solution, puzzle: Puzzle, enough: int, watch: Watch) -> _Cluster:
    """Free more and more rows, until there are `enough` solutions or they become too slow to find."""
    given_rows = {row for row, _ in puzzle.queens}
    free_rows = [row for row in range(puzzle.n) if row not in given_rows]
    rows = Random(0).sample(free_rows, min(len(free_rows), MAX_FREE_ROWS))
    remainder = watch.run_in_thread(lambda: _with_only_these_free(set(rows), solution, puzzle))
    make_walk = watch.run_in_thread(lambda: walks.compiled(remainder, in_order=False))

    cluster = _Cluster([], solutions=1)
    while cluster.solutions < enough and len(cluster.rows) < len(rows):
        freed = rows[: len(cluster.rows) + _ROWS_FREED_AT_ONCE]
        open_picks = [
            picks if row in freed else remainder.pick_bits([solution[row]])
            for row, picks in zip(remainder.rows, remainder.open_picks, strict=True)
        ]
        solutions = _count_while_it_pays(make_walk(open_picks), enough, watch)
        if solutions is None:
            break
        cluster = _Cluster(freed, solutions)
    return cluster


def _with_only_these_free(rows: Collection[int], solution: Solution, puzzle: Puzzle) -> Remainder:
    queens = [(row, col) for row, col in enumerate(solution) if row not in rows]
    blocked = [(row, col) for row, col in puzzle.blocked if row in rows]
    return Remainder(puzzle._with_only(queens, blocked))


def _count_while_it_pays(walk: walks.Walk, enough: int, watch: Watch) -> int | None:
    """All of a walk's solutions, or at least `enough` of them; or None if they come too slowly."""
    found = 0
    turns = 0
    while not walk.finished and found < enough:
        if turns > _INITIAL_TURNS + found // _SOLUTIONS_TO_EARN_A_TURN:
            return None
        solutions, _ = walk.advance(walks.STEPS_PER_SLICE)
        found += solutions
        turns += 1
        watch.tick()
    return found


def _parts_outside(cluster: _Cluster, solution: Solution, puzzle: Puzzle, watch: Watch) -> Iterator[Puzzle]:
    """Between them, these have each of the puzzle's solutions that is not in the cluster, once."""
    agreeing = puzzle
    while True:
        agreeing = _with_forced_queens(agreeing, watch)  # no solution differs in those rows
        row = next((row for row in Remainder(agreeing).rows if row not in cluster.rows), None)
        if row is None:
            return
        square = row, solution[row]
        yield agreeing._with_more(blocked=[square])
        agreeing = agreeing._with_more(queens=[square])


def _with_forced_queens(puzzle: Puzzle, watch: Watch) -> Puzzle:
    """The puzzle with its forced queens added as given. It must have a solution."""
    if not puzzle.rules.is_classic:  # such a board is small, and its search finds them
        return puzzle
    return watch.run_in_thread(lambda: deduce(Remainder(puzzle)).board.as_remainder().puzzle)
