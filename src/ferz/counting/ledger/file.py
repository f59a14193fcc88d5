"""An open ledger: its records, read with their checksums checked, and written with new ones."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import compress, repeat
from operator import lt
from pathlib import Path
from typing import Any, NamedTuple

from ferz.counting.ledger.database import (
    SECONDS_TO_WAIT,
    DamagedError,
    Database,
    connected_to_read,
    explained,
    is_blank,
    load,
)
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import CHECKSUMMED, LARGEST_RESULT, Record, checksum, checksum_seed
from ferz.errors import LedgerError, warn
from ferz.files import pending_of, real_path

_ROWS_A_PAGE = 400  # few enough to stay in the cache, and not to wake the garbage collector
_PAGES_A_READ = 50  # in one transaction, so that a reader never holds up a live run for long
_LEAST_INTEGER = -(2**63)

Columns = list[Sequence[Any]]
"""Some fields of a run of records: the values of each field, in the order of the batches."""


class Page(NamedTuple):
    columns: Columns
    """Of the records that are sound."""
    unsound: list[int]
    """The batches of the others."""


class Ledger:
    def __init__(self, database: Database) -> None:
        self.path = database.path
        self.format, self.header = load(database)
        self._database = database
        self._seed = checksum_seed(self.header.fingerprint)

    def pages(self, *fields: str) -> Iterator[Page]:
        """Some fields of every record, in order. A ledger may have millions, so no line here runs for each."""
        previous = _LEAST_INTEGER
        while True:
            with explained(self.path):
                pages, previous = self._pages_after(previous, fields)
            if not pages:
                return
            yield from pages

    def columns(self, *fields: str) -> Iterator[Columns]:
        """The same, of a ledger that must be sound."""
        return map(self._sound, self.pages(*fields))

    def records(self) -> Iterator[Record]:
        for columns in self.columns(*Record._fields):
            yield from map(Record, *columns)

    def recorded(self) -> int:
        """How many batches it has."""
        with explained(self.path):
            (count,) = self._database.execute("SELECT count(*) FROM batches").fetchone()
        return int(count)

    def has(self, batch: int) -> bool:
        with explained(self.path):
            return bool(self._database.execute("SELECT 1 FROM batches WHERE batch = ?", (batch,)).fetchall())

    def record(self, batch: int) -> Record:
        """That of a batch which is known to be there."""
        with explained(self.path):
            (row,) = self._select(Record._fields, f"batch = {batch}")
            page = self._checked(*((value,) for value in row))
        return Record._make(value for (value,) in self._sound(page))

    def _pages_after(self, previous: int, fields: Sequence[str]) -> tuple[list[Page], int]:
        """The pages of one read, and the last batch in them."""
        pages = []
        condition = f"batch > {previous} ORDER BY batch LIMIT {_PAGES_A_READ * _ROWS_A_PAGE}"
        with closing(self._select(fields, condition)) as cursor:
            while rows := cursor.fetchmany(_ROWS_A_PAGE):
                batches, *others = zip(*rows, strict=True)
                if not all(map(lt, (previous, *batches), batches)):
                    raise DamagedError(f"{self.path} is damaged: its batches are out of order")
                previous = batches[-1]
                pages.append(self._checked(batches, *others))
        return pages, previous

    def _select(self, fields: Sequence[str], condition: str) -> sqlite3.Cursor:
        """Each row has the batch, its checksummed text, its checksum, and then the `fields`."""
        text = f"CAST(printf('{CHECKSUMMED}', {self.format.select(*Record._fields)}) AS BLOB)"
        query = f"SELECT batch, {text}, checksum, {self.format.select(*fields)} FROM batches WHERE {condition}"
        return self._database.execute(query)

    def _checked(
        self, batches: Sequence[int], texts: Sequence[bytes], checksums: Sequence[int], *columns: Sequence[Any]
    ) -> Page:
        wanted = self.header.wanted
        due = tuple(map(zlib.crc32, texts, repeat(self._seed)))
        if due == checksums and all(map(wanted.__contains__, batches)):
            return Page(list(columns), [])
        is_sound = [checksums[at] == due[at] and batch in wanted for at, batch in enumerate(batches)]
        unsound = [batch for at, batch in enumerate(batches) if not is_sound[at]]
        return Page([list(compress(column, is_sound)) for column in columns], unsound)

    def _sound(self, page: Page) -> Columns:
        if page.unsound:
            raise DamagedError(f"{self.path} is damaged: batch {page.unsound[0]} does not match its checksum")
        return page.columns

    def insert(self, records: Iterable[Record], seconds: float = SECONDS_TO_WAIT) -> None:
        """Raises `BusyError` if another program holds the file for so many `seconds`."""
        with self._database.writing(seconds):
            # A save that Ctrl-C cut short just after its commit is made again, so a row that is here already stays.
            self._database.executemany(self.format.insertion, map(self._row, records))

    def _row(self, record: Record) -> tuple[Any, ...]:
        self._check_fits(record.batch, record.result)
        if record.spots and not self.format.has_spots:
            record = record._replace(spots="")
        return *record, checksum(record, self._seed)

    def _check_fits(self, batch: int, result: int) -> None:
        if result > LARGEST_RESULT:
            problem = f"its subtotal, {result}, is more than a ledger holds (2**63 - 1)"
            raise LedgerError(f"cannot record batch {batch} in {self.path}: {problem}; count with --no-checkpoint")


@contextmanager
def read(path: Path) -> Iterator[Ledger]:
    """Open a ledger to look at, even while a run holds it."""
    with connected_to_read(path) as database:
        yield Ledger(database)


def warn_of_pending(path: Path) -> None:
    """For whoever reads only the ledger itself."""
    pending = pending_of(path)
    if pending.exists():
        warn(f"This leaves out the batches in {pending.name}, which the run joins to {path} when it can.")


def header_in(path: Path) -> Header | None:
    """The header of the ledger at `path`, or None if a new ledger may be started there."""
    if not real_path(path).exists():
        return None
    with connected_to_read(path) as database:
        return None if is_blank(database) else Ledger(database).header
