"""A DIMACS formula that ferz exported: the rules of some size, and then a clause of one literal for each clue."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.board.squares import Square
from ferz.notation.answer import Answer, UnreadableError, quoted
from ferz.notation.context import Context
from ferz.notation.document import Line
from ferz.notation.exports import clauses
from ferz.notation.tokens.entry import Entry
from ferz.notation.tokens.tokenizer import entries

_HEADER = r"\s*+p\s++cnf\s++[0-9]++\s++([0-9]{1,18})\s*+"
_NOT_OURS = "ferz reads only a formula that it exported, in which clauses of one literal may follow the rules"


class _Clause(NamedTuple):
    line: int
    literals: list[int]


def read_formula(context: Context) -> Iterator[Entry | Answer]:
    lines = (line for line in context.document if line[1].split(maxsplit=1)[:1] not in ([], ["c"], ["C"]))
    for line, text in lines:
        if header := re.fullmatch(_HEADER, text.lower()):
            break
        yield from entries([(line, text)], context.size)
    else:
        raise UnreadableError(None, "the formula has no line such as `p cnf 16 84`")
    found = _clauses_in(lines)
    n = _size_of_the_rules(found)
    queens: set[Square] = set()
    blocked: set[Square] = set()
    total = clauses.clause_count(n)
    for clue in found:
        if len(clue.literals) != 1 or abs(clue.literals[0]) > n * n:
            raise UnreadableError(clue.line, f"this clause is no given queen or blocked square; {_NOT_OURS}")
        (literal,) = clue.literals
        squares = queens if literal > 0 else blocked
        squares.add(clauses.square_of(n, abs(literal)))
        total += 1
    if total != int(header[1]):  # a file that is cut short would pass for a puzzle with fewer clues
        raise UnreadableError(line, f"this line promises {int(header[1]):,} clauses, but there are {total:,}")
    yield Answer(line, Placement.of_squares(n, queens, blocked))


def _size_of_the_rules(found: Iterator[_Clause]) -> int:
    """Take the rules from `found`. Any other clauses could mean anything."""
    first = next(found, None)
    if first is None:
        raise UnreadableError(None, "the formula has no clauses")
    n = len(first.literals)
    if not 1 <= n <= clauses.LARGEST:
        raise UnreadableError(first.line, _NOT_OURS)
    rest = chain([first], found)
    for rule in clauses.rules(n):
        clause = next(rest, None)
        if clause is None:
            raise UnreadableError(None, f"the formula ends within the rules; {_NOT_OURS}")
        if clause.literals != list(rule):
            raise UnreadableError(clause.line, _NOT_OURS)
    return n


def _clauses_in(lines: Iterator[Line]) -> Iterator[_Clause]:
    """A clause ends at a 0, wherever the lines do."""
    literals: list[int] = []
    for number, text in lines:
        for word in text.split():
            try:
                literal = int(word)
            except ValueError:
                raise UnreadableError(number, f"{quoted(word)} is not a literal, such as 5 or -5") from None
            if literal:
                literals.append(literal)
            else:
                yield _Clause(number, literals)
                literals = []
    if literals:
        raise UnreadableError(number, "the last clause has no closing 0")
