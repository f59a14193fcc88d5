"""What a back end gives the engine: a worker, which turns batches into outcomes."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, tee
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ferz.counting.plan import AnyPlan, PackedSolutions
from ferz.solving.walks import STEPS_PER_SLICE, Walk

if TYPE_CHECKING:
    from ferz.counting.origin import Origin

IsWanted = Callable[[], bool]
"""Whether anybody still waits for a task. It is how one task is given up on a worker that goes on with others."""

Cell = tuple[int, ...]
"""A piece of a unit, so small that a plain search counts it quickly on any board."""


def always_wanted() -> bool:
    return True


class Task(NamedTuple):
    """Some batches to run. After `seconds` a worker starts no more of them, and hands back the rest."""

    batches: list[int]
    seconds: float
    paused: Walk | None = None
    """The search of a list's first batch, if that is part way through."""

    def batches_in_time(self, is_wanted: IsWanted) -> Iterator[int]:
        """The first batch, and each later one that is asked for in time."""
        deadline = time.perf_counter() + self.seconds
        for batch in self.batches:
            yield batch
            if time.perf_counter() > deadline or not is_wanted():
                return

    def rest(self, finished: int, paused: Walk | None = None) -> "Task | None":
        """What is left after so many batches."""
        if finished == len(self.batches):
            return None
        return Task(self.batches[finished:], self.seconds, paused)


class BatchResult(NamedTuple):
    """A computed batch."""

    batch: int
    result: int
    """The subtotal of a count, or how many solutions `picks` holds."""
    seconds: float
    picks: bytes = b""
    finished: bool = True
    """A list's batch may come in several outcomes, of which only the last is finished."""
    spot_results: tuple[int, ...] = ()
    """The results of the units that `Plan.spot_numbers` names."""
    origin: "Origin | None" = None
    """If another process computed it."""


class Subtotals(NamedTuple):
    """What a ledger records of a batch."""

    total: int
    spots: tuple[int, ...] = ()


class TaskResult(NamedTuple):
    """What a worker made of a task, and the part that it did not get to."""

    outcomes: list[BatchResult]
    rest: Task | None


class Worker:
    """Runs the tasks of one plan, on any number of threads at once. Making one may load kernels, and proves them."""

    releases_the_gil = True
    is_stopped = False

    def limit_memory(self, bytes_per_thread: int) -> None:
        """A pool calls this before the first task. A worker that needs little memory may ignore it."""

    def count(self, batch: int) -> int | None:
        """A batch's subtotal, or None if the worker was stopped first."""
        raise NotImplementedError

    def subtotals(self, batches: Iterable[int], is_wanted: IsWanted) -> Iterator[Subtotals]:
        """All that a ledger records of each batch, until a stop. A long batch is given up once it is not wanted."""
        for batch in batches:
            subtotal = self.count(batch)
            if subtotal is None:
                return
            yield Subtotals(subtotal)

    def run(self, task: Task, is_wanted: IsWanted = always_wanted) -> TaskResult:
        outcomes: list[BatchResult] = []
        started = time.perf_counter()
        results = self.subtotals(task.batches_in_time(is_wanted), is_wanted)
        for counted, batch in zip(results, task.batches, strict=False):
            finished = time.perf_counter()
            outcomes.append(BatchResult(batch, counted.total, finished - started, spot_results=counted.spots))
            started = finished
        return TaskResult(outcomes, task.rest(len(outcomes)))

    def search(self, walk: Walk, solutions_at_once: int = 0) -> Iterator[PackedSolutions]:
        """A walk's solutions, a few at a time, until it ends or the worker is stopped. With 0, they have no picks."""
        while not walk.finished and not self.is_stopped:
            yield PackedSolutions(*walk.advance(STEPS_PER_SLICE, solutions_at_once))

    def batches_under_way(self) -> float:
        """How much of the running batches is done, where a batch is long enough for that to matter."""
        return 0

    def stop(self) -> None:
        self.is_stopped = True


class SampledCount(NamedTuple):
    """A unit's result, and the solutions of some of its cells as they went into that result."""

    result: int
    in_cells: dict[Cell, int]


class UnitWorker(Worker):
    """Counts a batch one unit at a time, and so can give its spots and its progress."""

    def __init__(self, plan: AnyPlan) -> None:
        self.plan = plan
        self._share_done_by_thread: dict[int, float] = {}

    def count_unit(self, unit: Any) -> int | None:
        """A unit's result, or None if the worker was stopped first."""
        raise NotImplementedError

    def count_units(self, units: Iterable[Any]) -> Iterator[int | None]:
        """The result of each unit, as it is found. A worker may share work between neighbours."""
        return map(self.count_unit, units)

    def count_with_samples(self, unit: Any, cells: int, rng: Random) -> SampledCount | None:
        """Count a unit and, if this worker can tell its cells apart, also so many random cells of it."""
        result = self.count_unit(unit)
        return None if result is None else SampledCount(result, {})

    def count_cell(self, cell: Cell) -> int | None:
        """A cell's solutions. A plan's plain worker has this if its fast one tells cells apart."""
        raise NotImplementedError

    def count(self, batch: int) -> int | None:
        return next((counted.total for counted in self.subtotals([batch], always_wanted)), None)

    def subtotals(self, batches: Iterable[int], is_wanted: IsWanted) -> Iterator[Subtotals]:
        to_count, to_add_up = tee(batches)  # units may share work with those of the next batch
        results = self.count_units(chain.from_iterable(map(self.plan.units_in, to_count)))
        for batch in to_add_up:
            counted = self._add_up(batch, results, is_wanted)
            if counted is None:
                return
            yield counted

    def _add_up(self, batch: int, results: Iterator[int | None], is_wanted: IsWanted) -> Subtotals | None:
        numbers = self.plan.unit_numbers_in(batch)
        spots = self.plan.spot_numbers(batch)
        thread = threading.get_ident()
        subtotal = 0
        spot_results = []
        try:
            for done, number in enumerate(numbers, 1):
                result = next(results) if is_wanted() else None
                if result is None:
                    return None
                subtotal += result
                if number in spots:
                    spot_results.append(result)
                self._share_done_by_thread[thread] = done / len(numbers)
        finally:
            self._share_done_by_thread.pop(thread, None)
        return Subtotals(subtotal, tuple(spot_results))

    def batches_under_way(self) -> float:
        return sum(self._share_done_by_thread.copy().values())  # a copy, since other threads change it


BackEnd = Callable[[AnyPlan], Worker]
"""What computes plans: a function that makes the worker for one. Other processes get it by its name."""
