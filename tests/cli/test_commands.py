import hashlib
import json
import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from support import PROGRAM, linux_only, output_of, posix_only, refusal, run, start, wait_until

import ferz
from ferz import self_test
from ferz.cli import main
from ferz.notation.options import INPUT_FORMATS

IS_A_FOLDER = "Permission denied" if os.name == "nt" else "directory"
CLASSIC = {
    8: "d6ee3706199ad8e2e097196ced44c33c50cbc019a3b9e85ec4de8decb78e4ba9",
    10: "4ccf5501f3e87461f0da5c87ec0894491434a884f621e8888e3b36cbbaabaa5b",
}


@pytest.mark.parametrize("n", CLASSIC)
def test_batch_writes_the_classic_bytes(n):
    Path("input.txt").write_text(f"{n}\n")
    assert output_of("batch") == f"Wrote {ferz.count(n)} solutions for N = {n} to output.txt.\n"
    assert hashlib.sha256(Path("output.txt").read_bytes()).hexdigest() == CLASSIC[n]


def test_finding_none_is_no_failure_except_for_solve():
    Path("input.txt").write_text("3")
    output_of("batch")
    assert Path("output.txt").read_bytes() == b"Variants:\n0\n"
    assert (output_of("count", 3), output_of("list", 2)) == ("0\n", "")
    result = run("solve", 3)
    assert (result.returncode, result.stdout) == (1, "")
    assert "No solution exists" in result.stderr


@pytest.mark.parametrize(
    ("size", "cause"), [(None, "create it"), ("eight", "not a size"), ("24", "ferz count 24"), ("99", "disk")]
)
def test_a_refused_batch_spares_the_old_output(size, cause):
    Path("output.txt").write_text("old")
    if size:
        Path("input.txt").write_text(size)
    assert cause in refusal("batch")
    assert Path("output.txt").read_text() == "old"


def test_batch_does_not_overwrite_its_input():
    Path("input.txt").write_text("4")
    assert "is the input" in refusal("batch", "--output", "./input.txt")


@posix_only
def test_an_interrupted_or_failed_batch_spares_the_old_output():
    import resource

    Path("input.txt").write_text("15")
    Path("output.txt").write_text("old")
    process = start("batch")
    wait_until(lambda: any(draft.stat().st_size for draft in Path().glob("*.partial")))
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    full = run("batch", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)))
    assert (full.returncode, full.stderr) == (2, "ferz: output.txt: File too large\n")
    assert Path("output.txt").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["input.txt", "output.txt"]


@posix_only
def test_output_keeps_links_and_permissions():
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link").symlink_to("real")
    output_of("solve", 4, "-o", "link")
    assert (Path("link").is_symlink(), Path("real").read_text()) == (True, "2 4 1 3\n")
    assert Path("real").stat().st_mode & 0o777 == 0o640


def test_the_first_solution_as_a_matrix():
    rows = "10000000 00001000 00000001 00000100 00100000 00000010 01000000 00010000"
    assert output_of("solve", 8, "--first", "--format", "matrix") == rows.replace(" ", "\n") + "\n"


