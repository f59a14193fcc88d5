"""A placement: queens on a board, legal or not."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from ferz.board import diagram
from ferz.board.position import Position, check_on_board
from ferz.board.puzzle import MAX_SEARCH_N, Puzzle
from ferz.board.rules import CLASSIC
from ferz.board.solution import LONGEST_REPR, Solution, whole_columns
from ferz.board.squares import AnySquare
from ferz.errors import InputError


class Placement(Position):
    """Any queens on an `n` by `n` board, which may have `blocked` squares. `Placement.of` makes one.

    Queen `i` is on `(rows[i], columns[i])`, from 0, and `queens` gives those pairs. Two placements are equal if they
    show the same board, in whatever order they hold its queens.

    >>> print(Placement.of([1, 2, 0]).with_squares(blocked=["c1"]))
    3  . Q .
    2  . . Q
    1  Q . #
       a b c
    """

    @classmethod
    def of(cls, board: "Placement | Puzzle | Iterable[SupportsIndex]") -> "Placement":
        """A placement as it is, a puzzle's given queens and blocked squares, or the 0-based column of each row."""
        if isinstance(board, Placement):
            return board
        if isinstance(board, Puzzle):
            return cls.of_squares(board.n, board.queens, board.blocked, board.rules)
        rules = board._rules() if isinstance(board, Solution) else CLASSIC
        return cls.of_columns(_checked_columns(board), rules=rules)

    def with_squares(self, queens: Iterable[AnySquare] = (), blocked: Iterable[AnySquare] = ()) -> "Placement":
        """This placement with more queens and blocked squares, each a `(row, col)` or a chess name such as "b4"."""
        added = Puzzle(self.n, queens=queens, blocked=blocked)
        if added.is_plain:
            return self
        return self.of(self.as_puzzle()._with_more(added.queens, added.blocked))

    def as_puzzle(self) -> Puzzle:
        """The puzzle in which these queens are given."""
        if len(self.rows) > MAX_SEARCH_N:
            raise InputError(f"a puzzle may have at most {MAX_SEARCH_N:,} given queens")
        return Puzzle(self.n, queens=self.queens, blocked=self.blocked, rules=self.rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Placement):
            return NotImplemented
        is_the_same_board = (self.n, self.rules, self.blocked) == (other.n, other.rules, other.blocked)
        return is_the_same_board and sorted(self.queens) == sorted(other.queens)

    def __hash__(self) -> int:
        return hash((self.n, frozenset(self.queens), self.blocked))

    def __repr__(self) -> str:
        if len(self.rows) + len(self.blocked) > LONGEST_REPR:
            return f"<Placement of size {self.n:,}: {len(self.rows):,} queens, {len(self.blocked):,} blocked>"
        arguments = f"{self.n}, rows={list(self.rows)}, columns={list(self.columns)}"
        if self.blocked:
            arguments += f", blocked=frozenset({sorted(self.blocked)})"
        if not self.rules.is_classic:
            arguments += f", rules={self.rules!r}"
        return f"Placement({arguments})"

    def __str__(self) -> str:
        if self.n > diagram.MAX_N:
            return repr(self)
        return diagram.as_text(self)

    def _repr_svg_(self) -> str:
        from ferz.pictures.svg import for_notebook

        return for_notebook(self, frozenset())


def _checked_columns(given: Iterable[SupportsIndex]) -> Sequence[int]:
    if isinstance(given, Solution) and len(given) > 0:  # it may be huge, so it is not copied
        given._check_on_board()
        return given
    columns = whole_columns(given)
    if not columns:
        raise InputError("the placement is empty")
    check_on_board(columns, len(columns))
    return columns


Board = Iterable[SupportsIndex] | Puzzle | Placement
"""Anything with queens on it. A sequence is the column of each row, from 0."""
