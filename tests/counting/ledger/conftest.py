import pytest

from ferz import Puzzle
from ferz.counting.plans.colours import ColoursPlan
from ferz.counting.plans.job import Job


@pytest.fixture
def long_batches(monkeypatch):
    """The colours plan of N = 15, cut so that a batch has several tiles, as on a large board."""
    monkeypatch.setattr(ColoursPlan, "own_batches", lambda plan: min(3, len(plan.units)))
    plan = ColoursPlan(Job("count", Puzzle(15)))
    assert len(plan.numbers_in(0)) > plan.spot_checks
    return plan
