"""Ledgers of earlier releases go on, and those of later ones are left alone."""

import shutil
from pathlib import Path

import oracle
import pytest
from ledgers import FIXTURES, rewrite_header, sql
from support import Stop, linux_only, output_of, refusal, run, stop_after

import ferz
from ferz import LedgerError, Puzzle


@pytest.mark.parametrize(
    ("name", "puzzle", "total"),
    [
        ("count-halves-even", Puzzle(12), 14200),
        ("count-halves-odd", Puzzle(11), 2680),
        ("count-halves-puzzle", Puzzle(9, queens=["a1"], blocked=["e4"]), None),
        ("count-backtrack", Puzzle(8), 92),
        ("count-backtrack-puzzle", Puzzle(9, queens=["a1"], blocked=["e4"]), None),
    ],
)
def test_a_released_count_ledger_finishes_rightly(name, puzzle, total):
    path = Path(shutil.copy(FIXTURES / "format-1" / f"{name}.ledger", "."))
    assert 0 < ferz.status(path).share_done < 1
    assert ferz.count(puzzle, checkpoint=path) == (total or len(oracle.solutions(puzzle)))
    assert ferz.verify(path, sample=10**6).faults == ()


@pytest.mark.parametrize(
    ("name", "puzzle", "part", "due"),
    [
        ("colours-even", Puzzle(18), None, oracle.TOTALS[18]),
        ("colours-odd", Puzzle(17), None, oracle.TOTALS[17]),
        # These two were counted by plain searches.
        ("colours-puzzle", Puzzle(17, queens=["a1"], blocked=["e4"]), None, 2542648),
        ("colours-part-with-spots", Puzzle(22), (7, 300), 10204067016),
        ("rings", Puzzle(18), None, oracle.TOTALS[18]),
        # The colours counter gave this, for the tiles of those units.
        ("rings-part-with-spots", Puzzle(24), (1901, 2000), 97801150688),
    ],
)
def test_a_released_ledger_of_cells_finishes_rightly(name, puzzle, part, due):
    path = Path(shutil.copy(FIXTURES / "format-2" / f"count-{name}.ledger", "."))
    assert 0 < ferz.status(path).share_done < 1
    assert ferz.count(puzzle, part=part, checkpoint=path) == due
    assert ferz.verify(path, sample=0).faults == ()


def test_a_released_merge_keeps_its_confirmations_and_its_rest_finishes_rightly():
    shutil.copytree(FIXTURES / "format-3", ".", dirs_exist_ok=True)
    assert 0 < ferz.status("rest-1-of-2.ledger").share_done < 1
    for number in 1, 2:
        ferz.count(17, rest_of="merged.ledger", part=(number, 2), checkpoint=f"rest-{number}-of-2.ledger")
    merged = ferz.merge(["merged.ledger", "rest-1-of-2.ledger", "rest-2-of-2.ledger"], into="table.csv")
    assert (merged.total, merged.confirmed) == (oracle.TOTALS[17], 34)
    assert '"elsewhere"' in Path("table.csv").read_text().splitlines()[1]


def test_a_released_symmetric_count_finishes_rightly():
    path = shutil.copy(FIXTURES / "format-3" / "count-half-turn.ledger", ".")
    assert 0 < ferz.status(path).share_done < 1
    assert ferz.count(17, symmetry="half-turn", checkpoint=path) == 8152 - 128  # OEIS A032522 and A033148


@pytest.mark.parametrize(
    ("folder", "line"),
    [("format-1", "list 8"), ("format-2", "list 9 --format grid --queen a1")],
)
def test_a_released_list_that_was_begun_in_place_finishes_rightly(folder, line):
    shutil.copytree(FIXTURES / folder, ".", dirs_exist_ok=True)
    assert 0 < ferz.status("list.ledger").share_done < 1
    for _ in range(2):
        output_of(*line.split(), "-o", "list.txt", "--checkpoint", "list.ledger")
        assert Path("list.txt").read_text() == output_of(*line.split())
        assert not Path("list.txt.partial").exists()


def test_such_a_list_may_be_stopped_again():
    shutil.copytree(FIXTURES / "format-1", ".", dirs_exist_ok=True)
    with pytest.raises(Stop):
        ferz.write_solutions(8, "list.txt", checkpoint="list.ledger", threads=1, progress=stop_after(0.9))
    assert not Path("list.txt").exists()
    assert ferz.write_solutions(8, "list.txt", checkpoint="list.ledger") == 92
    assert Path("list.txt").read_text() == output_of("list", 8)


