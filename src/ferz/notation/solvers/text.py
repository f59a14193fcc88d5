"""What the modelling languages share: the limit on a file's size, and the stripping of comments and rules."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.errors import InputError
from ferz.notation.document import Document
from ferz.notation.normalising import normalised
from ferz.notation.parsed import UnreadableError
from ferz.notation.tokenizer import tokenize
from ferz.notation.tokens import Token
from ferz.wording import counted, file_size

MAX_PROGRAM_LENGTH = 50_000_000
"""The most characters of a file in a modelling language, to write or to read."""

OTHER_RULES = "ferz reads a puzzle's data alone, or with the rules that it exports, unchanged; these rules differ"

_ROOM_FOR_THE_RULES = 2000  # characters


def check_clues_fit(puzzle: Puzzle, language: str, *, text_per_clue: str) -> None:
    """Refuse a file that ferz could not read back. Each clue takes a row, a column and the text `text_per_clue`."""
    clues = len(puzzle.queens) + len(puzzle.blocked)
    longest_clue = 2 * len(str(puzzle.n)) + len(text_per_clue)
    size = clues * longest_clue + _ROOM_FOR_THE_RULES
    if size > MAX_PROGRAM_LENGTH:
        cost = f"in the format {language}, {counted(clues, 'given or blocked square')} take about {file_size(size)}"
        raise InputError(f"{cost}; the limit is {file_size(MAX_PROGRAM_LENGTH)}")


class CommentSyntax(NamedTuple):
    """How a language writes block comments. In all of them, % and $ begin a comment that ends with the line."""

    opener: str
    closer: str
    can_nest: bool


MINIZINC_COMMENTS = CommentSyntax("/*", "*/", can_nest=False)
CLINGO_COMMENTS = CommentSyntax("%*", "*%", can_nest=True)


class SolverText:
    """A solver's file as one text, in lower case and without its comments."""

    def __init__(self, document: Document, comments: CommentSyntax) -> None:
        self.tick = document.tick
        lines = list(_without_comments(document, comments))
        self.text = "".join(f"{text}\n" for _, text in lines)
        self._numbers = [number for number, _ in lines]
        self._starts = [0, *accumulate(len(text) + 1 for _, text in lines[:-1])]

    def line_at(self, offset: int) -> int:
        return self._numbers[bisect_right(self._starts, offset) - 1]

    def remove_rules(self, rules: str) -> bool:
        """Blank these exported rules, however they are spaced, and say whether they were there."""
        found = re.search(r"\s*+".join(map(re.escape, rules.lower().split())), self.text)
        if found:
            blank = re.sub(r"\S", " ", found[0])  # so that all else stays on its line
            self.text = self.text[: found.start()] + blank + self.text[found.end() :]
        return bool(found)

    def titles_before(self, offset: int) -> Iterator[Token]:
        return tokenize(zip(self._numbers, self.text[:offset].split("\n"), strict=False), size=None)


def _without_comments(document: Document, comments: CommentSyntax) -> Iterator[tuple[int, str]]:
    opener, closer = re.escape(comments.opener), re.escape(comments.closer)
    outside = re.compile(f"{opener}|[%$]")
    inside = re.compile(f"{closer}|{opener}" if comments.can_nest else closer)
    depth = opened_on = characters = 0
    for number, source in document:
        text = normalised(source)
        characters += len(text)
        if characters > MAX_PROGRAM_LENGTH:
            raise UnreadableError(number, f"a file of this kind may have at most {MAX_PROGRAM_LENGTH:,} characters")
        kept = []
        at = 0
        while marker := (inside if depth else outside).search(text, at):
            if not depth:
                kept.append(text[at : marker.start()])
                opened_on = number
            at = marker.end()
            if marker[0] == comments.opener:
                depth += 1
            elif depth:
                depth -= 1
            else:
                at = len(text)
        if not depth:
            kept.append(text[at:])
        yield number, " ".join(kept)
    if depth:
        raise UnreadableError(opened_on, f"this comment has no closing {comments.closer}")
