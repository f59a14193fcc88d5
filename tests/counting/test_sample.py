"""Samples are exactly uniform."""

import math
from collections import Counter
from pathlib import Path

import oracle
import pytest
from hypothesis import given, settings
from support import Stop, output_of, puzzles, refusal, run, stop_after

import ferz
from ferz import Puzzle
from ferz.counting import backends
from ferz.counting.methods.backtrack import BacktrackPlan, BacktrackWorker
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.picking import picker_for
from ferz.counting.plan import Job


def deviations_from_uniform(drawn, due):
    """Chi-squared, in standard deviations from its mean. `due` has the share of each kind."""
    seen = Counter(drawn)
    assert set(seen) <= set(due)
    chi_squared = sum((seen[kind] - share * len(drawn)) ** 2 / (share * len(drawn)) for kind, share in due.items())
    freedom = len(due) - 1
    return abs(chi_squared - freedom) / math.sqrt(2 * freedom)


def evenly(solutions):
    return dict.fromkeys(solutions, 1 / len(solutions))


@pytest.fixture(params=[BacktrackPlan, ColoursPlan])
def either_plan(request, monkeypatch):
    monkeypatch.setattr("ferz.counting.methods.choice.new_plan", request.param)


@pytest.mark.parametrize(
    "puzzle", [Puzzle(5), Puzzle(7), Puzzle(8), Puzzle(9), Puzzle(9, queens=["c4"]), Puzzle(8, blocked=["a4", "c3"])]
)
def test_chi_squared(puzzle, either_plan):
    solutions = oracle.solutions(puzzle)
    drawn = ferz.sample(puzzle, 100 * len(solutions), seed=1)
    assert deviations_from_uniform(drawn, evenly(solutions)) < 3


@pytest.mark.parametrize("puzzle", [Puzzle(14), Puzzle(15, queens=["c4"])])
def test_a_sample_is_the_same_however_many_units_a_batch_has(puzzle, monkeypatch):
    due = ferz.sample(puzzle, 200, seed=1)
    monkeypatch.setattr(ColoursPlan, "default_batch_count", lambda plan: 5)
    assert ferz.sample(puzzle, 200, seed=1) == due


def test_the_same_test_tells_that_random_solving_is_not_uniform():
    drawn = [ferz.solve(8, random=True, seed=seed) for seed in range(1000)]
    assert deviations_from_uniform(drawn, evenly(oracle.solutions(Puzzle(8)))) > 10


def test_a_large_sample_uses_the_squares_as_all_the_solutions_do():
    counts = ferz.count_by_square(14)
    drawn = ferz.sample(14, 3000, seed=1)
    assert all(oracle.solves(Puzzle(14), each) for each in drawn)
    for row in 0, 3, 6:
        due = {col: count / counts.total for col, count in enumerate(counts.counts[row])}
        assert deviations_from_uniform([each[row] for each in drawn], due) < 3


@pytest.mark.parametrize("plan_type", [BacktrackPlan, ColoursPlan])
@settings(max_examples=40)
@given(puzzle=puzzles())
def test_the_tickets_name_each_solution_as_often_as_it_weighs(plan_type, either_back_end, puzzle):
    plan = plan_type(Job("count", puzzle))
    plan = plan.recut(len(plan.units))
    worker = backends.cpu(plan)
    results = [worker.count(unit) for unit in range(plan.batches)]
    tickets_of = {unit: range(result) for unit, result in enumerate(results) if result}
    picker = picker_for(plan, results, tickets_of)
    for unit in tickets_of:
        picker.count(unit)
    named = [tuple(plan.job.remainder.complete(picks)) for picks in picker.picks.values()]
    stands_for = (lambda each: ferz.Solution(each).canonical()) if puzzle.is_plain else tuple
    assert Counter(map(stands_for, named)) == Counter(map(stands_for, oracle.solutions(puzzle)))


def test_a_seed_gives_the_same_sample_with_little_memory(monkeypatch):
    due = ferz.sample(14, 20, seed=1)
    monkeypatch.setattr("ferz.counting.engine.pools.memory_per_thread", lambda threads: 50_000)
    assert ferz.sample(14, 20, seed=1) == due


def test_a_count_that_the_search_does_not_bear_out_gives_no_sample(monkeypatch, nothing_is_tiny):
    count = BacktrackWorker.count
    monkeypatch.setattr(BacktrackWorker, "count", lambda *arguments: count(*arguments) + 2)
    with pytest.raises(ferz.WrongResultError, match="were counted"):
        ferz.sample(Puzzle(8, blocked=["a1"]), seed=1)


@pytest.mark.parametrize(
    ("puzzle", "first"),
    [
        (Puzzle(8), (2, 4, 1, 7, 5, 3, 6, 0)),
        (Puzzle(16), (8, 14, 3, 9, 2, 4, 15, 7, 11, 13, 0, 6, 1, 5, 10, 12)),
        (Puzzle(17, queens=["c4"]), (9, 4, 14, 5, 10, 13, 0, 12, 3, 8, 11, 1, 16, 2, 6, 15, 7)),
    ],
)
def test_a_seed_keeps_its_sample(puzzle, first):
    drawn = ferz.sample(puzzle, 5, seed=1)
    assert drawn[0] == first
    assert ferz.sample(puzzle, 9, seed=1, threads=1)[:5] == drawn != ferz.sample(puzzle, 5, seed=-1)


def test_boards_with_one_solution_or_none():
    assert ferz.sample(1, 2) == [(0,), (0,)]
    assert ferz.sample(Puzzle(4, queens=list(enumerate([1, 3, 0, 2])))) == [(1, 3, 0, 2)]
    assert ferz.sample(3) == ferz.sample(Puzzle(20, queens=["a1", "b2"])) == []
    done = run("sample", 3, "-o", "none")
    assert (done.returncode, Path("none").exists()) == (1, False)


def test_a_huge_board_with_few_free_rows():
    puzzle = Puzzle(500, queens=list(enumerate(ferz.solve(500, random=True, seed=1)))[16:])
    assert all(oracle.solves(puzzle, each) for each in ferz.sample(puzzle, 5, seed=1))


def test_the_command():
    first = run("sample", 9, "--count", 3, "--json")
    _, seed, *_ = first.stderr.split()
    assert first.stdout == "".join(f"{list(each)}\n" for each in ferz.sample(9, 3, seed=int(seed)))
    output_of("sample", 6, "--count", 2, "--format", "classic", "-o", "two")
    assert ferz.check_all("two").solutions == 2
    output_of("sample", 6, "--count", 2, "-o", "two.svg")
    assert "2 random draws from the solutions for N = 6" in Path("two.svg").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("26", "would take roughly"),
        ("28 --block a1", "would take roughly"),
        ("31", "solve --random"),
        ("8 --count 0", "from 1 to"),
        ("8 --count 2000000", "from 1 to"),
        ("22 --count 300 -o x.svg", "a sheet holds"),
        ("22 -o nowhere/x", "No such file"),
    ],
)
def test_refusals(line, words):
    assert words in refusal("sample", *line.split())


def test_it_can_be_stopped():
    assert run("sample", 26, "--timeout", 0.5).returncode == 3
    with pytest.raises(Stop):
        ferz.sample(16, progress=stop_after(0.5))
