"""Programs for clingo: the facts num(1..8), block(row, col) and queen(row, col), from 1, and the rules."""

import re
from collections.abc import Iterator

from ferz.board.placement import Placement
from ferz.board.puzzle import MAX_SIZE, Puzzle
from ferz.board.squares import Square
from ferz.notation.options import ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, quoted
from ferz.notation.solvers.text import CLINGO_COMMENTS, OTHER_RULES, SolverText, check_clues_fit
from ferz.notation.tokens import Token

_NUMBER = r"\s*+([0-9]{1,9})\s*+"
_FACT = rf"\s*+(?:num\s*+\({_NUMBER}(?:\.\.{_NUMBER})?|(block|queen)\s*+\({_NUMBER},{_NUMBER})\)\s*+\.?"
_START_OF_FACTS = r"(?<!\w)\w++\(|\b(?:num|block|queen)\s++\(|\Z"  # also of one that is being overlooked
_FACTS_PER_TICK = 4096

_RULES = """\
#defined block/2.
size(N) :- num(N), not num(N + 1).

{ queen(R, C) : num(C) } = 1 :- num(R).
:- num(C), #count { R : queen(R, C) } != 1.
:- size(N), D = 2..2 * N, #count { R : num(R), queen(R, D - R) } > 1.
:- size(N), D = 1 - N..N - 1, #count { R : num(R), queen(R, R - D) } > 1.
:- queen(R, C), block(R, C).

#show queen/2.
"""


def asp_text(puzzle: Puzzle) -> list[str]:
    check_clues_fit(puzzle, "asp", text_per_clue="queen(,).\n")
    return [
        "% N queens. Rows and columns count from 1 at the top left.\n",
        f"num(1..{puzzle.n}).\n",
        *(f"queen({row + 1},{col + 1}).\n" for row, col in sorted(puzzle.queens)),
        *(f"block({row + 1},{col + 1}).\n" for row, col in sorted(puzzle.blocked)),
        "\n",
        _RULES,
    ]


def read_facts(context: ReadContext) -> Iterator[Token | ParsedBoard]:
    program = SolverText(context.document, CLINGO_COMMENTS)
    program.remove_rules(_RULES)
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
        if (len(spans) + len(offset_of["block"])) % _FACTS_PER_TICK == 0:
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
    yield ParsedBoard(program.line_at(start.start()), Placement.of_squares(n, offset_of["queen"], offset_of["block"]))


def _size_of(spans: list[tuple[int, int]]) -> int:
    n = 0
    for low, high in sorted(spans):
        if not 1 <= low <= n + 1:
            raise UnreadableError(None, f"the num facts must run from 1 without a gap, but num({low}) follows {n}")
        n = max(n, high)
    if not 1 <= n <= MAX_SIZE:
        raise UnreadableError(None, f"the num facts must give a size from 1 to {MAX_SIZE:,}")
    return n
