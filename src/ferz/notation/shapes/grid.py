"""Drawn boards: a mark for each square, a row a line or all on one line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isqrt

from ferz.board.squares import file_name
from ferz.notation.answer import Answer, UnreadableError, failed
from ferz.notation.blocks import LARGEST_GRID, Block
from ferz.notation.context import Context
from ferz.notation.shapes.marks import Row, board_of
from ferz.notation.shapes.reading import Reading, counts_by_one
from ferz.notation.tokens.entry import BLANK, Entry, Kind

_SHORTEST_INDEX = 3  # two numbers such as 0 1 are more likely squares
_MARKS = r"[^2-9]*+"
_DRAWN_ROW = rf"{_MARKS}|([0-9]++) (?=\D|\S++ \S++ \S|[01]{{3}})[^2-9]*(?: \1)?"  # its number may stand at both ends

_Cells = tuple[int, list[str]]
"""A line's number, and its cells."""


def is_drawn(block: Block) -> bool:
    """Whether most of the rows are marks, perhaps between coordinates."""
    drawn_rows = sum(row.kind is Kind.CELLS and bool(re.fullmatch(_DRAWN_ROW, row.text)) for row in block)
    return 2 * drawn_rows > len(block)


def has_blank_squares(block: Block) -> bool:
    """Whether a block is a grid whose empty squares are empty cells, as in a spreadsheet or a frame."""
    if not any(BLANK in row.padded for row in block) or len(block) == 1:
        return False
    rows = [row for row in block if not _is_an_index(row.text.split())]
    after_first_cells = " ".join(row.padded.partition(" ")[2] for row in rows)
    is_a_column_of_numbers = all(re.fullmatch("[-0-9_.?]*", row.text) for row in rows)
    if is_a_column_of_numbers and (len(rows) < _SHORTEST_INDEX or {row.text for row in rows} - {""} != {"1"}):
        return False
    return BLANK in after_first_cells and not re.search("[-02-9._·]", after_first_cells)


def grids(block: Block, context: Context) -> Iterator[Reading]:
    """One board, or several with nothing between them."""
    is_of_size_one = re.fullmatch(r"1 [^0-9] a|[^0]", " ".join(row.padded for row in block[:3]))
    is_one_line = len(block) == 1 or all(len(row.padded) == 1 for row in block)  # across the page, or down it
    if not is_drawn(block) or (is_one_line and not is_of_size_one):
        return
    is_sparse = has_blank_squares(block)
    lines = [(row.line, (row.padded if is_sparse else row.text).split(" ")) for row in block]
    answers: list[Answer] = []
    for is_heading, run in groupby(lines, lambda line: _is_an_index([cell for cell in line[1] if cell != BLANK])):
        if not is_heading:
            answers += _boards(list(run), context)
    sizes = {answer.placement.n for answer in answers if answer.placement}
    if len(answers) == 1 and answers[0].error:
        raise answers[0].error
    if answers:
        yield Reading(answers, min(sizes, default=None), "a grid")


def _boards(lines: list[_Cells], context: Context) -> Iterator[Answer]:
    if len(lines) == len(lines[0][1]) + 1 and set(lines[0][1]) == {BLANK} and lines[1][0] > lines[0][0] + 1:
        lines = lines[1:]  # the empty heading of a table in Markdown, above its rule
    has_coordinates = _has_coordinates(lines)
    if has_coordinates:
        lines = [(line, cells[1:]) for line, cells in lines]
    rows = [_row(line, cells, len(lines) if has_coordinates else None) for line, cells in lines]
    ((n, _),) = Counter(len(marks) for _, marks in rows).most_common(1)
    for line, marks in rows:
        if len(marks) != n:
            raise UnreadableError(line, f"line {line} has {len(marks)} squares where the others have {n}")
    if not n or len(rows) % n:
        raise UnreadableError(rows[-1][0], f"the board is not square: it has {len(rows)} rows of {n} squares")
    for start in range(0, len(rows), n):
        try:
            yield board_of(rows[start : start + n], context, has_coordinates=has_coordinates)
        except UnreadableError as error:
            yield failed(rows[start][0], error)


def _has_coordinates(lines: list[_Cells]) -> bool:
    """Whether the first cell of each row is its number or letter."""
    firsts = [cells[0] for _, cells in lines]
    if any(len(cells) == 1 for _, cells in lines):
        return False
    if len(lines) < _SHORTEST_INDEX:
        return firsts in (["1"], ["2", "1"], ["1", "2"])
    return _is_an_index(firsts) or _is_an_index(firsts[::-1])


def _is_an_index(cells: Sequence[str]) -> bool:
    """Whether the cells number the rows or columns, or give their letters."""
    if len(cells) == 1:
        cells = cells[0] if cells[0].isalpha() else ""
    if cells and cells[0] == "a":
        return all(cell == file_name(col) for col, cell in enumerate(cells))
    return len(cells) >= _SHORTEST_INDEX and cells[0] in ("0", "1") and counts_by_one(cells)


def _row(line: int, cells: list[str], n: int | None) -> Row:
    """`n` is known for a row that had coordinates, whose last cell may then be its number again."""
    if n and len(cells) == n + 1 and cells[-1].isdecimal():
        cells = cells[:-1]
    marks = "".join(cells)
    if len(cells) > 1 and len(marks) > len(cells):
        raise UnreadableError(line, f"{max(cells, key=len)[:20]!r} is not the mark of one square")
    if len(marks) > LARGEST_GRID:
        raise UnreadableError(line, f"a drawn row may have at most {LARGEST_GRID:,} squares")
    return line, marks


def flat_grid(block: Block, context: Context) -> Iterator[Reading]:
    """All the squares on one line, one by one or in rows."""
    (row,) = block
    if row.kind is not Kind.CELLS or not re.fullmatch(_MARKS, row.text) or len(row.text) > 2 * LARGEST_GRID**2:
        return
    marks = row.text.replace(" ", "")
    n = isqrt(len(marks))
    if n * n == len(marks) > 1 and set(map(len, row.text.split(" "))) in ({1}, {n}, {n * n}) and _is_flat(row, n):
        rows = [(row.line, marks[start : start + n]) for start in range(0, len(marks), n)]
        yield Reading([board_of(rows, context, has_coordinates=False)], n, f"a grid of size {n} on one line")


def _is_flat(row: Entry, n: int) -> bool:
    """Numbers are a matrix only if they are all 0s and 1s, with no more 1s than a board has queens."""
    return "1" not in row.text or ("0" in row.text and "-" not in row.text and row.text.count("1") <= n)
