"""Reporting the progress that a ledger records."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ferz.board.puzzle import Puzzle
from ferz.counting.ledger import automatic
from ferz.counting.ledger import file as ledger_file
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import MICROSECONDS_PER_SECOND
from ferz.errors import LedgerError, warn
from ferz.files import PathName, as_path
from ferz.wording import duration


@dataclass(frozen=True)
class Status:
    """What a ledger holds. It prints as `ferz status` does."""

    _header: Header = field(repr=False)
    path: Path
    puzzle: Puzzle
    method: str
    batches: int
    batches_done: int
    subtotal: int
    seconds_spent: float
    core_seconds_spent: float

    @property
    def share_done(self) -> float:
        limit = self._header.limit
        if not self.batches or limit == 0:
            return 1.0
        share_of_the_limit = self.subtotal / limit if limit else 0
        return max(self.batches_done / self.batches, share_of_the_limit)

    @property
    def finished(self) -> bool:
        return self.share_done == 1

    @property
    def seconds_left(self) -> float | None:
        """The time left at the pace so far, or None if nothing is done yet."""
        return self.seconds_spent * (1 / self.share_done - 1) if self.share_done else None

    def as_json(self) -> dict[str, Any]:
        header = self._header
        extras = {"part": header.part_or_none, "format": header.format, "limit": header.limit}
        return {
            "path": str(self.path),
            "job": header.plan.job_as_json() | extras,
            "batches": self.batches,
            "batches_done": self.batches_done,
            "share_done": self.share_done,
            "finished": self.finished,
            "subtotal": self.subtotal,
            "seconds_spent": self.seconds_spent,
            "core_seconds_spent": self.core_seconds_spent,
            "seconds_left": self.seconds_left,
        }

    def __str__(self) -> str:
        lines = [
            f"job         {self._header}",
            f"done        {self.share_done:.2%} ({self.batches_done:,} of {self.batches:,} batches)",
            f"subtotal    {self.subtotal}",
            f"time spent  {duration(self.seconds_spent)} ({duration(self.core_seconds_spent)} on one core)",
            f"time left   {self._time_left()}",
        ]
        return "\n".join(lines)

    def _time_left(self) -> str:
        if self.finished:
            return "none: it is finished"
        if self.seconds_left is None:
            return "not known yet"
        return f"about {duration(self.seconds_left)}, at the pace so far"


def status(path: PathName) -> Status:
    """How far the run in a ledger is, even while it runs."""
    batches_done = 0
    subtotal = 0
    busy_us = 0
    wall_us = 0
    with ledger_file.read(as_path(path)) as ledger:
        for results, busy, wall in ledger.columns("result", "busy_us", "wall_us"):
            batches_done += len(results)
            subtotal += sum(results)
            busy_us += sum(busy)
            wall_us += sum(wall)
    ledger_file.warn_of_pending(ledger.path)
    header = ledger.header
    return Status(
        header,
        path=ledger.path,
        puzzle=header.plan.job.puzzle,
        method=header.plan.name,
        batches=len(header.wanted),
        batches_done=batches_done,
        subtotal=subtotal,
        seconds_spent=wall_us / MICROSECONDS_PER_SECOND,
        core_seconds_spent=busy_us / MICROSECONDS_PER_SECOND,
    )


def unfinished() -> list[Status]:
    """The status of each automatic ledger that is not finished."""
    statuses = []
    for path in automatic.ledgers():
        try:
            if ledger_file.read_header(path):  # a run may have only just made the file
                statuses.append(status(path))
        except LedgerError as error:
            warn(f"Left out: {error}.")
    return [each for each in statuses if not each.finished]
