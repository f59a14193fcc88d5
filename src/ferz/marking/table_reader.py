"""Reading a class from one file of CSV or of JSON objects. Each row has an id, an answer and perhaps a puzzle."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby, islice, takewhile
from string import digits
from typing import NamedTuple

from ferz.notation.document import MAX_LINE_LENGTH, Document, NumberedLine
from ferz.notation.json_objects import JsonObject, as_text, has_objects, with_objects
from ferz.notation.options import MIN_USUAL_SIZE, ReadOptions
from ferz.notation.parsed import NoSolutionClaim
from ferz.notation.read import parse_boards

_DELIMITERS = ";", "\t", ","
_ID_HEADINGS = "id", "student id", "student", "name", "username", "email", "email address"  # the best first
_PUZZLE_HEADINGS = "puzzle", "n", "size"
_CLUE_HEADINGS = "queen", "queens", "block", "blocked", "rules", "regions"
_MAX_LINES_ABOVE_HEADING = 20
_CELLS_SAMPLED = 20
_MAX_COLUMNS = 1000  # of a heading
_HEADING_ANSWER = r'(?i)(?<![^,;\t])[ "]*+answer[ "]*+(?![^,;\t])'
_LIKE_AN_ANSWER = r"(?:\b[0-9]++[ ,]++){2}[0-9]"
_NO_ROW = re.compile(r"""[\s,;"]*+|`{3}\w*+\s*+|"?sep=."?\s*+""")  # empty, a Markdown fence, or Excel's delimiter
_END_OF_A_CELL_LABEL = r"=|:(?![0-9]{2})"  # but not within a time of day
_ONE_QUEEN = r" *+[a-zA-Z]?[0-9]{1,5} *+"
_NO_DELIMITER = "\x1f"


class TableRow(NamedTuple):
    line: int
    id: str = ""
    answer: str = ""
    puzzle: str = ""
    fault: str = ""
    """Why the row cannot be read."""


class AnswerTable(NamedTuple):
    above: list[NumberedLine]
    """The lines above its heading."""
    rows: Iterator[TableRow]


