"""Keeping a list's file and its ledger in step: the ledger has the size and the CRC of each batch's text."""

import os
import zlib
from dataclasses import dataclass
from io import FileIO
from pathlib import Path

from ferz.counting.backends.worker import Outcome
from ferz.counting.ledger.claiming import ClaimedLedger
from ferz.errors import LedgerError
from ferz.files import naming, write_all
from ferz.watch import Watch

_READ_AT_ONCE = 1 << 22


@dataclass
class _BatchSoFar:
    solutions: int = 0
    seconds: float = 0
    size: int = 0
    crc: int = 0


class Recorder:
    """Writes the text, and tells the ledger of each batch. The text reaches the disk before the ledger does."""

    def __init__(self, file: FileIO, ledger: ClaimedLedger) -> None:
        self._file = file
        self._ledger = ledger
        self._batch = _BatchSoFar()
        ledger.before_saving = self._sync

    def write(self, text: bytes | memoryview) -> None:
        write_all(self._file, text, str(self._file.name))
        self._batch.size += len(text)
        self._batch.crc = zlib.crc32(text, self._batch.crc)

    def written(self, outcome: Outcome) -> None:
        batch = self._batch
        batch.solutions += outcome.result
        batch.seconds += outcome.seconds
        if outcome.finished:
            self._ledger.add(outcome.batch, batch.solutions, batch.seconds, outcome.host, batch.size, batch.crc)
            self._batch = _BatchSoFar()
        self._ledger.save_if_due()  # on a slow disk, one reply's text may take longer than a save may wait

    def close(self) -> None:
        try:
            self._sync()
            self._ledger.save()
        finally:
            self._ledger.discard_unsaved()  # nothing can be recorded once the file is closed

    def _sync(self) -> None:
        try:
            with naming(str(self._file.name)):
                os.fsync(self._file.fileno())
        except OSError:
            self._ledger.discard_unsaved()  # the system may have dropped that text, and a second sync would not say
            raise


def check_unchanged(path: Path, size: int, ledger: ClaimedLedger, watch: Watch, *, is_finished: bool) -> None:
    """Refuse a file whose first `size` bytes are not the recorded ones. An unfinished one may have a torn tail."""
    advice = f"restore it, or delete {ledger.path} and any .partial file to start again"
    if not path.exists():
        raise LedgerError(f"{path} is missing, though {ledger.path} has part or all of the list in it; {advice}")
    changed = LedgerError(f"{path} has changed since {ledger.path} recorded it; {advice}")
    extra = path.stat().st_size - size
    if extra < 0 or (extra and is_finished):
        raise changed
    watch.begin(f"Checking {path.name}")
    batches = len(ledger.header.wanted)
    with path.open("rb") as file:
        for done, record in enumerate(ledger.records()):
            crc = 0
            for left in range(record.size, 0, -_READ_AT_ONCE):
                crc = zlib.crc32(file.read(min(left, _READ_AT_ONCE)), crc)
            if crc != record.crc:
                raise changed
            watch.advance(done, batches)
