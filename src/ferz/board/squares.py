"""Squares, their chess names, and the attack rule: two queens attack each other if they stand on one line.

Four lines run through a square, one in each direction. Among the lines of its direction, each has a number:

      row        column      rising      falling
     0 0 0       0 1 2       0 1 2       0 -1 -2
     1 1 1       0 1 2       1 2 3       1  0 -1
     2 2 2       0 1 2       2 3 4       2  1  0
"""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from typing import SupportsIndex

from ferz.errors import InputError

Square = tuple[int, int]
"""A row and a column, from 0, with row 0 at the top."""

AnySquare = Sequence[SupportsIndex] | str
"""A square as a caller may give it."""

Line = tuple[str, int]
"""A direction, and the line's number in it."""

DIRECTIONS = {"row": "row", "column": "column", "rising": "diagonal", "falling": "diagonal"}
"""Each direction, and what people call a line that runs in it."""

# The number of each diagonal through (row, col). Built-in functions, so that `map` runs them at the speed of C.
rising: Callable[[int, int], int] = operator.add
falling: Callable[[int, int], int] = operator.sub

_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_BASE = len(_ALPHABET)
_CHESS_NAME = r"([a-z]{1,6})([0-9]{1,9})"
_ROW_AND_COLUMN = r"\(?\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)?"


def file_name(col: int) -> str:
    """A column's letters: a to z, then aa, ab and so on."""
    letters = ""
    while col >= 0:
        letters = _ALPHABET[col % _BASE] + letters
        col = col // _BASE - 1
    return letters


def file_number(letters: str) -> int:
    """The column that `file_name` gives these letters."""
    number = 0
    for letter in letters:
        number = _BASE * number + ord(letter) - ord("a") + 1
    return number - 1


def square_name(n: int, square: Square) -> str:
    """A square's chess name: a1 is bottom left."""
    row, col = square
    return f"{file_name(col)}{n - row}"


def square_on(n: int, given: AnySquare) -> Square:
    """The square meant by a 0-based pair, a chess name such as "b4", or 1-based text such as "5,2"."""
    if isinstance(given, str):
        row, col = _parse(n, given)
    else:
        try:
            row, col = map(operator.index, given)
        except (TypeError, ValueError):
            raise InputError(f"{given!r} is not a square: give (row, col) or a name such as 'b4'") from None
    if not (0 <= row < n and 0 <= col < n):
        raise InputError(f"square {given} is off the {n}x{n} board")
    return row, col


def _parse(n: int, text: str) -> Square:
    chess_name = re.fullmatch(_CHESS_NAME, text.strip().lower())
    if chess_name:
        letters, rank = chess_name.groups()
        return n - int(rank), file_number(letters)
    pair = re.fullmatch(_ROW_AND_COLUMN, text.strip())
    if pair:
        row, col = pair.groups()
        return int(row) - 1, int(col) - 1
    raise InputError(f"{text!r} is not a square: write a chess name such as b4, or row,col from 1 such as 5,2")


def lines_through(square: Square) -> tuple[Line, ...]:
    """The four lines that a queen on `square` attacks along."""
    row, col = square
    return ("row", row), ("column", col), ("rising", rising(row, col)), ("falling", falling(row, col))


def line_numbers(direction: str, rows: Iterable[int], columns: Iterable[int]) -> Iterable[int]:
    """For many squares at once, lazily, the number of the line through each in one direction."""
    if direction == "row":
        return rows
    if direction == "column":
        return columns
    if direction == "rising":
        return map(rising, rows, columns)
    return map(falling, rows, columns)


def shared_line(one: Square, other: Square) -> str | None:
    """What two queens attack each other along: "row", "column", "diagonal", or None if they do not."""
    row, col = one
    other_row, other_col = other
    if row == other_row:
        return "row"
    if col == other_col:
        return "column"
    if rising(row, col) == rising(other_row, other_col) or falling(row, col) == falling(other_row, other_col):
        return "diagonal"
    return None


def columns_attacked(col: int, rows_apart: int) -> set[int]:
    """Where a queen in column `col` attacks a row so many above or below her. Some may be off the board."""
    return {col - rows_apart, col, col + rows_apart}
