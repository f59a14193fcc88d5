"""A SAT solver's models. Variable 1 + row * N + col is true where there is a queen."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from math import isqrt

from ferz.board.placement import Placement
from ferz.notation.answer import Answer, UnreadableError, failed, quoted, unreadable
from ferz.notation.context import Context
from ferz.notation.exports import clauses
from ferz.notation.tokens.entry import Entry
from ferz.notation.tokens.spelling import plain
from ferz.notation.tokens.tokenizer import entries

_LITERALS = r"(?:v )?\[?[-0-9 ,\t]*[0-9][ ,\t]*+\]?"
_COMMENT_OR_TABLE = r"c(?! unknown)(?: |$)|[|]"  # MiniSat shows its progress in a table


class _Model:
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

    def answer(self, context: Context) -> Answer:
        """Many encodings have variables of their own after the board's. Unless it is ferz's, --size must say where."""
        if self.error:
            return failed(self.line, self.error)
        side = isqrt(self.variables)
        is_square = side * side == self.variables
        n = context.size
        if is_square and (len(self.true) == side or (n and n > side)):
            n = side
        n = n or self._size_if_exported()
        if not n or n > side:
            readings = f"this model has {self.variables:,} variables, {len(self.true):,} of them true"
            return unreadable(self.line, f"{readings}; say with --size N that the first N × N are the board")
        queens = [divmod(variable, n) for variable in self.true if variable < n * n]
        return Answer(self.line, Placement.of_squares(n, queens))

    def _size_if_exported(self) -> int | None:
        """The N whose formula has this many variables, if that board would have N queens."""
        n = bisect_left(range(clauses.LARGEST), self.variables, key=clauses.variable_count)
        queens = bisect_left(self.true, n * n)
        return n if clauses.variable_count(n) == self.variables and queens == n else None


def read_sat_models(context: Context) -> Iterator[Entry | Answer]:
    """A model ends at a 0, or where the next begins. It may run over many lines."""
    model: _Model | None = None
    for line, source in context.document:
        text = plain(source)
        if not re.fullmatch(_LITERALS, text):
            yield from [] if re.match(_COMMENT_OR_TABLE, text) else entries([(line, source)], context.size)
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
