"""Drawing solutions so that each is exactly as likely as any other.

One count gives the solutions of every batch. A *ticket*, a random whole number below the total, then names one batch,
one of its units, and one solution's rank within that. Only the batches and units that were drawn are searched again.

The plan of an empty board leaves out images under symmetry, and weighs the rest to make up for them. So each class
of solutions is drawn as often as it is large, and a random symmetry then picks evenly among its members.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple, SupportsIndex

from ferz import pictures
from ferz.board import symmetry
from ferz.board.puzzle import Puzzle, as_puzzle, non_negative, whole_number
from ferz.board.rules import check_is_classic
from ferz.board.solution import Solution
from ferz.counting.engine.loop import run_batches
from ferz.counting.engine.pools import ThreadPool
from ferz.counting.methods import choice, forecast
from ferz.counting.picking import Picker, picker_for
from ferz.counting.plan import AnyPlan, Job
from ferz.counting.runner import Runner
from ferz.errors import InputError, WrongResultError
from ferz.notation.formats import Format
from ferz.output.destination import Destination, open_output
from ferz.output.kinds import PICTURE_KINDS, TEXT_KINDS, format_for
from ferz.seeds import fresh_seed, seeded
from ferz.watch import Listener, Watch
from ferz.wording import counted

_MAX_QUEENS = 30_000_000  # in a whole sample, which is kept in memory
_MAX_DRAWS = 1_000_000
_ADVICE = "`ferz solve --random` is quick, but not uniform"

_SECONDS_PER_DRAW = 3e-4
_BITS_PER_FLOAT = 53


def sample(
    n: SupportsIndex | Puzzle,
    count: SupportsIndex = 1,
    *,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> list[Solution]:
    """Draw `count` solutions, independently and exactly uniformly, so some may repeat. With no solution, it is empty.

    >>> sample(8, 2, seed=1)
    [Solution([2, 4, 1, 7, 5, 3, 6, 0]), Solution([3, 1, 7, 5, 0, 2, 4, 6])]
    """
    puzzle = as_puzzle(n)
    check_is_classic(puzzle.rules, "a sample")
    count = _checked_count(count, puzzle.n)
    rng = Random() if seed is None else seeded(whole_number(seed, "the seed"))
    runner = Runner(Watch(progress, timeout=timeout), threads, autosave=True)
    if puzzle.is_plain and puzzle.n > choice.MAX_EMPTY_SIZE:
        raise InputError(f"a sample needs a whole count, which stops at N = {choice.MAX_EMPTY_SIZE}; {_ADVICE}")
    # The plan decides what a seed gives, so this is never rings, nor whatever else was begun.
    plan = choice.plan_for_any_board(Job("count", puzzle))
    with runner.watch:
        runner.check_affordable("this sample", _seconds_to_sample(plan, count), advice=_ADVICE)
        drawn = _draw(plan, count, rng, runner)
    return [solution._solving(puzzle) for solution in drawn] if puzzle.queens else drawn


def _checked_count(count: SupportsIndex, n: int) -> int:
    count = non_negative(count, "the number of solutions")
    most = min(_MAX_DRAWS, _MAX_QUEENS // n)
    if not 1 <= count <= most:
        raise InputError(f"a sample of this board has from 1 to {most:,} solutions, not {count:,}")
    return count


def write_sample(
    n: SupportsIndex | Puzzle,
    path: Destination,
    count: SupportsIndex = 1,
    *,
    format: str | None = None,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    width: SupportsIndex | None = None,
    colour: bool = False,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """Write a sample as `ferz sample` does, and return its length. With no solution, nothing is written."""
    puzzle = as_puzzle(n)
    check_is_classic(puzzle.rules, "a sample")
    count = _checked_count(count, puzzle.n)
    with open_output(path, (*TEXT_KINDS, *PICTURE_KINDS), format) as output:
        is_picture = output.kind in PICTURE_KINDS
        if is_picture and count > (most := pictures.sheet.max_boards(puzzle.n)):
            raise InputError(f"a sheet holds {most} boards of this size; draw fewer, or write text")
        chosen_format = format_for(output.kind, format, puzzle, width=width, colour=colour)
        chosen_seed = fresh_seed() if seed is None else seed
        solutions = sample(puzzle, count, seed=chosen_seed, threads=threads, timeout=timeout, progress=progress)
        if not solutions:
            return 0
        watch = Watch(progress)
        if seed is None:
            watch.note(f"--seed {chosen_seed} gives this sample again.")
        watch.begin("Writing")
        watch.tick()
        if is_picture:
            title = f"{counted(count, 'random draw')} from the solutions {pictures.sheet.subject(puzzle)}"
            output.draw(pictures.sheet.sheet(solutions, puzzle, title))
        else:
            output.write_text(_as_a_list(solutions, chosen_format))
    return count


def _as_a_list(solutions: list[Solution], format: Format) -> Iterator[str]:
    for number, solution in enumerate(solutions, 1):
        yield format.above(number)
        yield from format.text(solution)
    yield format.closing(len(solutions))


class _Draw(NamedTuple):
    unit: int
    ticket: int
    """A whole number below the unit's result."""
    image: int


