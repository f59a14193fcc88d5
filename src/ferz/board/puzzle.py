"""A puzzle: a size, rules, given queens and blocked squares. The checks of callers' numbers are here too."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import index
from typing import Any, SupportsIndex

from ferz.board import diagram
from ferz.board.position import Position
from ferz.board.rules import AnyRegions, Rules, checked_rules
from ferz.board.squares import AnySquare, Square, square_on
from ferz.errors import InputError

MAX_SIZE = 100_000_000
MAX_SEARCH_N = 1_000_000
"""The most rows, free or not, of a board to search."""

SquaresOrMask = Iterable[AnySquare | Iterable[bool]]


def whole_number(value: object, what: str) -> int:
    """`value` as a plain int. A NumPy integer will do, and a bool will not. `what` names it in the error."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        try:
            return index(value)
        except TypeError:  # every NumPy array has `__index__`, but only a lone integer honours it
            pass
    raise InputError(f"{what} must be a whole number, not {value!r}")


def non_negative(number: SupportsIndex, what: str) -> int:
    """`number` as a plain int, if it is 0 or more. `what` names it in the error."""
    refusal = InputError(f"{what} must be a whole number from 0 up, not {number!r}")
    try:
        whole = index(number)
    except TypeError:
        raise refusal from None
    if whole < 0:
        raise refusal
    return whole


def checked_size(n: SupportsIndex) -> int:
    """`n` as a plain int, if it can be the size of a board."""
    n = whole_number(n, "the size")
    if n < 1:
        raise InputError(f"the size must be at least 1, not {n}")
    if n > MAX_SIZE:
        raise InputError(f"the size must be at most {MAX_SIZE:,}")
    return n


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """An `n` by `n` board. A square is a 0-based `(row, col)` or a chess name such as "b4".

    `queens` and `blocked` are each a list of squares, or a mask: `n` rows of `n` booleans, true on those squares.
    The given queens need not be legal: a puzzle whose queens attack each other has no solution.

    `rules` is one of `RULES`. `regions` makes it a level: `n` rows, with the label of each square's region.
    """

    n: int
    queens: frozenset[Square]
    blocked: frozenset[Square]
    rules: Rules

    def __init__(
        self,
        n: SupportsIndex,
        *,
        queens: SquaresOrMask = (),
        blocked: SquaresOrMask = (),
        rules: Rules | str | None = None,
        regions: AnyRegions | None = None,
    ) -> None:
        n = checked_size(n)
        # The class is frozen, so plain assignment would raise.
        object.__setattr__(self, "n", n)
        object.__setattr__(self, "rules", checked_rules(n, rules, regions))
        object.__setattr__(self, "queens", _checked_squares(n, queens, "queens"))
        object.__setattr__(self, "blocked", _checked_squares(n, blocked, "blocked"))

    @property
    def is_plain(self) -> bool:
        """Whether it is the classic empty board: nothing given, nothing blocked and no other rules."""
        return self.rules.is_classic and not self._has_clues

    @property
    def _has_clues(self) -> bool:
        return bool(self.queens or self.blocked)

    def _with_only(self, queens: SquaresOrMask = (), blocked: SquaresOrMask = ()) -> "Puzzle":
        """This board and its rules, with other clues. Making a `Puzzle` of the fields would lose the rules."""
        return Puzzle(self.n, queens=queens, blocked=blocked, rules=self.rules)

    def _with_more(self, queens: SquaresOrMask = (), blocked: SquaresOrMask = ()) -> "Puzzle":
        added = self._with_only(queens, blocked)
        return self._with_only(self.queens | added.queens, self.blocked | added.blocked)

    def __repr__(self) -> str:
        arguments = [str(self.n)]
        if self.queens:
            arguments.append(f"queens={sorted(self.queens)}")
        if self.blocked:
            arguments.append(f"blocked={sorted(self.blocked)}")
        arguments += [f"{name}={value!r}" for name, value in self.rules.as_json().items()]
        return f"Puzzle({', '.join(arguments)})"

    def __str__(self) -> str:
        if self.n > diagram.MAX_N:
            return repr(self)
        return diagram.as_text(self._position())

    def _repr_svg_(self) -> str:
        from ferz.pictures.svg import for_notebook

        return for_notebook(self._position(), self.queens)

    def _position(self) -> Position:
        return Position.of_squares(self.n, self.queens, self.blocked, self.rules)

    def _filled(self, columns: Sequence[int]) -> Position:
        """This board with a queen in each row."""
        return Position.of_columns(columns, self.blocked, self.rules)


def _checked_squares(n: int, squares: SquaresOrMask, argument: str) -> frozenset[Square]:
    if isinstance(squares, str):
        raise InputError(f"{argument} takes a list of squares, such as [{squares!r}]")
    try:
        items: list[Any] = list(squares)
    except TypeError:
        raise InputError(f"{argument} takes a list of squares, such as ['b4'], not {squares!r}") from None
    if not (items and _are_booleans(items[0])):
        return frozenset(square_on(n, square) for square in items)
    if len(items) != n or not all(_are_booleans(row) and len(row) == n for row in items):
        raise InputError(f"as a mask, {argument} must have {n} rows of {n} booleans")
    return frozenset((row, col) for row, flags in enumerate(items) for col, flag in enumerate(flags) if flag)


def _are_booleans(row: object) -> bool:
    """Whether `row` holds booleans. It goes by the name of their type, so as to know NumPy's without importing it."""
    return isinstance(row, Collection) and len(row) > 0 and all(type(each).__name__ == "bool" for each in row)


def as_puzzle(board: SupportsIndex | Puzzle, rules: str | None = None) -> Puzzle:
    """A puzzle as it is, or the empty board of a size. It takes the `rules`, unless it has others."""
    if not isinstance(board, Puzzle):
        return Puzzle(board, rules=rules)
    if rules is None or rules == board.rules.name:
        return board
    if not board.rules.is_classic:
        raise InputError(f"the puzzle has the rules {board.rules}, but {rules} was asked for; keep one")
    return Puzzle(board.n, queens=board.queens, blocked=board.blocked, rules=rules)