@linux_only
@pytest.mark.parametrize("command", ["count", "list", "solve"])
def test_a_full_stdout_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PROGRAM, command, "8"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "ferz: standard output: No space left on device\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count 0", "at least 1"),
        ("count -4", "at least 1"),
        ("count eight", "neither a whole number nor a file"),
        ("solve 6.5", "whole number"),
        ("count 31", "up to N = 30"),
        ("solve 100000001", "at most 100,000,000"),
        ("solve 10000001 --random", "10,000,000"),
        ("solve 2000 --format grid", "columns"),
        ("solve 8 --format braille", "braille"),
        ("solve 8 --queen z9", "off the 8x8 board"),
        ("solve 8 --timeout nan", "timeout"),
        ("solve 60 --first -o nowhere/out", "nowhere"),
        ("check ====", "no board"),
        ("list 8 -o .", IS_A_FOLDER),
        ("list 8 --limit -1", "limit"),
        ("list 8 --checkpoint ledger", "-o FILE"),
        ("list 10 -o sheet.svg", "--limit 200"),
        ("count 8 --part 4/3", "--part"),
        ("count 8 --unique --block a1", "empty board"),
        ("count 8 --checkpoint nowhere/ledger", "folder does not exist"),
        ("count .", IS_A_FOLDER),
        ("count", "Missing"),
        ("check answers.txt", "no file answers.txt"),
        ("check hello", "not a placement"),
        ("status ledger", "no ledger"),
        ("estimate 1001", "up to N = 1,000"),
        ("explain 501", "up to N = 500"),
        ("show 36258174", "lone number"),
        ("show 8 -o board.bmp", ".svg, .png"),
        ("juggle", "No such command"),
    ],
)
def test_bad_input_gets_one_line(line, cause):
    assert cause in refusal(*line.split())


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "solve 8",
        "solve 8 --first",
        "solve 1000000 -o out",
        "list 8",
        "count 8 --unique",
        "batch",
        "check 2 4 1 3",
        "explain 4",
        "show 8",
        "solve 8 --queen b4",
        "solve 20 --random",
    ],
)
def test_small_work_loads_neither_numba_nor_numpy(line):
    Path("input.txt").write_text("8")
    imported = run(*line.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert imported.returncode == 0
    assert "click" in imported.stderr
    assert "numba" not in imported.stderr
    assert "numpy" not in imported.stderr


@pytest.mark.parametrize(
    "line",
    [
        "batch",
        "count 10",
        "count 8 --unique",
        "count 8 --by-symmetry",
        "count 12 --queen b4 --queen d5",
        "list 8 --unique",
        "list 8 --symmetry half-turn",
        "sample 8",
        "index 2 4 1 3",
        "solve 8 --index 5",
    ],
)
def test_a_tiny_job_loads_no_machine_code(line):
    Path("input.txt").write_text("8")
    imported = run(*line.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert imported.returncode == 0
    assert "ferz.counting" in imported.stderr
    assert "llvmlite" not in imported.stderr


def test_help_and_version():
    assert output_of("--version") == f"ferz {ferz.__version__}\n"
    for command in main.program.list_commands(None):
        assert f"  ferz {command}" in output_of(command, "--help")
    help = output_of("check", "--help")
    assert [name for name in INPUT_FORMATS if name not in help] == []


def test_count_as_json_and_as_a_part():
    whole = json.loads(output_of("count", 8, "--unique", "--json"))
    assert whole | {"seconds": 0} == {
        "n": 8,
        "count": 12,
        "unique": True,
        "part": None,
        "method": "backtrack",
        "seconds": 0,
    }
    parts = [run("count", 8, "--part", f"{i}/2") for i in (1, 2)]
    assert sum(int(part.stdout) for part in parts) == 92
    assert "Part 2 of 2" in parts[1].stderr


def test_puzzles_come_from_stdin_and_options():
    assert output_of("count", "-", "--queen", "d5", input="8/8/8/8/1Q6/8/8/8") == "2\n"
    assert output_of("list", 4, "--block", "1,2") == "3 1 4 2\n"
    starred = run("solve", "-", input=".*..\n....\n....\n....")
    assert starred.stdout == "3 1 4 2\n"
    assert "blocked square" in starred.stderr


def test_solve_gives_up_with_its_own_exit_code():
    result = run("solve", 100, "--first", "--timeout", 0.3)
    assert (result.returncode, result.stdout) == (3, "")
    assert "gave up" in result.stderr


def test_the_seed_that_solve_prints_repeats_it():
    result = run("solve", 30, "--random")
    assert output_of("solve", 30, "--random", *result.stderr.split()[:2]) == result.stdout


@posix_only
@pytest.mark.parametrize("line", ["count 27 --no-checkpoint", "solve 60 --first", "solve 300 --method sat", "list 40"])
def test_ctrl_c_ends_work_that_would_not_end(line):
    process = start(*line.split())
    running = psutil.Process(process.pid)
    wait_until(lambda: any(each.cpu_times().user > 1 for each in [running, *running.children()]))  # well past starting
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130
    assert process.stderr.read().endswith("ferz: interrupted\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count 27 --checkpoint y -o y", "belongs to the checkpoint"),
        ("count 20 --checkpoint y.csv", "a ledger is no .csv"),
        ("count 27 --by-square -o y.html", "y.html"),
        ("sample 26 --count 500 -o y.svg", "a sheet holds"),
        ("solve 60 --first --format fen -o y.json", "y.json"),
        ("show 60 --block a1 --blame -o nowhere/y.svg", "nowhere"),
    ],
)
def test_a_clash_of_arguments_is_found_before_the_work(line, cause):
    assert cause in refusal(*line.split(), "--timeout", 1e-9)


