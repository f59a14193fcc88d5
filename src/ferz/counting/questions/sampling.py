"""Drawing solutions so that each is exactly as likely as any other.

One count gives the solutions of every batch. A random whole number below the total then names one batch, one of its
units, and one solution's rank within that. Only the batches and the units that were drawn are looked into.

The plan of an empty board leaves out images under symmetry, and weighs the rest to make up for them. So each class
of solutions is drawn as often as it is large, and a random symmetry then picks evenly among its members.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

from ferz.board import symmetry
from ferz.board.solution import Solution
from ferz.counting.backends import forecast
from ferz.counting.backends.cpu.picking import Picker, picker_for
from ferz.counting.engine.counting import add_up
from ferz.counting.engine.loop import Work, running
from ferz.counting.engine.saving import Saver
from ferz.counting.plans.plan import AnyPlan
from ferz.errors import WrongResultError
from ferz.watch import Watch

_SECONDS_A_DRAW = 3e-4
_BITS_A_FLOAT = 53


class _Draw(NamedTuple):
    unit: int
    ticket: int
    """A whole number below the unit's result."""
    image: int


def seconds_to_sample(plan: AnyPlan, draws: int) -> float:
    """Roughly, on one core."""
    share_looked_into = min(1, draws / max(1, len(plan.units)))
    share_counted_again = min(1, draws / plan.batches) if plan.batches < len(plan.units) else 0
    return (1 + share_counted_again + share_looked_into) * forecast.core_seconds(plan) + draws * _SECONDS_A_DRAW


def sample(plan: AnyPlan, draws: int, rng: Random, threads: int, watch: Watch, saver: Saver) -> list[Solution]:
    """So many solutions, each drawn afresh; or none if there are none."""
    subtotals = [0] * plan.batches

    def note_subtotal(batch: int, subtotal: int, _spots: Sequence[int]) -> None:
        subtotals[batch] = subtotal

    total = add_up(plan, watch, saver=saver, threads=threads, on_batch=note_subtotal)
    if not total:
        return []
    ends = list(accumulate(subtotals))
    tickets = [(_place_of(_below(total, rng), ends), _below(symmetry.SYMMETRIES, rng)) for _ in range(draws)]
    drawn_batches = {batch: subtotals[batch] for (batch, _), _ in tickets}
    results = _results_of_units(plan, drawn_batches, threads, watch)

    drawn = []
    for (batch, ticket), image in tickets:
        units = plan.numbers_in(batch)
        place, ticket = _place_of(ticket, list(accumulate(results[unit] for unit in units)))
        drawn.append(_Draw(units[place], ticket, image))
    picker = _look_into_units(plan.recut(len(plan.units)), results, drawn, threads, watch)

    solutions = []
    for draw in drawn:
        columns = tuple(plan.job.remainder.complete(picker.picks[draw.unit, draw.ticket]))
        if plan.job.puzzle.is_plain:
            columns = next(islice(symmetry.images(columns), draw.image, None))
        solutions.append(Solution._from_runs(columns))
        watch.check_deadline()
    return solutions


def _results_of_units(plan: AnyPlan, subtotals: Mapping[int, int], threads: int, watch: Watch) -> dict[int, int]:
    """Those of the units in some batches, whose subtotals are known."""
    if plan.batches == len(plan.units):
        return dict(subtotals)
    units = [unit for batch in subtotals for unit in plan.numbers_in(batch)]
    work = Work(
        stage="Counting again", plan=plan.recut(len(plan.units)), batches=units, total=len(units), threads=threads
    )
    with running(work, watch) as outcomes:
        results = {outcome.batch: outcome.result for outcome in outcomes}
    if sum(results.values()) != sum(subtotals.values()):
        raise WrongResultError("some batches gave other subtotals when they were counted again; run `ferz selftest`")
    return results


def _place_of(ticket: int, ends: Sequence[int]) -> tuple[int, int]:
    """Which of some runs of tickets holds this one, and its place in that run."""
    run = bisect_right(ends, ticket)
    start = ends[run - 1] if run else 0
    return run, ticket - start


def _below(bound: int, rng: Random) -> int:
    """As `randrange`, but from `random` alone, which is all that Python promises to keep the same for a seed."""
    bits = (bound - 1).bit_length()
    while True:
        number = 0
        for _ in range(0, bits, _BITS_A_FLOAT):
            number = (number << _BITS_A_FLOAT) | int(rng.random() * 2**_BITS_A_FLOAT)
        number %= 1 << bits
        if number < bound:
            return number


def _look_into_units(plan: AnyPlan, results: dict[int, int], drawn: list[_Draw], threads: int, watch: Watch) -> Picker:
    tickets_of = defaultdict(set)
    for draw in drawn:
        tickets_of[draw.unit].add(draw.ticket)
    picker = watch.wait_for(lambda: picker_for(plan, results, tickets_of))
    work = Work(
        stage="Drawing",
        plan=plan,
        batches=tickets_of,
        total=len(tickets_of),
        back_end=lambda _: picker,
        threads=threads,
    )
    with running(work, watch) as outcomes:
        for _ in outcomes:
            pass  # the picker keeps what it finds
    return picker
