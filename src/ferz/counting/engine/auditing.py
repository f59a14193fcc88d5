"""Computing again what some records of a ledger say, for as long as there is time."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ferz.counting.backends import cpu, plain
from ferz.counting.backends.spot_checks import SearchedCell, SpotChecker
from ferz.counting.backends.worker import BackEnd, Outcome
from ferz.counting.engine.loop import Work, running
from ferz.counting.ledger.record import Record
from ferz.counting.plans.plan import AnyPlan
from ferz.watch import Watch


class _OutOfTime(Exception):
    pass


class TimedWatch(Watch):
    """It cuts a stage short, even while that is getting ready, and leaves the work free to go on to the next."""

    stage_ends_at = math.inf

    def tick(self) -> None:
        super().tick()
        if time.monotonic() > self.stage_ends_at:
            raise _OutOfTime


class Audit:
    """Each check abandons what it has not finished in its `seconds`. Its findings gather here."""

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

    def check_units(self, records: Sequence[Record], seed: int, seconds: float) -> None:
        """Count their recorded units again, and hold some cells of each to the plain search."""
        batch_of: dict[int, int] = {}
        recorded: dict[int, int] = {}
        for record in records:
            for number, result in self._known_units(record).items():
                batch_of[number] = record.batch
                recorded[number] = result
        checker = partial(SpotChecker, searched=self.cells, seed=seed)
        for number, result, *_ in self._run("Recomputing units", list(recorded), checker, seconds):
            self.units += 1
            self._compare(f"unit {number} of batch {batch_of[number]}", recorded[number], "a second run", result)
        for number, cell, by_the_kernel, by_plain_search in self.cells:
            if by_the_kernel != by_plain_search:
                where = f"in unit {number} of batch {batch_of[number]}, the cell {cell}"
                self.faults.append(f"{where} is counted as {by_the_kernel}, but backtracking gives {by_plain_search}")

    def recompute(self, records: Sequence[Record], seconds: float) -> None:
        """Count whole batches by the plain back end."""
        self.recomputed |= self._check_batches("Recomputing", records, plain.worker_for, "backtracking", seconds)

    def run_again(self, records: Sequence[Record], seconds: float) -> None:
        """Count whole batches by the back end that counted them first."""
        self.rerun |= self._check_batches("Running again", records, cpu.worker_for, "a second run", seconds)

    def _check_batches(
        self, stage: str, records: Sequence[Record], back_end: BackEnd, means: str, seconds: float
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
            self._compare(f"batch {record.batch}", record.result, means, results[record.batch])
            spots = zip(self._plan.spot_numbers(record.batch), record.spot_results, outcome.spot_results, strict=False)
            for number, recorded, result in spots:
                self._compare(f"unit {number} of batch {record.batch}", recorded, means, result)
        return finished

    def _known_units(self, record: Record) -> dict[int, int]:
        """The results that a record gives of single units, by their numbers."""
        if not self._plan.spot_checks:
            return {}
        numbers = self._plan.numbers_in(record.batch)
        if len(numbers) == 1:
            return {numbers[0]: record.result}
        return dict(zip(self._plan.spot_numbers(record.batch), record.spot_results, strict=False))

    def _compare(self, what: str, recorded: int, means: str, result: int) -> None:
        if result != recorded and (what, result) not in self._mismatches:
            self._mismatches.add((what, result))
            self.faults.append(f"{what} is recorded as {recorded}, but {means} gives {result}")

    def _run(self, stage: str, batches: list[int], back_end: BackEnd, seconds: float) -> Iterator[Outcome]:
        if not batches or seconds <= 0:
            return
        started = time.monotonic()
        self._watch.stage_ends_at = started + seconds
        work = Work(
            stage=stage,
            plan=self._plan,
            batches=batches,
            total=len(batches),
            share_done=lambda: (time.monotonic() - started) / seconds,
            back_end=back_end,
            threads=self._threads,
        )
        with suppress(_OutOfTime), running(work, self._watch) as outcomes:
            yield from outcomes
