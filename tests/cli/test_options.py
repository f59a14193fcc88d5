"""The options that commands share mean the same in each."""

import json
from pathlib import Path

import pytest
from support import output_of, posix_only, refusal, run

import ferz
from ferz.wording import file_size


@pytest.fixture(autouse=True)
def files(in_a_scratch_folder):
    Path("input.txt").write_text("6")
    ferz.count(8, checkpoint="ledger")


@pytest.mark.parametrize(
    ("line", "due"),
    [
        ("batch", {"n": 6, "solutions": 4, "path": "output.txt"}),
        ("count 8", {"count": 92}),
        ("check 2 4 1 3", {"valid": True}),
        ("estimate 8", {"n": 8}),
        ("status ledger", {"subtotal": 92}),
        ("merge ledger --threads 1", {"n": 8, "total": 92, "missing": [], "conflicts": []}),
        ("verify ledger", {"is_sound": True, "faults": [], "recorded": 172}),
        pytest.param("selftest", {"passed": True}, marks=pytest.mark.slow),
    ],
)
def test_json(line, due):
    assert json.loads(output_of(*line.split(), "--json")).items() >= due.items()


def test_json_of_boards_is_the_format_of_that_name():
    assert output_of("solve", 4, "--json") == "[1, 3, 0, 2]\n"
    assert output_of("list", 4, "--json", "--format", "json") == "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"
    assert "not both" in refusal("list", 4, "--json", "--format", "fen")


def test_json_of_an_incomplete_merge_names_what_is_missing():
    ferz.count(8, part=(1, 2), checkpoint="half")
    done = run("merge", "half", "--json")
    assert done.returncode == 3
    assert json.loads(done.stdout).items() >= {"total": None, "missing": list(range(1, 172, 2))}.items()


@pytest.mark.parametrize("line", ["count 8", "check 2 4 1 3 --json", "status ledger", "verify ledger --sample 0"])
def test_o_gets_what_would_be_printed(line):
    assert output_of(*line.split(), "-o", "out") == ""
    assert Path("out").read_text() == output_of(*line.split(), "-o", "-")


def test_o_is_tried_before_the_work():
    assert f"{Path('nowhere/out')}: No such file" in refusal("count", 26, "--no-checkpoint", "-o", "nowhere/out")
    assert "cannot write out.svg" in refusal("count", 26, "--no-checkpoint", "-o", "out.svg")


@pytest.mark.parametrize(
    "line",
    [
        "batch -o out",
        "solve 60 --first -o out",
        "list 12 -o out",
        "count 20 -o out",
        "check 2 4 1 3 -o out",
        "explain 30 -o out",
        "estimate 20 -o out",
        "merge ledger -o out",
        "verify ledger -o out",
        "selftest -o out",
    ],
)
def test_a_timeout_gives_up_and_leaves_the_output(line):
    Path("out").touch()
    done = run(*line.split(), "--timeout", 1e-6)
    assert (done.returncode, done.stdout, done.stderr.splitlines()[-1]) == (3, "", "ferz: gave up after 1e-06 s")
    assert Path("out").read_bytes() == b""
    assert "more than 0 seconds" in refusal(*line.split(), "--timeout", 0)


def test_a_count_that_times_out_is_saved():
    with pytest.raises(ferz.GaveUpError) as raised:
        ferz.count(22, checkpoint="22.ledger", timeout=3)
    assert "progress is saved in 22.ledger" in raised.value.__notes__[0]
    assert ferz.status("22.ledger").batches_done > 0


@pytest.mark.parametrize(
    ("size", "words"),
    [
        (0, "0 bytes"),
        (999, "999 bytes"),
        (999.6e6, "1 GB"),
        (999.4e6, "999 MB"),
        (12_345, "12.3 kB"),
        (10**40, "10^40 bytes"),
    ],
)
def test_sizes_print_as_people_say_them(size, words):
    assert file_size(size) == words


@posix_only
@pytest.mark.parametrize("line", ["show 100000000 -o x.svg", "show 100000000 --queen a1 --queen b2 -o x.svg"])
def test_a_huge_board_with_few_queens_takes_little_memory(line):
    import resource

    room = 400 * 10**6
    output_of(*line.split(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (room, room)))
    assert "100,000,000 x 100,000,000 board" in Path("x.svg").read_text()
