"""What `generate` says, writes and refuses. The puzzles themselves are tested in test_generator.py."""

import json
import re
from io import BytesIO, StringIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support import Notes, Stop, output_of, refusal, run, stop_after

import ferz
from ferz import FerzWarning, GaveUpError, InputError, Puzzle
from ferz.generating import puzzle_stream
from ferz.pictures import palette

POLYGONS_A_QUEEN = 3


def files():
    return sorted(path.name for path in Path().iterdir())


def queens_drawn(name, colour):
    polygons = ElementTree.parse(name).findall(f"{{*}}polygon[@fill='{colour}']")
    return len(polygons) / POLYGONS_A_QUEEN


def test_json_has_a_line_for_each_puzzle():
    lines = output_of("generate", 9, "--count", 3, "--seed", 4, "--clues", "both", "--json").splitlines()
    for line, made in zip(lines, ferz.generate(9, count=3, seed=4, clues="both"), strict=True):
        fields = json.loads(line)
        assert list(fields) == ["id", "n", "queens", "blocked", "solution", "difficulty"]
        assert fields == made.as_json()
        puzzle = Puzzle(fields["n"], queens=fields["queens"], blocked=fields["blocked"])
        assert (puzzle, list(ferz.solve(puzzle))) == (made.puzzle, fields["solution"])


@pytest.mark.parametrize(("n", "clues"), [(1, "queens"), (4, "blocked"), (8, "both"), (12, "blocked"), (30, "queens")])
def test_text_is_read_back(n, clues):
    assert ferz.write_puzzles(n, "puzzle.txt", seed=1, clues=clues) == 1
    assert ferz.read("puzzle.txt") == ferz.generate(n, seed=1, clues=clues)[0].puzzle


def test_many_puzzles_in_one_text_are_read_back():
    output_of("generate", 8, "--count", 12, "--seed", 1, "--clues", "both", "-o", "puzzles.txt")
    made = ferz.generate(8, count=12, seed=1, clues="both")
    assert Path("puzzles.txt").read_text() == "\n\n".join(map(str, made)) + "\n"
    grids = output_of("convert", "puzzles.txt", "--format", "grid").split("\n\n")
    assert list(map(ferz.parse, grids)) == [each.puzzle for each in made]


def test_a_chosen_seed_is_told():
    first = run("generate", 10, "--count", 3)
    seed = re.fullmatch(r"--seed (\d+) gives the same again\.\n", first.stderr)[1]
    again = run("generate", 10, "--count", 3, "--seed", seed)
    assert (again.stdout, again.stderr) == (first.stdout, "")
    made = ferz.generate(10, count=3)
    assert ferz.generate(10, count=3, seed=made[0].seed) == made


def test_the_puzzles_of_a_sheet_have_different_answers():
    assert len({each.solution for each in ferz.generate(8, count=30, seed=1, clues="blocked")}) == 30


def test_seeds_differ():
    assert len({ferz.generate(10, seed=seed)[0].puzzle for seed in range(-5, 6)}) == 11


@pytest.mark.parametrize(
    ("line", "puzzles", "code", "words"),
    [
        ("1 --count 2", 1, 0, "There is only 1 puzzle for N = 1 with given queens, up to rotation and reflection."),
        ("2", 0, 1, "No puzzle exists: N = 2 has no solution."),
        ("3 --clues blocked", 0, 1, "No puzzle exists: N = 3 has no solution."),
        ("6 --difficulty easy", 0, 1, "There is no easy puzzle for N = 6 with given queens."),
        ("6 --count 1000000", 3, 0, "There are only 3 puzzles for N = 6"),
    ],
)
def test_too_few_exist(line, puzzles, code, words):
    result = run("generate", *line.split(), "--seed", 1, "--json")
    assert (len(result.stdout.splitlines()), result.returncode) == (puzzles, code)
    assert result.stderr.startswith(words)


@pytest.mark.parametrize("name", ["old.txt", "old.svg"])
def test_no_puzzle_means_no_file(name):
    Path(name).write_text("kept")
    with pytest.warns(FerzWarning):
        assert ferz.write_puzzles(3, name) == 0
    assert (files(), Path(name).read_text()) == ([name], "kept")


def test_a_search_that_runs_dry_claims_nothing_and_keeps_what_it_found(monkeypatch):
    monkeypatch.setattr(puzzle_stream, "MISSES_BEFORE_GIVING_UP", 20)
    options = {"seed": 1, "clues": "blocked", "difficulty": "medium"}
    with pytest.raises(GaveUpError, match="more may exist") as raised:
        ferz.write_puzzles(7, "found.jsonl", count=10_000, as_json=True, **options)
    found = int(re.match(r"found only (\d+) medium", str(raised.value))[1])
    written = list(map(json.loads, Path("found.jsonl").read_text().splitlines()))
    assert written == [each.as_json() for each in ferz.generate(7, count=found, **options)]


def test_progress_and_stopping():
    calls = []
    ferz.generate(8, count=4, seed=1, progress=lambda *done_and_total: calls.append(done_and_total))
    assert calls == [(1, 4), (2, 4), (3, 4), (4, 4)]
    with pytest.raises(Stop):
        ferz.write_puzzles(8, "puzzles.txt", count=4, progress=stop_after(0.5))
    assert files() == []


