"""A ledger as an SQLite database: the connection, its transactions, and SQLite's errors in plain words.

Some clusters have a file system with no locks. There the one writer, which holds a lease, tells SQLite not to lock. A
reader then could not tell a save that is under way from one that a crash cut short, and would roll it back. So it reads
a copy.
"""

import filecmp
import os
import shutil
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from ferz.counting.ledger import schema
from ferz.counting.ledger.header import Header
from ferz.errors import LedgerError, warn
from ferz.files import LEDGER_MAGIC, filename_in_errors, journal_path, real_path
from ferz.locks import NO_LOCKS_ERRNOS
from ferz.watch import TICK_SECONDS, Watch, in_the_background

BUSY_TIMEOUT = 60
"""Seconds to wait for another program to let go of a ledger."""
SHORT_WAIT_SECONDS = 0.5
"""Enough for `ferz status` to finish a read. No deadline cuts a wait this short, so that a stop can still save."""
_SECONDS_BEFORE_WARNING = 2
_COPY_ATTEMPTS = 20
_APPLICATION_ID = int.from_bytes(LEDGER_MAGIC)
_SYSTEM_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")

# Each device is asked once, because closing any descriptor of a file drops all the locks that this process has on it.
_device_has_locks: dict[int, bool] = {}


class DamagedError(LedgerError):
    """The file is a ledger, but it fails an integrity check."""


class BusyError(LedgerError):
    """Another program holds the file."""


