"""Adding up the batches of a count."""

from collections.abc import Callable, Iterator, Sequence
from math import gcd
from typing import Any

from ferz.counting.backends import choice, forecast
from ferz.counting.engine.loop import Work, running
from ferz.counting.engine.saving import Saver
from ferz.counting.ledger.record import spots_from_text
from ferz.counting.plans.parts import WHOLE, Part, batches_of
from ferz.counting.plans.plan import AnyPlan
from ferz.watch import Watch
from ferz.wording import duration

_GOLDEN_RATIO = 0.618
_NO_SAVING = Saver()

BatchListener = Callable[[int, int, Sequence[int]], None]
"""It is called with each batch's number, subtotal and spots, whether those were saved earlier or are new."""


def add_up(
    plan: AnyPlan,
    watch: Watch,
    *,
    stage: str = "Counting",
    part: Part = WHOLE,
    saver: Saver = _NO_SAVING,
    threads: int | None = None,
    executor: Any = None,
    on_batch: BatchListener | None = None,
) -> int:
    """The sum of a part's subtotals: those in the saver's ledger, and the rest, which go into it."""
    wanted = batches_of(plan.job.kind, plan.batches, part)
    total = 0
    is_recorded = bytearray(plan.batches)
    with saver.open_ledger(plan, part) as ledger:
        for columns in ledger.columns("batch", "result", "spots") if ledger else ():
            for batch, result, spots in zip(*columns, strict=True):
                is_recorded[batch] = True
                total += result
                if on_batch:
                    on_batch(batch, result, spots_from_text(spots))
        recorded = is_recorded.count(True)
        if recorded == len(wanted):
            watch.advance(recorded, len(wanted))
            return total
        if recorded:
            _tell_of_going_on(plan, part, recorded / len(wanted), watch)
        work = Work(
            stage=stage,
            plan=plan,
            batches=(batch for batch in scattered(wanted) if not is_recorded[batch]),
            total=len(wanted),
            done_before=recorded,
            threads=threads,
            executor=executor,
            ledger=ledger,
        )
        with running(work, watch) as outcomes:
            for outcome in outcomes:
                total += outcome.result
                if ledger:
                    ledger.add(outcome.batch, outcome.result, outcome.seconds, outcome.host, spots=outcome.spot_results)
                if on_batch:
                    on_batch(outcome.batch, outcome.result, outcome.spot_results)
    return total


def _tell_of_going_on(plan: AnyPlan, part: Part, share_done: float, watch: Watch) -> None:
    watch.note(f"Going on from {share_done:.1%} done.")
    if not choice.is_quicker_afresh(plan, 1 - share_done):
        return
    quickest = choice.new_plan(plan.job)
    going_on = duration((1 - share_done) * forecast.core_seconds(plan) / part.parts)
    afresh = duration(forecast.core_seconds(quickest))
    extent = "" if part == WHOLE else f" for all {part.parts:,} parts, which must take one method"
    watch.note(
        f"On one core, the rest by {plan.name} takes roughly {going_on}. "
        f"Starting afresh by {quickest.name} is quicker: roughly {afresh}{extent}."
    )


def scattered(batches: range) -> Iterator[int]:
    """The batches in an order that mixes cheap and dear ones, so that the time left can be told early."""
    stride = int(len(batches) * _GOLDEN_RATIO) + 1
    while gcd(stride, len(batches)) > 1:  # or some batches would come twice, and others never
        stride += 1
    for turn in range(len(batches)):
        yield batches[turn * stride % len(batches)]
