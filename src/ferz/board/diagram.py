"""A scene, which is what any picture of a board shows, and its diagram in plain text.

A diagram has a mark for each square, and coordinates. Here are two queens that attack each other, and a blocked square:

    3  Q - Q
    2  . . .
    1  . . #
       a b c
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ferz.board import borders
from ferz.board.position import Attack, Position, attacks
from ferz.board.rules import Group
from ferz.board.squares import DIRECTIONS, Square, file_name

MAX_N = 1000
"""The largest board that is drawn as text."""


class Scene:
    """A position, and what to point out in it.

    `show_attacks` marks every attacked square. `focus` is the square that a search is looking at, `refused` says
    whether it turned that square down, and `attacker` because of which queen. `given` are the queens that came with
    the puzzle.
    """

    def __init__(
        self,
        position: Position,
        show_attacks: bool = False,
        *,
        given: frozenset[Square] = frozenset(),
        focus: Square | None = None,
        refused: bool = False,
        attacker: Square | None = None,
    ) -> None:
        self.position = position
        self.n = position.n
        self.rules = position.rules
        self.blocked = position.blocked
        self.given = given
        self.show_attacks = show_attacks
        self.focus = focus
        self.refused = refused
        self.attacker = attacker

    @cached_property
    def queens(self) -> frozenset[Square]:
        return frozenset(self.position.queens)

    @cached_property
    def conflicts(self) -> list[Attack]:
        """The attacks to draw. Those between neighbours on a line cover all the others."""
        return list(attacks(self.position, neighbours_only=True))

    @cached_property
    def in_trouble(self) -> set[Square]:
        """The queens that are attacked, or stand on a blocked square."""
        queens = set(self.queens & self.blocked)
        for attack in self.conflicts:
            queens.add(attack.first)
            queens.add(attack.second)
        return queens

    @cached_property
    def _occupied_groups(self) -> set[Group]:
        return {group for queen in self.queens for group in self.rules.groups_at(self.n, queen)}

    def shows_attacked(self, square: Square) -> bool:
        """Whether the square is to be marked as attacked."""
        if not self.show_attacks or square in self.queens or square in self.blocked:
            return False
        return not self._occupied_groups.isdisjoint(self.rules.groups_at(self.n, square))


class SquareMark(NamedTuple):
    """What a square of a diagram shows."""

    meaning: str
    plain: str  # in ASCII
    glyph: str  # on a terminal with colour


EMPTY = SquareMark("empty", ".", "·")
QUEEN = SquareMark("queen", "Q", "♛")
QUEEN_IN_TROUBLE = SquareMark("queen in trouble", "Q", "♛")
QUEEN_JUST_PLACED = SquareMark("queen just placed", "Q", "♛")
GIVEN_QUEEN = SquareMark("given queen", "G", "G")
ATTACKED = SquareMark("attacked", "+", "•")
BLOCKED = SquareMark("blocked", "#", "#")
REFUSED = SquareMark("refused", "x", "×")
VACATED = SquareMark("vacated", "o", "○")
CANDIDATE = SquareMark("candidate", "?", "?")

RAYS = {
    (0, 1): SquareMark("ray", "-", "─"),
    (1, 0): SquareMark("ray", "!", "┃"),
    (1, 1): SquareMark("ray", "\\", "\u2572"),
    (1, -1): SquareMark("ray", "/", "\u2571"),
}
"""The marks that join a queen to what she attacks, by the rows down and columns across from each to the next."""

EMPTY_MARKS = ATTACKED.plain + "".join(ray.plain + ray.glyph for ray in RAYS.values())
"""Marks that a board with coordinates may have on squares that hold nothing."""


def tally_mark(number: int) -> SquareMark:
    """The mark of a square that shows how many queens attack it. A cell has room for one digit."""
    text = str(number) if number < 10 else ">"
    return SquareMark("tally", text, text)


def draw(scene: Scene, numbered: bool = False, extra: Mapping[Square, SquareMark] | None = None) -> list[str]:
    """The diagram: a line for each row, and one for the files. If `numbered`, both count from 1 at the top left.

    The `extra` marks stand in place of what the scene has on their squares.
    """
    n = scene.n
    if scene.rules.regions:
        return draw_level(scene, borders.BorderedBoard(scene.rules.regions), numbered, extra)
    size = cell_width(n)
    lines = []
    for row, marks in enumerate(rows_of_marks(scene, extra)):
        cells = [mark.plain.rjust(size) for mark in marks]
        lines.append(row_label(n, row, numbered) + "".join(cells))
    lines.append(footer(n, numbered))
    return lines


def draw_level(
    scene: Scene, board: borders.BorderedBoard, numbered: bool, extra: Mapping[Square, SquareMark] | None
) -> list[str]:
    """What `draw` gives for a board with regions."""
    n = scene.n
    lines = []
    for row, marks in enumerate(rows_of_marks(scene, extra)):
        lines += level_row(board, row, marks, numbered)
    return [*lines, *level_footer(board, n, numbered)]


def level_row(board: borders.BorderedBoard, row: int, marks: Sequence[SquareMark], numbered: bool = False) -> list[str]:
    """The line above a row, and the row's own."""
    n = len(marks)
    return [" " * margin_width(n) + board.line_above(row), row_label(n, row, numbered) + board.line_of(row, marks)]


