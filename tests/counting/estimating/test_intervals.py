import math
from random import Random

import pytest

from ferz.counting.estimating.intervals import log10_of_mean, power_of_ten_in_words


@pytest.mark.parametrize(
    ("spread", "runs", "least", "most"),
    [(0.2, 30, 0.93, 0.98), (0.7, 30, 0.93, 0.98), (0.7, 200, 0.93, 0.98), (1.5, 30, 0.9, 1), (3, 200, 0.9, 1)],
)
def test_intervals_cover_the_mean_of_skewed_runs(spread, runs, least, most):
    rng = Random(1)
    trials = 1000
    log10_of_one = -(spread**2) / 2 / math.log(10)  # of the median, when a lognormal's mean is 1
    intervals = [
        log10_of_mean([rng.gauss(5000 + log10_of_one, spread / math.log(10)) for _ in range(runs)])
        for _ in range(trials)
    ]
    assert least <= sum(low <= 5000 <= high for _, low, high in intervals) / trials <= most


def test_runs_that_reach_nothing_count_as_zero():
    assert log10_of_mean([2, -math.inf] * 50).power_of_ten().value == pytest.approx(50)


def test_a_few_large_runs_give_only_a_lower_bound():
    interval = log10_of_mean([3, 3, *[-math.inf] * 98])
    assert interval.power_of_ten() == pytest.approx((20, 0.5, math.inf))


@pytest.mark.parametrize(
    ("log10", "words"),
    [
        (math.log10(14200), "14,200"),
        (20.5, "3.162e+20"),
        (308.5, "3.162e+308"),
        (2157, "1.000e+2157"),
        (2157.999999, "1.000e+2158"),
    ],
)
def test_counts_print_past_the_range_of_a_float(log10, words):
    assert power_of_ten_in_words(log10) == words
