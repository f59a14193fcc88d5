"""Giving boards the rules that an option names, or a line above them, such as `rules = torus`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ferz.board.placement import Placement
from ferz.board.rules import REGIONS, RULES, checked_rules
from ferz.errors import InputError
from ferz.notation.document import Document, NumberedLine
from ferz.notation.options import ReadOptions
from ferz.notation.parsed import ParsedBoard, UnreadableError, quoted, unreadable_board
from ferz.notation.shortcuts import AnswerBatch

# A name starts with a letter: "Rules : 5" is one of a solver's statistics.
_STATEMENT = re.compile(r"""\s*+rules\s*+[=:]\s*+["']?+([a-z]\w*+)["']?+[\s;.]*+""", re.IGNORECASE)


def with_stated_rules(document: Document, options: ReadOptions) -> ReadOptions:
    """If a line names the rules of the file, take it out of the document and into the options."""
    statements = [(line, found) for line, text in document.head if (found := _STATEMENT.fullmatch(text))]
    if not statements:
        return options
    line, statement = statements[0]
    name = statement[1].lower()
    if name not in RULES:
        choice = f"the rules must be one of {', '.join(RULES)}, not {quoted(statement[1])}"
        raise UnreadableError(line, f"{choice}; if this is only a remark, put % before it")
    if name != REGIONS.name and _hold_a_board([each for each in document.head if each[0] < line]):
        raise UnreadableError(line, "the rules hold for the whole file, so they must stand above its first board")
    for other_line, other in statements:
        if other[1].lower() != name:
            raise UnreadableError(other_line, f"a file in text has one kind of rules, and this one has {name}")
        document.leave_out(other.string)  # each of a list of boards may repeat it
    if options.rules not in (None, name):
        raise UnreadableError(line, _contradiction(name, options.rules))
    return replace(options, rules=name)


def _hold_a_board(lines: list[NumberedLine]) -> bool:
    from ferz.notation.tokenizer import tokenize  # it is slow to load
    from ferz.notation.tokens import TokenKind

    return any(token.kind not in (TokenKind.WORDS, TokenKind.SIZE) for token in tokenize(lines, None))


def under_the_rules(boards: Iterable[ParsedBoard | AnswerBatch], name: str) -> Iterator[ParsedBoard]:
    for found in boards:
        for board in found.answers() if isinstance(found, AnswerBatch) else [found]:
            try:
                yield board._replace(placement=board.placement and with_rules(board.placement, name))
            except InputError as error:
                yield unreadable_board(board.line, str(error))._replace(id=board.id)


def with_rules(placement: Placement, name: str | None) -> Placement:
    """The placement under the rules of that name. It must not have others of its own."""
    if name in (None, placement.rules.name):
        return placement
    if not placement.rules.is_classic:
        raise InputError(_contradiction(placement.rules.name, name))
    return replace(placement, rules=checked_rules(placement.n, name))


def _contradiction(stated: str, asked: str | None) -> str:
    return f"it has the rules {stated}, but {asked} was asked for; keep one"
