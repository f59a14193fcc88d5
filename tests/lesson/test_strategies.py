"""The events of every strategy are true, and its work is all counted."""

import json
from collections import Counter
from itertools import islice

import oracle
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import only_open, output_of, puzzles, refusal

import ferz
from ferz import InputError, Puzzle
from ferz.board.squares import shared_line

# OEIS A140450 and A319283, for N = 4 to 10
SQUARES_TRIED = [26, 15, 171, 42, 876, 333, 975]
TREE_SIZES = [17, 54, 153, 552, 2057, 8394, 35539]

EMPTIED_BY_TWO_OF_THREE_QUEENS = Puzzle(5, queens=[(0, 0), (1, 2), (4, 1)], blocked=[(2, 4)])


def open_columns(puzzle, row, queens):
    squares = [(row, col) for col in range(puzzle.n) if (row, col) not in puzzle.blocked]
    return tuple(square[1] for square in squares if not any(oracle.attack(square, queen) for queen in queens))


def attackers(square, columns):
    return sum(oracle.attack(square, queen) for queen in columns.items() if queen[0] != square[0])


@pytest.mark.parametrize(("n", "tried", "nodes"), list(zip(range(4, 11), SQUARES_TRIED, TREE_SIZES, strict=True)))
def test_published_sizes_of_the_search(n, tried, nodes):
    to_first, to_end = (Counter(event.event for event in ferz.trace(n, all=every)) for every in (False, True))
    assert to_first["reject"] + to_first["place"] == tried
    assert to_end["place"] + 1 == to_end["lift"] + 1 == nodes


@given(puzzles(largest=7))
def test_every_event_of_backtracking_is_true(puzzle):
    queens, found = sorted(puzzle.queens), []
    for event in ferz.trace(puzzle, all=True):
        if event.event == "solution":
            found.append(event.solution)
        elif event.event == "dead_end":
            row = [(event.row, col) for col in range(puzzle.n)]
            assert all(each in puzzle.blocked or any(oracle.attack(each, queen) for queen in queens) for each in row)
        elif event.event == "place":
            queens.append((event.row, event.col))
            assert oracle.attacking_pairs(queens) == 0
        elif event.event == "lift":
            assert queens.pop() == (event.row, event.col)
        elif event.attacker:
            assert event.attacker in queens
            assert oracle.attack(event.attacker, (event.row, event.col))
        else:
            assert (event.row, event.col) in puzzle.blocked
    assert found == oracle.solutions(puzzle)


def test_the_trace_is_lazy():
    assert [event.event for event in islice(ferz.trace(500, all=True), 4)] == ["place", "reject", "reject", "place"]


@pytest.mark.parametrize("strategy", ["forward", "fewest"])
@given(puzzle=puzzles(largest=7))
@example(puzzle=EMPTIED_BY_TWO_OF_THREE_QUEENS)
@example(puzzle=Puzzle(3, queens=[(0, 0)], blocked=[(2, 0), (2, 1), (2, 2)]))
def test_every_event_of_looking_ahead_is_true(strategy, puzzle):
    queens, found = sorted(puzzle.queens), []
    for event in ferz.trace(puzzle, all=True, strategy=strategy):
        empty_rows = sorted(set(range(puzzle.n)) - {row for row, _ in queens})
        match event.event:
            case "place":
                assert event.col in open_columns(puzzle, event.row, queens)
                assert all(open_columns(puzzle, row, queens) for row in empty_rows)
                assert strategy == "fewest" or event.row == empty_rows[0]
                queens.append((event.row, event.col))
            case "lift":
                assert queens.pop() == (event.row, event.col)
            case "cross_out":
                earlier = queens[: queens.index(event.attacker)]
                assert all(open_columns(puzzle, row, earlier) for row in empty_rows)
                assert event.left == open_columns(puzzle, event.row, [*earlier, event.attacker])
                assert tuple(sorted(event.crossed + event.left)) == open_columns(puzzle, event.row, earlier)
            case "choose":
                assert event.columns == open_columns(puzzle, event.row, queens)
                assert len(event.columns) == min(len(open_columns(puzzle, row, queens)) for row in empty_rows)
            case "dead_end":
                assert event.row in empty_rows
                assert not open_columns(puzzle, event.row, queens)
            case _:
                assert sorted(queens) == list(enumerate(event.solution))
                found.append(tuple(event.solution))
    assert sorted(found) == oracle.solutions(puzzle)


