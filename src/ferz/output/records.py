"""Turning results into JSON, JSON Lines and tables."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Protocol

from ferz.output.kinds import TABLE_KINDS, FileKind

Record = Mapping[str, Any]
"""One result, as its `as_json` gives it."""

_FORMULA_PREFIXES = "=", "+", "-", "@"
_PLAIN_WORD = re.compile(r"[\w.]*")


class Result(Protocol):
    """Anything that a command reports. `str` gives its plain text."""

    def as_json(self) -> dict[str, Any]: ...


def text_of_results(results: Iterable[Result], kind: FileKind) -> Iterator[str]:
    if kind is FileKind.PLAIN_TEXT:
        return (f"{result}\n" for result in results)
    return text_of_many((result.as_json() for result in results), kind)


def text_of_one(record: Record, kind: FileKind) -> Iterator[str]:
    """Yield a table of one row, or a JSON object that is in no array."""
    return text_of_many([record], kind) if kind in TABLE_KINDS else _json_lines([record])


def text_of_many(records: Iterable[Record], kind: FileKind) -> Iterator[str]:
    """Yield JSON or a table, a record at a time. A table takes its columns from the first record."""
    if kind in TABLE_KINDS:
        return table(_rows(records), kind)
    return _json_array(records) if kind is FileKind.JSON else _json_lines(records)


def table(rows: Iterable[Sequence[object]], kind: FileKind) -> Iterator[str]:
    dialect = csv.excel_tab if kind is FileKind.TSV else csv.excel
    plain = csv.writer(_Echo(), dialect)
    quoting = csv.writer(_Echo(), dialect, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        cells = list(map(_cell, row))
        # A spreadsheet that splits at another sign would find a formula in the middle of a bare cell.
        could_be_split = any(isinstance(cell, str) and not _PLAIN_WORD.fullmatch(cell) for cell in cells)
        yield (quoting if could_be_split else plain).writerow(cells)


def _json_lines(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        yield f"{json.dumps(record)}\n"


def _json_array(records: Iterable[Record]) -> Iterator[str]:
    yield "["
    separator = "\n"
    for record in records:
        yield f"{separator}{json.dumps(record)}"
        separator = ",\n"
    yield "\n]\n"


def _rows(records: Iterable[Record]) -> Iterator[Sequence[object]]:
    flat = (dict(_flatten(record)) for record in records)
    first = next(flat, None)
    if first is None:
        return
    yield list(first)
    for record in chain([first], flat):
        yield [record[column] for column in first]


def _flatten(record: Record, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Yield each column's name and value. A nested record gives names such as `seconds.low`."""
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _escape_formula(value)
    return json.dumps(list(value)) if isinstance(value, Sequence) else value


def _escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    shown = text if text.isprintable() else "".join(filter(str.isprintable, text))
    return f"'{text}" if shown.lstrip().startswith(_FORMULA_PREFIXES) else text


class _Echo:
    """A file for `csv.writer`, whose `writerow` then returns the row's text."""

    def write(self, text: str) -> str:
        return text
