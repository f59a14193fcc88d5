"""What an audit catches, and that it ends."""

import random

import pytest
from ledgers import falsify, falsify_a_unit, make_up
from support import refusal, run

import ferz
from ferz import Puzzle
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.methods.colours.workers import PlainTileWorker
from ferz.counting.methods.halves import HalvesPlan
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.plan import Job
from ferz.kernels.colours.tabulator import Tabulator


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


@pytest.fixture
def ledger(long_batches):
    ferz.count(15, method="colours", checkpoint="ledger")
    return "ledger"


@pytest.fixture
def no_time_for_backtracking(monkeypatch):
    monkeypatch.setattr("ferz.counting.verify._SHARE_FOR_BACKTRACKING", 0)


def test_a_sound_ledger_gets_every_check(ledger):
    found = ferz.verify(ledger)
    assert str(found) == "Sound: the checksums of 3 batches match, with 3 recomputed."
    assert (found.units, found.abandoned, found.rerun) == (12, 0, 0)
    assert found.cells > found.cells_with_solutions > 0
    assert "Not checked: the subtotals" not in "".join(found.remarks)


def test_the_account_goes_to_stderr():
    ferz.count(12, method="halves", checkpoint="ledger")
    result = run("verify", "ledger", "--seed", 5)
    assert (result.returncode, result.stdout) == (0, "Sound: the checksums of 252 batches match, with 4 recomputed.\n")
    assert result.stderr.splitlines() == ferz.verify("ledger", seed=5).remarks
    assert "Not checked: the subtotals of 248 of the 252 batches." in result.stderr


def test_a_false_batch_is_caught(ledger):
    falsify(ledger, 1)
    of_the_total, fault = ferz.verify(ledger).faults
    assert "the published count is" in of_the_total
    assert fault.startswith("batch 1 is recorded as")
    assert "but backtracking gives" in fault


def test_what_backtracking_has_no_time_for_is_run_again(ledger, no_time_for_backtracking):
    falsify(ledger, 1)
    found = ferz.verify(ledger)
    assert (found.recomputed, found.abandoned, found.rerun) == (0, 3, 3)
    _, fault = found.faults
    assert fault.startswith("batch 1 is recorded as")
    assert "but a second run gives" in fault


def test_a_list_is_run_again_whole(no_time_for_backtracking, monkeypatch):
    ferz.write_solutions(12, "list", checkpoint="ledger")
    monkeypatch.setattr("ferz.counting.methods.generic._SOLUTIONS_LISTED_AT_ONCE", 1)
    found = ferz.verify("ledger")
    assert (found.faults, found.rerun) == ((), 4)


@pytest.mark.parametrize("sample", [None, 3])
def test_a_false_unit_is_caught(ledger, long_batches, sample, monkeypatch):
    if sample is None:
        monkeypatch.setattr("ferz.counting.verify._WHOLE_BATCHES", 0)
    falsify_a_unit(ledger, 2)
    (fault,) = ferz.verify(ledger, sample=sample).faults
    assert fault.startswith(f"unit {long_batches.spot_numbers(2)[-1]} of batch 2 is recorded as")


def test_a_false_unit_is_named_once_however_many_checks_find_it(ledger):
    falsify_a_unit(ledger, 2)
    assert len(ferz.verify(ledger).faults) == 1


@pytest.mark.parametrize("method", ["colours", "rings"])
@pytest.mark.parametrize("times", [0, 2])
def test_a_kernel_that_lies_consistently_is_caught_by_its_cells(method, times, monkeypatch):
    honest = Tabulator.fill

    def lying(tabulator, *arguments, **options):
        for _ in range(times if tabulator.n == 14 else 1):  # it passes the trial on a smaller board
            honest(tabulator, *arguments, **options)

    monkeypatch.setattr(Tabulator, "fill", lying)
    monkeypatch.setattr("ferz.counting.verify._WHOLE_BATCHES", 0)
    with pytest.raises(ferz.WrongResultError, match="the published count"):
        ferz.count(14, method=method, checkpoint="ledger")
    _, *faults = ferz.verify("ledger").faults
    assert faults
    assert all("the cell" in fault for fault in faults)


