"""No output goes over an input or a ledger, and finished work is never thrown away."""

import errno
import os
import shutil
import stat
from contextlib import ExitStack
from pathlib import Path

import pytest
from filelock import FileLock, Timeout
from ledgers import Run
from support import Stop, linux_only, output_of, posix_only, refusal, run, stop_after

import ferz
from ferz.locks import locked

PUZZLE = ".Q..\n....\n....\n....\n"
READERS = ["solve", "list", "count", "check", "explain", "show"]


@pytest.mark.parametrize("command", READERS)
def test_no_command_writes_over_its_input(command):
    name = "puzzle.svg" if command == "show" else "puzzle.txt"
    Path(name).write_text(PUZZLE)
    assert "is the input" in refusal(command, name, "-o", name)
    assert Path(name).read_text() == PUZZLE


@posix_only
@pytest.mark.parametrize("command", [["list"], ["batch", "-i"]])
@pytest.mark.parametrize("name", ["soft", "hard", "folder/../size", "-"])
def test_nor_under_another_name(command, name):
    Path("size").write_text("4\n")
    Path("folder").mkdir()
    Path("soft").symlink_to("size")
    Path("hard").hardlink_to("size")
    with Path("size").open() as file:
        assert "is the input" in refusal(*command, name, "-o", "size", input=None, stdin=file)
    assert Path("size").read_text() == "4\n"


def test_nor_as_the_standard_input_that_no_argument_names():
    Path("answers").write_text("2 4 1 3\n")
    with Path("answers").open() as file:
        assert "is the input" in refusal("check", "-o", "answers", input=None, stdin=file)
    assert Path("answers").read_text() == "2 4 1 3\n"


def test_nor_does_the_draft_of_a_batch():
    Path("out.partial").write_text("4\n")
    assert "is the input" in refusal("batch", "-i", "out.partial", "-o", "out", "--checkpoint", "ledger")
    assert Path("out.partial").read_text() == "4\n"


def test_a_size_is_not_taken_for_a_file_of_that_name():
    Path("4").write_text("old")
    output_of("list", 4, "-o", "4")
    assert Path("4").read_text() == "2 4 1 3\n3 1 4 2\n"


@pytest.mark.parametrize(
    "line",
    [
        "solve 8",
        "list 8",
        "list 8 --checkpoint another",
        "count 8",
        "explain 4",
        "batch",
        "batch --checkpoint another",
        "selftest",
    ],
)
def test_no_text_goes_over_a_ledger(line):
    Path("input.txt").write_text("8")
    ferz.count(8, checkpoint="ledger")
    before = Path("ledger").read_bytes()
    assert "ledger is a ledger" in refusal(*line.split(), "-o", "ledger")
    assert Path("ledger").read_bytes() == before


@pytest.mark.parametrize(
    "write",
    [
        lambda: ferz.draw(8, "ledger.svg"),
        lambda: ferz.write_solutions(8, "ledger.svg"),
        lambda: ferz.write_solutions(8, "ledger.svg-journal"),
        lambda: ferz.write_solutions(8, "ledger.svg-pending"),
    ],
)
def test_nor_from_the_library(write):
    ferz.count(8, checkpoint="ledger")
    Path("ledger").rename("ledger.svg")
    with pytest.raises(ferz.InputError, match="a ledger"):
        write()
    assert ferz.status("ledger.svg").subtotal == 92


@pytest.mark.parametrize(
    "line",
    [
        "list 8 -o ledger --checkpoint ./ledger",
        "list 8 -o ledger-journal --checkpoint ledger",
        "list 8 -o ledger-pending --checkpoint ledger",
        "batch -o out --checkpoint out.partial",
        "count 8 -o ledger --checkpoint ledger",
    ],
)
def test_nor_over_the_ledger_that_the_run_is_about_to_make(line):
    Path("input.txt").write_text("8")
    assert "an ordinary file of its own" in refusal(*line.split())
    assert [path.name for path in Path().iterdir()] == ["input.txt"]


@linux_only
def test_a_count_that_cannot_save_its_result_still_tells_it():
    assert "it was to hold: 92" in refusal("count", 8, "-o", "/dev/full")


def test_a_ledger_put_there_while_the_text_was_written_is_spared_and_so_is_the_text():
    def make_a_ledger(done, total):
        shutil.copy("ledger", "out")

    ferz.count(6, checkpoint="ledger")
    with pytest.raises(ferz.InputError, match="is a ledger"):
        ferz.write_solutions(4, "out", progress=make_a_ledger)
    assert ferz.status("out").subtotal == 4
    assert [draft.read_text() for draft in Path().glob("out.*.partial")] == ["2 4 1 3\n3 1 4 2\n"]


@pytest.mark.parametrize("checkpoint", [None, "ledger"])
def test_a_finished_draft_is_kept_if_the_last_rename_fails(checkpoint, monkeypatch):
    def refuse(*names):
        raise PermissionError(13, "The file is open in another program")

    Path("input.txt").write_text("6")
    ferz.batch(output="due")
    Path("output.txt").write_text("old")
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(PermissionError) as raised:
        ferz.batch(checkpoint=checkpoint)
    (draft,) = Path.cwd().glob("output.txt*.partial")
    assert f"(the finished file is kept as {draft})" in raised.value.__notes__
    assert draft.read_bytes() == Path("due").read_bytes()
    assert Path("output.txt").read_text() == "old"


