"""Reading a ledger's records with their checksums checked, and writing them."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from hashlib import sha256
from itertools import compress, repeat
from operator import lt
from pathlib import Path
from typing import Any, NamedTuple

from ferz.counting.ledger import schema
from ferz.counting.ledger.database import (
    BUSY_TIMEOUT,
    DamagedError,
    Database,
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
from ferz.watch import Watch

_BUILD_ID_DIGITS = 8
_INSERT_SQL = f"INSERT OR IGNORE INTO batches VALUES ({', '.join('?' * len(schema.COLUMNS))})"
_ROWS_PER_PAGE = 400  # few enough to stay in the cache, and not to wake the garbage collector
_PAGES_PER_READ = 50  # in one transaction, so that a reader never holds up a live run for long
_SQLITE_MIN_INTEGER = -(2**63)
_SQLITE_MAX_INTEGER = 2**63 - 1  # a count's total may be larger, so results are only ever added up in Python
_CHECKSUM_TEMPLATE = "%s %s %s %s %s %s %s %s %s%s%s"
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
        wanted = self.header.wanted
        self._wanted = wanted if isinstance(wanted, range) else frozenset(wanted)

    def pages(self, *fields: str) -> Iterator[RecordPage]:
        """Yield the given fields of every record, in order. There may be millions, so no Python runs for each."""
        return self._pages_of("batches", fields)

    def columns(self, *fields: str) -> Iterator[Columns]:
        """Yield the columns of each of the `pages`, and raise `DamagedError` if any record fails its checksum."""
        return map(self._undamaged_columns, self.pages(*fields))

    def confirmations(self, *fields: str) -> Iterator[Columns]:
        """As `columns`, for the records of second runs that a merge has kept."""
        pages = self._pages_of("confirmations", fields) if schema.has(self.format, "confirmations") else ()
        return map(self._undamaged_columns, pages)

    def check_confirmations(self) -> None:
        """Refuse a ledger in which a second run contradicts the first."""
        if not schema.has(self.format, "confirmations"):
            return
        differing = "confirmations AS other JOIN batches USING (batch) WHERE other.result != batches.result"
        batch = self._database.fetch_value(f"SELECT min(batch) FROM {differing}")
        if batch is not None:
            advice = "merge it into a new ledger, and go on with that"
            raise DamagedError(f"{self.path} holds two different results for batch {batch}; {advice}")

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
        with self._select("batches", BatchRecord._fields, f"batch = {batch}") as cursor:
            [(_, *row)] = cursor.fetchall()
            page = self._check_page(*((value,) for value in row))
        return BatchRecord._make(value for (value,) in self._undamaged_columns(page))

    def insert(self, records: Iterable[BatchRecord], seconds: float = BUSY_TIMEOUT) -> None:
        """Write records in one transaction. Raise `BusyError` if another program holds the file for `seconds`."""
        records = list(records)
        builds = {_build_id(record.build): record.build for record in records if record.build}
        with self._database.transaction(seconds):
            self._database.upgrade()
            self._database.executemany("INSERT OR IGNORE INTO builds VALUES (?, ?)", builds.items())
            # A save that Ctrl-C cut short just after its commit is made again, so a row that is here already stays.
            self._database.executemany(_INSERT_SQL, map(self._row, records))

    def _pages_of(self, table: str, fields: Sequence[str]) -> Iterator[RecordPage]:
        previous = _SQLITE_MIN_INTEGER
        while True:
            pages, previous = self._pages_after(table, previous, fields)
            if not pages:
                return
            yield from pages

    def _pages_after(self, table: str, previous: int, fields: Sequence[str]) -> tuple[list[RecordPage], int]:
        """Return the pages of one read, and the last rowid in them."""
        pages = []
        condition = f"rowid > {previous} ORDER BY rowid LIMIT {_PAGES_PER_READ * _ROWS_PER_PAGE}"
        with self._select(table, fields, condition) as cursor:
            while rows := cursor.fetchmany(_ROWS_PER_PAGE):
                rowids, *others = zip(*rows, strict=True)
                if not all(map(lt, (previous, *rowids), rowids)):
                    raise DamagedError(f"{self.path} is damaged: its batches are out of order")
                previous = rowids[-1]
                pages.append(self._check_page(*others))
        return pages, previous

    @contextmanager
    def _select(self, table: str, fields: Sequence[str], condition: str) -> Iterator[sqlite3.Cursor]:
        """Query each row's id, its batch, the text that its checksum covers, that checksum, and then the `fields`."""
        with self._database.snapshot():
            self.format = self._database.load_format()  # a live run may have upgraded the file
            text = (
                f"CAST(printf('{_CHECKSUM_TEMPLATE}', {schema.select_list(self.format, BatchRecord._fields)}) AS BLOB)"
            )
            columns = f"rowid, batch, {text}, checksum, {schema.select_list(self.format, fields)}"
            with closing(self._database.execute(f"SELECT {columns} FROM {table} WHERE {condition}")) as cursor:
                yield cursor

    def _check_page(
        self, batches: Sequence[int], texts: Sequence[bytes], checksums: Sequence[int], *columns: Sequence[Any]
    ) -> RecordPage:
        wanted = self._wanted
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
        checksum = zlib.crc32((_CHECKSUM_TEMPLATE % record).encode(), self._checksum_seed)
        *first_fields, spots, build = record
        return *first_fields, checksum, spots, _build_id(build)

    def _check_fits(self, record: BatchRecord) -> None:
        if record.result > _SQLITE_MAX_INTEGER:
            problem = f"its subtotal, {record.result}, is more than a ledger holds (2**63 - 1)"
            advice = "count with --no-checkpoint"
            raise LedgerError(f"cannot record batch {record.batch} in {self.path}: {problem}; {advice}")


