"""Reading a ledger's records with their checksums checked, and writing them."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import compress, repeat
from operator import lt
from pathlib import Path
from typing import Any, NamedTuple

from ferz.counting.ledger.database import (
    BUSY_TIMEOUT,
    LATEST,
    DamagedError,
    Database,
    LedgerFormat,
    as_ledger_errors,
    connect_to_read,
    connect_to_write,
    safe_to_read,
    sqlite_uri,
)
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import BatchRecord, Columns
from ferz.errors import LedgerError, warn
from ferz.files import pending_path, real_path, replacing_by_draft

_ROWS_PER_PAGE = 400  # few enough to stay in the cache, and not to wake the garbage collector
_PAGES_PER_READ = 50  # in one transaction, so that a reader never holds up a live run for long
_SQLITE_MIN_INTEGER = -(2**63)
_SQLITE_MAX_INTEGER = 2**63 - 1  # a count's total may be larger, so results are only ever added up in Python
_CHECKSUM_TEMPLATE = "%s %s %s %s %s %s %s %s %s%s"
"""The text of a record that its checksum covers, both for Python's `%` and for SQLite's `printf`."""


class RecordPage(NamedTuple):
    """Some consecutive records."""

    columns: Columns
    """The fields of those that pass their checksums."""
    damaged: list[int]
    """The batch numbers of the others."""


class Ledger:
    """An open ledger."""

    def __init__(self, database: Database) -> None:
        self.path = database.path
        self.format = database.load_format()
        self.header = database.load_header()
        self._database = database
        # Every checksum starts from the plan's fingerprint, so that a record from another ledger does not pass.
        self._checksum_seed = zlib.crc32(self.header.fingerprint.encode())

    def pages(self, *fields: str) -> Iterator[RecordPage]:
        """Yield the given fields of every record, in order. There may be millions, so no Python runs for each."""
        previous = _SQLITE_MIN_INTEGER
        while True:
            with as_ledger_errors(self.path):
                pages, previous = self._pages_after(previous, fields)
            if not pages:
                return
            yield from pages

    def columns(self, *fields: str) -> Iterator[Columns]:
        """Yield the columns of each of the `pages`, and raise `DamagedError` if any record fails its checksum."""
        return map(self._undamaged_columns, self.pages(*fields))

    def records(self) -> Iterator[BatchRecord]:
        for columns in self.columns(*BatchRecord._fields):
            yield from map(BatchRecord, *columns)

    def recorded(self) -> int:
        """The number of batches in the ledger."""
        return int(self._database.fetch_value("SELECT count(*) FROM batches"))

    def has(self, batch: int) -> bool:
        return bool(self._database.fetch_value(f"SELECT count(*) FROM batches WHERE batch = {batch}"))

    def record(self, batch: int) -> BatchRecord:
        """Read the record of a batch that is known to be there."""
        with as_ledger_errors(self.path):
            (row,) = self._select(BatchRecord._fields, f"batch = {batch}")
            page = self._check_page(*((value,) for value in row))
        return BatchRecord._make(value for (value,) in self._undamaged_columns(page))

    def insert(self, records: Iterable[BatchRecord], seconds: float = BUSY_TIMEOUT) -> None:
        """Write records in one transaction. Raise `BusyError` if another program holds the file for `seconds`."""
        with self._database.transaction(seconds):
            # A save that Ctrl-C cut short just after its commit is made again, so a row that is here already stays.
            self._database.executemany(self.format.insert_sql, map(self._row, records))

    def _pages_after(self, previous: int, fields: Sequence[str]) -> tuple[list[RecordPage], int]:
        """Return the pages of one read, and the last batch in them."""
        pages = []
        condition = f"batch > {previous} ORDER BY batch LIMIT {_PAGES_PER_READ * _ROWS_PER_PAGE}"
        with closing(self._select(fields, condition)) as cursor:
            while rows := cursor.fetchmany(_ROWS_PER_PAGE):
                batches, *others = zip(*rows, strict=True)
                if not all(map(lt, (previous, *batches), batches)):
                    raise DamagedError(f"{self.path} is damaged: its batches are out of order")
                previous = batches[-1]
                pages.append(self._check_page(batches, *others))
        return pages, previous

    def _select(self, fields: Sequence[str], condition: str) -> sqlite3.Cursor:
        """Query rows that hold the batch, the text that its checksum covers, that checksum, and then the `fields`."""
        text = f"CAST(printf('{_CHECKSUM_TEMPLATE}', {self.format.select(*BatchRecord._fields)}) AS BLOB)"
        query = f"SELECT batch, {text}, checksum, {self.format.select(*fields)} FROM batches WHERE {condition}"
        return self._database.execute(query)

    def _check_page(
        self, batches: Sequence[int], texts: Sequence[bytes], checksums: Sequence[int], *columns: Sequence[Any]
    ) -> RecordPage:
        wanted = self.header.wanted
        expected = tuple(map(zlib.crc32, texts, repeat(self._checksum_seed)))
        if expected == checksums and all(map(wanted.__contains__, batches)):
            return RecordPage(list(columns), [])
        is_sound = [checksums[at] == expected[at] and batch in wanted for at, batch in enumerate(batches)]
        damaged = [batch for at, batch in enumerate(batches) if not is_sound[at]]
        return RecordPage([list(compress(column, is_sound)) for column in columns], damaged)

    def _undamaged_columns(self, page: RecordPage) -> Columns:
        if page.damaged:
            raise DamagedError(f"{self.path} is damaged: batch {page.damaged[0]} does not match its checksum")
        return page.columns

    def _row(self, record: BatchRecord) -> tuple[Any, ...]:
        self._check_fits(record)
        if record.spots and "spots" not in self.format.columns:
            record = record._replace(spots="")
        checksum = zlib.crc32((_CHECKSUM_TEMPLATE % record).encode(), self._checksum_seed)
        return *record, checksum

    def _check_fits(self, record: BatchRecord) -> None:
        if record.result > _SQLITE_MAX_INTEGER:
            problem = f"its subtotal, {record.result}, is more than a ledger holds (2**63 - 1)"
            advice = "count with --no-checkpoint"
            raise LedgerError(f"cannot record batch {record.batch} in {self.path}: {problem}; {advice}")


@contextmanager
def read(path: Path) -> Iterator[Ledger]:
    """Open a ledger for reading, even while a run holds it."""
    with connect_to_read(path) as database:
        yield Ledger(database)


def read_header(path: Path) -> Header | None:
    """Return the header of the ledger at `path`, or None if a new ledger may be started there."""
    if not real_path(path).exists():
        return None
    with connect_to_read(path) as database:
        return None if database.is_blank() else Ledger(database).header


def warn_of_pending(path: Path) -> None:
    """Warn that a result leaves out the ledger's pending records, if it has any."""
    pending = pending_path(path)
    if pending.exists():
        warn(f"This leaves out the batches in {pending.name}, which the run joins to {path} when it can.")


