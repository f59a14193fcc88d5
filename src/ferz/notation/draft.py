"""One board in the making: its size, its own lines, the squares that are added to it, and the words around it."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.board.squares import file_name, file_number
from ferz.notation.answer import Answer, UnreadableError, quoted
from ferz.notation.context import Context
from ferz.notation.hints import SMALLEST_USUAL, Purpose
from ferz.notation.shapes.reading import Squares
from ferz.notation.shapes.sizes import Number
from ferz.notation.tokens.entry import Entry, Kind
from ferz.notation.tokens.keywords import CLASSIC_TOTAL
from ferz.notation.tokens.lines import looks_like_digits

_AS_A_COMMENT = "if it is only a remark, put % before it"
_NUMBER_OR_ASSIGNMENT = r"(?:[^0-9:=]++[:=] ?)?[+-]?[0-9][0-9.,²³]*+(?:e[+-]?[0-9]++)?"


class Group(NamedTuple):
    squares: Squares
    are_blocked: bool = False


@dataclass
class Draft:
    titles: list[Entry] = field(default_factory=list)
    """The words above its first data."""
    strays: list[Entry] = field(default_factory=list)
    """The words from there on."""
    numbers: list[Number] = field(default_factory=list)
    board: Answer | None = None
    groups: list[Group] = field(default_factory=list)
    doubt: UnreadableError | None = None
    """A label that leaves open what some squares are. That matters only in a puzzle."""

    @property
    def has_squares(self) -> bool:
        return bool(self.board or self.groups)

    @property
    def line(self) -> int:
        lines = [group.squares.line for group in self.groups] + ([self.board.line] if self.board else [])
        return min(lines or [number.line for number in self.numbers] or [1])

    @property
    def queens(self) -> int:
        on_the_board = len(self.board.placement.rows) if self.board and self.board.placement else 0
        return on_the_board + sum(len(group.squares.firsts) for group in self.groups if not group.are_blocked)

    @property
    def size_shown(self) -> int | None:
        return self.board.placement.n if self.board and self.board.placement else None

    def has_all_queens(self, size: int | None) -> bool:
        if self.board:
            return not self.board.placement or self.queens >= self.board.placement.n
        extents = [group.squares.extent for group in self.groups]
        return self.queens >= (size or max([SMALLEST_USUAL, *extents]))

    def size(self, stated: int | None, context: Context, *, is_in_a_list: bool) -> int:
        """The board's size. `stated` is the latest that the file has named, here or above an earlier board."""
        if n := self.size_shown or stated:
            return n
        extent = max((group.squares.extent for group in self.groups), default=0)
        is_whole = self.queens == extent or (self.queens > extent and self._has_a_queen_in_each_row())
        for number in self.numbers:
            counts_the_squares = number.value == self.queens and context.hints.size
            is_a_total = is_whole and context.purpose is not Purpose.SOLVE and (is_in_a_list or number.value < extent)
            if not self.groups or not (counts_the_squares or is_a_total):
                return number.as_size()
        given = context.hints.size
        if given and not (context.is_checking and (is_whole or extent > given)):
            return given
        is_full = self.queens >= extent
        if context.reads_as_answer(has_all_queens=is_full) or (is_whole and self._has_a_queen_in_each_row()):
            return max(extent, self.queens)
        raise UnreadableError(self.line, "these squares do not show the board's size; add a line N = 8, or give --size")

    def _has_a_queen_in_each_row(self) -> bool:
        rows = {row for group in self.groups if not group.are_blocked for row in group.squares.firsts}
        return len(rows) == self.queens

    def answer(self, n: int, context: Context) -> Answer:
        """The board with its squares added."""
        if not self.groups:
            return self.board or Answer(self.line, Placement(n, (), ()))
        board = self.board.placement if self.board and self.board.placement else Placement(n, (), ())
        base = self._base_of_the_pairs(n, context)
        rows, columns, blocked = array("i", board.rows), array("i", board.columns), set(board.blocked)
        for group in self.groups:
            for row, col in _placed(group.squares, n, base or 0):
                if group.are_blocked:
                    blocked.add((row, col))
                else:
                    rows.append(row)
                    columns.append(col)
        if len(set(rows)) < len(rows) and len(set(zip(rows, columns, strict=True))) < len(rows):
            raise UnreadableError(self.groups[-1].squares.line, "a queen's square is named twice")
        return Answer(self.line, Placement(n, rows, columns, frozenset(blocked)), base)

    def _base_of_the_pairs(self, n: int, context: Context) -> int | None:
        lists = [group.squares for group in self.groups if not group.squares.are_names]
        if not lists:
            return None
        least = min(min(min(each.firsts), min(each.seconds)) for each in lists)
        greatest = max(max(max(each.firsts), max(each.seconds)) for each in lists)
        return context.base_of(lists[0].line, least, greatest, n, has_all_queens=self.queens == n)

    def check_hides_no_answer(self, n: int) -> None:
        """Refuse a line such as `Ada: 2413` beside a board of size 4, though it has the shape of a heading."""
        for words in *self.titles, *self.strays:
            number = words.text.rpartition(":")[2].strip()
            if len(number) == n and looks_like_digits(number):
                raise UnreadableError(words.line, f"{quoted(words.source)} may be an answer; give --size {n}")

    def check_as_a_puzzle(self, n: int) -> None:
        """Refuse any line that may say something of the puzzle, and that has not been read."""
        for title in self.titles:
            check_is_a_title(title, n)
        for stray in self.strays:
            if not (stray.text.startswith(CLASSIC_TOTAL) and self.queens == n):
                raise _refusal(stray, "is not a size, a queen or a blocked square")
        if self.doubt:
            raise self.doubt


def check_is_a_title(words: Entry, n: int) -> None:
    """Refuse a line above a puzzle of size `n` that has the shape of data, or that names one of its squares."""
    if words.kind is Kind.BAD:
        raise _refusal(words, "")
    if re.fullmatch(_NUMBER_OR_ASSIGNMENT, words.text):
        raise _refusal(words, "is not a whole number alone, nor a size such as N = 8")
    for file, rank in re.findall(r"\bq?([^\W\d_]{1,6}|\ufffd)([1-9][0-9]{0,8})\b", words.text):
        is_a_file = file_number(file) < n if file.isascii() else len(file) == 1  # another alphabet's may be any
        if is_a_file and int(rank) <= n:
            raise _refusal(words, "may name a square; write `queen` or `blocked` before it")


def _refusal(words: Entry, fault: str) -> UnreadableError:
    cause = words.text if words.kind is Kind.BAD else f"{quoted(words.source)} {fault}; {_AS_A_COMMENT}"
    return UnreadableError(words.line, cause)


def _placed(squares: Squares, n: int, base: int) -> Iterator[tuple[int, int]]:
    for first, second in zip(squares.firsts, squares.seconds, strict=True):
        if not squares.are_names:
            yield first - base, second - base
        elif first <= n and second <= n:
            yield n - first, second - 1
        else:
            raise UnreadableError(squares.line, f"square {file_name(second - 1)}{first} is off the board of size {n}")
