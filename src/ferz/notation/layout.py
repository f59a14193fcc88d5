"""Where a line stands decides what it is: a title, a size, a total, or a part of the board that is being read."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from ferz.notation.answer import Answer, NoSolutionClaim, UnreadableError, failed, quoted, unreadable
from ferz.notation.blocks import Block, Token, blocks
from ferz.notation.bulk import Batch, drawn_answer
from ferz.notation.context import Context
from ferz.notation.draft import Draft, Group, check_is_a_title
from ferz.notation.hints import SMALLEST_USUAL, Purpose
from ferz.notation.shapes.chooser import read_block
from ferz.notation.shapes.reading import Squares
from ferz.notation.shapes.sizes import Number, with_numbers_apart
from ferz.notation.shapes.squares import is_a_title, widest_board
from ferz.notation.tokens import keywords
from ferz.notation.tokens.entry import Entry, Kind
from ferz.notation.tokens.keywords import Role, role_of

_MOST_WORDS_KEPT = 1000  # lines
_BOARDS_BETWEEN_TICKS = 256

Answers = Iterator[Answer | Batch]


class Layout:
    """It holds one board at a time, as a draft, until the next begins."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._draft = Draft()
        self._words: deque[Entry] = deque(maxlen=_MOST_WORDS_KEPT)
        """Those since the latest data. Whether they are a title shows when more data comes."""
        self._last_line = 0
        """That of the latest data."""
        self._heading = Role.UNSAID
        """What the lines above say of squares that have no label."""
        self._stated_size: int | None = None
        self._title_lines: int | None = None
        """How many the first board has."""
        self._boards = 0
        self._last_size: int | None = None
        self._totals: list[int] = []
        self._has_claimed = False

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
        role = role_of(words.label if words.text == "[]" else words.text)
        has_boards = bool(self._boards or self._draft.has_squares)
        if role is Role.BLOCKED or (role is Role.QUEENS and not self._context.is_checking):
            self._heading = role if words.text != "[]" else self._heading
            if not words.text.endswith((":", "[]")):  # with no squares below it, it may be meant for those above
                self._words.append(words)
        elif not self._context.is_checking and (words.text != "[]" or not has_boards):
            self._words.append(words)
        elif words.kind is Kind.BAD:
            yield from self._take_board(unreadable(words.line, words.text))
        elif keywords.says_no_solution(words.text, after_a_board=has_boards or self._has_claimed):
            yield from self._take_board(failed(words.line, NoSolutionClaim(words.line, self._stated_size)))
            self._has_claimed = True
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
        for are_words, run in groupby(block, lambda row: row.kind is Kind.NAMES and is_a_title(row, widest)):
            if are_words:
                self._words.extend(row._replace(kind=Kind.WORDS) for row in run)
                continue
            for part in with_numbers_apart(list(run), self._known(or_else=self._draft.size_shown)):
                yield from self._take_number(part) if isinstance(part, Number) else self._take_rows(part)

    def _known(self, or_else: int | None = None) -> Context:
        """The context, with any size that the file has given so far."""
        size = self._stated_size or self._context.size
        if not size and not self._context.is_checking:
            size = next((int(each.text) for each in self._draft.numbers if each.text[:9].isdecimal()), None)
        return self._context._replace(size=size or or_else)

    def _take_rows(self, rows: Block) -> Answers:
        labelled = next((row for row in rows if role_of(row.label) is Role.UNKNOWN), rows[0])
        said = role_of(labelled.label)
        for item in read_block(rows, self._known()):
            is_blocking = said is Role.BLOCKED or (said is Role.UNSAID and self._heading is Role.BLOCKED)
            if isinstance(item, Squares):
                yield from self._take_squares(Group(item, is_blocking), said)
            elif is_blocking:
                yield from self._take_board(unreadable(item.line, "write blocked squares as names, pairs or #"))
            else:
                yield from self._take_board(item)
            if said is Role.UNKNOWN:
                self._doubt(labelled.line, f"{quoted(labelled.label)} is no label that ferz knows")
            elif is_blocking and any(re.search(r"\bq[a-z][0-9]", row.text) for row in rows):
                self._doubt(item.line, "a queen stands among the blocked squares")
        self._last_line = rows[-1].line

    def _take_squares(self, group: Group, said: Role) -> Answers:
        draft, context = self._draft, self._context
        size = self._stated_size or (None if context.is_checking else context.size)
        is_whole = len(group.squares.firsts) >= (size or max(group.squares.extent, SMALLEST_USUAL))
        follows_an_answer = context.purpose is not Purpose.SOLVE and draft.has_all_queens(size)
        if not group.are_blocked and ((is_whole and draft.queens) or follows_an_answer):
            yield from self._begin_another(group.squares.line)
        if self._words and role_of(self._words[-1].text) is self._heading:
            self._words.pop()
        if said is Role.UNSAID and self._heading is Role.UNKNOWN:
            self._doubt(group.squares.line, "these squares may be blocked, like those above, or may be queens")
        elif said is Role.UNSAID and self._heading is Role.UNSAID and self._words:
            self._doubt(self._words[-1].line, f"{quoted(self._words[-1].source)} may be a label of the squares below")
        if said is not Role.UNSAID and group.are_blocked != (self._heading is Role.BLOCKED):
            self._heading = Role.UNKNOWN  # the lines above now disagree
        self._place_words(group.squares.line)
        self._draft.groups.append(group)

    def _doubt(self, line: int, cause: str) -> None:
        advice = "write `queen` or `blocked` before squares, and % before a remark"
        self._draft.doubt = self._draft.doubt or UnreadableError(line, f"{cause}; {advice}")

    def _take_board(self, answer: Answer) -> Answers:
        if self._draft.board or (self._draft.groups and self._draft.has_all_queens(self._stated_size)):
            yield from self._begin_another(answer.line)
        self._place_words(answer.line)
        self._draft.board = answer

    def _take_batch(self, batch: Batch) -> Answers:
        if self._stated_size not in (None, batch.n):
            for answer in batch.answers():
                yield from self._take_board(answer)
            return
        yield from self._begin_another(batch.lines[0])
        self._boards += len(batch.lines)
        yield batch

    def _take_number(self, number: Number) -> Answers:
        draft = self._draft
        is_awaited = draft.groups and not (draft.board or draft.numbers or draft.has_all_queens(self._stated_size))
        is_under_a_new_title = draft.numbers and draft.titles and self._words and not self._context.is_checking
        is_another_size = number.is_named and any(each.is_named and each.text != number.text for each in draft.numbers)
        if (draft.has_squares and not is_awaited) or is_under_a_new_title or is_another_size:
            yield from self._begin_another(number.line, is_a_board=False)
        self._place_words(number.line)
        self._draft.numbers.append(number)
        if number.is_named:
            self._stated_size = None
            with suppress(UnreadableError):  # it is raised again for this board alone
                self._stated_size = number.as_size()

    def _place_words(self, line: int) -> None:
        """Data has come on `line`, so the words above it are a title if it is the draft's first."""
        draft = self._draft
        (draft.strays if draft.has_squares or draft.numbers else draft.titles).extend(self._words)
        if self._title_lines is None:
            self._title_lines = len(self._words)
            # The classic format has `solutions:1` above its first board.
            self._totals += _totals_in(words for words in self._words if words.text[:-1] != "solutions:")
        self._words.clear()
        self._last_line = line

    def _begin_another(self, line: int, *, is_a_board: bool = True) -> Answers:
        """Finish the draft. Of the words below it, the next board's title has as many lines as the first had."""
        words = self._words
        below = words[1].line if len(words) > 1 else line
        clings = bool(words) and words[0].line - self._last_line < below - words[0].line
        while words and (clings or len(words) > (self._title_lines or 0) or words[0].kind is Kind.BAD):
            self._draft.strays.append(words.popleft())
            clings = False
        if self._draft.has_squares or self._draft.numbers:
            yield self._finished(is_in_a_list=is_a_board or bool(self._boards))
        self._draft = Draft()
        self._heading = Role.UNSAID if self._heading is Role.UNKNOWN else self._heading

    def _finished(self, *, is_in_a_list: bool) -> Answer:
        draft = self._draft
        self._boards += 1
        if self._boards % _BOARDS_BETWEEN_TICKS == 0:  # one line may hold any number
            self._context.document.tick()
        try:
            answer = draft.board if draft.board and draft.board.error else self._whole_board(is_in_a_list)
        except UnreadableError as error:
            answer = failed(draft.line, error)
        id = draft.board.id if draft.board else None
        if id is None and draft.titles:
            id = draft.titles[-1].source.strip(" \t,;")
        return answer if id is None else answer._replace(id=id)

    def _whole_board(self, is_in_a_list: bool) -> Answer:
        draft, context = self._draft, self._context
        has_own_size = any(not number.is_named for number in draft.numbers[:1]) and not context.is_checking
        n = draft.size(None if has_own_size else self._stated_size, context, is_in_a_list=is_in_a_list)
        is_an_answer = context.reads_as_answer(has_all_queens=draft.queens == n)
        self._last_size = n
        if is_an_answer:
            draft.check_hides_no_answer(n)
        else:
            draft.check_as_a_puzzle(n)
        for number in draft.numbers:
            self._account_for(number, n, is_an_answer=is_an_answer)
        if is_an_answer and self._stated_size not in (None, n):
            raise UnreadableError(draft.line, f"the file gives the size {self._stated_size}, but this board's is {n}")
        if context.hints.size not in (None, n) and not context.is_checking:
            raise UnreadableError(draft.line, f"the board has size {n}, but --size is {context.hints.size}")
        return draft.answer(n, context)

    def _account_for(self, number: Number, n: int, *, is_an_answer: bool) -> None:
        """A number above a board is its size, counts its squares or numbers it. Above a list, it may be the total."""
        draft = self._draft
        value = number.value
        counts_the_squares = draft.groups and value == draft.queens and number.line < draft.line
        if value == n or (not number.is_named and counts_the_squares):
            return
        if not number.is_named and is_an_answer and not _may_be_digits(number, n):
            if value in (self._boards - 1, self._boards):
                return
            if self._boards == 1:
                self._totals.append(value)
                return
        first = draft.numbers[0]
        if number is first:
            raise UnreadableError(number.line, f"the file gives the size {value}, but this board's is {n}")
        lines = f"on lines {first.line} and {number.line}"
        raise UnreadableError(number.line, f"two different sizes, {first.text} and {value}, {lines}; keep one")

    def _take_the_end(self) -> Answers:
        draft = self._draft
        self._totals += _totals_in(self._words)
        if draft.has_squares or (draft.numbers and self._is_an_empty_board()):
            draft.strays.extend(self._words)
            yield self._finished(is_in_a_list=bool(self._boards))
        elif self._boards:
            yield from self._take_closing_numbers()
        else:
            yield from self._take_a_file_with_no_board()
        document = self._context.document
        document.wrong_total = next((total for total in self._totals if total != self._boards), None)
        if document.wrong_total is not None and self._boards and not self._has_claimed and self._context.is_checking:
            document.note(f"The file gives its total as {document.wrong_total:,}, but it holds {self._boards:,}.")

    def _is_an_empty_board(self) -> bool:
        """Whether a size with nothing below it is a puzzle, and not the end of a list."""
        first = self._draft.numbers[0]
        is_a_new_puzzle = (first.is_named and first.value != self._last_size) or (
            self._draft.titles and self._title_lines
        )
        return not self._context.is_checking and bool(is_a_new_puzzle or not self._boards)

    def _take_closing_numbers(self) -> Answers:
        """After a list of answers stands its total. The size may come last, too."""
        is_puzzle = self._context.purpose is Purpose.SOLVE
        for number in self._draft.numbers:
            if number.value == self._last_size and not (is_puzzle and self._words):
                continue
            if number.is_named or is_puzzle or _may_be_digits(number, self._last_size):
                yield unreadable(number.line, f"{quoted(number.text)} is neither the size nor a total of the boards")
            else:
                self._totals.append(number.value)

    def _take_a_file_with_no_board(self) -> Answers:
        context = self._context
        words = [*self._draft.titles, *self._draft.strays, *self._words]
        lone = [number for number in self._draft.numbers if not number.is_named]
        is_an_empty_list = 0 in self._totals or any(each.text == "[]" for each in words)
        if is_an_empty_list or ([each.text for each in lone] == ["0"] and context.size != 1):
            line = (words or lone)[-1].line
            yield from [failed(line, NoSolutionClaim(line, self._stated_size))] if context.is_checking else []
        elif len(lone) == 1:
            line, text, _ = lone[0]
            self._draft.numbers.remove(lone[0])
            yield from self._take_rows([Entry(line, Kind.CELLS, text, text, padded=text)])
            yield self._finished(is_in_a_list=False)
        else:
            raise _why_there_is_no_board(words, context)


def _totals_in(lines: Iterable[Entry]) -> list[int]:
    return [total for words in lines if (total := keywords.total_in(words.text)) is not None]


def _may_be_digits(number: Number, n: int | None) -> bool:
    """No total has as many digits as its board has rows, so such a number was meant as an answer."""
    return len(number.text) == n and n >= SMALLEST_USUAL


def _why_there_is_no_board(lines: list[Entry], context: Context) -> UnreadableError:
    for words in lines:
        if cause := keywords.why_no_model(words.text):
            return UnreadableError(words.line, cause)
        if keywords.says_no_solution(words.text, after_a_board=False):
            return NoSolutionClaim(words.line)
    if not lines or keywords.total_in(lines[-1].text):
        return UnreadableError(None, "the file holds no board")
    for words in [] if context.is_checking else lines:
        check_is_a_title(words, n=0)
    wanted = "a placement" if context.is_checking else "a size such as N = 8, or a board"
    return UnreadableError(lines[-1].line, f"{quoted(lines[-1].source)} is not {wanted}")
