"""The check of a whole install: every method against the others, and against published values."""

import platform
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

import ferz
from ferz.board.published import TOTALS, UNIQUE, total_of
from ferz.board.puzzle import Puzzle
from ferz.board.solution import Solution
from ferz.board.symmetry import is_least
from ferz.cores import usable_cores
from ferz.counting.auditing import SearchedCell, SpotChecker
from ferz.counting.count import count
from ferz.counting.listing.solutions import solutions
from ferz.counting.methods import registry
from ferz.counting.plan import Job
from ferz.errors import FerzError, InputError
from ferz.lesson.events import Solved
from ferz.lesson.explain import trace
from ferz.marking.check import check
from ferz.solving.solve import solve
from ferz.watch import Listener, Watch
from ferz.wording import counted

_SEED = 1848
_SHARES_TO_USUAL_UNITS = 0.3, 0.8  # so far through a plan, its units are of the two evenest splits
_LARGEST_UNIQUE = 16

_count_afresh = partial(count, checkpoint_if_long=False)  # a saved result would test nothing


class Case(NamedTuple):
    name: str
    found: object
    expected: object


Cases = Iterator[Case]


class CheckResult(NamedTuple):
    title: str
    seconds: float
    fault: str | None

    def __str__(self) -> str:
        timed_title = f"{self.title} ({self.seconds:.1f} s)"
        return f"FAILED {timed_title}: {self.fault}" if self.fault else f"ok     {timed_title}"


@dataclass(frozen=True)
class SelfTest:
    """True if every check passed. It prints as `ferz selftest` does."""

    machine: str
    checks: tuple[CheckResult, ...]

    def __bool__(self) -> bool:
        return not any(check.fault for check in self.checks)

    @property
    def summary(self) -> str:
        if self:
            return "All checks passed."
        failures = [check for check in self.checks if check.fault]
        return f"{len(failures)} of {len(self.checks)} checks failed: trust no count from here."

    def __str__(self) -> str:
        return "\n".join([self.machine, *map(str, self.checks), self.summary])

    def as_json(self) -> dict[str, Any]:
        return {"passed": bool(self), "machine": self.machine, "checks": [check._asdict() for check in self.checks]}


