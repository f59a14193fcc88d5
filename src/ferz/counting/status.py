"""Reporting the progress that a ledger records, or that all the ledgers of a job do."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ferz.board.puzzle import Puzzle
from ferz.counting.ledger import automatic
from ferz.counting.ledger.comparison import Comparison, State, as_paths
from ferz.counting.ledger.database import BlankError
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import MICROSECONDS_PER_SECOND
from ferz.counting.plan import WHOLE, part_holding
from ferz.counting.totals import check_total
from ferz.errors import LedgerError, warn
from ferz.files import PathName
from ferz.watch import Watch
from ferz.wording import as_ranges, counted, duration

_SECONDS_PER_HOUR = 3600
_JSON_KEYS = (
    *("batches", "batches_done", "share_done", "finished", "subtotal", "conflicts", "share_confirmed"),
    *("seconds_spent", "core_seconds_spent", "batches_per_hour", "seconds_left"),
    *("parts", "unfinished_parts", "missing_parts", "parts_left"),
)


@dataclass(frozen=True)
class Status:
    """What some ledgers hold. It prints as `ferz status` does."""

    _header: Header = field(repr=False)
    path: Path
    """The first of them."""
    puzzle: Puzzle
    method: str
    batches: int
    batches_done: int
    subtotal: int
    conflicts: int
    """The number of batches on which they disagree. Those are not done."""
    share_confirmed: float
    """Of all the batches, by a second run on another machine."""
    seconds_spent: float
    """For which any run was working."""
    core_seconds_spent: float
    parts: int | None
    _unfinished: frozenset[int] = field(repr=False)
    _missing: frozenset[int] = field(repr=False)

    @property
    def share_done(self) -> float:
        limit = self._header.limit
        if not self.batches or limit == 0:
            return 1.0
        share_of_the_limit = self.subtotal / limit if limit else 0
        return min(1.0, max(self.batches_done / self.batches, share_of_the_limit))

    @property
    def finished(self) -> bool:
        return self.share_done == 1

    @property
    def batches_per_hour(self) -> float | None:
        return _SECONDS_PER_HOUR * self.batches_done / self.seconds_spent if self.seconds_spent else None

    @property
    def seconds_left(self) -> float | None:
        """The time left at the pace so far, or None if nothing is done yet."""
        return self.seconds_spent * (1 / self.share_done - 1) if self.share_done else None

    @property
    def unfinished_parts(self) -> str:
        return as_ranges(self._unfinished)

    @property
    def missing_parts(self) -> str:
        """Those that have work left, and whose ledger is not among these."""
        return as_ranges(self._missing)

    @property
    def parts_left(self) -> str:
        """Both kinds, as `sbatch --array` takes them."""
        return as_ranges(self._unfinished | self._missing)

    def as_json(self) -> dict[str, Any]:
        header = self._header
        extras = {"part": header.part_as_json(), "format": header.format, "limit": header.limit}
        facts = {key: getattr(self, key) for key in _JSON_KEYS}
        return {"path": str(self.path), "job": header.plan.job_as_json() | extras} | facts

    def __str__(self) -> str:
        return "\n".join(f"{label:<12}{text}" for label, text in self._lines() if text)

    def _lines(self) -> Iterator[tuple[str, object]]:
        yield "job", self._header
        yield "done", f"{self.share_done:.2%} ({self.batches_done:,} of {self.batches:,} batches)"
        yield "subtotal", str(self.subtotal)
        yield "conflicts", self.conflicts and f"{counted(self.conflicts, 'batch')}, which `ferz merge` names"
        yield "confirmed", f"{self.share_confirmed:.2%} on another machine"
        yield "time spent", f"{duration(self.seconds_spent)} ({duration(self.core_seconds_spent)} on one core)"
        yield "rate", self.batches_per_hour and f"{self.batches_per_hour:,.1f} batches an hour"
        yield "time left", self._time_left()
        if self._header.part == WHOLE:  # otherwise the lines above are about one part
            yield "unfinished", self.unfinished_parts
            yield "missing", self.missing_parts
            yield "to run", self.parts_left and f"--array={self.parts_left} of {self.parts} parts"

    def _time_left(self) -> str:
        if self.finished:
            return "none: it is finished"
        if self.seconds_left is None:
            return "not known yet"
        return f"about {duration(self.seconds_left)}, at the pace so far"


def status(path: PathName | Iterable[PathName], *, timeout: float | None = None) -> Status:
    """How far the run in a ledger is, even while it runs. Given several ledgers, it is of their whole job."""
    found = _status(as_paths(path), Watch(timeout=timeout))
    if found.finished and found._header.part == WHOLE:
        check_total(found._header.plan.job, found.subtotal, count_symmetric=None)
    return found


def _status(paths: list[Path], watch: Watch) -> Status:
    comparison = Comparison(paths, watch)
    header = comparison.first_header if len(paths) == 1 else comparison.header
    batches = len(header.wanted)
    parts, unfinished, missing = _parts_left(comparison)
    return Status(
        header,
        path=paths[0],
        puzzle=header.plan.job.puzzle,
        method=header.plan.name,
        batches=batches,
        batches_done=header.batches - comparison.number_lacking,
        subtotal=comparison.subtotal,
        conflicts=comparison.count(State.IN_CONFLICT),
        share_confirmed=comparison.count(State.CONFIRMED_ELSEWHERE) / max(1, batches),
        seconds_spent=_microseconds_at_work(comparison) / MICROSECONDS_PER_SECOND,
        core_seconds_spent=comparison.busy_us / MICROSECONDS_PER_SECOND,
        parts=parts,
        _unfinished=frozenset(unfinished),
        _missing=frozenset(missing),
    )


def _microseconds_at_work(comparison: Comparison) -> int:
    """The length of the union of the records' stretches of time, so that runs side by side count once."""
    import numpy as np

    starts, ends = np.sort(comparison.started_us), np.sort(comparison.finished_us)
    starts[1:] = np.maximum(starts[1:], ends[:-1])
    return int((ends - starts).sum())


def _parts_left(comparison: Comparison) -> tuple[int | None, set[int], set[int]]:
    """Of the latest split among the ledgers: its number of parts, those that are unfinished, and those missing."""
    whole = comparison.header
    given = [header.part for header in comparison.headers.values() if header.part != WHOLE]
    if not given:
        return None, set(), set()
    ledgers_of = Counter(part.split for part in given)
    # A later rest is smaller than an earlier one. Of two plain splits, the one with fewer ledgers is a second run.
    latest = min(given, key=lambda part: (part.rest.size if part.rest else math.inf, -ledgers_of[part.split]))
    present = {
        header.part.number: header.wanted for header in comparison.headers.values() if header.part.split == latest.split
    }
    if latest.rest is None:
        left = {part_holding(whole.plan.job.kind, whole.batches, latest.parts, batch) for batch in comparison.lacking()}
    elif comparison.number_lacking:
        with_work = set(range(1, min(latest.parts, latest.rest.size) + 1))
        finished = {number for number, wanted in present.items() if all(map(comparison.is_settled, wanted))}
        left = with_work - finished
    else:
        left = set()
    return latest.parts, left & present.keys(), left - present.keys()


def unfinished(*, timeout: float | None = None) -> list[Status]:
    """The status of each automatic ledger that is not finished."""
    watch = Watch(timeout=timeout)
    statuses = []
    for path in automatic.ledgers():
        try:
            statuses.append(_status([path], watch))
        except BlankError:  # a run has only just made the file
            continue
        except LedgerError as error:
            warn(f"Left out: {error}.")
    return [each for each in statuses if not each.finished]
