"""What shows without a search: the queens that are forced, and why some puzzles are impossible."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ferz.board.lines import Line, line_numbers
from ferz.board.remainder import Remainder
from ferz.board.squares import Square, square_name
from ferz.solving.forcing import add_forced_queens
from ferz.solving.matching import crowded_rows
from ferz.solving.open_board import FEW_SQUARES_A_ROW, OpenBoard
from ferz.wording import counted, first_few

_LISTED_A_CLOSED_SQUARE = 5
_MOST_ATTACKED_SQUARES = 200_000  # that count as closed: enough to list every square of 1,000 free rows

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


class Deduced(NamedTuple):
    """A board with all its forced queens."""

    board: OpenBoard
    squares_of: dict[Line, list[Square]]
    """The open squares of each row and column with no queen. Loose lines are left out."""

    @property
    def lists_every_line(self) -> bool:
        return len(self.squares_of) == 2 * len(self.board)

    @property
    def is_sparse(self) -> bool:
        return self.lists_every_line and len(self.squares()) <= FEW_SQUARES_A_ROW * len(self.board)

    def squares(self) -> list[Square]:
        """Those of the listed rows."""
        return [square for (direction, _), line in self.squares_of.items() if direction == "row" for square in line]


def deduce(remainder: Remainder) -> Deduced:
    """Place the forced queens, and check that the other lines can be matched. Raise `Impossible` if either fails."""
    if remainder.clash:
        raise Impossible(remainder.clash)
    board = OpenBoard(remainder)
    closed_line = add_forced_queens(board)
    if closed_line:
        direction, number = closed_line
        raise Impossible(_plainest_reason(board, f"{direction} {number + 1} has no free square"))
    deduced = _listed(board)
    crowding = _crowding(deduced)
    if crowding:
        raise Impossible(_plainest_reason(board, crowding))
    return deduced


def _listed(board: OpenBoard) -> Deduced:
    most_a_line = _most_squares_of_a_tight_line(board)
    squares_of = {}
    for line in board.lines():
        squares = list(islice(board.open_squares(line), most_a_line + 1))
        if len(squares) <= most_a_line:
            squares_of[line] = squares
    return Deduced(board, squares_of)


def _most_squares_of_a_tight_line(board: OpenBoard) -> int:
    """Looser lines are not worth listing: it takes more closed squares than the board has to crowd them."""
    puzzle = board.remainder.puzzle
    queens = len(puzzle.queens) + len(board.added)
    attacked = 2 * queens * len(board)  # at most, since a queen's diagonals cross a row twice
    closed = len(puzzle.blocked) + min(attacked, _MOST_ATTACKED_SQUARES)
    return _LISTED_A_CLOSED_SQUARE * closed // max(1, len(board))


def _crowding(deduced: Deduced) -> str | None:
    """Why there is no solution, if some lines have too few lines of another direction between them."""
    crowds = {}
    for direction, across in _MATCHINGS:
        lines = [line for line in deduced.squares_of if line[0] == direction]
        masks = _masks((deduced.squares_of[line] for line in lines), across)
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
        rows, columns = zip(*squares, strict=True)
        mask = 0
        for number in line_numbers(across, rows, columns):
            mask |= 1 << place_of.setdefault(number, len(place_of))
        masks.append(mask)
    return masks


def _plainest_reason(board: OpenBoard, fault: str) -> str:
    """`fault` is what is wrong once the forced queens stand. A reason that needs none of them is easier to check."""
    if not board.added:
        return fault
    remainder = board.remainder
    at_a_glance = remainder.obstacle or _crowding(_listed(OpenBoard(remainder)))
    if at_a_glance:
        return at_a_glance
    names = first_few((square_name(remainder.puzzle.n, queen) for queen in board.added), len(board.added))
    forced = "a queen is forced" if len(board.added) == 1 else "queens are forced in turn"
    return f"{forced} on {names}, and then {fault}"
