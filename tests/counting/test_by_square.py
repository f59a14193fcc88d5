"""How many solutions use each square."""

import csv
import json
import re
from collections import Counter
from pathlib import Path

import oracle
import pytest
from hypothesis import given, settings
from support import ROOT, output_of, puzzles, refusal

import ferz
from ferz import Puzzle
from ferz.counting.by_square import SquareCounter
from ferz.counting.runner import Runner
from ferz.watch import Watch


def tally(puzzle):
    return Counter(square for solution in oracle.solutions(puzzle) for square in enumerate(solution))


@given(puzzle=puzzles())
def test_against_plain_enumeration(either_back_end, puzzle):
    counted, due, lines = ferz.count_by_square(puzzle), tally(puzzle), range(puzzle.n)
    assert counted.counts == tuple(tuple(due[row, col] for col in lines) for row in lines)
    assert counted.total == len(oracle.solutions(puzzle))


@settings(max_examples=20)
@given(puzzles(largest=7).filter(lambda puzzle: len(puzzle.queens) < puzzle.n))
def test_a_count_for_each_square_against_plain_enumeration(puzzle):
    assert SquareCounter(puzzle).by_counting(Runner(Watch(), 1)) == tally(puzzle)


@pytest.mark.parametrize("n", [13, 14])
def test_counting_and_listing_agree_on_an_empty_board(n):
    counter = SquareCounter(Puzzle(n))
    shares = []
    watch = Watch(lambda done, total: shares.append(done / total))
    assert counter.by_counting(Runner(watch, 2)) == counter.by_listing(Runner(Watch(), 2))
    assert shares == sorted(shares) and shares[-1] > 0.9


def test_a_table_that_does_not_add_up_is_no_answer(monkeypatch):
    monkeypatch.setattr(SquareCounter, "by_listing", lambda *_: Counter({(0, 1): 1}))
    with pytest.raises(ferz.WrongResultError):
        ferz.count_by_square(4)


def test_text_csv_and_json():
    line = "count", 4, "--queen", "b4", "--by-square"
    assert output_of(*line) == "4  0  1  0  0\n3  0  0  0  1\n2  1  0  0  0\n1  0  0  1  0\n   a  b  c  d\n"
    assert output_of(*line, "-o", "table.csv") == ""
    assert list(csv.reader(Path("table.csv").read_text().splitlines()))[:2] == [["", *"abcd"], [*"40100"]]
    output_of(*line, "-o", "table.txt")
    assert Path("table.txt").read_text() == output_of(*line)
    output_of(*line, "--json", "-o", "table.json")
    counts = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]
    assert json.loads(Path("table.json").read_text()) == {"n": 4, "total": 1, "counts": counts}


def test_a_heat_map_is_darker_where_there_are_more_and_has_a_legend():
    svg = ferz.count_by_square(8)._repr_svg_()
    squares = re.findall(r'width="64" height="64" fill="#(\w+)"/>\n<text[^>]*>(\d+)<', svg)
    assert len(squares) == 64
    brightness = {int(count): sum(bytes.fromhex(colour)) for colour, count in squares}
    assert sorted(brightness, key=brightness.get) == [18, 16, 14, 12, 8, 4]
    assert re.findall(r">(\d+)</text>", svg)[-2:] == ["4", "18"]


@pytest.mark.parametrize("puzzle", [1, 2, 5, Puzzle(6, queens=["a1", "b2"], blocked=["a1"])])
def test_a_heat_map_with_one_count_or_none(puzzle):
    ferz.count_by_square(puzzle, into="map.png")
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")


def test_the_readme_shows_a_heat_map_that_ferz_makes():
    ferz.count_by_square(12, into="made.svg")
    assert Path("made.svg").read_text() == (ROOT / "docs" / "heat-map.svg").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("26", "would take roughly"),
        ("31", "up to N = 30"),
        ("20 -o nowhere/x.svg", "No such file"),
        ("20 -o x.docx", "cannot write x.docx"),
        ("20 --json -o x.svg", "contradicts"),
        ("8 --unique", "--unique does not go with --by-square"),
        ("8 --by-symmetry", "--by-symmetry does not go with --by-square"),
        ("8 --part 1/2", "--part does not go"),
    ],
)
def test_refusals(line, words):
    assert words in refusal("count", *line.split(), "--by-square")
