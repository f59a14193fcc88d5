"""Drawn boards: a mark for each square, a row a line or all on one line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import isqrt

from ferz.board import diagram
from ferz.board.checking import judge
from ferz.board.placement import Placement
from ferz.board.squares import Square, file_name
from ferz.notation.blocks import MAX_GRID_SIZE, Block
from ferz.notation.normalising import BLANK
from ferz.notation.options import MIN_USUAL_SIZE, Purpose, ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, board_from_error, quoted
from ferz.notation.shapes.base import Interpretation, counts_by_one
from ferz.notation.tokens import Token, TokenKind

_MIN_INDEX_LENGTH = 3  # two numbers such as 0 1 are more likely squares
_MAX_CACHED_LENGTH = 400  # characters of a row
_MARKS = r"[^2-9]*+"
_DRAWN_ROW = rf"{_MARKS}|([0-9]++) (?=\D|\S++ \S++ \S|[01]{{3}})[^2-9]*(?: \1)?"  # its number may stand at both ends

_QUEENS = frozenset("qf1♛♕👑")
_EMPTY = frozenset(f"._-0·•□⬜{BLANK}")
_DARK = frozenset("■⬛")
_BLOCKED = frozenset("#*")
_STAR_IS_BLOCKED = "Reading * as a blocked square; to `ferz check` it is a queen."

_Row = tuple[int, str]
"""A row's line, and a character for each of its squares."""
_Cells = tuple[int, list[str]]
"""A line's number, and its cells."""


def drawn_answer(block: Block) -> ParsedBoard | None:
    """A shortcut for a grid as ferz draws one, with no coordinates: a queen in each row, and nothing else."""
    places = [None if row.label else _size_and_column(row.padded) for row in block]
    columns = [place[1] for place in places if place and place[0] == len(block)]
    if len(columns) != len(block) or len(block) < MIN_USUAL_SIZE:
        return None
    return ParsedBoard(block[0].line, Placement.of_columns(columns))


@lru_cache(maxsize=256)
def _size_and_column(row: str) -> tuple[int, int] | None:
    marks = row.replace(" ", "") if len(row) <= _MAX_CACHED_LENGTH else ""
    found = re.fullmatch(rf"(\.*+)q\.*+|({BLANK}*+)f{BLANK}*+|(0*+)10*+", marks)
    is_evenly_spaced = len(row) == len(marks) or row == " ".join(marks)
    return (len(marks), found.end(found.lastindex or 0)) if found and is_evenly_spaced else None


def is_drawn(block: Block) -> bool:
    """Whether most of the rows are marks, perhaps between coordinates."""
    drawn_rows = sum(row.kind is TokenKind.CELLS and bool(re.fullmatch(_DRAWN_ROW, row.text)) for row in block)
    return 2 * drawn_rows > len(block)


def has_blank_squares(block: Block) -> bool:
    """Whether a block is a grid whose empty squares are empty cells, as in a spreadsheet or a frame."""
    if not any(BLANK in row.padded for row in block) or len(block) == 1:
        return False
    rows = [row for row in block if not _is_an_index(row.text.split())]
    after_first_cells = " ".join(row.padded.partition(" ")[2] for row in rows)
    is_a_column_of_numbers = all(re.fullmatch("[-0-9_.?]*", row.text) for row in rows)
    if is_a_column_of_numbers and (len(rows) < _MIN_INDEX_LENGTH or {row.text for row in rows} - {""} != {"1"}):
        return False
    is_square = all(len(row.padded.split(" ")) == len(rows) for row in rows)  # so its first cells are no padding
    return (BLANK in after_first_cells or is_square) and not re.search("[-02-9._·]", after_first_cells)


