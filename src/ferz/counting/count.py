"""How many solutions are there?"""

import time
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from ferz.board.numbers import from_zero_up
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.remainder import LARGEST_SEARCH
from ferz.board.symmetry import SYMMETRIES, check_has_symmetry
from ferz.cores import thread_count, usable_cores
from ferz.counting.backends import choice, forecast
from ferz.counting.engine.counting import add_up
from ferz.counting.engine.dask import connect
from ferz.counting.engine.saving import Checkpoint, Saver, autosave_if
from ferz.counting.engine.unique import unique_from_total
from ferz.counting.plans.job import Job
from ferz.counting.plans.parts import WHOLE, Part, checked_part
from ferz.counting.plans.plan import AnyPlan
from ferz.errors import InputError, warn
from ferz.files import PathName, optional_path
from ferz.watch import Listener, Watch
from ferz.wording import counted, duration

COUNT_METHODS = tuple(choice.methods())
"""What the `method` of `count` may be."""

_LONG = 600  # seconds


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
        return facts


def count(
    n: int | Puzzle,
    *,
    unique: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    method: str = "auto",
    checkpoint: PathName | None = None,
    checkpoint_if_long: bool = True,
    part: tuple[int, int] | None = None,
    executor: Any = None,
    cluster: str | None = None,
    timeout: float | None = None,
) -> int:
    """The exact number of solutions; with `unique`, up to rotation and reflection. With `limit`, it stops there.

    `progress(done, total)` is called as the work goes on. With `checkpoint`, the same call goes on where an earlier
    one stopped. A count that passes a minute gets one in the user's state folder, unless `checkpoint_if_long` is
    false. `part=(i, k)` gives the subtotal of part `i`, from 1, of `k`. `executor` is a Dask client or a
    `concurrent.futures` executor to run on, and `cluster` the address of a Dask scheduler. After `timeout` seconds it
    saves, and raises `GaveUpError`.

    >>> count(8), count(8, unique=True), count(1000, limit=2)
    (92, 12, 2)
    """
    timed = timed_count(
        n,
        unique=unique,
        limit=limit,
        threads=threads,
        progress=progress,
        method=method,
        checkpoint=checkpoint,
        checkpoint_if_long=checkpoint_if_long,
        part=part,
        executor=executor,
        cluster=cluster,
        timeout=timeout,
    )
    return timed.count


def timed_count(
    n: int | Puzzle,
    *,
    unique: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    method: str = "auto",
    checkpoint: PathName | None = None,
    checkpoint_if_long: bool = True,
    part: tuple[int, int] | None = None,
    executor: Any = None,
    cluster: str | None = None,
    timeout: float | None = None,
) -> Count:
    """What `count` gives, with the method that it took and its time.

    >>> timed_count(8).method
    'backtrack'
    """
    puzzle = as_puzzle(n)
    share = checked_part(part)
    cores = thread_count(threads)
    method = choice.checked_method(method)
    if limit is not None:
        limit = checked_limit(limit, method, checkpoint, part, executor, cluster)
        with Watch(progress, timeout=timeout) as watch:
            return _with_a_limit(puzzle, limit, bool(unique), cores, watch, autosave_if(checkpoint_if_long, watch))
    _check_options(puzzle, unique, share)
    with Watch(progress, timeout=timeout) as watch, _other_processes(executor, cluster) as executor:
        started = time.monotonic()
        job = Job("count", puzzle)
        path = optional_path(checkpoint)
        saver = Checkpoint(path, watch) if path else autosave_if(checkpoint_if_long, watch)
        plan = saver.plan_for(job, method, share)
        if job.remainder.obstacle and not puzzle.is_plain:
            watch.note(f"No solution: {job.remainder.obstacle}.")
        _warn_if_long(plan, share, cores if executor is None else 1)  # other processes' cores are not known yet
        total = add_up(plan, watch, part=share, saver=saver, threads=threads, executor=executor)
        if unique:
            total = unique_from_total(puzzle.n, total, threads, watch)
        seconds = time.monotonic() - started
    plain_part = None if part is None else (share.number, share.parts)
    return Count(puzzle.n, total, bool(unique), plain_part, plan.name, seconds)


def checked_limit(limit: int, method: str, *other_options: object) -> int:
    if method != choice.AUTO or any(option is not None for option in other_options):
        raise InputError("a count with a limit takes no method, checkpoint, part or cluster")
    return from_zero_up(limit, "the limit")


def _with_a_limit(puzzle: Puzzle, limit: int, unique: bool, cores: int, watch: Watch, saver: Saver) -> Count:
    from ferz.counting.limits import count_up_to  # it brings in every search

    started = time.monotonic()
    if unique:
        check_has_symmetry(puzzle)
        if puzzle.n > LARGEST_SEARCH:
            raise InputError(f"unique solutions are counted to a limit up to N = {LARGEST_SEARCH:,}")
    enough = SYMMETRIES * limit if unique else limit  # no class has more solutions than there are symmetries
    total, method = count_up_to(puzzle, enough, cores, watch, saver)
    if unique:
        total = limit if total == enough else min(limit, unique_from_total(puzzle.n, total, cores, watch))
    return Count(puzzle.n, total, unique, None, method, time.monotonic() - started, limit)


def _check_options(puzzle: Puzzle, unique: bool, part: Part) -> None:
    if unique:
        check_has_symmetry(puzzle)
    if unique and part != WHOLE:
        raise InputError("a part has no unique count of its own; count the parts, then use `ferz merge --unique`")
    choice.check_countable(puzzle)


def _other_processes(executor: Any, cluster: str | None) -> AbstractContextManager[Any]:
    if cluster is None:
        return nullcontext(executor)
    if executor is not None:
        raise InputError("give an executor or a cluster, not both")
    return connect(cluster)


def _warn_if_long(plan: AnyPlan, part: Part, threads: int) -> None:
    core_seconds = forecast.core_seconds(plan) / part.parts
    if core_seconds <= _LONG:
        return
    cores = min(threads, usable_cores())
    seconds = core_seconds / cores
    if seconds <= _LONG:
        return
    warning = f"From the start, this count takes roughly {duration(seconds)} on {counted(cores, 'core')}."
    puzzle = plan.job.puzzle
    if puzzle.is_plain:
        is_the_default = plan == choice.new_plan(plan.job)
        option = "" if is_the_default else f" --method {plan.name}"
        warning += f" `ferz estimate {puzzle.n}{option}` measures it."
    warn(warning)
