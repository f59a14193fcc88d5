"""A file is what its name says, on every command."""

import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import oracle
import pytest
from ledgers import format_of
from support import Stop, stop_after

import ferz
from ferz import InputError, Puzzle
from ferz.cli.main import run

# Each command, and how many results it gives. None stands for one result that is not in a list.
COMMANDS = {
    "solve 6": None,
    "list 6": 4,
    "list 3": 0,
    "list 6 --checkpoint list.ledger": 4,
    "batch": 4,
    "sample 6 --count 3": 3,
    "convert 2 4 1 3": 1,
    "generate 6 --count 2 --clues blocked": 2,
    "count 6": None,
    "count 4..6": 3,
    "count --each input.txt": 1,
    "solve --each input.txt": 1,
    "count 6 --by-square": None,
    "count 6 --by-symmetry": None,
    "estimate 6": None,
    "index 2 4 1 3": None,
    "check 2 4 1 3": None,
    "check --each answers.txt": 2,
    "explain 4": 33,
    "compare 4": None,
    "show 4 --queen a1 --blame": None,
    "status count.ledger": None,
    "verify count.ledger": None,
    "merge count.ledger": None,
}


@pytest.fixture(autouse=True)
def inputs():
    Path("input.txt").write_text("6")
    Path("answers.txt").write_text("2 4 1 3\n3 1 4 2\n")
    ferz.count(6, checkpoint="count.ledger")


def written(line, name):
    assert run([*line.split(), "-o", name]) == 0
    Path("list.ledger").unlink(missing_ok=True)
    return Path(name).read_text("utf-8-sig")


def refused(line, name, capsys):
    before = sorted(Path().iterdir())
    assert run([*line.split(), "-o", name]) == 2
    assert sorted(Path().iterdir()) == before
    return capsys.readouterr().err


@pytest.mark.parametrize(("line", "results"), COMMANDS.items())
def test_json_is_one_document_and_json_lines_a_line_for_each_result(line, results):
    document = json.loads(written(line, "x.json"))
    lines = [json.loads(each) for each in written(line, "x.JSONL").splitlines()]
    assert len(lines) == (1 if results is None else results)
    assert len(document) == (len(lines[0]) if results is None else results)


@pytest.mark.parametrize("line", COMMANDS)
@pytest.mark.parametrize(("name", "delimiter"), [("x.csv", ","), ("x.tsv", "\t")])
def test_a_table_has_rows_of_one_length(line, name, delimiter):
    rows = list(csv.reader(written(line, name).splitlines(), delimiter=delimiter))
    assert len(rows) >= (1 if COMMANDS[line] is None else COMMANDS[line])
    assert all(len(row) == len(rows[0]) > 2 for row in rows)


def test_what_those_files_hold():
    assert json.loads(written("list 8", "x.json")) == [list(each) for each in oracle.solutions(Puzzle(8))]
    assert json.loads(written("solve 4", "x.json")) == [1, 3, 0, 2]
    assert written("list 4", "x.csv") == "2,4,1,3\n3,1,4,2\n"
    assert written("batch", "x.tsv").startswith("2\t4\t6\t1\t3\t5\n")
    (row,) = csv.DictReader(written("count 8", "x.csv").splitlines())
    assert (row["n"], row["count"], row["part"]) == ("8", "92", "")
    (row,) = csv.DictReader(written("estimate 8", "x.csv").splitlines())
    assert row["count.value"] == "92.0"
    assert json.loads(written("merge count.ledger --json", "total.json"))["total"] == 4
    assert written("merge count.ledger", "total.txt") == "4\n"
    events = list(csv.DictReader(written("explain 4", "x.csv").splitlines()))
    assert [row["event"] for row in events] == [event.event for event in ferz.trace(4)]
    assert (events[1]["col"], events[1]["attacker"], events[-1]["solution"]) == ("0", "[0, 0]", "[1, 3, 0, 2]")
    assert written("explain 4", "x.dot").startswith("digraph")
    assert written("show 4", "x.txt") == f"{ferz.show(4)}\n"


