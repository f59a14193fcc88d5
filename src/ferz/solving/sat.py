"""Finding a solution, or proving that there is none, with the SAT solver CaDiCaL.

Each open square is a variable, numbered from 1, that is true if a queen stands there. A clause is a list of
variables of which at least one is true; a negative number stands for its variable being false.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, count

from ferz.board.remainder import Remainder
from ferz.board.squares import Line, lines_through
from ferz.solving.searches import Attempt
from ferz.watch import Watch

MAX_SQUARES = 250_000
"""The most open squares that are handed to the solver."""

_MAX_PAIRWISE = 12
_GROUP_SIZE = 3

# CaDiCaL cannot be interrupted, so it runs in short budgets of conflicts. A conflict costs more on a larger board.
_WORK_PER_SLICE = 4_000_000  # conflicts times squares
_CONFLICT_OVERHEAD = 1000  # in squares
_MIN_CONFLICTS = 20


def sat_search(remainder: Remainder, watch: Watch) -> Attempt:
    """Search by SAT. Every row and column must have an open square, since one without gets no clause."""
    from pysat.solvers import Solver

    variables = [(row, pick) for row in remainder.rows for pick in remainder.picks(row)]
    solver = Solver(name="cadical195")
    fresh = count(len(variables) + 1)
    for (direction, _), on_line in _by_line(variables, remainder).items():
        if direction in ("row", "column"):  # these need a queen, while a diagonal may stay empty
            solver.add_clause(on_line)
        solver.append_formula(at_most_one(on_line, fresh))
        watch.tick()

    conflicts = max(_MIN_CONFLICTS, _WORK_PER_SLICE // (len(variables) + _CONFLICT_OVERHEAD))
    while True:
        solver.conf_budget(conflicts)
        # Off the main thread, python-sat leaves Ctrl-C to Python.
        solvable: bool | None = watch.run_in_thread(solver.solve_limited)
        if solvable is not None:
            break
        yield
    if not solvable:
        return None
    model = solver.get_model()  # the squares' variables come first, and then the fresh ones
    picks = [pick for (_, pick), literal in zip(variables, model, strict=False) if literal > 0]
    return remainder.complete(picks)


def _by_line(variables: Sequence[tuple[int, int]], remainder: Remainder) -> dict[Line, list[int]]:
    """The numbers of the variables on each line, given the row and pick of each."""
    on_line = defaultdict(list)
    for number, (row, pick) in enumerate(variables, start=1):
        for line in lines_through((row, remainder.columns[pick])):
            on_line[line].append(number)
    return on_line


def at_most_one(literals: Sequence[int], fresh: Iterator[int]) -> Iterator[list[int]]:
    """Clauses that let at most one literal be true. `fresh` gives unused variables.

    A clause for every pair would be too many for a long line. So a few literals at a time are replaced by one fresh
    variable, which is true if any of them is.
    """
    rest = list(literals)
    while len(rest) > _MAX_PAIRWISE:
        group = [rest.pop() for _ in range(_GROUP_SIZE)]
        any_of_group = next(fresh)
        yield from _no_two([*group, -any_of_group])
        rest.insert(0, any_of_group)
    yield from _no_two(rest)


def _no_two(literals: Sequence[int]) -> Iterator[list[int]]:
    for one, other in combinations(literals, 2):
        yield [-one, -other]
