"""Every count that turns out to be long gets an automatic ledger, and goes on from it."""

import json
import random
import stat
from contextlib import ExitStack
from itertools import product
from pathlib import Path

import oracle
import pytest
from ledgers import falsify
from support import Notes, Stop, linux_only, output_of, run, start, stop_after, wait_until

import ferz
from ferz import InputError, LedgerError, Puzzle
from ferz.counting.by_square import SquareCounter
from ferz.counting.ledger import automatic
from ferz.counting.ledger.claiming import claim
from ferz.counting.ledger.header import Header
from ferz.counting.methods import choice
from ferz.counting.plan import WHOLE, Job
from ferz.counting.worker import Worker
from ferz.self_test import _published_counts
from ferz.watch import Watch

pytestmark = linux_only  # elsewhere the state folder does not follow XDG_STATE_HOME

STATE = Path("state/ferz")
TIGHT = Puzzle(18, blocked=random.Random(1).sample(list(product(range(18), repeat=2)), 170))
WORKS = {
    "count": lambda **options: ferz.count(17, **options),
    "threads": lambda **options: ferz.count(17, **options | {"threads": 8}),
    "puzzle": lambda **options: ferz.count(TIGHT, **options),
    "part": lambda **options: ferz.count(17, part=(1, 2), **options),
    "limit": lambda **options: ferz.count(17, limit=10**9, **options),
    "range": lambda **options: [row.count for row in ferz.count_range([16, 17], **options)],
    "by symmetry": lambda **options: ferz.count_by_symmetry(17, **options),
    "by square, counting": lambda **options: ferz.count_by_square(14, **options),
    "by square, listing": lambda **options: ferz.count_by_square(TIGHT, **options),
    "sample": lambda **options: ferz.sample(17, 5, seed=1, **options),
    "index": lambda **options: ferz.index_of(ferz.solve(17), **options),
    "solution at": lambda **options: ferz.solution_at(16, 10**7, **options),
}


def ledgers():
    return sorted(path.name for path in STATE.glob("*"))


class StopPartWay(Notes):
    """Stops the work as soon as a count is saved and not finished."""

    def show(self, progress):
        if ferz.unfinished():
            raise Stop


@pytest.mark.parametrize("name", WORKS)
def test_long_work_is_saved_and_goes_on(name, request, monkeypatch):
    monkeypatch.setattr(SquareCounter, "is_by_listing", name.endswith("listing"))
    work = WORKS[name]
    due = work()
    assert ledgers() == []
    request.getfixturevalue("every_count_is_long")
    monkeypatch.setattr("ferz.counting.ledger.record.SAVE_INTERVAL_SECONDS", 0)
    with pytest.raises(Stop) as stopped:
        work(threads=1, progress=StopPartWay())
    (begun,) = ferz.unfinished()
    assert 0 < begun.share_done < 1
    assert str(begun.path) in stopped.value.__notes__[0]
    monkeypatch.setattr("ferz.counting.ledger.record.SAVE_INTERVAL_SECONDS", 1)
    watcher = Notes()
    assert work(progress=watcher) == due
    assert f"Going on from {begun.share_done:.1%} done." in watcher.notes
    assert ferz.unfinished() == []
    is_in_pieces = name.startswith(("by square", "index", "solution at"))
    assert bool(ledgers()) != is_in_pieces


@pytest.mark.parametrize("name", ["count", "limit", "range", "by symmetry", "by square, listing"])
def test_saving_can_be_turned_off(name, every_count_is_long):
    WORKS[name](checkpoint_if_long=False)
    assert not STATE.exists()


def test_the_batches_from_before_the_ledger_go_into_it(monkeypatch):
    def turn_long(done, total):
        if done > total / 2:
            assert ledgers() == []
            monkeypatch.setattr("ferz.counting.checkpointing._SECONDS_WORTH_SAVING_AT_A_STOP", 0)
            raise Stop

    with pytest.raises(Stop):
        ferz.count(18, threads=1, progress=turn_long)
    (begun,) = ferz.unfinished()
    assert begun.share_done > 0.45
    assert begun.seconds_spent > begun.core_seconds_spent / 2
    assert ferz.count(18) == oracle.TOTALS[18]


def test_a_stop_in_the_first_seconds_leaves_nothing_and_claims_nothing():
    with pytest.raises(Stop) as stopped:
        ferz.count(17, progress=stop_after(0.3))
    assert ledgers() == []
    assert not hasattr(stopped.value, "__notes__")


def test_a_finished_ledger_gives_its_count(every_count_is_long, monkeypatch):
    ferz.count(12)
    monkeypatch.delattr(Worker, "run")
    watcher = Notes()
    assert ferz.count(12, progress=watcher) == 14200
    assert watcher.notes[0].startswith("Taking a finished count from")


def test_but_never_to_the_selftest(every_count_is_long):
    ferz.count(12, method="backtrack")
    falsify(STATE / ledgers()[0], 0)
    with pytest.raises(ferz.WrongResultError, match="came to 14208"):
        ferz.count(12, method="backtrack")
    assert all(case.found == case.expected for case in _published_counts("backtrack", [12]))


def test_the_state_folder_is_private_even_if_it_was_not(every_count_is_long):
    STATE.mkdir(0o755, parents=True)
    ferz.count(12)
    assert stat.S_IMODE(STATE.stat().st_mode) == 0o700


def test_a_long_count_that_cannot_save_is_refused_and_a_short_one_is_not(request):
    Path("state").write_text("a file")
    assert ferz.count(13) == oracle.TOTALS[13]
    request.getfixturevalue("every_count_is_long")
    with pytest.raises(InputError, match=r"cannot make .* --no-checkpoint"):
        ferz.count(13)
    with pytest.raises(Stop):
        ferz.count(17, progress=stop_after(0.3))


