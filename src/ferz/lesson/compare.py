"""How much work does each way of searching take?"""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, fields

from ferz.board.numbers import from_zero_up, whole_number
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.remainder import Remainder
from ferz.errors import InputError
from ferz.files import PathName, optional_path
from ferz.lesson import tracing
from ferz.lesson.comparison import Comparison, Outcome, Work, chart_of
from ferz.lesson.strategies import backtrack
from ferz.lesson.strategies.measuring import Tally, measure
from ferz.lesson.strategies.registry import STRATEGIES
from ferz.lesson.strategies.strategy import Strategy
from ferz.lesson.strategies.unpruned import UNPRUNED, Unpruned
from ferz.output.destination import json_if, open_optional_output
from ferz.output.kinds import PICTURES, TEXTS
from ferz.watch import Listener, Watch

_USUAL_LIMIT = 1_000_000  # a few seconds, and enough for all the solutions of N = 10


def compare(
    n: int | Puzzle | Iterable[int],
    *,
    limit: int | None = None,
    seed: int | None = None,
    into: PathName | None = None,
    as_json: bool = False,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Comparison:
    """Count the squares that each search tries, on one board or on the empty boards of several sizes.

    A search is cut off at `limit` squares, which is a million unless given. `seed` is that of min-conflicts. The file
    `into` gets a chart, JSON, a table or text, as its name says.

    >>> [work.squares for work in compare(8).rows if work.method == "backtrack"]
    [876, 15720]
    """
    puzzles = _puzzles_of(n)
    limit = _checked_limit(limit)
    seed = tracing.DEFAULT_SEED if seed is None else from_zero_up(seed, "the seed")
    watch = Watch(progress, timeout=timeout)
    with open_optional_output(optional_path(into), (*TEXTS, *PICTURES), json_if(as_json)) as output:
        rows: list[Work] = []
        for puzzle in puzzles:
            rows += _work_on(puzzle, limit, seed, watch)
        comparison = Comparison(tuple(puzzles), limit, seed, tuple(rows))
        if output and output.kind in PICTURES:
            output.draw(chart_of(comparison))
        elif output:
            output.write_result(comparison, [[field.name for field in fields(Work)], *map(astuple, rows)])
    return comparison


def _puzzles_of(n: int | Puzzle | Iterable[int]) -> list[Puzzle]:
    if isinstance(n, str) or not isinstance(n, Iterable):
        return [_checked(as_puzzle(n))]
    puzzles = {_checked(Puzzle(size)) for size in n}
    if not puzzles:
        raise InputError("there are no sizes to compare")
    return sorted(puzzles, key=lambda puzzle: puzzle.n)


def _checked(puzzle: Puzzle) -> Puzzle:
    tracing.check_size(puzzle.n)
    clash = Remainder(puzzle).clash
    if clash:
        raise InputError(f"there is no search to compare: {clash}")
    return puzzle


def _checked_limit(limit: int | None) -> int:
    if limit is None:
        return _USUAL_LIMIT
    limit = whole_number(limit, "the limit")
    if limit < 1:
        raise InputError(f"the limit must be at least 1 square, not {limit}")
    return limit


def _work_on(puzzle: Puzzle, limit: int, seed: int, watch: Watch) -> Iterator[Work]:
    watch.begin(f"Searching N = {puzzle.n}")
    tallies = {}
    for number, strategy in enumerate(STRATEGIES.values()):
        events = tracing.trace(puzzle, strategy, every_solution=not strategy.manner.is_local, seed=seed)
        tallies[strategy] = measure(events, limit, watch.piece(number, len(STRATEGIES)))
    for unpruned in UNPRUNED:
        yield from _by_formula(Remainder(puzzle), unpruned, tallies[backtrack.STRATEGY])
    for strategy, tally in tallies.items():
        yield from _counted(puzzle.n, strategy, tally)


def _counted(n: int, strategy: Strategy, tally: Tally) -> Iterator[Work]:
    is_local = strategy.manner.is_local
    ending: Outcome = "cut off" if tally.is_cut else "finished"
    if tally.to_first is not None:
        yield Work(n, strategy.name, "first", tally.to_first, "counted", "finished")
    elif tally.is_cut:
        yield Work(n, strategy.name, "first", tally.tried, "counted", "cut off")
    else:
        yield Work(n, strategy.name, "first", tally.tried, "counted", "gave up" if is_local else "no solution")
    if not is_local:
        yield Work(n, strategy.name, "all", tally.tried, "counted", ending)


def _by_formula(remainder: Remainder, unpruned: Unpruned, backtracking: Tally) -> Iterator[Work]:
    """Where backtracking was cut off before a solution, the boards that it had ruled out give a lower bound."""
    n = remainder.puzzle.n
    squares_a_board = len(remainder)
    to_the_end = squares_a_board * unpruned.boards(remainder)
    to_the_path = squares_a_board * unpruned.boards_before(remainder, backtracking.path)
    if backtracking.to_first is not None:
        yield Work(n, unpruned.name, "first", to_the_path + squares_a_board, "formula", "finished")
    elif backtracking.is_cut:
        yield Work(n, unpruned.name, "first", to_the_path, "formula", "cut off")
    else:
        yield Work(n, unpruned.name, "first", to_the_end, "formula", "no solution")
    yield Work(n, unpruned.name, "all", to_the_end, "formula", "finished")
