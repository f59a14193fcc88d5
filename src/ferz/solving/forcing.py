"""Placing forced queens: a row or column with one open square left must have its queen there."""

from array import array

from ferz.board.lines import Line
from ferz.board.squares import Square
from ferz.solving.open_board import OpenBoard


def add_forced_queens(board: OpenBoard) -> Line | None:
    """Add queens until none is forced. If that leaves a line with no open square, stop and return it."""
    lookout = _Lookout(board)
    while True:
        queens_before = len(board.added)
        for line in board.lines():
            squares = lookout.first_two(line)
            if not squares:
                return line
            if len(squares) == 1:
                board.add(squares[0])
        if len(board.added) == queens_before:
            return None


class _Lookout:
    """Remembers where each line's first two open squares were.

    A closed square never opens again, so each look goes on from there, and all the looks at a line walk it once.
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
