import shutil
from pathlib import Path

import oracle
import pytest
from ledgers import falsify, sql
from support import output_of, refusal, run

import ferz
from ferz import Puzzle
from ferz.counting import backends
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.methods.colours.workers import ColoursWorker
from ferz.counting.plan import Job


@pytest.mark.parametrize("parts", [1, 3, 7, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("n", [12, 17])
def test_parts_merge_to_the_published_count(n, parts, monkeypatch):
    worker = ColoursWorker(ColoursPlan(Job("count", Puzzle(n))))
    if parts > 100:  # building the same tables a thousand times would take most of a minute
        monkeypatch.setattr(worker, "stop", lambda: None)
        monkeypatch.setitem(backends._CPU_WORKERS, ColoursPlan, lambda plan: worker)
    paths = [Path(f"{i}.ledger") for i in range(1, parts + 1)]
    subtotals = [ferz.count(n, part=(i, parts), checkpoint=path) for i, path in enumerate(paths, 1)]
    assert sum(subtotals) == ferz.merge(paths).total == oracle.TOTALS[n]


@pytest.fixture
def thirds():
    for i in 1, 2, 3:
        ferz.count(12, method="halves", part=(i, 3), checkpoint=f"{i}")


def test_an_overlap_is_counted_once_and_confirmed(thirds):
    ferz.count(12, method="halves", part=(1, 2), checkpoint="half")
    result = run("merge", 1, 2, 3, "half", "./1")
    assert result.stdout == "14200\n"
    assert "126 batches confirmed" in result.stderr
    assert output_of("merge", 1, 2, 3, "--unique") == "1787\n"


def test_a_missing_part_is_named_and_the_merged_file_resumes(thirds):
    result = run("merge", 1, 3, "-o", "merged")
    assert (result.returncode, result.stdout) == (3, "")
    assert "84 batches missing: 1, 4, 7" in result.stderr
    assert ferz.count(12, checkpoint="merged") == 14200
    again = run("merge", 1, "-o", "merged")
    assert again.stdout == "14200\n"
    assert again.stderr == "84 batches found as copies of one run: counted once, but not confirmed.\n"


def test_a_conflict_is_named_and_run_again(thirds):
    shutil.copy("2", "copy")
    falsify("copy", 4)
    result = run("merge", "copy", 1, 2, 3, "-o", "merged")
    assert (result.returncode, result.stdout) == (3, "")
    assert "Conflict in batch 4" in result.stderr
    assert ferz.count(12, checkpoint="merged") == 14200
    assert "left as it was" in run("merge", "copy", "-o", "merged").stderr
    assert ferz.status("merged").subtotal == 14200


def test_merge_refuses_other_jobs_and_spares_other_files(thirds):
    ferz.count(9, checkpoint="nine")
    Path("thesis").write_text("mine")
    assert "another job" in refusal("merge", 1, "nine")
    assert "ledger of a part" in refusal("merge", 1, 2, "-o", 1)
    assert "not a ferz ledger" in refusal("merge", 1, 2, 3, "-o", "thesis")
    assert Path("thesis").read_text() == "mine"


def test_verify_names_a_falsified_batch(thirds):
    assert "with 84 recomputed" in output_of("verify", 2, "--sample", 1000)
    falsify("2", 7)
    sql("2", "UPDATE batches SET result = result + 8 WHERE batch = 10")
    result = run("verify", 2, "--sample", 1000)
    assert result.returncode == 1
    assert "batch 7 is recorded as" in result.stdout
    assert "batch 10 does not match its checksum" in result.stdout


def test_ledgers_of_different_plans_are_not_merged(thirds):
    ferz.count(12, part=(2, 3), method="backtrack", checkpoint="other")
    assert "their plans cut the count into different batches" in refusal("merge", 1, "other", 3)


def test_the_library_gives_the_facts_of_a_merge(thirds):
    shutil.copy("1", "copy")
    falsify("copy", 3)
    merged = ferz.merge(["1", "copy", "3"], into="merged")
    assert (merged.is_complete, merged.total, merged.is_written) == (False, None, True)
    assert list(merged.missing) == list(range(1, 252, 3))
    ((batch, [(sound, first), (falsified, second)]),) = merged.conflicts.items()
    assert (batch, falsified - sound, first, second) == (3, 8, Path("1"), Path("copy"))
    assert str(merged).endswith("run `ferz count 12 --checkpoint merged`.")
    assert str(ferz.merge(["1", "2", "3"], unique=True)) == "1787"
    assert not list(Path().glob("*.partial"))
