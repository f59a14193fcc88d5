"""A ledger's tables, in each format. A new ledger is made by the same steps that bring an old one up to date."""

from collections.abc import Iterable

_RESULT_COLUMNS = """
    result INTEGER NOT NULL, busy_us INTEGER NOT NULL, wall_us INTEGER NOT NULL, finished_us INTEGER NOT NULL,
    size INTEGER NOT NULL, crc INTEGER NOT NULL, method TEXT NOT NULL, host TEXT NOT NULL, checksum INTEGER NOT NULL
"""
_SPOTS_COLUMN = "spots TEXT NOT NULL DEFAULT ''"
_BUILD_COLUMN = "build_id TEXT NOT NULL DEFAULT ''"

STATEMENTS_TO_REACH = {
    1: (
        "CREATE TABLE job (header TEXT NOT NULL, checksum INTEGER NOT NULL)",
        f"CREATE TABLE batches (batch INTEGER PRIMARY KEY, {_RESULT_COLUMNS})",
    ),
    2: (f"ALTER TABLE batches ADD COLUMN {_SPOTS_COLUMN}",),
    3: (
        f"ALTER TABLE batches ADD COLUMN {_BUILD_COLUMN}",
        "CREATE TABLE builds (id TEXT PRIMARY KEY, build TEXT NOT NULL) WITHOUT ROWID",
        f"CREATE TABLE confirmations (batch INTEGER NOT NULL, {_RESULT_COLUMNS}, {_SPOTS_COLUMN}, {_BUILD_COLUMN})",
    ),
}
LATEST = max(STATEMENTS_TO_REACH)

COLUMNS = (
    *("batch", "result", "busy_us", "wall_us", "finished_us", "size", "crc"),
    *("method", "host", "checksum", "spots", "build_id"),
)
"""Of `batches` and of `confirmations`, in order."""
_FIRST_FORMAT_WITH = {"spots": 2, "build_id": 3, "build": 3, "builds": 3, "confirmations": 3}
_LOOKED_UP = {"build": "ifnull((SELECT build FROM builds WHERE id = build_id), '')"}


def has(format: int, column_or_table: str) -> bool:
    return format >= _FIRST_FORMAT_WITH.get(column_or_table, 1)


def select_list(format: int, fields: Iterable[str]) -> str:
    """SQL for these fields of a record, with an empty string for any that the format lacks."""
    return ", ".join(_LOOKED_UP.get(name, name) if has(format, name) else "''" for name in fields)