def grids(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """One board, or several with nothing between them."""
    is_of_size_one = re.fullmatch(r"1 [^0-9] a|[^0]", " ".join(row.padded for row in block[:3]))
    is_one_line = len(block) == 1 or all(len(row.padded) == 1 for row in block)  # across the page, or down it
    if not is_drawn(block) or (is_one_line and not is_of_size_one):
        return
    is_sparse = has_blank_squares(block)
    lines = [(row.line, (row.padded if is_sparse else row.text).split(" ")) for row in block]
    answers: list[ParsedBoard] = []
    for is_heading, run in groupby(lines, lambda line: _is_an_index([cell for cell in line[1] if cell != BLANK])):
        if not is_heading:
            answers += _boards(list(run), context)
    sizes = {answer.placement.n for answer in answers if answer.placement}
    if len(answers) == 1 and answers[0].error:
        raise answers[0].error
    if answers:
        yield Interpretation(answers, min(sizes, default=None), "a grid")


def _boards(lines: list[_Cells], context: ReadContext) -> Iterator[ParsedBoard]:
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
            yield _board_of(rows[start : start + n], context, has_coordinates=has_coordinates)
        except UnreadableError as error:
            yield board_from_error(rows[start][0], error)


def _has_coordinates(lines: list[_Cells]) -> bool:
    """Whether the first cell of each row is its number or letter."""
    firsts = [cells[0] for _, cells in lines]
    if any(len(cells) == 1 for _, cells in lines):
        return False
    if len(lines) < _MIN_INDEX_LENGTH:
        return firsts in (["1"], ["2", "1"], ["1", "2"])
    return _is_an_index(firsts) or _is_an_index(firsts[::-1])


def _is_an_index(cells: Sequence[str]) -> bool:
    """Whether the cells number the rows or columns, or give their letters."""
    if len(cells) == 1:
        cells = cells[0] if cells[0].isalpha() else ""
    if cells and cells[0] == "a":
        return all(cell == file_name(col) for col, cell in enumerate(cells))
    return len(cells) >= _MIN_INDEX_LENGTH and cells[0] in ("0", "1") and counts_by_one(cells)


def _row(line: int, cells: list[str], n: int | None) -> _Row:
    """Join a row's cells. `n` is given if it had coordinates, since its last cell may then be its number again."""
    if n and len(cells) == n + 1 and cells[-1].isdecimal():
        cells = cells[:-1]
    marks = "".join(cells)
    if len(cells) > 1 and len(marks) > len(cells):
        raise UnreadableError(line, f"{max(cells, key=len)[:20]!r} is not the mark of one square")
    if len(marks) > MAX_GRID_SIZE:
        raise UnreadableError(line, f"a drawn row may have at most {MAX_GRID_SIZE:,} squares")
    return line, marks


def flat_grid(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """All the squares on one line, one by one or in rows."""
    (row,) = block
    if row.kind is not TokenKind.CELLS or not re.fullmatch(_MARKS, row.text) or len(row.text) > 2 * MAX_GRID_SIZE**2:
        return
    marks = row.text.replace(" ", "")
    n = isqrt(len(marks))
    if n * n == len(marks) > 1 and set(map(len, row.text.split(" "))) in ({1}, {n}, {n * n}) and _is_flat(row, n):
        rows = [(row.line, marks[start : start + n]) for start in range(0, len(marks), n)]
        yield Interpretation([_board_of(rows, context, has_coordinates=False)], n, f"a grid of size {n} on one line")


def _is_flat(row: Token, n: int) -> bool:
    """Numbers are a matrix only if they are all 0s and 1s, with no more 1s than a board has queens."""
    return "1" not in row.text or ("0" in row.text and "-" not in row.text and row.text.count("1") <= n)


def _board_of(rows: list[_Row], context: ReadContext, *, has_coordinates: bool) -> ParsedBoard:
    """The board that N rows of N marks show. What each mark means is decided from the whole board."""
    counts = Counter("".join(marks for _, marks in rows))
    board = _board_of_two_marks(rows, counts, context) or _board_of_usual_marks(rows, counts, context, has_coordinates)
    # Whoever draws too many Qs means queens, but a matrix may be a mask of the open or the blocked squares.
    most_ones = board.n if context.purpose is Purpose.SOLVE else 2 * board.n
    if counts["1"] > most_ones and context.options.format != "matrix":
        cause = f"{counts['1']:,} ones are too many for the queens of a board of size {board.n}"
        raise UnreadableError(rows[0][0], f"{cause}; draw blocked squares as #, or give --input-format matrix")
    return ParsedBoard(rows[0][0], board)


def _board_of_two_marks(rows: list[_Row], counts: Counter[str], context: ReadContext) -> Placement | None:
    """An answer may be drawn with any two marks. The rarer is the queen."""
    n = len(rows)
    if context.purpose is Purpose.SOLVE or len(counts) != 2 or n < MIN_USUAL_SIZE:
        return None
    _, (queen, queens) = counts.most_common()
    if queen in _EMPTY or queens > 2 * n:
        return None
    board = Placement.of_squares(n, _squares_of({queen}, rows))
    has_all_queens = list(board.rows) == list(range(n))
    if queen in _BLOCKED:  # in a puzzle, these are blocked squares
        is_an_answer = has_all_queens if context.is_checking else bool(judge(board))
    else:
        is_an_answer = has_all_queens or (context.is_checking and queen not in _DARK and "#" not in counts)
    return board if is_an_answer else None


def _board_of_usual_marks(
    rows: list[_Row], counts: Counter[str], context: ReadContext, has_coordinates: bool
) -> Placement:
    n = len(rows)
    queens = set(_QUEENS)
    if context.is_checking and sum(counts[mark] for mark in _QUEENS) < n:
        queens.add("*")
    elif "*" in counts and not context.is_checking:
        if _EMPTY.isdisjoint(counts):
            raise UnreadableError(rows[0][0], "* may be an empty square or a blocked one; draw those as . and #")
        context.document.note(_STAR_IS_BLOCKED)
    unknown = counts.keys() - _QUEENS - _EMPTY - _BLOCKED - set(diagram.EMPTY_MARKS if has_coordinates else "")
    if _is_chequered(rows, counts):
        unknown -= _DARK
    for row, col in _squares_of(unknown, rows):
        line, marks = rows[row]
        raise UnreadableError(line, f"{quoted(marks[col])} is not a mark: Q is a queen, . is empty and # is blocked")
    blocked = _squares_of(counts.keys() & _BLOCKED - queens, rows)
    return Placement.of_squares(n, _squares_of(counts.keys() & queens, rows), blocked)


def _is_chequered(rows: list[_Row], counts: Counter[str]) -> bool:
    """Whether the dark marks are just a chessboard's colouring: all of one colour, and on most of its squares."""
    colours = [(row + col) % 2 for row, col in _squares_of(counts.keys() & _DARK, rows)]
    others = sum(counts[mark] for mark in _QUEENS | _BLOCKED)
    return len(set(colours)) == 1 and len(colours) + others >= len(rows) ** 2 // 2


def _squares_of(wanted: set[str], rows: list[_Row]) -> Iterator[Square]:
    for row, (_, marks) in enumerate(rows):
        for mark in sorted(wanted):
            col = marks.find(mark)
            while col >= 0:
                yield row, col
                col = marks.find(mark, col + 1)
