"""Counting the solutions of one board or puzzle."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from typing import Any, ParamSpec, SupportsIndex

from ferz.board.puzzle import Puzzle, as_puzzle, non_negative
from ferz.board.remainder import MAX_FREE_ROWS
from ferz.board.symmetry import check_has_symmetry
from ferz.cores import checked_threads, thread_count, usable_cores
from ferz.counting.methods import choice, forecast, symmetric
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.plan import WHOLE, AnyPlan, Job, Part, checked_part
from ferz.counting.runner import Runner
from ferz.counting.symmetry import unique_from_total
from ferz.errors import InputError, warn
from ferz.files import PathName, optional_path
from ferz.solving import walks
from ferz.watch import Listener, Watch
from ferz.wording import counted, duration

COUNT_METHODS = tuple(choice.methods())
"""What the `method` of `count` may be."""

_SECONDS_WORTH_A_WARNING = 600

P = ParamSpec("P")


@dataclass(frozen=True)
class Count:
    """A count, and how it was made. It prints as the number."""

    n: int
    count: int
    """What was asked for: the total, the number of symmetry classes, or a part's subtotal."""
    unique: bool
    part: tuple[int, int] | None
    method: str
    seconds: float
    limit: int | None = None
    symmetry: str | None = None
    rest_of: str | None = None

    @property
    def at_limit(self) -> bool:
        """Whether it stopped at its limit, so that there may be more."""
        return self.count == self.limit

    def __str__(self) -> str:
        return str(self.count)

    def as_json(self) -> dict[str, Any]:
        facts = vars(self) | {"seconds": round(self.seconds, 3), "at_limit": self.at_limit}
        if self.limit is None:
            del facts["limit"], facts["at_limit"]
        for option in "symmetry", "rest_of":
            if facts[option] is None:
                del facts[option]
        return facts


def timed_count(
    n: SupportsIndex | Puzzle,
    *,
    unique: bool = False,
    symmetry: str | None = None,
    limit: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: Listener | None = None,
    method: str = "auto",
    checkpoint: PathName | None = None,
    checkpoint_if_long: bool = True,
    part: tuple[SupportsIndex, SupportsIndex] | None = None,
    rest_of: PathName | None = None,
    executor: Any = None,
    cluster: str | None = None,
    timeout: float | None = None,
) -> Count:
    """What `count` gives, with the method that it took and its time. `count` explains the arguments.

    >>> timed_count(8).method
    'backtrack'
    """
    puzzle = as_puzzle(n)
    share = checked_part(part)
    threads = checked_threads(threads)
    method = choice.checked_method(method)
    if unique:
        check_has_symmetry(puzzle)
    job = Job("count", puzzle) if symmetry is None else symmetric.count_job(puzzle, symmetry)
    if limit is None:
        _check_options(job, unique, method, is_whole=share == WHOLE and rest_of is None)
    else:
        limit = checked_limit(limit, method, symmetry, checkpoint, part, rest_of, executor, cluster)
    if rest_of is not None and checkpoint is None:
        raise InputError("the rest of a ledger needs a checkpoint of its own, to be merged with that ledger")
    with Watch(progress, timeout=timeout) as watch, _other_processes(executor, cluster, watch) as executor:
        started = time.monotonic()
        path = optional_path(checkpoint)
        runner = Runner(watch, threads, executor=executor, checkpoint=path, autosave=checkpoint_if_long)
        needs_a_plan = unique or method != choice.AUTO or any(each is not None for each in (part, path, executor))
        total = None if needs_a_plan else _count_if_a_quick_level(job, watch)
        if total is not None:
            method = BacktrackPlan.name
            total = total if limit is None else min(total, limit)
        elif limit is None:
            plan, share = _plan_and_part(job, method, share, optional_path(rest_of), runner)
            total, method = _count_all(plan, unique, share, runner), plan.name
        else:
            from ferz.counting.up_to_limit import count_up_to  # it brings in every search

            total, method = count_up_to(puzzle, limit, runner, unique=unique)
        seconds = time.monotonic() - started
    plain_part = None if part is None and rest_of is None else (share.number, share.parts)
    return Count(
        puzzle.n,
        total,
        bool(unique),
        plain_part,
        method,
        seconds,
        limit,
        symmetry,
        None if rest_of is None else str(rest_of),
    )


