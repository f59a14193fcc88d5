"""What a large count costs, for each split of the queens between the colours. Each is sampled by itself, on one thread.

A unit by rings takes minutes at N = 30. With `--quick`, only one join in four is run, and its time stands for four.
"""

import argparse
import time
from random import Random

from ferz import Puzzle
from ferz.counting import backends
from ferz.counting.estimating.estimate import in_short_batches
from ferz.counting.estimating.intervals import Interval
from ferz.counting.estimating.strata import StratifiedSample
from ferz.counting.methods import choice, forecast
from ferz.counting.plan import Job
from ferz.counting.worker import BatchResult
from ferz.kernels.colours.bounds import Axes
from ferz.kernels.colours.tabulator import Tabulator

SECONDS_PER_HOUR = 3600
JOINS_PER_SAMPLE = 4


class JoinSampler:
    """Stands in for a counter's `fill`."""

    def __init__(self, counter: Tabulator) -> None:
        self.turn = 0
        self.seconds_skipped = 0.0
        self._counter = counter
        counter.fill = self

    def __call__(self, colour: int, axes: Axes, start: int) -> None:
        self.turn += 1
        if self.turn % JOINS_PER_SAMPLE:
            return
        del self._counter.fill  # a join that is cut up calls it again
        started = time.thread_time()
        self._counter.fill(colour, axes, start)
        self.seconds_skipped += (JOINS_PER_SAMPLE - 1) * (time.thread_time() - started)
        self._counter.fill = self


def in_hours(seconds: Interval) -> str:
    return "{:.3g} ({:.3g} to {:.3g}) core-hours".format(*seconds.times(1 / SECONDS_PER_HOUR))


def measure(n: int, given: argparse.Namespace) -> None:
    whole_plan = choice.new_plan(Job("count", Puzzle(n)), given.method)
    plan = in_short_batches(whole_plan)
    worker = backends.cpu(plan)
    joins = JoinSampler(worker.counter) if given.quick and plan.name == "rings" else None
    rng = Random(given.seed)
    sample = StratifiedSample(plan, rng)
    deadline = time.monotonic() + given.seconds
    for batch in sample.batches(lambda: time.monotonic() < deadline, forecast.core_seconds(plan) / plan.batches):
        if joins:
            joins.turn, joins.seconds_skipped = rng.randrange(JOINS_PER_SAMPLE), 0
        started = time.thread_time()
        result = worker.count(batch)
        seconds = time.thread_time() - started + (joins.seconds_skipped if joins else 0)
        sample.add(BatchResult(batch, result, seconds))

    print(f"N = {n} by {plan.name}: {in_hours(sample.total(lambda outcome: outcome.seconds))}", flush=True)
    for stratum in sample.strata:
        queens = 2 * plan.units_in(stratum.batches[-1] - len(stratum.batches) // 2)[0].even_rows[0].bit_count() - n % 2
        longest = max(outcome.seconds for outcome in stratum.outcomes) * plan.batches / whole_plan.batches
        cost = in_hours(stratum.total(lambda outcome: outcome.seconds))
        print(f"  {queens} and {n - queens}: {cost}, {stratum.drawn} samples, batches of up to {longest:.3g} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="+", type=int)
    parser.add_argument("--method", choices=["auto", "colours", "rings"], default="auto")
    parser.add_argument("--seconds", type=float, default=60, help="for each size")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    for size in arguments.sizes:
        measure(size, arguments)
