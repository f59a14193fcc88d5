"""Results as JSON, as JSON Lines and as tables."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Protocol

from ferz.output.kinds import TABLES, Kind

Record = Mapping[str, Any]
"""One result, as its `as_json` gives it."""

_STARTS_OF_A_FORMULA = "=", "+", "-", "@"
_WORDS = re.compile(r"[\w.]*")


class Result(Protocol):
    """It prints as its usual text."""

    def as_json(self) -> dict[str, Any]: ...


def text_of_results(results: Iterable[Result], kind: Kind) -> Iterator[str]:
    if kind is Kind.USUAL:
        return (f"{result}\n" for result in results)
    return text_of_many((result.as_json() for result in results), kind)


def text_of_one(record: Record, kind: Kind) -> Iterator[str]:
    if kind in TABLES:
        return text_of_many([record], kind)
    return _json_lines([record])


def text_of_many(records: Iterable[Record], kind: Kind) -> Iterator[str]:
    """Lazily, a record at a time. A table takes its columns from the first."""
    if kind in TABLES:
        return table(_rows(records), kind)
    return _json_array(records) if kind is Kind.JSON else _json_lines(records)


def table(rows: Iterable[Sequence[object]], kind: Kind) -> Iterator[str]:
    dialect = csv.excel_tab if kind is Kind.TSV else csv.excel
    plain = csv.writer(_Echo(), dialect)
    quoting = csv.writer(_Echo(), dialect, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        cells = list(map(_cell, row))
        # A spreadsheet that splits at another sign would find a formula in the middle of a bare cell.
        could_be_split = any(isinstance(cell, str) and not _WORDS.fullmatch(cell) for cell in cells)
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
    flat = (dict(_flattened(record)) for record in records)
    first = next(flat, None)
    if first is None:
        return
    yield list(first)
    for record in chain([first], flat):
        yield [record[column] for column in first]


def _flattened(record: Record, prefix: str = "") -> Iterator[tuple[str, object]]:
    """A record within a record gives columns such as `seconds.low`."""
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _inert(value)
    return json.dumps(list(value)) if isinstance(value, Sequence) else value


def _inert(text: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe for text."""
    shown = text if text.isprintable() else "".join(filter(str.isprintable, text))
    return f"'{text}" if shown.lstrip().startswith(_STARTS_OF_A_FORMULA) else text


class _Echo:
    """A file for `csv.writer`, whose `writerow` then returns the row's text."""

    def write(self, text: str) -> str:
        return text
