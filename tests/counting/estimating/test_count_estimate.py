"""Estimates by sequential Monte Carlo."""

import json
import math
import re
import signal
import statistics
import threading
from pathlib import Path
from random import Random

import oracle
import pytest
from hypothesis import given
from support import Notes, Stop, output_of, planted_board, posix_only, puzzles, refusal, run, start, stop_after

import ferz
from ferz import GaveUpError, InputError, Puzzle
from ferz.counting.estimating import monte_carlo
from ferz.counting.estimating.count_estimate import _from_runs
from ferz.kernels.population import PopulationRun
from ferz.watch import Watch


def strict_json(text):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


@given(puzzles(largest=8))
def test_a_small_puzzle_is_counted_exactly(puzzle):
    found = ferz.estimate(puzzle, method="monte-carlo", threads=1)
    assert found.exact
    assert found.count == (len(oracle.solutions(puzzle)),) * 3


def test_intervals_cover_a_known_count():
    truth = oracle.TOTALS[14]
    found = [ferz.estimate(14, runs=30, seed=seed, threads=1) for seed in range(100)]
    assert not any(each.exact or each.rough for each in found)
    assert 90 <= sum(each.count.low <= truth <= each.count.high for each in found) <= 99
    assert statistics.fmean(each.count.value for each in found) == pytest.approx(truth, rel=0.01)


