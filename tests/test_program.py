"""The program that needs no Python. FERZ_PROGRAM names its folder; otherwise `make program` builds it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import oracle
import pytest
from support import ROOT, posix_only, wait_until

import ferz

pytestmark = [pytest.mark.slow, pytest.mark.platforms, pytest.mark.timeout(900)]
WITHOUT_PYTHON = {
    name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "FERZ_", "WINEPATH"))
}
WITHOUT_PYTHON["PATH"] = ""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """A copy in another folder, as a student would have."""
    built = os.environ.get("FERZ_PROGRAM")
    if not built:
        built = tmp_path_factory.mktemp("dist") / "ferz"
        subprocess.run([sys.executable, ROOT / "program_build" / "build.py", built.parent], check=True)
    folder = shutil.copytree(built, tmp_path_factory.mktemp("home") / "my ферзь", symlinks=True)
    return folder / ("ferz.exe" if os.name == "nt" else "ferz")


def attempt(program, *arguments):
    command = [program, *map(str, arguments)]
    return subprocess.run(command, input="", env=WITHOUT_PYTHON, capture_output=True, text=True, errors="replace")


def output_of(program, *arguments):
    result = attempt(program, *arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_with_no_arguments_it_does_batch_beside_itself(program):
    assert "Wrote 92 solutions for N = 8" in output_of(program)
    ferz.batch(program.with_name("input.txt"), "due.txt")
    assert program.with_name("output.txt").read_bytes() == Path("due.txt").read_bytes()
    assert "Lingeling" in program.with_name("NOTICE.txt").read_text()


@posix_only
def test_its_window_stays_until_enter(program):
    import pty

    keyboard, terminal = pty.openpty()
    with subprocess.Popen([program], stdin=terminal, stderr=subprocess.PIPE, env=WITHOUT_PYTHON) as process:
        assert process.stderr.readline() == b"Press Enter to close.\n"
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        os.write(keyboard, b"\n")
        wait_until(lambda: process.poll() == 0)


def test_the_commands_of_the_readme(program):
    assert output_of(program, "solve", 8, "--first") == "1 5 8 6 3 7 2 4\n"
    assert output_of(program, "count", 16) == f"{oracle.TOTALS[16]}\n"
    output_of(program, "explain", 8, "-o", "walk.html")
    ferz.explain(8, "due.html")
    assert Path("walk.html").read_bytes() == Path("due.html").read_bytes()


def test_batch_and_a_count_with_a_checkpoint(program):
    Path("input.txt").write_text("12")
    output_of(program, "batch")
    assert Path("output.txt").read_text().count("solutions:") == oracle.TOTALS[12]
    assert output_of(program, "count", 18, "--checkpoint", "ledger") == f"{oracle.TOTALS[18]}\n"
    assert "finished" in output_of(program, "status", "ledger")


def test_what_would_start_another_python_and_what_needs_pillow(program):
    Path("puzzles.jsonl").write_text('{"n": 4}\n{"n": 6}\n')
    assert output_of(program, "count", "--each", "puzzles.jsonl", "--threads", 2) == "1: 2\n2: 4\n"
    assert ferz.check(output_of(program, "solve", 120, "--method", "sat"))
    output_of(program, "list", 6, "-o", "sheet.png")
    assert Path("sheet.png").read_bytes().startswith(b"\x89PNG")
    output_of(program, "list", 6, "-o", "sheet.pdf")
    assert Path("sheet.pdf").read_bytes().startswith(b"%PDF")


def test_a_typed_board_is_no_wildcard(program):
    Path("1").touch()
    Path("2").touch()
    output_of(program, "check", "[1,3,0,2]")


def test_selftest(program):
    assert output_of(program, "selftest").endswith("All checks passed.\n")