def test_long_work_is_refused_unless_it_has_a_timeout():
    assert re.search("would take roughly .* give a timeout", refusal("generate", 60, "--clues", "blocked"))
    assert "would take roughly" in refusal("generate", 20, "--clues", "blocked", "--count", 1_000_000)
    result = run("generate", 60, "--clues", "blocked", "--timeout", 0.5, "-o", "puzzles.txt")
    assert (result.returncode, result.stderr, files()) == (3, "ferz: gave up after 0.5 s\n", [])


def test_a_sheet_and_its_answers_are_separate_pages():
    heard = Notes()
    assert ferz.write_puzzles(8, "quiz.svg", count=8, seed=3, clues="both", progress=heard) == 8
    assert files() == ["quiz-2.svg", "quiz-answers-2.svg", "quiz-answers.svg", "quiz.svg"]
    assert heard.notes[-2:] == [
        "The sheet has 2 pages, quiz.svg to quiz-2.svg.",
        "The answer key is quiz-answers.svg to quiz-answers-2.svg.",
    ]
    made = ferz.generate(8, count=8, seed=3, clues="both")
    for ending, on_the_page in (".svg", made[:6]), ("-2.svg", made[6:]):
        given = sum(len(each.queens) for each in on_the_page)
        to_find = 8 * len(on_the_page) - given
        for name, blue in (f"quiz{ending}", 0), (f"quiz-answers{ending}", to_find):
            assert (queens_drawn(name, palette.PAPER), queens_drawn(name, palette.BLUE)) == (given, blue)
            assert re.findall(r"Puzzle (\d+)", Path(name).read_text("utf-8")) == [str(each.id) for each in on_the_page]


def test_the_command_at_the_foot_of_the_key_makes_the_sheet_again():
    output_of("generate", 9, "--count", 2, "--difficulty", "medium", "-o", "first.svg")
    command = re.search(r"ferz (generate.*--clues \w+)", Path("first-answers.svg").read_text("utf-8"))[1]
    output_of(*command.split(), "-o", "again.svg")
    assert Path("again.svg").read_bytes() == Path("first.svg").read_bytes()


@pytest.mark.parametrize(("n", "count"), [(5, 6), (12, 6), (13, 2), (20, 2), (21, 1), (40, 1)])
def test_boards_stay_on_the_page_and_apart(n, count):
    ferz.write_puzzles(n, "page.svg", count=count, seed=1)
    page = ElementTree.parse("page.svg").getroot()
    boards = page.findall(f"{{*}}rect[@fill='{palette.LIGHT_SQUARE}']")
    boxes = [[float(board.get(key)) for key in ("x", "y", "width")] for board in boards]
    assert len(boxes) == count
    for at, (x, y, side) in enumerate(boxes):
        assert 0 < x < x + side < float(page.get("width"))
        assert 0 < y < y + side < float(page.get("height"))
        assert all(max(abs(x - other_x), abs(y - other_y)) > side for other_x, other_y, _ in boxes[:at])


def test_a_sheet_as_png():
    ferz.write_puzzles(6, "sheet.png", seed=1)
    blue = tuple(bytes.fromhex(palette.BLUE[1:]))
    for name, has_blue in ("sheet.png", False), ("sheet-answers.png", True):
        with Image.open(name) as image:
            assert (np.asarray(image) == blue).all(axis=2).any() == has_blue


def test_a_sheet_is_refused_whole_if_its_key_cannot_be_written():
    Path("sheet-answers.svg").mkdir()
    assert "sheet-answers.svg" in refusal("generate", 8, "-o", "sheet.svg")
    assert files() == ["sheet-answers.svg"]


def test_numpy_integers_and_open_files():
    file = BytesIO()
    ferz.write_puzzles(np.int8(8), file, count=np.int64(2), seed=np.uint8(1), as_json=True)
    expected = [each.as_json() for each in ferz.generate(8, count=2, seed=1)]
    assert list(map(json.loads, file.getvalue().splitlines())) == expected
    with pytest.raises(InputError, match="binary mode"):
        ferz.write_puzzles(8, StringIO())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"n": 0}, "at least 1"),
        ({"n": 64}, "up to N = 63"),
        ({"n": Puzzle(8)}, "the size must be a whole number"),
        ({"count": 0}, "the count must be from 1"),
        ({"count": 10**400}, "the count must be from 1"),
        ({"count": 1.5}, "the count must be a whole number"),
        ({"seed": "1"}, "the seed must be a whole number"),
        ({"difficulty": "fiendish"}, "one of easy, medium, hard"),
        ({"clues": ["queens"]}, "one of queens, blocked, both"),
        ({"timeout": 0}, "the timeout"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(InputError, match=words):
        ferz.generate(**{"n": 8} | options)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("eight", "whole number"),
        ("8 --json -o sheet.svg", "contradicts"),
        ("8 -o sheet.docx", "cannot write sheet.docx"),
        ("10 --count 301 -o sheet.svg", "hold 300 puzzles"),
        ("8 -o missing/puzzles.txt", "missing"),
    ],
)
def test_bad_command_lines(line, words):
    assert words in refusal("generate", *line.split())
    assert files() == []
