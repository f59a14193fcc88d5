"""Estimates with 95% intervals, of a total from a sample or of a mean from independent runs; and how they print."""

import math
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

_LOG10_OF_LARGEST_FLOAT = math.log10(sys.float_info.max)
_MIN_EFFECTIVE_RUNS = 10
_EFFECTIVE_RUNS_PER_ROOT = 1.5  # of the number of runs: a few dozen among thousands are a sign of a long tail too
_TAIL_PROBABILITY = 0.025  # above the interval, and below it

_LABEL_WIDTH = 22
_SMALLEST_WITH_AN_EXPONENT = 1e9


class Interval(NamedTuple):
    """An estimate and its 95% interval."""

    value: float
    low: float
    high: float

    def times(self, factor: float) -> "Interval":
        return Interval(self.value * factor, self.low * factor, self.high * factor)

    def plus(self, amount: float) -> "Interval":
        return Interval(self.value + amount, self.low + amount, self.high + amount)

    def widened(self, factor: float) -> "Interval":
        return Interval(self.value, self.low / factor, self.high * factor)

    def within(self, least: float, most: float) -> "Interval":
        return Interval(*(min(max(amount, least), most) for amount in self))

    def log10(self) -> "Interval":
        return Interval(*(math.log10(amount) if amount else -math.inf for amount in self))

    def power_of_ten(self) -> "Interval":
        """Past a float's range, it is infinite."""
        return Interval(*(10**amount if amount < _LOG10_OF_LARGEST_FLOAT else math.inf for amount in self))

    def as_json(self) -> dict[str, float | None]:
        """JSON has no infinity."""
        return {name: amount if math.isfinite(amount) else None for name, amount in self._asdict().items()}


def shuffled(size: int, rng: Random) -> Iterator[int]:
    """A random order of `range(size)`, made only as far as it is read."""
    moved: dict[int, int] = {}
    for at in range(size):
        other = rng.randrange(at, size)
        yield moved.get(other, other)
        moved[other] = moved.get(at, at)


def total_from(sample: Sequence[float], population: int) -> Interval:
    """The sum of `population` terms, of which `sample` was drawn at random without replacement."""
    if len(sample) == population:
        return Interval(sum(sample), sum(sample), sum(sample))

    def total_and_margin(terms: Sequence[float]) -> tuple[float, float]:
        share_unseen = 1 - len(sample) / population
        standard_error = population * statistics.stdev(terms) * math.sqrt(share_unseen / len(sample))
        return population * statistics.fmean(terms), _students_t(len(sample) - 1) * standard_error

    total, margin = total_and_margin(sample)
    # Terms are skewed, so the upper end allows for a large one that was missed, by taking the largest twice.
    return Interval(total, max(0, total - margin), sum(total_and_margin([*sample, max(sample)])))


def sum_of(independent: Sequence[Interval]) -> Interval:
    total = sum(each.value for each in independent)
    below = math.hypot(*(each.value - each.low for each in independent))
    above = math.hypot(*(each.high - each.value for each in independent))
    return Interval(float(total), total - below, total + above)


def log10_of_mean(log10s: Sequence[float]) -> Interval:
    """The expectation of independent runs that are never negative and not all 0. Everything is in logarithms.

    If a few runs carry nearly all of the sum, their spread says nothing of the larger ones that were missed. `high` is
    then infinite, and `low` is from Markov's inequality, which needs no spread.
    """
    largest = max(log10s)
    runs = [10 ** (log10 - largest) for log10 in log10s]
    mean = statistics.fmean(runs)
    effective_runs = math.fsum(runs) ** 2 / math.fsum(run**2 for run in runs)  # Kish's effective sample size
    if effective_runs < max(_MIN_EFFECTIVE_RUNS, _EFFECTIVE_RUNS_PER_ROOT * math.sqrt(len(runs))):
        return Interval(mean, mean * _TAIL_PROBABILITY, math.inf).log10().plus(largest)
    # Runs are skewed, so a sample that lacks a rare large one is both too low and too sure of itself.
    # The upper end allows for that, by taking the largest run twice.
    padded = [*runs, max(runs)]
    low = mean / _error_factor(runs)
    high = statistics.fmean(padded) * _error_factor(padded)
    return Interval(mean, low, high).log10().plus(largest)


def _error_factor(runs: Sequence[float]) -> float:
    """Student's interval for the logarithm of their mean, which is nearer to normal than the mean is."""
    relative_error = statistics.stdev(runs) / statistics.fmean(runs) / math.sqrt(len(runs))
    return math.exp(_students_t(len(runs) - 1) * relative_error)


def _students_t(degrees_of_freedom: int) -> float:
    """Its 97.5th percentile, by a series that is within 1% from 3 degrees of freedom up."""
    return 1.96 + 2.4 / degrees_of_freedom + 3 / degrees_of_freedom**2


def line(label: str, text: str) -> str:
    return f"{label:<{_LABEL_WIDTH}}{text}"


def interval_line(label: str, interval: Interval, in_words: Callable[[float], str]) -> str:
    value, low, high = map(in_words, interval)
    return line(label, f"{value}  (95%: {low} to {high})")


def count_in_words(count: float) -> str:
    return f"{count:,.0f}" if count < _SMALLEST_WITH_AN_EXPONENT else f"{count:.3e}"


def power_of_ten_in_words(log10: float) -> str:
    """As `count_in_words`, for a count that may be past a float's range."""
    if log10 < sys.float_info.max_10_exp:
        return count_in_words(10**log10)
    exponent = math.floor(log10)
    digits, _, carry = f"{10 ** (log10 - exponent):.3e}".partition("e")  # 9.9999 rounds to 1.000e+01
    return f"{digits}e+{exponent + int(carry)}"
