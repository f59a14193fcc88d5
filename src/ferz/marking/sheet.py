"""Marks as text: lines for people, JSON, or a table for a spreadsheet."""

from collections.abc import Iterable, Iterator

from ferz.marking.mark import Mark
from ferz.output import records
from ferz.output.kinds import TABLES, FileKind

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not take a table for UTF-8
_COLUMNS = "id", "number", "line", "verdict", "reason", "notes"


def text_of(marks: Iterable[Mark], kind: FileKind) -> Iterator[str]:
    return _as_table(marks, kind) if kind in TABLES else records.text_of_results(marks, kind)


def _as_table(marks: Iterable[Mark], kind: FileKind) -> Iterator[str]:
    yield _BYTE_ORDER_MARK
    yield from records.table([_COLUMNS], kind)
    rows = ((mark.id, mark.number or 1, mark.line, mark.verdict, mark.reason, " ".join(mark.notes)) for mark in marks)
    yield from records.table(rows, kind)
