import inspect
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace

import oracle
import pytest
from hypothesis import given
from support import Notes, linux_only, puzzles

import ferz
from ferz import ClusterError, InputError, Puzzle, WrongResultError
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.plan import Job
from ferz.counting.worker import Worker
from ferz.kernels.colours import memory
from ferz.kernels.colours.tabulator import Tabulator


@pytest.mark.parametrize("method", ["auto", "colours", "halves", "backtrack"])
@pytest.mark.parametrize("n", range(1, 17))
def test_published_counts(n, method):
    options = {"method": method, "checkpoint": "ledger" if n > 13 else None}  # so that the total is counted once
    total = ferz.count(n, **options)
    assert (total, type(total)) == (oracle.TOTALS[n], int)
    assert ferz.count(n, unique=True, **options) == oracle.UNIQUE[n]


@pytest.mark.parametrize("method", ["backtrack", "halves"])
@pytest.mark.parametrize("n", range(1, 11))
def test_published_counts_of_tiny_boards_by_the_kernels(n, method, nothing_is_tiny):
    assert (ferz.count(n, method=method), ferz.count(n, method=method, unique=True)) == (
        oracle.TOTALS[n],
        oracle.UNIQUE[n],
    )


@given(puzzle=puzzles())
def test_every_method_agrees_with_the_oracle(either_back_end, puzzle):
    methods = [
        method
        for method in set(ferz.COUNT_METHODS) - {"triangles"}
        if method != "rings" or (puzzle.is_plain and puzzle.n % 2 == 0)
    ]
    assert {ferz.count(puzzle, method=method) for method in methods} == {len(oracle.solutions(puzzle))}


@pytest.mark.parametrize("threads", [1, 3, 16])
def test_any_number_of_threads(threads):
    assert ferz.count(15, threads=threads) == oracle.TOTALS[15]


def test_progress_rises_to_the_whole():
    calls = []
    ferz.count(16, progress=lambda done, total: calls.append(done / total))
    assert calls == sorted(calls)
    assert calls[0] < calls[-1] == 1


def test_a_large_board_with_few_free_rows():
    whole = ferz.solve(150, random=True, seed=1)
    puzzle = Puzzle(150, queens=[queen for queen in enumerate(whole) if queen[0] % 8])
    found = list(ferz.solutions(puzzle))
    assert whole in found
    assert found == sorted(set(found))
    assert all(oracle.solves(puzzle, list(each)) for each in found)
    assert ferz.count(puzzle) == len(found) > 1
    assert ferz.solve(puzzle, first=True) == found[0]
    assert [tuple(row) for block in ferz.solution_blocks(puzzle) for row in block] == found


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (31, {}, "up to N = 30"),
        (29, {"method": "halves"}, "stops at N = 28"),
        (Puzzle(31, queens=["a1"]), {"method": "colours"}, "stops at N = 30"),
        (15, {"method": "rings"}, "an empty board of even N"),
        (Puzzle(8, queens=["a1"]), {"method": "rings"}, "an empty board of even N"),
        (Puzzle(29, queens=["a1"]), {"method": "halves"}, "stops at N = 28"),
        (Puzzle(100, queens=["a1"]), {}, "63 free rows"),
        (Puzzle(8, queens=["a1"]), {"unique": True}, "empty board"),
        (8, {"unique": True, "part": (1, 2)}, "merge --unique"),
        (8, {"part": (0, 2)}, "from 1 to K"),
        (8, {"threads": 0}, "threads"),
        (8, {"method": "guess"}, "method"),
        (8, {"executor": "here"}, "executor"),
    ],
)
def test_refusals(board, options, cause):
    with pytest.raises(InputError, match=cause):
        ferz.count(board, **options)


@pytest.mark.parametrize("method", ["colours", "rings"])
def test_a_kernel_that_miscounts_gives_no_answer(method, monkeypatch):
    monkeypatch.setattr(Tabulator, "fill", lambda *arguments, **options: None)
    with pytest.raises(WrongResultError, match=f"{method} miscounts"):
        ferz.count(14, method=method)


