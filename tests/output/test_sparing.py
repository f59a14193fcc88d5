"""An output costs nobody a file: not the old one, not another run's, and not one that was never named."""

import os
import platform
import stat
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
from ledgers import sql
from PIL import Image
from support import Stop, output_of, posix_only, refusal, stop_after

import ferz
from ferz import InputError, LedgerError


def names():
    return sorted(path.name for path in Path().iterdir())


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def stopped_list(**options):
    with pytest.raises(Stop):
        ferz.write_solutions(10, "all.txt", threads=1, progress=stop_after(0.3), **options)


def test_an_old_output_stays_until_a_list_with_a_checkpoint_is_whole():
    Path("all.txt").write_text("old")
    stopped_list(checkpoint="ledger")
    assert Path("all.txt").read_text() == "old"
    ferz.write_solutions(10, "all.txt", checkpoint="ledger")
    assert Path("all.txt").read_text() == output_of("list", 10)
    assert names() == ["all.txt", "ledger"]


@pytest.mark.parametrize("first", [None, "first"])
@pytest.mark.parametrize(
    "second", ["list 10 --part 2/2 --checkpoint second", "list 10 --part 2/2", "solve 8", "count 8", "explain 4"]
)
def test_a_second_writer_is_refused(first, second):
    said = []

    def intrude(done, total):
        if not said:
            said.append(refusal(*second.split(), "-o", "./all.txt"))

    ferz.write_solutions(10, "all.txt", part=(1, 2), checkpoint=first, progress=intrude)
    assert "all.txt is in use by another run" in said[0]
    assert Path("all.txt").read_text() == output_of("list", 10, "--part", "1/2")
    assert "second" not in names()


def test_the_draft_of_a_stopped_list_is_left_to_that_list():
    stopped_list(checkpoint="first")
    with pytest.raises(InputError, match=r"all.txt.partial is in the way"):
        ferz.write_solutions(9, "all.txt", checkpoint="second")
    ferz.write_solutions(9, "all.txt")
    assert ferz.write_solutions(10, "all.txt", checkpoint="first") == 724
    assert Path("all.txt").read_text() == output_of("list", 10)
    assert names() == ["all.txt", "first"]


@pytest.mark.parametrize("name", ["all.txt.partial", "ledger-journal", "ledger-pending"])
def test_a_file_under_a_name_that_a_run_needs_is_spared(name):
    Path(name).write_text("my thesis")
    assert name in refusal("list", 6, "-o", "all.txt", "--checkpoint", "ledger")
    assert Path(name).read_text() == "my thesis"


@pytest.mark.parametrize(
    ("found", "is_its_own"),
    [(b"2 4 6 1 3 5\n3 6", True), (b"2 4\0\0", True), (b"my thesis", False), (b"2 4 1 3\n", False)],
)
def test_a_ledger_with_no_batch_takes_over_only_a_draft_that_begins_as_its_list_does(found, is_its_own):
    ferz.write_solutions(6, "elsewhere", checkpoint="ledger")
    sql("ledger", "DELETE FROM batches")
    Path("all.txt.partial").write_bytes(found)
    if is_its_own:
        ferz.write_solutions(6, "all.txt", checkpoint="ledger")
        assert Path("all.txt").read_text() == output_of("list", 6)
    else:
        assert "is in the way" in refusal("list", 6, "-o", "all.txt", "--checkpoint", "ledger")
        assert Path("all.txt.partial").read_bytes() == found


def test_the_lock_of_another_program_is_spared():
    Path(".all.txt.lock").write_text("mine")
    ferz.write_solutions(4, "all.txt")
    assert Path(".all.txt.lock").read_text() == "mine"


def test_a_ledger_of_another_job_under_the_pending_name_is_spared():
    ferz.count(6, checkpoint="run-pending")
    assert "run-pending" in refusal("count", 8, "--checkpoint", "run")
    assert ferz.status("run-pending").subtotal == 4


@posix_only
def test_a_ledger_with_a_second_hard_link_is_read_but_never_written():
    with pytest.raises(Stop):
        ferz.count(10, checkpoint="ledger", method="backtrack", progress=stop_after(0.3))
    Path("link").hardlink_to("ledger")
    before = Path("ledger").read_bytes()
    for name in "ledger", "link":
        with pytest.raises(LedgerError, match="second hard link"):
            ferz.count(10, checkpoint=name)
        with pytest.raises(LedgerError, match="second hard link"):
            ferz.merge(["ledger"], into=name)
    assert Path("ledger").read_bytes() == before
    Path("link").unlink()
    ferz.count(10, checkpoint="ledger")
    Path("link").hardlink_to("ledger")
    assert ferz.count(10, checkpoint="link") == 724


@pytest.mark.parametrize("name", ["x" * 251 + ".txt", "后" * 83 + ".txt"])
def test_the_longest_name_will_do(name):
    assert ferz.write_solutions(4, name) == 2
    assert names() == [name]
    assert ferz.write_solutions(6, name, checkpoint="ledger") == 4


