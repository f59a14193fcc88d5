"""What a referee asks of a ledger, and what a week on a cluster does."""

import csv
import hashlib
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import oracle
import pytest
from ledgers import FIXTURES, downgrade_to_format_1, falsify, sql
from support import ROOT, Stop, output_of, refusal, run, run_process, stop_after

import ferz
from ferz import LedgerError, Puzzle
from ferz.counting.ledger.claiming import claim
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import BatchRecord
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.origin import Origin
from ferz.counting.plan import Job, Part
from ferz.kernels.machine import loader, paths, storage
from ferz.watch import Watch

BATCHES = 252


def count(path, part=None, **options):
    return ferz.count(12, method="halves", part=part, checkpoint=path, **options)


def rows_of(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def move_to(monkeypatch):
    return lambda machine: monkeypatch.setattr("ferz.counting.origin.HOST", machine)


def test_each_batch_leads_to_its_code_and_processor():
    assert run_process("count", 14, "--checkpoint", "ledger").returncode == 0
    ferz.merge("ledger", into="table.csv")
    target = loader.host_target()
    digest = hashlib.sha256(storage.machine_code(paths.variant_for("colours", target))).hexdigest()[:16]
    for row in rows_of("table.csv"):
        assert (row["version"], row["machine_code"]) == (ferz.__version__, f"colours:{digest}")
        assert row["vector_path"] == target.path.name
        assert row["processor"]
    sql("ledger", "UPDATE builds SET build = replace(build, 'colours', 'clours')")
    with pytest.raises(LedgerError, match="does not match its checksum"):
        ferz.status("ledger")


def test_the_origin_is_that_of_the_process_that_computed(monkeypatch):
    monkeypatch.setattr(
        "ferz.counting.engine.executors.this_origin", lambda: Origin("0123abcd", '{"processor": "=Z80"}')
    )
    with ThreadPoolExecutor(1) as executor:
        count("ledger", executor=executor)
    ferz.merge("ledger", into="table.csv")
    assert {(row["host"], row["processor"]) for row in rows_of("table.csv")} == {("0123abcd", "'=Z80")}


def test_the_table_adds_up_and_has_the_digest_that_was_printed():
    for number in 1, 2:
        count(f"{number}", (number, 2))
    count("again", (1, 4))
    result = run("merge", 1, 2, "again", "-o", "table.csv")
    assert result.stdout == "14200\n"
    assert hashlib.sha256(Path("table.csv").read_bytes()).hexdigest() in result.stderr
    rows = rows_of("table.csv")
    assert [int(row["batch"]) for row in rows] == list(range(BATCHES))
    assert sum(int(row["subtotal"]) for row in rows) == 14200
    assert [row["confirmed"] for row in rows[:5]] == ["again", "no", "no", "no", "again"]
    assert int(rows[7]["subtotal"]) == count(None, (8, BATCHES))
    ferz.merge(["again", "2", "1"], into="whole")
    assert ferz.merge("whole", into="other.csv").sha256 in result.stderr


def test_the_guide_adds_up_a_table_without_ferz(capsys):
    count("ledger")
    ferz.merge("ledger", into="batches.csv")
    exec((ROOT / "docs" / "records.md").read_text().split("```python")[1].partition("```")[0], {})
    assert capsys.readouterr().out == "14200\n"


def test_no_table_is_written_that_would_not_add_up():
    count("1", (1, 2))
    result = run("merge", 1, "-o", "table.csv")
    assert (result.returncode, Path("table.csv").exists()) == (3, False)
    assert "table.csv is not written" in result.stderr


def test_confirmations_survive_any_number_of_merges(move_to):
    count("first")
    count("here", (1, 2))
    move_to("another")
    count("there", (1, 4))
    ferz.merge(["first", "here", "there"], into="merged")
    for sources in ["merged"], ["there", "merged"], ["here", "first"]:
        ferz.merge(sources, into="again")
        assert ferz.merge("again").confirmed == BATCHES // 2
        assert ferz.status("again").share_confirmed == 0.25
        assert sql("again", "SELECT count(*) FROM confirmations") == [(BATCHES // 2 + BATCHES // 4,)]
    assert "confirmed   25.00% on another machine" in output_of("status", "again")
    sql("again", "UPDATE confirmations SET host = '12345678' WHERE batch = 4")
    assert "batch 4 does not match its checksum" in ferz.verify("again").faults[0]


def test_a_confirmation_that_disagrees_stops_every_way_to_a_total():
    puzzle = Puzzle(9, blocked=["a1"])
    for name in "first", "second":
        ferz.count(puzzle, checkpoint=name)
    ferz.merge(["first", "second"], into="merged")
    falsify("merged", 3)
    assert "two different results for batch 3" in ferz.verify("merged", sample=0).faults[0]
    with pytest.raises(LedgerError, match="two different results for batch 3"):
        ferz.count(puzzle, checkpoint="merged")
    assert list(ferz.merge("merged", into="new").conflicts) == [3]
    assert ferz.count(puzzle, checkpoint="new") == len(oracle.solutions(puzzle))


def test_neither_a_copy_nor_a_machine_under_its_old_name_is_another_machine():
    for name in "new", "old":
        count(name)
    downgrade_to_format_1("old")
    assert ferz.status(["new", shutil.copy("new", "copy")]).share_confirmed == 0
    assert (ferz.merge(["new", "old"]).confirmed, ferz.status(["new", "old"]).share_confirmed) == (BATCHES, 0)
    ferz.merge("old", into="table.csv")
    assert {(row["host"], row["version"]) for row in rows_of("table.csv")} == {("", "")}


def test_status_names_the_parts_that_are_left():
    for number in 1, 2, 7:
        count(f"{number}", (number, 9))
    with pytest.raises(Stop):
        count("4", (4, 9), progress=stop_after(0.2), threads=1)
    Path("9").touch()  # as a kill at its very start leaves it
    files = 1, 2, 4, 7, 9
    facts = json.loads(output_of("status", *files, "--json"))
    assert (facts["batches"], facts["batches_done"]) == (BATCHES, 3 * 28 + ferz.status("4").batches_done)
    assert (facts["parts"], facts["unfinished_parts"], facts["missing_parts"]) == (9, "4", "3,5-6,8-9")
    assert "to run      --array=3-6,8-9 of 9 parts" in output_of("status", *files)
    count("whole")
    assert ferz.status(["whole", "4"]).parts_left == ""
    falsify("2", 10)
    in_conflict = ferz.status(["whole", "2"])
    assert (in_conflict.conflicts, in_conflict.batches_done, in_conflict.parts_left) == (1, BATCHES - 1, "2")
    ferz.count(8, checkpoint="eight")
    assert "another job" in refusal("status", 1, "eight")


def test_runs_side_by_side_add_their_rates_and_idle_time_is_left_out():
    plan = BacktrackPlan(Job("count", Puzzle(8)))
    hour = 3600 * 10**6
    for number in 1, 2:
        with claim(Path(f"{number}"), Header.of(plan, Part(number, 2)), Watch()) as ledger:
            for batch, finished in zip(ledger.header.wanted, (1, 2, 50), strict=False):
                ledger.add_record(BatchRecord(batch, 0, hour, hour, finished * hour, 0, 0, plan.name, "host"))
    found = ferz.status(["1", "2"])
    assert (found.seconds_spent, found.core_seconds_spent, found.batches_per_hour) == (3 * 3600, 6 * 3600, 2)
    assert found.seconds_left == pytest.approx((plan.batches - 6) / 2 * 3600)


@pytest.mark.parametrize("parts", [1, 5, 100])
def test_what_is_left_is_shared_out_evenly(parts):
    for number in 1, 3:
        count(f"{number}", (number, 3))
    ferz.merge(["1", "3"], into="merged")
    rests = [f"rest-{number}" for number in range(1, parts + 1)]
    for number, path in enumerate(rests, 1):
        ferz.count(12, rest_of="merged", part=(number, parts), checkpoint=path)
    sizes = [ferz.status(path).batches_done for path in rests]
    assert (sum(sizes), max(sizes) - min(sizes) <= 1) == (BATCHES // 3, True)
    merged = ferz.merge(["merged", *rests])
    assert (merged.total, merged.confirmed) == (14200, 0)


def test_a_rest_can_be_stopped_resumed_and_shared_out_again():
    count("1", (1, 2))
    ferz.merge("1", into="merged")
    with pytest.raises(Stop):
        count("a", (1, 3), rest_of="merged", progress=stop_after(0.2), threads=1)
    count("c", (3, 3), rest_of="merged")
    found = ferz.status(["1", "merged", "a", "c"])
    assert (found.parts, found.unfinished_parts, found.missing_parts) == (3, "1", "2")
    assert "Going on" in run("count", 12, "--rest-of", "merged", "--part", "1/3", "--checkpoint", "a").stderr
    ferz.merge(["a", "c"], into="merged")
    stale = refusal("count", 12, "--rest-of", "merged", "--part", "1/3", "--checkpoint", "a")
    assert "part 1/3 of the 126 batches left" in stale
    last = run("count", 12, "--rest-of", "merged", "--checkpoint", "last", "--json")
    assert "`ferz merge` gives the count" in last.stderr
    assert json.loads(last.stdout).items() >= {"part": [1, 1], "rest_of": "merged"}.items()
    assert ferz.status(["merged", "a", "last"]).finished
    assert ferz.merge(["merged", "last"]).total == 14200


def test_the_rest_of_a_released_ledger_takes_its_plan():
    old = shutil.copy(FIXTURES / "format-2" / "count-colours-even.ledger", "old")
    ferz.count(18, rest_of=old, checkpoint="rest")
    assert ferz.merge([old, "rest"]).total == oracle.TOTALS[18]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("12 --rest-of 1", "needs a checkpoint of its own"),
        ("13 --rest-of 1 --checkpoint x", "another job"),
        ("12 --rest-of 1 --checkpoint x --method colours", "another job"),
        ("12 --rest-of 1 --checkpoint 1", "another job"),
        ("12 --rest-of 1 --checkpoint x --unique", "no unique count"),
        ("12 --rest-of part --checkpoint x", "the ledger of a part"),
        ("12 --rest-of none --checkpoint x", "there is no ledger none"),
    ],
)
def test_refusals_of_a_rest(line, words):
    count("part", (1, 2))
    ferz.merge("part", into="1")
    assert words in refusal("count", *line.split())
    assert not Path("x").exists()


def test_a_stop_says_that_progress_is_saved_only_if_some_is():
    def stop(n, share, **options):
        with pytest.raises(Stop) as stopped:
            ferz.count(n, checkpoint=f"{n}", progress=stop_after(share), threads=1, **options)
        return "".join(getattr(stopped.value, "__notes__", []))

    assert stop(28, 0, part=(200_000, 10**6)) == ""  # its one batch takes many ticks
    assert ferz.status("28").batches_done == 0
    assert "progress is saved in 16" in stop(16, 0.01, method="backtrack")
    assert "progress is saved in 16" in stop(16, 0)