def selftest(
    *,
    report: Callable[[str], object] = lambda line: None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> SelfTest:
    """Check every method against the others and against published values.

    `report`, such as `print`, is called with each line of the result as soon as it is known.
    """
    if not callable(report):
        raise InputError(f"report must be a function, such as print, not {report!r}")
    watch = Watch(progress, timeout=timeout)
    machine = _machine()
    report(machine)
    results: list[CheckResult] = []
    for title, cases in CHECKS:
        started = time.monotonic()
        watch.begin(title)
        fault = watch.run_in_thread(partial(_first_fault, cases))
        results.append(CheckResult(title, time.monotonic() - started, fault))
        report(str(results[-1]))
    whole = SelfTest(machine, tuple(results))
    report(whole.summary)
    return whole


def _machine() -> str:
    from ferz.kernels.machine.loader import host_target  # it loads llvmlite

    path = host_target().path.name
    system = f"{platform.system()} {platform.machine()}"
    return f"ferz {ferz.__version__}, {system}, {counted(usable_cores(), 'core')}, vector path: {path}"


def _first_fault(cases: Callable[[], Cases]) -> str | None:
    try:
        for case in cases():
            if case.found != case.expected:
                return f"{case.name} gave {case.found}, not {case.expected}"
    except FerzError as error:
        return str(error)
    return None


def _random_puzzles(sizes: range, most_blocked: float) -> Iterator[Puzzle]:
    rng = Random(_SEED)
    for n in sizes:
        squares = [(row, col) for row in range(n) for col in range(n)]
        for given in 0, 0, 1, 2:
            share_blocked = rng.random() * most_blocked
            blocked = rng.sample(squares, int(share_blocked * len(squares)))
            yield Puzzle(n, queens=rng.sample(squares, given), blocked=blocked)


def _is_a_solution(found: Solution | None) -> bool:
    return found is not None and check(found).is_solution


def _published_counts(method: str, sizes: range) -> Cases:
    for n in sizes:
        yield Case(f"N = {n}", _count_afresh(n, method=method), TOTALS[n])


def _unique_counts() -> Cases:
    for n in range(1, _LARGEST_UNIQUE + 1):
        yield Case(f"N = {n}", _count_afresh(n, unique=True), UNIQUE[n])


def _other_rules() -> Cases:
    for rules, n in ("torus", 17), ("superqueens", 14), ("semiqueens", 15):
        puzzle = Puzzle(n, rules=rules)
        yield Case(f"{rules} for N = {n}", _count_afresh(puzzle), total_of(puzzle))


def _cells_of_large_boards() -> Cases:
    for method, n, in_pieces in ("colours", 27, False), ("colours", 30, False), ("rings", 28, True):
        plan = registry.latest(method)(Job("count", Puzzle(n)))
        searched: list[SearchedCell] = []
        checker = SpotChecker(plan, searched, _SEED, in_pieces)
        for share in _SHARES_TO_USUAL_UNITS:
            checker.count(int(share * len(plan.units)))
        for each in searched:
            yield Case(f"the cell {each.cell} of N = {n} by {method}", each.by_the_kernel, each.by_plain_search)


def _puzzle_counts() -> Cases:
    for puzzle in _random_puzzles(range(6, 16), most_blocked=0.4):
        expected = _count_afresh(puzzle, method="backtrack")
        for method in "colours", "halves":
            yield Case(f"{method} on {puzzle!r}", _count_afresh(puzzle, method=method), expected)


def _lists() -> Cases:
    by_the_textbook = [event.solution for event in trace(8, all=True) if isinstance(event, Solved)]
    yield Case("the textbook's list for N = 8", by_the_textbook == list(solutions(8)), True)
    every = list(solutions(12))
    yield Case("the length of the list for N = 12", len(every), TOTALS[12])
    yield Case("the order of the list for N = 12", every == sorted(set(every)), True)
    yield Case("checking the list for N = 12", all(map(check, every)), True)
    least = list(filter(is_least, every))
    yield Case("the unique list for N = 12", list(solutions(12, unique=True)) == least, True)


def _single_solutions() -> Cases:
    for n in range(4, 200):
        yield Case(f"the construction for N = {n}", _is_a_solution(solve(n)), True)
    for n in 20, 22, 24, 26:
        yield Case(f"the first for N = {n}", solve(n, first=True, method="backtrack"), next(solutions(n)))
    yield Case("local search for N = 10,000", _is_a_solution(solve(10_000, random=True, seed=1)), True)
    for puzzle in _random_puzzles(range(6, 13), most_blocked=0.7):
        is_solvable = _count_afresh(puzzle) > 0
        yield Case(f"SAT on {puzzle!r}", solve(puzzle, method="sat") is not None, is_solvable)
        yield Case(f"backtracking on {puzzle!r}", solve(puzzle, method="backtrack") is not None, is_solvable)


CHECKS: tuple[tuple[str, Callable[[], Cases]], ...] = (
    ("colours gives the published counts to N = 19", partial(_published_counts, "colours", range(1, 20))),
    ("rings gives the published counts to N = 18", partial(_published_counts, "rings", range(2, 19, 2))),
    ("halves gives the published counts to N = 14", partial(_published_counts, "halves", range(1, 15))),
    ("backtracking gives the published counts to N = 16", partial(_published_counts, "backtrack", range(1, 17))),
    ("unique counts are the published ones to N = 16", _unique_counts),
    ("other rules give the published counts", _other_rules),
    ("cells of the largest boards agree with a plain search", _cells_of_large_boards),
    ("colours, halves and backtracking agree on puzzles", _puzzle_counts),
    ("lists are whole, ordered and right", _lists),
    ("construction, backtracking, SAT and local search agree", _single_solutions),
)
