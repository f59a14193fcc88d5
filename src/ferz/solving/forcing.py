"""Placing forced queens: a row or column with one open square left must have its queen there."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, product, repeat

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.squares import Line, Square, falling, rising
from ferz.watch import check_is_wanted

SPARSE_SQUARES_PER_ROW = 32
"""A board with no more open squares than this in the average row is sparse. Local search is poor at those."""


def is_sparse_by_blocks(puzzle: Puzzle) -> bool:
    """Whether the blocked squares alone make the board sparse. This looks at no square."""
    unblocked = puzzle.n**2 - len(puzzle.blocked)
    return unblocked <= SPARSE_SQUARES_PER_ROW * puzzle.n


class OpenBoard:
    """A puzzle's open squares, line by line, as more queens are put on it. The given queens must not clash.

    It stores the squares only of a sparse board, so it takes any size.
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
        self._unblocked = _unblocked_crossings(remainder) if is_sparse_by_blocks(puzzle) else None

    def __len__(self) -> int:
        """The number of rows with no queen."""
        return len(self.remainder) - len(self.added)

    def lines(self) -> Iterator[Line]:
        """The rows, and then the columns, that have no queen when their turn comes."""
        for row in self.remainder.rows:
            if row not in self._taken_rows:
                check_is_wanted()
                yield "row", row
        for col in self.remainder.columns:
            if col not in self._taken_columns:
                check_is_wanted()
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
        """The columns where a row may be open, or the rows where a column may. Adding a queen changes none."""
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
        """The remainder of the puzzle in which the added queens are given too."""
        if not self.added:
            return self.remainder
        puzzle = self.remainder.puzzle
        return Remainder(puzzle._with_only([*puzzle.queens, *self.added], puzzle.blocked))


def _unblocked_crossings(remainder: Remainder) -> dict[Line, list[int]]:
    is_blocked = remainder.puzzle.blocked.__contains__
    crossings = defaultdict(list)
    for row, col in filterfalse(is_blocked, product(remainder.rows, remainder.columns)):
        crossings["row", row].append(col)
        crossings["column", col].append(row)
    return crossings


def add_forced_queens(board: OpenBoard) -> Line | None:
    """Add queens until none is forced. If that leaves a line with no open square, stop and return it."""
    scanner = _LineScanner(board)
    while True:
        queens_before = len(board.added)
        for line in board.lines():
            squares = scanner.first_two(line)
            if not squares:
                return line
            if len(squares) == 1:
                board.add(squares[0])
        if len(board.added) == queens_before:
            return None


class _LineScanner:
    """Remembers where each line's first two open squares were.

    A closed square never opens again, so each scan goes on from there, and all the scans of a line walk it once.
    """

    def __init__(self, board: OpenBoard) -> None:
        n = board.remainder.puzzle.n
        self._board = board
        # Places among the line's crossings.
        self._first = {"row": array("i", [0]) * n, "column": array("i", [0]) * n}
        self._second = {"row": array("i", [1]) * n, "column": array("i", [1]) * n}

    def first_two(self, line: Line) -> list[Square]:
        """The line's first two open squares, or as many as it has."""
        direction, number = line
        crossings = self._board.crossings(line)
        first, second = self._first[direction], self._second[direction]
        found: list[Square] = []
        at = first[number]
        while at < len(crossings):
            square = (number, crossings[at]) if direction == "row" else (crossings[at], number)
            if self._board.is_open(square):
                found.append(square)
                if len(found) == 2:
                    second[number] = at
                    break
                first[number] = at
            at = max(at + 1, second[number])  # those between the two were closed already
        return found
