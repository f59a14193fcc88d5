"""From source to machine code, in a checkout."""

import os
import shutil
import signal
import subprocess
import sys
from itertools import product
from pathlib import Path

import psutil
import pytest
from support import ROOT, posix_only, refusal, run, start, wait_until

from ferz.kernels.compiler.symbols import ALLOWED, outside_symbols
from ferz.kernels.machine import builder, loader, paths, storage
from ferz.kernels.registry import GROUPS

COUNT_12 = "count", 12, "--method", "backtrack"
TRIPLE = loader.host_triple()
USABLE_PATHS = [path.name for path in paths.paths_of(TRIPLE) if path.needs <= loader.host_features()]
X86, ARM = "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"
OTHER_SYSTEMS = [ARM, "arm64-apple-darwin20", "x86_64-apple-darwin20", "x86_64-pc-windows-msvc"]


def python(*arguments, env, **options):
    return subprocess.run([sys.executable, *arguments], env=os.environ | env, capture_output=True, text=True, **options)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def empty_cache(tmp_path):
    return {"FERZ_CACHE_DIR": str(tmp_path / "cache")}


@pytest.fixture
def with_kernel(tmp_path, empty_cache):
    """Makes a copy of ferz whose `rows` has one more entry, and returns the environment that runs that copy."""

    def add(body):
        package = shutil.copytree(storage.SOURCES.parent, tmp_path / "copy" / "ferz")
        with (package / "kernels" / "rows.py").open("a") as rows:
            rows.write("\nfrom ferz.kernels.vectors import LANES, WIDE_LANES\n")
            rows.write(f"\n@entry\ndef added(number: int) -> int:\n    {body}\n")
        return empty_cache | {"PYTHONPATH": str(package.parent)}

    return add


@pytest.mark.slow
@pytest.mark.platforms
@pytest.mark.parametrize("path", USABLE_PATHS)
def test_kernels_on_each_vector_path_with_bounds_checks(path):
    names = "test_colours.py", "test_rings.py", "test_population.py", "test_searches.py"
    files = [*(Path(__file__).with_name(name) for name in names), ROOT / "tests/rules/test_against_the_oracle.py"]
    env = {"FERZ_VECTOR_PATH": path, "FERZ_CHECK_BOUNDS": "1"}
    target = python("-c", "from ferz.kernels.machine.loader import *; print(*host_target())", env=env).stdout
    assert f"name='{path}'" in target and target.endswith("True\n")
    tests = python(
        "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "not many and not large_board", *files, env=env, cwd=ROOT
    )
    assert tests.returncode == 0, tests.stdout


@pytest.mark.parametrize(
    ("picks", "room"), [(b"\x09", 64), (b"\x00", 15)], ids=["an index past the end", "a vector across the end"]
)
def test_a_checked_build_ends_in_an_error_out_of_bounds(picks, room):
    script = f"""
from ferz.kernels.arrays import Bytes, Bytes2D, Words
from ferz.kernels.text import _fill
_fill(Bytes(64), Words.of([0, 1, 2]), Bytes2D.from_bytes({picks}, 1, 1), 0, Bytes({room}))
"""
    failure = python("-c", script, env={"FERZ_CHECK_BOUNDS": "1"}).stderr
    assert "WrongResultError: the kernel _fill went out of bounds" in failure


def test_the_compile_says_what_it_is_and_happens_once(empty_cache):
    first, second = (run(*COUNT_12, env=empty_cache) for _ in range(2))
    assert first.stdout == second.stdout == "14200\n"
    assert "Compiling" in first.stderr
    assert second.stderr == ""
    assert [file.name.partition("-")[0] for file in Path("cache").glob("*")] == ["rows"]


def test_no_numba_setting_reaches_the_compiler_and_no_numba_the_user(empty_cache):
    Path(".numba_config.yaml").write_text("disable_jit: 1\ndump_ir: 1\n")
    Path("numba.py").write_text("raise SystemExit('this is not Numba')")
    settings = {"NUMBA_DISABLE_JIT": "1", "NUMBA_OPT": "nonsense", "NUMBA_CPU_NAME": "nonsense", "NUMBA_DEBUG": "1"}
    script = "import sys, ferz; print(ferz.count(12, method='backtrack'), {'numba', 'numpy'} & sys.modules.keys())"
    result = python("-c", script, env=empty_cache | settings)
    assert (result.stdout, result.stderr) == ("14200 set()\n", "")


def test_the_compiler_finds_ferz_where_pip_has_hidden_an_editable_install(monkeypatch):
    sources = str(Path(builder.__file__).parents[3])
    Path("sitecustomize.py").write_text(f"import sys; sys.path[:] = [each for each in sys.path if each != {sources!r}]")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    variant = paths.variant_for("swaps", paths.Target(TRIPLE, paths.paths_of(TRIPLE)[-1]))
    assert builder.build([variant])[variant]


