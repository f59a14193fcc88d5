"""Counts of a range of sizes."""

import csv
import json
from pathlib import Path

import oracle
import pytest
from support import output_of, refusal, start

import ferz
from ferz.board import published


def test_a_table_and_its_csv():
    heading, *lines = output_of("count", "1..14", "-o", "counts.csv").splitlines()
    assert heading.split() == ["N", "count", "published"]
    assert [line.split() for line in lines] == [[str(n), str(oracle.TOTALS[n]), "agrees"] for n in range(1, 15)]
    rows = csv.DictReader(Path("counts.csv").read_text().splitlines())
    saved = [(int(row["n"]), int(row["count"]), row["agrees_with_published"]) for row in rows]
    assert saved == [(n, oracle.TOTALS[n], "True") for n in range(1, 15)]


def test_unique_counts_as_json():
    printed = output_of("count", "7..9", "--unique", "--json", "-o", "counts.jsonl")
    assert [json.loads(line)["count"] for line in printed.splitlines()] == [6, 12, 46]
    assert Path("counts.jsonl").read_text() == printed


def test_lines_come_as_they_are_counted():
    with start("count", "8..23") as process:
        lines = [process.stdout.readline().split() for _ in range(2)]
        process.kill()
    assert lines[1] == ["8", "92", "agrees"]


def test_a_count_is_never_taken_from_what_is_published(monkeypatch):
    monkeypatch.delitem(published.TOTALS, 5)
    monkeypatch.setitem(published.TOTALS, 6, 5)
    rows = ferz.count_range([5, 6])
    assert str(next(rows)).split() == ["5", "10", "none"]
    with pytest.raises(ferz.WrongResultError, match="came to 4, which is wrong: the published count is 5"):
        next(rows)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("9..4", "such as 4..9"),
        ("0..4", "at least 1"),
        ("4..99999999999999999999999", "up to N = 30"),
        ("4..27", "would take roughly"),
        ("4..6 --queen a1", "--queen does not go with a range"),
        ("4..6 --by-square", "--by-square does not go with a range"),
        ("4..20 -o nowhere/x.csv", "No such file"),
    ],
)
def test_refusals(line, words):
    assert words in refusal("count", *line.split())