class _CsvRow(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""


class _ColumnRoles(NamedTuple):
    """Which columns of a sheet hold what, from 0."""

    width: int
    ids: list[int]
    """The columns that may hold an id, the best first."""
    answer: list[int]
    """One column, or one for each queen."""
    puzzles: list[int]
    fault: str = ""
    """Why no row can be marked."""


def table_in(document: Document, options: ReadOptions, *, needs_heading: bool) -> AnswerTable | None:
    """The table that the first lines show a file to be, if they do.

    A file that may be a single student's list `needs_heading`, since `Solution 1, 2 4 1 3` looks like a row of a sheet.
    """
    if has_objects(document):
        return _table_of_objects(document)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    lines = list(enumerate(document.head[:_MAX_LINES_ABOVE_HEADING]))
    for at, (_, text) in sorted(lines, key=lambda line: not re.search(_HEADING_ANSWER, line[1][1])):
        for delimiter in _DELIMITERS:
            may_be_a_row = delimiter in text and _has_a_word(text)
            if may_be_a_row and (table := _sheet_from(at, delimiter, document, options, needs_heading)):
                return table
    return None if needs_heading else _sheet_of_one_column(document, options)


def _sheet_of_one_column(document: Document, options: ReadOptions) -> AnswerTable | None:
    """A list with a student on each line, where words such as `no idea` are an answer and no heading.

    A program's output may have words too. So they must stand among lines that are mostly answers, unless the file's
    name or its heading `answer` shows that it is a sheet.
    """
    texts = [text.strip('" ') for _, text in document.head]
    with_words = [
        at for at, text in enumerate(texts) if at and re.fullmatch(r"[^\W\d_]{2}\D*+", text) and _has_a_word(text)
    ]
    if not with_words:
        return None
    answered = [at for at, text in enumerate(texts) if _is_a_whole_answer(text, options)]
    if document.name.lower().endswith((".csv", ".tsv")) or texts[0].lower() == "answer":
        is_a_sheet = 2 * len(answered) > len(texts[1:]) - len(with_words)
    else:
        is_a_sheet = 2 * len(answered) > len(texts) and any(answered[0] < at < answered[-1] for at in with_words)
    if not (answered and is_a_sheet):
        return None
    has_heading = _has_a_word(texts[0]) and not _is_like_an_answer(texts[0], options)
    rows = _csv_rows(islice(document, 1 if has_heading else 0, None), _NO_DELIMITER)
    return AnswerTable([], (TableRow(line, answer=" ".join(cells), fault=fault) for line, cells, fault in rows))


def _sheet_from(
    at: int, delimiter: str, document: Document, options: ReadOptions, needs_heading: bool
) -> AnswerTable | None:
    """The sheet whose first row is `document.head[at]`, if there is one."""
    document.tick()
    first, *below = list(_csv_rows(document.head[at:], delimiter)) or [_CsvRow(0, [])]
    if len(first.cells) > _MAX_COLUMNS:
        return None
    has_heading = not any(_is_like_an_answer(cell, options) for cell in first.cells if not cell.isalpha())
    columns = _columns_of(first.cells, below if has_heading else [first, *below], options, has_heading)
    if columns is None and has_heading and below and not needs_heading:
        # With a column for each queen, no cell holds a board, so the first row may yet be a student's.
        has_heading = _is_per_queen_heading(first.cells)
        columns = _spread_columns(first.cells, below if has_heading else [first, *below], options, has_heading)
    if columns is None or (needs_heading and not has_heading):
        return None
    # With no heading, a line above may be that of a student who gave no answer.
    start = first.line + 1 if has_heading else next(number for number, text in document.head if delimiter in text)
    above = [line for line in document.head if line[0] < min(start, first.line)]
    rows = _csv_rows(dropwhile(lambda line: line[0] < start, document), delimiter)
    return AnswerTable(above, (_row_of(cells, columns, delimiter) for cells in rows))


def _has_a_word(text: str) -> bool:
    """Whether a line has more than numbers, squares and marks."""
    return bool(re.search(r"[^\W\d_qQ]{2}|\ufffd", text)) and not _NO_ROW.fullmatch(text)


def _columns_of(first: list[str], rows: list[_CsvRow], options: ReadOptions, has_heading: bool) -> _ColumnRoles | None:
    """Find what each column holds. The answers are in the one with boards, unless another is headed `answer`."""
    names = _names_in(first, has_heading)
    count = len(names)
    full_rows = [_with_surplus_joined(cells, count) for _, cells, _ in rows if _is_a_full_row(cells, count)]
    puzzles = [col for col, name in enumerate(names) if name in _PUZZLE_HEADINGS]
    others = [col for col in range(count) if col not in puzzles]
    unnamed = [col for col in others if names[col] not in _ID_HEADINGS]
    answer_columns = [col for col in others if names[col] == "answer"]
    if not (answer_columns and (len(unnamed) < count or (full_rows and answer_columns[0] > 0))):
        answer_columns = _columns_with_boards(unnamed, full_rows, options)
    rest = [col for col in others if col not in answer_columns]
    ids = _ids_among(rest, names, full_rows)
    is_mostly_rows = len(rows) > 1 and 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)
    if count < 2 or not answer_columns or not (has_heading or (ids and is_mostly_rows)):
        return None
    fault = ""
    if len(answer_columns) > 1 or len(puzzles) > 1:
        fault = "several columns hold boards; head just one of them `answer`, and at most one `puzzle`"
    elif any(names[col] in _CLUE_HEADINGS for col in rest):
        fault = "rules, given queens and blocked squares belong in the column `puzzle`"
    return _ColumnRoles(count, ids or rest[:1], answer_columns[:1], puzzles, fault)


def _spread_columns(
    first: list[str], rows: list[_CsvRow], options: ReadOptions, has_heading: bool
) -> _ColumnRoles | None:
    """Find the columns of a sheet that has one for each queen. Only the size tells them from a score beside them."""
    names = _names_in(first, has_heading)
    width = len(names) if has_heading else 0  # with no heading, every cell may be a part of one answer
    full_rows = [cells for _, cells, _ in rows if _is_a_full_row(cells, width)]
    puzzles = [col for col, name in enumerate(names) if name in _PUZZLE_HEADINGS]

    def holds_queens(col: int) -> bool:
        cells = _column(col, full_rows)
        is_named = names[col] in (*_ID_HEADINGS, *_PUZZLE_HEADINGS)
        return not is_named and 2 * sum(bool(re.fullmatch(_ONE_QUEEN, cell)) for cell in cells) > len(cells)

    answer_columns = max(
        (list(run) for holds, run in groupby(range(len(names)), holds_queens) if holds), key=len, default=[]
    )
    ids = _ids_among([col for col in range(len(names)) if col not in answer_columns], names, full_rows)
    is_a_matrix = all(cell.strip() in ("0", "1") for col in answer_columns for cell in _column(col, full_rows))
    if len(answer_columns) < MIN_USUAL_SIZE or not ids or is_a_matrix:
        return None
    advice = "put it in one cell, or in just N columns and give --size N"
    fault = f"the answer is spread over {len(answer_columns)} columns; {advice}"
    return _ColumnRoles(len(names), ids, answer_columns, puzzles, "" if len(answer_columns) == options.size else fault)


