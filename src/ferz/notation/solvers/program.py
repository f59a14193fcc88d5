"""A solver's data file as one text, without its comments."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ferz.notation.answer import UnreadableError
from ferz.notation.document import Document
from ferz.notation.exports.limits import LONGEST_PROGRAM
from ferz.notation.tokens.entry import Entry
from ferz.notation.tokens.spelling import plain
from ferz.notation.tokens.tokenizer import entries

OTHER_RULES = "ferz reads a puzzle's data alone, or with the rules that it exports, unchanged; these rules differ"


class Comments(NamedTuple):
    """How a language writes them. In all of these, % and $ begin one that ends with the line."""

    opener: str
    closer: str
    can_nest: bool


AS_IN_MINIZINC = Comments("/*", "*/", can_nest=False)
AS_IN_CLINGO = Comments("%*", "*%", can_nest=True)


class Program:
    def __init__(self, document: Document, comments: Comments) -> None:
        self.tick = document.tick
        lines = list(_without_comments(document, comments))
        self.text = "".join(f"{text}\n" for _, text in lines)
        self._numbers = [number for number, _ in lines]
        self._starts = [0, *accumulate(len(text) + 1 for _, text in lines[:-1])]

    def line_at(self, offset: int) -> int:
        return self._numbers[bisect_right(self._starts, offset) - 1]

    def take_out(self, rules: str) -> bool:
        """Blank these exported rules, however they are spaced, and say whether they were there."""
        found = re.search(r"\s*+".join(map(re.escape, rules.lower().split())), self.text)
        if found:
            blank = re.sub(r"\S", " ", found[0])  # so that all else stays on its line
            self.text = self.text[: found.start()] + blank + self.text[found.end() :]
        return bool(found)

    def titles_before(self, offset: int) -> Iterator[Entry]:
        return entries(zip(self._numbers, self.text[:offset].split("\n"), strict=False), size=None)


def _without_comments(document: Document, comments: Comments) -> Iterator[tuple[int, str]]:
    opener, closer = re.escape(comments.opener), re.escape(comments.closer)
    outside = re.compile(f"{opener}|[%$]")
    inside = re.compile(f"{closer}|{opener}" if comments.can_nest else closer)
    depth = opened_on = characters = 0
    for number, source in document:
        text = plain(source)
        characters += len(text)
        if characters > LONGEST_PROGRAM:
            raise UnreadableError(number, f"a file of this kind may have at most {LONGEST_PROGRAM:,} characters")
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