def quiz(count, extension="svg", seed=1):
    return ferz.write_puzzles(6, f"quiz.{extension}", count=count, clues="blocked", seed=seed)


@pytest.mark.parametrize("name", ["quiz-2.svg", "quiz-answers.svg", "quiz-answers-2.svg"])
def test_a_sheet_spares_a_file_that_is_not_its_page(name):
    Path(name).write_text("mine")
    with pytest.raises(InputError, match=f"needs the name {name}"):
        quiz(8)
    assert names() == [name]
    assert Path(name).read_text() == "mine"


@pytest.mark.parametrize("extension", ["svg", "png", "tex"])
def test_a_sheet_replaces_its_own_pages_and_removes_the_stale_ones(extension):
    quiz(13, extension)
    assert len(names()) == 6
    Path(f"quiz-4.{extension}").write_text("mine")
    old_key = Path(f"quiz-answers.{extension}").read_bytes()
    quiz(2, extension, seed=2)
    assert names() == [f"quiz-4.{extension}", f"quiz-answers.{extension}", f"quiz.{extension}"]
    assert Path(f"quiz-answers.{extension}").read_bytes() != old_key


def test_a_stamped_page_is_still_a_sound_picture():
    quiz(1, "svg")
    assert ElementTree.parse("quiz-answers.svg").findtext("{*}title") == "Answers, page 1"
    quiz(1, "png")
    with Image.open("quiz-answers.png") as image:
        image.verify()


@pytest.mark.parametrize(
    "make_it_mine",
    [
        lambda page: page.write_text(page.read_text().replace("Answers", "Solutions")),
        lambda page: page.write_bytes(Path("quiz-2.svg").read_bytes()),
        lambda page: ferz.write_puzzles(6, page, clues="blocked"),
    ],
    ids=["edited", "copied", "named"],
)
def test_a_page_that_the_user_has_touched_is_theirs(make_it_mine):
    quiz(8)
    page = Path("quiz-answers-2.svg")
    make_it_mine(page)
    mine = page.read_bytes()
    with pytest.raises(InputError, match="needs the name"):
        quiz(8)
    quiz(2)
    assert page.read_bytes() == mine


def test_only_the_answer_key_shows_the_seed():
    quiz(8, seed=271828)
    assert [name for name in names() if "271828" in Path(name).read_text()] == [
        "quiz-answers-2.svg",
        "quiz-answers.svg",
    ]


@posix_only
@pytest.mark.parametrize("checkpoint", [None, "ledger"])
def test_a_draft_is_never_more_public_than_the_file_that_it_replaces(checkpoint):
    Path("all.txt").touch(0o600)
    modes = set()

    def look(done, total):
        modes.update(map(mode_of, Path().glob("*.partial")))

    ferz.write_solutions(10, "all.txt", checkpoint=checkpoint, progress=look)
    assert modes == {mode_of("all.txt")} == {0o600}


@posix_only
def test_nor_is_that_of_a_merged_ledger(monkeypatch):
    ferz.count(8, checkpoint="ledger")
    ferz.merge(["ledger"], into="whole")
    Path("whole").chmod(0o600)
    modes = []
    monkeypatch.setattr("ferz.files._copy_permissions", lambda target, draft: modes.append(mode_of(draft)))
    ferz.merge(["ledger"], into="whole")
    assert modes == [0o600]


@posix_only
@pytest.mark.parametrize("may_give_it_away", [True, False])
def test_the_rights_of_a_group_never_pass_to_another(may_give_it_away, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    Path("all.txt").touch(0o640)
    others = [group for group in (*os.getgroups(), os.getgid() + 1) if group != os.getgid()]
    with suppress(PermissionError):
        os.chown("all.txt", -1, others[0])
    if Path("all.txt").stat().st_gid != others[0]:
        pytest.skip("needs a second group")
    if not may_give_it_away:
        monkeypatch.setattr(os, "chown", refuse)
    ferz.write_solutions(4, "all.txt")
    is_the_same_group = Path("all.txt").stat().st_gid == others[0]
    assert (is_the_same_group, mode_of("all.txt")) == ((True, 0o640) if may_give_it_away else (False, 0o600))


def test_a_ledger_tells_machines_apart_without_naming_them(monkeypatch):
    for number, host in enumerate(["alpha.example", "beta.example", "alpha.example"]):
        monkeypatch.setattr("ferz.counting.origin.HOST", host)
        ferz.count(8, checkpoint=f"{number}")
        assert b"example" not in Path(f"{number}").read_bytes()
    [(alpha,)], [(beta,)], [(again,)] = (sql(f"{number}", "SELECT DISTINCT host FROM batches") for number in range(3))
    assert alpha == again != beta
    ferz.write_solutions(6, "all.txt", checkpoint="list")
    assert (platform.node(),) not in sql("list", "SELECT host FROM batches")
