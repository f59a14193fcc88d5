"""Rules are neither dropped on the way through a file, nor seen in a file that has none."""

import json
from pathlib import Path

import pytest
from rules_oracle import LEVEL, of_level
from support import output_of, refusal, run

import ferz
from ferz import InputError, Puzzle

TEXT = "\n".join(LEVEL) + "\n"
PUZZLE = Puzzle(5, regions=LEVEL)
FOUR = [1, 3, 0, 2]
EIGHT = [0, 4, 7, 5, 2, 6, 1, 3]


def grid(columns, queen, empty, *, numbered=False):
    rows = ([queen if col == taken else empty for col in range(len(columns))] for taken in columns)
    return "".join(f"{at} {' '.join(row)}\n" if numbered else f"{''.join(row)}\n" for at, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    "text",
    [
        grid(FOUR, "T", "F", numbered=True),
        grid(EIGHT, "Q", "E", numbered=True),
        "Solution\n" + grid(EIGHT, "Q", "X"),
        "Test1\nTest2\nTest3\n2 4 1 3\n",
        "Test1\nTest2\nTest3\n" + grid(FOUR, "Q", "."),
        "\n".join(ferz.format(ferz.solve(40), "algebraic").split()),
    ],
)
def test_a_classic_board_is_not_taken_for_a_level(text):
    assert ferz.check(text)


@pytest.mark.parametrize("labels", [TEXT.replace("E", "D"), "\n".join(LEVEL[:4]) + "\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_faulty_level_is_not_taken_for_the_title_of_its_queens(labels, gap):
    with pytest.raises(InputError, match=r"level|unknown marks"):
        ferz.parse(labels + gap + "Q....\n" + ".....\n" * 4)


@pytest.mark.parametrize("above", ["", "% my answer\n", "N = 4\n", "My answer\n"])
@pytest.mark.parametrize("statement", ["rules = torus", "Rules: torus.", 'rules = "torus";'])
def test_the_rules_may_be_stated_anywhere_above_the_board(above, statement):
    assert "wraps round" in ferz.check(f"{above}{statement}\n2 4 1 3\n").reason


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 4 1 3\nrules = torus\n3 1 4 2\n", "above its first board"),
        ("rules = torus\n2 4 1 3\nrules = semiqueens\n3 1 4 2\n", "one kind of rules"),
        (f"Star Battle, 2 stars\n{TEXT}", "Star Battle with 2 stars"),
        (f"Star Battle (3★)\n{TEXT}", "Star Battle with 3 stars"),
        (f"5x5 2*\n{TEXT}", "Star Battle with 2 stars"),
    ],
)
def test_rules_that_cannot_be_kept_are_refused(text, cause):
    Path("board.txt").write_text(text, "utf-8")
    assert cause in refusal("convert", "board.txt", "--format", "json")


def test_a_row_of_a_class_keeps_its_rules():
    right = of_level(LEVEL).solutions()[0]
    rows = [
        {"id": "ada", "n": 5, "regions": LEVEL, "answer": right},
        {"id": "ben", "n": 5, "regions": LEVEL, "answer": [3, 1, 4, 2, 0]},
        {"id": "cy", "n": 4, "rules": "torus", "answer": FOUR},
    ]
    Path("class.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [mark.verdict for mark in ferz.check_each(["class.jsonl"])] == ["right", "wrong", "wrong"]
    Path("class.csv").write_text("name,n,rules,answer\nann,4,torus,2 4 1 3\n")
    assert [mark.verdict for mark in ferz.check_each(["class.csv"])] == ["unreadable"]


def test_a_row_cannot_overrule_the_task():
    Path("class.jsonl").write_text('{"id": "ann", "n": 4, "rules": "semiqueens", "answer": [0, 1, 2, 3]}')
    assert [mark.verdict for mark in ferz.check_each(["class.jsonl"], size=4, rules="classic")] == ["unreadable"]


def test_the_labels_of_regions_are_no_part_of_the_rules():
    right = of_level(LEVEL).solutions()[0]
    assert ferz.check(TEXT.lower() + "\n" + grid(right, "Q", "."), puzzle=PUZZLE)
    assert ferz.check(TEXT + "\n" + grid(right, "Q", "."), size=5).reason == "its rules or regions are not the puzzle's"


@pytest.mark.parametrize("format", ["columns", "grid", "fen", "json"])
def test_converting_does_not_make_a_wrong_board_right(format):
    Path("wrong.txt").write_text("rules = torus\n2 4 1 3\n")
    Path("converted.txt").write_text(output_of("convert", "wrong.txt", "--format", format))
    assert run("check", "converted.txt").returncode == 1


def test_images_keep_the_rules():
    puzzle = Puzzle(5, rules="semiqueens")
    solutions = list(ferz.solutions(puzzle))
    assert {each.canonical() for each in solutions} == set(ferz.solutions(puzzle, unique=True))
    assert all(ferz.check(image) for each in solutions for image in each.images())
    assert len(ferz.solve(PUZZLE).images()) == 1


@pytest.mark.parametrize(
    ("n", "rules", "largest"), [(40, "superqueens", 30), (61, "torus", 30), (25, "semiqueens", 24)]
)
def test_an_empty_board_past_the_limit_is_refused_at_once(n, rules, largest):
    assert f"up to N = {largest}" in refusal("count", n, "--rules", rules)
