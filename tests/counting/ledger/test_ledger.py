import os
import random
from pathlib import Path

import oracle
import pytest
from ledgers import FIXTURES, sql
from support import Stop, output_of, refusal, stop_after

import ferz
from ferz import LedgerError, Puzzle
from ferz.counting.ledger.claiming import claim
from ferz.counting.ledger.header import Header
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.plan import Job
from ferz.counting.worker import Worker
from ferz.watch import Watch


def half_done(work, *arguments, **options):
    with pytest.raises(Stop):
        work(*arguments, progress=stop_after(0.3), threads=1, **options)
    assert 0 < ferz.status(options["checkpoint"]).share_done < 1


@pytest.mark.parametrize("method", ["halves", "backtrack"])
def test_a_count_goes_on_with_other_threads_and_then_needs_no_worker(method, monkeypatch):
    half_done(ferz.count, 13, method=method, checkpoint="ledger")
    assert ferz.count(13, threads=3, checkpoint="ledger") == oracle.TOTALS[13]
    monkeypatch.delattr(Worker, "run")
    assert ferz.count(13, checkpoint="ledger") == oracle.TOTALS[13]


@pytest.mark.parametrize(
    "options", [{}, {"format": "classic"}, {"unique": True}, {"limit": 500, "format": "grid"}, {"part": (2, 3)}]
)
def test_a_resumed_list_is_the_same_bytes_and_a_torn_tail_is_cut(options):
    length = ferz.write_solutions(10, "whole", **options)
    half_done(ferz.write_solutions, 10, "list", checkpoint="ledger", **options)
    with Path("list.partial").open("ab") as file:
        file.write(b"1 3 5" + bytes(10**7))
    for _ in range(2):
        assert ferz.write_solutions(10, "list", checkpoint="ledger", **options) == length
        assert Path("list").read_bytes() == Path("whole").read_bytes()
    assert ferz.verify("ledger", sample=10**6).faults == ()


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("harm", ["missing", "shortened", "edited"])
def test_a_changed_output_is_noticed(harm, finished):
    half_done(ferz.write_solutions, 10, "list", checkpoint="ledger")
    if finished:
        ferz.write_solutions(10, "list", checkpoint="ledger")
    file = Path("list" if finished else "list.partial")
    text = file.read_bytes()
    file.unlink()
    if harm != "missing":
        file.write_bytes(text[:100] if harm == "shortened" else text.replace(b"1 3", b"3 1", 1))
    with pytest.raises(LedgerError, match="is missing" if harm == "missing" else "has changed"):
        ferz.write_solutions(10, "list", checkpoint="ledger")


def test_what_was_added_to_a_finished_list_is_not_cut_off():
    ferz.write_solutions(6, "list", checkpoint="ledger")
    Path("list").write_text(Path("list").read_text() + "my notes")
    with pytest.raises(LedgerError, match="has changed"):
        ferz.write_solutions(6, "list", checkpoint="ledger")
    assert Path("list").read_text().endswith("my notes")


def test_text_that_failed_to_sync_is_not_recorded(monkeypatch):
    def fail_once(descriptor):
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        raise OSError(5, "Input/output error")

    monkeypatch.setattr("ferz.counting.listing.resuming.sync_folder", lambda folder: None)
    monkeypatch.setattr(os, "fsync", fail_once)
    with pytest.raises(OSError, match="Input/output"):
        ferz.write_solutions(6, "list", checkpoint="ledger")
    assert ferz.status("ledger").batches_done == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: (Path("ledger").unlink(), ferz.count(9, checkpoint="ledger")), "another job"),
        (lambda: (Path("ledger").unlink(), ferz.count(8, part=(1, 2), checkpoint="ledger")), "part 1/2"),
        (lambda: (Path("ledger").unlink(), ferz.write_solutions(8, "list", checkpoint="ledger")), "another job"),
        (lambda: sql("ledger", "PRAGMA user_version = 99"), "newer"),
        (lambda: sql("ledger", "UPDATE batches SET result = result + 1 WHERE batch = 5"), "batch 5"),
        (lambda: sql("ledger", "UPDATE job SET header = replace(header, '8', '9')"), "damaged"),
        (lambda: Path("ledger").write_text("my thesis"), "not a ferz ledger"),
        (lambda: (Path("ledger").unlink(), sql("ledger", "CREATE TABLE mine (x)")), "not a ferz ledger"),
    ],
)
def test_a_ledger_that_does_not_fit_is_refused_and_left_alone(spoil, cause):
    ferz.count(8, checkpoint="ledger")
    spoil()
    before = Path("ledger").read_bytes()
    assert cause in refusal("count", 8, "--checkpoint", "ledger")
    assert Path("ledger").read_bytes() == before


def test_a_held_ledger_is_refused_but_its_status_shows():
    with claim(Path("ledger"), Header.of(BacktrackPlan(Job("count", Puzzle(8)))), Watch()):
        assert "in use" in refusal("count", 8, "--checkpoint", "ledger")
        assert "0.00%" in output_of("status", "ledger")
    assert output_of("count", 8, "--checkpoint", "ledger") == "92\n"


def test_truncated_and_bit_flipped_ledgers_never_give_a_wrong_total():
    sound, rng, refused = (FIXTURES / "format-1" / "count-backtrack.ledger").read_bytes(), random.Random(4), 0
    in_use = [at for at, byte in enumerate(sound) if byte or at < 120]
    for trial in range(400):
        damaged = bytearray(sound[: rng.randrange(len(sound))] if trial < 40 else sound)
        for _ in range(rng.choice([1, 1, 3]) * (trial >= 40)):
            damaged[trial - 40 if trial < 140 else rng.choice(in_use)] ^= 1 << rng.randrange(8)
        Path(f"{trial}").write_bytes(damaged)
        try:
            assert ferz.count(8, checkpoint=f"{trial}") == 92
        except LedgerError:
            refused += 1
    assert refused > 200
