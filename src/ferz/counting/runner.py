"""Running counts: take the plan, leave out what its ledger has, run the rest on a pool, record it, and add up."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, nullcontext
from functools import partial
from math import ceil, gcd
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from ferz.board.puzzle import Puzzle
from ferz.board.symmetry import TURNS
from ferz.cores import checked_threads, thread_count
from ferz.counting import totals
from ferz.counting.backends import back_end_for
from ferz.counting.engine.loop import run_batches
from ferz.counting.engine.pools import Pool, ThreadPool
from ferz.counting.methods import choice, forecast, symmetric
from ferz.counting.plan import WHOLE, AnyPlan, Job, Part, batches_of
from ferz.watch import Watch, check_affordable
from ferz.wording import duration

if TYPE_CHECKING:
    from ferz.counting.checkpointing import Saver
    from ferz.counting.ledger.record import RecordBuffer

_GOLDEN_RATIO = 0.618
_SHARED_JOINS_PER_RUN = 4  # one at each end may be cut short

BatchListener = Callable[[int, int, Sequence[int]], None]
"""It is called with each batch's number, subtotal and spots, whether those were saved earlier or are new."""


class Runner:
    """Runs the counts of one piece of work: on which threads or executor, with which back end, and saved where.

    They are saved in the `checkpoint`, if there is one. Otherwise, with `autosave`, long ones get automatic ledgers
    that are named for their `purpose`.
    """

    def __init__(
        self,
        watch: Watch,
        threads: SupportsIndex | None = None,
        *,
        executor: Any = None,
        checkpoint: Path | None = None,
        autosave: bool = False,
        purpose: str = "count",
    ) -> None:
        self.watch = watch
        self.threads = checked_threads(threads)
        self.executor = executor
        self._checkpoint = checkpoint
        self._autosave = autosave
        self._purpose = purpose
        self._started = time.monotonic()
        self._saver: Saver | None = None

    def check_affordable(self, work: str, core_seconds: float, *, advice: str = "") -> None:
        check_affordable(work, core_seconds, thread_count(self.threads), self.watch, advice=advice)

    def plan_for(self, job: Job, method: str = choice.AUTO, part: Part = WHOLE) -> AnyPlan:
        """A job that was begun goes on with the plan that it began with."""
        saver = self._saver_for(job)
        return saver.plan_for(job, method, part) if saver else choice.new_plan(job, method)

    def pool_for(self, plan: AnyPlan, watch: Watch) -> Pool:
        back_end = back_end_for(plan)
        if self.executor is None:
            return ThreadPool(partial(back_end, plan), self.threads, watch)
        from ferz.counting.engine.dask import remote_pool

        return remote_pool(plan, back_end, self.executor, self.threads, watch)

    def add_up(
        self,
        plan: AnyPlan,
        *,
        stage: str = "Counting",
        part: Part = WHOLE,
        watch: Watch | None = None,
        on_batch: BatchListener = lambda batch, result, spots: None,
    ) -> int:
        """The sum of a part's subtotals: those in its ledger, and the rest, which go into it. A total is checked.

        A count that is a piece of the whole work may have a `watch` of its own.
        """
        total = self._add_up(plan, stage, part, watch or self.watch, on_batch)
        if part == WHOLE:
            self.check_total(plan.job, total)
        return total

    def check_total(self, job: Job, total: int) -> None:
        totals.check_total(job, total, lambda: sum(self.count_symmetric(job.puzzle).values()))

    def count_symmetric(self, puzzle: Puzzle) -> dict[str, int]:
        """The solutions of each kind of symmetry. A checkpoint holds one job, so these get automatic ledgers."""
        runner = Runner(self.watch, self.threads, executor=self.executor, autosave=self._autosave)
        plans = {turn: runner.plan_for(symmetric.count_job(puzzle, turn)) for turn in TURNS}
        return {turn: runner.add_up(plan, stage=f"Counting {turn} solutions") for turn, plan in plans.items()}

    def _add_up(self, plan: AnyPlan, stage: str, part: Part, watch: Watch, on_batch: BatchListener) -> int:
        wanted = batches_of(plan.job.kind, plan.batches, part)
        saver = self._saver_for(plan.job)
        total = 0
        is_recorded = bytearray(plan.batches)
        with saver.open_ledger(plan, part) if saver else nullcontext() as ledger:
            for batch, result, spots in _saved_batches(ledger) if ledger else ():
                is_recorded[batch] = True
                total += result
                on_batch(batch, result, spots)
            recorded = is_recorded.count(True)
            if recorded == len(wanted):
                watch.advance(recorded, len(wanted))
                return total
            if recorded:
                _note_resuming(plan, part, recorded / len(wanted), watch)

            pool = self.pool_for(plan, watch)
            if ledger:
                ledger.start_clock()
            rest = (batch for batch in scattered(wanted, _run_length(plan)) if not is_recorded[batch])
            save = ledger.save_if_due if ledger else None
            outcomes = run_batches(pool, rest, len(wanted), watch, stage=stage, done_before=recorded, on_tick=save)
            with closing(outcomes):
                for outcome in outcomes:
                    batch, result, spots = outcome.batch, outcome.result, outcome.spot_results
                    total += result
                    if ledger:
                        ledger.add(batch, result, outcome.seconds, outcome.origin, spots=spots)
                    on_batch(batch, result, spots)
        return total

    def clean_up(self) -> None:
        """The work has its result, so its automatic ledgers are of no more use."""
        if self._saver:
            self._saver.clean_up()

    def _saver_for(self, job: Job) -> "Saver | None":
        is_worth_saving = self._autosave and not forecast.is_instant(job.remainder)
        if not self._checkpoint and not is_worth_saving:
            return None
        if self._saver is None:
            # Imported late, since it loads SQLite.
            from ferz.counting.checkpointing import Autosave, Checkpoint

            if self._checkpoint:
                self._saver = Checkpoint(self._checkpoint, self.watch)
            else:
                self._saver = Autosave(self.watch, self._purpose, self._started)
        return self._saver


