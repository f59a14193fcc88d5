"""Counting a range of sizes, and comparing each count with the published one."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, SupportsIndex

from ferz.board import published
from ferz.board.puzzle import Puzzle
from ferz.counting.methods import choice, forecast
from ferz.counting.plan import AnyPlan, Job
from ferz.counting.runner import Runner
from ferz.counting.symmetry import unique_from_total
from ferz.errors import InputError
from ferz.files import PathName, optional_path
from ferz.output import records
from ferz.output.destination import Output, json_if, open_optional_output, open_output
from ferz.output.kinds import TEXT_KINDS, FileKind
from ferz.watch import Listener, Watch

_LINE = "{:>2}  {:>18}  {}"


@dataclass(frozen=True)
class RangeCount:
    """The count of one size of a range. It prints as a line of the table under `HEADING`."""

    HEADING: ClassVar[str] = _LINE.format("N", "count", "published")

    n: int
    count: int
    agrees_with_published: bool
    """False only where nothing is published, since a count that differs is an error."""
    method: str
    seconds: float

    def __str__(self) -> str:
        return _LINE.format(self.n, self.count, "agrees" if self.agrees_with_published else "none")

    def as_json(self) -> dict[str, Any]:
        return dict(vars(self))


def count_range(
    sizes: Iterable[SupportsIndex],
    *,
    rules: str | None = None,
    unique: bool = False,
    method: str = "auto",
    into: PathName | None = None,
    as_json: bool = False,
    threads: SupportsIndex | None = None,
    checkpoint_if_long: bool = True,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Iterator[RangeCount]:
    """Count each size's empty board, lazily. The file `into` gets the rows at the end, or at a stop.

    >>> [(row.n, row.count) for row in count_range(range(4, 7))]
    [(4, 2), (5, 10), (6, 4)]
    """
    method = choice.checked_method(method)
    runner = Runner(Watch(progress, timeout=timeout), threads, autosave=checkpoint_if_long)
    if not isinstance(sizes, Iterable):
        raise InputError(f"the sizes must be an iterable, such as range(4, 19), not {sizes!r}")
    plans = [_plan_for(Puzzle(n, rules=rules), method, runner) for n in sizes]
    path = optional_path(into)
    with open_optional_output(
        path, TEXT_KINDS, json_if(as_json)
    ):  # a bad name is refused now, and not at the first row
        runner.check_affordable("this range", sum(map(forecast.core_seconds, plans)))
    rows = (_count(plan, bool(unique), runner) for plan in plans)
    return rows if path is None else _saved_at_the_end(rows, path, as_json)


def _plan_for(puzzle: Puzzle, method: str, runner: Runner) -> AnyPlan:
    choice.check_countable(puzzle)
    return runner.plan_for(Job("count", puzzle), method)


def _count(plan: AnyPlan, unique: bool, runner: Runner) -> RangeCount:
    n = plan.job.puzzle.n
    started = time.monotonic()
    with runner.watch:
        count = runner.add_up(plan, stage=f"Counting N = {n}")
        if unique:
            count = unique_from_total(plan.job, count, runner)
    return RangeCount(
        n, count, published.total_of(plan.job.puzzle) is not None, plan.name, round(time.monotonic() - started, 3)
    )


def _saved_at_the_end(rows: Iterable[RangeCount], path: Path, as_json: bool) -> Iterator[RangeCount]:
    done: list[RangeCount] = []
    with open_output(path, TEXT_KINDS, json_if(as_json)) as output:
        try:
            for row in rows:
                done.append(row)
                yield row
        except GeneratorExit:  # the caller left, and an old file stays
            raise
        except BaseException:
            if done:
                _save(done, output)
            raise
        _save(done, output)


def _save(rows: list[RangeCount], output: Output) -> None:
    heading = [f"{RangeCount.HEADING}\n"] if output.kind is FileKind.PLAIN_TEXT else []
    output.write_text([*heading, *records.text_of_results(rows, output.kind)])
