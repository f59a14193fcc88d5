"""The general reader, which turns a document into tokens and the tokens into boards.

Where a line stands decides what it is: a title, a size, a total, or a part of the board that is being read.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby

from ferz.notation.blocks import Block, Item, blocks
from ferz.notation.document import Document, NumberedLine
from ferz.notation.draft import BoardDraft, no_board_error
from ferz.notation.json_objects import JsonObject, has_objects, read_object, with_objects
from ferz.notation.keywords import Role, role_of, says_no_solution, size_in, total_in
from ferz.notation.levels import has_levels, levels_in
from ferz.notation.options import MIN_USUAL_SIZE, Purpose, ReadContext
from ferz.notation.parsed import (
    NoSolutionClaim,
    ParsedBoard,
    UnreadableError,
    board_from_error,
    quoted,
    unreadable_board,
)
from ferz.notation.shapes.base import SquareList
from ferz.notation.shapes.chooser import read_block
from ferz.notation.shapes.grid import drawn_answer
from ferz.notation.shapes.sizes import LoneNumber, split_lone_numbers
from ferz.notation.shapes.squares import is_a_title, widest_board
from ferz.notation.shortcuts import AnswerBatch, with_batches
from ferz.notation.solvers.detection import reader_of_a_language
from ferz.notation.tokenizer import Tokenizer
from ferz.notation.tokens import EMPTY_LIST, Token, TokenKind

_MAX_WORD_LINES = 1000
_BOARDS_PER_TICK = 256
_NAME_WITH_A_QUEEN = r"\bq[a-z][0-9]"

_Boards = Iterator[ParsedBoard | AnswerBatch]


def boards_in(context: ReadContext) -> _Boards:
    """Every board of the document, or the reason why it is unreadable."""
    try:
        if not has_objects(context.document) and has_levels(context, lambda: _is_head_readable(context)):
            yield from levels_in(context)
        else:
            yield from _BoardAssembler(context).boards(_tokens(context))
    except UnreadableError as error:  # nothing after this can be read
        yield board_from_error(error.line or 1, error)


def _is_head_readable(context: ReadContext) -> bool:
    """Whether the file begins with a board, if it is not read as levels."""
    document = context.document
    head = Document((text for _, text in document.head), document.name, document.tick)
    trial = context._replace(document=head)
    try:
        first = next(_BoardAssembler(trial).boards(_tokens(trial)), None)
    except UnreadableError:
        return False
    return isinstance(first, AnswerBatch) or bool(first and first.placement)


def _tokens(context: ReadContext) -> Iterator[Item]:
    """Tokenize the document in the way that its first lines call for."""
    document, options = context.document, context.options
    if options.format in (None, "json", "minizinc") and has_objects(document):
        return _tokens_of(with_objects(document), context)
    if read_language := reader_of_a_language(context):
        return read_language(context)
    may_be_a_long_list = context.purpose is not Purpose.SOLVE and options.format in (None, "json", "columns")
    return _tokens_of(with_batches(iter(document), options) if may_be_a_long_list else document, context)


def _tokens_of(pieces: Iterable[NumberedLine | JsonObject | AnswerBatch], context: ReadContext) -> Iterator[Item]:
    tokenizer = Tokenizer(context.size)
    for piece in pieces:
        if isinstance(piece, JsonObject):
            yield from read_object(piece, context)
        elif isinstance(piece, AnswerBatch):
            yield piece
        else:
            yield from tokenizer.take(*piece)
    yield from tokenizer.finish()


class _BoardAssembler:
    """Assembles tokens into boards. It holds one board at a time, as a draft, until the next begins."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._draft = BoardDraft(ordinal=1)
        self._words: deque[Token] = deque(maxlen=_MAX_WORD_LINES)
        """The lines of words since the latest data. Whether they are a title shows when more data comes."""
        self._last_line = 0
        """The line of the latest data."""
        self._heading = Role.UNLABELLED
        """What the lines above say of squares that have no label."""
        self._stated_size: int | None = None
        self._last_size: int | None = None
        self._title_lines: int | None = None
        """How many lines the first board's title has."""
        self._totals: list[int] = []
        """The totals that the file states in words, or in a number below the last board."""
        self._leading_numbers: list[int] = []
        """The numbers above the first board that may be totals."""

    @property
    def _has_boards(self) -> bool:
        return self._draft.ordinal > 1 or self._draft.has_squares

    def boards(self, tokens: Iterable[Item]) -> _Boards:
        for each in blocks(tokens):
            if isinstance(each, list):
                yield from self._take_block(each)
            elif isinstance(each, AnswerBatch):
                yield from self._take_batch(each)
            elif isinstance(each, ParsedBoard):
                yield from self._take_board(each)
            elif each.kind is TokenKind.SIZE:
                yield from self._take_number(LoneNumber(each.line, each.text, is_named=True))
            else:
                yield from self._take_words(each)
        yield from self._take_end()

    def _take_words(self, words: Token) -> _Boards:
        is_checking = self._context.is_checking
        role = role_of(words.label if words.text == EMPTY_LIST else words.text)
        may_be_a_claim = is_checking or (words.text == EMPTY_LIST and self._has_boards)
        if role is Role.BLOCKED or (role is Role.QUEENS and not is_checking):
            self._heading = self._heading if words.text == EMPTY_LIST else role
            if not words.text.endswith((":", EMPTY_LIST)):  # with no squares below, it may be meant for those above
                self._words.append(words)
        elif words.kind is TokenKind.BAD and self._context.purpose is not Purpose.SOLVE:
            yield from self._take_board(unreadable_board(words.line, words.text))
        elif may_be_a_claim and says_no_solution(words.text, after_a_board=self._has_boards):
            size = size_in(words.text) or self._stated_size
            yield from self._take_board(board_from_error(words.line, NoSolutionClaim(words.line, size)))
        else:
            self._heading = Role.UNLABELLED
            self._words.append(words)

    def _take_block(self, block: Block) -> _Boards:
        context = self._context
        is_plain = context.is_checking and context.options.format is None and self._heading is not Role.BLOCKED
        if is_plain and (answer := drawn_answer(block)):
            yield from self._take_board(answer)
            return
        widest = widest_board(len(block), self._current_context())
        for are_words, run in groupby(block, lambda row: is_a_title(row, widest)):
            if are_words:
                self._words.extend(row._replace(kind=TokenKind.WORDS) for row in run)
                continue
            for part in split_lone_numbers(list(run), self._current_context(or_else=self._draft.size_shown)):
                yield from self._take_number(part) if isinstance(part, LoneNumber) else self._take_rows(part)

    def _current_context(self, or_else: int | None = None) -> ReadContext:
        """The context, with any size that the file has given so far."""
        size = self._stated_size or self._context.size
        if not size and self._draft.numbers and not self._context.is_checking:
            size = self._draft.numbers[0].size_if_any()
        return self._context._replace(size=size or or_else)

    def _take_rows(self, rows: Block) -> _Boards:
        labelled = next((row for row in rows if role_of(row.label) is Role.UNKNOWN), rows[0])
        label_role = role_of(labelled.label)
        are_blocked = Role.BLOCKED is (self._heading if label_role is Role.UNLABELLED else label_role)
        contradicts_itself = are_blocked and any(re.search(_NAME_WITH_A_QUEEN, row.text) for row in rows)
        for item in read_block(rows, self._current_context()):
            if isinstance(item, SquareList):
                yield from self._take_squares(item, label_role, are_blocked)
            elif are_blocked:
                yield from self._take_board(unreadable_board(item.line, "write blocked squares as names, pairs or #"))
            else:
                yield from self._take_board(item)
            if label_role is Role.UNKNOWN:
                self._note_ambiguity(labelled.line, f"{quoted(labelled.label)} is no label that ferz knows")
            elif contradicts_itself:
                self._note_ambiguity(item.line, "a queen stands among the blocked squares")
        self._last_line = rows[-1].line

    def _take_squares(self, squares: SquareList, label_role: Role, are_blocked: bool) -> _Boards:
        """Add squares to the board above, unless they or it are a whole answer."""
        draft, context = self._draft, self._context
        size = self._stated_size or (None if context.is_checking else context.size)
        is_whole = len(squares.firsts) >= (size or max(squares.extent, MIN_USUAL_SIZE))
        follows_an_answer = context.purpose is not Purpose.SOLVE and draft.has_all_queens(size)
        if not are_blocked and ((is_whole and draft.queens) or follows_an_answer):
            yield from self._start_next_board(squares.line)
        self._apply_label(label_role, squares.line, are_blocked)
        self._place_words(squares.line)
        self._draft.add_squares(squares, are_blocked=are_blocked)

    def _apply_label(self, label_role: Role, line: int, are_blocked: bool) -> None:
        """Note any doubt about what some squares are. With no label they are queens, unless a line above differs."""
        words = self._words
        if self._heading in (Role.QUEENS, Role.BLOCKED) and words and role_of(words[-1].text) is self._heading:
            words.pop()
        if label_role is Role.UNLABELLED and self._heading is Role.UNKNOWN:
            self._note_ambiguity(line, "these squares may be blocked, like those above, or may be queens")
        elif label_role is Role.UNLABELLED and self._heading is Role.UNLABELLED and words:
            self._note_ambiguity(words[-1].line, f"{quoted(words[-1].source)} may be a label of the squares below")
        elif are_blocked != (self._heading is Role.BLOCKED):
            self._heading = Role.UNKNOWN  # the lines above now disagree

    def _note_ambiguity(self, line: int, cause: str) -> None:
        advice = "write `queen` or `blocked` before squares, and % before a remark"
        self._draft.ambiguity = self._draft.ambiguity or UnreadableError(line, f"{cause}; {advice}")

    def _take_board(self, answer: ParsedBoard) -> _Boards:
        if self._draft.board or self._draft.has_all_queens(self._stated_size):
            yield from self._start_next_board(answer.line)
        self._place_words(answer.line)
        self._draft.add_board(answer)

    def _take_batch(self, batch: AnswerBatch) -> _Boards:
        if self._stated_size not in (None, batch.n):
            for answer in batch.answers():
                yield from self._take_board(answer)
            return
        yield from self._start_next_board(batch.lines[0])
        self._draft.ordinal += len(batch.lines)
        yield batch

    def _take_number(self, number: LoneNumber) -> _Boards:
        """Begin a new board with a lone number, unless the squares above it still lack their size."""
        draft = self._draft
        squares_need_a_size = not (draft.board or draft.numbers or draft.has_all_queens(self._stated_size))
        is_under_a_new_title = draft.numbers and draft.titles and self._words and not self._context.is_checking
        is_another_size = number.is_named and any(
            last.is_named and last.text != number.text for last in draft.numbers[-1:]
        )
        if (draft.has_squares and not squares_need_a_size) or is_under_a_new_title or is_another_size:
            yield from self._start_next_board(number.line, is_a_board=False)
        self._place_words(number.line)
        self._draft.numbers.append(number)
        if number.is_named:
            self._stated_size = number.size_if_any()

    def _place_words(self, line: int) -> None:
        """Give the draft the words above the data on `line`. They are its title if that is its first data."""
        draft = self._draft
        (draft.stray_words if draft.has_squares or draft.numbers else draft.titles).extend(self._words)
        if self._title_lines is None:
            self._title_lines = len(self._words)
        if not self._has_boards:  # `solutions:1` only numbers the first board of the classic format
            self._totals += _totals_in(words for words in self._words if words.text[:-1] != "solutions:")
        self._words.clear()
        self._last_line = line

    def _start_next_board(self, line: int, *, is_a_board: bool = True) -> _Boards:
        """Finish the draft. Of the words below it, the next board's title has at most as many lines as the first's."""
        draft, words = self._draft, self._words
        below = words[1].line if len(words) > 1 else line
        if words and words[0].line - self._last_line < below - words[0].line:  # it is nearer to the board above
            draft.stray_words.append(words.popleft())
        while words and (len(words) > (self._title_lines or 0) or words[0].kind is TokenKind.BAD):
            draft.stray_words.append(words.popleft())
        if draft.has_squares or draft.numbers:
            yield self._finish(is_in_a_list=is_a_board or draft.ordinal > 1)

    def _finish(self, *, is_in_a_list: bool) -> ParsedBoard:
        draft = self._draft
        try:
            answer = draft.finished(self._stated_size, self._context, is_in_a_list=is_in_a_list)
        except UnreadableError as error:
            answer = board_from_error(draft.line, error)
        self._draft = BoardDraft(draft.ordinal + 1)
        if draft.ordinal == 1:
            self._leading_numbers = draft.totals
        elif draft.numbers:  # the boards are numbered, so a 0 or a 1 above the first was no total
            self._leading_numbers = [number for number in self._leading_numbers if number > 1]
        self._last_size = answer.placement.n if answer.placement else self._last_size
        self._heading = Role.UNLABELLED
        if draft.ordinal % _BOARDS_PER_TICK == 0:  # one line may hold any number of them
            self._context.document.tick()
        id = draft.board.id if draft.board else None
        if id is None and draft.titles:
            id = draft.titles[-1].source.strip(" \t,;")
        return answer if id is None else answer._replace(id=id)

    def _take_end(self) -> _Boards:
        draft = self._draft
        self._totals += _totals_in(self._words)
        if draft.has_squares or (draft.numbers and self._is_an_empty_board()):
            draft.stray_words.extend(self._words)
            yield self._finish(is_in_a_list=draft.ordinal > 1)
        elif self._has_boards:
            yield from self._take_closing_numbers()
        else:
            yield from self._take_file_without_boards()
        boards = self._draft.ordinal - 1
        wrong = [total for total in (*self._leading_numbers, *self._totals) if total != boards]
        if wrong and self._last_size and self._context.is_checking:
            self._context.document.wrong_total = wrong[0]
            self._context.document.note(f"The file gives its total as {wrong[0]:,}, but it holds {boards:,}.")

    def _is_an_empty_board(self) -> bool:
        """Whether a size with nothing below it is a puzzle, and not the end of a list."""
        first = self._draft.numbers[0]
        is_a_new_size = first.is_named and first.size_if_any() != self._last_size
        has_a_title = bool(self._draft.titles and self._title_lines)
        return not self._context.is_checking and (is_a_new_size or has_a_title or not self._has_boards)

    def _take_closing_numbers(self) -> _Boards:
        """Read the numbers below the last board, each of which must be the total or the size."""
        has_more_words = self._words or self._draft.stray_words
        for number in self._draft.numbers:
            if number.value == self._last_size and (self._context.is_checking or not has_more_words):
                continue
            if self._context.purpose is not Purpose.SOLVE and number.may_count_boards_of(self._last_size):
                self._totals.append(number.value)
            else:
                yield unreadable_board(
                    number.line, f"{quoted(number.text)} is neither the size nor a total of the boards"
                )

    def _take_file_without_boards(self) -> _Boards:
        """Read a file with no board as an empty list or, for a check, its lone number as a row of digits."""
        context, draft = self._context, self._draft
        words = [*draft.titles, *draft.stray_words, *self._words]
        lone = [number for number in draft.numbers if not number.is_named]
        is_just_zero = [number.text for number in lone] == ["0"] and context.size != 1
        if is_just_zero or 0 in self._totals or any(each.text == EMPTY_LIST for each in words):
            line = (words or lone)[-1].line
            yield from [board_from_error(line, NoSolutionClaim(line, self._stated_size))] if context.is_checking else []
        elif len(lone) == 1 and lone[0].text.isdecimal():
            line, text, _ = lone[0]
            draft.numbers.remove(lone[0])
            yield from self._take_rows([Token(line, TokenKind.CELLS, text, text, padded=text)])
            yield self._finish(is_in_a_list=False)
        else:
            raise no_board_error(words, is_checking=context.is_checking)


def _totals_in(lines: Iterable[Token]) -> list[int]:
    return [total for words in lines if (total := total_in(words.text)) is not None]
