"""The formats side by side, and the widths of what they hold."""

import shutil
import zlib
from pathlib import Path

import oracle
import pytest
from ledgers import downgrade_to_format_1, falsify_a_unit, format_of, make_up, sql
from support import output_of

import ferz
from ferz import LedgerError, Puzzle
from ferz.counting import backends
from ferz.counting.ledger import file as ledger_file
from ferz.counting.methods.backtrack import BacktrackPlan, BacktrackWorker
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job, Part
from ferz.watch import Watch

TOTAL = oracle.TOTALS[15]


def count(path, **options):
    return ferz.count(15, method="colours", checkpoint=path, **options)


def spots_in(path):
    with ledger_file.read(Path(path), Watch()) as ledger:
        return [record.spot_results for record in ledger.records()]


@pytest.fixture
def of_format_1(long_batches):
    count("old")
    downgrade_to_format_1("old")
    return "old"


def test_every_new_ledger_takes_the_latest_format():
    for method in "colours", "halves", "backtrack":
        ferz.count(8, method=method, checkpoint=method)
    ferz.write_solutions(6, "text", checkpoint="list")
    ferz.merge(["halves"], into="merged")
    assert [format_of(path) for path in ("colours", "halves", "backtrack", "list", "merged")] == [3, 3, 3, 3, 3]
    assert not any(spots_in("colours"))


@pytest.mark.parametrize(
    ("units", "batches", "batch", "due"),
    [(9, 9, 4, []), (9, 3, 1, [3, 4, 5]), (100, 5, 0, [0, 5, 10, 15]), (100, 5, 3, [63, 68, 73, 78])],
)
def test_the_choice_of_spots_never_changes(units, batches, batch, due):
    plan = ColoursPlan(Job("count", Puzzle(8)), recut_into=batches)
    vars(plan)["units"] = range(units)
    assert plan.spot_numbers(batch) == due


def test_a_record_has_its_spots_under_its_checksum(long_batches):
    plan, worker = long_batches, backends.plain(long_batches)
    assert count("ledger") == TOTAL
    due = [[worker.count_unit(plan.unit(number)) for number in plan.spot_numbers(batch)] for batch in range(3)]
    assert spots_in("ledger") == due
    builds = dict(sql("ledger", "SELECT id, build FROM builds"))
    for *values, checksum, spots, build_id in sql("ledger", "SELECT * FROM batches"):
        assert checksum == zlib.crc32(
            (plan.fingerprint + " ".join(map(str, values)) + spots + builds[build_id]).encode()
        )
    sql("ledger", "UPDATE batches SET spots = '' WHERE batch = 1")
    with pytest.raises(LedgerError, match="batch 1 does not match its checksum"):
        ferz.status("ledger")


def test_an_old_ledger_is_upgraded_only_to_take_a_new_record(of_format_1):
    assert (count(of_format_1), ferz.verify(of_format_1).recomputed, format_of(of_format_1)) == (TOTAL, 3, 1)
    sql(of_format_1, "DELETE FROM batches WHERE batch = 1")
    old_rows = sql(of_format_1, "SELECT * FROM batches")
    with ledger_file.read(Path(of_format_1), Watch()) as opened_before:
        assert count(of_format_1) == TOTAL
        assert [bool(record.spots and record.build) for record in opened_before.records()] == [False, True, False]
    assert format_of(of_format_1) == 3
    assert sql(of_format_1, "SELECT * FROM batches WHERE batch != 1") == [(*row, "", "") for row in old_rows]
    assert ferz.verify(of_format_1).recomputed == 3


def test_merging_carries_the_spots_over(of_format_1):
    for number in 1, 2:
        count(f"{number}", part=(number, 2))
    (first, third), (second,) = spots_in("1"), spots_in("2")
    merged = ferz.merge([of_format_1, "1"], into="merged")
    assert (merged.total, merged.confirmed, spots_in("merged")) == (TOTAL, 2, [first, [], third])
    assert ferz.merge(["2"], into="merged").total == TOTAL
    assert spots_in("merged") == [first, second, third]


def test_spots_that_disagree_are_a_conflict(of_format_1):
    count("sound")
    falsify_a_unit(shutil.copy("sound", "false"), 1)
    merged = ferz.merge([of_format_1, "sound", "false"], into="merged")
    assert (merged.total, list(merged.conflicts)) == (None, [1])
    assert "but with different subtotals of its units" in str(merged)
    assert count("merged") == TOTAL
    assert spots_in("merged") == spots_in("sound")


def test_a_total_past_64_bits_is_exact():
    puzzle = Puzzle(8, blocked=["a1"])  # no check applies to its total
    plan = BacktrackPlan(Job("count", puzzle))
    results = [2**63 - 1 - batch for batch in range(plan.batches)]
    for number in 1, 2:
        make_up(f"{number}", plan, dict(list(enumerate(results))[number - 1 :: 2]), Part(number, 2))
    assert output_of("merge", 1, 2, "-o", "whole") == f"{sum(results)}\n"
    assert ferz.status("whole").subtotal == ferz.count(puzzle, checkpoint="whole") == sum(results)
    assert f'"subtotal": {sum(results)},' in output_of("status", "whole", "--json")


def test_a_subtotal_that_does_not_fit_stops_the_run(monkeypatch, nothing_is_tiny):
    batches = BacktrackPlan(Job("count", Puzzle(8))).batches
    with monkeypatch.context() as patch:
        real = BacktrackWorker.count
        patch.setattr(BacktrackWorker, "count", lambda worker, batch: 2**63 if batch == 5 else real(worker, batch))
        assert ferz.count(8, method="backtrack", part=(2, 2)) > 2**63
        with pytest.raises(LedgerError, match=f"cannot record batch 5 .* {2**63}, is more than a ledger holds"):
            ferz.count(8, method="backtrack", checkpoint="ledger", threads=1)
    assert 0 < ferz.status("ledger").batches_done < batches
    assert ferz.count(8, checkpoint="ledger") == 92


@pytest.mark.parametrize("change", ["result = result + 0.5", "size = 'none'", "batch = batch + 1000"])
def test_damage_is_found_on_any_page(change, monkeypatch):
    monkeypatch.setattr(ledger_file, "_ROWS_PER_PAGE", 10)
    monkeypatch.setattr(ledger_file, "_PAGES_PER_READ", 2)
    ferz.count(8, method="backtrack", checkpoint="ledger")
    assert ferz.status("ledger").subtotal == 92
    sql("ledger", f"UPDATE batches SET {change} WHERE batch = 30")
    with pytest.raises(LedgerError, match="30 does not match its checksum"):
        ferz.status("ledger")
    assert len(ferz.verify("ledger", sample=1000).faults) == 1