def test_such_a_list_under_a_name_that_belies_it_says_how_to_go_on():
    shutil.copytree(FIXTURES / "format-1", ".", dirs_exist_ok=True)
    begun = Path("list.txt").rename("list.json").read_bytes()
    assert "begun in the format columns" in refusal("list", 8, "-o", "list.json", "--checkpoint", "list.ledger")
    assert Path("list.json").read_bytes() == begun


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_a_released_batch_finishes_rightly(folder):
    shutil.copytree(FIXTURES / folder, ".", dirs_exist_ok=True)
    assert 0 < ferz.status("batch.ledger").share_done < 1
    output_of("batch", "--input", "-", "-o", "batch.txt", "--checkpoint", "batch.ledger", input="6")
    assert Path("batch.txt").read_text() == output_of("list", 6, "--format", "classic")


@linux_only  # elsewhere the state folder does not follow XDG_STATE_HOME
@pytest.mark.parametrize(
    ("folder", "line", "name", "due"),
    [
        ("format-1", "count 16 --method backtrack", "count-16-a724b60c.ledger", oracle.TOTALS[16]),
        ("format-2", "count 17", "count-17-41ef9a0a.ledger", oracle.TOTALS[17]),
        pytest.param(
            "format-1",
            "count 19 --part 2/8 --method halves",
            "count-19-e7aae50c-part-2-of-8.ledger",
            628458986,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_released_automatic_ledger_is_found_and_finishes_rightly(folder, line, name, due):
    shutil.copytree(FIXTURES / folder / "automatic", "state/ferz")
    assert not ferz.status(f"state/ferz/{name}").finished
    result = run(*line.split())
    assert result.stdout == f"{due}\n"
    assert "Going on from" in result.stderr
    assert ferz.status(f"state/ferz/{name}").finished


@linux_only
def test_a_released_ledger_of_a_count_by_square_finishes_rightly():
    due = output_of("count", 12, "--by-square")
    shutil.copytree(FIXTURES / "format-2" / "automatic", "state/ferz", dirs_exist_ok=True)
    result = run("count", 12, "--by-square")
    assert result.stdout == due
    assert "Going on from" in result.stderr


@linux_only
def test_a_released_automatic_ledger_of_a_part_by_halves_gives_way_and_is_kept():
    shutil.copytree(FIXTURES / "format-1" / "automatic", "state/ferz")
    old = Path("state/ferz/count-19-e7aae50c-part-2-of-8.ledger")
    before = old.read_bytes()
    result = run("count", 19, "--part", "2/8")
    assert int(result.stdout) == ferz.count(19, method="colours", part=(2, 8))
    assert f"{old}, which `--method halves` finishes" in result.stderr
    assert old.read_bytes() == before


@pytest.mark.parametrize(
    "make_newer",
    [
        lambda: (sql("ledger", "PRAGMA user_version = 99"), sql("ledger", "DROP TABLE job")),
        lambda: rewrite_header("ledger", lambda header: header.update(plan_version=2)),
        lambda: rewrite_header("ledger", lambda header: header["job"].update(method="spirals")),
        lambda: rewrite_header("ledger", lambda header: header["job"].update(kind="sample")),
        lambda: rewrite_header("ledger", lambda header: header.update(job={"method": "spirals"}, tiles=[3])),
    ],
    ids=["format", "version", "name", "kind", "shape"],
)
def test_a_newer_ledger_is_refused_as_such_and_left_alone(make_newer):
    ferz.count(8, checkpoint="ledger")
    ferz.count(8, checkpoint="sound")
    make_newer()
    before = Path("ledger").read_bytes()
    for use in (
        lambda: ferz.count(8, checkpoint="ledger"),
        lambda: ferz.count(8, method="halves", checkpoint="ledger"),
        lambda: ferz.write_solutions(8, "list", checkpoint="ledger"),
        lambda: ferz.status("ledger"),
        lambda: ferz.verify("ledger"),
        lambda: ferz.merge(["sound", "ledger"]),
        lambda: ferz.merge(["sound"], into="ledger"),
    ):
        with pytest.raises(LedgerError, match=r"newer than this ferz .*upgrade"):
            use()
    assert Path("ledger").read_bytes() == before
