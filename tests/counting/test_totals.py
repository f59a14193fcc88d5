"""No total is printed that a cheap check would refute."""

import json
from pathlib import Path

import oracle
import pytest
from ledgers import falsify, make_up
from support import DATA, needs_data, output_of, run

import ferz
from ferz import FerzWarning, Puzzle, WrongResultError
from ferz.board import published
from ferz.counting.by_square import SquareCounter
from ferz.counting.methods.backtrack import BacktrackPlan, BacktrackWorker
from ferz.counting.methods.symmetric import SymmetricCountWorker
from ferz.counting.plan import Job
from ferz.counting.runner import Runner
from ferz.watch import Watch

BY_REMAINDER = "its remainder by 8 is"
BY_PUBLISHED = "the published count is"


@pytest.fixture
def unpublished(monkeypatch):
    monkeypatch.delitem(published.TOTALS, 13)


def checks_named_by(*command):
    result = run(*command)
    assert result.returncode == 1
    assert "run the same command again" not in result.stderr
    assert not any(line.isdigit() for line in result.stdout.splitlines())
    return [check for check in (BY_REMAINDER, BY_PUBLISHED) if check in result.stdout + result.stderr]


COMMANDS = [
    ("merge", "ledger"),
    ("merge", "ledger", "--unique"),
    ("merge", "ledger", "-o", "table.csv"),
    ("count", 13, "--checkpoint", "ledger"),
    ("verify", "ledger", "--sample", 0),
]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("by", "due"), [(1, [BY_REMAINDER, BY_PUBLISHED]), (8, [BY_PUBLISHED])])
def test_a_tampered_subtotal_fails_each_check_that_can_tell(command, by, due):
    ferz.count(13, checkpoint="ledger")
    falsify("ledger", 2, by)
    assert checks_named_by(*command) == due
    assert checks_named_by("status", "ledger") == [BY_PUBLISHED]
    assert not Path("table.csv").exists()


@pytest.mark.parametrize("command", COMMANDS)
def test_the_remainder_needs_no_published_count(unpublished, command):
    assert ferz.count(13, checkpoint="ledger") == oracle.TOTALS[13]
    falsify("ledger", 2, by=4)
    assert checks_named_by(*command) == [BY_REMAINDER]


def test_a_total_that_was_reported_once_may_differ(unpublished, monkeypatch):
    monkeypatch.setitem(published.REPORTED_ONCE, 13, oracle.TOTALS[13] + 8)
    with pytest.warns(FerzWarning, match=f"differs from {oracle.TOTALS[13] + 8}, the one report of N = 13"):
        assert ferz.count(13) == oracle.TOTALS[13]


@pytest.mark.parametrize(
    "ask",
    [
        lambda: ferz.count(9),
        lambda: ferz.count(9, part=(1, 1)),
        lambda: list(ferz.count_range([9])),
        lambda: ferz.count_by_symmetry(9),
    ],
)
def test_every_way_to_a_total_is_checked(ask, nothing_is_tiny, monkeypatch):
    monkeypatch.setattr(BacktrackWorker, "count", lambda worker, batch: 8)
    with pytest.raises(WrongResultError, match=BY_PUBLISHED):
        ask()


def test_so_is_the_total_of_a_count_by_square(nothing_is_tiny, monkeypatch):
    monkeypatch.setattr(BacktrackWorker, "count", lambda worker, batch: 8)
    with pytest.raises(WrongResultError, match=BY_PUBLISHED):
        SquareCounter(Puzzle(9)).by_counting(Runner(Watch()))


def test_a_wrong_symmetric_count_gives_no_unique_one(monkeypatch):
    monkeypatch.setattr(SymmetricCountWorker, "count", lambda worker, batch: 8)
    with pytest.raises(WrongResultError, match="classes, but 1787 is published"):
        ferz.count(12, unique=True)


def test_a_published_count_never_stands_in_for_missing_batches():
    make_up("ledger", BacktrackPlan(Job("count", Puzzle(8))), {0: 92})
    assert run("merge", "ledger").stdout == ""
    assert "92" in output_of("status", "ledger")


@needs_data
def test_every_confirmed_total_has_the_remainder_of_its_symmetric_solutions():
    """That is why a total which equals one needs no search."""
    symmetric = json.loads((DATA / "sequences.json").read_text())["half_turn_symmetric"]["values"]
    for n, total in (published.TOTALS | published.REPORTED_ONCE).items():
        assert total % 8 == symmetric[str(n)] % 8
