"""Puzzles as JSON objects."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from reading import checked, puzzle_in, resaved
from support import output_of, refusal, run

import ferz
from ferz import InputError, Puzzle

PUZZLE = Puzzle(5, queens=[(1, 2)], blocked=[(4, 1)])
CLUES = {"n": 5, "queens": [[1, 2]], "blocked": [[4, 1]]}
MADE = {"id": 1, **CLUES, "solution": [0, 2, 4, 1, 3], "difficulty": "easy"}
BLAMED = {**CLUES, "reason": 'row 1 {has} no "square" left: [a5, b5', "minimal": True}
MOVES_THE_QUEEN = MADE | {"solution": [1, 3, 0, 2, 4]}
ON_A_BLOCKED_SQUARE = MADE | {"solution": [4, 2, 0, 3, 1]}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("record", [CLUES, MADE, BLAMED])
def test_an_object_is_its_puzzle(record):
    layouts = [json.dumps(record, indent=2), json.dumps([record]), json.dumps(record, sort_keys=True)]
    assert [ferz.parse(text) for text in layouts] == [PUZZLE] * 3
    assert ferz.parse(lines(record), format="json", base=1) == PUZZLE
    for data in resaved(lines(record)):
        assert puzzle_in(data) == PUZZLE, data


def test_either_kind_of_clue_may_be_empty_or_left_out():
    assert ferz.parse(lines(MADE | {"queens": []})) == Puzzle(5, blocked=[(4, 1)])
    assert ferz.parse(lines(MADE | {"queens": [], "blocked": []})) == Puzzle(5)
    assert ferz.parse('{"n": 5, "queens": ["c4"]}') == Puzzle(5, queens=[(1, 2)])


def test_whole_numbers_may_have_a_point():
    assert ferz.parse('{"n": 5.0, "queens": [[1.0, 2.0]], "blocked": [[4, 1]]}') == PUZZLE


def test_every_command_takes_the_puzzle_and_not_the_solution():
    Path("made.jsonl").write_text(lines(MADE | {"solution": [4, 2, 0, 3, 1]}))
    grid = ferz.format(PUZZLE, "grid")
    assert ferz.read("made.jsonl") == PUZZLE
    assert output_of("solve", "made.jsonl") == output_of("list", "made.jsonl") == "1 3 5 2 4\n"
    assert output_of("count", "made.jsonl") == "1\n"
    assert output_of("show", "made.jsonl") == output_of("show", input=grid)
    assert output_of("convert", "made.jsonl", "--format", "grid") == f"{grid}\n"
    assert output_of("check", 1, 3, 5, 2, 4, "--puzzle", "made.jsonl").startswith("A solution")
    assert "on blocked squares: b1" in run("check", 5, 3, 1, 4, 2, "--puzzle", "made.jsonl").stdout


@pytest.mark.parametrize("command", ["solve -", "show -", "check 1 3 5 2 4 --puzzle -", "convert --format asp"])
def test_many_lines_where_one_puzzle_is_wanted(command):
    assert "several boards; give one" in refusal(*command.split(), input=lines(MADE, MADE))


def test_many_lines_are_converted_to_a_format_that_holds_many():
    assert output_of("convert", "--format", "grid", input=lines(MADE, BLAMED)).count("Q") == 2


def test_as_an_answer_the_solution_is_held_to_its_own_clues():
    text = lines(MADE, MOVES_THE_QUEEN | {"id": 2}, ON_A_BLOCKED_SQUARE | {"id": 3})
    assert [fault.number for fault in ferz.check_all(BytesIO(text.encode())).faulty] == [2, 3]
    marks = ferz.check_each(BytesIO(text.encode()))
    assert [(mark.id, mark.verdict) for mark in marks] == [("1", "right"), ("2", "wrong"), ("3", "wrong")]
    assert ferz.check(lines(BLAMED)).empty_row_count == 4


def test_in_a_table_the_answer_is_what_is_marked():
    text = lines(MADE | {"answer": [0, 1, 2, 3, 4]}, {"id": 2, "puzzle": MADE, "answer": MADE["solution"]})
    assert [mark.verdict for mark in ferz.check_each(BytesIO(text.encode()))] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines(MADE | {"n": 0}), "the size must be at least 1"),
        (lines(MADE | {"n": 5.5}), "n must be a whole number"),
        (lines(MADE | {"n": True}), "n must be a whole number"),
        (lines(MADE | {"queens": [[5, 0]]}), "is off the 5x5 board"),
        (lines(MADE | {"queens": [0, 2, 4, 1, 3]}), "queens must be a list of chess names, or of [row, col] pairs"),
        (lines(MADE | {"blocked": [[True, 0]]}), "blocked must be a list of chess names, or of [row, col] pairs"),
        (lines(MADE | {"blocks": [[0, 0]]}), "not 'blocks'"),
        (lines(MADE | {"base": 1}), "not 'base'"),
        (lines(CLUES | {"queen": "b4"}), "not 'queen'"),
        (lines({"n": 5, "queen": "b4"}), "not 'queen'"),
        ('{"n": 5, "n": 6}', "given twice"),
        ("[" + lines(MADE), "ends before its list does"),
        (lines(MADE)[:-2], "line 1: this is not JSON"),
        (lines(MADE) + "2 4 1 3", "several boards"),
        (lines(MADE) + "on a torus", "line 2: 'on a torus'"),
        (lines(MADE, {"queens": []}), "line 2: a puzzle must have a size"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        ferz.parse(text)


@pytest.mark.parametrize("solution", [[1, 3, 5, 2, 4], [0, 2, 4], "02413"])
def test_a_solution_that_is_no_list_of_columns(solution):
    with pytest.raises(InputError, match="solution must be a list of 5 columns, from 0 to 4"):
        ferz.check(lines(MADE | {"solution": solution}))


def test_a_harmless_key_is_left_out():
    assert ferz.parse(lines(MADE | {"name": "quiz", "comment": "for week 3"})) == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        '{"solution": [2, 4, 1, 3]}',
        '{\n  "x" : [2, 4, 1, 3]\n}\n----------',
        '{"n": 4, "count": 1, "all": [[1, 3, 0, 2]]}',
    ],
)
def test_an_answer_may_stand_under_any_one_key(text):
    assert checked(text) == [[2, 4, 1, 3]]