@cache
def _build_id(build: str) -> str:
    """It depends on the text alone, so ledgers can be merged without renumbering."""
    return build and sha256(build.encode()).hexdigest()[:_BUILD_ID_DIGITS]


@contextmanager
def read(path: Path, watch: Watch) -> Iterator[Ledger]:
    """Open a ledger for reading, even while a run holds it."""
    with connect_to_read(path, watch) as database:
        yield Ledger(database)


def read_header(path: Path, watch: Watch) -> Header | None:
    """Return the header of the ledger at `path`, or None if a new ledger may be started there."""
    if not real_path(path).exists():
        return None
    with connect_to_read(path, watch) as database:
        return None if database.is_blank() else Ledger(database).header


def warn_of_pending(path: Path) -> None:
    """Warn that a result leaves out the ledger's pending records, if it has any."""
    pending = pending_path(path)
    if pending.exists():
        warn(f"This leaves out the batches in {pending.name}, which the run joins to {path} when it can.")


def write_merged(path: Path, header: Header, sources: Iterable[Path], left_out: Iterable[int], watch: Watch) -> None:
    """Write a new ledger with the records of several others, but for those of the batches `left_out`.

    Of several records of a batch, the earliest that has its spots stands for it. Other runs become its confirmations.

    SQLite copies the rows, which is several times as quick as passing them through Python. Each keeps the checksum that
    it had, so one that was damaged since it was checked still fails.
    """
    with (
        replacing_by_draft(path, is_a_ledger=True) as draft,
        connect_to_write(draft, watch) as database,
        as_ledger_errors(path),
    ):
        database.path = path
        database.create_tables(header)
        with database.transaction():
            database.execute("CREATE TEMP TABLE left_out (batch INTEGER PRIMARY KEY)")
            database.executemany("INSERT INTO left_out VALUES (?)", zip(left_out))
        # Parts take turns, so each would rewrite every page of the ledger if they were not gathered and sorted first.
        database.execute("CREATE TEMP TABLE gathered AS SELECT * FROM batches")
        database.execute("CREATE TEMP TABLE gathered_builds AS SELECT * FROM builds")
        for source in sources:
            watch.tick()
            with safe_to_read(source) as file:
                database.execute("ATTACH ? AS source", (sqlite_uri(file),))
                _gather(database)
                database.execute("DETACH source")
        with database.transaction():
            database.execute("INSERT OR IGNORE INTO main.builds SELECT * FROM gathered_builds")
            order = "batch, spots = '', finished_us, checksum"
            database.execute_long(f"INSERT OR IGNORE INTO main.batches SELECT * FROM gathered ORDER BY {order}")
            other_runs = "gathered JOIN main.batches AS kept USING (batch) WHERE gathered.checksum != kept.checksum"
            database.execute_long(f"INSERT INTO main.confirmations SELECT DISTINCT gathered.* FROM {other_runs}")


def _gather(database: Database) -> None:
    """Copy the records of the ledger that is attached as `source`."""
    with database.snapshot():
        format = database.fetch_value("PRAGMA source.user_version")
        columns = schema.select_list(format, schema.COLUMNS)
        for table in "batches", "confirmations":
            if schema.has(format, table):
                wanted = f"source.{table} WHERE batch NOT IN left_out"
                database.execute_long(f"INSERT INTO gathered SELECT {columns} FROM {wanted}")
        if schema.has(format, "builds"):
            database.execute("INSERT INTO gathered_builds SELECT * FROM source.builds")