class BlankError(LedgerError):
    """The file holds no job yet."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is empty, so it is not a ferz ledger yet")


class Database(sqlite3.Connection):
    """A connection to a ledger."""

    path: Path
    """The ledger's name in messages."""
    file: Path
    """The file that is open, which may be a draft or a copy."""
    watch: Watch

    def execute(self, sql: str, parameters: Any = (), /, *, seconds: float = BUSY_TIMEOUT) -> sqlite3.Cursor:
        """Wait for a busy file a tick at a time, because Ctrl-C does not reach into SQLite's own wait."""
        started = time.monotonic()
        has_warned = False
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
            waited = time.monotonic() - started
            if waited >= seconds:
                raise BusyError(f"another program holds the ledger {self.path}; close it there, and try again")
            if waited > SHORT_WAIT_SECONDS:
                self.watch.check_deadline()
            if waited > _SECONDS_BEFORE_WARNING and not has_warned:
                has_warned = True
                warn(f"Waiting for another program to let go of {self.path}.")

    def execute_long(self, sql: str) -> None:
        """Run a statement that may take many seconds, while Ctrl-C and the deadline still act."""
        running = in_the_background(lambda: self.execute(sql))
        try:
            self.watch.result_of(running)
        finally:
            while not running.done():
                self.interrupt()
                wait([running], TICK_SECONDS)

    def fetch_value(self, sql: str) -> Any:
        """Run a query that gives a single value."""
        with as_ledger_errors(self.path):
            return self.execute(sql).fetchone()[0]

    @contextmanager
    def transaction(self, seconds: float = BUSY_TIMEOUT) -> Iterator[None]:
        """Begin a transaction that takes the whole file at once, so that its commit has nobody to wait for."""
        with as_ledger_errors(self.path), self:
            self.execute("BEGIN EXCLUSIVE", seconds=seconds)
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Several reads see the file in one state."""
        with as_ledger_errors(self.path):
            self.execute("SAVEPOINT reading")
            try:
                yield
            finally:
                if self.in_transaction:  # some errors end it
                    self.execute("RELEASE reading")

    def is_blank(self) -> bool:
        """Whether the file is empty, once any crash is rolled back. SQLite takes a file of one byte for empty too."""
        return not self.fetch_value("PRAGMA page_count") and not self.file.stat().st_size

    def create_tables(self, header: Header) -> None:
        text = header.dumps()
        with self.transaction():
            self.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self.upgrade()
            self.execute("INSERT INTO job VALUES (?, ?)", (text, zlib.crc32(text.encode())))

    def upgrade(self) -> None:
        """Bring the tables to the latest format, within the caller's transaction. No record changes."""
        for number in range(self.fetch_value("PRAGMA user_version") + 1, schema.LATEST + 1):
            for statement in schema.STATEMENTS_TO_REACH[number]:
                self.execute(statement)
            self.execute(f"PRAGMA user_version = {number}")

    def load_format(self) -> int:
        """Read the format. Call this before reading anything that a later format might change."""
        if self.fetch_value("PRAGMA application_id") != _APPLICATION_ID:
            if self.is_blank():
                raise BlankError(self.path)
            raise LedgerError(f"{self.path} is not a ferz ledger")
        number: int = self.fetch_value("PRAGMA user_version")
        if number > schema.LATEST:
            raise LedgerError(f"{self.path} has format {number}, which is newer than this ferz reads; upgrade ferz")
        if number not in schema.STATEMENTS_TO_REACH:
            raise DamagedError(f"{self.path} is damaged: there is no format {number}")
        return number

    def load_header(self) -> Header:
        """Check the file's structure, and read its header."""
        verdict = self.fetch_value("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise DamagedError(f"{self.path} is damaged: {verdict.splitlines()[-1]}")
        with as_ledger_errors(self.path):
            match self.execute("SELECT header, checksum FROM job").fetchall():
                case [(str(text), checksum)] if zlib.crc32(text.encode()) == checksum:
                    return Header.loads(text, self.path)
        raise DamagedError(f"{self.path} is damaged: its job does not match its checksum")


@contextmanager
def as_ledger_errors(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading or writing a ledger into a `LedgerError`."""
    try:
        yield
    except LedgerError:
        raise
    except (sqlite3.Error, TypeError, ValueError, KeyError, OverflowError) as error:
        code = getattr(error, "sqlite_errorname", "")
        if code == "SQLITE_NOTADB":
            raise LedgerError(f"{path} is not a ferz ledger") from error
        if code == "SQLITE_READONLY_DBMOVED":
            advice = "if it was moved, give its new name to go on from its last save"
            raise LedgerError(f"the ledger {path} was moved or deleted during the run; {advice}") from error
        if code.startswith(_SYSTEM_ERRORS):
            raise LedgerError(f"cannot use the ledger {path}: {error}") from error
        in_one_line = " ".join(str(error).split())
        raise DamagedError(f"{path} is damaged: {in_one_line}") from error


@contextmanager
def connect_to_write(path: Path, watch: Watch) -> Iterator[Database]:
    """Connect the one run that may write the ledger, and create the file if it is missing."""
    if not real_path(path).exists():
        if journal_path(path).exists():  # SQLite would delete it
            raise LedgerError(f"a new ledger {path} needs the name {journal_path(path).name}; move that file away")
        with filename_in_errors(path):
            real_path(path).touch()
    _check_is_a_file(path)
    with _connect(path, path, watch) as database:
        yield database


@contextmanager
def connect_to_read(path: Path, watch: Watch) -> Iterator[Database]:
    """Connect a reader. The connection is not read-only, since SQLite may have a crash to roll back."""
    _check_is_a_file(path)
    with safe_to_read(path) as file, _connect(file, path, watch) as database:
        yield database


def _check_is_a_file(path: Path) -> None:
    if not real_path(path).exists():
        raise LedgerError(f"there is no ledger {path}")
    if not path.is_file():
        raise LedgerError(f"{path} is not a ferz ledger")


@contextmanager
def _connect(file: Path, name: Path, watch: Watch) -> Iterator[Database]:
    with as_ledger_errors(name):
        database = sqlite3.connect(
            sqlite_uri(file), uri=True, timeout=TICK_SECONDS, check_same_thread=False, factory=Database
        )
    database.path = name
    database.file = file
    database.watch = watch
    with closing(database):
        with as_ledger_errors(name):
            # The default rollback journal stays: WAL fails on the network file systems that clusters use.
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("PRAGMA fullfsync = ON")
        yield database


def sqlite_uri(path: Path) -> str:
    """The URI by which SQLite opens an existing file, with locking off if the file system has none."""
    uri = f"file:{quote(os.fsencode(real_path(path)), safe='')}"
    return uri if _has_locks(path) else f"{uri}?vfs=unix-none"


@contextmanager
def safe_to_read(path: Path) -> Iterator[Path]:
    """Yield the ledger itself, or a temporary copy if its file system has no locks."""
    if _has_locks(path):
        yield path
        return
    with TemporaryDirectory(prefix="ferz-") as folder:
        copy = Path(folder, "ledger")
        if not any(_try_snapshot(path, copy) for _ in range(_COPY_ATTEMPTS)):
            raise LedgerError(f"{path} changes too often to be read on a file system with no locks; try again")
        yield copy


def _try_snapshot(path: Path, copy: Path) -> bool:
    """Copy a ledger and its journal. If neither changed meanwhile, the copy is what a crash then would have left."""
    pairs = (journal_path(path), journal_path(copy)), (path, copy)
    for original, duplicate in pairs:
        duplicate.unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(original, duplicate)
    filecmp.clear_cache()
    return all(_have_same_content(original, duplicate) for original, duplicate in pairs)


def _have_same_content(original: Path, duplicate: Path) -> bool:
    try:
        return filecmp.cmp(original, duplicate, shallow=False)
    except FileNotFoundError:
        return not original.exists() and not duplicate.exists()


def _has_locks(path: Path) -> bool:
    device = path.stat().st_dev
    if device not in _device_has_locks:
        _device_has_locks[device] = _probe_locks(path)
    return _device_has_locks[device]


def _probe_locks(path: Path) -> bool:
    """Try the kind of lock that SQLite takes, on the first byte, which it never locks."""
    if sys.platform == "win32":
        return True
    import fcntl

    with path.open("rb") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1)
        except OSError as error:
            return error.errno not in NO_LOCKS_ERRNOS
    return True
