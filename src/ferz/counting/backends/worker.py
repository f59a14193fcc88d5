"""What a back end gives the engine: a worker, which turns batches into outcomes."""

import platform
import time
from collections.abc import Callable
from typing import NamedTuple

from ferz.counting.plans.plan import AnyPlan
from ferz.solving.walks import Walk

HOST = platform.node()

IsWanted = Callable[[], bool]
"""Whether anybody still waits for a task. It is how one task is given up on a worker that goes on with others."""


def always() -> bool:
    return True


class Task(NamedTuple):
    """Some batches to run. After `seconds` a worker starts no more of them, and hands back the rest."""

    batches: list[int]
    seconds: float
    paused: Walk | None = None
    """The search of a list's first batch, if that is part way through."""

    def rest(self, finished: int, paused: Walk | None = None) -> "Task | None":
        """What is left after so many batches."""
        if finished == len(self.batches):
            return None
        return Task(self.batches[finished:], self.seconds, paused)


class Outcome(NamedTuple):
    batch: int
    result: int
    """The subtotal of a count, or how many solutions `picks` holds."""
    seconds: float
    host: str
    picks: bytes = b""
    finished: bool = True
    """A list's batch may come in several outcomes, of which only the last is finished."""
    spot_results: tuple[int, ...] = ()
    """Those of the units that `Plan.spot_numbers` names."""


class Subtotals(NamedTuple):
    of_the_batch: int
    of_the_spots: tuple[int, ...] = ()


class Reply(NamedTuple):
    outcomes: list[Outcome]
    rest: Task | None


class Worker:
    """Runs the tasks of one plan, on any number of threads at once. Making one may load kernels, and proves them."""

    releases_the_gil = True
    is_stopped = False

    def count(self, batch: int) -> int | None:
        """A batch's subtotal, or None if the worker was stopped first."""
        raise NotImplementedError

    def subtotals(self, batch: int, is_wanted: IsWanted) -> Subtotals | None:
        """All that a ledger records of a batch. A worker whose batches are long gives up on one that is not wanted."""
        subtotal = self.count(batch)
        return None if subtotal is None else Subtotals(subtotal)

    def run(self, task: Task, is_wanted: IsWanted = always) -> Reply:
        outcomes: list[Outcome] = []
        deadline = time.perf_counter() + task.seconds
        for batch in task.batches:
            started = time.perf_counter()
            if outcomes and (started > deadline or not is_wanted()):
                break
            counted = self.subtotals(batch, is_wanted)
            if counted is None:
                break
            seconds = time.perf_counter() - started
            outcomes.append(Outcome(batch, counted.of_the_batch, seconds, HOST, spot_results=counted.of_the_spots))
        return Reply(outcomes, task.rest(len(outcomes)))

    def batches_under_way(self) -> float:
        """How much of the running batches is done, where a batch is long enough for that to matter."""
        return 0

    def stop(self) -> None:
        self.is_stopped = True


BackEnd = Callable[[AnyPlan], Worker]
