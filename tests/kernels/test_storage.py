"""Whatever is wrong with a checkout's cache, the right code runs."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from support import ROOT, as_an_ordinary_user, linux_only, posix_only, run, start

from ferz.errors import FerzWarning, GaveUpError
from ferz.kernels.machine import builder, loader, paths, storage

COUNT_12 = "count", 12, "--method", "backtrack"
CODE = b"stands in for machine code" * 10
ROWS = paths.variant_for("rows", loader.host_target())


def flip_a_bit(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


def replace_with_a_pipe(file):
    file.unlink()
    os.mkfifo(file)


DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-9]),
    "lengthened": lambda file: file.write_bytes(file.read_bytes() + b"\0"),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "one bit flipped": flip_a_bit,
    "other code": lambda file: file.write_bytes(storage.with_checksum("text-x86_64-avx2.bin", b"sound, but not this")),
    "removed": Path.unlink,
}
if os.name == "posix":
    DAMAGE["a pipe"] = replace_with_a_pipe


class Checkout:
    """The cache, in front of a stand-in for the compiler."""

    def __init__(self, folder):
        self.folder, self.compiles = folder, 0

    def build(self, variants):
        self.compiles += 1
        return dict.fromkeys(variants, CODE)

    def load(self, variant=ROWS):
        """Fetch the code, and return whether that took a compile."""
        before = self.compiles
        assert storage.cached_or_compiled([variant]) == {variant: CODE}
        return self.compiles > before

    def file(self):
        [file] = self.folder.iterdir()
        return file


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    checkout = Checkout(tmp_path / "parent" / "cache")
    monkeypatch.setenv("FERZ_CACHE_DIR", str(checkout.folder))
    monkeypatch.setattr(builder, "build", checkout.build)
    return checkout


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """A copy of the kernels' source, which the cache takes for the real one."""
    copy = shutil.copytree(storage.SOURCES, tmp_path / "kernels", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(storage, "SOURCES", copy)
    return copy


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_rebuilt_once(checkout, damage):
    assert [checkout.load(), checkout.load()] == [True, False]
    DAMAGE[damage](checkout.file())
    assert [checkout.load(), checkout.load()] == [True, False]


def test_the_cache_is_inside_the_checkout_where_git_ignores_it(checkout, sources, monkeypatch):
    monkeypatch.delenv("FERZ_CACHE_DIR")
    assert [checkout.load(), checkout.load()] == [True, False]
    assert [file.parent for file in sources.rglob("*.bin")] == [sources / "__pycache__"]
    assert "__pycache__/" in (ROOT / ".gitignore").read_text().split()


def test_code_from_an_edit_during_the_compile_is_not_kept_for_the_old_source(checkout, sources, monkeypatch):
    source = sources / "rows.py"
    source.write_text("old")

    def build_after_an_edit(variants):
        source.write_text("new")
        return dict.fromkeys(variants, b"code of the new source")

    monkeypatch.setattr(builder, "build", build_after_an_edit)
    storage.cached_or_compiled([ROWS])
    source.write_text("old")
    monkeypatch.setattr(builder, "build", checkout.build)
    assert checkout.load()


@pytest.mark.slow
@pytest.mark.platforms
def test_real_code_is_rebuilt_after_each_kind_of_damage(tmp_path):
    env = {"FERZ_CACHE_DIR": str(tmp_path / "cache")}
    assert run(*COUNT_12, env=env).stdout == "14200\n"
    [file] = tmp_path.glob("cache/rows-*")
    for name, damage in DAMAGE.items():
        damage(file)
        mended, later = run(*COUNT_12, env=env), run(*COUNT_12, env=env)
        assert (mended.stdout, later.stdout, later.stderr) == ("14200\n", "14200\n", ""), name
        assert "Compiling" in mended.stderr, name


@posix_only
def test_a_link_in_place_of_the_file_is_not_written_through(checkout, tmp_path):
    checkout.load()
    file, elsewhere = checkout.file(), tmp_path / "elsewhere"
    elsewhere.write_text("another file")
    file.unlink()
    file.symlink_to(elsewhere)
    assert checkout.load()
    assert elsewhere.read_text() == "another file"


def test_a_folder_in_place_of_the_file(checkout):
    checkout.load()
    file = checkout.file()
    file.unlink()
    file.mkdir()
    with pytest.warns(FerzWarning, match="not kept"):
        assert checkout.load()


def test_a_cache_folder_that_cannot_be_made(checkout):
    checkout.folder.parent.touch()
    with pytest.warns(FerzWarning, match="set FERZ_CACHE_DIR"):
        assert [checkout.load(), checkout.load()] == [True, True]


@linux_only
def test_a_checkout_that_cannot_be_written(tmp_path):
    package = shutil.copytree(storage.SOURCES.parent, tmp_path / "ferz", ignore=shutil.ignore_patterns("*.bin"))
    (package / "kernels" / "__pycache__").chmod(0o555)
    result = run(*COUNT_12, env={"PYTHONPATH": str(tmp_path), "FERZ_CACHE_DIR": ""}, preexec_fn=as_an_ordinary_user)
    assert result.stdout == "14200\n"
    assert "not kept" in result.stderr


@posix_only
def test_a_full_disk(tmp_path):
    import resource

    def allow_no_writing():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    result = run(*COUNT_12, env={"FERZ_CACHE_DIR": str(tmp_path)}, preexec_fn=allow_no_writing)
    assert result.stdout == "14200\n"
    assert "not kept" in result.stderr
    assert not list(tmp_path.glob("*.bin*"))


def test_two_first_runs_at_once(tmp_path):
    env = {"FERZ_CACHE_DIR": str(tmp_path / "cache")}
    both = [start(*COUNT_12, env=os.environ | env) for _ in range(2)]
    for output, notes in (process.communicate() for process in both):
        assert output == "14200\n"
        assert "not kept" not in notes
    assert run(*COUNT_12, env=env).stderr == ""
    assert len(list(tmp_path.glob("cache/*"))) == 1


def test_a_checkout_without_numba_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(GaveUpError, match=r"needs Numba.*\.\[compile\]"):
        builder.build([ROWS])


def test_a_change_of_any_source_the_system_or_the_compiler_takes_a_compile(checkout, sources, monkeypatch):
    assert [checkout.load(), checkout.load()] == [True, False]
    for name in "vectors.py", "colours/dense.py", "compiler/forms.py", "machine/paths.py":
        (sources / name).write_text("# changed")
        assert checkout.load(), name
    monkeypatch.setattr("llvmlite.__version__", "another")
    assert checkout.load()
    another_system = ROWS.target._replace(triple=f"{ROWS.target.triple}-another")
    assert checkout.load(paths.Variant("rows", another_system))
    assert checkout.file()  # old code does not pile up
