"""Whatever is wrong with a checkout's cache, the right code runs."""

import os
import shutil
from importlib import metadata
from pathlib import Path

import pytest
from support import posix_only, run, start

from ferz.errors import FerzWarning, GaveUpError
from ferz.kernels.machine import builder, cache, loader, storage

COUNT_8 = "count", 8, "--method", "backtrack"
CODE = b"stands in for machine code" * 10
NOBODY = 65534
as_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")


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
    "other code": lambda file: file.write_bytes(storage.seal("text-x86_64-avx2.bin", b"sound, but not this")),
    "removed": Path.unlink,
}
if os.name == "posix":
    DAMAGE |= {"a pipe": replace_with_a_pipe, "open to all": lambda file: file.chmod(0o666)}


class Checkout:
    """The cache, in front of a stand-in for the compiler."""

    def __init__(self, root):
        self.root, self.compiles = root, 0

    def build(self, groups, _target):
        self.compiles += 1
        return dict.fromkeys(groups, CODE)

    def load(self):
        """Fetch the code as a new process would. Return whether that took a compile."""
        before = self.compiles
        cache._safe_folder.cache_clear()
        assert cache.cached_or_compiled("rows", loader.host_target()) == CODE
        return self.compiles > before

    def file(self):
        [file] = self.root.glob("*/*")
        return file


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    checkout = Checkout(tmp_path / "parent" / "cache")
    monkeypatch.setenv("FERZ_CACHE_DIR", str(checkout.root))
    monkeypatch.setattr(cache, "build", checkout.build)
    yield checkout
    cache._safe_folder.cache_clear()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_rebuilt_once(checkout, damage):
    assert [checkout.load(), checkout.load()] == [True, False]
    DAMAGE[damage](checkout.file())
    assert [checkout.load(), checkout.load()] == [True, False]


def test_code_from_an_edit_during_the_compile_is_not_kept_for_the_old_source(checkout, tmp_path, monkeypatch):
    source = tmp_path / "kernels" / "rows.py"
    source.parent.mkdir()
    source.write_text("old")

    def build_after_an_edit(groups, _target):
        source.write_text("new")
        return dict.fromkeys(groups, b"code of the new source")

    monkeypatch.setattr(cache, "SOURCES", source.parent)
    monkeypatch.setattr(cache, "build", build_after_an_edit)
    cache._safe_folder.cache_clear()
    cache.cached_or_compiled("rows", loader.host_target())
    source.write_text("old")
    monkeypatch.setattr(cache, "build", checkout.build)
    assert checkout.load()


@pytest.mark.slow
def test_real_code_is_rebuilt_after_each_kind_of_damage(tmp_path):
    env = {"FERZ_CACHE_DIR": str(tmp_path)}
    assert run(*COUNT_8, env=env).stdout == "92\n"
    [file] = tmp_path.glob("*/rows-*")
    for name, damage in DAMAGE.items():
        damage(file)
        mended, later = run(*COUNT_8, env=env), run(*COUNT_8, env=env)
        assert (mended.stdout, later.stdout, later.stderr) == ("92\n", "92\n", ""), name
        assert "Compiling" in mended.stderr, name


@posix_only
def test_a_link_in_place_of_the_file_is_neither_read_nor_written_through(checkout, tmp_path):
    checkout.load()
    file, elsewhere = checkout.file(), tmp_path / "elsewhere"
    file.rename(elsewhere)
    file.symlink_to(elsewhere)
    assert checkout.load()
    assert not file.samefile(elsewhere)


def test_a_folder_in_place_of_the_file(checkout):
    checkout.load()
    file = checkout.file()
    file.unlink()
    file.mkdir()
    with pytest.warns(FerzWarning, match="not kept"):
        assert checkout.load()


