from itertools import pairwise
from random import Random

import oracle
import pytest

import ferz
from ferz import InputError, Puzzle
from ferz.counting.estimating.strata import StratifiedSample
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.plan import Job
from ferz.counting.worker import BatchResult


@pytest.mark.parametrize("method", ["colours", "halves", "backtrack"])
def test_an_estimate_that_covers_everything_is_exact(method):
    estimate = ferz.estimate(15, seconds=60, method=method)
    assert estimate.method == method
    assert estimate.count == (oracle.TOTALS[15],) * 3
    assert "expected count        2,279,184  (95%: 2,279,184 to 2,279,184)" in str(estimate)


def test_so_is_one_by_rings():
    assert ferz.estimate(14, seconds=60, method="rings").count == (oracle.TOTALS[14],) * 3
    assert ferz.estimate(2, method="rings").count == (0, 0, 0)


@pytest.mark.parametrize("plan_type", [ColoursPlan, RingsPlan])
def test_the_interval_covers_rare_costly_units_of_a_small_split(plan_type):
    """One unit in ten of one split, which has under a tenth of the units, takes most of the time."""
    plan = plan_type(Job("count", Puzzle(24)))
    plan = plan.recut(len(plan.units))
    splits = [range(*ends) for ends in pairwise([*plan.stratum_starts(), plan.batches])]
    lopsided = max((split for split in splits if len(split) < plan.batches / 10), key=len)
    costly = lopsided[::10]
    cost = 2 * plan.batches / len(costly)
    covered = 0
    for seed in range(40):
        sample, spent = StratifiedSample(plan, Random(seed)), [0]
        for batch in sample.batches(lambda spent=spent: spent[0] < 30 * cost, guess_per_batch=3):
            seconds = 1 + cost * (batch in costly)
            sample.add(BatchResult(batch, 0, seconds))
            spent[0] += seconds
        total = sample.total(lambda outcome: outcome.seconds)
        covered += total.low <= 3 * plan.batches <= total.high < 12 * plan.batches
    assert covered >= 35


def test_an_estimate_from_a_sample_is_near_the_published_count():
    found = ferz.estimate(20, seconds=1, threads=2, seed=1)
    assert 0 < found.sampled_units < found.units
    assert abs(found.count.value - 39029188884) < found.count.high - found.count.low
    assert found.seconds.low < found.seconds.value < found.seconds.high


def test_an_estimate_extrapolates_where_units_are_too_long():
    found = ferz.estimate(26, seconds=0.02, threads=2, seed=1)
    assert (found.sampled_n, found.extrapolated) == (20, True)
    assert 0.3 < found.count.value / 22317699616364044 < 3


def test_json_has_the_logarithm_of_the_count():
    assert ferz.estimate(5).as_json()["log10"] == {"value": 1, "low": 1, "high": 1}
    assert ferz.estimate(3).as_json()["log10"] == {"value": None, "low": None, "high": None}


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (Puzzle(8, queens=["a1"]), {"method": "halves"}, "empty board"),
        (8, {"seconds": 0}, "more than 0"),
        (8, {"seconds": "1"}, "more than 0"),
        (8, {"method": "x"}, "method"),
        (8, {"seed": "x"}, "seed"),
    ],
)
def test_refusals(board, options, cause):
    with pytest.raises(InputError, match=cause):
        ferz.estimate(board, **options)
