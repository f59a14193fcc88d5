"""The record of a finished batch, and the buffer in which records wait to be saved."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ferz.counting.origin import Origin, this_origin

SAVE_INTERVAL_SECONDS = 1.5
MICROSECONDS_PER_SECOND = 1_000_000

Columns = list[Sequence[Any]]
"""Some fields of several records: for each field, its values in the order of the batches."""


class BatchRecord(NamedTuple):
    """One row of a ledger."""

    batch: int
    result: int
    busy_us: int
    """How long its thread took, in microseconds."""
    wall_us: int
    """The time since the run's previous record."""
    finished_us: int
    """Unix time. It is fine enough to tell a second run of a batch from a copy of its record."""
    size: int
    """The bytes of text that a list's batch wrote."""
    crc: int
    """The CRC-32 of that text."""
    method: str
    host: str
    """An id of the machine that ran it."""
    spots: str = ""
    """The results of the units that `Plan.spot_numbers` names, as a JSON list; or empty, if none were recorded."""
    build: str = ""
    """The code and the processor that ran it, as JSON; or empty, if that was not recorded."""

    @property
    def spot_results(self) -> list[int]:
        return spots_from_text(self.spots)


def spots_from_text(text: str) -> list[int]:
    return json.loads(text) if text else []


def spots_as_text(results: Sequence[int]) -> str:
    return f"[{','.join(map(str, results))}]" if results else ""


class RecordBuffer(ABC):
    """A ledger as a run sees it: the batches that are already saved, and somewhere to add more."""

    def __init__(self, method: str) -> None:
        self._method = method
        self.unsaved: list[BatchRecord] = []
        self.start_clock()

    @abstractmethod
    def columns(self, *fields: str) -> Iterator[Columns]:
        """Yield the given fields of the records that earlier runs saved."""

    @abstractmethod
    def save(self) -> None: ...

    def start_clock(self) -> None:
        """Mark the start of the work, so that getting ready is not part of any batch's time."""
        self._added_at = time.monotonic()
        self._saved_at = self._added_at

    def add(
        self,
        batch: int,
        result: int,
        seconds: float,
        origin: Origin | None,
        size: int = 0,
        crc: int = 0,
        spots: Sequence[int] = (),
    ) -> None:
        """Record a batch at the next save. With no `origin`, this process computed it."""
        host, build = origin or this_origin()
        now = time.monotonic()
        record = BatchRecord(
            batch=batch,
            result=result,
            busy_us=round(seconds * MICROSECONDS_PER_SECOND),
            wall_us=round((now - self._added_at) * MICROSECONDS_PER_SECOND),
            finished_us=round(time.time() * MICROSECONDS_PER_SECOND),
            size=size,
            crc=crc,
            method=self._method,
            host=host,
            spots=spots_as_text(spots),
            build=build,
        )
        self.add_record(record)
        self._added_at = now

    def add_record(self, record: BatchRecord) -> None:
        self.unsaved.append(record)

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at > SAVE_INTERVAL_SECONDS:
            self.save()
            self._saved_at = time.monotonic()

    def discard_unsaved(self) -> None:
        self.unsaved = []