def test_a_stopped_json_list_resumes_to_one_document():
    with pytest.raises(Stop):
        ferz.write_solutions(11, "x.json", checkpoint="ledger", threads=1, progress=stop_after(0.3))
    ferz.write_solutions(11, "x.json", checkpoint="ledger")
    assert json.loads(Path("x.json").read_text()) == [list(each) for each in ferz.solutions(11)]


@pytest.mark.parametrize("line", [*COMMANDS, "selftest", "status", "show 4"])
def test_a_kind_that_the_command_cannot_write_is_refused(line, capsys):
    names = ["x.xlsx", "x.eps", "x.txt.gz", "x.JPG"]
    if not line.startswith("explain"):
        names += ["x.dot", "x.gif"]
    if not line.startswith(("explain", "generate")):
        names += ["x.html", "x.htm"]
    for name in names:
        assert f"cannot write {name}" in refused(line, name, capsys)


@pytest.mark.parametrize("line", ["count 6", "check 2 4 1 3", "convert 4 --format grid", "merge count.ledger"])
@pytest.mark.parametrize("name", ["x.png", "x.svg", "x.pdf", "x.tex"])
def test_so_is_a_picture_from_a_command_that_has_none(line, name, capsys):
    assert f"cannot write {name}" in refused(line, name, capsys)


@pytest.mark.parametrize("line", [line for line in COMMANDS if line != "batch"])
def test_json_contradicts_a_table(line, capsys):
    assert "contradicts" in refused(f"{line} --json", "x.csv", capsys)


@pytest.mark.parametrize("command", ["solve", "list", "sample"])
@pytest.mark.parametrize("name", ["x.json", "x.jsonl", "x.csv", "x.svg", "x.tex"])
def test_a_format_contradicts_a_name_that_chooses_another(command, name, capsys):
    assert "contradicts the format columns" in refused(f"{command} 6 --format columns", name, capsys)


def test_any_other_name_gets_what_is_asked():
    assert written("list 4", "x.out") == "2 4 1 3\n3 1 4 2\n"
    assert written("list 4 --json", "x.txt") == "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"
    assert written("list 4 --format fen", "x") == "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n"
    run(["merge", "count.ledger", "--json", "-o", "whole"])
    assert format_of("whole") == 3


@pytest.mark.parametrize(
    "write",
    [
        lambda: ferz.write_solution(4, "x.eps"),
        lambda: ferz.write_solutions(4, "x.xlsx"),
        lambda: ferz.write_solutions(4, "x.json", format="grid"),
        lambda: ferz.batch(output="x.gz"),
        lambda: ferz.explain(4, "x.eps"),
        lambda: ferz.saving("x.json").__enter__(),
        lambda: ferz.count(4, checkpoint="x.json"),
        lambda: ferz.merge(["count.ledger"], into="x.png"),
    ],
)
def test_the_library_refuses_the_same(write):
    with pytest.raises(InputError):
        write()
    assert not list(Path().glob("x*"))


def test_a_ledger_that_already_has_such_a_name_goes_on():
    Path("count.ledger").rename("count.json")
    assert ferz.count(6, checkpoint="count.json") == 4


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("list 6", "4 solutions for N = 6"),
        ("list 6 --limit 9", "4 solutions for N = 6"),
        ("list 8 --limit 3", "The first 3 solutions for N = 8"),
        ("list 8 --limit 1", "The first solution for N = 8"),
        ("list 8 --queen b4 --queen d5", "2 solutions of a puzzle with N = 8"),
        ("list 6 --part 1/2", "2 solutions for N = 6, in part 1 of 2"),
        ("list 8 --unique", "12 solutions for N = 8, up to rotation and reflection"),
        ("sample 8 --count 3 --queen b4", "3 random draws from the solutions of a puzzle with N = 8"),
        ("count 8 --queen b4 --by-square", "How many of the puzzle's 8 solutions use each square, N = 8"),
    ],
)
def test_a_title_is_true(line, title):
    assert ElementTree.fromstring(written(line, "x.svg")).findtext("{*}title") == title


def test_format_is_not_the_builtin():
    with pytest.raises(InputError, match=re.escape("the format must be one of")):
        ferz.format(8, "e")
