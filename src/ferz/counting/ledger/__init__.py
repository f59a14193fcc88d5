"""The ledger: the checkpoint file that holds a job, its plan and the finished batches. docs/ledger.md gives its format.

- `header.py` and `record.py` define what is stored: one header, and a record for each finished batch.
- `database.py` has the SQLite connection, and `schema.py` the tables of each format.
- `file.py` reads and writes records, with their checksums.
- `claiming.py` locks a ledger for the one run that may write it, and saves that run's records.
- `comparison.py` takes several ledgers together, and `table.py` gives their batches as rows.
- `automatic.py` names the ledger of a long count that was given no `--checkpoint`.

A batch's *spots* are the results of a few of its units, which an audit can recompute quickly. While another program
holds a ledger, new records are *pending*: they wait in a second ledger beside it.
"""