def _with_the_arguments_of(model: Callable[P, object]) -> Callable[[Callable[..., int]], Callable[P, int]]:
    """Show type checkers and `help` the arguments that a function passes on to `model`."""

    def decorate(function: Callable[..., int]) -> Callable[P, int]:
        vars(function)["__signature__"] = signature(model).replace(return_annotation=int)
        return function

    return decorate


@_with_the_arguments_of(timed_count)
def count(n: SupportsIndex | Puzzle, **options: Any) -> int:
    """The exact number of solutions; with `unique`, up to rotation and reflection. With `limit`, it stops there.
    With a `symmetry`, "half-turn" or "quarter-turn", it counts only the solutions of that kind.

    `progress(done, total)` is called as the work goes on. With `checkpoint`, the same call goes on where an earlier
    one stopped. A count that passes a minute gets one in the user's state folder, unless `checkpoint_if_long` is
    false. `part=(i, k)` gives the subtotal of part `i`, from 1, of `k`: of the whole job, or of the batches that the
    ledger `rest_of` lacks. `executor` is a Dask client or a `concurrent.futures` executor to run on, and `cluster` the
    address of a Dask scheduler. After `timeout` seconds it saves, and raises `GaveUpError`.

    >>> count(8), count(8, unique=True), count(1000, limit=2)
    (92, 12, 2)
    """
    return timed_count(n, **options).count


def _count_if_a_quick_level(job: Job, watch: Watch) -> int | None:
    """Most levels are counted sooner than their cost could be forecast. One that plainly fails is left to say why."""
    puzzle = job.puzzle
    if not puzzle.rules.regions or puzzle.n > MAX_FREE_ROWS or job.remainder.unsolvable_reason:
        return None
    total = walks.count_if_quick(job.remainder, watch)
    if total is not None:
        watch.advance(1, 1)
    return total


def _plan_and_part(job: Job, method: str, part: Part, rest_of: Path | None, runner: Runner) -> tuple[AnyPlan, Part]:
    if rest_of is None:
        return runner.plan_for(job, method, part), part
    from ferz.counting.checkpointing import part_of_the_rest  # it loads SQLite

    return part_of_the_rest(rest_of, job, method, part, runner.watch)


def _count_all(plan: AnyPlan, unique: bool, part: Part, runner: Runner) -> int:
    job = plan.job
    if job.remainder.unsolvable_reason and not job.puzzle.is_plain:
        runner.watch.note(f"No solution: {job.remainder.unsolvable_reason}.")
    _warn_if_long(plan, part, runner)
    total = runner.add_up(plan, part=part)
    return unique_from_total(job, total, runner) if unique else total


def checked_limit(limit: SupportsIndex, method: str, *other_options: object) -> int:
    if method != choice.AUTO or any(option is not None for option in other_options):
        raise InputError("a count with a limit takes no symmetry, method, checkpoint, part or cluster")
    return non_negative(limit, "the limit")


def _check_options(job: Job, unique: bool, method: str, *, is_whole: bool) -> None:
    if unique and not is_whole:
        raise InputError("a part has no unique count of its own; count the parts, then use `ferz merge --unique`")
    if job.kind == "count":
        choice.check_countable(job.puzzle)
    elif method != choice.AUTO:
        raise InputError("a count of symmetric solutions has a search of its own, and takes no method")


def _other_processes(executor: Any, cluster: str | None, watch: Watch) -> AbstractContextManager[Any]:
    if cluster is None:
        return nullcontext(executor)
    if executor is not None:
        raise InputError("give an executor or a cluster, not both")
    from ferz.counting.engine.dask import connect

    return connect(cluster, watch)


def _warn_if_long(plan: AnyPlan, part: Part, runner: Runner) -> None:
    core_seconds = forecast.core_seconds(plan) * plan.share_in(part)
    if core_seconds <= _SECONDS_WORTH_A_WARNING:
        return
    is_here = runner.executor is None  # other processes' cores are not known yet
    cores = min(thread_count(runner.threads), usable_cores()) if is_here else 1
    seconds = core_seconds / cores
    if seconds <= _SECONDS_WORTH_A_WARNING:
        return
    warning = f"From the start, this count takes roughly {duration(seconds)} on {counted(cores, 'core')}."
    puzzle = plan.job.puzzle
    if puzzle.is_plain and plan.job.kind == "count":
        is_the_default = plan == choice.new_plan(plan.job)
        option = "" if is_the_default else f" --method {plan.name}"
        warning += f" `ferz estimate {puzzle.n}{option}` measures it."
    warn(warning)