@posix_only
@pytest.mark.parametrize(("level", "mode"), [(0, 0o770), (0, 0o1777), (1, 0o707), (1, 0o770), (2, 0o777)])
def test_nothing_is_loaded_from_under_a_folder_that_others_can_write(checkout, level, mode):
    checkout.load()
    folder = checkout.file().parents[level]
    folder.chmod(mode)
    with pytest.warns(FerzWarning, match=f"other users can write to {folder}\\)"):
        assert checkout.load()


@posix_only
def test_a_sticky_parent_is_safe_and_no_umask_opens_the_cache(checkout):
    checkout.root.parent.mkdir()
    checkout.root.parent.chmod(0o1777)
    umask = os.umask(0)
    try:
        assert [checkout.load(), checkout.load()] == [True, False]
    finally:
        os.umask(umask)


@posix_only
def test_a_link_is_judged_by_where_it_leads(checkout, tmp_path):
    checkout.load()
    shared = checkout.root.rename(tmp_path / "shared")
    checkout.root.symlink_to(shared)
    assert not checkout.load()
    shared.chmod(0o777)
    with pytest.warns(FerzWarning, match="other users can write"):
        assert checkout.load()


@as_root
@pytest.mark.parametrize("level", range(3))
def test_nothing_is_loaded_from_under_another_users_folder(checkout, level):
    checkout.load()
    os.chown(checkout.file().parents[level], NOBODY, -1)
    with pytest.warns(FerzWarning, match="belongs to another user"):
        assert checkout.load()


@as_root
def test_another_users_file_is_replaced(checkout):
    checkout.load()
    os.chown(checkout.file(), NOBODY, -1)
    assert [checkout.load(), checkout.load()] == [True, False]


def test_a_cache_folder_that_cannot_be_made(checkout):
    checkout.root.parent.touch()
    with pytest.warns(FerzWarning, match="set FERZ_CACHE_DIR"):
        assert [checkout.load(), checkout.load()] == [True, True]


@posix_only
def test_no_home_folder(checkout, monkeypatch):
    for name in "FERZ_CACHE_DIR", "HOME", "XDG_CACHE_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.warns(FerzWarning, match="home"):
        assert checkout.load()
    assert not list(Path().iterdir())


@posix_only
def test_a_full_disk(tmp_path):
    import resource

    def allow_no_writing():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    result = run(*COUNT_8, env={"FERZ_CACHE_DIR": str(tmp_path)}, preexec_fn=allow_no_writing)
    assert result.stdout == "92\n"
    assert "not kept" in result.stderr
    assert not list(tmp_path.glob("*/*"))


def test_two_first_runs_at_once(tmp_path):
    env = {"FERZ_CACHE_DIR": str(tmp_path / "cache")}
    both = [start(*COUNT_8, env=os.environ | env) for _ in range(2)]
    for output, notes in (process.communicate() for process in both):
        assert output == "92\n"
        assert "not kept" not in notes
    assert run(*COUNT_8, env=env).stderr == ""
    assert len(list(tmp_path.glob("cache/*/*"))) == 1


def test_a_checkout_without_numba_says_how_to_get_it(checkout, monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda _name: metadata.distribution("no such package"))
    cache._compiler_versions.cache_clear()
    with pytest.raises(GaveUpError, match=r"needs Numba.*\.\[compile\]"):
        checkout.load()


def test_the_key_covers_every_source_the_system_and_the_compiler(tmp_path, monkeypatch):
    sources = shutil.copytree(builder.SOURCES, tmp_path / "kernels")
    keys = [cache.cache_key(sources, "one system"), cache.cache_key(sources, "another")]
    for name in "vectors.py", "colours/match.py", "compiler/forms.py", "machine/paths.py":
        (sources / name).write_text("# changed")
        keys.append(cache.cache_key(sources, "another"))
    monkeypatch.setattr(cache, "_compiler_versions", lambda: ("1", "2"))
    keys.append(cache.cache_key(sources, "another"))
    assert len(set(keys)) == len(keys)
