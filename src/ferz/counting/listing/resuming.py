"""Writing a list to a file with a checkpoint. The ledger has the size and the CRC of each batch's text."""

import os
import zlib
from contextlib import closing
from dataclasses import dataclass, replace
from io import FileIO
from pathlib import Path

from ferz.counting.ledger.claiming import ClaimedLedger, claim
from ferz.counting.ledger.file import read_header
from ferz.counting.ledger.header import Header
from ferz.counting.listing.listing import Listing
from ferz.counting.worker import BatchResult
from ferz.errors import InputError, LedgerError
from ferz.files import (
    check_is_not_checkpoint,
    check_is_not_ledger,
    check_writable,
    filename_in_errors,
    is_special,
    real_path,
    replacing_by_draft,
    resumable_draft,
    sync_folder,
    write_all,
)
from ferz.notation.formats import Format
from ferz.output.destination import locked_output
from ferz.watch import Watch

_READ_AT_ONCE = 1 << 22

_LEDGER_FORMAT_OF_LISTS_IN_PLACE = 1  # ferz 1.0.0 wrote that format, and had no draft for `list`


def write_resumably(listing: Listing, format: Format, path: Path, checkpoint: Path) -> None:
    """The list grows in a draft beside `path`, which replaces it at the end."""
    if is_special(path):
        raise InputError(f"with a checkpoint, the output must be an ordinary file of its own, and {path} is not")
    draft = resumable_draft(path)
    for file in path, draft:
        check_is_not_checkpoint(checkpoint, file)
        check_is_not_ledger(file)
    header = Header.of(listing.plan, listing.part, format.name, listing.limit)
    with locked_output(path):
        if begun := read_header(checkpoint, listing.watch):
            _check_same_format(begun, header, checkpoint)
        else:
            _check_can_begin(listing, format, path)
        with claim(checkpoint, header, listing.watch) as ledger:
            _resume(listing, format, path, ledger)


def _check_same_format(begun: Header, header: Header, checkpoint: Path) -> None:
    if begun != header and replace(begun, format=header.format) == header:
        problem = f"the list in {checkpoint} was begun in the format {begun.format}, not {header.format}"
        raise LedgerError(f"{problem}; ask for that format, and rename the list's file if its extension contradicts it")


def _check_can_begin(listing: Listing, format: Format, path: Path) -> None:
    draft = resumable_draft(path)
    if os.path.lexists(draft):
        raise _in_the_way(draft)
    check_writable(path)
    listing.check_room(format, path)


def _check_begins_as(listing: Listing, format: Format, draft: Path) -> None:
    """A run that died before its first save leaves a draft which no record vouches for."""
    just_the_first = Listing(listing.plan, listing.part, limit=1, threads=1, watch=listing.watch.unmeasured_subtask())
    first = next(just_the_first.solutions(), None)
    expected = (format.closing(0) if first is None else format.above(1) + "".join(format.text(first))).encode()
    with draft.open("rb") as file:
        found = file.read(max(1, len(expected))).rstrip(b"\0")  # a power cut may leave zeros
    if not expected.startswith(found):
        raise _in_the_way(draft)


def _in_the_way(draft: Path) -> InputError:
    return InputError(f"{draft} is in the way, and may be another run's list; finish that run, or delete the file")


def _resume(listing: Listing, format: Format, path: Path, ledger: ClaimedLedger) -> None:
    draft = resumable_draft(path)
    size = _catch_up(listing, ledger)
    is_finished = listing.batches_done > 0 and listing.is_over
    if is_finished and not draft.exists():
        _check_unchanged(path, size, ledger, listing.watch, is_finished=True)
        return
    if listing.batches_done:
        is_in_place = ledger.format == _LEDGER_FORMAT_OF_LISTS_IN_PLACE and not draft.exists()
        _check_unchanged(path if is_in_place else draft, size, ledger, listing.watch, is_finished=is_finished)
        if is_in_place:
            real_path(path).rename(draft)
    elif draft.exists() and draft.stat().st_size:
        _check_begins_as(listing, format, draft)
    with replacing_by_draft(path, resumable=True):
        if not is_finished:
            _write_the_rest(listing, format, draft, size, ledger)


def _catch_up(listing: Listing, ledger: ClaimedLedger) -> int:
    """Move the listing past the recorded batches, and return the size of their text."""
    size = 0
    for record in ledger.records():
        expected = listing.batches[listing.batches_done]
        if record.batch != expected:
            raise LedgerError(f"{ledger.path} is damaged: it lacks batch {expected}")
        listing.batches_done += 1
        listing.listed += record.result
        size += record.size
    return size


def _write_the_rest(listing: Listing, format: Format, path: Path, size: int, ledger: ClaimedLedger) -> None:
    if listing.batches_done:
        listing.watch.note(f"Going on after {listing.listed:,} solutions.")
    check_is_not_ledger(path)  # where names ignore case, the run's own shows only now that it is made
    with FileIO(path, "r+" if listing.batches_done else "w") as file:
        ledger.start_reporting()
        sync_folder(real_path(path).parent)
        file.truncate(size)  # whatever came after the last recorded batch may be torn
        file.seek(size)
        with closing(_Recorder(file, ledger)) as recorder:
            listing.write(format, recorder.write, ledger, recorder.written)


@dataclass
class _BatchSoFar:
    solutions: int = 0
    seconds: float = 0
    size: int = 0
    crc: int = 0


class _Recorder:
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

    def written(self, outcome: BatchResult) -> None:
        batch = self._batch
        batch.solutions += outcome.result
        batch.seconds += outcome.seconds
        if outcome.finished:
            self._ledger.add(outcome.batch, batch.solutions, batch.seconds, outcome.origin, batch.size, batch.crc)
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
            with filename_in_errors(str(self._file.name)):
                os.fsync(self._file.fileno())
        except OSError:
            self._ledger.discard_unsaved()  # the system may have dropped that text, and a second sync would not say
            raise


def _check_unchanged(path: Path, size: int, ledger: ClaimedLedger, watch: Watch, *, is_finished: bool) -> None:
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
