"""Squares that are listed one by one: chess names, pairs of a row and a column, or the queens of a FEN."""

import re
from array import array
from collections.abc import Iterator
from string import ascii_lowercase

from ferz.board.placement import Placement
from ferz.board.puzzle import MAX_SIZE
from ferz.board.squares import file_number
from ferz.notation.blocks import Block
from ferz.notation.keywords import Role, role_of
from ferz.notation.options import MIN_USUAL_SIZE, ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, quoted
from ferz.notation.shapes.base import Interpretation, SquareList, counts_by_one, numbers_in
from ferz.notation.tokens import Token, TokenKind

_PAIR = 2
_NAME = re.compile(r"([a-z]++)([0-9]++)")
_NAMES_PER_TICK = 1 << 16


def widest_board(names: int, context: ReadContext) -> int:
    """The most columns that a board may have, if so many of its squares are named."""
    return max(len(ascii_lowercase), names, context.size or 0)


def is_a_title(row: Token, widest: int) -> bool:
    """Whether the line is one word such as `Sheet1`, which would be a square only on a far wider board."""
    name = _NAME.fullmatch(row.text) if row.kind is TokenKind.NAMES else None
    return name is not None and not row.label and file_number(_file_of(name[1], widest)) >= widest


def _file_of(letters: str, widest: int) -> str:
    """The letters of a name's file, without the Q that chess players put before it, as in Qb4."""
    has_piece = letters.startswith("q") and len(letters) > 1 and file_number(letters) >= widest
    return letters[1:] if has_piece else letters


def names(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """Chess names, such as `b4 d3`. A line of several is one list, and so is a run of lines that have one each."""
    if block[0].kind is TokenKind.NAMES:
        lists = [block] if all(row.width == 1 for row in block) else [[row] for row in block]
        yield Interpretation([each for rows in lists for each in _whole_boards(_named(rows, context), rows, context)])


def _named(rows: Block, context: ReadContext) -> SquareList:
    widest = widest_board(sum(row.width for row in rows), context)
    ranks, files = array("i"), array("i")
    for row in rows:
        for name in _NAME.finditer(row.text):
            file = file_number(_file_of(name[1], widest)) + 1
            if file > widest or int(name[2]) > MAX_SIZE:
                raise UnreadableError(row.line, f"square {name[0]} is off the board")
            ranks.append(int(name[2]))
            files.append(file)
            if len(ranks) % _NAMES_PER_TICK == 0:
                context.document.tick()
    return SquareList(rows[0].line, ranks, files, are_names=True)


def pairs(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """A row and then a column on each line, perhaps after the index of a data frame."""
    rows = block[1:] if len(block) > 1 and block[0].text == "0" else block  # the heading that pandas gives a column
    is_indexed = len(rows) >= MIN_USUAL_SIZE and all(row.width == _PAIR + 1 for row in rows)
    if is_indexed and counts_by_one([row.text.partition(" ")[0] for row in rows]):
        rows = [row._replace(text=row.text.partition(" ")[2]) for row in rows]
    if not all(re.fullmatch(r"[+-]?[0-9]++ [+-]?[0-9]++", row.text) for row in rows):
        return
    numbers = array("i")
    for row in rows:
        numbers += numbers_in(row, context)
    # Unless the size or a label says otherwise, `2 1` and two rows of 0s and 1s are boards of size 2.
    may_be_tiny = context.size in (None, _PAIR) and role_of(rows[0].label) in (Role.UNLABELLED, Role.UNKNOWN)
    if context.options.format == "pairs" or not (may_be_tiny and len(rows) + max(numbers) <= _PAIR + 1):
        squares = SquareList(rows[0].line, numbers[::_PAIR], numbers[1::_PAIR], are_names=False)
        yield Interpretation(_whole_boards(squares, rows, context), description=f"{len(rows):,} pairs")


def _whole_boards(squares: SquareList, rows: Block, context: ReadContext) -> list[SquareList]:
    """Cut a list wherever its rows begin again, if each piece is then a whole answer."""
    n = squares.extent
    count = len(squares.firsts)
    if not context.reads_as_answer(has_all_queens=True) or n < MIN_USUAL_SIZE or count == n or count != len(rows):
        return [squares]
    pieces = [
        SquareList(rows[at].line, squares.firsts[at : at + n], squares.seconds[at : at + n], squares.are_names)
        for at in range(0, count, n)
    ]
    return pieces if all(len(set(piece.firsts)) == n for piece in pieces) else [squares]


def fen(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """A FEN, such as `1Q2/3Q/Q3/2Q1`. One of size 1 has no slash."""
    (row,) = block
    if row.kind is not TokenKind.FEN and row.padded != "q":
        return
    ranks = row.text.split("/")
    n = len(ranks)
    queens = []
    for number, rank in enumerate(ranks):
        width = 0
        for piece in re.findall(r"[0-9]{1,9}|.", rank):
            if piece == "q":
                queens.append((number, width))
            elif not piece.isdecimal():
                raise UnreadableError(row.line, f"{quoted(piece)} is neither a queen nor a number of empty squares")
            width += 1 if piece == "q" else int(piece)
        if width != n:
            raise UnreadableError(row.line, f"row {number + 1} has {width} squares, but the board has {n} rows")
    yield Interpretation([ParsedBoard(row.line, Placement.of_squares(n, queens))], n, "a FEN")
