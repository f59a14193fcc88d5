"""Measuring how long a count would take here, by running a random sample of the count's units.

A board that has no such units to sample goes to `count_estimate`, for its count alone.
"""

import math
import time
from contextlib import closing
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any, SupportsIndex

from ferz.board.published import expected_solutions
from ferz.board.puzzle import Puzzle, as_puzzle, whole_number
from ferz.board.rules import check_is_classic
from ferz.cores import thread_count
from ferz.counting.backends import back_end_for
from ferz.counting.engine.loop import run_batches
from ferz.counting.engine.pools import ThreadPool
from ferz.counting.estimating.count_estimate import MONTE_CARLO, CountEstimate, estimate_count
from ferz.counting.estimating.intervals import Interval, count_in_words, interval_line
from ferz.counting.estimating.strata import StratifiedSample
from ferz.counting.methods import choice, forecast
from ferz.counting.methods.triangles import TrianglesPlan
from ferz.counting.plan import AnyPlan, Job
from ferz.errors import InputError, one_of
from ferz.watch import Listener, Watch
from ferz.wording import counted, duration

ESTIMATE_METHODS = (*(method for method in choice.methods() if method != TrianglesPlan.name), MONTE_CARLO)

_MAX_SIZE = 1_000
_ENOUGH_SAMPLES = 16  # a board is sampled only if the time should hold so many of its batches
_LARGEST_ALWAYS_SAMPLED = 20
_TINY_SIZE = 2  # every plan has such a board
_SECONDS_PER_SAMPLE = 0.004  # shorter units are timed in runs
# How far off each size of extrapolation may be.
_TIME_ERROR_FACTOR = 1.2
_COUNT_ERROR_FACTOR = 1.01
_SECONDS_PER_HOUR = 3600


@dataclass(frozen=True)
class Estimate:
    """What a count would cost and find. Each interval has a `value`, and the `low` and `high` of its 95% range."""

    n: int
    method: str
    sampled_n: int
    """Less than `n` if the figures are extrapolated."""
    units: int
    sampled_units: int
    threads: int
    seconds: Interval
    core_hours: Interval
    count: Interval

    @property
    def extrapolated(self) -> bool:
        return self.sampled_n < self.n

    @property
    def log10(self) -> Interval:
        """Of the count."""
        return self.count.log10()

    def as_json(self) -> dict[str, Any]:
        intervals = {name: value.as_json() for name, value in vars(self).items() if isinstance(value, Interval)}
        return vars(self) | intervals | {"extrapolated": self.extrapolated, "log10": self.log10.as_json()}

    def __str__(self) -> str:
        sample = f"{self.sampled_units:,} of the {counted(self.units, 'unit')} of N = {self.sampled_n}"
        source = f"N = {self.n}, from {sample}."
        if self.extrapolated:
            source = f"N = {self.n}, extrapolated from {sample}: its own units are too long to sample in that time."
        lines = [
            source,
            interval_line(f"time on {counted(self.threads, 'thread')}", self.seconds, duration),
            interval_line("core-hours", self.core_hours, _hours_in_words),
            interval_line("expected count", self.count, count_in_words),
        ]
        return "\n".join(lines)


def _hours_in_words(hours: float) -> str:
    return f"{hours:,.0f}" if hours >= 100 else f"{hours:.3g}"


