"""A ledger as an SQLite database: its tables, its format's version, and SQLite's errors put in plain words."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ferz.counting.ledger.formats import FORMATS, LATEST, Format
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.lockless import address_of, safe_to_read
from ferz.errors import LedgerError, warn
from ferz.files import LEDGER_MARK, journal_of, naming, real_path
from ferz.watch import TICK

_APPLICATION_ID = int.from_bytes(LEDGER_MARK)
SECONDS_TO_WAIT = 60
"""For another program to let go of a ledger."""
_SECONDS_IN_SILENCE = 2
_FAULTS_OF_THE_MACHINE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")


class DamagedError(LedgerError):
    """The file is a ledger, but it fails an integrity check."""


class BusyError(LedgerError):
    """Another program holds the file."""


class Database(sqlite3.Connection):
    """It waits for a file that is held a tick at a time, because Ctrl-C does not reach into SQLite's own wait."""

    path: Path
    """What the user calls the ledger."""
    file: Path
    """What is open, which may be a draft or a copy."""

    def execute(self, sql: str, parameters: Any = (), /, *, seconds: float = SECONDS_TO_WAIT) -> sqlite3.Cursor:
        started = time.monotonic()
        has_told = False
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
            waited = time.monotonic() - started
            if waited >= seconds:
                raise BusyError(f"another program holds the ledger {self.path}; close it there, and try again")
            if waited > _SECONDS_IN_SILENCE and not has_told:
                has_told = True
                warn(f"Waiting for another program to let go of {self.path}.")

    @contextmanager
    def writing(self, seconds: float = SECONDS_TO_WAIT) -> Iterator[None]:
        """One transaction. It takes the whole file first, so that its commit has nobody to wait for."""
        with explained(self.path), self:
            self.execute("BEGIN EXCLUSIVE", seconds=seconds)
            yield


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading or writing a ledger into a `LedgerError`."""
    try:
        yield
    except LedgerError:
        raise
    except (sqlite3.Error, TypeError, ValueError, KeyError, OverflowError) as error:
        code = getattr(error, "sqlite_errorname", "")
        if code == "SQLITE_NOTADB":
            raise LedgerError(f"{path} is not a ferz ledger") from error
        if code.startswith(_FAULTS_OF_THE_MACHINE):
            raise LedgerError(f"cannot use the ledger {path}: {error}") from error
        in_one_line = " ".join(str(error).split())
        raise DamagedError(f"{path} is damaged: {in_one_line}") from error


@contextmanager
def connected(path: Path) -> Iterator[Database]:
    """For the one run that may write the file. It is made if it is not there."""
    if not real_path(path).exists():
        if journal_of(path).exists():  # SQLite would delete it
            raise LedgerError(f"a new ledger {path} needs the name {journal_of(path).name}; move that file away")
        with naming(path):
            real_path(path).touch()
    _check_is_a_file(path)
    with _connected(path, name=path) as database:
        yield database


@contextmanager
def connected_to_read(path: Path) -> Iterator[Database]:
    """The connection may write all the same: SQLite may have a crash to roll back."""
    _check_is_a_file(path)
    with safe_to_read(path) as file, _connected(file, name=path) as database:
        yield database


def _check_is_a_file(path: Path) -> None:
    if not real_path(path).exists():
        raise LedgerError(f"there is no ledger {path}")
    if not path.is_file():
        raise LedgerError(f"{path} is not a ferz ledger")


@contextmanager
def _connected(file: Path, name: Path) -> Iterator[Database]:
    with explained(name):
        database = sqlite3.connect(address_of(file), uri=True, timeout=TICK, factory=Database)
    database.path = name
    database.file = file
    with closing(database):
        with explained(name):
            # The default rollback journal stays: WAL fails on the network file systems that clusters use.
            database.execute("PRAGMA synchronous = EXTRA")
            database.execute("PRAGMA fullfsync = ON")
        yield database


def is_blank(database: Database) -> bool:
    """Whether the file is empty, once any crash is rolled back. SQLite takes a file of one byte for empty too."""
    with explained(database.path):
        (pages,) = database.execute("PRAGMA page_count").fetchone()
    return not pages and not database.file.stat().st_size


def create(database: Database, header: Header) -> None:
    text = header.dumps()
    with database.writing():
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {LATEST.number}")
        database.execute("CREATE TABLE job (header TEXT NOT NULL, checksum INTEGER NOT NULL)")
        database.execute(LATEST.table)
        database.execute("INSERT INTO job VALUES (?, ?)", (text, zlib.crc32(text.encode())))


def load(database: Database) -> tuple[Format, Header]:
    """The format is read before anything that a later format might change."""
    path = database.path
    with explained(path):
        (application,) = database.execute("PRAGMA application_id").fetchone()
        if application != _APPLICATION_ID:
            raise LedgerError(f"{path} is not a ferz ledger")
        (number,) = database.execute("PRAGMA user_version").fetchone()
        if number > LATEST.number:
            raise LedgerError(f"{path} has format {number}, which is newer than this ferz reads; upgrade ferz")
        if number not in FORMATS:
            raise DamagedError(f"{path} is damaged: there is no format {number}")
        return FORMATS[number], _load_header(database, path)


def _load_header(database: Database, path: Path) -> Header:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(f"{path} is damaged: {verdict.splitlines()[-1]}")
    match database.execute("SELECT header, checksum FROM job").fetchall():
        case [(str(text), checksum)] if zlib.crc32(text.encode()) == checksum:
            return Header.loads(text, path)
    raise DamagedError(f"{path} is damaged: its job does not match its checksum")
