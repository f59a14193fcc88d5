"""The sizes of tasks, in simulated time; and batches that are long."""

import runpy
import threading

import pytest
from support import ROOT, Stop

import ferz
from ferz import Puzzle
from ferz.counting import backends
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.methods.colours.workers import ColoursWorker
from ferz.counting.plan import Job
from ferz.counting.worker import Task, TaskResult, UnitWorker

simulate = runpy.run_path(str(ROOT / "benchmarks" / "large_cluster.py"))["simulate"]


def test_a_large_cluster_is_kept_busy():
    """Tasks of one batch would keep 170 of its cores busy."""
    run = simulate(cores=1000, batches=100_000, seconds_per_batch=1)
    assert sorted(run.batches_run) == list(range(100_000))
    assert run.share_used > 0.9
    assert run.longest_task < 20


@pytest.mark.slow
def test_ten_thousand_cores_are_kept_busy():
    assert simulate(cores=10_000, batches=2**19, seconds_per_batch=20).share_used > 0.9


def test_a_small_cluster_keeps_short_tasks():
    run = simulate(cores=8, batches=20_000, seconds_per_batch=0.01)
    assert run.share_used > 0.95
    assert run.longest_task < 0.35


def test_long_batches_go_one_to_a_task():
    run = simulate(cores=1000, batches=5000, seconds_per_batch=60)
    assert run.longest_task < 125
    assert run.share_used > 0.75


def test_a_task_that_is_not_wanted_ends_with_its_unit():
    class Noting(UnitWorker):
        def count_unit(self, unit):
            counted.append(unit)
            return 1

    counted, task = [], Task([0, 1], seconds=60)
    worker = Noting(ColoursPlan(Job("count", Puzzle(30))))
    assert worker.run(task, lambda: len(counted) < 3) == TaskResult([], task)
    assert (len(counted), worker.batches_under_way()) == (3, 0)


@pytest.mark.filterwarnings("ignore::ferz.FerzWarning")
def test_progress_moves_within_a_batch_and_an_interruption_ends_it(monkeypatch):
    def count_unit(worker, unit):
        tiles.append(unit)
        if len(tiles) < 10:
            return 1
        was_heard.wait()
        return None

    def progress(done, total):
        if done:
            shown.append(done)
            was_heard.set()
            raise Stop

    tiles, shown, was_heard = [], [], threading.Event()
    monkeypatch.setitem(backends._CPU_WORKERS, ColoursPlan, ColoursWorker)  # with no trial
    monkeypatch.setattr(
        ColoursWorker, "count_units", lambda worker, units: (count_unit(worker, unit) for unit in units)
    )
    with pytest.raises(Stop):
        ferz.count(28, method="colours", threads=1, progress=progress)
    assert 0 < shown[0] < 1
