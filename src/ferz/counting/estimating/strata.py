"""A random sample of a plan's batches, in which each stratum has an equal share of the time.

The lopsided splits of a large board have few units and take much of its time, and most of that in rare ones. A plain
sample would seldom meet those, and would be both too low and too sure of itself.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random

from ferz.counting.estimating.intervals import Interval, shuffled, sum_of, total_from
from ferz.counting.plan import AnyPlan
from ferz.counting.worker import BatchResult

# These are waited for, whatever the time.
_MIN_SAMPLES = 4
_MIN_SAMPLES_OF_A_LARGE_STRATUM = 10
_LARGE_SHARE = 0.2  # of the batches


class Stratum:
    def __init__(self, batches: range, out_of: int, rng: Random) -> None:
        self.batches = batches
        self.fewest = _MIN_SAMPLES_OF_A_LARGE_STRATUM if len(batches) > _LARGE_SHARE * out_of else _MIN_SAMPLES
        self.drawn = 0
        self.outcomes: list[BatchResult] = []
        self._seconds = 0.0
        self._order = shuffled(len(batches), rng)

    def draw(self) -> int:
        self.drawn += 1
        return self.batches[next(self._order)]

    def add(self, outcome: BatchResult) -> None:
        self.outcomes.append(outcome)
        self._seconds += outcome.seconds

    def seconds_given(self, guess_per_batch: float) -> float:
        """To its batches, finished or not. The guess counts as one more outcome, so a few quick ones decide little."""
        return self.drawn * (guess_per_batch + self._seconds) / (1 + len(self.outcomes))

    def total(self, measure: Callable[[BatchResult], float]) -> Interval:
        return total_from(list(map(measure, self.outcomes)), len(self.batches))


class StratifiedSample:
    def __init__(self, plan: AnyPlan, rng: Random) -> None:
        starts = {unit * plan.batches // len(plan.units) for unit in plan.stratum_starts() if plan.batches}
        self.strata = [Stratum(range(*ends), plan.batches, rng) for ends in pairwise([*sorted(starts), plan.batches])]

    def batches(self, has_time: Callable[[], bool], guess_per_batch: float) -> Iterator[int]:
        """The batches to run. Give each one's outcome to `add`: cutting off the slow ones would bias the sample."""

        def wants_more(stratum: Stratum) -> bool:
            return stratum.drawn < len(stratum.batches) and (stratum.drawn < stratum.fewest or has_time())

        while wanting := list(filter(wants_more, self.strata)):
            yield min(wanting, key=lambda stratum: stratum.seconds_given(guess_per_batch)).draw()

    def add(self, outcome: BatchResult) -> None:
        after = bisect_right(self.strata, outcome.batch, key=lambda stratum: stratum.batches.start)
        self.strata[after - 1].add(outcome)

    def total(self, measure: Callable[[BatchResult], float]) -> Interval:
        """Over all the plan's batches."""
        return sum_of([stratum.total(measure) for stratum in self.strata])
