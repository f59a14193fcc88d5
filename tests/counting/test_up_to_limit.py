"""Counting up to a limit."""

import json

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import only_open, output_of, planted_board, puzzles, refusal, run

import ferz
from ferz import Puzzle


@pytest.mark.parametrize("rows_in_a_cluster", [63, 4, 0])
@given(puzzle=puzzles(largest=7), limit=st.sampled_from([0, 1, 2, 3, 10, 1000]))
def test_against_plain_enumeration(rows_in_a_cluster, puzzle, limit):
    """Small boards are made to split into parts, as those of over 63 free rows do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ferz.counting.up_to_limit.MAX_FREE_ROWS", rows_in_a_cluster)
        assert ferz.count(puzzle, limit=limit) == min(limit, len(oracle.solutions(puzzle)))


def test_a_cluster_that_is_too_slow_is_split_and_nothing_is_counted_twice(monkeypatch):
    monkeypatch.setattr("ferz.solving.walks.STEPS_PER_SLICE", 3000)
    monkeypatch.setattr("ferz.counting.up_to_limit._INITIAL_TURNS", 0)
    monkeypatch.setattr("ferz.counting.up_to_limit._SOLUTIONS_TO_EARN_A_TURN", 10**9)
    assert ferz.count(10, limit=1000) == 724


@pytest.mark.parametrize("limit", [1, 11, 12, 13, 100])
def test_classes(limit):
    assert ferz.count(8, unique=True, limit=limit) == min(limit, 12)


@pytest.mark.parametrize(("n", "limit"), [(31, 2), (60, 10_000), (1000, 1000), (20_000, 10), (100_000_000, 2)])
def test_boards_too_large_to_count(n, limit):
    assert ferz.count(n, limit=limit, timeout=120) == limit


def test_a_high_limit_is_met_by_a_whole_count():
    counts = [ferz.timed_count(16, limit=limit) for limit in (10**7, 10**400)]
    assert [(each.count, each.method) for each in counts] == [(10**7, "colours"), (oracle.TOTALS[16], "colours")]


def test_a_large_puzzle_with_one_solution():
    assert ferz.count(planted_board(150, decoys=2), limit=2) == 1


def test_a_large_puzzle_whose_few_solutions_have_no_queen_in_common():
    solution = ferz.solve(80, random=True, seed=1)
    puzzle = only_open(80, {row: {col, 79 - col} for row, col in enumerate(solution)})
    exact = sum(ferz.count(Puzzle(80, queens=queens, blocked=puzzle.blocked)) for queens in ways_to_start(puzzle, 17))
    assert ferz.count(puzzle, limit=10**5) == exact >= 2


def ways_to_start(puzzle, rows):
    ways = [[]]
    for row in range(rows):
        squares = [(row, col) for col in range(puzzle.n) if (row, col) not in puzzle.blocked]
        longer = ([*way, square] for way in ways for square in squares)
        ways = [way for way in longer if ferz.solve(Puzzle(puzzle.n, queens=way, blocked=puzzle.blocked))]
    return ways


def test_the_command_says_whether_it_stopped():
    stopped, whole = run("count", 8, "--limit", 2), run("count", 8, "--limit", 93)
    assert (stopped.stdout, whole.stdout, whole.stderr) == ("2\n", "92\n", "")
    assert "there may be more" in stopped.stderr
    facts = json.loads(output_of("count", 8, "--limit", 2, "--json"))
    assert facts.items() >= {"count": 2, "limit": 2, "at_limit": True}.items()
    assert "limit" not in output_of("count", 8, "--json")
    assert run("count", 50, "--limit", 10**15, "--timeout", 1).returncode == 3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("8 --limit -1", "from 0 up"),
        ("8 --limit 2 --part 1/2", "takes no symmetry, method, checkpoint, part or cluster"),
        ("8 --limit 2 --unique --queen a1", "needs an empty board"),
        (f"50 --limit {10**400}", "would take roughly"),
        ("2000000 --limit 3", "at most 2"),
        ("1000001 --limit 1 --unique", "up to N = 1,000,000"),
    ],
)
def test_refusals(line, words):
    assert words in refusal("count", *line.split())
