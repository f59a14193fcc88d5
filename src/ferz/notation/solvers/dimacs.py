"""DIMACS CNF for SAT solvers and model counters: writing a formula, reading it back, and reading a solver's models.

Variable 1 + row * N + col is true where there is a queen. A clause is a list of variables of which at least one is
true; a negative number stands for its variable being false. Each solution is exactly one model.

A long line has variables of its own, after the squares'. Each is defined by the squares, and none is left free, or a
model counter would count a solution many times. The lighter clauses that ferz itself solves with do leave some free.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count
from math import comb, isqrt
from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.errors import InputError
from ferz.notation.document import NumberedLine
from ferz.notation.normalising import normalised
from ferz.notation.options import ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, board_from_error, quoted, unreadable_board
from ferz.notation.tokenizer import tokenize
from ferz.notation.tokens import Token
from ferz.wording import file_size

MAX_FORMULA_SIZE = 1000
"""The largest board that is written as clauses."""

Clause = Sequence[int]

_MAX_PAIRWISE = 12  # squares on a line
_CLAUSES_PER_DEFINITION = 3

# On a large board, nearly every line is a ladder.
_CLAUSES_PER_SQUARE = 16
_VARIABLES_PER_SQUARE = 5
_LITERALS_PER_CLAUSE = 2.4

_HEADER = r"\s*+p\s++cnf\s++[0-9]++\s++([0-9]{1,18})\s*+"
_FOREIGN_FORMULA = "ferz reads only a formula that it exported, in which clauses of one literal may follow the rules"
_LITERALS = r"(?:v )?\[?[-0-9 ,\t]*[0-9][ ,\t]*+\]?"
_COMMENT_OR_TABLE = r"c(?! unknown)(?: |$)|[|]"  # MiniSat shows its progress in a table


def dimacs_text(puzzle: Puzzle) -> Iterator[str]:
    n = puzzle.n
    if n > MAX_FORMULA_SIZE:
        cost = f"in the format dimacs, N = {n:,} takes about {file_size(_bytes_of_rules(n))}"
        raise InputError(f"{cost}; the limit is N = {MAX_FORMULA_SIZE:,}, and minizinc, asp and essence stay small")
    clues = [[variable_of(n, square)] for square in sorted(puzzle.queens)]
    clues += [[-variable_of(n, square)] for square in sorted(puzzle.blocked)]
    head = [
        f"c N queens, for N = {n}. Each solution is exactly one model.\n",
        f"c Variable 1 + {n} * row + col is a queen on that square, counting from 0 at the top left.\n",
        "c After the rules, each given queen and blocked square has a clause of one literal.\n",
        f"p cnf {variable_count(n)} {_clause_count(n) + len(clues)}\n",
    ]
    return chain(head, map(clause_line, chain(_rules(n), clues)))


def clause_line(clause: Clause) -> str:
    return " ".join(map(str, clause)) + " 0\n"


def _bytes_of_rules(n: int) -> float:
    """The rough size of the empty board's formula."""
    squares = n * n
    literal = len(f"{_VARIABLES_PER_SQUARE * squares} ")
    clause = _LITERALS_PER_CLAUSE * literal + len("0\n")
    return _CLAUSES_PER_SQUARE * squares * clause


def variable_of(n: int, square: Square) -> int:
    row, col = square
    return 1 + row * n + col


def _rules(n: int) -> Iterator[Clause]:
    """The clauses of the empty board. The first asks for a queen in the top row, so its length is the size."""
    fresh = count(n * n + 1)
    for line in _rows_and_columns(n):
        yield line  # these need a queen, while a diagonal may stay empty
        yield from at_most_one(line, fresh)
    for line in _diagonals(n):
        yield from at_most_one(line, fresh)


def _rows_and_columns(n: int) -> Iterator[list[int]]:
    for row in range(n):
        yield [variable_of(n, (row, col)) for col in range(n)]
    for col in range(n):
        yield [variable_of(n, (row, col)) for row in range(n)]


def _diagonals(n: int) -> Iterator[list[int]]:
    """Each falling diagonal, and its mirror image, which rises."""
    for offset in range(1 - n, n):
        falling = [(row, row + offset) for row in range(n) if 0 <= row + offset < n]
        yield [variable_of(n, (row, col)) for row, col in falling]
        yield [variable_of(n, (row, n - 1 - col)) for row, col in falling]


def at_most_one(variables: Sequence[int], fresh: Iterator[int]) -> Iterator[Clause]:
    if len(variables) > _MAX_PAIRWISE:  # a clause for every pair would be too many
        return _ladder(variables, fresh)
    return ((-one, -other) for one, other in combinations(variables, 2))


def _ladder(variables: Sequence[int], fresh: Iterator[int]) -> Iterator[Clause]:
    """After each inner square, a fresh variable says whether there has been a queen so far."""
    before, *inner, last = variables
    for here in inner:
        yield -before, -here
        so_far = next(fresh)  # the next three clauses define it as `before or here`
        yield -before, so_far
        yield -here, so_far
        yield before, here, -so_far
        before = so_far
    yield -before, -last


def variable_count(n: int) -> int:
    """How many variables the rules have."""
    return n * n + sum(length - 2 for length in _line_lengths(n) if length > _MAX_PAIRWISE)


