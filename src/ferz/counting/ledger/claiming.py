"""The ledger of a live run, which records batches and saves them."""

import errno
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import chain, compress
from pathlib import Path

from ferz.counting.ledger.buffer import RecordBuffer
from ferz.counting.ledger.database import BusyError, Database, connected, create, is_blank
from ferz.counting.ledger.file import Ledger, Page, header_in
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import Record
from ferz.errors import LedgerError, warn
from ferz.files import pending_of, real_path
from ferz.locks import CheckIsHeld, locked
from ferz.output.kinds import check_suits_a_ledger

_SECONDS_FOR_A_READER = 0.5  # enough for ferz's own, and short enough for Ctrl-C
_MAY_NOT_WRITE = (errno.EACCES, errno.EPERM, errno.EROFS)


class InUseError(LedgerError):
    """Another run holds the ledger."""


class _ReadOnlyError(LedgerError):
    """The ledger may be read, but not written."""


class ClaimedLedger(Ledger, RecordBuffer):
    """While another program holds the file, records are saved in a second ledger beside it, and are *pending*."""

    def __init__(self, database: Database, check_is_held: CheckIsHeld) -> None:
        Ledger.__init__(self, database)
        RecordBuffer.__init__(self, self.header.plan.name)
        self.before_saving: Callable[[], None] = lambda: None
        self._check_is_held = check_is_held
        self._pending = pending_of(self.path)
        self._warned_of: set[str] = set()

    def pages(self, *fields: str) -> Iterator[Page]:
        """The pending records come last. A crash may have left some of them in both files."""
        yield from super().pages(*fields)
        if not self._pending.exists():
            return
        with self._opened_pending() as pending:
            for (batches, *columns), unsound in pending.pages("batch", *fields):
                is_new = [not self.has(batch) for batch in batches]
                yield Page([list(compress(column, is_new)) for column in columns], unsound)

    @property
    def is_finished(self) -> bool:
        results = [result for (column,) in self.columns("result") for result in column]
        return len(results) == len(self.header.wanted) or sum(results) == self.header.limit

    def add_record(self, record: Record) -> None:
        self._check_fits(record.batch, record.result)  # now, so that the batches before it are still saved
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
            with self._opened_pending() as pending:
                # A holder who stays is not waited for at every save, which would leave the threads idle.
                self.insert(chain(pending.records(), self.unsaved), seconds=0)
            self._pending.unlink()
        else:
            self.insert(self.unsaved, seconds=_SECONDS_FOR_A_READER)
        self.discard_unsaved()

    def _save_as_pending(self) -> None:
        try:
            self._pending.touch(stat.S_IMODE(self.path.stat().st_mode))  # it is no more public than the ledger
            with self._opened_pending() as pending:
                pending.insert(self.unsaved, seconds=_SECONDS_FOR_A_READER)
        except BusyError:
            self._warn_once(f"Both {self.path} and {self._pending.name} are held; nothing is saved until one is free.")
            return
        self.discard_unsaved()
        self._warn_once(
            f"Another program holds {self.path}, so progress is saved in {self._pending.name} until it lets go. "
            "Keep the two files together: this run, or the next, joins them."
        )

    def _warn_once(self, text: str) -> None:
        if text not in self._warned_of:
            self._warned_of.add(text)
            warn(text)

    def _opened_pending(self) -> AbstractContextManager["ClaimedLedger"]:
        return _opened_for(self._pending, self.header, self._check_is_held)


@contextmanager
def claim(path: Path, header: Header) -> Iterator[ClaimedLedger]:
    """Open or start the ledger of a job, for this process alone. What was added is saved on any way out."""
    with ExitStack() as stack:
        try:
            check_is_held = stack.enter_context(locked_ledger(path))
        except _ReadOnlyError as refusal:
            yield stack.enter_context(_finished(path, header, refusal))
            return
        ledger = stack.enter_context(_opened_for(path, header, check_is_held))
        stack.callback(ledger.save)
        yield ledger


@contextmanager
def locked_ledger(path: Path) -> Iterator[CheckIsHeld]:
    """The right to write a ledger at `path`."""
    check_suits_a_ledger(path)
    if not real_path(path).parent.is_dir():
        raise LedgerError(f"cannot write the ledger {path}: its folder does not exist")
    if path.is_file() and path.stat().st_nlink > 1:  # a run under the other name would have another lock
        raise _ReadOnlyError(f"cannot write the ledger {path} (it has a second hard link)")
    with ExitStack() as stack:
        try:
            check_is_held = stack.enter_context(locked(path, InUseError))
        except OSError as error:
            if error.errno not in _MAY_NOT_WRITE:
                raise
            raise _ReadOnlyError(f"cannot write the ledger {path} ({error.strerror})") from None
        yield check_is_held


@contextmanager
def _finished(path: Path, header: Header, refusal: _ReadOnlyError) -> Iterator[ClaimedLedger]:
    """A finished ledger is only read, so it needs no lock."""
    if header_in(path) is None:
        raise LedgerError(f"{refusal}; choose another folder")
    with _opened_for(path, header, check_is_held=lambda: None) as ledger:
        if not ledger.is_finished:
            raise LedgerError(f"{refusal}, and it is not finished; go on with a copy that can be written")
        yield ledger


@contextmanager
def _opened_for(path: Path, header: Header, check_is_held: CheckIsHeld) -> Iterator[ClaimedLedger]:
    with connected(path) as database:
        if is_blank(database):
            _forget_pending(path, header)
            create(database, header)
        ledger = ClaimedLedger(database, check_is_held)
        if ledger.header != header:
            theirs = str(ledger.header)
            if theirs == str(header):
                theirs += ", on other squares or another plan"
            raise LedgerError(f"{path} belongs to another job ({theirs}); choose another file")
        yield ledger


def _forget_pending(path: Path, header: Header) -> None:
    """Whoever deleted a ledger meant to start again. Any other file under its pending name is refused."""
    pending = pending_of(path)
    found = header_in(pending)
    if found == header:
        pending.unlink()
    elif found:
        raise LedgerError(f"a new ledger {path} needs the name {pending.name}, which is of another job; move that file")
