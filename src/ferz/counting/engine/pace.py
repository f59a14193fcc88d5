"""How many batches go into a task, and how often one may be sent.

A task should be short, since a crash loses those in flight. But a cluster's scheduler passes on only so many tasks a
second, so the more threads it feeds, the longer each must last.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ferz.counting.worker import BatchResult

_MIN_TASK_SECONDS = 0.005
_USUAL_TASK_SECONDS = 0.3  # long enough that handing it to a thread costs nothing
_GROWTH = 1.5
_SHARE_FILLED = 0.5  # of a task's time, so that few tasks are handed back unfinished
_SHARE_OF_THE_RATE = 0.8  # the rest is for tasks that turn out short, or are sent again
_MIN_SECONDS_PER_BATCH = 1e-5
_BATCHES_REMEMBERED = 200
_SECONDS_OF_A_BURST = 1


class Capacity(NamedTuple):
    """What a pool can take just now."""

    threads: int
    slots: int
    """How many tasks to keep in flight."""
    tasks_per_second: float = math.inf


class Pace:
    """Tasks start small, so that first results come at once, and grow until handing them out holds no thread up."""

    def __init__(self) -> None:
        self.seconds = _MIN_TASK_SECONDS
        """The time that a task is given."""
        self._most_batches = 1
        self._seconds_per_batch = _MIN_SECONDS_PER_BATCH
        self._batches_seen = 0

    def batches_for_a_task(self, waiting: int, capacity: Capacity) -> int:
        # Near the end tasks shrink again, so that no thread is left to finish a long one alone.
        fair_share = waiting // (2 * capacity.slots)
        return max(1, min(self._most_batches, max(fair_share, self._fewest_batches(waiting, capacity))))

    def _fewest_batches(self, waiting: int, capacity: Capacity) -> int:
        """The fewest batches that a task may hold without leaving threads waiting for the scheduler.

        If r tasks are sent each second, and all are to end together t seconds from now, they hold r * t**2 / 2 seconds
        of work. So the work that waits tells t, which is how long the next one may last.
        """
        work = waiting * self._seconds_per_batch
        seconds_to_the_end = math.sqrt(2 * work / capacity.tasks_per_second)
        return int(seconds_to_the_end / self._seconds_per_batch)

    def allow_more_time(self, capacity: Capacity) -> None:
        seconds_to_feed_all = capacity.threads / (_SHARE_OF_THE_RATE * capacity.tasks_per_second)
        longest = max(_USUAL_TASK_SECONDS, seconds_to_feed_all / _SHARE_FILLED)
        self.seconds = min(_GROWTH * self.seconds, longest)

    def learn_from(self, outcomes: Sequence[BatchResult]) -> None:
        mean_seconds = sum(outcome.seconds for outcome in outcomes) / len(outcomes) + _MIN_SECONDS_PER_BATCH
        self._batches_seen = min(self._batches_seen, _BATCHES_REMEMBERED) + len(outcomes)
        weight = len(outcomes) / self._batches_seen
        self._seconds_per_batch += weight * (mean_seconds - self._seconds_per_batch)
        filling = math.ceil(_SHARE_FILLED * self.seconds / self._seconds_per_batch)
        self._most_batches = min(2 * self._most_batches, filling)


class Throttle:
    """Holds tasks back from a scheduler that is busy. In its queue they would keep the size of an earlier guess."""

    def __init__(self) -> None:
        self._busy_until = -math.inf

    def allows_a_task(self, now: float) -> bool:
        return self._busy_until < now + _SECONDS_OF_A_BURST

    def count_a_task(self, now: float, capacity: Capacity) -> None:
        self._busy_until = max(self._busy_until, now) + 1 / capacity.tasks_per_second