@posix_only
@pytest.mark.parametrize("options", [[], ["--checkpoint", "ledger"]])
def test_an_output_keeps_its_permissions(options):
    Path("input.txt").write_text("6")
    Path("output.txt").touch(mode=0o600)
    output_of("batch", *options)
    assert stat.S_IMODE(Path("output.txt").stat().st_mode) == 0o600
    assert Path("output.txt").read_text().endswith("4\n")


def failing_with(number):
    def fail(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("number", [errno.EPERM, errno.EINVAL, errno.ENOTSUP])
@pytest.mark.parametrize("call", ["chmod", "fsync"])
def test_a_plain_output_is_written_where_a_mount_refuses_a_call(call, number, monkeypatch):
    Path("out").write_text("old")
    monkeypatch.setattr(os, call, failing_with(number))
    output_of("solve", 4, "-o", "out")
    assert {path.name: path.read_text() for path in Path().glob("out*")} == {"out": "2 4 1 3\n"}


def test_but_not_where_the_disk_fails_or_a_checkpoint_would_vouch_for_unsynced_text(monkeypatch):
    Path("out").write_text("old")
    monkeypatch.setattr(os, "fsync", failing_with(errno.EIO))
    assert os.strerror(errno.EIO) in refusal("solve", 4, "-o", "out")
    monkeypatch.setattr(os, "fsync", failing_with(errno.EINVAL))
    assert os.strerror(errno.EINVAL) in refusal("list", 4, "-o", "out", "--checkpoint", "ledger")
    assert Path("out").read_text() == "old"


@posix_only
@pytest.mark.parametrize(
    "line",
    ["solve 4 -o {}.txt", "list 4 -o {}.txt --checkpoint ledger", "count 4 --checkpoint {}", "generate 6 -o {}.svg"],
)
def test_a_name_of_80_chinese_characters_is_not_too_long(line):
    name = "后" * 80
    output_of(*line.format(name).split())
    assert all(path.stat().st_size for path in Path().glob(f"{name}*")) and any(Path().glob(f"{name}*"))


@posix_only
def test_the_draft_of_a_private_file_is_private():
    Path("input.txt").write_text("10")
    Path("output.txt").touch(mode=0o600)
    with pytest.raises(Stop):
        ferz.batch(checkpoint="ledger", progress=stop_after(0))
    assert stat.S_IMODE(Path("output.txt.partial").stat().st_mode) == 0o600


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        "solve loop",
        "solve 8 -o loop",
        "list 8 -o loop/out",
        "list 8 -o loop --checkpoint ledger",
        "list 8 -o out --checkpoint loop",
        "count 8 --checkpoint loop",
        "check loop",
        "batch -i loop",
        "explain 4 -o loop",
        "status loop",
        "verify loop",
        "merge loop",
        "merge ledger -o loop",
    ],
)
def test_a_loop_of_links_is_named(line):
    ferz.count(8, checkpoint="ledger") if line.startswith("merge") else None
    Path("loop").symlink_to("loop")
    message = refusal(*line.split())
    assert "loop" in message
    assert "Too many levels of symbolic links" in message
    assert Path("loop").is_symlink()


@posix_only
@pytest.mark.parametrize(
    ("closed", "line", "cause"),
    [
        (0, "check", "standard input is closed"),
        (0, "count -", "standard input is closed"),
        (0, "batch -i -", "standard input is closed"),
        (1, "count 8", "standard output is closed"),
        (1, "list 8", "standard output is closed"),
        (1, "solve 8", "standard output is closed"),
        (1, "show 8", "standard output is closed"),
        (1, "explain 4", "standard output is closed"),
    ],
)
def test_a_closed_stream_is_named(closed, line, cause):
    assert cause in refusal(*line.split(), preexec_fn=lambda: os.close(closed))


@posix_only
@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_stream_that_is_not_needed_does_no_harm(closed):
    done = run("list", 4, "-o", "out", "--checkpoint", "ledger", preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stdout) == (0, "")
    assert Path("out").read_text() == "2 4 1 3\n3 1 4 2\n"


@posix_only
def test_writing_a_file_does_not_import_filelock():
    stderr = run("solve", 8, "-o", "out", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "ferz.locks" in stderr
    assert "filelock" not in stderr


@posix_only
def test_a_run_that_locks_with_filelock_is_kept_out_and_keeps_others_out():
    """Earlier releases lock that way."""
    with FileLock(".out.lock"), pytest.raises(ferz.InputError, match="in use"), locked(Path("out")):
        pass
    with locked(Path("out")), pytest.raises(Timeout):
        FileLock(".out.lock").acquire(timeout=0)


@posix_only
def test_a_lock_on_a_file_that_was_just_deleted_is_taken_again(monkeypatch):
    import fcntl

    def delete_and_lock(file, operation):
        monkeypatch.setattr(fcntl, "flock", real_flock)
        Path(".out.lock").unlink()
        real_flock(file, operation)

    real_flock = fcntl.flock
    monkeypatch.setattr(fcntl, "flock", delete_and_lock)
    with locked(Path("out")), pytest.raises(ferz.InputError, match="in use"), locked(Path("out")):
        pass


@linux_only
def test_a_forked_child_does_not_keep_its_parents_lock():
    with ExitStack() as stack:
        with locked(Path("out")):
            Path("kept").hardlink_to(".out.lock")
            stack.enter_context(Run("--version", paused=True))
        Path("kept").rename(".out.lock")  # as a parent that is killed leaves it
        with locked(Path("out")):
            pass