@linux_only
def test_a_count_keeps_within_its_address_space():
    ferz.count(12)  # a compile would need more
    command = ["sh", "-c", 'ulimit -v 1000000 && exec "$@"', "sh", sys.executable, "-m", "ferz"]
    arguments = "count", "20", "--part", "5/248", "--threads", "2"
    limited = subprocess.run([*command, *arguments], capture_output=True, text=True, check=True)
    assert int(limited.stdout) == ferz.count(20, part=(5, 248)) > 0


@pytest.mark.parametrize("method", ["colours", "rings"])
def test_threads_share_the_memory_that_there_is(method, monkeypatch):
    budgets, workspace = set(), memory.workspace

    def noting(n, budget, stop):
        budgets.add((n, budget))
        return workspace(n, budget, stop)

    monkeypatch.setattr(memory, "workspace", noting)
    monkeypatch.setattr("proclimits.get_memory_budget", lambda: SimpleNamespace(limit=3_000_000))
    assert ferz.count(16, method=method, threads=3) == oracle.TOTALS[16]
    (budget,) = (budget for n, budget in budgets if n == 16)
    assert 500_000 < budget < 1_000_000


def test_an_executor_is_used_and_left_open():
    for executor in ThreadPoolExecutor(2), ProcessPoolExecutor(2, get_context("spawn")):
        with executor:
            assert ferz.count(14, executor=executor) == oracle.TOTALS[14]
            assert ferz.count(Puzzle(8, queens=["b4", "d5"]), executor=executor) == 2


def test_tasks_in_flight_are_bounded():
    class Counting(ThreadPoolExecutor):
        def submit(self, *arguments):
            in_flight.append(sum(not future.done() for future in futures))
            futures.append(super().submit(*arguments))
            return futures[-1]

    futures, in_flight = [], []
    with Counting(1) as executor:
        ferz.count(16, executor=executor)
    assert len(futures) > 5
    assert max(in_flight) <= 2


@pytest.mark.parametrize("wrong", [{"release": "1.0.0"}, {"version": 2}, {"fingerprint": "0" * 32}])
def test_a_worker_with_another_plan_is_refused(wrong):
    class Different(ThreadPoolExecutor):
        def submit(self, function, assignment, task):
            return super().submit(function, assignment._replace(**wrong), task)

    with Different(1) as executor, pytest.raises(ClusterError, match="refused the worker"):
        ferz.count(12, executor=executor)


def test_a_long_count_warns_of_its_time_on_the_cores_that_there_are(monkeypatch):
    monkeypatch.setattr("ferz.counting.count._SECONDS_WORTH_A_WARNING", 0.001)
    monkeypatch.setattr("ferz.counting.count.usable_cores", lambda: 1)
    with pytest.warns(ferz.FerzWarning, match="takes roughly .* on 1 core. `ferz estimate 16` measures it") as warnings:
        ferz.count(16, threads=8)
    assert warnings[0].filename == __file__


def test_a_watcher_hears_each_stage():
    watcher = Notes()
    ferz.count(15, unique=True, progress=watcher)
    shares = {progress.stage: progress.share_done for progress in watcher.shown}
    assert shares == {"Getting ready": None, "Counting": 1, "Counting half-turn solutions": 1}


class EveryBatchIsOne(Worker):
    def __init__(self, plan):
        pass

    def count(self, batch):
        return 1


def test_the_engine_runs_whatever_back_end_it_is_handed(monkeypatch):
    monkeypatch.setattr("ferz.counting.runner.back_end_for", lambda plan: EveryBatchIsOne)
    puzzle = Puzzle(8, blocked=["a1"])  # no check applies to its total
    batches = BacktrackPlan(Job("count", puzzle)).batches
    with ThreadPoolExecutor(2) as executor:
        assert ferz.count(puzzle) == ferz.count(puzzle, executor=executor) == batches


def test_count_shows_the_arguments_of_timed_count():
    assert inspect.signature(ferz.count).parameters == inspect.signature(ferz.timed_count).parameters
    with pytest.raises(TypeError, match="treads"):
        ferz.count(8, treads=2)