@pytest.mark.parametrize("seed", range(6))
def test_a_puzzle_agrees_with_its_count(seed):
    rng = Random(seed)
    n = rng.choice([15, 70, 200])
    queens = rng.sample(list(enumerate(ferz.solve(n, random=True, seed=seed))), 1 if n == 15 else n - 24)
    blocked = {(rng.randrange(n), rng.randrange(n)) for _ in range(n * n // 20)} - set(queens)
    puzzle = Puzzle(n, queens=queens, blocked=blocked)
    found = ferz.estimate(puzzle, runs=100, seed=seed, threads=1)
    value, low, high = found.count
    assert not found.rough
    assert abs(value - ferz.count(puzzle, threads=1)) <= high - low < value


def test_a_large_board_agrees_with_annealing():
    """The figure is from benchmarks/annealing.py, whose own 95% interval is 4% each way."""
    assert ferz.estimate(50, runs=100, seed=1, threads=1).count.value == pytest.approx(2.54e44, rel=0.08)


def test_the_largest_board_grows_as_simkin_proved():
    """His constant is 1.94 to 1.9449. The smaller terms add a few powers of ten."""
    found = ferz.estimate(1000, runs=1, seed=1)
    constant = math.log(1000) - found.log10.value * math.log(10) / 1000
    assert 1.935 < constant < 1.945
    assert found.count.value == math.inf
    assert re.search(r"expected count +\d\.\d{3}e\+215\d ", str(found))


def test_a_seed_gives_the_same_runs_on_any_threads():
    first = ferz.estimate(31, seconds=0.01)
    assert first.runs >= monte_carlo.MIN_RUNS
    for threads in 1, 2:
        assert ferz.estimate(31, runs=first.runs, seed=first.seed, threads=threads) == first
    assert ferz.estimate(31, runs=first.runs, seed=-first.seed - 1).count != first.count


def test_too_few_runs_give_bounds_and_say_so():
    found = ferz.estimate(16, runs=3, seed=1)
    assert found.rough
    assert found.count.low == pytest.approx(found.count.value / 40)
    assert found.count.high == pytest.approx(math.factorial(16))
    assert "This is rough" in str(found)


def test_rounding_does_not_lift_the_range_above_the_count():
    class Sampler:
        log10_of_most_solutions = 10

    for count in range(1, 100):
        runs = [PopulationRun(solutions=count, log10=math.log10(count), kept_all=False)] * 30
        found = _from_runs(runs, Sampler(), n=20, seed=1)
        assert found.count.low <= count <= found.count.high


def test_no_solution_reached_is_not_a_count_of_zero():
    with pytest.raises(GaveUpError, match=r"no solution was reached in 5 runs.*may still have solutions"):
        ferz.estimate(planted_board(100, 15), runs=5, seed=1)


def test_an_impossible_puzzle_has_exactly_none():
    found = ferz.estimate(Puzzle(500, queens=["a1", "b2"]))
    assert (found.exact, found.count) == (True, (0, 0, 0))
    assert strict_json(json.dumps(found.as_json()))["log10"] == {"value": None, "low": None, "high": None}


class SlowSampler:
    """Each run takes a second by its own clock."""

    def __init__(self):
        self.seconds = 0

    def monotonic(self):
        return self.seconds

    def run(self, rng, stop):
        self.seconds += 1
        return PopulationRun(solutions=1, log10=0, kept_all=False)


@pytest.mark.parametrize(("seconds", "runs", "notes"), [(100, 96, 0), (10, 30, 1)])
def test_trial_runs_fix_the_number_of_runs(monkeypatch, seconds, runs, notes):
    sampler, heard = SlowSampler(), Notes()
    monkeypatch.setattr(monte_carlo, "time", sampler)
    assert monte_carlo.runs_that_fit(sampler, seconds, 1, Watch(heard)) == runs
    assert heard.notes.count("An honest interval needs 30 runs, so this takes about 30 seconds more.") == notes


def test_progress_counts_the_runs():
    heard = []
    ferz.estimate(31, runs=5, progress=lambda done, total: heard.append((done, total)))
    assert heard == sorted(heard)
    assert {(1, 5), (5, 5)} <= set(heard) <= {(done, 5) for done in range(6)}


def test_a_stop_ends_the_runs_in_flight():
    before = set(threading.enumerate())
    with pytest.raises(Stop):
        ferz.estimate(100, runs=10_000, progress=stop_after(0))
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_the_timeout_is_obeyed():
    result = run("estimate", 100, "--seconds", 1000, "--timeout", 0.5, "--threads", 1)
    assert (result.returncode, result.stdout, result.stderr) == (3, "", "ferz: gave up after 0.5 s\n")


@posix_only
def test_ctrl_c_stops_it():
    with start("estimate", 1000, "--seconds", 0.01, "--threads", 1) as process:
        assert "An honest interval needs 30 runs" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stdout.read()) == (130, "")


def test_json_stays_valid_past_the_range_of_a_float():
    facts = strict_json(output_of("estimate", 220, "--runs", 15, "--seed", 1, "--json"))
    assert list(facts) == ["n", "method", "runs", "seed", "exact", "rough", "count", "log10"]
    assert facts["count"] == {"value": None, "low": None, "high": None}
    assert facts["log10"] == ferz.estimate(220, runs=15, seed=1).log10._asdict()


def test_the_command_takes_a_puzzle():
    Path("puzzle").write_text("N = 40\na1")
    expected = ferz.estimate(Puzzle(40, queens=["a1"], blocked=["c2"]), runs=12, seed=7)
    assert output_of("estimate", "puzzle", "--block", "c2", "--runs", 12, "--seed", 7) == f"{expected}\n"


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (Puzzle(1001, queens=["a1"]), {}, "up to N = 1,000, not 1,001"),
        (31, {"method": "colours"}, "colours estimates up to N = 30, not 31"),
        (8, {"method": "halves", "runs": 5}, "not for a number of runs"),
        (40, {"runs": 0}, "runs must be from 1"),
        (40, {"runs": 2.5}, "runs must be a whole number"),
        (40, {"runs": 10**9}, "would take roughly"),
        (40, {"seconds": math.nan}, "more than 0"),
        (40, {"seed": 1.5}, "seed"),
    ],
)
def test_refusals(board, options, cause):
    with pytest.raises(InputError, match=cause):
        ferz.estimate(board, threads=1, **options)


def test_the_command_refuses_a_board_past_the_largest():
    assert "--seconds does not go with --runs" in refusal("estimate", 50, "--runs", 30, "--seconds", 1)
    assert "up to N = 1,000, not 1,001" in refusal("estimate", 1001)