def level_footer(board: borders.BorderedBoard, n: int, numbered: bool = False) -> list[str]:
    margin = " " * margin_width(n)
    labels = column_labels(n, board.cell_width, numbered)
    return [
        margin + board.line_above(n),
        margin + "".join(f" {label:^{board.cell_width}}" for label in labels).rstrip(),
    ]


def as_text(position: Position) -> str:
    """What `print` shows of a board."""
    return "\n".join(draw(Scene(position)))


def solution_row(n: int, row: int, col: int) -> str:
    """The line for a row that has one queen and nothing else."""
    size = cell_width(n)
    empty = EMPTY.plain.rjust(size)
    queen = QUEEN.plain.rjust(size)
    return row_label(n, row) + empty * col + queen + empty * (n - 1 - col)


def footer(n: int, numbered: bool = False) -> str:
    """The line under the board."""
    size = cell_width(n)
    labels = [label.rjust(size) for label in column_labels(n, size, numbered)]
    return " " * margin_width(n) + "".join(labels)


def cell_width(n: int) -> int:
    """The width of a square: the longest file's letters and a space."""
    return len(file_name(n - 1)) + 1


def margin_width(n: int) -> int:
    """The width of the left margin: the longest row number and a space."""
    return len(str(n)) + 1


def row_label(n: int, row: int, numbered: bool = False) -> str:
    """What stands in the margin: the chess rank or, if `numbered`, the row from 1."""
    number = row + 1 if numbered else n - row
    return f"{number} ".rjust(margin_width(n))


def column_labels(n: int, size: int, numbered: bool) -> list[str]:
    """The files' letters or, if `numbered`, as many last digits of the columns from 1 as fit in cells of `size`."""
    if numbered:
        digits = size - 1
        return [str(col + 1)[-digits:] for col in range(n)]
    return [file_name(col) for col in range(n)]


def rows_of_marks(scene: Scene, extra: Mapping[Square, SquareMark] | None = None) -> Iterator[list[SquareMark]]:
    """The mark of every square, a row at a time."""
    rays = _rays(scene)
    extra = extra or {}
    for row in range(scene.n):
        yield [extra.get((row, col)) or _mark(scene, rays, (row, col)) for col in range(scene.n)]


def _mark(scene: Scene, rays: dict[Square, SquareMark], square: Square) -> SquareMark:
    if square == scene.focus:
        if scene.refused:
            return REFUSED
        return QUEEN_JUST_PLACED if square in scene.queens else VACATED
    if square in scene.queens:
        return QUEEN_IN_TROUBLE if square in scene.in_trouble else QUEEN
    if square in scene.blocked:
        return BLOCKED
    if square in rays:
        return rays[square]
    return ATTACKED if scene.shows_attacked(square) else EMPTY


def _rays(scene: Scene) -> dict[Square, SquareMark]:
    """The squares that an attack passes over. Where two cross, the later one shows."""
    rays: dict[Square, SquareMark] = {}
    for attack in scene.conflicts:
        if attack.line in DIRECTIONS.values():
            rays.update(_ray(attack.first, attack.second))
    if scene.focus and scene.attacker:
        rays.update(_ray(scene.focus, scene.attacker))
    return rays


def _ray(one: Square, other: Square) -> Iterator[tuple[Square, SquareMark]]:
    """The squares strictly between two on one line, each with that line's mark."""
    row, col = min(one, other)
    last_row, last_col = max(one, other)
    distance = max(last_row - row, abs(last_col - col))
    down = (last_row - row) // distance
    across = (last_col - col) // distance
    mark = RAYS[down, across]
    for step in range(1, distance):
        yield (row + step * down, col + step * across), mark