def test_importing_the_kernels_loads_nothing_heavy():
    modules = ", ".join(group.module for group in GROUPS.values())
    script = f"import sys, {modules}; print({{'numba', 'numpy', 'llvmlite'}} & sys.modules.keys())"
    assert python("-c", script, env={}).stdout == "set()\n"


def test_a_new_entry_needs_only_its_mark(with_kernel):
    script = "from ferz.kernels.rows import added; print(added(-21))"
    assert python("-c", script, env=with_kernel("return 2 * number")).stdout == "-42\n"


def test_a_kernel_can_branch_on_the_widths_of_its_path(with_kernel):
    path = paths.variant_for("rows", loader.host_target()).target.path
    env = with_kernel(f"return number * WIDE_LANES if LANES == {path.lanes} and not LANES > WIDE_LANES else 0")
    script = "from ferz.kernels.rows import added; print(added(10))"
    assert python("-c", script, env=env).stdout == f"{10 * path.wide_lanes}\n"


@pytest.mark.parametrize(
    ("body", "cause"),
    [("return no_such_name", "TypingError"), ("print(number); return 0", "from outside")],
    ids=["a typing error", "an outside symbol"],
)
def test_a_failed_compile_is_one_line_and_keeps_nothing(with_kernel, body, cause):
    result = run(*COUNT_12, env=with_kernel(body))
    _compiling, message = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (3, "")
    assert "could not compile the kernels of rows" in message and cause in message
    assert not list(Path("cache").glob("*"))


@posix_only
def test_an_interrupted_compile_ends_and_keeps_nothing(empty_cache):
    with start("count", 14, env=os.environ | empty_cache) as process:
        assert "Compiling" in process.stderr.readline()
        wait_until(psutil.Process(process.pid).children)
        [compiler] = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "ferz: interrupted\n")
    assert process.returncode == 130
    wait_until(lambda: has_ended(compiler), seconds=3)
    assert not list(Path("cache").glob("*"))


@pytest.mark.slow
@pytest.mark.platforms
def test_other_systems_get_objects_that_need_only_what_is_allowed():
    targets = [paths.Target(triple, paths.paths_of(triple)[0]) for triple in OTHER_SYSTEMS]
    objects = builder.build([paths.variant_for(group, target) for group in GROUPS for target in targets])
    for target in targets:
        needed = set().union(*(outside_symbols(objects[paths.variant_for(group, target)]) for group in GROUPS))
        assert needed & {"memset", "bzero", "__bzero"}, target.triple
        assert needed <= ALLOWED, target.triple


@pytest.mark.parametrize("triple", [X86, ARM, "s390x-ibm-linux"])
def test_an_install_has_code_that_each_path_can_run(triple):
    for group, path in product(GROUPS, paths.paths_of(triple)):
        variant = paths.variant_for(group, paths.Target(triple, path))
        assert variant in paths.all_variants(triple)
        assert variant.target.path.needs <= path.needs


@pytest.mark.parametrize(
    ("group", "taken"),
    [("colours", ["avx512popcnt", "avx512", "avx2", "portable"]), ("rows", ["avx2", "avx2", "avx2", "portable"])],
)
def test_a_group_takes_the_best_path_that_it_is_compiled_for(group, taken):
    variants = [paths.variant_for(group, paths.Target(X86, path)) for path in paths.paths_of(X86)]
    assert [variant.target.path.name for variant in variants] == taken


@pytest.mark.parametrize(
    ("lacking", "path"),
    [
        (None, "avx512popcnt"),
        ("avx512vpopcntdq", "avx512"),  # Skylake and Cascade Lake servers
        ("avx512vl", "avx2"),  # Xeon Phi
        ("avx512f", "avx2"),
        ("bmi2", "portable"),  # a virtual machine may hide any one feature
        ("avx2", "portable"),
    ],
)
def test_a_processor_takes_the_best_path_that_it_has_every_feature_of(lacking, path):
    assert paths.choose_path(X86, paths.paths_of(X86)[0].needs - {lacking}).name == path


@pytest.mark.parametrize(
    ("triple", "path"),
    [(X86, "portable"), (ARM, "neon"), ("arm64-apple-darwin20", "neon"), ("s390x-ibm-linux", "portable")],
)
def test_a_processor_with_no_known_features_has_a_path(triple, path):
    assert paths.choose_path(triple, set()).name == path


def test_a_path_that_the_processor_lacks_is_refused():
    foreign = "avx2" if "neon" in USABLE_PATHS else "neon"
    message = refusal(*COUNT_12, env={"FERZ_VECTOR_PATH": foreign})
    assert f"no vector path '{foreign}'" in message and ", ".join(USABLE_PATHS) in message
