"""Handing batches to a pool, in tasks of a size that keeps it busy and still answers promptly."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import islice
from typing import Protocol

from ferz.counting.backends.worker import Outcome, Reply, Task
from ferz.counting.engine.flights import Clock, Flight, InAnyOrder, InOrder
from ferz.counting.engine.pace import Capacity, Pace, Throttle

_REAL_TIME = Clock()


class Pool(Protocol):
    """Somewhere to run tasks."""

    def capacity(self) -> Capacity:
        """This raises if the pool is broken."""

    def submit(self, task: Task) -> Future[Reply]: ...

    def reply(self, future: Future[Reply], task: Task) -> Reply:
        """What a finished task gave. One that was lost with its worker is handed back whole."""

    def batches_under_way(self) -> float:
        """Batches, and fractions of one, that are done but not yet replied."""

    def close(self) -> None:
        """Abandon the tasks in flight."""


def drive(
    pool: Pool, batches: Iterable[int], total: int, *, in_order: bool, clock: Clock = _REAL_TIME
) -> Iterator[list[Outcome]]:
    """Run the `total` batches and yield their outcomes; at least every tick, if only an empty list."""
    waiting = iter(batches)
    still_waiting = total
    flights = InOrder() if in_order else InAnyOrder(clock)
    pace = Pace()
    throttle = Throttle()

    def launch(task: Task) -> Flight:
        throttle.count_a_task(clock.now(), capacity)
        return Flight(pool.submit(task), task)

    while True:
        capacity = pool.capacity()
        # The throttle never holds back the only task, so that no flights means no more batches.
        while not flights or (len(flights) < capacity.slots and throttle.allows_a_task(clock.now())):
            taken = list(islice(waiting, pace.batches_for_a_task(still_waiting, capacity)))
            if not taken:
                break
            still_waiting -= len(taken)
            flights.add(launch(Task(taken, pace.seconds)))
        if not flights:
            return
        outcomes: list[Outcome] = []
        for future, task in flights.landed():
            reply = pool.reply(future, task)
            outcomes += reply.outcomes
            pace.allow_more_time(capacity)
            if reply.rest:
                flights.put_back(launch(reply.rest._replace(seconds=pace.seconds)))
        if outcomes:
            pace.learn_from(outcomes)
        yield outcomes
