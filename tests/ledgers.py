"""Tampering with ledgers."""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from ferz.counting.ledger import file as ledger_file
from ferz.counting.ledger.claiming import claim
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import spots_as_text
from ferz.counting.plan import WHOLE

FIXTURES = Path(__file__).parent / "counting" / "ledger" / "fixtures"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def falsify(path, batch):
    """Change a subtotal, and mend its checksum."""
    with ledger_file.read(Path(path)) as opened:
        record = next(each for each in opened.records() if each.batch == batch)
        sql(path, "DELETE FROM batches WHERE batch = ?", batch)
        opened.insert([record._replace(result=record.result + 8)])


def rewrite_header(path, change):
    """Change the header in place, and mend its checksum."""
    [(text,)] = sql(path, "SELECT header FROM job")
    header = json.loads(text)
    change(header)
    text = json.dumps(header)
    sql(path, "UPDATE job SET header = ?, checksum = ?", text, zlib.crc32(text.encode()))


def falsify_a_unit(path, batch):
    """Change the last of the units' subtotals, and mend the checksum."""
    with ledger_file.read(Path(path)) as opened:
        record = opened.record(batch)
        *others, last = record.spot_results
        sql(path, "DELETE FROM batches WHERE batch = ?", batch)
        opened.insert([record._replace(spots=spots_as_text([*others, last + 8]))])


def make_up(path, plan, results, part=WHOLE):
    """A ledger of batches that were never run."""
    with claim(Path(path), Header.of(plan, part)) as opened:
        for batch, result in results.items():
            opened.add(batch, result, 1, "nowhere", spots=[0] * len(plan.spot_numbers(batch)))


def format_of(path):
    return sql(path, "PRAGMA user_version")[0][0]