def _is_per_queen_heading(cells: list[str]) -> bool:
    """Whether a row is the heading of a column for each queen, such as `Name,1,2,3,4` or `Wer,r1,r2,r3,r4`."""
    names = [cell.strip().lower() for cell in cells]
    letters = [name.rstrip(digits) for name in names if re.fullmatch(_ONE_QUEEN, name)]
    has_one_letter = len(set(letters)) == 1 and letters[0] != ""
    return len(letters) < MIN_USUAL_SIZE or has_one_letter or not set(names).isdisjoint(_ID_HEADINGS)


def _names_in(first: list[str], has_heading: bool) -> list[str]:
    """A name for each column, up to the last that is not empty."""
    count = max((at for at, cell in enumerate(first, 1) if cell.strip()), default=0)
    return [cell.strip().lower() if has_heading else "" for cell in first[:count]]


def _ids_among(columns: list[int], names: list[str], rows: list[list[str]]) -> list[int]:
    """The columns that are headed as ids, or else the first with words. A time stamp has words, but comes last."""
    named = [names.index(name) for name in _ID_HEADINGS if name in names]
    with_words = [col for col in columns if re.search(r"[^\W\d_]|\ufffd", "".join(_column(col, rows)))]
    return named or sorted(with_words, key=lambda col: _column(col, rows)[0][0].isdecimal())[:1]


def _is_a_full_row(cells: list[str], width: int) -> bool:
    """Whether cells are a row of a sheet, and not a program's line such as `Solution: 2, 4, 1, 3`."""
    is_cut_within_its_answer = len(cells) > width and _has_a_word(cells[0]) and cells[0][-1].isdecimal()
    return any(map(str.strip, cells[1:])) and not (
        is_cut_within_its_answer or re.search(_END_OF_A_CELL_LABEL, cells[0])
    )


def _with_surplus_joined(cells: list[str], width: int) -> list[str]:
    """Join the cells of an answer that was typed without quotes after a name, as in ada,2,4,1,3."""
    return [*cells[: width - 1], " ".join(cells[width - 1 :])] if _has_a_word(cells[0]) else cells


def _columns_with_boards(columns: list[int], rows: list[list[str]], options: ReadOptions) -> list[int]:
    """The columns that hold boards. One of bare numbers or words may hold ids, so it counts only if no other does."""
    answer_columns = {col: [cell for cell in _column(col, rows) if _holds_a_board(cell, options)] for col in columns}
    sure = [col for col in columns if not all(cell.strip().isalnum() for cell in answer_columns[col])]
    faulty = [col for col in columns if any(re.search(_LIKE_AN_ANSWER, cell) for cell in _column(col, rows))]
    return sure or [col for col in columns if answer_columns[col]] or faulty


def _column(col: int, rows: list[list[str]]) -> list[str]:
    """A column's first few cells that are not empty."""
    return list(islice((cells[col] for cells in rows if col < len(cells) and cells[col].strip()), _CELLS_SAMPLED))


def _holds_a_board(cell: str, options: ReadOptions) -> bool:
    """Whether a cell has a board of a usual size that is more than one named square, or says that there is none."""
    if re.fullmatch(r"\s*+[0-9]{0,3}\s*+", cell):  # a wide sheet has thousands of these
        return False
    answer = next(parse_boards(Document.of_text(cell), options))
    if answer.placement is None:
        return isinstance(answer.error, NoSolutionClaim) and not cell.strip().isdecimal()
    return answer.placement.n >= MIN_USUAL_SIZE and (len(answer.placement.rows) > 1 or "/" in cell or "\n" in cell)


