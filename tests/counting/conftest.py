import pytest

from ferz import Puzzle
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job
from ferz.solving import walks


@pytest.fixture
def nothing_is_tiny(monkeypatch):
    """Small boards, which the oracle can check, then run on the kernels."""
    monkeypatch.setattr(walks, "_MAX_TINY_FREE_ROWS", -1)


@pytest.fixture(params=["python", "cpu"])
def either_back_end(request):
    if request.param == "cpu":
        request.getfixturevalue("nothing_is_tiny")


@pytest.fixture
def long_batches(monkeypatch):
    """The colours plan of N = 15, cut so that a batch has several tiles, as on a large board."""
    monkeypatch.setattr(ColoursPlan, "default_batch_count", lambda plan: min(3, len(plan.units)))
    plan = ColoursPlan(Job("count", Puzzle(15)))
    assert len(plan.unit_numbers_in(0)) > plan.spot_checks
    return plan
