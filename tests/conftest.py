from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

from ferz.kernels.machine import loader
from ferz.kernels.registry import GROUPS

pytest.register_assert_rewrite("support")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Compile first, so that no test's stderr depends on which tests ran before it."""
    is_one_of_several = hasattr(config, "workerinput")
    if not is_one_of_several:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda group: loader._machine_code(group, loader.host_target()), GROUPS))


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def every_count_is_long(monkeypatch):
    monkeypatch.setattr("ferz.counting.checkpointing._SECONDS_BEFORE_SAVING", 0)
    monkeypatch.setattr("ferz.counting.checkpointing._SECONDS_WORTH_SAVING_AT_A_STOP", 0)
