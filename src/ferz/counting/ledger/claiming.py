"""Locking a ledger for the one run that may write it, and saving that run's records."""

import errno
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import chain, compress
from pathlib import Path

from ferz.counting.ledger.database import SHORT_WAIT_SECONDS, BusyError, Database, connect_to_write
from ferz.counting.ledger.file import Ledger, RecordPage, read_header
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import BatchRecord, RecordBuffer
from ferz.errors import InputError, LedgerError, warn
from ferz.files import pending_path, real_path
from ferz.locks import CheckIsHeld, locked
from ferz.output.kinds import FileKind, kind_of
from ferz.watch import Watch

_READ_ONLY_ERRNOS = (errno.EACCES, errno.EPERM, errno.EROFS)


class InUseError(LedgerError):
    """Another run holds the ledger."""


class _ReadOnlyError(LedgerError):
    """The ledger may be read, but not written."""


class ClaimedLedger(Ledger, RecordBuffer):
    """A ledger that this run may write. While another program holds it, records are saved in its pending file."""

    def __init__(self, database: Database, check_is_held: CheckIsHeld) -> None:
        Ledger.__init__(self, database)
        RecordBuffer.__init__(self, self.header.plan.name)
        self.before_saving: Callable[[], None] = lambda: None
        self._watch = database.watch
        self._is_reporting = False
        self._check_is_held = check_is_held
        self._pending = pending_path(self.path)
        self._warnings_given: set[str] = set()

    def pages(self, *fields: str) -> Iterator[RecordPage]:
        """Yield the ledger's records, then the pending ones. A crash may have left some in both files."""
        yield from super().pages(*fields)
        if not self._pending.exists():
            return
        with self._open_pending() as pending:
            for (batches, *columns), damaged in pending.pages("batch", *fields):
                is_new = [not self.has(batch) for batch in batches]
                yield RecordPage([list(compress(column, is_new)) for column in columns], damaged)

    @property
    def is_finished(self) -> bool:
        results = [result for (column,) in self.columns("result") for result in column]
        return len(results) == len(self.header.wanted) or sum(results) == self.header.limit

    def start_reporting(self) -> None:
        """Tell the watch once there is any progress in this ledger, so that a stop says so only if it is true."""
        self._is_reporting = True
        if self.recorded() or self._pending.exists():
            self._watch.has_saved_in(self.path)

    def add_record(self, record: BatchRecord) -> None:
        self._check_fits(record)  # now, so that the batches before it are still saved
        super().add_record(record)

    def save(self) -> None:
        if self.unsaved:
            self.before_saving()
        if self.unsaved or self._pending.exists():
            self._check_is_held()
            try:
                self._save_in_the_ledger()
            except BusyError:
                self._save_as_pending()

    def _save_in_the_ledger(self) -> None:
        if self._pending.exists():
            with self._open_pending() as pending:
                # A holder who stays is not waited for at every save, which would leave the threads idle.
                self.insert(chain(pending.records(), self.unsaved), seconds=0)
            self._pending.unlink()
        else:
            self.insert(self.unsaved, seconds=SHORT_WAIT_SECONDS)
        self._mark_saved()

    def _save_as_pending(self) -> None:
        try:
            self._pending.touch(stat.S_IMODE(self.path.stat().st_mode))  # it is no more public than the ledger
            with self._open_pending() as pending:
                pending.insert(self.unsaved, seconds=SHORT_WAIT_SECONDS)
        except BusyError:
            self._warn_once(f"Both {self.path} and {self._pending.name} are held; nothing is saved until one is free.")
            return
        self._mark_saved()
        self._warn_once(
            f"Another program holds {self.path}, so progress is saved in {self._pending.name} until it lets go. "
            "Keep the two files together: this run, or the next, joins them."
        )

    def _mark_saved(self) -> None:
        if self.unsaved and self._is_reporting:
            self._watch.has_saved_in(self.path)
        self.discard_unsaved()

    def _warn_once(self, text: str) -> None:
        if text not in self._warnings_given:
            self._warnings_given.add(text)
            warn(text)

    def _open_pending(self) -> AbstractContextManager["ClaimedLedger"]:
        return _open_for_job(self._pending, self.header, self._check_is_held, self._watch)


@contextmanager
def claim(path: Path, header: Header, watch: Watch) -> Iterator[ClaimedLedger]:
    """Open or start the ledger of a job, for this process alone. What was added is saved on any way out."""
    with ExitStack() as stack:
        try:
            check_is_held = stack.enter_context(locked_ledger(path, watch))
        except _ReadOnlyError as refusal:
            yield stack.enter_context(_open_finished(path, header, refusal, watch))
            return
        ledger = stack.enter_context(_open_for_job(path, header, check_is_held, watch))
        stack.callback(ledger.save)
        yield ledger


@contextmanager
def locked_ledger(path: Path, watch: Watch) -> Iterator[CheckIsHeld]:
    """Take the lock that lets this process write a ledger at `path`."""
    _check_extension(path)
    if not real_path(path).parent.is_dir():
        raise LedgerError(f"cannot write the ledger {path}: its folder does not exist")
    if path.is_file() and path.stat().st_nlink > 1:  # a run under the other name would have another lock
        raise _ReadOnlyError(f"cannot write the ledger {path} (it has a second hard link)")
    with ExitStack() as stack:
        try:
            check_is_held = stack.enter_context(locked(path, InUseError, watch=watch))
        except OSError as error:
            if error.errno not in _READ_ONLY_ERRNOS:
                raise
            raise _ReadOnlyError(f"cannot write the ledger {path} ({error.strerror})") from None
        yield check_is_held


def _check_extension(path: Path) -> None:
    """Refuse to create a ledger under a name that stands for another kind of file."""
    if kind_of(path) is FileKind.PLAIN_TEXT:
        return
    if not path.exists() or not path.stat().st_size:
        raise InputError(f"a ledger is no {path.suffix} file; give it a name such as {path.stem}.ledger")


@contextmanager
def _open_finished(path: Path, header: Header, refusal: _ReadOnlyError, watch: Watch) -> Iterator[ClaimedLedger]:
    """Open a ledger that cannot be written, provided that it is finished. It is only read, so it needs no lock."""
    if read_header(path, watch) is None:
        raise LedgerError(f"{refusal}; choose another folder")
    with _open_for_job(path, header, check_is_held=lambda: None, watch=watch) as ledger:
        if not ledger.is_finished:
            raise LedgerError(f"{refusal}, and it is not finished; go on with a copy that can be written")
        yield ledger


@contextmanager
def _open_for_job(path: Path, header: Header, check_is_held: CheckIsHeld, watch: Watch) -> Iterator[ClaimedLedger]:
    with connect_to_write(path, watch) as database:
        if database.is_blank():
            _delete_stale_pending(path, header, watch)
            database.create_tables(header)
        ledger = ClaimedLedger(database, check_is_held)
        if ledger.header != header:
            theirs = str(ledger.header)
            if theirs == str(header):
                theirs += ", on other squares or another plan"
            raise LedgerError(f"{path} belongs to another job ({theirs}); choose another file")
        ledger.check_confirmations()
        yield ledger


def _delete_stale_pending(path: Path, header: Header, watch: Watch) -> None:
    """Delete the pending file of a ledger that was deleted to start again. Refuse any other file of that name."""
    pending = pending_path(path)
    found = read_header(pending, watch)
    if found == header:
        pending.unlink()
    elif found:
        raise LedgerError(f"a new ledger {path} needs the name {pending.name}, which is of another job; move that file")