def _is_like_an_answer(cell: str, options: ReadOptions) -> bool:
    return bool(re.search(_LIKE_AN_ANSWER, cell)) or _holds_a_board(cell, options)


def _is_a_whole_answer(text: str, options: ReadOptions) -> bool:
    """Whether a line has a queen in every column, which a row of a grid never has."""
    board = next(parse_boards(Document.of_text(text), options)).placement
    return board is not None and len(set(board.columns)) == board.n >= MIN_USUAL_SIZE


def _row_of(row: _CsvRow, columns: _ColumnRoles, delimiter: str) -> TableRow:
    line, cells, fault = row
    cells = cells + [""] * (columns.width - len(cells))
    id = next(filter(None, (cells[col].strip() for col in columns.ids)), "")
    answer = " ".join([cells[col] for col in columns.answer])
    surplus = delimiter.join(cells[columns.width :]).strip(f"{delimiter} ")
    if columns.fault:
        fault = columns.fault
    elif surplus and columns.answer[-1] == columns.width - 1:  # it was typed without quotes, as in ada,2,4,1,3
        answer += delimiter + surplus
    elif surplus:
        fault = f"the row has {len(cells)} cells, and the heading {columns.width}; put the answer in quotes"
    return TableRow(line, id, answer, "".join(cells[col] for col in columns.puzzles).strip(), fault)


def _csv_rows(lines: Iterable[NumberedLine], delimiter: str) -> Iterator[_CsvRow]:
    """Parse CSV. A row runs on while it has an odd number of quotes, but a stray quote spoils only its own line."""
    rest = iter(lines)
    pushed_back: deque[NumberedLine] = deque()
    while first := pushed_back.popleft() if pushed_back else next(rest, None):
        line, text = first
        cells = _cells_in([first], delimiter)
        if cells is None and text.count('"') % 2:
            taken = [first]
            while following := pushed_back.popleft() if pushed_back else next(rest, None):
                taken.append(following)
                if following[1].count('"') % 2:
                    break
            cells = _cells_in(taken, delimiter)
            pushed_back.extendleft(reversed(taken[1:] if cells is None else []))
        if cells is None:
            yield _CsvRow(line, text.split(delimiter), "the row is not CSV, perhaps for a stray quote")
        elif not _NO_ROW.fullmatch(text):
            yield _CsvRow(line, cells)


def _cells_in(lines: list[NumberedLine], delimiter: str) -> list[str] | None:
    """The cells of the one row that the lines make, if they make one."""
    texts = (f"{text}\n" for _, text in lines)
    try:
        (cells,) = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return None
    return cells


def _table_of_objects(document: Document) -> AnswerTable | None:
    head = "\n".join(text for _, text in document.head)
    if not re.search(r'(?i)"(?:id|answer|student|name)"\s*+:', head):
        return None
    above = list(takewhile(lambda line: not re.match(r"[\s\[]*+(?:\{|$)", line[1]), document.head))
    found = with_objects(islice(document, len(above), None))
    return AnswerTable(above, (_row_of_an_object(each) for each in found if not _is_no_row(each)))


def _is_no_row(found: JsonObject | NumberedLine) -> bool:
    return not isinstance(found, JsonObject) and bool(_NO_ROW.fullmatch(found[1]))


def _row_of_an_object(found: JsonObject | NumberedLine) -> TableRow:
    if not isinstance(found, JsonObject):
        return TableRow(found[0], fault='each row must be an object, such as {"id": "ada", "answer": [1, 3, 0, 2]}')
    line, fields, fault = found
    id = next(filter(None, (as_text(fields[name]).strip() for name in _ID_HEADINGS if name in fields)), "")
    if "answer" not in fields:  # such as a puzzle with its solution, which the reader holds to its clues
        rest = {key: value for key, value in fields.items() if key not in (*_ID_HEADINGS, "puzzle")}
        return TableRow(line, id, as_text(rest or None), as_text(fields.get("puzzle")), fault)
    clues = {key: value for key, value in fields.items() if key in ("n", "size", *_CLUE_HEADINGS)}
    if clues and fields.get("puzzle") is not None:
        fault = "the row gives its puzzle twice"
    return TableRow(line, id, as_text(fields["answer"]), as_text(clues or fields.get("puzzle")).strip(), fault)
