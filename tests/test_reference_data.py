"""The product against public data, which is not part of the project."""

import json
import re
from io import BytesIO
from pathlib import Path

import oracle
import pytest
from reading import checked
from support import DATA, needs_data, output_of, refusal, run

import ferz

pytestmark = needs_data
CAUSES = {"two different sizes, on lines 1 and 2": "two different sizes, 6 and 8, on lines 1 and 2"}


def expected(folder):
    index = DATA / folder / "expected.json"
    cases = json.loads(index.read_text()) if index.exists() else {}
    return [pytest.param(DATA / folder / name, due, id=name) for name, due in cases.items()]


@pytest.mark.parametrize("n", [1, 3, 4, 6])
def test_classic_output(n):
    Path("input.txt").write_text(str(n))
    output_of("batch")
    assert Path("output.txt").read_bytes() == (DATA / "classic" / f"output-{n}.txt").read_bytes()


def test_first_solutions():
    for n, due in json.loads((DATA / "sequences.json").read_text())["first_solution_one_based"]["values"].items():
        found = ferz.solve(int(n), first=True)
        assert (found and [col + 1 for col in found]) == due


def test_the_published_values_that_ferz_carries():
    from ferz.board import published

    sequences = json.loads((DATA / "sequences.json").read_text())
    for name, carried in (
        ("total", published.TOTALS),
        ("total_reported_once", published.REPORTED_ONCE),
        ("unique", published.UNIQUE),
    ):
        assert all(sequences[name]["values"][str(n)] == value for n, value in carried.items())


@pytest.mark.parametrize(("path", "due"), expected("typed"))
def test_typed_files(path, due):
    if "error" in due:
        for command in [["count", path]] + [["batch", "--input", path]] * path.name.startswith("size"):
            assert CAUSES.get(due["error"], due["error"]) in refusal(*command)
    elif "size" in due:
        assert f"N = {due['size']} " in output_of("batch", "--input", path)
        assert ferz.read(path) == ferz.Puzzle(due["size"])
    elif "count" in due:
        result = run("count", path)
        assert result.stdout == f"{due['count']}\n"
        assert due.get("says", "") in result.stderr
    else:
        result = run("check", path, "--json")
        assert json.loads(result.stdout)["attacking_pairs"] == due["attacking_pairs"]
        assert result.returncode == (due["attacking_pairs"] > 0)


@pytest.mark.parametrize(("path", "due"), expected("reported"))
def test_reported_files(path, due):
    if "answers" in due:
        assert checked(path.read_bytes()) == due["answers"]
        assert run("check", path).returncode == 0
    elif "refused" in due:
        assert "thousands" in refusal("count", path)
    elif due.get("or_refused") and run("count", path).returncode != 0:
        assert "line " in refusal("count", path)
    else:
        assert output_of("count", path, *due.get("options", ())) == f"{due['count']}\n"


@pytest.mark.parametrize(("path", "due"), expected("misread"))
def test_misread_files(path, due):
    result = run(*due["run"], path)
    if due.get("or_refused") and result.returncode == 2:
        assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)
        return
    is_all_right = set(due.get("verdicts", [])) <= {"right"}
    assert result.returncode == due.get("exit", 0 if is_all_right else 1), result.stderr
    assert due.get("stderr_has", "") in result.stderr
    if "stdout" in due:
        assert result.stdout == due["stdout"] + "\n"
    if "verdicts" in due:
        assert [json.loads(line)["verdict"] for line in result.stdout.splitlines()] == due["verdicts"]
    if "n" in due:
        assert json.loads(result.stdout)["n"] == due["n"]


def as_windows_and_spreadsheets_save(text):
    lines = text.splitlines()
    yield "\r\n".join(lines).encode("utf-8-sig")
    yield "".join(f"{line}\r\n" for line in lines).encode("utf-16")
    yield "".join(f"{line}  \r\n" for line in [*lines, "", ""]).encode()


def all_that_is_read_in(data):
    """As a puzzle, as answers and as a class. A refusal counts only as one, since its words may quote the file."""
    found = []
    for read in (
        ferz.read,
        lambda file: ferz.check_all(file).as_json(),
        lambda file: list(ferz.check_each(file, size=4)),
    ):
        try:
            result = read(BytesIO(data))
            found.append([(mark.id, mark.verdict) for mark in result] if isinstance(result, list) else result)
        except ferz.InputError:
            found.append("refused")
    return found


@pytest.mark.filterwarnings("ignore::ferz.FerzWarning")
@pytest.mark.parametrize(("path", "due"), [*expected("misread"), *expected("reported"), *expected("typed")])
def test_a_file_gives_the_same_however_it_is_saved(path, due):
    data = path.read_bytes()
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig", errors="replace")
    for saved in as_windows_and_spreadsheets_save(text):
        assert all_that_is_read_in(saved) == all_that_is_read_in(data), saved


@pytest.mark.parametrize(("path", "due"), expected("csplib"))
def test_csplib(path, due):
    puzzle = ferz.read(path)
    if "count" in due:
        methods = set(ferz.COUNT_METHODS) - {"rings", "triangles"}  # which count other boards
        assert {ferz.count(puzzle, method=method) for method in methods} == {due["count"]}
        return
    cases = [(puzzle, due["solvable"])] if "solvable" in due else []
    pairs = re.findall(r"\[\d+, \d\]", path.read_text())
    for first, solvable in due.get("solvable_with_first", {}).items():
        Path("cut").write_text(f"n = {puzzle.n}\nnumdiags = {first}\ndiags = [{', '.join(pairs[: int(first)])}]")
        cases.append((ferz.read("cut"), solvable))
    assert cases
    for each, solvable in cases:
        solution = ferz.solve(each)
        assert oracle.solves(each, list(solution)) if solvable else solution is None
