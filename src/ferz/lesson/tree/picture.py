"""A tree as a drawing: its title, the nodes from the root down, a legend and, for a puzzle, the board."""

import math
from collections.abc import Iterator

from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.scene import Scene
from ferz.lesson.tree.layout import spots_of
from ferz.lesson.tree.nodes import NAMING, Fate, Node, Tree
from ferz.lesson.tree.style import STYLES, WAY_TO_A_SOLUTION
from ferz.pictures import palette
from ferz.pictures.chequered import chequered
from ferz.pictures.frame import Frame
from ferz.pictures.shapes import Box, Disc, Drawing, Label, Part, Point, Polygon, Shape, Stroke, size_to_fit

MOST_IN_A_PICTURE = 160
"""Queens: enough for every solution of N = 6. With more, the labels could not be read on a slide."""

_LARGEST_WITH_A_BOARD = 16
_SLIDE_ASPECT = 16 / 9

# Pixels
_NARROWEST = 900
_MARGIN = 30
_RADIUS = 19
_LABEL_SIZE = 16
_LABEL_WIDTH = 34
_CLOSEST_NODES = 50
_FARTHEST_NODES = 130
_CLOSEST_LEVELS = 62
_FARTHEST_LEVELS = 190
_EDGE_WIDTH = 1.5
_THICK_EDGE_WIDTH = 4.5
_REMARK_DROP = 36  # from the centre of a solution's node
_REMARK_SIZE = 13
_BOARD_EXTENT = 192
_LARGEST_SQUARE = 36
_BOARD_ROOM = 270  # with its coordinates and a gap
_COORDINATES_ROOM = 28

# Pixels in the narrowest picture. In a wider one they grow, so that the words keep their size on a slide.
_TITLE_SIZE = 24
_TEXT_SIZE = 14
_LINE_HEIGHT = 22
_LEGEND_RADIUS = 9
_LEGEND_GAP = 26
_LETTER_WIDTH = 6.5  # on average, in the legend

# Lines of text
_HEADING_LINES = 3  # and one for each remark
_FOOTER_LINES = 3
_SECOND_LINE = 2.25

# Shares of a node's radius
_OUTLINE = 0.1
_SQUARE_REACH = 0.95
_DIAMOND_REACH = 1.28
_OUTER_RING = 1.22


def tree_picture(tree: Tree) -> Drawing:
    spots = spots_of(tree.root)
    columns = max(spot.across for spot in spots.values()) + 1
    levels = max(spot.level for spot in spots.values())
    has_a_board = not tree.puzzle.is_plain and tree.puzzle.n <= _LARGEST_WITH_A_BOARD
    board_room = _BOARD_ROOM if has_a_board else 0

    spare_width = _NARROWEST - 2 * _MARGIN - board_room
    pitch = _between(_CLOSEST_NODES, spare_width / columns, _FARTHEST_NODES)
    content_width = board_room + columns * pitch
    width = max(_NARROWEST, math.ceil(content_width) + 2 * _MARGIN)
    left = (width - content_width) / 2

    words = _Words(width)
    top = (len(tree.remarks) + _HEADING_LINES) * words.line_height
    below_the_leaves = _REMARK_DROP + _REMARK_SIZE
    footer_height = _FOOTER_LINES * words.line_height
    spare_height = width / _SLIDE_ASPECT - top - _RADIUS - below_the_leaves - footer_height
    drop = _between(_CLOSEST_LEVELS, spare_height / max(1, levels), _FARTHEST_LEVELS)
    centres = {
        node: (left + board_room + (across + 1 / 2) * pitch, top + _RADIUS + level * drop)
        for node, (across, level) in spots.items()
    }
    bottom = top + _RADIUS + levels * drop + below_the_leaves

    shapes: list[Part] = [*words.heading(tree), *_edges(centres), *_nodes(centres)]
    if has_a_board:
        shapes.append(_board(tree.puzzle, left + _COORDINATES_ROOM, top))
        bottom = max(bottom, top + _BOARD_EXTENT + _COORDINATES_ROOM)
    shapes += words.footer(tree, bottom)
    return Drawing(width, math.ceil(bottom + footer_height), shapes, tree.title)


def _between(least: float, wanted: float, most: float) -> float:
    return max(least, min(wanted, most))