@posix_only
@pytest.mark.parametrize(
    "line", ["check --each class", "check --each {}.csv", "solve --each {0} {0}", "check {}.no", "batch -o {}.out"]
)
def test_no_escape_sequence_in_a_name_or_an_id_reaches_the_terminal(line):
    name = "a\x1b[2J\x07\x9bb"
    Path("class").mkdir()
    for file in name, f"class/{name}", "input.txt":
        Path(file).write_text("4\n")
    Path(f"{name}.csv").write_text(f"id,answer\n{name},2 4 1 3\n", encoding="utf-8")
    result = run(*line.format(name).split())
    said = result.stdout + result.stderr
    assert said.replace("\n", "").isprintable()
    assert "a\\x1b[2J" in said


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("check [1,3,0,2]", "4 queens"),
        ("check 2 4 1 3", "4 queens"),
        ("convert 2 ? 1 3 --base 1 --format fen", "1Q2/4/Q3/2Q1"),
        ("check --each *.txt", "a.txt: right\nb[1].txt: right\n"),
        ("check --each b[1].t?t a.txt", "b[1].txt: right\na.txt: right\n"),
        ("merge *.ledger", "92\n"),
    ],
)
def test_where_the_shell_does_not_expand_wildcards_only_files_are(line, printed, monkeypatch):
    monkeypatch.setattr("ferz.cli.options._SHELL_EXPANDS_WILDCARDS", False)
    for name in "1", "2", "a.txt", "b[1].txt":
        Path(name).write_text("2 4 1 3")
    for part in 1, 2:
        ferz.count(8, part=(part, 2), checkpoint=f"{part}.ledger")
    assert printed in output_of(*line.split())


def test_check_names_what_is_wrong():
    result = run("check", "-", input="Q..Q\n....\n..Q.\n....")
    assert result.returncode == 1
    for fact in "2 attacking pairs", "a4 and d4 attack each other along row 1", "a4 and c2", "empty rows: 2, 4":
        assert fact in result.stdout
    facts = json.loads(run("check", *range(1, 21), "--json").stdout)
    assert (facts["valid"], facts["attacking_pairs"], len(facts["attacks"])) == (False, 190, 10)
    assert facts["attacks"][0] == {"first": [0, 0], "second": [1, 1], "line": "diagonal"}


def test_check_surveys_many():
    lines = output_of("list", 6).splitlines()
    assert "The set is complete" in output_of("check", input=output_of("list", 6, "--format", "classic"))
    result = run("check", "--json", input="\n".join([*lines[:3], "1 2 3 4 5 6", "1 2 3 4 5 6", lines[1]]))
    facts = json.loads(result.stdout)
    assert result.returncode == 1
    assert (facts["placements"], facts["solutions"], facts["duplicates"], facts["complete"]) == (6, 4, 1, False)
    assert facts["first_duplicates"] == [{"number": 6, "repeats": 2}]
    assert [each["number"] for each in facts["faulty"]] == [4, 5]


def test_estimate_as_text_and_json():
    assert "14,200  (95%" in output_of("estimate", 12)
    facts = json.loads(output_of("estimate", 24, "--seconds", 0.01, "--json"))
    assert facts["extrapolated"]
    assert set(facts["core_hours"]) == set(facts["count"]) == set(facts["seconds"]) == {"value", "low", "high"}


@pytest.mark.slow
def test_selftest_passes_and_names_the_vector_path():
    report = output_of("selftest")
    assert "vector path: " in report
    assert report.endswith("All checks passed.\n")


def test_selftest_can_fail(monkeypatch, capfd):
    monkeypatch.setattr(self_test, "_count_afresh", lambda n, **options: 1)
    monkeypatch.setattr(self_test, "CHECKS", self_test.CHECKS[:1])
    assert main.run(["selftest"]) == 1
    assert "N = 2 gave 1, not 0" in capfd.readouterr().out
