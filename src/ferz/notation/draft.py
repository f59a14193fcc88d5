"""One board as it is being read: its size, its own lines, the squares that are added to it, and the words around it.

No line of words may hide something that was meant to be read, so one that could is refused.
"""

import re
from array import array
from dataclasses import dataclass, field

from ferz.board.placement import Placement
from ferz.board.squares import file_number
from ferz.notation import keywords
from ferz.notation.options import MIN_USUAL_SIZE, Purpose, ReadContext
from ferz.notation.parsed import NoSolutionClaim, ParsedBoard, UnreadableError, quoted
from ferz.notation.shapes.base import SquareList
from ferz.notation.shapes.sizes import LoneNumber
from ferz.notation.tokens import Token, TokenKind, looks_like_digits

_NUMBER_OR_ASSIGNMENT = r"(?:[^0-9:=]++[:=] ?)?[+-]?[0-9][0-9.,²³]*+(?:e[+-]?[0-9]++)?|\w++ ?= ?\S++"
_NAME_IN_ANY_ALPHABET = r"\bq?([^\W\d_]{1,6})([1-9][0-9]{0,8})\b"


@dataclass
class BoardDraft:
    """The parts of a board that have been read so far."""

    ordinal: int
    """Which of the file's boards it is, from 1."""
    titles: list[Token] = field(default_factory=list)
    """The words above its first data."""
    stray_words: list[Token] = field(default_factory=list)
    """The words below its first data."""
    numbers: list[LoneNumber] = field(default_factory=list)
    board: ParsedBoard | None = None
    given: list[SquareList] = field(default_factory=list)
    blocked: list[SquareList] = field(default_factory=list)
    ambiguity: UnreadableError | None = None
    """The error for a label that leaves open what some squares are. It is raised only for a puzzle."""
    queens: int = 0
    """How many queens it has so far."""
    extent: int = 0
    """The size of the smallest board that has all its listed squares."""
    totals: list[int] = field(default_factory=list)
    """The numbers that may be the total of a list."""

    def add_board(self, board: ParsedBoard) -> None:
        self.board = board
        self.queens += len(board.placement.rows) if board.placement else 0

    def add_squares(self, squares: SquareList, *, are_blocked: bool) -> None:
        (self.blocked if are_blocked else self.given).append(squares)
        self.queens += 0 if are_blocked else len(squares.firsts)
        self.extent = max(self.extent, squares.extent)

    @property
    def has_squares(self) -> bool:
        return bool(self.board or self.extent)

    @property
    def size_shown(self) -> int | None:
        return self.board.placement.n if self.board and self.board.placement else None

    @property
    def line(self) -> int:
        lines = [squares.line for squares in (*self.given[:1], *self.blocked[:1])]
        lines += [self.board.line] if self.board else []
        return min(lines) if lines else self.numbers[0].line

    def has_all_queens(self, size: int | None) -> bool:
        if self.board and self.board.error:
            return True
        return self.queens >= (self.size_shown or size or max(self.extent, MIN_USUAL_SIZE))

    def finished(self, stated: int | None, context: ReadContext, *, is_in_a_list: bool) -> ParsedBoard:
        """The whole board. `stated` is the latest size that the file has named, here or above an earlier board."""
        if self.board and self.board.error:
            return self.board
        has_own_size = bool(self.numbers) and not (self.numbers[0].is_named or context.is_checking)
        n = self.size_shown or (None if has_own_size else stated) or self._unstated_size(context, is_in_a_list)
        is_an_answer = context.reads_as_answer(has_all_queens=self.queens == n)
        self._check_words(n, is_an_answer)
        for number in self.numbers:
            self._check_number(number, n, is_an_answer)
        if is_an_answer and stated not in (None, n):
            raise UnreadableError(self.line, f"the file gives the size {stated}, but this board's is {n}")
        if context.options.size not in (None, n) and not context.is_checking:
            raise UnreadableError(self.line, f"the board has size {n}, but --size is {context.options.size}")
        return self._with_its_squares(n, context) if self.extent or not self.board else self.board

    def _unstated_size(self, context: ReadContext, is_in_a_list: bool) -> int:
        """The size from a number above the squares, or from the options, or else the one that the queens fill."""
        rows = {row for squares in self.given for row in squares.firsts}
        fills_its_rows = len(rows) == self.queens >= self.extent
        is_whole = fills_its_rows or self.queens == self.extent
        for number in self.numbers:
            counts_the_queens = number.value == self.queens and context.options.size
            may_be_a_total = context.purpose is not Purpose.SOLVE and (is_in_a_list or number.value < self.extent)
            if not self.extent or not (counts_the_queens or (is_whole and may_be_a_total)):
                return number.as_size()
        given_size = context.options.size
        if given_size and not (context.is_checking and (is_whole or self.extent > given_size)):
            return given_size
        if fills_its_rows or context.reads_as_answer(has_all_queens=self.queens >= self.extent):
            return max(self.extent, self.queens)
        raise UnreadableError(self.line, "these squares do not show the board's size; add a line N = 8, or give --size")

    def _check_words(self, n: int, is_an_answer: bool) -> None:
        """Refuse words that may be data. An answer may stand among other words, but a puzzle may only have a title."""
        if is_an_answer:
            for words in *self.titles, *self.stray_words:
                _check_heading(words, n)
            return
        for title in self.titles:
            check_title(title, n)
        for stray in self.stray_words:
            if not (stray.text.startswith(keywords.CLASSIC_TOTAL) and self.queens == n):
                raise _error_for(stray, "is not a size, a queen or a blocked square")
        if self.ambiguity:
            raise self.ambiguity

    def _check_number(self, number: LoneNumber, n: int, is_an_answer: bool) -> None:
        """Refuse a lone number unless it is the board's size, count of queens or ordinal, or the total of a list."""
        value = number.value
        counts_the_queens = self.given and value == self.queens and number.line < self.line
        if value == n or (counts_the_queens and not number.is_named):
            return
        if is_an_answer and number.may_count_boards_of(n):
            if self.ordinal == 1:
                self.totals.append(value)
            if self.ordinal in (1, value, value + 1):
                return
        first = self.numbers[0]
        if number is first:
            raise UnreadableError(number.line, f"the file gives the size {value}, but this board's is {n}")
        lines = f"on lines {first.line} and {number.line}"
        raise UnreadableError(number.line, f"two different sizes, {first.text} and {value}, {lines}; keep one")

    def _with_its_squares(self, n: int, context: ReadContext) -> ParsedBoard:
        board = self.board.placement if self.board and self.board.placement else Placement(n, (), ())
        base = self._base_of_the_pairs(n, context)
        rows, columns = array("i", board.rows), array("i", board.columns)
        for squares in self.given:
            for row, col in squares.placed(n, base):
                rows.append(row)
                columns.append(col)
        if len(set(rows)) < len(rows) and len(set(zip(rows, columns, strict=True))) < len(rows):
            raise UnreadableError(self.given[-1].line, "a queen's square is named twice")
        blocked = board.blocked.union(*(squares.placed(n, base) for squares in self.blocked))
        return ParsedBoard(self.line, Placement(n, rows, columns, blocked, board.rules), base)

    def _base_of_the_pairs(self, n: int, context: ReadContext) -> int | None:
        lists = [squares for squares in (*self.given, *self.blocked) if not squares.are_names]
        if not lists:
            return None
        least = min(min(numbers) for each in lists for numbers in (each.firsts, each.seconds))
        greatest = max(max(numbers) for each in lists for numbers in (each.firsts, each.seconds))
        return context.base_of(lists[0].line, least, greatest, n, has_all_queens=self.queens == n)


