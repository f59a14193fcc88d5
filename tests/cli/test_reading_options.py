"""The commands that read: --base, --size and --timeout, and how little they load for the usual input."""

import subprocess
import sys
from pathlib import Path

import pytest
from support import PROGRAM, output_of, refusal, run

import ferz

SIZE_THEN_OPEN_ROWS = "5 0 4 0 0 0\n"


@pytest.mark.parametrize("command", ["count", "solve", "list", "explain", "show"])
def test_a_base_and_a_size_settle_a_puzzle(command):
    Path("puzzle").write_text(SIZE_THEN_OPEN_ROWS)
    assert output_of(command, "puzzle", "--size", 5, "--base", 1) == output_of(command, 5, "--queen", "d4")


def test_two_readings_are_refused():
    assert "--size 6 or --size 5" in refusal("count", "-", input=SIZE_THEN_OPEN_ROWS)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["count", 8, "--size", 6], "two different sizes"),
        (["check", "2413", "--base", 2], "the base must be 0 or 1"),
        (["check", "2413", "--size", 0], "at least 1"),
        (["check", "1302", "--base", 1], "column 0 is off the board"),
    ],
)
def test_bad_options(arguments, cause):
    assert cause in refusal(*arguments)


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("2 4 1 3\n2 0 3 1\n", "some of its answers count from 0, and some from 1"),
        ("2 4 1 3\n3 1 4 2\n3\n", "it gives its total as 3, but holds 2"),
        ("N = 4\nFound 5 solutions\n2 4 1 3\n3 1 4 2\n", "it gives its total as 5, but holds 2"),
    ],
)
def test_right_answers_may_make_a_wrong_list(text, flaw):
    assert run("check", input=text).returncode == 0
    result = run("check", "--complete", input=text)
    assert result.returncode == 1
    assert f"The list is wrong: {flaw}." in result.stdout


def test_an_empty_list_fails_the_check():
    result = run("check", input="[1, 3, 0, 2]\n[]\n")
    assert result.returncode == 1
    assert "1 of them wrong" in result.stdout


@pytest.mark.parametrize("command", [["count"], ["solve"], ["list"], ["explain"], ["check"], ["batch", "--input"]])
def test_the_timeout_covers_a_pipe_that_sends_nothing(command):
    arguments = [*PROGRAM, *command, "-", "--timeout", "0.2"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "gave up after 0.2 s" in process.stderr.read()
        assert process.wait() == 3


def test_the_library_takes_the_same():
    Path("puzzle").write_text(SIZE_THEN_OPEN_ROWS)
    puzzle = ferz.Puzzle(5, queens=["d4"])
    assert ferz.read("puzzle", base=1, size=5, timeout=60) == puzzle
    assert ferz.read_placement("puzzle", base=1, size=5).as_puzzle() == puzzle
    assert ferz.check("4\n2\n4\n1\n3", size=4)
    with pytest.raises(ferz.InputError, match="off the board"):
        ferz.check_all(["2 4 1 3"], base=0)


@pytest.mark.parametrize("line", ["2 4 1 3", "1 2 3 4", "2 4 9 3", "2 1", "4 2 4 1 3", "0 1 0 0", "1 000"])
@pytest.mark.parametrize("options", [[], ["--json"], ["--base", 0]])
def test_typed_columns_are_judged_as_a_file_of_them_is(line, options):
    typed, piped = run("check", *line.split(), *options), run("check", *options, input=line)
    assert (typed.returncode, typed.stdout) == (piped.returncode, piped.stdout)
    assert typed.stderr == piped.stderr.replace("standard input", "the placement")


@pytest.mark.parametrize(
    ("line", "unneeded"),
    [
        ("check 2 4 1 3", ["notation.layout", "marking.check_all", "marking.check_each", "counting"]),
        ("solve 8", ["notation.read", "notation.solvers"]),
        ("batch", ["notation.layout"]),
    ],
)
def test_a_small_command_loads_only_what_it_needs(line, unneeded):
    Path("input.txt").write_text("4\n")
    program = f"import sys; from ferz.cli.main import run; assert run({line.split()}) == 0; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    assert [name for name in unneeded if f"ferz.{name}" in loaded] == []