def _seconds_to_sample(plan: AnyPlan, draws: int) -> float:
    """Roughly, on one core."""
    share_looked_into = min(1, draws / max(1, len(plan.units)))
    share_counted_again = min(1, draws / plan.batches) if plan.batches < len(plan.units) else 0
    return (1 + share_counted_again + share_looked_into) * forecast.core_seconds(plan) + draws * _SECONDS_PER_DRAW


def _draw(plan: AnyPlan, draws: int, rng: Random, runner: Runner) -> list[Solution]:
    """So many solutions, each drawn afresh; or none if there are none."""
    subtotals = [0] * plan.batches

    def note_subtotal(batch: int, subtotal: int, _spots: Sequence[int]) -> None:
        subtotals[batch] = subtotal

    total = runner.add_up(plan, on_batch=note_subtotal)
    if not total:
        return []
    ends = list(accumulate(subtotals))
    tickets = [(_place_of(_below(total, rng), ends), _below(symmetry.SYMMETRIES, rng)) for _ in range(draws)]
    drawn_batches = {batch: subtotals[batch] for (batch, _), _ in tickets}
    results = _results_of_units(plan, drawn_batches, runner)

    drawn = []
    for (batch, ticket), image in tickets:
        units = plan.unit_numbers_in(batch)
        place, ticket = _place_of(ticket, list(accumulate(results[unit] for unit in units)))
        drawn.append(_Draw(units[place], ticket, image))
    picker = _pick_in_units(plan.recut(len(plan.units)), results, drawn, runner)

    solutions = []
    for draw in drawn:
        columns = tuple(plan.job.remainder.complete(picker.picks[draw.unit, draw.ticket]))
        if plan.job.puzzle.is_plain:
            columns = next(islice(symmetry.images(columns), draw.image, None))
        solutions.append(Solution._from_runs(columns))
        runner.watch.check_deadline()
    return solutions


def _results_of_units(plan: AnyPlan, subtotals: Mapping[int, int], runner: Runner) -> dict[int, int]:
    """The result of each unit of some batches, whose subtotals are known."""
    if plan.batches == len(plan.units):
        return dict(subtotals)
    units = [unit for batch in subtotals for unit in plan.unit_numbers_in(batch)]
    pool = runner.pool_for(plan.recut(len(plan.units)), runner.watch)
    with closing(run_batches(pool, units, len(units), runner.watch, stage="Counting again")) as outcomes:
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
        for _ in range(0, bits, _BITS_PER_FLOAT):
            number = (number << _BITS_PER_FLOAT) | int(rng.random() * 2**_BITS_PER_FLOAT)
        number %= 1 << bits
        if number < bound:
            return number


def _pick_in_units(plan: AnyPlan, results: dict[int, int], drawn: list[_Draw], runner: Runner) -> Picker:
    tickets_of = defaultdict(set)
    for draw in drawn:
        tickets_of[draw.unit].add(draw.ticket)
    picker = runner.watch.run_in_thread(lambda: picker_for(plan, results, tickets_of))
    pool = ThreadPool(lambda: picker, runner.threads, runner.watch)
    with closing(run_batches(pool, tickets_of, len(tickets_of), runner.watch, stage="Drawing")) as outcomes:
        for _ in outcomes:
            pass  # the picker keeps what it finds
    return picker