def _saved_batches(ledger: "RecordBuffer") -> Iterator[tuple[int, int, Sequence[int]]]:
    from ferz.counting.ledger.record import spots_from_text

    for columns in ledger.columns("batch", "result", "spots"):
        for batch, result, spots in zip(*columns, strict=True):
            yield batch, result, spots_from_text(spots)


def _note_resuming(plan: AnyPlan, part: Part, share_done: float, watch: Watch) -> None:
    watch.note(f"Going on from {share_done:.1%} done.")
    if not choice.is_quicker_afresh(plan, 1 - share_done):
        return
    quickest = choice.new_plan(plan.job)
    going_on = duration((1 - share_done) * forecast.core_seconds(plan) * plan.share_in(part))
    afresh = duration(forecast.core_seconds(quickest))
    extent = "" if part == WHOLE else f" for all {part.parts:,} parts, which must take one method"
    watch.note(
        f"On one core, the rest by {plan.name} takes roughly {going_on}. "
        f"Starting afresh by {quickest.name} is quicker: roughly {afresh}{extent}."
    )


def _run_length(plan: AnyPlan) -> int:
    """How many batches to keep in a row, so that their units can share their work."""
    if plan.units_at_once == 1:
        return 1
    return ceil(_SHARED_JOINS_PER_RUN * plan.units_at_once * plan.batches / len(plan.units))


def scattered(batches: Sequence[int], run_length: int = 1) -> Iterator[int]:
    """The batches in runs, whose order mixes cheap and costly ones, so that the time left can be told early."""
    starts = range(0, len(batches), run_length)
    stride = int(len(starts) * _GOLDEN_RATIO) + 1
    while gcd(stride, len(starts)) > 1:  # or some runs would come twice, and others never
        stride += 1
    for turn in range(len(starts)):
        start = starts[turn * stride % len(starts)]
        yield from batches[start : start + run_length]
