import oracle
import pytest

import ferz
from ferz import InputError, Puzzle


@pytest.mark.parametrize("method", ["colours", "halves", "backtrack"])
def test_an_estimate_that_covers_everything_is_exact(method):
    estimate = ferz.estimate(15, seconds=60, method=method)
    assert estimate.method == method
    assert estimate.count == (oracle.TOTALS[15],) * 3
    assert "expected count        2,279,184  (95%: 2,279,184 to 2,279,184)" in str(estimate)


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