def write_merged(
    path: Path, header: Header, sources: Mapping[Path, LedgerFormat], is_wanted: Callable[[int], bool] | None
) -> None:
    """Write a new ledger with the wanted batches of several others, or with all of them.

    Of several records of a batch, the first is kept; but one that has its spots goes before one that has not.

    SQLite copies the rows, which is several times as quick as passing them through Python. Each keeps the checksum that
    it had, so one that was damaged since it was checked still fails.
    """
    with (
        replacing_by_draft(path, is_a_ledger=True) as draft,
        connect_to_write(draft) as database,
        as_ledger_errors(path),
    ):
        database.path = path
        database.create_tables(header)
        condition = "TRUE"
        if is_wanted:
            database.create_function("is_wanted", 1, is_wanted)
            condition = "is_wanted(batch)"
        # Parts take turns, so each would rewrite every page of the ledger if they were not gathered and sorted first.
        database.execute("CREATE TEMP TABLE gathered AS SELECT * FROM batches")
        for source, format in sources.items():
            with safe_to_read(source) as file:
                database.execute("ATTACH ? AS source", (sqlite_uri(file),))
                with database:
                    columns = format.select(*LATEST.columns)
                    database.execute(f"INSERT INTO gathered SELECT {columns} FROM source.batches WHERE {condition}")
                database.execute("DETACH source")
        with database.transaction():
            order = "batch, spots = '', rowid"
            database.execute(f"INSERT OR IGNORE INTO main.batches SELECT * FROM gathered ORDER BY {order}")
