import compileall
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import ferz
from ferz.kernels.machine import loader, paths, storage
from ferz.kernels.registry import GROUPS

pytest.register_assert_rewrite("support")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Compile first: the kernels, so that no test's stderr depends on which ran before it, and ferz's bytecode.

    Without the bytecode, each process that a test starts would compile it again wherever Python does not save any.
    """
    is_one_of_several = hasattr(config, "workerinput")
    is_a_checkout = not storage.INSTALLED.is_dir()  # a wheel comes with its kernels
    if is_a_checkout and not is_one_of_several:
        compileall.compile_dir(Path(ferz.__file__).parent, quiet=2)
        storage.cached_or_compiled(paths.variant_for(group, loader.host_target()) for group in GROUPS)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def every_count_is_long(monkeypatch):
    monkeypatch.setattr("ferz.counting.checkpointing._SECONDS_BEFORE_SAVING", 0)
    monkeypatch.setattr("ferz.counting.checkpointing._SECONDS_WORTH_SAVING_AT_A_STOP", 0)