@pytest.mark.parametrize("method", ["colours", "rings"])
def test_a_batch_of_one_unit_is_spot_checked(method):
    ferz.count(12, method=method, checkpoint="ledger")
    found = ferz.verify("ledger")
    assert found.is_sound
    assert min(found.units, found.cells_with_solutions) > 0


def test_a_ledger_with_no_batches_is_not_called_sound():
    make_up("ledger", RingsPlan(Job("count", Puzzle(24))), {})
    result = run("verify", "ledger")
    assert (result.returncode, result.stderr) == (3, "")
    assert result.stdout == "There is nothing to verify: the ledger has no batches.\n"
    assert not ferz.verify("ledger")


def test_a_seed_chooses_the_same_batches_again():
    ferz.count(10, method="backtrack", checkpoint="ledger")
    first = ferz.verify("ledger", sample=5)
    assert f"--seed {first.seed}" in first.remarks[0]
    assert ferz.verify("ledger", sample=5, seed=first.seed) == first
    assert ferz.verify("ledger", sample=5, seed=first.seed + 1).batches != first.batches


@pytest.mark.parametrize("seconds", [0, 100])
def test_a_named_batch_is_recomputed_however_long_it_takes(seconds, monkeypatch):
    monkeypatch.setattr("ferz.counting.verify._DEFAULT_SECONDS", seconds)
    ferz.count(16, part=(1, 2), checkpoint="ledger")
    falsify("ledger", 4)
    sound, false = (run("verify", "ledger", "--batch", batch) for batch in (2, 4))
    assert (sound.returncode, false.returncode) == (0, 1)
    assert "Checked: the subtotals of 1 whole batch" in sound.stderr
    assert "batch 4 is recorded as" in false.stdout
    assert "no whole batch 3" in refusal("verify", "ledger", "--batch", 3)
    assert "not both" in refusal("verify", "ledger", "--batch", 2, "--sample", 1)


def test_cells_are_checked_where_a_whole_unit_would_take_too_long(monkeypatch):
    plan = RingsPlan(Job("count", Puzzle(24)))
    make_up("ledger", plan, {plan.batches - 1: 1})
    monkeypatch.setattr("ferz.counting.auditing._SHARE_FOR_PIECES", 10**9)
    monkeypatch.setattr("ferz.counting.verify._SHARE_FOR_UNITS", 10**-9)
    monkeypatch.setattr("ferz.counting.verify._WHOLE_BATCHES", 0)
    found = ferz.verify("ledger")
    assert (found.is_sound, found.units) == (True, 0)
    assert found.cells_with_solutions > 0


def test_a_sample_is_whole_batches_and_has_no_time_limit(ledger, monkeypatch):
    monkeypatch.setattr("ferz.counting.verify._DEFAULT_SECONDS", 0)
    found = ferz.verify(ledger, sample=2)
    assert (found.is_sound, found.recomputed, found.units) == (True, 2, 0)
    monkeypatch.delattr(PlainTileWorker, "count_unit")
    assert str(ferz.verify(ledger)) == str(ferz.verify(ledger, sample=0))


@pytest.mark.parametrize(
    "plan",
    [
        ColoursPlan(Job("count", Puzzle(30))),
        RingsPlan(Job("count", Puzzle(30))),
        HalvesPlan(Job("count", Puzzle(28))),
        BacktrackPlan(Job("count", Puzzle(40, queens=["a1"]))),
        BacktrackPlan(Job("count", Puzzle(70, queens=[(row, 2 * row) for row in range(20)]))),
        BacktrackPlan(Job("list", Puzzle(26))),
    ],
    ids=str,
)
def test_batches_that_would_take_ages_are_abandoned(plan, monkeypatch):
    monkeypatch.setattr("ferz.counting.verify._DEFAULT_SECONDS", 0.5)
    make_up("ledger", plan, {plan.batches // 2: 1})
    found = ferz.verify("ledger", threads=1)
    assert (found.recorded, found.recomputed, found.abandoned, found.rerun) == (1, 0, 1, 0)
    assert "Out of time: backtracking did not finish 1 batch." in " ".join(found.remarks)
