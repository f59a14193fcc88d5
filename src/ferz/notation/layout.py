"""Where a line stands decides what it is: a title, a size, a total, or a part of the board that is being read."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby

from ferz.notation.answer import Answer, NoSolutionClaim, UnreadableError, failed, quoted, unreadable
from ferz.notation.blocks import Block, Token, blocks
from ferz.notation.bulk import Batch, drawn_answer
from ferz.notation.context import Context
from ferz.notation.draft import Draft
from ferz.notation.hints import SMALLEST_USUAL, Purpose
from ferz.notation.shapes.chooser import read_block
from ferz.notation.shapes.reading import Squares
from ferz.notation.shapes.sizes import Number, with_numbers_apart
from ferz.notation.shapes.squares import is_a_title, widest_board
from ferz.notation.strays import why_there_is_no_board
from ferz.notation.tokens.entry import EMPTY_LIST, Entry, Kind
from ferz.notation.tokens.keywords import Role, role_of, says_no_solution, size_in, total_in

_MOST_WORDS_KEPT = 1000  # lines
_BOARDS_BETWEEN_TICKS = 256
_NAME_WITH_A_QUEEN = r"\bq[a-z][0-9]"

Answers = Iterator[Answer | Batch]


class Layout:
    """It holds one board at a time, as a draft, until the next begins."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._draft = Draft(ordinal=1)
        self._words: deque[Entry] = deque(maxlen=_MOST_WORDS_KEPT)
        """Those since the latest data. Whether they are a title shows when more data comes."""
        self._last_line = 0
        """That of the latest data."""
        self._heading = Role.UNSAID
        """What the lines above say of squares that have no label."""
        self._stated_size: int | None = None
        self._last_size: int | None = None
        self._title_lines: int | None = None
        """How many the first board has."""
        self._totals: list[int] = []
        self._leading_numbers: list[int] = []

    @property
    def _has_boards(self) -> bool:
        return self._draft.ordinal > 1 or self._draft.has_squares

    def answers(self, tokens: Iterable[Token]) -> Answers:
        for each in blocks(tokens):
            if isinstance(each, list):
                yield from self._take_block(each)
            elif isinstance(each, Batch):
                yield from self._take_batch(each)
            elif isinstance(each, Answer):
                yield from self._take_board(each)
            elif each.kind is Kind.SIZE:
                yield from self._take_number(Number(each.line, each.text, is_named=True))
            else:
                yield from self._take_words(each)
        yield from self._take_the_end()

    def _take_words(self, words: Entry) -> Answers:
        is_checking = self._context.is_checking
        role = role_of(words.label if words.text == EMPTY_LIST else words.text)
        may_be_a_claim = is_checking or (words.text == EMPTY_LIST and self._has_boards)
        if role is Role.BLOCKED or (role is Role.QUEENS and not is_checking):
            self._heading = self._heading if words.text == EMPTY_LIST else role
            if not words.text.endswith((":", EMPTY_LIST)):  # with no squares below, it may be meant for those above
                self._words.append(words)
        elif words.kind is Kind.BAD and self._context.purpose is not Purpose.SOLVE:
            yield from self._take_board(unreadable(words.line, words.text))
        elif may_be_a_claim and says_no_solution(words.text, after_a_board=self._has_boards):
            size = size_in(words.text) or self._stated_size
            yield from self._take_board(failed(words.line, NoSolutionClaim(words.line, size)))
        else:
            self._heading = Role.UNSAID
            self._words.append(words)

    def _take_block(self, block: Block) -> Answers:
        context = self._context
        is_plain = context.is_checking and context.hints.format is None and self._heading is not Role.BLOCKED
        if is_plain and (answer := drawn_answer(block)):
            yield from self._take_board(answer)
            return
        widest = widest_board(len(block), self._known())
        for are_words, run in groupby(block, lambda row: is_a_title(row, widest)):
            if are_words:
                self._words.extend(row._replace(kind=Kind.WORDS) for row in run)
                continue
            for part in with_numbers_apart(list(run), self._known(or_else=self._draft.size_shown)):
                yield from self._take_number(part) if isinstance(part, Number) else self._take_rows(part)

    def _known(self, or_else: int | None = None) -> Context:
        """The context, with any size that the file has given so far."""
        size = self._stated_size or self._context.size
        if not size and self._draft.numbers and not self._context.is_checking:
            size = self._draft.numbers[0].size_if_any()
        return self._context._replace(size=size or or_else)

    def _take_rows(self, rows: Block) -> Answers:
        labelled = next((row for row in rows if role_of(row.label) is Role.UNKNOWN), rows[0])
        said = role_of(labelled.label)
        are_blocked = Role.BLOCKED is (self._heading if said is Role.UNSAID else said)
        contradicts_itself = are_blocked and any(re.search(_NAME_WITH_A_QUEEN, row.text) for row in rows)
        for item in read_block(rows, self._known()):
            if isinstance(item, Squares):
                yield from self._take_squares(item, said, are_blocked)
            elif are_blocked:
                yield from self._take_board(unreadable(item.line, "write blocked squares as names, pairs or #"))
            else:
                yield from self._take_board(item)
            if said is Role.UNKNOWN:
                self._doubt(labelled.line, f"{quoted(labelled.label)} is no label that ferz knows")
            elif contradicts_itself:
                self._doubt(item.line, "a queen stands among the blocked squares")
        self._last_line = rows[-1].line

    def _take_squares(self, squares: Squares, said: Role, are_blocked: bool) -> Answers:
        """They are added to the board above, unless they or it are a whole answer."""
        draft, context = self._draft, self._context
        size = self._stated_size or (None if context.is_checking else context.size)
        is_whole = len(squares.firsts) >= (size or max(squares.extent, SMALLEST_USUAL))
        follows_an_answer = context.purpose is not Purpose.SOLVE and draft.has_all_queens(size)
        if not are_blocked and ((is_whole and draft.queens) or follows_an_answer):
            yield from self._begin_another(squares.line)
        self._follow_the_label(said, squares.line, are_blocked)
        self._place_words(squares.line)
        self._draft.add_squares(squares, are_blocked=are_blocked)

    def _follow_the_label(self, said: Role, line: int, are_blocked: bool) -> None:
        """Squares with no label are queens, unless a line above them may say otherwise."""
        words = self._words
        if self._heading in (Role.QUEENS, Role.BLOCKED) and words and role_of(words[-1].text) is self._heading:
            words.pop()
        if said is Role.UNSAID and self._heading is Role.UNKNOWN:
            self._doubt(line, "these squares may be blocked, like those above, or may be queens")
        elif said is Role.UNSAID and self._heading is Role.UNSAID and words:
            self._doubt(words[-1].line, f"{quoted(words[-1].source)} may be a label of the squares below")
        elif are_blocked != (self._heading is Role.BLOCKED):
            self._heading = Role.UNKNOWN  # the lines above now disagree

    def _doubt(self, line: int, cause: str) -> None:
        advice = "write `queen` or `blocked` before squares, and % before a remark"
        self._draft.doubt = self._draft.doubt or UnreadableError(line, f"{cause}; {advice}")

    def _take_board(self, answer: Answer) -> Answers:
        if self._draft.board or self._draft.has_all_queens(self._stated_size):
            yield from self._begin_another(answer.line)
        self._place_words(answer.line)
        self._draft.add_board(answer)

    def _take_batch(self, batch: Batch) -> Answers:
        if self._stated_size not in (None, batch.n):
            for answer in batch.answers():
                yield from self._take_board(answer)
            return
        yield from self._begin_another(batch.lines[0])
        self._draft.ordinal += len(batch.lines)
        yield batch

    def _take_number(self, number: Number) -> Answers:
        """It stands above a new board, unless the squares above it still lack their size."""
        draft = self._draft
        is_awaited = not (draft.board or draft.numbers or draft.has_all_queens(self._stated_size))
        is_under_a_new_title = draft.numbers and draft.titles and self._words and not self._context.is_checking
        is_another_size = number.is_named and any(
            last.is_named and last.text != number.text for last in draft.numbers[-1:]
        )
        if (draft.has_squares and not is_awaited) or is_under_a_new_title or is_another_size:
            yield from self._begin_another(number.line, is_a_board=False)
        self._place_words(number.line)
        self._draft.numbers.append(number)
        if number.is_named:
            self._stated_size = number.size_if_any()

    def _place_words(self, line: int) -> None:
        """Data has come on `line`, so the words above it are a title if it is the draft's first."""
        draft = self._draft
        (draft.strays if draft.has_squares or draft.numbers else draft.titles).extend(self._words)
        if self._title_lines is None:
            self._title_lines = len(self._words)
        if not self._has_boards:  # `solutions:1` only numbers the first board of the classic format
            self._totals += _totals_in(words for words in self._words if words.text[:-1] != "solutions:")
        self._words.clear()
        self._last_line = line

    def _begin_another(self, line: int, *, is_a_board: bool = True) -> Answers:
        """Finish the draft. Of the words below it, the next board's title has at most as many lines as the first's."""
        draft, words = self._draft, self._words
        below = words[1].line if len(words) > 1 else line
        if words and words[0].line - self._last_line < below - words[0].line:  # it is nearer to the board above
            draft.strays.append(words.popleft())
        while words and (len(words) > (self._title_lines or 0) or words[0].kind is Kind.BAD):
            draft.strays.append(words.popleft())
        if draft.has_squares or draft.numbers:
            yield self._finish(is_in_a_list=is_a_board or draft.ordinal > 1)

    def _finish(self, *, is_in_a_list: bool) -> Answer:
        draft = self._draft
        try:
            answer = draft.finished(self._stated_size, self._context, is_in_a_list=is_in_a_list)
        except UnreadableError as error:
            answer = failed(draft.line, error)
        self._draft = Draft(draft.ordinal + 1)
        if draft.ordinal == 1:
            self._leading_numbers = draft.totals
        elif draft.numbers:  # the boards are numbered, so a 0 or a 1 above the first was no total
            self._leading_numbers = [number for number in self._leading_numbers if number > 1]
        self._last_size = answer.placement.n if answer.placement else self._last_size
        self._heading = Role.UNSAID
        if draft.ordinal % _BOARDS_BETWEEN_TICKS == 0:  # one line may hold any number of them
            self._context.document.tick()
        id = draft.board.id if draft.board else None
        if id is None and draft.titles:
            id = draft.titles[-1].source.strip(" \t,;")
        return answer if id is None else answer._replace(id=id)

    def _take_the_end(self) -> Answers:
        draft = self._draft
        self._totals += _totals_in(self._words)
        if draft.has_squares or (draft.numbers and self._is_an_empty_board()):
            draft.strays.extend(self._words)
            yield self._finish(is_in_a_list=draft.ordinal > 1)
        elif self._has_boards:
            yield from self._take_closing_numbers()
        else:
            yield from self._take_a_file_with_no_board()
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

    def _take_closing_numbers(self) -> Answers:
        """After a list of answers stands its total. The size may come last, too."""
        has_more_words = self._words or self._draft.strays
        for number in self._draft.numbers:
            if number.value == self._last_size and (self._context.is_checking or not has_more_words):
                continue
            if self._context.purpose is not Purpose.SOLVE and number.may_count_boards_of(self._last_size):
                self._totals.append(number.value)
            else:
                yield unreadable(number.line, f"{quoted(number.text)} is neither the size nor a total of the boards")

    def _take_a_file_with_no_board(self) -> Answers:
        """It may be an empty list. To a check, a lone number is a row of digits."""
        context, draft = self._context, self._draft
        words = [*draft.titles, *draft.strays, *self._words]
        lone = [number for number in draft.numbers if not number.is_named]
        is_just_zero = [number.text for number in lone] == ["0"] and context.size != 1
        if is_just_zero or 0 in self._totals or any(each.text == EMPTY_LIST for each in words):
            line = (words or lone)[-1].line
            yield from [failed(line, NoSolutionClaim(line, self._stated_size))] if context.is_checking else []
        elif len(lone) == 1 and lone[0].text.isdecimal():
            line, text, _ = lone[0]
            draft.numbers.remove(lone[0])
            yield from self._take_rows([Entry(line, Kind.CELLS, text, text, padded=text)])
            yield self._finish(is_in_a_list=False)
        else:
            raise why_there_is_no_board(words, is_checking=context.is_checking)


def _totals_in(lines: Iterable[Entry]) -> list[int]:
    return [total for words in lines if (total := total_in(words.text)) is not None]
