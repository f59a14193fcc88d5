"""The clues that make a puzzle impossible."""

import json
import pickle
from pathlib import Path

import oracle
import pytest
from hypothesis import given
from support import only_open, output_of, puzzles, refusal, run

import ferz
from ferz import Puzzle
from ferz.solving import solver


def each_with_one_clue_less(puzzle):
    n, queens, blocked = puzzle.n, puzzle.queens, puzzle.blocked
    yield from (Puzzle(n, queens=queens - {square}, blocked=blocked) for square in queens)
    yield from (Puzzle(n, queens=queens, blocked=blocked - {square}) for square in blocked)


@given(puzzles(largest=8))
def test_against_plain_enumeration(puzzle):
    blame = ferz.blame(puzzle)
    if oracle.solutions(puzzle):
        assert blame is None
        return
    clues = blame.clues
    assert blame.minimal and clues == ferz.why_not(puzzle).clues
    assert clues.queens <= puzzle.queens and clues.blocked <= puzzle.blocked
    assert not oracle.solutions(clues)
    assert all(map(oracle.solutions, each_with_one_clue_less(clues)))
    assert blame.reason == ferz.why_not(clues)


def test_a_few_clues_among_many_on_a_large_board(monkeypatch):
    monkeypatch.setattr("ferz.solving.searches.LOCAL_STEPS", 500)  # local search cannot solve a few of the trials
    n = 66
    crowd = only_open(n, {10: {3, 50}, 30: {3, 50}, 60: {3, 50}})
    scattered = {(row, row * 7 % n) for row in range(n) if row not in (10, 30, 60)}
    blame = ferz.blame(Puzzle(n, blocked=crowd.blocked | scattered))
    assert (blame.clues, blame.minimal) == (crowd, True)


def test_when_time_runs_out_the_clues_are_still_impossible_and_not_called_minimal():
    puzzle = Puzzle(8, queens=["a8", "d5", "b1"])
    blame = ferz.why_not(puzzle).blame(seconds=0)
    assert (blame.clues, blame.minimal) == (Puzzle(8, queens=["a8", "d5"]), False)
    assert "may be spare" in str(blame)
    with pytest.raises(ferz.GaveUpError):
        ferz.why_not(puzzle).blame(timeout=1e-9)


def test_a_trial_that_gives_up_proves_nothing(monkeypatch):
    reason = ferz.why_not(Puzzle(8, queens=["a8", "d5", "b1"]))

    def give_up(*_):
        raise ferz.GaveUpError

    monkeypatch.setattr(solver, "solve", give_up)
    blame = reason.blame()
    assert (len(blame.clues.queens), blame.minimal) == (2, False)


def test_a_reason_is_still_a_string():
    reason = ferz.why_not(Puzzle(4, queens=["a4", "c3"]))
    assert json.dumps(reason) == '"row 3 has no free square"'
    assert pickle.loads(pickle.dumps(reason)).clues == reason.clues
    assert reason.clues in (Puzzle(4, queens=["a4"]), Puzzle(4, queens=["c3"]))


def test_solve_names_them():
    done = run("solve", 8, "--queen", "a8", "--queen", "d5", "--queen", "g7", "--block", "h2")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines()[1].startswith("To blame: the 2 queens a8, d5. ")
    assert "No clue is to blame" in run("solve", 3, "--block", "a1").stderr
    assert "the queen a1; and the blocked square a1." in run("solve", 8, "--queen", "a1", "--block", "a1").stderr


def test_show_draws_them():
    clues = "--queen", "a8", "--queen", "d5"
    line = "show", 8, *clues, "--queen", "g7", "--block", "h2", "--blame"
    assert output_of(*line) == output_of("show", 8, *clues)
    output_of(*line, "-o", "blamed.svg")
    output_of("show", 8, *clues, "-o", "due.svg")
    assert Path("blamed.svg").read_text() == Path("due.svg").read_text()
    assert ferz.parse(output_of(*line, "--json")) == Puzzle(8, queens=["a8", "d5"])
    assert "has a solution" in refusal("show", 8, "--blame")
    assert "go with --blame" in refusal("show", 8, "--json")
