"""Facts for clingo: num(1..8), block(row, col) and queen(row, col), from 1."""

import re
from collections.abc import Iterator

from ferz.board.placement import Placement
from ferz.board.puzzle import MAX_SIZE
from ferz.board.squares import Square
from ferz.notation.answer import Answer, UnreadableError, quoted
from ferz.notation.context import Context
from ferz.notation.exports.asp import RULES
from ferz.notation.solvers.program import AS_IN_CLINGO, OTHER_RULES, Program
from ferz.notation.tokens.entry import Entry

_NUMBER = r"\s*+([0-9]{1,9})\s*+"
_FACT = rf"\s*+(?:num\s*+\({_NUMBER}(?:\.\.{_NUMBER})?|(block|queen)\s*+\({_NUMBER},{_NUMBER})\)\s*+\.?"
_START_OF_FACTS = r"(?<!\w)\w++\(|\b(?:num|block|queen)\s++\(|\Z"  # also of one that is being overlooked
_FACTS_BETWEEN_TICKS = 4096


def read_facts(context: Context) -> Iterator[Entry | Answer]:
    program = Program(context.document, AS_IN_CLINGO)
    program.take_out(RULES)
    start = re.search(_START_OF_FACTS, program.text)
    assert start
    yield from program.titles_before(start.start())
    spans = []
    offset_of: dict[str, dict[Square, int]] = {"queen": {}, "block": {}}
    at = start.start()
    pattern = re.compile(_FACT)
    while fact := pattern.match(program.text, at):
        low, high, name, row, col = fact.groups()
        if low:
            spans.append((int(low), int(high or low)))
        else:
            offset_of[name][int(row) - 1, int(col) - 1] = fact.end() - 1
        at = fact.end()
        if (len(spans) + len(offset_of["block"])) % _FACTS_BETWEEN_TICKS == 0:
            program.tick()
    if rest := program.text[at:].lstrip():
        cause = f"{quoted(rest.splitlines()[0])} is not a fact num(i), block(row, col) or queen(row, col)"
        if ":-" in rest:
            cause += f"; {OTHER_RULES}"
        raise UnreadableError(program.line_at(len(program.text) - len(rest)), cause)
    n = _size_of(spans)
    for (row, col), offset in (offset_of["queen"] | offset_of["block"]).items():
        if not (0 <= row < n and 0 <= col < n):
            cause = f"square ({row + 1}, {col + 1}) is off the board; they count from 1"
            raise UnreadableError(program.line_at(offset), cause)
    yield Answer(program.line_at(start.start()), Placement.of_squares(n, offset_of["queen"], offset_of["block"]))


def _size_of(spans: list[tuple[int, int]]) -> int:
    n = 0
    for low, high in sorted(spans):
        if not 1 <= low <= n + 1:
            raise UnreadableError(None, f"the num facts must run from 1 without a gap, but num({low}) follows {n}")
        n = max(n, high)
    if not 1 <= n <= MAX_SIZE:
        raise UnreadableError(None, f"the num facts must give a size from 1 to {MAX_SIZE:,}")
    return n
