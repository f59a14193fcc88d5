"""Writing the records of several ledgers into a new one.

SQLite copies the rows, which is several times as quick as passing them through Python. Each keeps the checksum that it
had, so one that was damaged since it was checked still fails.
"""

from collections.abc import Callable, Mapping
from pathlib import Path

from ferz.counting.ledger.database import connected, create, explained
from ferz.counting.ledger.formats import LATEST, Format
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.lockless import address_of, safe_to_read
from ferz.files import drafting

_ORDER = "batch, spots = '', rowid"


def write_joined(
    path: Path, header: Header, sources: Mapping[Path, Format], is_wanted: Callable[[int], bool] | None
) -> None:
    """Copy the batches that are wanted, or all of them.

    Of several records of a batch, the first is kept; but one that has its spots goes before one that has not.
    """
    with drafting(path, is_a_ledger=True) as draft, connected(draft) as database, explained(path):
        database.path = path
        create(database, header)
        condition = "TRUE"
        if is_wanted:
            database.create_function("is_wanted", 1, is_wanted)
            condition = "is_wanted(batch)"
        # Parts take turns, so each would rewrite every page of the ledger if they were not gathered and sorted first.
        database.execute("CREATE TEMP TABLE gathered AS SELECT * FROM batches")
        for source, theirs in sources.items():
            with safe_to_read(source) as file:
                database.execute("ATTACH ? AS source", (address_of(file),))
                with database:
                    columns = theirs.select(*LATEST.columns)
                    database.execute(f"INSERT INTO gathered SELECT {columns} FROM source.batches WHERE {condition}")
                database.execute("DETACH source")
        with database.writing():
            database.execute(f"INSERT OR IGNORE INTO main.batches SELECT * FROM gathered ORDER BY {_ORDER}")