def estimate(
    n: SupportsIndex | Puzzle,
    *,
    method: str = "auto",
    seconds: float = 10,
    runs: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Estimate | CountEstimate:
    """Sample for about `seconds`. An empty board that ferz can count gives an `Estimate` of the count and its cost.

    Any other board or puzzle up to N = 1,000 gives a `CountEstimate`, as does the method "monte-carlo". That takes
    `runs` in place of a time, and then the same `seed` gives the same result.

    >>> estimate(12).count.value
    14200.0
    >>> round(estimate(200, runs=30, seed=1).log10.value)
    293
    """
    puzzle = as_puzzle(n)
    check_is_classic(puzzle.rules, "an estimate")
    if puzzle.n > _MAX_SIZE:
        raise InputError(f"a count can be estimated up to N = {_MAX_SIZE:,}, not {puzzle.n:,}")
    one_of(ESTIMATE_METHODS, method, "the method")
    if not isinstance(seconds, Real) or not 0 < seconds < math.inf:
        raise InputError(f"the time to sample for must be more than 0 seconds, not {seconds!r}")
    threads = thread_count(threads)
    seed = None if seed is None else whole_number(seed, "the seed")
    watch = Watch(progress, timeout=timeout)
    obstacle = _why_not_by_units(puzzle, runs)
    if method == MONTE_CARLO or (method == choice.AUTO and obstacle):
        return estimate_count(puzzle, seconds, runs, threads, seed, watch)
    if obstacle:
        raise InputError(f"the method {method} {obstacle}; leave it out, or use {MONTE_CARLO}")
    return _estimate_by_units(puzzle, choice.checked_method(method), seconds, threads, Random(seed), watch)


def _why_not_by_units(puzzle: Puzzle, runs: int | None) -> str | None:
    """What keeps a sample of a count's units from answering, if anything does."""
    if not puzzle.is_plain:
        return "estimates an empty board, not a puzzle"
    if puzzle.n > choice.MAX_EMPTY_SIZE:
        return f"estimates up to N = {choice.MAX_EMPTY_SIZE}, not {puzzle.n:,}"
    if runs is not None:
        return "samples for a time, not for a number of runs"
    return None


def _estimate_by_units(
    puzzle: Puzzle, method: str, seconds: float, threads: int, rng: Random, watch: Watch
) -> Estimate:
    whole_plan = choice.new_plan(Job("count", puzzle), method)
    plan = _plan_to_sample(whole_plan, seconds * threads)
    sample = StratifiedSample(plan, rng)
    start_up_seconds = take_sample(sample, plan, seconds, threads, watch)

    sampled_n = plan.job.puzzle.n
    sizes_short = puzzle.n - sampled_n
    growth_of_count = expected_solutions(puzzle.n) / expected_solutions(sampled_n) if sizes_short else 1
    growth_of_time = forecast.core_seconds(whole_plan) / forecast.core_seconds(plan) if sizes_short else 1
    core_seconds = sample.total(lambda outcome: outcome.seconds)
    core_seconds = core_seconds.times(growth_of_time).widened(_TIME_ERROR_FACTOR**sizes_short)
    count = sample.total(lambda outcome: outcome.result)
    outcomes = [outcome for stratum in sample.strata for outcome in stratum.outcomes]
    return Estimate(
        n=puzzle.n,
        method=plan.name,
        sampled_n=sampled_n,
        units=len(plan.units),
        sampled_units=sum(len(plan.unit_numbers_in(outcome.batch)) for outcome in outcomes),
        threads=threads,
        seconds=core_seconds.times(1 / threads).plus(start_up_seconds),
        core_hours=core_seconds.times(1 / _SECONDS_PER_HOUR),
        count=count.times(growth_of_count).widened(_COUNT_ERROR_FACTOR**sizes_short),
    )


def _plan_to_sample(plan: AnyPlan, core_seconds: float) -> AnyPlan:
    """The board's plan, or a smaller board's if its units are too long."""
    n = plan.job.puzzle.n
    sampled = in_short_batches(plan)
    seconds_per_batch = forecast.core_seconds(plan) / max(1, sampled.batches)
    if n > _LARGEST_ALWAYS_SAMPLED and _ENOUGH_SAMPLES * seconds_per_batch > core_seconds:
        return _plan_to_sample(_on_another_board(plan, n - 2), core_seconds)  # odd and even boards differ
    return sampled


def in_short_batches(plan: AnyPlan) -> AnyPlan:
    """Those give more to sample. They stay long enough for their units to share as much work as in a count."""
    most = max(plan.batches, len(plan.units) // plan.units_at_once)
    return plan.recut(min(most, 1 + int(forecast.core_seconds(plan) / _SECONDS_PER_SAMPLE)))


def _on_another_board(plan: AnyPlan, n: int) -> AnyPlan:
    return type(plan)(Job("count", Puzzle(n)))


def take_sample(sample: StratifiedSample, plan: AnyPlan, seconds: float, threads: int, watch: Watch) -> float:
    """Run batches into `sample` for about `seconds`. Return how many more it took to get ready."""
    back_end = back_end_for(plan)
    watch.begin("Getting ready")
    watch.run_in_thread(lambda: back_end(_on_another_board(plan, _TINY_SIZE)))  # a compile is no part of a count

    def share_of_the_time() -> float:
        return (time.monotonic() - ready_at) / seconds

    started_at = time.monotonic()
    pool = ThreadPool(lambda: back_end(plan), threads, watch)
    ready_at = time.monotonic()
    batches = sample.batches(lambda: share_of_the_time() < 1, forecast.core_seconds(plan) / max(1, plan.batches))
    outcomes = run_batches(pool, batches, plan.batches, watch, stage="Sampling", share_done=share_of_the_time)
    with closing(outcomes):
        for outcome in outcomes:
            sample.add(outcome)
    return ready_at - started_at
