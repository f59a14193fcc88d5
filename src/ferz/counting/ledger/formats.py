"""The formats of a ledger. Format 2 is format 1 with one more column, for the results of a few units of each batch."""

from typing import NamedTuple

from ferz.counting.ledger.record import Record

_COLUMNS_OF_FORMAT_1 = {
    "batch": "INTEGER PRIMARY KEY",
    "result": "INTEGER NOT NULL",
    "busy_us": "INTEGER NOT NULL",
    "wall_us": "INTEGER NOT NULL",
    "finished_us": "INTEGER NOT NULL",
    "size": "INTEGER NOT NULL",
    "crc": "INTEGER NOT NULL",
    "method": "TEXT NOT NULL",
    "host": "TEXT NOT NULL",
    "checksum": "INTEGER NOT NULL",
}


class Format(NamedTuple):
    number: int
    columns: dict[str, str]
    """Those of the table `batches`, with their types."""

    @property
    def has_spots(self) -> bool:
        return "spots" in self.columns

    @property
    def table(self) -> str:
        columns = ", ".join(f"{name} {kind}" for name, kind in self.columns.items())
        return f"CREATE TABLE batches ({columns})"

    @property
    def insertion(self) -> str:
        """The statement that takes a record's fields and then its checksum, and keeps those that have a column."""
        places = {name: f"?{place}" for place, name in enumerate((*Record._fields, "checksum"), 1)}
        return f"INSERT OR IGNORE INTO batches VALUES ({', '.join(places[name] for name in self.columns)})"

    def select(self, *names: str) -> str:
        """SQL for some columns, in which one that this format lacks is empty."""
        return ", ".join(name if name in self.columns else "''" for name in names)


FORMATS = {
    1: Format(1, _COLUMNS_OF_FORMAT_1),
    2: Format(2, _COLUMNS_OF_FORMAT_1 | {"spots": "TEXT NOT NULL"}),
}
LATEST = FORMATS[max(FORMATS)]
"""That of every new ledger. An older one keeps its own."""
