"""Data files of `name = value`: CSPLib's Essence and excluded diagonals, and MiniZinc."""

import json
import re
from collections.abc import Iterator
from itertools import islice, product, zip_longest
from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.board.puzzle import MAX_SIZE
from ferz.board.squares import Square
from ferz.notation.answer import Answer, UnreadableError, quoted
from ferz.notation.context import Context
from ferz.notation.exports import essence, minizinc
from ferz.notation.solvers.program import AS_IN_MINIZINC, OTHER_RULES, Program
from ferz.notation.tokens.entry import Entry

MOST_BLOCKED = 5_000_000
_ASSIGNMENT = r"(?:\bletting\s++)?\b([a-z_]\w*+)\s*+(?:=|\bbe\b)"
_SIGN_OF_RULES = r"\b(?:constraint|such\s++that)\b"
_INDEX_SET_OR_LAST_COMMA = r";\s*+int\s*+\([^()]*+\)|,(?=\s*+\])|array1d\s*+\([^\[]*+|(?<=\])\s*+\)"


class _Value(NamedTuple):
    number: int
    """That of the line where it begins."""
    text: str


class _Values:
    """The `name = value` lines of a file that may use only the names `known`."""

    def __init__(self, program: Program, *known: str) -> None:
        matches = list(islice(re.finditer(_ASSIGNMENT, program.text), len(known) + 1))  # more would be refused
        if matches and (rules := re.compile(_SIGN_OF_RULES).search(program.text, matches[0].end())):
            raise UnreadableError(program.line_at(rules.start()), OTHER_RULES)
        self.titles = list(program.titles_before(matches[0].start())) if matches else []
        self.lines: dict[str, _Value] = {}
        for match, end in zip_longest(matches, [following.start() for following in matches[1:]]):
            name, line = match[1], _Value(program.line_at(match.start()), program.text[match.end() : end])
            if name in self.lines or name not in known:
                cause = "is given twice" if name in self.lines else f"is not one of {', '.join(known)}"
                raise UnreadableError(line.number, f"{quoted(name)} {cause}")
            self.lines[name] = line
        self.n = self.number("n")
        if not 1 <= self.n <= MAX_SIZE:
            raise UnreadableError(self.lines["n"].number, f"the size must be at least 1 and at most {MAX_SIZE:,}")

    def _value(self, name: str) -> object:
        if name not in self.lines:
            raise UnreadableError(None, f"{name} is missing")
        text = re.sub(_INDEX_SET_OR_LAST_COMMA, "", self.lines[name].text).strip().removesuffix(";")
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return None

    def number(self, name: str) -> int:
        if type(value := self._value(name)) is not int:
            raise UnreadableError(self.lines[name].number, f"{name} is not a whole number")
        return value

    def numbers(self, name: str) -> list[int]:
        if not (isinstance(value := self._value(name), list) and all(type(each) is int for each in value)):
            raise UnreadableError(self.lines[name].number, f"{name} is not a list of whole numbers")
        return value

    def pairs(self, name: str) -> list[tuple[int, int]]:
        value = self._value(name) if name in self.lines else []
        if not (
            isinstance(value, list)
            and all(isinstance(each, list) and [*map(type, each)] == [int, int] for each in value)
        ):
            raise UnreadableError(self.lines[name].number, f"{name} is not a list of pairs of whole numbers")
        return [(first, second) for first, second in value]

    def check_length(self, name: str, length: int, of: str) -> None:
        if name in self.lines and self.number(name) != length:
            raise UnreadableError(self.lines[name].number, f"{name} is {self.number(name)}, but {of} has {length}")

    def squares(self, name: str, pairs: list[tuple[int, int]], origin: int) -> set[Square]:
        for row, col in pairs:
            if not (0 <= row - origin < self.n and 0 <= col - origin < self.n):
                cause = f"square ({row}, {col}) is off the board; {name} counts from {origin}"
                raise UnreadableError(self.lines[name].number, cause)
        return {(row - origin, col - origin) for row, col in pairs}

    def squares_in_arrays(self, of_rows: str, of_columns: str) -> set[Square]:
        """Two arrays that count from 1."""
        rows, columns = self.numbers(of_rows), self.numbers(of_columns)
        if len(rows) != len(columns):
            cause = f"{of_columns} has {len(columns)} numbers, but {of_rows} has {len(rows)}"
            raise UnreadableError(self.lines[of_columns].number, cause)
        return self.squares(of_rows, list(zip(rows, columns, strict=True)), 1)

    def items(self, queens: set[Square], blocked: set[Square]) -> Iterator[Entry | Answer]:
        yield from self.titles
        first_line = min(line.number for line in self.lines.values())
        yield Answer(first_line, Placement.of_squares(self.n, queens, blocked))


def read_essence(context: Context) -> Iterator[Entry | Answer]:
    program = Program(context.document, AS_IN_MINIZINC)
    ruled_clues = [clues for clues in product((False, True), repeat=2) if program.take_out(essence.rules(*clues))]
    values = _Values(program, "n", "init", "blocks")
    queens = values.squares("init", values.pairs("init"), 0)
    blocked = values.squares("blocks", values.pairs("blocks"), 1)
    if ruled_clues not in ([], [(bool(queens), bool(blocked))]):  # a solver would see another puzzle than ferz does
        raise UnreadableError(None, "init and blocks each need a rule, and each rule its list; export the puzzle again")
    return values.items(queens, blocked)


def read_diagonals(context: Context) -> Iterator[Entry | Answer]:
    values = _Values(Program(context.document, AS_IN_MINIZINC), "n", "numdiags", "diags")
    n, diagonals = values.n, values.pairs("diags")
    values.check_length("numdiags", len(diagonals), "diags")
    if n * len(diagonals) > MOST_BLOCKED:
        raise UnreadableError(values.lines["diags"].number, f"at most {MOST_BLOCKED:,} squares may be blocked")
    blocked: set[Square] = set()
    for k, kind in diagonals:
        if kind not in (0, 1) or not 0 <= k <= 2 * n - 2:
            raise UnreadableError(values.lines["diags"].number, f"[{k}, {kind}] is not a diagonal of this board")
        crossed = ((row, k - row if kind else row + n - 1 - k) for row in range(n))
        blocked.update((row, col) for row, col in crossed if 0 <= col < n)
        context.document.tick()
    return values.items(set(), blocked)


def read_minizinc_data(context: Context) -> Iterator[Entry | Answer]:
    program = Program(context.document, AS_IN_MINIZINC)
    program.take_out(minizinc.RULES)
    values = _Values(program, "n", "m", "row", "col", "queen_row", "queen_col")
    values.check_length("m", len(values.numbers("row")), "row")
    blocked = values.squares_in_arrays("row", "col")
    has_queens = "queen_row" in values.lines or "queen_col" in values.lines
    queens = values.squares_in_arrays("queen_row", "queen_col") if has_queens else set()
    return values.items(queens, blocked)
