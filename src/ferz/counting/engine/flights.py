"""The tasks in flight. A cluster has tens of thousands, so finding those that have landed looks at no others."""

import time
from collections import deque
from concurrent.futures import Future, wait
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ferz.counting.backends.worker import Reply, Task
from ferz.watch import TICK

Arrivals = SimpleQueue[Future[Reply]]


class Flight(NamedTuple):
    future: Future[Reply]
    task: Task


class Clock:
    """Real time. A simulation passes its own."""

    def now(self) -> float:
        return time.monotonic()

    def next_arrival(self, arrivals: Arrivals, seconds: float) -> Future[Reply] | None:
        try:
            return arrivals.get(timeout=seconds)
        except Empty:
            return None


class InAnyOrder:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks: dict[Future[Reply], Task] = {}
        self._arrivals: Arrivals = SimpleQueue()

    def __len__(self) -> int:
        return len(self._tasks)

    def add(self, flight: Flight) -> None:
        self._tasks[flight.future] = flight.task
        flight.future.add_done_callback(self._arrivals.put)

    def put_back(self, flight: Flight) -> None:
        self.add(flight)

    def landed(self) -> list[Flight]:
        """Take out those that have landed, after waiting up to a tick for one."""
        first = self._clock.next_arrival(self._arrivals, TICK)
        if first is None:
            return []
        others = [self._arrivals.get() for _ in range(self._arrivals.qsize())]
        return [Flight(future, self._tasks.pop(future)) for future in (first, *others)]


class InOrder:
    def __init__(self) -> None:
        self._flights: deque[Flight] = deque()

    def __len__(self) -> int:
        return len(self._flights)

    def add(self, flight: Flight) -> None:
        self._flights.append(flight)

    def put_back(self, flight: Flight) -> None:
        """What a task left keeps its place."""
        self._flights.appendleft(flight)

    def landed(self) -> list[Flight]:
        """Take out the first, if it lands within a tick."""
        has_landed = wait([self._flights[0].future], TICK).done
        return [self._flights.popleft()] if has_landed else []
