"""A solution: the column of each row's queen, top row first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import eq, ge, gt, index, le, lt
from typing import Any, Self, SupportsIndex, overload

from ferz.board import diagram, symmetry
from ferz.board.position import Position, check_on_board
from ferz.board.puzzle import Puzzle
from ferz.board.rules import CLASSIC, Rules
from ferz.board.squares import Square
from ferz.errors import InputError

LONGEST_REPR = 1000
"""The most squares that a `repr` lists."""


def whole_columns(columns: Iterable[SupportsIndex]) -> tuple[int, ...]:
    try:
        return tuple(map(index, columns))
    except TypeError:
        raise InputError("a placement is a sequence of whole numbers: the column of each row, from 0") from None


class Solution(Sequence[int]):
    """An immutable sequence of 0-based columns. It equals, hashes and sorts as the tuple of them does."""

    __slots__ = ("_puzzle", "_runs")
    _runs: tuple[Sequence[int], ...]  # end to end, they are the columns
    _puzzle: Puzzle  # for pictures and checks. Only the solution of a puzzle has it

    def __init__(self, columns: Iterable[SupportsIndex]) -> None:
        self._runs = (whole_columns(columns),)

    @classmethod
    def _from_runs(cls, *runs: Sequence[int]) -> Self:
        """Adopt `runs` without copying them, so that a few ranges can stand for a hundred million queens."""
        solution = cls.__new__(cls)
        solution._runs = runs
        return solution

    def _solving(self, puzzle: Puzzle) -> Self:
        """An equal solution, which remembers the puzzle's given queens and its rules."""
        solution = self._from_runs(*self._runs)
        solution._puzzle = puzzle
        return solution

    def _given_queens(self) -> frozenset[Square]:
        return self._puzzle.queens if hasattr(self, "_puzzle") else frozenset()

    def _rules(self) -> Rules:
        return self._puzzle.rules if hasattr(self, "_puzzle") else CLASSIC

    def images(self) -> "list[Solution]":
        """The different boards that turning and mirroring make of this one, itself included, in order.

        A solution under other rules takes only the turns and mirrors that those keep.

        >>> Solution([2, 0, 3, 1]).images()
        [Solution([1, 3, 0, 2]), Solution([2, 0, 3, 1])]
        """
        return [
            self._image(columns) for columns in sorted(set(symmetry.kept_images(self._permutation(), self._rules())))
        ]

    def canonical(self) -> "Solution":
        """The least of its images. Two solutions are alike under symmetry just when they have the same one."""
        return self._image(symmetry.least_image(self._permutation(), self._rules()))

    def _image(self, columns: tuple[int, ...]) -> "Solution":
        """It has the same rules, but not the given queens."""
        image = Solution._from_runs(columns)
        return image if self._rules().is_classic else image._solving(self._puzzle._with_only((), ()))

    @property
    def symmetry(self) -> str:
        """The smallest turn that leaves it unchanged: "quarter-turn", "half-turn" or "none"."""
        return symmetry.kind_of(self._permutation())

    def _permutation(self) -> tuple[int, ...]:
        columns = tuple(self)
        if sorted(columns) != list(range(len(columns))):
            raise InputError("only a board with one queen in each column can be turned")
        return columns

    def __len__(self) -> int:
        return sum(map(len, self._runs))

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self._runs)

    @overload
    def __getitem__(self, row: int) -> int: ...
    @overload
    def __getitem__(self, row: slice) -> tuple[int, ...]: ...
    def __getitem__(self, row: int | slice) -> int | tuple[int, ...]:
        if isinstance(row, slice):
            rows = range(len(self))[row]
            return tuple(self[each] for each in rows)
        if row < 0:
            row += len(self)
        for run in self._runs:
            if 0 <= row < len(run):
                return run[row]
            row -= len(run)
        raise IndexError("no such row")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __lt__(self, other: Sequence[int]) -> bool:
        return self._compare(lt, other)

    def __le__(self, other: Sequence[int]) -> bool:
        return self._compare(le, other)

    def __gt__(self, other: Sequence[int]) -> bool:
        return self._compare(gt, other)

    def __ge__(self, other: Sequence[int]) -> bool:
        return self._compare(ge, other)

    def _compare(self, ordering: Callable[[Any, Any], bool], other: Sequence[int]) -> bool:
        if not isinstance(other, Solution | tuple | list):
            return NotImplemented  # type: ignore[no-any-return]
        return ordering(tuple(self), tuple(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        if len(self) > LONGEST_REPR:
            return f"<Solution of {len(self):,} queens>"
        return f"Solution({list(self)})"

    def __str__(self) -> str:
        if not 0 < len(self) <= diagram.MAX_N:
            return repr(self)
        self._check_on_board()
        return diagram.as_text(Position.of_columns(self, rules=self._rules()))

    def _repr_svg_(self) -> str | None:
        from ferz.pictures.svg import for_notebook

        if not self:
            return None
        self._check_on_board()
        return for_notebook(Position.of_columns(self, rules=self._rules()), self._given_queens())

    def _check_on_board(self) -> None:
        # A caller's columns are always held as a tuple. Other runs are ferz's own, and may be too long to read.
        for run in self._runs:
            if isinstance(run, tuple):
                check_on_board(run, len(self))
