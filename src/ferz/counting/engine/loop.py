"""The one way to run batches: for a count, a list, an estimate or an audit; here or on a cluster."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing
from itertools import islice
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ferz.counting.engine.pace import Pace, Throttle
from ferz.counting.engine.pools import Pool
from ferz.counting.worker import BatchResult, Task, TaskResult
from ferz.watch import TICK_SECONDS, Watch, check_is_not_forked

DoneQueue = SimpleQueue[Future[TaskResult]]


class _Submitted(NamedTuple):
    future: Future[TaskResult]
    task: Task


class Clock:
    """Real time. A simulation passes its own."""

    def now(self) -> float:
        return time.monotonic()

    def next_done(self, done: DoneQueue, seconds: float) -> Future[TaskResult] | None:
        try:
            return done.get(timeout=seconds)
        except Empty:
            return None


def run_batches(
    pool: Pool,
    batches: Iterable[int],
    total: int,
    watch: Watch,
    *,
    stage: str,
    done_before: int = 0,
    in_order: bool = False,
    share_done: Callable[[], float] = lambda: 0,
    on_tick: Callable[[], None] | None = None,
) -> Generator[BatchResult, None, None]:
    """Give the outcomes of `batches` as they come, and report progress. Closing this abandons the work under way.

    The whole work has `total` batches, of which an earlier run did `done_before`. Work that may end before its batches
    do says with `share_done` how near that end is. `on_tick` is called often, even while no outcome comes.
    """
    done = done_before
    shown = 0.0
    this_process = os.getpid()
    with closing(pool):
        watch.begin(stage)
        for outcomes in drive(pool, batches, total - done, Clock(), in_order=in_order):
            for outcome in outcomes:
                yield outcome
                check_is_not_forked(this_process)
                if outcome.finished:
                    done += 1
            if on_tick:
                on_tick()
            reached = max(done + pool.batches_under_way(), share_done() * total)
            shown = min(max(shown, reached), total)  # progress never goes back
            watch.advance(shown, total)


def drive(
    pool: Pool, batches: Iterable[int], total: int, clock: Clock, *, in_order: bool
) -> Iterator[list[BatchResult]]:
    """Keep a pool busy with `total` batches, and yield their outcomes; at least every tick, if only an empty list."""
    waiting = iter(batches)
    still_waiting = total
    pending = _PendingInOrder() if in_order else _PendingInAnyOrder(clock)
    pace = Pace()
    throttle = Throttle()

    def submit(task: Task) -> _Submitted:
        throttle.count_a_task(clock.now(), capacity)
        return _Submitted(pool.submit(task), task)

    while True:
        capacity = pool.capacity()
        # The throttle never holds back the only task, so that nothing pending means no more batches.
        while not pending or (len(pending) < capacity.slots and throttle.allows_a_task(clock.now())):
            taken = list(islice(waiting, pace.batches_for_a_task(still_waiting, capacity)))
            if not taken:
                break
            still_waiting -= len(taken)
            pending.add(submit(Task(taken, pace.seconds)))
        if not pending:
            return
        outcomes: list[BatchResult] = []
        for future, task in pending.pop_done():
            reply = pool.reply(future, task)
            outcomes += reply.outcomes
            pace.allow_more_time(capacity)
            if reply.rest:
                pending.put_back(submit(reply.rest._replace(seconds=pace.seconds)))
        if outcomes:
            pace.learn_from(outcomes)
        yield outcomes


class _PendingInAnyOrder:
    """A cluster has tens of thousands of tasks pending, so finding those that are done looks at no others."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks: dict[Future[TaskResult], Task] = {}
        self._done: DoneQueue = SimpleQueue()

    def __len__(self) -> int:
        return len(self._tasks)

    def add(self, submitted: _Submitted) -> None:
        self._tasks[submitted.future] = submitted.task
        submitted.future.add_done_callback(self._done.put)

    def put_back(self, submitted: _Submitted) -> None:
        self.add(submitted)

    def pop_done(self) -> list[_Submitted]:
        """Take out those that are done, after waiting up to a tick for one."""
        first = self._clock.next_done(self._done, TICK_SECONDS)
        if first is None:
            return []
        others = [self._done.get() for _ in range(self._done.qsize())]
        return [_Submitted(future, self._tasks.pop(future)) for future in (first, *others)]


class _PendingInOrder:
    def __init__(self) -> None:
        self._queue: deque[_Submitted] = deque()

    def __len__(self) -> int:
        return len(self._queue)

    def add(self, submitted: _Submitted) -> None:
        self._queue.append(submitted)

    def put_back(self, submitted: _Submitted) -> None:
        """What a task left keeps its place."""
        self._queue.appendleft(submitted)

    def pop_done(self) -> list[_Submitted]:
        """Take out the first, if it is done within a tick."""
        is_done = wait([self._queue[0].future], TICK_SECONDS).done
        return [self._queue.popleft()] if is_done else []
