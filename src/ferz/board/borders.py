"""The borders between a level's regions, and their drawing as text. The first square of a region has its label:

+-------+---+
|A.   Q |B. |
+---+   +   +
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Protocol

from ferz.board.rules import Regions
from ferz.board.squares import Square


class Mark(Protocol):
    """What stands on a square."""

    @property
    def plain(self) -> str: ...

    @property
    def glyph(self) -> str: ...


def label_at(regions: Regions, square: Square) -> str | None:
    """None off the board."""
    row, col = square
    return regions[row][col] if 0 <= row < len(regions) and 0 <= col < len(regions) else None


def numbers_of(regions: Regions) -> dict[str, int]:
    """For each label, a number from 0, in the order in which they first come."""
    labels = dict.fromkeys(label for row in regions for label in row)
    return {label: number for number, label in enumerate(labels)}


def has_border_above(regions: Regions, row: int, col: int) -> bool:
    return label_at(regions, (row - 1, col)) != label_at(regions, (row, col))


def has_border_left(regions: Regions, row: int, col: int) -> bool:
    return label_at(regions, (row, col - 1)) != label_at(regions, (row, col))


def neighbours(square: Square) -> list[Square]:
    """The squares that share a side with this one. Some may be off the board."""
    row, col = square
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]


def labelled_squares(regions: Regions) -> Iterator[Square]:
    """The first square of each region, or of each of its pieces if it has several."""
    seen: set[Square] = set()
    for first in product(range(len(regions)), range(len(regions))):
        if first in seen:
            continue
        yield first
        piece = [first]  # it grows during the loop
        for square in piece:
            for other in neighbours(square):
                if other not in seen and label_at(regions, other) == label_at(regions, first):
                    seen.add(other)
                    piece.append(other)


class BorderedBoard:
    """Draws a level in ASCII, a line at a time. A subclass may add colour."""

    ACROSS = "-"
    DOWN = "|"

    def __init__(self, regions: Regions) -> None:
        self.regions = regions
        self._labelled = set(labelled_squares(regions))
        self._label_width = max(len(label) for row in regions for label in row)
        self.cell_width = 2 * self._label_width + 1

    def line_above(self, row: int) -> str:
        """Row N gives the lower edge of the board."""
        pieces = []
        for col in range(len(self.regions)):
            is_border = has_border_above(self.regions, row, col)
            side = self.ACROSS * self.cell_width if is_border else self.inside((row, col), " " * self.cell_width)
            pieces += [self._corner(row, col), side]
        return "".join([*pieces, self._corner(row, len(self.regions))])

    def line_of(self, row: int, marks: Sequence[Mark]) -> str:
        pieces = []
        for col, mark in enumerate(marks):
            square = row, col
            label = self.regions[row][col] if square in self._labelled else ""
            side = self.DOWN if has_border_left(self.regions, row, col) else self.inside(square, " ")
            left, right = label.ljust(self._label_width), " " * self._label_width
            pieces += [side, self.inside(square, left), self.mark(square, mark), self.inside(square, right)]
        return "".join([*pieces, self.DOWN])

    def _corner(self, row: int, col: int) -> str:
        """What stands at a square's top left corner."""
        up, down = has_border_left(self.regions, row - 1, col), has_border_left(self.regions, row, col)
        left, right = has_border_above(self.regions, row, col - 1), has_border_above(self.regions, row, col)
        return self.junction(up, down, left, right) if up or down or left or right else self.inside((row, col), " ")

    def junction(self, up: bool, down: bool, left: bool, right: bool) -> str:
        """Where borders go off in these directions."""
        if not (up or down):
            return self.ACROSS
        return "+" if left or right else self.DOWN

    def inside(self, square: Square, text: str) -> str:
        """Some text that lies within a square's region."""
        return text

    def mark(self, square: Square, mark: Mark) -> str:
        return mark.plain