def _board(puzzle: Puzzle, left: float, top: float) -> Part:
    scene = Scene(Position.of_squares(puzzle.n, puzzle.queens, puzzle.blocked), given=puzzle.queens)
    side = min(_LARGEST_SQUARE, _BOARD_EXTENT // puzzle.n)
    return chequered(scene, Frame(round(left), round(top), side), numbered=True)


def _edges(centres: dict[Node, Point]) -> Iterator[Shape]:
    """They keep to the gap between two levels, so that none runs through a node."""
    for node, (x, y) in centres.items():
        for child in node.children:
            child_x, child_y = centres[child]
            ends = (x, y + _RADIUS), (child_x, child_y - _RADIUS)
            if child.leads_to_a_solution:
                yield Stroke(*ends, _THICK_EDGE_WIDTH, palette.GREEN)
            else:
                yield Stroke(*ends, _EDGE_WIDTH, palette.FAINT)


def _nodes(centres: dict[Node, Point]) -> Iterator[Shape]:
    for node, (x, y) in centres.items():
        yield from _symbol(node.fate, x, y, _RADIUS)
        yield Label(x, y, size_to_fit(node.label, _LABEL_WIDTH, _LABEL_SIZE), palette.INK, node.label)
        if node.solution_number:
            yield Label(x, y + _REMARK_DROP, _REMARK_SIZE, palette.GREEN, f"no. {node.solution_number}")


def _symbol(fate: Fate, x: float, y: float, radius: float) -> Iterator[Shape]:
    """An outline is a shape under a smaller one."""
    style = STYLES[fate]
    line = _OUTLINE * radius
    if fate is Fate.SOLUTION:
        yield Disc(x, y, _OUTER_RING * radius, style.outline)
        yield Disc(x, y, _OUTER_RING * radius - line, palette.PAPER)
    for inset, colour in (0, style.outline), (line, style.fill):
        match fate:
            case Fate.DEAD_END:
                reach = _SQUARE_REACH * radius - inset
                yield Box(x - reach, y - reach, 2 * reach, colour)
            case Fate.UNFINISHED:
                reach = _DIAMOND_REACH * radius - math.sqrt(2) * inset
                yield Polygon([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], colour)
            case _:
                yield Disc(x, y, radius - inset, colour)


class _Words:
    """The lines above and below the tree, in a picture of some width."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._zoom = width / _NARROWEST
        self.line_height = self._zoom * _LINE_HEIGHT

    def heading(self, tree: Tree) -> Iterator[Shape]:
        yield self._line(tree.title, self.line_height, _TITLE_SIZE, palette.INK)
        for number, remark in enumerate(tree.remarks):
            yield self._line(remark, (number + _SECOND_LINE) * self.line_height, _TEXT_SIZE, palette.INK)

    def footer(self, tree: Tree, top: float) -> Iterator[Shape]:
        yield from self._legend(tree, top + self.line_height)
        yield self._line(NAMING, top + _SECOND_LINE * self.line_height, _TEXT_SIZE, palette.FAINT)

    def _line(self, text: str, y: float, size: float, colour: str) -> Label:
        fitted = size_to_fit(text, self._width - 2 * _MARGIN, self._zoom * size)
        return Label(self._width / 2, y, fitted, colour, text)

    def _legend(self, tree: Tree, y: float) -> Iterator[Shape]:
        radius = self._zoom * _LEGEND_RADIUS
        size = self._zoom * _TEXT_SIZE
        gap = self._zoom * _LEGEND_GAP
        letter_width = self._zoom * _LETTER_WIDTH
        entries: dict[str, Fate | None] = {fate.value: fate for fate in tree.fates}
        if tree.has_a_way_to_a_solution:
            entries[WAY_TO_A_SOLUTION] = None
        symbol_width = 3 * radius
        whole_width = sum(symbol_width + letter_width * len(meaning) + gap for meaning in entries) - gap
        left = (self._width - whole_width) / 2
        for meaning, fate in entries.items():
            if fate is None:
                yield Stroke((left, y), (left + 2 * radius, y), self._zoom * _THICK_EDGE_WIDTH, palette.GREEN)
            else:
                yield from _symbol(fate, left + radius, y, radius)
            room = letter_width * len(meaning)
            yield Label(left + symbol_width + room / 2, y, size, palette.INK, meaning)
            left += symbol_width + room + gap