@given(puzzle=puzzles(largest=6), seed=st.integers(0, 99))
def test_every_event_of_local_search_is_true(puzzle, seed):
    columns = dict(puzzle.queens)
    for step in ferz.narrate(puzzle, strategy="min-conflicts", seed=seed):
        event = step.event
        match event.event:
            case "start":
                columns = dict(puzzle.queens)
            case "place":
                assert event.row not in columns
                columns[event.row] = event.col
            case "inspect":
                movable = set(columns.items()) - puzzle.queens
                assert set(event.attacked) == {row for row, col in movable if attackers((row, col), columns)}
            case "weigh":
                assert attackers((event.row, columns[event.row]), columns)
                assert event.attackers == tuple(attackers((event.row, col), columns) for col in event.columns)
            case "move":
                least = min(attackers((event.row, col), columns) for col in open_columns(puzzle, event.row, []))
                assert (columns[event.row], attackers((event.row, event.col), columns)) == (event.from_col, least)
                columns[event.row] = event.col
            case "solution":
                assert oracle.solves(puzzle, event.solution)
        assert puzzle.queens <= set(step.queens) == set(columns.items())
        assert not puzzle.blocked & set(step.queens)


@pytest.mark.parametrize("strategy", ["forward", "fewest"])
def test_no_test_of_the_look_ahead_is_hidden(strategy, monkeypatch):
    tests = []
    monkeypatch.setattr(
        "ferz.lesson.strategies.forward.shared_line", lambda *two: tests.append(two) or shared_line(*two)
    )
    *_, last = ferz.narrate(Puzzle(8, queens=["b4"]), all=True, strategy=strategy)
    assert last.tried == len(tests) + last.placed


def test_no_test_of_local_search_is_hidden(monkeypatch):
    tests = []

    def counting(row, col, queens):
        tests.append((row, col))
        return attackers((row, col), queens)

    monkeypatch.setattr("ferz.lesson.strategies.min_conflicts.attackers", counting)
    steps = list(ferz.narrate(6, strategy="min-conflicts"))
    assert steps[-1].tried == len(tests) + sum(step.event.event == "place" for step in steps)


@pytest.mark.parametrize(
    "puzzle", [2, 3, Puzzle(4, queens=["a4"]), only_open(5, {2: []}), Puzzle(4, queens=["a4", "b3"])], ids=repr
)
def test_local_search_ends_on_an_impossible_board_and_proves_nothing(puzzle):
    lines = list(ferz.narrate(puzzle, strategy="min-conflicts").narration())
    assert lines[-1].startswith(("Gave up, which does not show whether", "The search cannot start"))
    assert "no solution" not in "".join(lines).lower()


def test_a_seed_keeps_its_run():
    def run(**seed):
        return list(ferz.trace(8, strategy="min-conflicts", **seed))

    assert run() == run(seed=1) != run(seed=2)
    assert run()[-1].solution == (6, 1, 5, 2, 0, 3, 7, 4)


@pytest.mark.parametrize("strategy", ferz.STRATEGIES)
def test_the_largest_board_starts_at_once(strategy):
    assert len(list(islice(ferz.trace(500, strategy=strategy), 5))) == 5


@pytest.mark.parametrize("strategy", ferz.STRATEGIES)
def test_the_command_prints_the_events(strategy):
    lines = output_of("explain", 5, "--queen", "b2", "--strategy", strategy, "--json").splitlines()
    events = list(ferz.trace(Puzzle(5, queens=["b2"]), strategy=strategy))
    printed = [(each["event"], each.get("row")) for each in map(json.loads, lines)]
    assert printed == [(event.event, getattr(event, "row", None)) for event in events]


def test_events_as_json():
    events = [json.loads(line) for line in output_of("explain", 4, "--block", "a4", "--json").splitlines()]
    assert events[:3] == [
        {"event": "reject", "row": 0, "col": 0, "attacker": None, "blocked": True},
        {"event": "place", "row": 0, "col": 1},
        {"event": "reject", "row": 1, "col": 0, "attacker": {"row": 0, "col": 1}, "blocked": False},
    ]
    assert events[-1] == {"event": "solution", "columns": [1, 3, 0, 2]}


def test_a_crossing_as_json():
    _, line = output_of("explain", 4, "--strategy", "forward", "--json", "--steps", 2).splitlines()
    attacker = {"row": 0, "col": 0}
    assert json.loads(line) == {"event": "cross_out", "row": 1, "crossed": [0, 1], "left": [2, 3], "attacker": attacker}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--strategy min-conflicts --all", "cannot list them all"),
        ("--strategy min-conflicts --seed -1", "the seed must be"),
        ("--seed 3", "backtrack leaves nothing to chance"),
        ("--strategy best", "'forward'"),
    ],
)
def test_refusals(line, words):
    assert words in refusal("explain", 6, *line.split())


@pytest.mark.parametrize("strategy", ["best", None, ["forward"]])
def test_an_unknown_strategy_is_refused_at_the_call(strategy):
    with pytest.raises(InputError, match="must be one of backtrack, forward"):
        ferz.trace(4, strategy=strategy)
