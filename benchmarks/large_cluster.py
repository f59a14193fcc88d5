"""How busy a count keeps a large Dask cluster, by simulation: the engine's own `drive`, in simulated time.

The scheduler of the model passes on one task at a time, 170 a second, to whichever core is free first. A batch takes
the mean time, times a random factor. No worker dies, and the network takes no time.
"""

import heapq
import math
from concurrent.futures import Future
from itertools import count
from random import Random
from typing import NamedTuple

from ferz import Puzzle
from ferz.counting.engine.dask import capacity_of
from ferz.counting.engine.loop import Clock, DoneQueue, drive
from ferz.counting.engine.pace import Capacity
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.plan import Job
from ferz.counting.worker import BatchResult, Task, TaskResult
from ferz.wording import duration

TASKS_PER_SECOND = 170
CORE_HOURS = {26: 53, 28: 2800, 30: 140_000}  # from `splits.py`
SECONDS_PER_HOUR = 3600
CORES = 100, 1000, 10_000
SLOWEST_TO_QUICKEST = 5
LONGEST_RUN = 200_000  # seconds. The engine wakes ten times in each, so a longer one is slow to simulate
ROW = "{:>2} {:>8} {:>13} {:>7} {:>13} {:>13} {:>6} {:>6}"


class Run(NamedTuple):
    seconds: float
    share_used: float
    """Of the cores' time, from the first task to the last reply."""
    longest_task: float
    """In seconds. It is the most that a crash loses of one core's work."""
    batches_run: list[int]


class Cluster(Clock):
    """A pool, and the clock that it runs by."""

    def __init__(self, cores: int, batch_seconds: list[float]) -> None:
        self.longest_task = 0.0
        self._batch_seconds = batch_seconds
        self._now = 0.0
        self._scheduler_free_at = 0.0
        self._cores_free_at = [0.0] * cores
        self._landings: list[tuple[float, int, Future[TaskResult], TaskResult]] = []
        self._serial_numbers = count()

    def now(self) -> float:
        return self._now

    def next_done(self, arrivals: DoneQueue, seconds: float) -> Future[TaskResult] | None:
        if self._landings[0][0] > self._now + seconds:
            self._now += seconds
            return None
        self._now, _, future, reply = heapq.heappop(self._landings)
        future.set_result(reply)
        return arrivals.get()

    def capacity(self) -> Capacity:
        return capacity_of(len(self._cores_free_at))

    def submit(self, task: Task) -> Future[TaskResult]:
        # Passing a task on takes the scheduler's time once a core is free, so a queue of tasks buys no burst.
        started = max(self._now, self._scheduler_free_at, self._cores_free_at[0]) + 1 / TASKS_PER_SECOND
        self._scheduler_free_at = started
        outcomes = []
        seconds = 0.0
        for batch in task.batches:
            if seconds > task.seconds:
                break
            outcomes.append(BatchResult(batch, 0, self._batch_seconds[batch]))
            seconds += self._batch_seconds[batch]
        self.longest_task = max(self.longest_task, seconds)
        heapq.heapreplace(self._cores_free_at, started + seconds)
        future: Future[TaskResult] = Future()
        reply = TaskResult(outcomes, task.rest(len(outcomes)))
        heapq.heappush(self._landings, (started + seconds, next(self._serial_numbers), future, reply))
        return future

    def reply(self, future: Future[TaskResult], task: Task) -> TaskResult:
        return future.result()


def simulate(cores: int, batches: int, seconds_per_batch: float) -> Run:
    rng = Random(0)
    factors = [SLOWEST_TO_QUICKEST ** rng.random() for _ in range(batches)]
    scale = seconds_per_batch * batches / sum(factors)
    cluster = Cluster(cores, [scale * factor for factor in factors])
    replies = drive(cluster, range(batches), batches, cluster, in_order=False)
    batches_run = [outcome.batch for outcomes in replies for outcome in outcomes]
    share_used = batches * seconds_per_batch / (cores * cluster.now())
    return Run(cluster.now(), share_used, cluster.longest_task, batches_run)


def best_share(cores: int, core_seconds: float) -> float:
    """What no sizing of tasks can beat: each core must wait for its first task, and then all end together."""
    seconds_to_start_all = cores / TASKS_PER_SECOND
    if core_seconds < cores * seconds_to_start_all / 2:  # it is over before they have all started
        seconds = math.sqrt(2 * core_seconds / TASKS_PER_SECOND)
    else:
        seconds = core_seconds / cores + seconds_to_start_all / 2
    return core_seconds / (cores * seconds)


def main() -> None:
    print(ROW.format("N", "batches", "a batch", "cores", "run", "longest task", "used", "limit"))
    for n, core_hours in CORE_HOURS.items():
        plan = RingsPlan(Job("count", Puzzle(n)))
        core_seconds = core_hours * SECONDS_PER_HOUR
        seconds_per_batch = core_seconds / plan.batches
        for cores in CORES:
            if core_seconds / cores > LONGEST_RUN:
                continue
            run = simulate(cores, plan.batches, seconds_per_batch)
            job = n, f"{plan.batches:,}", duration(seconds_per_batch), f"{cores:,}"
            times = duration(run.seconds), duration(run.longest_task)
            shares = f"{run.share_used:.1%}", f"{best_share(cores, core_seconds):.1%}"
            print(ROW.format(*job, *times, *shares), flush=True)


if __name__ == "__main__":
    main()
