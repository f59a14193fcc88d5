"""Recomputing what some records of a ledger say, for as long as there is time."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from ferz.counting import backends
from ferz.counting.engine.loop import run_batches
from ferz.counting.engine.pools import ThreadPool
from ferz.counting.ledger.record import BatchRecord
from ferz.counting.plan import AnyPlan
from ferz.counting.worker import BackEnd, BatchResult, Cell, UnitWorker, Worker
from ferz.watch import Watch

_SHARE_FOR_PIECES = 0.3  # of the time for units
_CELLS_SAMPLED = 512
_CELLS_WITH_SOLUTIONS = 24
_EMPTY_CELLS = 8  # most faults leave an empty cell empty, but only these show a kernel that loses whole cells


class SearchedCell(NamedTuple):
    unit: int
    cell: Cell
    by_the_kernel: int
    by_plain_search: int


class SpotChecker(Worker):
    """Recounts single units by the fast back end, and some of their cells by the plain one.

    Its "batches" are the numbers of units. The cells that it searches gather in `searched`. With `in_pieces`, it
    counts only a random piece of each unit, for the sake of those cells.
    """

    def __init__(self, plan: AnyPlan, searched: list[SearchedCell], seed: int, in_pieces: bool = False) -> None:
        self._plan = plan
        self._in_pieces = in_pieces
        self._searched = searched
        self._seed = seed
        self._plain = backends.plain(plan)
        fast = backends.cpu(plan)
        self._fast = fast if isinstance(fast, UnitWorker) else self._plain
        self.releases_the_gil = self._fast.releases_the_gil

    def limit_memory(self, bytes_per_thread: int) -> None:
        self._fast.limit_memory(bytes_per_thread)

    def count(self, batch: int) -> int | None:
        number = batch
        rng = Random(self._seed + number)
        unit = self._plan.unit(number)
        if self._in_pieces and (unit := self._plan.piece_of(unit, rng)) is None:
            return 0
        sampled = self._fast.count_with_samples(unit, _CELLS_SAMPLED, rng)
        if sampled is None:
            return None
        for cell in _worth_searching(sampled.in_cells):
            solutions = self._plain.count_cell(cell)
            if solutions is None:
                return None
            self._searched.append(SearchedCell(number, cell, sampled.in_cells[cell], solutions))
        return sampled.result

    def stop(self) -> None:
        self._fast.stop()
        self._plain.stop()


def _worth_searching(in_cells: dict[Cell, int]) -> list[Cell]:
    with_solutions = [cell for cell, solutions in in_cells.items() if solutions]
    empty = [cell for cell, solutions in in_cells.items() if not solutions]
    return with_solutions[:_CELLS_WITH_SOLUTIONS] + empty[:_EMPTY_CELLS]


class _OutOfTime(Exception):
    pass


class TimedWatch(Watch):
    """A watch that cuts a stage short, even while that is getting ready, and lets the work go on to the next."""

    stage_ends_at = math.inf

    def tick(self) -> None:
        super().tick()
        if time.monotonic() > self.stage_ends_at:
            raise _OutOfTime


class Audit:
    """The checks of one ledger. Each abandons what it has not finished in its `seconds`."""

    def __init__(self, plan: AnyPlan, threads: int, watch: TimedWatch) -> None:
        self._plan = plan
        self._threads = threads
        self._watch = watch
        self._mismatches: set[tuple[str, int]] = set()  # two checks may find the same one
        self.faults: list[str] = []
        self.units = 0
        self.cells: list[SearchedCell] = []
        self.recomputed: set[int] = set()
        self.rerun: set[int] = set()

    def check_units(self, records: Sequence[BatchRecord], seed: int, seconds: float) -> None:
        """Recount the units whose results `records` hold, and compare some cells of each with the plain search."""
        batch_of: dict[int, int] = {}
        recorded: dict[int, int] = {}
        for record in records:
            for number, result in self._known_units(record).items():
                batch_of[number] = record.batch
                recorded[number] = result
        checker = partial(SpotChecker, searched=self.cells, seed=seed)
        deadline = time.monotonic() + seconds
        # A unit of the largest boards may take longer than there is, so pieces of them come first.
        list(self._run("Checking cells", list(recorded), partial(checker, in_pieces=True), _SHARE_FOR_PIECES * seconds))
        for number, result, *_ in self._run("Recomputing units", list(recorded), checker, deadline - time.monotonic()):
            self.units += 1
            self._compare(f"unit {number} of batch {batch_of[number]}", recorded[number], "a second run", result)
        self.cells = list(dict.fromkeys(self.cells))  # a piece and its unit may have given the same one
        for number, cell, by_the_kernel, by_plain_search in self.cells:
            if by_the_kernel != by_plain_search:
                where = f"in unit {number} of batch {batch_of[number]}, the cell {cell}"
                self.faults.append(f"{where} is counted as {by_the_kernel}, but backtracking gives {by_plain_search}")

    def recompute(self, records: Sequence[BatchRecord], seconds: float) -> None:
        """Count whole batches by the plain back end."""
        self.recomputed |= self._check_batches("Recomputing", records, backends.plain, "backtracking", seconds)

    def run_again(self, records: Sequence[BatchRecord], seconds: float) -> None:
        """Count whole batches by the back end that counted them first."""
        self.rerun |= self._check_batches("Running again", records, backends.cpu, "a second run", seconds)

    def _check_batches(
        self, stage: str, records: Sequence[BatchRecord], back_end: BackEnd, checked_by: str, seconds: float
    ) -> set[int]:
        """Return those that were finished."""
        record_of = {record.batch: record for record in records}
        finished = set()
        results: Counter[int] = Counter()
        for outcome in self._run(stage, list(record_of), back_end, seconds):
            results[outcome.batch] += outcome.result  # a list's batch may come in several outcomes
            if not outcome.finished:
                continue
            record = record_of[outcome.batch]
            finished.add(record.batch)
            self._compare(f"batch {record.batch}", record.result, checked_by, results[record.batch])
            spots = zip(self._plan.spot_numbers(record.batch), record.spot_results, outcome.spot_results, strict=False)
            for number, recorded, result in spots:
                self._compare(f"unit {number} of batch {record.batch}", recorded, checked_by, result)
        return finished

    def _known_units(self, record: BatchRecord) -> dict[int, int]:
        """The results that a record gives of single units, by their numbers."""
        if not self._plan.spot_checks:
            return {}
        numbers = self._plan.unit_numbers_in(record.batch)
        if len(numbers) == 1:
            return {numbers[0]: record.result}
        return dict(zip(self._plan.spot_numbers(record.batch), record.spot_results, strict=False))

    def _compare(self, what: str, recorded: int, checked_by: str, result: int) -> None:
        if result != recorded and (what, result) not in self._mismatches:
            self._mismatches.add((what, result))
            self.faults.append(f"{what} is recorded as {recorded}, but {checked_by} gives {result}")

    def _run(self, stage: str, batches: list[int], back_end: BackEnd, seconds: float) -> Iterator[BatchResult]:
        if not batches or seconds <= 0:
            return
        started = time.monotonic()
        self._watch.stage_ends_at = started + seconds

        def share_of_the_time() -> float:
            return (time.monotonic() - started) / seconds

        with suppress(_OutOfTime):
            pool = ThreadPool(partial(back_end, self._plan), self._threads, self._watch)
            yield from run_batches(pool, batches, len(batches), self._watch, stage=stage, share_done=share_of_the_time)
