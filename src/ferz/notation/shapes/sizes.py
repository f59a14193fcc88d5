"""Numbers that stand alone. Each is a size, a total, or the number of the board below it."""

import re
from collections.abc import Iterator
from itertools import groupby
from math import isqrt
from typing import NamedTuple

from ferz.board.puzzle import MAX_SIZE, checked_size
from ferz.errors import InputError
from ferz.notation.answer import UnreadableError, quoted
from ferz.notation.blocks import Block
from ferz.notation.context import Context
from ferz.notation.hints import SMALLEST_USUAL
from ferz.notation.shapes.grid import has_blank_squares
from ferz.notation.shapes.reading import OPEN_SIGNS
from ferz.notation.tokens.entry import Entry, Kind
from ferz.notation.tokens.lines import is_a_row_of_digits, looks_like_digits

_THOUSANDS = r"[1-9][0-9]{0,2}(?:[ ,.][0-9]{3})++"
_WHOLE = r"([+-]?)0*([0-9]+)(?:[.,]0*)?"
_MOST_DIGITS = 30
_SHORTEST_COLUMN = 3  # lines. Two numbers are rather a size and a total


class Number(NamedTuple):
    line: int
    text: str
    is_named: bool = False
    """Whether the file says that it is the size."""

    @property
    def value(self) -> int:
        if re.fullmatch(_THOUSANDS, self.text):
            raise UnreadableError(self.line, f"{quoted(self.text)} may be thousands; write a size as bare digits")
        if len(self.text) > _MOST_DIGITS:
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


def with_numbers_apart(block: Block, context: Context) -> Iterator[Block | Number]:
    """The lone numbers of a block, and the runs of rows between them."""
    if block[0].kind is not Kind.CELLS or has_blank_squares(block):
        yield block
        return
    rows = [row for row in block if row.text]
    if len(rows) == 1 and (number := _size_with_a_separator(rows[0], context)):
        yield number
        return
    lengths = _lengths_of_boards(rows, context)
    for is_lone, run in groupby(rows, lambda row: _is_lone(row, lengths)):
        some = list(run)
        if not is_lone or len(some) >= _SHORTEST_COLUMN or any(row.text in OPEN_SIGNS - {"-1"} for row in some):
            yield some
        else:
            yield from (Number(row.line, row.text) for row in some)


def _size_with_a_separator(row: Entry, context: Context) -> Number | None:
    """Where the size is still to come, `7,0` and `1 000` are one number each."""
    text = row.source.strip(' \t,;"').replace("\u00a0", " ")
    is_one_number = re.fullmatch(rf"{_THOUSANDS}|[2-9][0-9]*+,0++|1[0-9]++,0++", text)
    return Number(row.line, text) if is_one_number and not (context.size or context.is_checking) else None


def _lengths_of_boards(rows: Block, context: Context) -> set[int]:
    """The lengths at which digits that are run together are a row of the board, or a whole board, and no number."""
    lengths = set()
    for row in rows:
        text = row.text
        if row.width > 1:
            lengths.add(row.width if row.width >= SMALLEST_USUAL else 0)
        elif not _is_a_number(text) or _is_binary(text, rows) or _is_digits(row, len(rows), context):
            lengths.add(len(text) if text not in OPEN_SIGNS else 0)
    return lengths - {1}


def _is_a_number(text: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[0-9]++", text))


def _is_binary(text: str, rows: Block) -> bool:
    """Whether 0s and 1s are a row of a matrix, or a whole matrix."""
    is_a_whole_matrix = len(text) >= SMALLEST_USUAL**2 and isqrt(len(text)) ** 2 == len(text)
    is_a_row = text.startswith("0") or (len(text) == len(rows) and all(row.width == 1 for row in rows))
    return not text.strip("01") and (is_a_row or is_a_whole_matrix)


def _is_digits(row: Entry, rows: int, context: Context) -> bool:
    if context.hints.format == "digits":
        return True
    if rows > 1:  # among the columns of a large board, a number is at most its size
        return looks_like_digits(row.text) and int(row.text) > rows
    return context.is_checking and is_a_row_of_digits(row.text, context.size)


def _is_lone(row: Entry, lengths_of_boards: set[int]) -> bool:
    is_pandas_heading = row.text == "0" and row.source.startswith(",")
    is_one_cell = _is_a_number(row.text) or row.text in OPEN_SIGNS or row.text == "-"
    is_a_list = row.source.rstrip().endswith("]")
    return is_one_cell and not (is_pandas_heading or is_a_list) and len(row.text) not in lengths_of_boards
