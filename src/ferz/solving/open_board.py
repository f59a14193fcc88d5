"""A puzzle's open squares, line by line, as more queens are put on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, product, repeat

from ferz.board.lines import Line, falling, rising
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.squares import Square

FEW_SQUARES_A_ROW = 32
"""A board with no more open squares than this in the average row is sparse. Local search is poor at those."""


def is_blocked_sparse(puzzle: Puzzle) -> bool:
    """Whether the blocked squares alone make the board sparse. This looks at no square."""
    unblocked = puzzle.n**2 - len(puzzle.blocked)
    return unblocked <= FEW_SQUARES_A_ROW * puzzle.n


class OpenBoard:
    """It lists the squares only of a sparse board, so it takes any size. The given queens must not clash.

    A `line` here is a free row or a free column. Its *crossings* are the columns or rows where it may be open.
    """

    def __init__(self, remainder: Remainder) -> None:
        puzzle = remainder.puzzle
        self.remainder = remainder
        self.added: list[Square] = []
        """The queens that were not given, in the order that they came."""
        self._blocked = puzzle.blocked
        self._taken_rows: set[int] = set()
        self._taken_columns: set[int] = set()
        self._taken_rising = {rising(*queen) for queen in puzzle.queens}
        self._taken_falling = {falling(*queen) for queen in puzzle.queens}
        self._unblocked = _unblocked_crossings(remainder) if is_blocked_sparse(puzzle) else None

    def __len__(self) -> int:
        """The number of rows with no queen."""
        return len(self.remainder) - len(self.added)

    def lines(self) -> Iterator[Line]:
        """The rows, and then the columns, that have no queen when their turn comes."""
        for row in self.remainder.rows:
            if row not in self._taken_rows:
                yield "row", row
        for col in self.remainder.columns:
            if col not in self._taken_columns:
                yield "column", col

    def add(self, queen: Square) -> None:
        row, col = queen
        self.added.append(queen)
        self._taken_rows.add(row)
        self._taken_columns.add(col)
        self._taken_rising.add(rising(row, col))
        self._taken_falling.add(falling(row, col))

    def is_open(self, square: Square) -> bool:
        """Whether a queen may stand on a square of the remainder."""
        row, col = square
        return not (
            row in self._taken_rows
            or col in self._taken_columns
            or rising(row, col) in self._taken_rising
            or falling(row, col) in self._taken_falling
            or square in self._blocked
        )

    def crossings(self, line: Line) -> Sequence[int]:
        """They stay the same as queens are added."""
        if self._unblocked is not None:
            return self._unblocked[line]
        direction, _ = line
        return self.remainder.columns if direction == "row" else self.remainder.rows

    def open_squares(self, line: Line) -> Iterator[Square]:
        direction, number = line
        if direction == "row":
            return filter(self.is_open, zip(repeat(number), self.crossings(line)))
        return filter(self.is_open, zip(self.crossings(line), repeat(number)))

    def complete(self, last_queens: Iterable[Square]) -> list[int]:
        """The column of every row, given a queen for each row that has none."""
        column_of = self.remainder.given | dict(self.added) | dict(last_queens)
        return [column_of[row] for row in range(self.remainder.puzzle.n)]

    def as_remainder(self) -> Remainder:
        """That of the puzzle in which the added queens are given too."""
        if not self.added:
            return self.remainder
        puzzle = self.remainder.puzzle
        return Remainder(Puzzle(puzzle.n, queens=[*puzzle.queens, *self.added], blocked=puzzle.blocked))


def _unblocked_crossings(remainder: Remainder) -> dict[Line, list[int]]:
    is_blocked = remainder.puzzle.blocked.__contains__
    crossings = defaultdict(list)
    for row, col in filterfalse(is_blocked, product(remainder.rows, remainder.columns)):
        crossings["row", row].append(col)
        crossings["column", col].append(row)
    return crossings