def check_title(words: Token, n: int) -> None:
    """Refuse a line above a puzzle of size `n` that has the shape of data, or that names one of its squares."""
    if words.kind is TokenKind.BAD or re.fullmatch(_NUMBER_OR_ASSIGNMENT, words.text):
        raise _error_for(words, "is not a whole number alone, nor a size such as N = 8")
    for file, rank in re.findall(_NAME_IN_ANY_ALPHABET, words.text):
        is_a_file = file_number(file) < n if file.isascii() else len(file) == 1  # another alphabet's may be any
        if is_a_file and int(rank) <= n:
            raise _error_for(words, "may name a square; write `queen` or `blocked` before it")


def _check_heading(words: Token, n: int) -> None:
    """Refuse a line such as `Ada: 2413` beside an answer of size 4, though it has the shape of `Calls : 1`."""
    number = words.text.rpartition(":")[2].strip()
    if len(number) == n and looks_like_digits(number):
        raise UnreadableError(words.line, f"{quoted(words.source)} may be an answer; give --size {n}")


def _error_for(words: Token, fault: str) -> UnreadableError:
    if words.kind is TokenKind.BAD:
        return UnreadableError(words.line, words.text)
    return UnreadableError(words.line, f"{quoted(words.source)} {fault}; if it is only a remark, put % before it")


def no_board_error(lines: list[Token], *, is_checking: bool) -> UnreadableError:
    """The error for a file of nothing but these words."""
    for words in lines:
        if cause := keywords.why_no_model(words.text):
            return UnreadableError(words.line, cause)
        if keywords.says_no_solution(words.text, after_a_board=False):
            return NoSolutionClaim(words.line)
    if not lines or keywords.total_in(lines[-1].text):
        return UnreadableError(None, "the file holds no board")
    for words in [] if is_checking else lines:
        check_title(words, n=0)
    wanted = "a placement" if is_checking else "a size such as N = 8, or a board"
    return UnreadableError(lines[-1].line, f"{quoted(lines[-1].source)} is not {wanted}")