def test_the_same_long_count_does_not_run_twice_at_once(every_count_is_long, monkeypatch):
    monkeypatch.setattr("ferz.counting.ledger.record.SAVE_INTERVAL_SECONDS", 0)

    def start_another(done, total):
        if ledgers():
            ferz.count(17)

    with pytest.raises(LedgerError, match="in use by another run"):
        ferz.count(17, progress=start_another)


def test_but_two_that_began_together_both_finish(every_count_is_long, monkeypatch):
    monkeypatch.setattr("ferz.counting.ledger.record.SAVE_INTERVAL_SECONDS", 0)
    plan = choice.new_plan(Job("count", Puzzle(17)))
    with ExitStack() as other_run:

        class Rival(Notes):
            def show(self, progress):
                if not ledgers():
                    STATE.mkdir(parents=True)
                    other_run.enter_context(claim(automatic.path_for("count", plan, WHOLE), Header.of(plan), Watch()))

        assert ferz.count(17, progress=Rival()) == oracle.TOTALS[17]
        assert ferz.unfinished()[0].batches_done == 0


def test_counts_that_ended_before_the_work_turned_long_are_saved_with_it(monkeypatch):
    monkeypatch.setattr("ferz.counting.checkpointing._SECONDS_WORTH_A_FILE", 0)
    monkeypatch.setattr("ferz.counting.checkpointing._SECONDS_WORTH_SAVING_AT_A_STOP", 0)

    class StopAt17(Notes):
        def show(self, progress):
            if progress.stage == "Counting N = 17":
                raise Stop

    with pytest.raises(Stop):
        list(ferz.count_range([15, 16, 17], progress=StopAt17()))
    monkeypatch.delattr(Worker, "run")
    assert [row.count for row in ferz.count_range([15, 16])] == [oracle.TOTALS[15], oracle.TOTALS[16]]


def test_a_slow_plan_gives_way_unless_it_is_asked_for_or_is_nearly_done(every_count_is_long):
    with pytest.raises(Stop):
        ferz.count(15, method="halves", threads=1, progress=stop_after(0.1))
    watcher = Notes()
    assert ferz.timed_count(15, progress=watcher).method == "colours"
    assert "which `--method halves` finishes" in watcher.notes[0]
    watcher = Notes()
    assert ferz.count(15, method="halves", progress=watcher) == oracle.TOTALS[15]
    assert "Starting afresh by colours is quicker" in watcher.notes[-1]

    ferz.count(14, method="halves")
    assert ferz.timed_count(14).method == "halves"


def test_a_named_ledger_of_a_slow_plan_goes_on_and_says_so():
    with pytest.raises(Stop):
        ferz.count(15, method="halves", checkpoint="ledger", threads=1, progress=stop_after(0.1))
    result = run("count", 15, "--checkpoint", "ledger", "--json")
    assert json.loads(result.stdout)["method"] == "halves"
    assert "Starting afresh by colours is quicker" in result.stderr
    with pytest.raises(Stop):
        ferz.count(15, method="halves", part=(1, 2), checkpoint="part", threads=1, progress=stop_after(0.1))
    assert (
        "for all 2 parts, which must take one method"
        in run("count", 15, "--part", "1/2", "--checkpoint", "part").stderr
    )


def test_a_part_never_takes_up_the_automatic_ledger_of_another_plan(every_count_is_long):
    by_halves = ferz.count(13, method="halves", part=(1, 2))
    assert ferz.count(13, part=(1, 2)) == ferz.count(13, part=(1, 2), checkpoint_if_long=False) != by_halves


def test_status_lists_the_unfinished_ledgers(every_count_is_long):
    assert (output_of("status"), output_of("status", "--json")) == ("", "")
    ferz.count(12)
    for n in 16, 17:
        with pytest.raises(Stop):
            ferz.count(n, threads=1, progress=stop_after(0.3))
    (STATE / "count-9-junk.ledger").write_text("junk")
    assert "count-9-junk.ledger is not a ferz ledger" in run("status").stderr
    text = output_of("status")
    assert [f"count of N = {n} by" in text for n in (12, 16, 17)] == [False, True, True]
    output_of("status", "-o", "runs.json")
    paths = [each["path"] for each in json.loads(Path("runs.json").read_text())]
    assert [ferz.status(path).puzzle.n for path in paths] == [16, 17]


def test_a_range_that_times_out_saves_its_rows():
    ferz.count(12)  # so that no compile takes the time
    result = run("count", "4..24", "--timeout", 3, "-o", "counts.csv")
    assert result.returncode == 3
    _, *rows = Path("counts.csv").read_text().splitlines()
    printed = result.stdout.splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [line.split()[:2] for line in printed]
    assert rows[4].startswith("8,92,")


def test_a_range_that_is_left_or_gives_no_row_spares_the_old_file():
    Path("counts.csv").write_text("old")
    next(ferz.count_range(range(4, 9), into="counts.csv"))
    with pytest.raises(Stop):
        list(ferz.count_range([16], into="counts.csv", progress=stop_after(0)))
    assert Path("counts.csv").read_text() == "old"


@pytest.mark.slow
def test_by_the_real_clock_a_killed_count_has_saved_its_first_minute():
    process = start("count", 23, "--threads", 1)
    try:
        wait_until(lambda: any(STATE.glob("*.ledger")) and ferz.unfinished() and ferz.unfinished()[0].batches_done)
    finally:
        process.kill()
        process.communicate()
    (begun,) = ferz.unfinished()
    assert 45 < begun.seconds_spent < 90
