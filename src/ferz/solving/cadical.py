"""The SAT solver CaDiCaL, run in short slices. This file is also a program, and so imports nothing of ferz.

A variable is a number from 1. A clause is a list of variables of which at least one is true; a negative number stands
for its variable being false.
"""

import json
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count
from typing import NamedTuple

_MAX_PAIRWISE = 12
_GROUP_SIZE = 3

# A slice is a budget of conflicts. A conflict costs more in a larger formula.
_WORK_PER_SLICE = 4_000_000  # conflicts times variables
_CONFLICT_OVERHEAD = 1000  # in variables
_MIN_CONFLICTS = 20


class Formula(NamedTuple):
    """At most one variable of each group may be true, and exactly one if its flag is set.

    The solver is quick only if groups that share variables come near each other, as they do in reading order.
    """

    variables: int
    groups: list[tuple[bool, list[int]]]


Outcome = list[int] | None
"""The true variables of a solution, in order; an empty list if there is no solution; or None if that is still open."""


def slices(formula: Formula, tick: Callable[[], None] = lambda: None) -> Generator[Outcome, None, None]:
    from pysat.solvers import Solver

    solver = Solver(name="cadical195")
    fresh = count(formula.variables + 1)
    for needs_one, group in formula.groups:
        if needs_one:
            solver.add_clause(group)
        solver.append_formula(at_most_one(group, fresh))
        tick()

    conflicts = max(_MIN_CONFLICTS, _WORK_PER_SLICE // (formula.variables + _CONFLICT_OVERHEAD))
    while True:
        solver.conf_budget(conflicts)
        is_solvable = solver.solve_limited()
        if is_solvable is None:
            yield None
        else:
            model = solver.get_model() if is_solvable else []
            yield [literal for literal in model if 0 < literal <= formula.variables]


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


def _serve() -> None:
    """Read a formula, and answer it and each later line with a slice. The input ends when the parent process does."""
    for outcome in slices(Formula(*json.loads(sys.stdin.readline()))):
        print(json.dumps(outcome), flush=True)
        if not sys.stdin.readline():
            return


if __name__ == "__main__":
    # Ctrl-C reaches every process, and the parent answers it. On the main thread, python-sat would catch it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with ThreadPoolExecutor(1) as executor:
        executor.submit(_serve).result()
