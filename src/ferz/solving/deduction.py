"""What shows without a search: the queens that are forced, and why some puzzles are impossible.

Each row needs a column and two diagonals to itself, and each column a row and two diagonals. Lines are *crowded* if
their open squares lie on too few lines of another direction for that. It is the one kind of impossible board that
defeats both backtracking and SAT. A *loose* line has so many open squares that it is not worth checking.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ferz.board.remainder import Remainder
from ferz.board.squares import Line, Square, line_numbers, square_name
from ferz.solving.bitmask import lowest_bit
from ferz.solving.forcing import SPARSE_SQUARES_PER_ROW, OpenBoard, add_forced_queens
from ferz.watch import check_is_wanted
from ferz.wording import counted, first_few

_LISTED_PER_CLOSED_SQUARE = 5
_MAX_ATTACKED_SQUARES = 200_000  # that count as closed: enough to list every square of 1,000 free rows

_MATCHINGS = (
    ("row", "column"),
    ("row", "rising"),
    ("row", "falling"),
    ("column", "row"),
    ("column", "rising"),
    ("column", "falling"),
)
"""Each line of the first direction needs one of the second to itself."""


class Impossible(Exception):
    """The puzzle has no solution, for the reason that is the message."""


class Deductions(NamedTuple):
    """A board with all its forced queens."""

    board: OpenBoard
    squares_of: dict[Line, list[Square]]
    """The open squares of each row and column with no queen. Loose lines are left out."""

    @property
    def lists_every_line(self) -> bool:
        return len(self.squares_of) == 2 * len(self.board)

    @property
    def is_sparse(self) -> bool:
        return self.lists_every_line and len(self.squares()) <= SPARSE_SQUARES_PER_ROW * len(self.board)

    def squares(self) -> list[Square]:
        """The open squares of the listed rows."""
        return [square for (direction, _), line in self.squares_of.items() if direction == "row" for square in line]


def deduce(remainder: Remainder) -> Deductions:
    """Place the forced queens, and check that the other lines can be matched. Raise `Impossible` if either fails."""
    if remainder.clash:
        raise Impossible(remainder.clash)
    board = OpenBoard(remainder)
    closed_line = add_forced_queens(board)
    if closed_line:
        direction, number = closed_line
        raise Impossible(_plainest_reason(board, f"{direction} {number + 1} has no free square"))
    deductions = _list_tight_lines(board)
    crowding = _crowding_reason(deductions)
    if crowding:
        raise Impossible(_plainest_reason(board, crowding))
    return deductions


def _list_tight_lines(board: OpenBoard) -> Deductions:
    max_squares = _max_squares_of_a_tight_line(board)
    squares_of = {}
    for line in board.lines():
        squares = list(islice(board.open_squares(line), max_squares + 1))
        if len(squares) <= max_squares:
            squares_of[line] = squares
    return Deductions(board, squares_of)


def _max_squares_of_a_tight_line(board: OpenBoard) -> int:
    """How many open squares a line may have and be listed. To crowd looser ones, more squares would have to close."""
    puzzle = board.remainder.puzzle
    queens = len(puzzle.queens) + len(board.added)
    attacked = 2 * queens * len(board)  # at most, since a queen's diagonals cross a row twice
    closed = len(puzzle.blocked) + min(attacked, _MAX_ATTACKED_SQUARES)
    return _LISTED_PER_CLOSED_SQUARE * closed // max(1, len(board))


def _crowding_reason(deductions: Deductions) -> str | None:
    """Why there is no solution, if some lines have too few lines of another direction between them."""
    crowds = {}
    for direction, across in _MATCHINGS:
        lines = [line for line in deductions.squares_of if line[0] == direction]
        masks = _masks((deductions.squares_of[line] for line in lines), across)
        crowded = crowded_rows(masks)
        if crowded:
            crowds[direction, across] = [lines[at] for at in crowded]
    if not crowds:
        return None
    direction, across = min(crowds, key=lambda matching: len(crowds[matching]))  # the easiest to check
    crowd = crowds[direction, across]
    numbers = first_few((number + 1 for _, number in crowd), len(crowd))
    return f"the {len(crowd)} {direction}s {numbers} have free squares {_only(len(crowd) - 1, across)}"


def _only(lines: int, direction: str) -> str:
    if direction == "rising":
        return f"on only {counted(lines, 'rising diagonal')} (/)"
    if direction == "falling":
        return f"on only {counted(lines, 'falling diagonal')} (\\)"
    return f"in only {counted(lines, direction)}"


def _masks(lines: Iterable[Sequence[Square]], across: str) -> list[int]:
    """For the squares of each line, a bit for each line in the direction `across` that they are on."""
    place_of: dict[int, int] = {}  # handed out as the lines are met, so a huge board does not make huge masks
    masks = []
    for squares in lines:
        check_is_wanted()
        rows, columns = zip(*squares, strict=True)
        mask = 0
        for number in line_numbers(across, rows, columns):
            mask |= 1 << place_of.setdefault(number, len(place_of))
        masks.append(mask)
    return masks


def _plainest_reason(board: OpenBoard, fault: str) -> str:
    """The reason that is easiest to check: one that needs no forced queen, or else those queens and then `fault`."""
    if not board.added:
        return fault
    remainder = board.remainder
    at_a_glance = remainder.unsolvable_reason or _crowding_reason(_list_tight_lines(OpenBoard(remainder)))
    if at_a_glance:
        return at_a_glance
    names = first_few((square_name(remainder.puzzle.n, queen) for queen in board.added), len(board.added))
    forced = "a queen is forced" if len(board.added) == 1 else "queens are forced in turn"
    return f"{forced} on {names}, and then {fault}"


def crowded_rows(open_picks: Sequence[int]) -> list[int]:
    """Some rows that have, between them, fewer open columns than they are many; or none, if each can have its own.

    Each row in turn is given a column, moving earlier rows aside as needed. If that fails, the rows that were asked
    to move are the crowded ones (Hall's theorem).
    """
    matching = Matching(open_picks)
    for row in range(len(open_picks)):
        check_is_wanted()
        crowded = matching.add(row)
        if crowded:
            return sorted(crowded)
    return []


class Matching:
    """Rows that each have a column of their own. A column is a single bit here, and several are a mask."""

    def __init__(self, open_picks: Sequence[int]) -> None:
        self._open_picks = open_picks
        self.row_of: dict[int, int] = {}
        self._column_of: dict[int, int] = {}
        self._taken = 0

    def add(self, new_row: int) -> list[int]:
        """Find the row a column. If there is none to be had, return the rows that compete with it, and itself."""
        asked = [new_row]  # it grows during the loop, which makes the search breadth-first
        wanted = 0
        wanted_by: dict[int, int] = {}
        for row in asked:
            vacant = self._open_picks[row] & ~self._taken
            if vacant:
                self._move(row, lowest_bit(vacant), wanted_by)
                return []
            newly_wanted = self._open_picks[row] & ~wanted
            wanted |= newly_wanted
            while newly_wanted:
                column = newly_wanted & -newly_wanted  # `lowest_bit`, without a call in the innermost loop
                newly_wanted ^= column
                wanted_by[column] = row
                asked.append(self.row_of[column])
        return asked

    def _move(self, row: int, column: int, wanted_by: dict[int, int]) -> None:
        """Move a row to a vacant column, the row that wanted its old one to that, and so on back to the new row."""
        self._taken |= column
        while True:
            vacated = self._column_of.get(row)
            self._column_of[row] = column
            self.row_of[column] = row
            if vacated is None:
                return
            column = vacated
            row = wanted_by[vacated]
