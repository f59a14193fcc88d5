"""The library does all that the commands do, and the commands use nothing else."""

import ast
import dataclasses
import doctest
import json
import re
import tempfile
import threading
from io import BytesIO, RawIOBase, StringIO
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, Notes, output_of, run

import ferz
from ferz import FerzWarning, InputError, Puzzle

FUNCTIONS = [getattr(ferz, name) for name in ferz.__all__ if name.islower()]
STARRED = ".*..\n....\n....\n...."


def test_the_commands_use_only_public_names():
    used = set()
    for source in (Path(ferz.__file__).parent / "cli").glob("*.py"):
        for node in ast.walk(ast.parse(source.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "ferz":
                used.add(node.attr)
    assert "timed_count" in used
    assert used - set(ferz.__all__) == {"__version__"}


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs" / "library.md").read_text("utf-8")
    assert [name for name in ferz.__all__ if not re.search(rf"`{name}\b", manual)] == []


@pytest.mark.parametrize("function", [each for each in FUNCTIONS if ">>>" in each.__doc__])
def test_the_examples_in_docstrings(function):
    (examples,) = doctest.DocTestFinder().find(function, globs={name: getattr(ferz, name) for name in ferz.__all__})
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > result.failed == 0


def test_results_print_as_the_commands_do():
    ferz.count(9, checkpoint="ledger")
    Path("answers").write_text("2 4 1 3\n1 2 3 4\n2 4 1 3\n")
    Path("input.txt").write_text("5")
    results = {
        "count 9": ferz.timed_count(9),
        "status ledger": ferz.status("ledger"),
        "merge ledger": ferz.merge(["ledger"]),
        "verify ledger": ferz.verify("ledger"),
        "check 1 3 2 4": ferz.check([0, 2, 1, 3]),
        "check answers": ferz.check_all("answers"),
        "batch": ferz.batch(),
        "show 1 3 2 4": ferz.show([0, 2, 1, 3]),
        "solve 6 --format fen": ferz.format(ferz.solve(6), "fen"),
    }
    assert {line: f"{result}\n" for line, result in results.items()} == {
        line: run(*line.split()).stdout for line in results
    }
    assert json.loads(json.dumps(results["status ledger"].as_json())) == json.loads(
        output_of("status", "ledger", "--json")
    )


@pytest.mark.parametrize(
    ("line", "write"),
    [
        ("list 6 -o theirs.svg", lambda: ferz.write_solutions(6, "ours.svg")),
        ("list 8 --unique --limit 3 -o theirs.png", lambda: ferz.write_solutions(8, "ours.png", unique=True, limit=3)),
        ("solve 6 --block a1 -o theirs.svg", lambda: ferz.write_solution(Puzzle(6, blocked=["a1"]), "ours.svg")),
        ("show 5 -o theirs.svg", lambda: ferz.draw(5, "ours.svg")),
        ("show 1 3 2 4 --attacks -o theirs.png", lambda: ferz.draw([0, 2, 1, 3], "ours.png", attacks=True)),
        ("explain 4 -o theirs.html", lambda: ferz.explain(4, "ours.html")),
        ("explain 4 --steps 3 -o theirs.gif", lambda: ferz.explain(4, "ours.gif", steps=3)),
        ("explain 4 --all -o theirs.txt", lambda: ferz.explain(4, "ours.txt", all=True)),
    ],
)
def test_files_are_those_of_the_commands(line, write):
    output_of(*line.split())
    write()
    (ours,), (theirs,) = Path().glob("ours.*"), Path().glob("theirs.*")
    assert ours.read_bytes() == theirs.read_bytes()


def test_open_files_are_read_and_written():
    file = BytesIO()
    assert ferz.write_solutions(ferz.read(BytesIO(b"N = 4")), file, format="json") == 2
    assert file.getvalue() == b"[1, 3, 0, 2]\n[2, 0, 3, 1]\n"
    assert ferz.check_all(BytesIO(file.getvalue())).complete
    for misuse in (
        lambda: ferz.read(StringIO("4")),
        lambda: ferz.write_solutions(4, StringIO()),
        lambda: ferz.explain(4, StringIO()),
    ):
        with pytest.raises(InputError, match="binary mode"):
            misuse()
    with pytest.raises(InputError, match="needs a text file"):
        ferz.write_solutions(4, file, checkpoint="ledger")


def test_text_is_parsed_and_formatted():
    assert ferz.parse("N = 8\nb4 d5") == Puzzle(8, queens=["b4", "d5"])
    assert ferz.format(ferz.parse("2 4 1 3"), "algebraic") == "b4 d3 a2 c1"
    assert ferz.format(Puzzle(3, queens=["a3"], blocked=["c1"]), "grid") == "Q..\n...\n..#"
    with pytest.raises(InputError, match="must be one of"):
        ferz.format([0], "braille")


def test_what_was_assumed_is_a_warning_at_the_callers_line():
    Path("puzzle").write_text(STARRED)
    for read in lambda: ferz.parse(STARRED), lambda: ferz.read("puzzle"):
        with pytest.warns(FerzWarning, match="as a blocked square") as warnings:
            assert read() == Puzzle(4, blocked=["b4"])
        assert [warning.filename for warning in warnings] == [__file__]


@pytest.mark.parametrize("setting", ["error", "ignore"])
def test_the_program_tells_a_warning_plainly_whatever_python_is_set_to(setting):
    result = run("show", "-", input=STARRED, env={"PYTHONWARNINGS": setting})
    assert (result.returncode, result.stderr) == (0, "Reading * as a blocked square; to `ferz check` it is a queen.\n")


def test_why_not():
    assert ferz.why_not(8) is None
    assert ferz.why_not(Puzzle(6, queens=["a6", "d3"])) == "the given queens a6 and d3 attack each other"
    answer = ferz.write_solution(3, "unwritten")
    assert (bool(answer), answer.reason, Path("unwritten").exists()) == (False, ferz.why_not(3), False)


def test_numpy_integers_stand_for_ints():
    one, two, eight = np.int8(1), np.uint64(2), np.int64(8)
    subtotal = ferz.timed_count(eight, part=(one, two), threads=two, checkpoint="count")
    assert json.loads(json.dumps(subtotal.as_json()))["count"] == ferz.count(8, part=(1, 2), checkpoint="count")
    assert ferz.verify("count", sample=two, threads=one).recomputed == 2
    assert ferz.write_solutions(eight, "list", limit=two, part=np.array([1, 2]), checkpoint="ledger") == 2
    assert ferz.solve(eight, random=True, seed=two) == ferz.solve(8, random=True, seed=2)
    assert ferz.explain(eight, "story", steps=two).steps == 2
    assert ferz.estimate(eight, seconds=one, threads=one, seed=one).count.value == 92
    assert ferz.show(eight) == str(Puzzle(8))
    assert ferz.format(np.array([1, 3, 0, 2], np.int8), "json") == "[1, 3, 0, 2]"


def test_a_chosen_seed_is_told_even_if_the_writing_fails():
    class Gone:
        def write(self, data):
            raise BrokenPipeError

    heard = Notes()
    with pytest.raises(BrokenPipeError):
        ferz.write_solution(8, Gone(), random=True, progress=heard)
    assert re.fullmatch(r"--seed \d+ gives this solution again\.", heard.notes[-1])


def test_a_compile_is_told_once(monkeypatch):
    compiling = threading.Event()
    compiling.set()
    monkeypatch.setattr("ferz.watch.compiling", compiling)
    monkeypatch.setattr("ferz.watch._has_told_of_compiling", threading.Event())
    heard = Notes()
    ferz.write_solution(8, "first", first=True, progress=heard)
    ferz.count(6, progress=heard)
    assert [note.split()[0] for note in heard.notes] == ["Compiling"]


def test_an_unbuffered_file_gets_every_byte():
    class Slow(RawIOBase):
        taken = b""

        def write(self, data):
            self.taken += bytes(data[:5])
            return len(data[:5])

    file = Slow()
    ferz.write_solutions(4, file)
    assert file.taken == b"2 4 1 3\n3 1 4 2\n"


def test_answers_are_checked_in_a_temporary_file():
    with tempfile.NamedTemporaryFile() as file:  # it only wraps a file
        ferz.write_solutions(6, file)
        file.seek(0)
        assert ferz.check_all(file).complete


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda: ferz.draw(4, BytesIO()), "a file's name must be"),
        (lambda: ferz.draw(4, "board.svg", title=4), "the title must be"),
        (lambda: ferz.batch(BytesIO(b"4"), None), "a file's name must be"),
        (lambda: ferz.count(4, checkpoint=True), "a file's name must be"),
        (lambda: ferz.count(4, progress=True), "progress must be"),
        (lambda: ferz.count(4, progress=Notes), "progress must be"),
        (lambda: ferz.why_not(4, timeout="1"), "the timeout must be"),
        (lambda: ferz.check_all(4), "the answers must be"),
        (lambda: ferz.format([0], ["fen"]), "the format must be"),
        (lambda: ferz.write_solutions(4, "list", width="80"), "the width must be"),
        (lambda: ferz.write_solutions(4, "list", limit=np.array([1, 2])), "the limit must be"),
        (lambda: ferz.selftest(report=True), "report must be"),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused(misuse, words):
    with pytest.raises(InputError, match=words):
        misuse()
    assert list(Path().iterdir()) == []


def test_results_are_objects_and_not_tuples():
    """A tuple would be spread out by % formatting, by NumPy and by `json`."""
    for result in ferz.check([1, 3, 0, 2]), ferz.write_solution(4, "out"), ferz.timed_count(4), Puzzle(4):
        assert dataclasses.is_dataclass(result)
        assert "%s" % result == str(result)  # noqa: UP031
