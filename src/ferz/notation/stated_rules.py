"""Giving boards the rules that an option names, or a file's first line, such as `rules = torus`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ferz.board.placement import Placement
from ferz.board.rules import RULES, checked_rules
from ferz.errors import InputError
from ferz.notation.document import Document
from ferz.notation.options import ReadOptions
from ferz.notation.parsed import ParsedBoard, UnreadableError, quoted, unreadable_board
from ferz.notation.shortcuts import AnswerBatch

_STATEMENT = re.compile(r"\s*+rules\s*+[=:]\s*+(\w++)\s*+", re.IGNORECASE)


def with_stated_rules(document: Document, options: ReadOptions) -> ReadOptions:
    """If the first line names the rules of the file, take it out of the document and into the options."""
    statement = _STATEMENT.fullmatch(document.head[0][1]) if document.head else None
    if not statement:
        return options
    line, text = document.head[0]
    document.leave_out(text)  # each of a list of boards may repeat it
    name = statement[1].lower()
    if name not in RULES:
        raise UnreadableError(line, f"the rules must be one of {', '.join(RULES)}, not {quoted(statement[1])}")
    if options.rules not in (None, name):
        raise UnreadableError(line, _contradiction(name, options.rules))
    return replace(options, rules=name)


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
