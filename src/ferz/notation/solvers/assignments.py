"""The languages of `name = value`: MiniZinc, and the Essence and excluded diagonals of CSPLib's problems 79 and 80."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice, product, zip_longest
from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.board.puzzle import MAX_SIZE, Puzzle
from ferz.board.squares import Square
from ferz.notation.options import ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, quoted
from ferz.notation.solvers.text import MINIZINC_COMMENTS, OTHER_RULES, SolverText, check_clues_fit
from ferz.notation.tokens import Token

_MAX_BLOCKED = 5_000_000
_ASSIGNMENT = r"(?:\bletting\s++)?\b([a-z_]\w*+)\s*+(?:=|\bbe\b)"
_SIGN_OF_RULES = r"\b(?:constraint|such\s++that)\b"
_INDEX_SET_OR_LAST_COMMA = r";\s*+int\s*+\([^()]*+\)|,(?=\s*+\])|array1d\s*+\([^\[]*+|(?<=\])\s*+\)"

_MINIZINC_RULES = """\
include "alldifferent.mzn";

int: n;
int: m;
array[1..m] of int: row;
array[1..m] of int: col;
array[int] of int: queen_row;
array[int] of int: queen_col;

array[1..n] of var 1..n: q;

constraint alldifferent(q);
constraint alldifferent([q[r] + r | r in 1..n]);
constraint alldifferent([q[r] - r | r in 1..n]);
constraint forall(i in 1..m)(q[row[i]] != col[i]);
constraint forall(i in index_set(queen_row))(q[queen_row[i]] = queen_col[i]);

solve :: int_search(q, first_fail, indomain_median) satisfy;

output ["q = ", show(q), ";\\n"];
"""

_ESSENCE_UNKNOWNS = """\
find q : matrix indexed by [int(1..n)] of int(1..n)

such that
"""
_ESSENCE_GIVEN = "    forAll i : indexOf(init[.., 1]) . q[init[i, 1] + 1] = init[i, 2] + 1,\n"
_ESSENCE_BLOCKED = "    forAll i : indexOf(blocks[.., 1]) . q[blocks[i, 1]] != blocks[i, 2],\n"
_ESSENCE_NO_ATTACKS = """\
    allDiff(q),
    allDiff([q[r] + r | r : int(1..n)]),
    allDiff([q[r] - r | r : int(1..n)])
