"""The records that a run has made and not yet saved."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from uuid import getnode

from ferz.counting.ledger.file import Columns
from ferz.counting.ledger.record import MICROSECONDS, Record, spots_as_text

SAVE_EVERY = 1.5  # seconds
_DIGITS_OF_A_HOST_ID = 8


class RecordBuffer(ABC):
    """What a run needs of a ledger: the batches that it has already, and somewhere to put more."""

    def __init__(self, method: str) -> None:
        self._method = method
        self.unsaved: list[Record] = []
        self.start_clock()

    @abstractmethod
    def columns(self, *fields: str) -> Iterator[Columns]:
        """Some fields of the records that earlier runs saved."""

    @abstractmethod
    def save(self) -> None: ...

    def start_clock(self) -> None:
        """The work starts now. Getting ready is not part of any batch's time."""
        self._added_at = time.monotonic()
        self._saved_at = self._added_at

    def add(
        self, batch: int, result: int, seconds: float, host: str, size: int = 0, crc: int = 0, spots: Sequence[int] = ()
    ) -> None:
        """Record a batch at the next save."""
        now = time.monotonic()
        record = Record(
            batch=batch,
            result=result,
            busy_us=round(seconds * MICROSECONDS),
            wall_us=round((now - self._added_at) * MICROSECONDS),
            finished_us=round(time.time() * MICROSECONDS),
            size=size,
            crc=crc,
            method=self._method,
            host=_id_of(host),
            spots=spots_as_text(spots),
        )
        self.add_record(record)
        self._added_at = now

    def add_record(self, record: Record) -> None:
        self.unsaved.append(record)

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at > SAVE_EVERY:
            self.save()
            self._saved_at = time.monotonic()

    def discard_unsaved(self) -> None:
        self.unsaved = []


@cache
def _id_of(host: str) -> str:
    """Ledgers get published. This machine's hardware address goes in, so that a guess at the name cannot be tested."""
    return sha256(f"{getnode()} {host}".encode(errors="replace")).hexdigest()[:_DIGITS_OF_A_HOST_ID]
