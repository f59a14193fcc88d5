"""Numbers that stand alone. Each is a size, a total, or the number of the board below it."""

import re
from collections.abc import Iterator
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from ferz.board.puzzle import MAX_SIZE, checked_size
from ferz.errors import InputError
from ferz.notation.blocks import Block
from ferz.notation.options import MIN_USUAL_SIZE, ReadContext
from ferz.notation.parsed import UnreadableError, quoted
from ferz.notation.shapes.base import OPEN_SIGNS
from ferz.notation.shapes.grid import has_blank_squares
from ferz.notation.tokens import THOUSANDS_LIMIT, Token, TokenKind, looks_like_digits

_THOUSANDS = r"[1-9][0-9]{0,2}(?:[ ,.][0-9]{3})++"
_WHOLE = r"([+-]?)0*([0-9]+)(?:[.,]0*)?"
_MAX_DIGITS = 30
_MIN_COLUMN_LENGTH = 3  # lines. Two numbers are rather a size and a total


class LoneNumber(NamedTuple):
    line: int
    text: str
    is_named: bool = False
    """Whether the file says that it is the size."""

    @property
    def value(self) -> int:
        if re.fullmatch(_THOUSANDS, self.text):
            raise UnreadableError(self.line, f"{quoted(self.text)} may be thousands; write a size as bare digits")
        if len(self.text) > _MAX_DIGITS:
            raise UnreadableError(self.line, f"this number is too large; a size is at most {MAX_SIZE:,}")
        whole = re.fullmatch(_WHOLE, self.text)
        if not whole:
            raise UnreadableError(self.line, f"{quoted(self.text)} is not a whole number")
        return int(whole[1] + whole[2])

    def as_size(self) -> int:
        try:
            return checked_size(self.value)
        except InputError as error:
            raise UnreadableError(self.line, str(error)) from None

    def size_if_any(self) -> int | None:
        try:
            return self.as_size()
        except UnreadableError:
            return None

    def may_count_boards_of(self, n: int | None) -> bool:
        """Whether it may be a total of boards of size `n`. None has `n` digits, so such a number is an answer."""
        return not self.is_named and not (len(self.text) == n and n >= MIN_USUAL_SIZE)


def split_lone_numbers(block: Block, context: ReadContext) -> Iterator[Block | LoneNumber]:
    """The lone numbers of a block, and the runs of rows between them."""
    if block[0].kind is not TokenKind.CELLS or has_blank_squares(block):
        yield block
        return
    rows = [row for row in block if row.text]
    if len(rows) == 1 and (number := _size_with_a_separator(rows[0], context)):
        yield number
        return
    lengths = _lengths_of_boards(rows, context) - {1}
    for is_lone, run in groupby(rows, lambda row: _is_one_number(row) and len(row.text) not in lengths):
        group = list(run)
        if not is_lone or len(group) >= _MIN_COLUMN_LENGTH or any(row.text in OPEN_SIGNS - {"-1"} for row in group):
            yield group
        else:
            yield from (LoneNumber(row.line, row.text) for row in group)


def _size_with_a_separator(row: Token, context: ReadContext) -> LoneNumber | None:
    """The row as one number, if it is `1 000` on a board too small for such a pair, or `7,0` in place of a size."""
    text = row.source.strip(' \t,;"').replace("\u00a0", " ")
    has_thousands = re.fullmatch(_THOUSANDS, text) and (context.size or 0) < THOUSANDS_LIMIT
    has_decimals = re.fullmatch(r"(?:[2-9]|[1-9][0-9]++),0++", text) and not (context.size or context.is_checking)
    return LoneNumber(row.line, text) if has_thousands or has_decimals else None


def _lengths_of_boards(rows: Block, context: ReadContext) -> set[int]:
    """The lengths at which digits that are run together are a row of the board, or a whole board, and no number."""
    others = [row for row in rows if not _is_one_number(row)]
    if others:
        return {len(row.text) if row.width == 1 else row.width for row in others if not 1 < row.width < MIN_USUAL_SIZE}
    return {
        len(row.text) for row in rows if _is_binary(row.text, len(rows)) or _is_digits(row.text, len(rows), context)
    }


def _is_one_number(row: Token) -> bool:
    """Whether a row is one cell. `[0]` is a list, though, and `,0` is the heading that pandas gives a column."""
    is_one_cell = row.text.lstrip("+-").isdecimal() or row.text in OPEN_SIGNS or row.text == "-"
    return is_one_cell and not (row.source.rstrip().endswith("]") or row.source == ",0")


def _is_binary(text: str, rows: int) -> bool:
    """Whether 0s and 1s are a row of a matrix, or a whole matrix."""
    is_a_whole_matrix = len(text) >= MIN_USUAL_SIZE**2 and isqrt(len(text)) ** 2 == len(text)
    return not text.strip("01") and (text.startswith("0") or len(text) == rows or is_a_whole_matrix)


def _is_digits(text: str, rows: int, context: ReadContext) -> bool:
    """Whether a number is rather a whole answer. Alone, it must have the board's size, or else no digit twice."""
    if context.options.format == "digits":
        return True
    if rows > 1:  # among the columns of a large board, a number is at most its size
        return looks_like_digits(text) and int(text) > rows
    return context.is_checking and looks_like_digits(text) and len(text) == (context.size or len(set(text)))
