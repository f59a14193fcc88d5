"""Finding a solution, or proving that there is none, by SAT.

CaDiCaL cannot be interrupted, and holds the GIL for as long as it runs: over a second, in some slices. So anything but
a quick search has a process of its own, which can be killed.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import IO, cast

from ferz.board.remainder import Remainder
from ferz.board.rules import Group
from ferz.errors import GaveUpError
from ferz.solving import cadical
from ferz.solving.cadical import Formula, Outcome
from ferz.solving.processes import can_start_python
from ferz.solving.searches import Attempt
from ferz.watch import Watch

MAX_SQUARES = 250_000
"""The most open squares that are handed to the solver."""

_MAX_SQUARES_TO_TRY_HERE = 10_000  # the first slice then takes no longer than starting a process


def sat_search(remainder: Remainder, watch: Watch) -> Attempt:
    """Search by SAT. Every row and column must have an open square, since one without gets no clause."""
    variables = [(row, pick) for row in remainder.rows for pick in remainder.picks(row)]
    numbers_in = watch.run_in_thread(lambda: _by_group(variables, remainder))
    full_families = remainder.puzzle.rules.full_families
    groups = [(family in full_families, numbers) for (family, _), numbers in numbers_in.items()]
    formula = Formula(len(variables), groups)
    with closing(_slices(formula, watch)) as outcomes:
        while (true_variables := next(outcomes)) is None:
            yield
    if not true_variables:
        return None
    chosen = (variables[number - 1] for number in true_variables)
    return remainder.complete([pick for _, pick in chosen])


def _slices(formula: Formula, watch: Watch) -> Generator[Outcome, None, None]:
    """The outcome of each slice, which is the same wherever it runs."""
    here = cadical.slices(formula, watch.check_deadline)
    done_here = 0
    while not can_start_python() or (not done_here and formula.variables <= _MAX_SQUARES_TO_TRY_HERE):
        yield watch.run_in_thread(here.__next__)  # off the main thread, python-sat leaves Ctrl-C to Python
        done_here += 1
    here.close()
    with closing(_slices_in_a_process(formula, watch)) as there:
        yield from islice(there, done_here, None)


def _slices_in_a_process(formula: Formula, watch: Watch) -> Generator[Outcome, None, None]:
    solver = subprocess.Popen(
        [sys.executable, "-P", cadical.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        text=True,
    )
    requests, replies = cast("IO[str]", solver.stdin), cast("IO[str]", solver.stdout)

    def ask(request: str) -> Outcome:
        try:
            print(request, file=requests, flush=True)
            return cast("Outcome", json.loads(replies.readline()))
        except (OSError, ValueError) as error:
            raise GaveUpError("the SAT solver's process died, perhaps for lack of memory") from error

    with suppress(BrokenPipeError), solver:
        try:
            yield watch.run_in_thread(lambda: ask(json.dumps(formula)))
            while True:
                yield watch.run_in_thread(lambda: ask("go on"))
        finally:
            solver.kill()


def _by_group(variables: Sequence[tuple[int, int]], remainder: Remainder) -> dict[Group, list[int]]:
    """The numbers of the variables in each group, given the row and pick of each."""
    puzzle = remainder.puzzle
    numbers_in = defaultdict(list)
    for number, (row, pick) in enumerate(variables, start=1):
        for group in puzzle.rules.groups_at(puzzle.n, (row, remainder.columns[pick])):
            numbers_in[group].append(number)
    return numbers_in