def _clause_count(n: int) -> int:
    """How many clauses the rules have."""
    rows_and_columns = 2 * n
    return rows_and_columns + sum(map(_clauses_for_at_most_one, _line_lengths(n)))


def _clauses_for_at_most_one(length: int) -> int:
    if length <= _MAX_PAIRWISE:
        return comb(length, 2)
    return (length - 1) + _CLAUSES_PER_DEFINITION * (length - 2)


def _line_lengths(n: int) -> list[int]:
    rows = [n] * n
    diagonals = [n - abs(offset) for offset in range(1 - n, n)]
    return 2 * (rows + diagonals)  # the columns and the other diagonals are alike


class _NumberedClause(NamedTuple):
    line: int
    literals: list[int]


def read_formula(context: ReadContext) -> Iterator[Token | ParsedBoard]:
    """Read a formula that ferz exported: the rules of some size, and then a clause of one literal for each clue."""
    lines = (line for line in context.document if line[1].split(maxsplit=1)[:1] not in ([], ["c"], ["C"]))
    for line, text in lines:
        if header := re.fullmatch(_HEADER, text.lower()):
            break
        yield from tokenize([(line, text)], context.size)
    else:
        raise UnreadableError(None, "the formula has no line such as `p cnf 16 84`")
    found = _clauses_in(lines)
    n = _read_rules(found)
    queens: set[Square] = set()
    blocked: set[Square] = set()
    total = _clause_count(n)
    for clue in found:
        if len(clue.literals) != 1 or abs(clue.literals[0]) > n * n:
            raise UnreadableError(clue.line, f"this clause is no given queen or blocked square; {_FOREIGN_FORMULA}")
        (literal,) = clue.literals
        squares = queens if literal > 0 else blocked
        squares.add(divmod(abs(literal) - 1, n))
        total += 1
    if total != int(header[1]):  # a file that is cut short would pass for a puzzle with fewer clues
        raise UnreadableError(line, f"this line promises {int(header[1]):,} clauses, but there are {total:,}")
    yield ParsedBoard(line, Placement.of_squares(n, queens, blocked))


def _read_rules(found: Iterator[_NumberedClause]) -> int:
    """Take the rules from `found`, and return their board's size. Any other clauses could mean anything."""
    first = next(found, None)
    if first is None:
        raise UnreadableError(None, "the formula has no clauses")
    n = len(first.literals)
    if not 1 <= n <= MAX_FORMULA_SIZE:
        raise UnreadableError(first.line, _FOREIGN_FORMULA)
    rest = chain([first], found)
    for rule in _rules(n):
        clause = next(rest, None)
        if clause is None:
            raise UnreadableError(None, f"the formula ends within the rules; {_FOREIGN_FORMULA}")
        if clause.literals != list(rule):
            raise UnreadableError(clause.line, _FOREIGN_FORMULA)
    return n


def _clauses_in(lines: Iterator[NumberedLine]) -> Iterator[_NumberedClause]:
    """Parse the clauses. Each ends at a 0, wherever the lines end."""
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
                yield _NumberedClause(number, literals)
                literals = []
    if literals:
        raise UnreadableError(number, "the last clause has no closing 0")


class _Model:
    """A model as it is being read: a literal for each variable, in order."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.variables = 0
        self.true: list[int] = []  # from 0
        self.error: UnreadableError | None = None

    def add(self, cell: str, line: int) -> None:
        self.variables += 1
        if cell == str(self.variables):
            self.true.append(self.variables - 1)
        elif cell != str(-self.variables) and not self.error:
            self.error = UnreadableError(line, f"{quoted(cell)} stands where variable {self.variables} belongs")

    def answer(self, context: ReadContext) -> ParsedBoard:
        """The model's board. If another encoding than ferz's has more variables, --size must say where it ends."""
        if self.error:
            return board_from_error(self.line, self.error)
        side = isqrt(self.variables)
        is_square = side * side == self.variables
        n = context.size
        if is_square and (len(self.true) == side or (n and n > side)):
            n = side
        n = n or self._size_if_exported()
        if not n or n > side:
            readings = f"this model has {self.variables:,} variables, {len(self.true):,} of them true"
            return unreadable_board(self.line, f"{readings}; say with --size N that the first N × N are the board")
        queens = [divmod(variable, n) for variable in self.true if variable < n * n]
        return ParsedBoard(self.line, Placement.of_squares(n, queens))

    def _size_if_exported(self) -> int | None:
        """The N whose formula has this many variables, if that board would have N queens."""
        n = bisect_left(range(MAX_FORMULA_SIZE), self.variables, key=variable_count)
        queens = bisect_left(self.true, n * n)
        return n if variable_count(n) == self.variables and queens == n else None


def read_sat_models(context: ReadContext) -> Iterator[Token | ParsedBoard]:
    """Read a SAT solver's output. A model may run over many lines, and ends at a 0 or where the next begins."""
    model: _Model | None = None
    for line, source in context.document:
        text = normalised(source)
        if not re.fullmatch(_LITERALS, text):
            yield from [] if re.match(_COMMENT_OR_TABLE, text) else tokenize([(line, source)], context.size)
            continue
        for literal in re.finditer(r"[-0-9]++", text):
            cell = literal[0]
            if model and cell in ("0", "1", "-1"):
                yield model.answer(context)
                model = None
            if cell != "0":
                model = model or _Model(line)
                model.add(cell, line)
    if model:
        yield model.answer(context)
