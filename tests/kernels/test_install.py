"""Build the package as a user's pip would, and run it from a fresh environment. These tests need a package index."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import oracle
import pytest
from support import ROOT, posix_only

import ferz
from ferz.kernels.machine import loader, paths, storage

pytestmark = [pytest.mark.slow, pytest.mark.platforms, pytest.mark.timeout(900), posix_only]
OLDEST_LLVMLITE = "0.44.0"
needs_emulator = pytest.mark.skipif(
    platform.machine() != "x86_64" or not (shutil.which("qemu-x86_64") or os.environ.get("CI")),
    reason="needs an x86-64 machine with qemu-user",
)


def attempt(*command):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("FERZ_", "PYTHON"))}
    env["FERZ_CACHE_DIR"] = str(Path("cache").absolute())
    return subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True)


def output_of(*command):
    result = attempt(*command)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(folder, *requirements):
    output_of(sys.executable, "-m", "venv", folder)
    output_of(folder / "bin" / "python", "-m", "pip", "install", "--no-compile", *requirements)
    return folder / "bin"


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    output_of(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return folder


@pytest.fixture(scope="module")
def wheel(dist):
    [wheel] = dist.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def programs(wheel, tmp_path_factory):
    return install(tmp_path_factory.mktemp("venv"), wheel)


def test_the_wheel_holds_every_path_and_the_sdist_none(dist, wheel):
    due = set(map(storage.file_name, paths.all_variants(loader.host_triple())))
    with zipfile.ZipFile(wheel) as files:
        assert {Path(name).name for name in files.namelist() if name.endswith(".bin")} == due
    with tarfile.open(*dist.glob("*.tar.gz")) as files:
        assert not [name for name in files.getnames() if name.endswith(".bin")]
    assert "-py3-none-" in wheel.name and wheel.stem.endswith(platform.machine())


def test_an_install_works_with_no_numba_and_no_cache(programs):
    assert "No module named 'numba'" in attempt(programs / "python", "-c", "import numba").stderr
    Path("input.txt").write_text("12")
    output_of(programs / "ferz", "batch")
    assert Path("output.txt").read_text().count("solutions:") == oracle.TOTALS[12]
    counted = attempt(programs / "ferz", "count", 18)
    assert (counted.stdout, counted.stderr) == (f"{oracle.TOTALS[18]}\n", "")
    assert "vector path" in output_of(programs / "ferz", "selftest")
    assert not Path("cache").exists()


def test_an_install_has_every_part_of_the_page(programs):
    output_of(programs / "ferz", "explain", 6, "-o", "installed.html")
    ferz.explain(6, "checkout.html")
    assert Path("installed.html").read_bytes() == Path("checkout.html").read_bytes()


@pytest.mark.parametrize("damage", ["emptied", "cut short", "one bit flipped", "another path's", "removed"])
def test_a_damaged_install_is_named(programs, damage):
    [folder] = programs.parent.glob("lib/*/site-packages/ferz/kernels/machine/code")
    file = folder / storage.file_name(paths.variant_for("colours", loader.host_target()))
    sound, other = file.read_bytes(), next(each for each in sorted(folder.iterdir()) if each != file)
    flipped = sound[:999] + bytes([sound[999] ^ 1]) + sound[1000:]
    damaged = {
        "emptied": b"",
        "cut short": sound[:-9],
        "one bit flipped": flipped,
        "another path's": other.read_bytes(),
    }
    file.unlink()
    try:
        if damage != "removed":
            file.write_bytes(damaged[damage])
        result = attempt(programs / "ferz", "count", 14, "--method", "colours")
    finally:
        file.write_bytes(sound)
    [message] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (3, "")
    assert str(file) in message and "reinstall ferz" in message


@needs_emulator
@pytest.mark.parametrize(
    ("processor", "path"),
    [("Opteron_G1", "portable"), ("core2duo", "portable"), ("IvyBridge", "portable"), ("Haswell", "avx2")],
)
def test_the_wheel_on_an_old_processor(programs, processor, path):
    script = """
import ferz
from ferz.kernels.machine.loader import host_target
from ferz.kernels.swaps import SwapSearch
print(host_target().path.name, ferz.count(13), ferz.count(12, method="backtrack"), ferz.count(12, unique=True))
print(ferz.count(ferz.Puzzle(13, blocked=[(0, 0)]), method="backtrack"), SwapSearch(ferz.Puzzle(99), 1).advance(10**6))
ferz.write_solutions(12, "list.txt", unique=True)
print(open("list.txt").read())
"""
    here = output_of(programs / "python", "-c", script).split()
    Path("list.txt").unlink()
    there = output_of("qemu-x86_64", "-cpu", processor, programs / "python", "-c", script).split()
    assert there[:4] == [path, "73712", "14200", "1787"]
    assert there[1:] == here[1:]


def test_the_oldest_llvmlite_loads_the_wheel(wheel, tmp_path):
    if sys.version_info >= (3, 14):
        pytest.skip("it has no wheel for this Python")
    programs = install(tmp_path / "venv", wheel, f"llvmlite=={OLDEST_LLVMLITE}")
    assert "vector path" in output_of(programs / "ferz", "selftest")
