"""What the shapes share: the types of their results, and the parsing of a row's numbers."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ferz.board.puzzle import MAX_SIZE
from ferz.board.squares import Square, file_name
from ferz.notation.blocks import Block
from ferz.notation.normalising import BLANK
from ferz.notation.options import ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, quoted
from ferz.notation.tokens import Token

NO_QUEEN = -1
"""Stands for the column of a row that has no queen."""
OPEN_SIGNS = frozenset(("_", ".", "?", "-1"))

_CHARACTERS_PER_CHUNK = 1 << 16


class SquareList(NamedTuple):
    """Squares that are listed one by one. Where they lie is settled once the board's size is known."""

    line: int
    firsts: Sequence[int]
    """The row of each pair, or the rank of each chess name."""
    seconds: Sequence[int]
    """The column of each pair, or the file of each chess name, from 1."""
    are_names: bool

    @property
    def extent(self) -> int:
        """The size of the smallest board that has them all."""
        has_zero = 0 in self.firsts or 0 in self.seconds
        return max(1, max(self.firsts) + has_zero, max(self.seconds) + has_zero)

    def placed(self, n: int, base: int | None) -> Iterator[Square]:
        """Each square on a board of size `n`. Pairs count from `base`, and are known to be on the board."""
        for first, second in zip(self.firsts, self.seconds, strict=True):
            if not self.are_names:
                yield first - (base or 0), second - (base or 0)
            elif first <= n and second <= n:
                yield n - first, second - 1
            else:
                raise UnreadableError(self.line, f"square {file_name(second - 1)}{first} is off the board of size {n}")


class Interpretation(NamedTuple):
    """One way to read a block."""

    items: Sequence[ParsedBoard | SquareList]
    n: int | None = None
    """The size of its boards, if it shows one."""
    description: str = ""
    """Such as "7 columns", for the message about two readings."""


Shape = Callable[[Block, ReadContext], Iterator[Interpretation]]
"""A function that gives each way to read a block: none if it has another shape. It raises if the block is faulty."""


def numbers_in(row: Token, context: ReadContext) -> "array[int]":
    """The cells of a row, with `NO_QUEEN` for a sign of an open row. A huge row is split a piece at a time."""
    numbers = array("i")
    text = row.text
    start = 0
    while start < len(text):
        end = text.find(" ", start + _CHARACTERS_PER_CHUNK)
        if end < 0:
            end = len(text)
        else:
            context.document.tick()
        cells = text[start:end].split()
        try:
            chunk = array("i", map(int, cells))
        except (ValueError, OverflowError):
            chunk = array("i", (_number(cell, row) for cell in cells))
        numbers += chunk
        if min(chunk) < NO_QUEEN or len(numbers) > MAX_SIZE:
            raise UnreadableError(row.line, f"row or column {min(chunk)} is off the board")
        start = end
    return numbers


def _number(cell: str, row: Token) -> int:
    if cell in OPEN_SIGNS:
        return NO_QUEEN
    if cell == BLANK:
        raise UnreadableError(row.line, f"{quoted(row.source)} has an empty cell; write _ for an open row")
    if not cell.lstrip("+-").isdecimal() or cell.startswith(("+-", "-+", "--", "++")):
        raise UnreadableError(row.line, f"{quoted(cell)} is not a whole number")
    if len(cell) > len(str(MAX_SIZE)):
        raise UnreadableError(row.line, f"row or column {quoted(cell)} is off the board")
    return int(cell)


def counts_by_one(cells: Sequence[str]) -> bool:
    """Whether the cells are whole numbers that go up by one, as an index does."""
    first = cells[0] if cells else ""
    if not (first.isdecimal() and len(first) <= len(str(MAX_SIZE))):
        return False
    return all(cell == str(number) for number, cell in enumerate(cells, int(first)))
