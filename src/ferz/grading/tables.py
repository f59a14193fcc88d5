"""A class in one file: a sheet of CSV, or JSON objects. Each row has an id, an answer and perhaps a puzzle."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

from ferz.notation.answer import NoSolutionClaim
from ferz.notation.document import LONGEST_LINE, Document, Line
from ferz.notation.hints import SMALLEST_USUAL, Hints
from ferz.notation.objects import JsonObject, as_text, has_objects, with_objects
from ferz.notation.reading import answers
from ferz.notation.records import PUZZLE_KEYS

_DELIMITERS = ";", "\t", ","
_NAMES_OF_THE_ID = "id", "student id", "student", "name", "username", "email", "email address"  # the best first
_NAMES_OF_THE_PUZZLE = "puzzle", "n", "size"
_LINES_ABOVE_A_HEADING = 20
_CELLS_TRIED = 20
_MOST_COLUMNS = 1000  # of a heading
_HEADING_ANSWER = r'(?i)(?<![^,;\t])[ "]*+answer[ "]*+(?![^,;\t])'
_LIKE_AN_ANSWER = r"(?:\b[0-9]++[ ,]++){2}[0-9]"
_NO_ROW = r"""[\s,;"]*+|`{3}\w*+\s*+|"?sep=."?\s*+"""  # an empty one, a fence of Markdown, or Excel's delimiter


class Row(NamedTuple):
    line: int
    id: str = ""
    answer: str = ""
    puzzle: str = ""
    fault: str = ""
    """Why the row cannot be read."""


class Table(NamedTuple):
    above: list[Line]
    """The lines above its heading."""
    rows: Iterator[Row]


class _Cells(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""


class _Columns(NamedTuple):
    """Which columns of a sheet hold what, from 0."""

    width: int
    ids: list[int]
    """The best first."""
    answers: list[int]
    puzzles: list[int]


def table_in(document: Document, hints: Hints, *, needs_heading: bool) -> Table | None:
    """The table that the first lines show a file to be, if they do.

    One that may be a single student's list `needs_heading`, since `Solution 1, 2 4 1 3` looks like a row of a sheet.
    """
    if has_objects(document):
        return _table_of_objects(document)
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    lines = list(enumerate(document.head[:_LINES_ABOVE_A_HEADING]))
    for at, (_, text) in sorted(lines, key=lambda line: not re.search(_HEADING_ANSWER, line[1][1])):
        for delimiter in _DELIMITERS:
            may_be_a_row = delimiter in text and _has_a_word(text)
            if may_be_a_row and (table := _sheet_from(at, delimiter, document, hints, needs_heading)):
                return table
    return None


def _sheet_from(at: int, delimiter: str, document: Document, hints: Hints, needs_heading: bool) -> Table | None:
    """The sheet whose first row is `document.head[at]`, if there is one."""
    first, *below = list(_csv_rows(document.head[at:], delimiter)) or [_Cells(0, [])]
    if len(first.cells) > _MOST_COLUMNS:
        return None
    has_heading = not any(
        re.search(_LIKE_AN_ANSWER, cell) or _holds_a_board(cell, hints) for cell in first.cells if not cell.isalpha()
    )
    columns = _columns_of(first.cells, below if has_heading else [first, *below], hints, has_heading)
    if columns is None or (needs_heading and not has_heading):
        return None
    # With no heading, a line above may be that of a student who gave no answer.
    start = first.line + 1 if has_heading else next(number for number, text in document.head if delimiter in text)
    above = [line for line in document.head if line[0] < min(start, first.line)]
    rows = _csv_rows(dropwhile(lambda line: line[0] < start, document), delimiter)
    return Table(above, (_row_of(cells, columns, delimiter) for cells in rows))


def _has_a_word(text: str) -> bool:
    """Whether a line has more than numbers, squares and marks."""
    return bool(re.search(r"[^\W\d_qQ]{2}|\ufffd", text)) and not re.fullmatch(_NO_ROW, text)


def _columns_of(first: list[str], rows: list[_Cells], hints: Hints, has_heading: bool) -> _Columns | None:
    """The column of answers is the one that holds boards. Only a heading `answer` overrules that."""
    names = [cell.strip().lower() if has_heading else "" for cell in first]
    count = len(first) - next((at for at, cell in enumerate(reversed(first)) if cell.strip()), len(first))
    full_rows = [_with_surplus_joined(row.cells, count) for row in rows if any(map(str.strip, row.cells[1:]))]
    puzzles = [col for col, name in enumerate(names) if name in _NAMES_OF_THE_PUZZLE]
    others = [col for col in range(count) if col not in puzzles]
    named_ids = [names.index(name) for name in _NAMES_OF_THE_ID if name in names]
    held = [col for col in others if names[col] == "answer"]
    if not (held and (named_ids or puzzles or (full_rows and held[0] > 0))):
        held = _columns_with_boards([col for col in others if col not in named_ids], full_rows, hints)
    ids = [col for col in others if col not in held]
    worded_ids = [col for col in ids if any(re.search(r"[^\W\d_]|\ufffd", cell) for cell in _column(col, full_rows))]
    if (
        count < 2
        or not held
        or not (has_heading or (worded_ids and all(len(row.cells) > 1 for row in rows) and len(rows) > 1))
    ):
        return None
    return _Columns(count, named_ids or (worded_ids or ids)[:1], held, puzzles)


def _with_surplus_joined(cells: list[str], width: int) -> list[str]:
    """After a name, an answer may be typed without quotes, as in ada,2,4,1,3."""
    return [*cells[: width - 1], " ".join(cells[width - 1 :])] if _has_a_word(cells[0]) else cells


def _columns_with_boards(columns: list[int], rows: list[list[str]], hints: Hints) -> list[int]:
    """A bare number or word may be an id or a tick, so a column of those counts only if there is no other."""
    held = {col: [cell for cell in _column(col, rows) if _holds_a_board(cell, hints)] for col in columns}
    sure = [col for col in columns if not all(cell.strip().isalnum() for cell in held[col])]
    faulty = [col for col in columns if any(re.search(_LIKE_AN_ANSWER, cell) for cell in _column(col, rows))]
    return sure or [col for col in columns if held[col]] or faulty


def _column(col: int, rows: list[list[str]]) -> list[str]:
    """Its first few cells that are not empty."""
    return [cells[col] for cells in rows if col < len(cells) and cells[col].strip()][:_CELLS_TRIED]


def _holds_a_board(cell: str, hints: Hints) -> bool:
    """Whether a cell has a board of a usual size that is more than one named square, or says that there is none."""
    answer = next(answers(Document.of_text(cell), hints))
    if answer.placement is None:
        return isinstance(answer.error, NoSolutionClaim) and not cell.strip().isdecimal()
    return answer.placement.n >= SMALLEST_USUAL and (len(answer.placement.rows) > 1 or "/" in cell or "\n" in cell)


def _row_of(row: _Cells, columns: _Columns, delimiter: str) -> Row:
    line, cells, fault = row
    cells = cells + [""] * (columns.width - len(cells))
    id = next(filter(None, (cells[col].strip() for col in columns.ids)), "")
    answer = cells[columns.answers[0]]
    surplus = delimiter.join(cells[columns.width :]).strip(f"{delimiter} ")
    if len(columns.answers) > 1 or len(columns.puzzles) > 1:
        fault = "several columns hold boards; head just one of them `answer`, and at most one `puzzle`"
    elif surplus and columns.answers == [columns.width - 1]:  # it was typed without quotes, as in ada,2,4,1,3
        answer += delimiter + surplus
    elif surplus:
        fault = f"the row has {len(cells)} cells, and the heading {columns.width}; put the answer in quotes"
    return Row(line, id, answer, "".join(cells[col] for col in columns.puzzles).strip(), fault)


def _csv_rows(lines: Iterable[Line], delimiter: str) -> Iterator[_Cells]:
    """A row runs on while it has an odd number of quotes. If that makes no row, only its first line is spoilt."""
    rest = iter(lines)
    again: deque[Line] = deque()
    while first := again.popleft() if again else next(rest, None):
        line, text = first
        cells = _cells_in([first], delimiter)
        if cells is None and text.count('"') % 2:
            taken = [first]
            while following := again.popleft() if again else next(rest, None):
                taken.append(following)
                if following[1].count('"') % 2:
                    break
            cells = _cells_in(taken, delimiter)
            again.extendleft(reversed(taken[1:] if cells is None else []))
        if cells is None:
            yield _Cells(line, text.split(delimiter), "the row is not CSV, perhaps for a stray quote")
        elif not re.fullmatch(_NO_ROW, text):
            yield _Cells(line, cells)


def _cells_in(lines: list[Line], delimiter: str) -> list[str] | None:
    """The cells of the one row that the lines make, if they make one."""
    texts = (f"{text}\n" for _, text in lines)
    try:
        (cells,) = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return None
    return cells


def _table_of_objects(document: Document) -> Table | None:
    head = "\n".join(text for _, text in document.head)
    if not re.search(r'(?i)"(?:id|answer|student|name)"\s*+:', head):
        return None
    above = [line for line in document.head if line[0] < _line_of_the_first_object(document)]
    found = with_objects(dropwhile(above.__contains__, document))
    return Table(above, (_row_of_an_object(each) for each in found if not _is_no_row(each)))


def _line_of_the_first_object(document: Document) -> int:
    return next(number for number, text in document.head if re.match(r"[\s\[]*+(?:\{|$)", text))


def _is_no_row(found: JsonObject | Line) -> bool:
    return not isinstance(found, JsonObject) and bool(re.fullmatch(_NO_ROW, found[1]))


def _row_of_an_object(found: JsonObject | Line) -> Row:
    if not isinstance(found, JsonObject):
        return Row(found[0], fault='each row must be an object, such as {"id": "ada", "answer": [1, 3, 0, 2]}')
    line, fields, fault = found
    id = next(filter(None, (as_text(fields.get(name)).strip() for name in _NAMES_OF_THE_ID)), "")
    if "answer" not in fields:  # such as a puzzle with its solution, which the reader holds to its clues
        rest = {key: value for key, value in fields.items() if key not in (*_NAMES_OF_THE_ID, "puzzle")}
        return Row(line, id, as_text(rest or None), as_text(fields.get("puzzle")), fault)
    clues = {key: value for key, value in fields.items() if key in PUZZLE_KEYS}
    if clues and fields.get("puzzle") is not None:
        fault = "the row gives its puzzle twice"
    return Row(line, id, as_text(fields["answer"]), as_text(clues or fields.get("puzzle")).strip(), fault)