"""


def minizinc_text(puzzle: Puzzle) -> list[str]:
    check_clues_fit(puzzle, "minizinc", text_per_clue=", , ")
    queens = sorted(puzzle.queens)
    blocked = sorted(puzzle.blocked)
    return [
        "% N queens. Rows and columns count from 1 at the top left, and q is the column of each row's queen.\n",
        f"n = {puzzle.n};\n",
        "% The blocked squares.\n",
        f"m = {len(blocked)};\n",
        _minizinc_array("row", (row for row, _ in blocked)),
        _minizinc_array("col", (col for _, col in blocked)),
        "% The given queens.\n",
        _minizinc_array("queen_row", (row for row, _ in queens)),
        _minizinc_array("queen_col", (col for _, col in queens)),
        "\n",
        _MINIZINC_RULES,
    ]


def _minizinc_array(name: str, from_zero: Iterable[int]) -> str:
    return f"{name} = {[number + 1 for number in from_zero]};\n"


def _essence_rules(has_queens: bool, has_blocked: bool) -> str:
    """The rules in Essence Prime. Savile Row refuses an empty list of pairs, so that is left out, with its rule."""
    given = _ESSENCE_GIVEN if has_queens else ""
    blocked = _ESSENCE_BLOCKED if has_blocked else ""
    return _ESSENCE_UNKNOWNS + given + blocked + _ESSENCE_NO_ATTACKS


def essence_text(puzzle: Puzzle) -> list[str]:
    check_clues_fit(puzzle, "essence", text_per_clue="[, ], ")
    text = [
        "language ESSENCE' 1.0\n",
        "$ N queens. q is the column of each row's queen, counting from 1 at the top left.\n",
        f"letting n = {puzzle.n}\n",
    ]
    if puzzle.queens:
        text.append("$ The row and column of each given queen, from 0.\n")
        text.append(_essence_pairs("init", puzzle.queens, origin=0))
    if puzzle.blocked:
        text.append("$ The row and column of each blocked square, from 1.\n")
        text.append(_essence_pairs("blocks", puzzle.blocked, origin=1))
    return [*text, "\n", _essence_rules(bool(puzzle.queens), bool(puzzle.blocked))]


def _essence_pairs(name: str, squares: Iterable[Square], origin: int) -> str:
    pairs = [[row + origin, col + origin] for row, col in sorted(squares)]
    return f"letting {name} = {pairs}\n"


class _RawValue(NamedTuple):
    line: int
    """The line where the value begins."""
    text: str


class _Assignments:
    """The `name = value` lines of a file that may use only the names `known`."""

    def __init__(self, program: SolverText, *known: str) -> None:
        matches = list(islice(re.finditer(_ASSIGNMENT, program.text), len(known) + 1))  # more would be refused
        if matches and (rules := re.compile(_SIGN_OF_RULES).search(program.text, matches[0].end())):
            raise UnreadableError(program.line_at(rules.start()), OTHER_RULES)
        self.titles = list(program.titles_before(matches[0].start())) if matches else []
        self.by_name: dict[str, _RawValue] = {}
        for match, end in zip_longest(matches, [following.start() for following in matches[1:]]):
            name, value = match[1], _RawValue(program.line_at(match.start()), program.text[match.end() : end])
            if name in self.by_name or name not in known:
                cause = "is given twice" if name in self.by_name else f"is not one of {', '.join(known)}"
                raise UnreadableError(value.line, f"{quoted(name)} {cause}")
            self.by_name[name] = value
        self.n = self.number("n")
        if not 1 <= self.n <= MAX_SIZE:
            raise UnreadableError(self.by_name["n"].line, f"the size must be at least 1 and at most {MAX_SIZE:,}")

    def _value(self, name: str) -> object:
        if name not in self.by_name:
            raise UnreadableError(None, f"{name} is missing")
        text = re.sub(_INDEX_SET_OR_LAST_COMMA, "", self.by_name[name].text).strip().removesuffix(";")
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return None

    def number(self, name: str) -> int:
        if type(value := self._value(name)) is not int:
            raise UnreadableError(self.by_name[name].line, f"{name} is not a whole number")
        return value

    def numbers(self, name: str) -> list[int]:
        if not (isinstance(value := self._value(name), list) and all(type(each) is int for each in value)):
            raise UnreadableError(self.by_name[name].line, f"{name} is not a list of whole numbers")
        return value

    def pairs(self, name: str) -> list[tuple[int, int]]:
        value = self._value(name) if name in self.by_name else []
        if not (
            isinstance(value, list)
            and all(isinstance(each, list) and [*map(type, each)] == [int, int] for each in value)
        ):
            raise UnreadableError(self.by_name[name].line, f"{name} is not a list of pairs of whole numbers")
        return [(first, second) for first, second in value]

    def check_length(self, name: str, length: int, of: str) -> None:
        if name in self.by_name and self.number(name) != length:
            raise UnreadableError(self.by_name[name].line, f"{name} is {self.number(name)}, but {of} has {length}")

    def squares(self, name: str, pairs: list[tuple[int, int]], origin: int) -> set[Square]:
        for row, col in pairs:
            if not (0 <= row - origin < self.n and 0 <= col - origin < self.n):
                cause = f"square ({row}, {col}) is off the board; {name} counts from {origin}"
                raise UnreadableError(self.by_name[name].line, cause)
        return {(row - origin, col - origin) for row, col in pairs}

    def squares_in_arrays(self, of_rows: str, of_columns: str) -> set[Square]:
        """The squares in an array of rows and one of columns, which count from 1."""
        rows, columns = self.numbers(of_rows), self.numbers(of_columns)
        if len(rows) != len(columns):
            cause = f"{of_columns} has {len(columns)} numbers, but {of_rows} has {len(rows)}"
            raise UnreadableError(self.by_name[of_columns].line, cause)
        return self.squares(of_rows, list(zip(rows, columns, strict=True)), 1)

    def items(self, queens: set[Square], blocked: set[Square]) -> Iterator[Token | ParsedBoard]:
        yield from self.titles
        first_line = min(value.line for value in self.by_name.values())
        yield ParsedBoard(first_line, Placement.of_squares(self.n, queens, blocked))


def read_essence(context: ReadContext) -> Iterator[Token | ParsedBoard]:
    program = SolverText(context.document, MINIZINC_COMMENTS)
    ruled_clues = [clues for clues in product((False, True), repeat=2) if program.remove_rules(_essence_rules(*clues))]
    values = _Assignments(program, "n", "init", "blocks")
    queens = values.squares("init", values.pairs("init"), 0)
    blocked = values.squares("blocks", values.pairs("blocks"), 1)
    if ruled_clues not in ([], [(bool(queens), bool(blocked))]):  # a solver would see another puzzle than ferz does
        raise UnreadableError(None, "init and blocks each need a rule, and each rule its list; export the puzzle again")
    return values.items(queens, blocked)


def read_diagonals(context: ReadContext) -> Iterator[Token | ParsedBoard]:
    values = _Assignments(SolverText(context.document, MINIZINC_COMMENTS), "n", "numdiags", "diags")
    n, diagonals = values.n, values.pairs("diags")
    values.check_length("numdiags", len(diagonals), "diags")
    if n * len(diagonals) > _MAX_BLOCKED:
        raise UnreadableError(values.by_name["diags"].line, f"at most {_MAX_BLOCKED:,} squares may be blocked")
    blocked: set[Square] = set()
    for k, kind in diagonals:
        if kind not in (0, 1) or not 0 <= k <= 2 * n - 2:
            raise UnreadableError(values.by_name["diags"].line, f"[{k}, {kind}] is not a diagonal of this board")
        crossed = ((row, k - row if kind else row + n - 1 - k) for row in range(n))
        blocked.update((row, col) for row, col in crossed if 0 <= col < n)
        context.document.tick()
    return values.items(set(), blocked)


def read_minizinc_data(context: ReadContext) -> Iterator[Token | ParsedBoard]:
    program = SolverText(context.document, MINIZINC_COMMENTS)
    program.remove_rules(_MINIZINC_RULES)
    values = _Assignments(program, "n", "m", "row", "col", "queen_row", "queen_col")
    values.check_length("m", len(values.numbers("row")), "row")
    blocked = values.squares_in_arrays("row", "col")
    has_queens = "queen_row" in values.by_name or "queen_col" in values.by_name
    queens = values.squares_in_arrays("queen_row", "queen_col") if has_queens else set()
    return values.items(queens, blocked)
