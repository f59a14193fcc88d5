"""One board in the making: its size, its own lines, the squares that are added to it, and the words around it."""

from array import array
from dataclasses import dataclass, field

from ferz.board.placement import Placement
from ferz.notation.answer import Answer, UnreadableError
from ferz.notation.context import Context
from ferz.notation.hints import SMALLEST_USUAL, Purpose
from ferz.notation.shapes.reading import Squares
from ferz.notation.shapes.sizes import Number
from ferz.notation.strays import check_is_a_heading, check_is_a_title, refusal_of
from ferz.notation.tokens.entry import Entry
from ferz.notation.tokens.keywords import CLASSIC_TOTAL


@dataclass
class Draft:
    ordinal: int
    """Which of the file's boards it is, from 1."""
    titles: list[Entry] = field(default_factory=list)
    """The words above its first data."""
    strays: list[Entry] = field(default_factory=list)
    """The words from there on."""
    numbers: list[Number] = field(default_factory=list)
    board: Answer | None = None
    given: list[Squares] = field(default_factory=list)
    blocked: list[Squares] = field(default_factory=list)
    doubt: UnreadableError | None = None
    """A label that leaves open what some squares are. That matters only in a puzzle."""
    queens: int = 0
    """How many it has so far."""
    extent: int = 0
    """The size of the smallest board that has all its listed squares."""
    totals: list[int] = field(default_factory=list)
    """Those of its numbers that may be the total of a list."""

    def add_board(self, board: Answer) -> None:
        self.board = board
        self.queens += len(board.placement.rows) if board.placement else 0

    def add_squares(self, squares: Squares, *, are_blocked: bool) -> None:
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
        return self.queens >= (self.size_shown or size or max(self.extent, SMALLEST_USUAL))

    def finished(self, stated: int | None, context: Context, *, is_in_a_list: bool) -> Answer:
        """The whole board. `stated` is the latest size that the file has named, here or above an earlier board."""
        if self.board and self.board.error:
            return self.board
        has_own_size = bool(self.numbers) and not (self.numbers[0].is_named or context.is_checking)
        n = self.size_shown or (None if has_own_size else stated) or self._unstated_size(context, is_in_a_list)
        is_an_answer = context.reads_as_answer(has_all_queens=self.queens == n)
        self._check_the_words(n, is_an_answer)
        for number in self.numbers:
            self._account_for(number, n, is_an_answer)
        if is_an_answer and stated not in (None, n):
            raise UnreadableError(self.line, f"the file gives the size {stated}, but this board's is {n}")
        if context.hints.size not in (None, n) and not context.is_checking:
            raise UnreadableError(self.line, f"the board has size {n}, but --size is {context.hints.size}")
        return self._with_its_squares(n, context) if self.extent or not self.board else self.board

    def _unstated_size(self, context: Context, is_in_a_list: bool) -> int:
        """That of a number above the squares, or of the hints, or else the one that the queens fill."""
        rows = {row for squares in self.given for row in squares.firsts}
        fills_its_rows = len(rows) == self.queens >= self.extent
        is_whole = fills_its_rows or self.queens == self.extent
        for number in self.numbers:
            counts_the_queens = number.value == self.queens and context.hints.size
            may_be_a_total = context.purpose is not Purpose.SOLVE and (is_in_a_list or number.value < self.extent)
            if not self.extent or not (counts_the_queens or (is_whole and may_be_a_total)):
                return number.as_size()
        hinted = context.hints.size
        if hinted and not (context.is_checking and (is_whole or self.extent > hinted)):
            return hinted
        if fills_its_rows or context.reads_as_answer(has_all_queens=self.queens >= self.extent):
            return max(self.extent, self.queens)
        raise UnreadableError(self.line, "these squares do not show the board's size; add a line N = 8, or give --size")

    def _check_the_words(self, n: int, is_an_answer: bool) -> None:
        """An answer may stand among any words. A puzzle may only have a title."""
        if is_an_answer:
            for words in *self.titles, *self.strays:
                check_is_a_heading(words, n)
            return
        for title in self.titles:
            check_is_a_title(title, n)
        for stray in self.strays:
            if not (stray.text.startswith(CLASSIC_TOTAL) and self.queens == n):
                raise refusal_of(stray, "is not a size, a queen or a blocked square")
        if self.doubt:
            raise self.doubt

    def _account_for(self, number: Number, n: int, is_an_answer: bool) -> None:
        """A number above a board is its size, counts its queens or numbers it. Above a list, it may be the total."""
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

    def _with_its_squares(self, n: int, context: Context) -> Answer:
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
        return Answer(self.line, Placement(n, rows, columns, blocked), base)

    def _base_of_the_pairs(self, n: int, context: Context) -> int | None:
        lists = [squares for squares in (*self.given, *self.blocked) if not squares.are_names]
        if not lists:
            return None
        least = min(min(numbers) for each in lists for numbers in (each.firsts, each.seconds))
        greatest = max(max(numbers) for each in lists for numbers in (each.firsts, each.seconds))
        return context.base_of(lists[0].line, least, greatest, n, has_all_queens=self.queens == n)
