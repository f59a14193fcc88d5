"""Count the squares that each method tries on one board.

The strategies are run. Brute force and permutations prune nothing and are far too slow to run, but their work follows
from a formula. Each sets out whole boards in lexicographic order, and tests every new queen of each. Backtracking keeps
the same order, so its first solution is theirs, and its place in their list says how many boards they go through.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Context
from math import factorial
from typing import Literal

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.lesson.events import Event, Lift, Place, Solved, squares_tried
from ferz.lesson.strategies.registry import STRATEGIES
from ferz.lesson.strategies.strategy import Strategy
from ferz.watch import Watch

Goal = Literal["first", "all"]

_EVENTS_PER_REPORT = 1000
_TOO_LONG_TO_READ = 10**15
_THREE_DIGITS = Context(prec=3, rounding=ROUND_DOWN)  # down, so that a lower bound stays one


@dataclass(frozen=True)
class Work:
    """The squares that one method tries on one board, to reach the first solution or all. It prints as a figure."""

    n: int
    method: str
    goal: Goal
    squares: int
    basis: Literal["counted", "formula"]
    outcome: Literal["finished", "no solution", "cut off", "gave up"]
    """After "cut off", the true figure is more than `squares`."""

    def __str__(self) -> str:
        amount = f"{self.squares:,}"
        if self.squares >= _TOO_LONG_TO_READ:
            amount = f"{_THREE_DIGITS.create_decimal(self.squares):.2e}"
        match self.outcome:
            case "cut off":
                return f"over {amount}"
            case "gave up":
                return f"gave up at {amount}"
        return amount


@dataclass
class _SearchRun:
    """What a search had done when it ended, or when it was cut off."""

    tried: int = 0
    tried_to_first: int | None = None
    """The squares tried up to the first solution, if it came to one."""
    is_cut: bool = False
    path: list[int] = field(default_factory=list)
    """The columns of the queens that it had placed at its first solution, or else when it stopped."""


def measure(puzzle: Puzzle, limit: int, seed: int, watch: Watch) -> Iterator[Work]:
    """The work of every method, for each goal that it has. A search is cut off at `limit` squares."""
    watch.begin(f"Searching N = {puzzle.n}")
    runs = {}
    for index, strategy in enumerate(STRATEGIES.values()):
        events = strategy.trace(puzzle, every_solution=not strategy.is_local, seed=seed)
        runs[strategy.name] = _run(events, limit, watch.subtask(index, len(STRATEGIES)))
    yield from _work_by_formula(Remainder(puzzle), runs["backtrack"])
    for name, run in runs.items():
        yield from _counted_work(puzzle.n, STRATEGIES[name], run)


def _run(events: Iterable[Event], limit: int, watch: Watch) -> _SearchRun:
    """Follow the events, but try no more than `limit` squares."""
    run = _SearchRun()
    for index, event in enumerate(events):
        if index % _EVENTS_PER_REPORT == 0:
            watch.advance(run.tried, limit)
        run.tried += squares_tried(event)
        if run.tried > limit:
            run.tried = limit
            run.is_cut = True
            break
        if run.tried_to_first is None:
            match event:
                case Place(_, col):
                    run.path.append(col)
                case Lift():
                    run.path.pop()
                case Solved():
                    run.tried_to_first = run.tried
    watch.advance(limit, limit)
    return run


def _counted_work(n: int, strategy: Strategy, run: _SearchRun) -> Iterator[Work]:
    if run.tried_to_first is not None:
        yield Work(n, strategy.name, "first", run.tried_to_first, "counted", "finished")
    elif run.is_cut:
        yield Work(n, strategy.name, "first", run.tried, "counted", "cut off")
    else:
        yield Work(n, strategy.name, "first", run.tried, "counted", "gave up" if strategy.is_local else "no solution")
    if not strategy.is_local:
        yield Work(n, strategy.name, "all", run.tried, "counted", "cut off" if run.is_cut else "finished")


def _work_by_formula(remainder: Remainder, backtracking: _SearchRun) -> Iterator[Work]:
    """The work of brute force and permutations.

    If backtracking was cut off before a solution, the boards that it had ruled out give a lower bound.
    """
    n = remainder.puzzle.n
    rows = len(remainder)  # without a given queen, so also the squares tried on each board
    path = backtracking.path
    methods = [
        ("brute force", n**rows, _brute_force_boards_before(path, n, rows)),
        ("permutations", factorial(rows), _permutations_before(path, remainder.columns)),
    ]
    for method, all_boards, boards_before in methods:
        if backtracking.tried_to_first is not None:
            yield Work(n, method, "first", rows * (boards_before + 1), "formula", "finished")
        elif backtracking.is_cut:
            yield Work(n, method, "first", rows * boards_before, "formula", "cut off")
        else:
            yield Work(n, method, "first", rows * all_boards, "formula", "no solution")
        yield Work(n, method, "all", rows * all_boards, "formula", "finished")


def _brute_force_boards_before(path: Sequence[int], n: int, rows: int) -> int:
    """How many boards come before the first that starts with `path`. Its columns are digits of a number in base N."""
    before = 0
    for level, col in enumerate(path, 1):
        rows_below = rows - level
        before += col * n**rows_below
    return before


def _permutations_before(path: Sequence[int], columns: Iterable[int]) -> int:
    """How many permutations of the `columns` come before the first that starts with `path`."""
    unused = list(columns)
    before = 0
    for col in path:
        # Each unused column to the left of a queen heads as many boards as the rows below have permutations.
        to_the_left = unused.index(col)
        unused.remove(col)
        before += to_the_left * factorial(len(unused))
    return before
