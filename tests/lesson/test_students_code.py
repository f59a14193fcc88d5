"""The code that the page shows is run as it stands, and must do what the trace says, line by line."""

import ast
import random
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO

import oracle
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from support import puzzles

import ferz
from ferz import Puzzle
from ferz.lesson.strategies.registry import STRATEGIES

FILE = "<the student's code>"


def fact_of_event(event):
    match event.event:
        case "reject" | "place" | "lift" | "move":
            return event.row, event.col
        case "dead_end":
            return event.row
        case "solution":
            return dict(enumerate(event.solution))
        case "cross_out":
            return event.row, list(event.left), event.attacker
        case "choose":
            return event.row, list(event.columns)
        case "inspect":
            return list(event.attacked)
        case "weigh":
            return event.row, dict(zip(event.columns, event.attackers, strict=True))


def fact_of_line(kind, names):
    """The same, read from the variables once the marked line has run."""
    match kind:
        case "reject" | "lift":
            return names["row"], names["col"]
        case "place" | "move":
            return names["row"], names["queens"][names["row"]]
        case "dead_end":
            return names["row"]
        case "solution":
            return dict(names["queens"])
        case "cross_out":
            return names["r"], names["left"][names["r"]], (names["row"], names["col"])
        case "choose":
            return names["row"], names["options"][names["row"]]
        case "inspect":
            return names["bad"]
        case "weigh":
            return names["row"], names["cost"]


class Debugger:
    """Notes each marked line of one call as it is left."""

    def __init__(self, kind_of_line, seen):
        self.kind_of_line = kind_of_line
        self.seen = seen
        self.line = None
        self.has_placed = False

    def __call__(self, frame, what, _):
        if what == "return" or frame.f_lineno != self.line:  # a comprehension comes back to its line many times
            self.leave(self.kind_of_line.get(self.line), frame.f_locals)
            self.line = frame.f_lineno
        return self

    def leave(self, kind, names):
        self.has_placed |= kind == "place"
        is_an_ordinary_return = kind == "dead_end" and self.has_placed  # as backtracking's comment says
        if kind and not is_an_ordinary_return:
            self.seen.append((kind, fact_of_line(kind, names)))


def run(strategy, puzzle, seed=None):
    """The marked lines that the code reaches, and what it returns."""
    names, seen = {}, []
    exec(compile(strategy.student_code, FILE, "exec"), names)
    kind_of_line = {index + 1: kind for kind, index in strategy.event_lines.items() if kind != "call"}

    def on_call(frame, *_):
        is_a_function = frame.f_code.co_filename == FILE and frame.f_code.co_name in names
        return Debugger(kind_of_line, seen) if is_a_function else None

    tracer, state = sys.gettrace(), random.getstate()
    random.seed(seed)
    sys.settrace(on_call)
    try:
        with redirect_stdout(StringIO()):
            result = names["solve"](puzzle.n, dict(puzzle.queens), puzzle.blocked)
    finally:
        sys.settrace(tracer)
        random.setstate(state)
    return seen, result


def traced(puzzle, **options):
    return [(event.event, fact_of_event(event)) for event in ferz.trace(puzzle, **options)]


def check(name, puzzle, seed=1):
    strategy = STRATEGIES[name]
    seen, result = run(strategy, puzzle, seed)
    if strategy.is_local:
        assert seen == traced(puzzle, strategy=name, seed=seed)
        assert result is None or oracle.solves(puzzle, [result[row] for row in range(puzzle.n)])
    else:
        assert seen == traced(puzzle, strategy=name, all=True)
        assert result == len(oracle.solutions(puzzle))
    return {kind for kind, _ in seen}


@pytest.mark.parametrize("name", STRATEGIES)
def test_on_empty_boards_where_every_mark_is_reached(name):
    reached = set().union(*(check(name, Puzzle(n)) for n in range(1, 9)))
    assert reached == set(STRATEGIES[name].event_lines) - {"call"}


@pytest.mark.parametrize("name", STRATEGIES)
@given(puzzle=puzzles(largest=6), seed=st.integers(0, 99))
@example(puzzle=Puzzle(5, queens=[(0, 0), (1, 2), (4, 1)], blocked=[(2, 4)]), seed=1)  # the givens empty a row
def test_on_puzzles(name, puzzle, seed):
    assume(not oracle.attacking_pairs(puzzle.queens) and not puzzle.queens & puzzle.blocked)
    check(name, puzzle, seed)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("in range(n)", "in reversed(range(n))"),
        lambda text: text.replace("  # place", "").replace("row + 1)\n        del", "row + 1)  # place\n        del"),
    ],
)
def test_code_that_counts_right_but_goes_another_way_is_caught(change):
    strategy = STRATEGIES["backtrack"]
    seen, result = run(replace(strategy, student_code=change(strategy.student_code)), Puzzle(5))
    assert result == 10
    assert seen != traced(Puzzle(5), all=True)


@pytest.mark.parametrize("name", STRATEGIES)
def test_it_has_no_generators_and_needs_no_ferz(name):
    text = STRATEGIES[name].student_code
    assert not [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Yield | ast.GeneratorExp)]
    assert "yield" not in text
    assert "ferz" not in text
