"""Draw a search tree: its title, the nodes from the root down, a legend and, for a puzzle, the board."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ferz.board.diagram import Scene
from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.lesson.tree import LABEL_MEANING, NODE_STYLES, THICK_EDGE_MEANING, Node, NodeKind, SearchTree
from ferz.pictures import palette
from ferz.pictures.board import Frame, chessboard
from ferz.pictures.shapes import Box, Disc, Drawing, Element, Label, Point, Polygon, Shape, Stroke, clamp, size_to_fit

MAX_PICTURE_QUEENS = 160
"""Where the tree is cut. It is enough for every solution of N = 6. With more, labels could not be read on a slide."""

_MAX_N_WITH_BOARD = 16
_SLIDE_ASPECT = 16 / 9

# Pixels
_MIN_WIDTH = 900
_MARGIN = 30
_RADIUS = 19
_LABEL_SIZE = 16
_LABEL_WIDTH = 34
_MIN_NODE_SPACING = 50
_MAX_NODE_SPACING = 130
_MIN_LEVEL_SPACING = 62
_MAX_LEVEL_SPACING = 190
_EDGE_WIDTH = 1.5
_THICK_EDGE_WIDTH = 4.5
_REMARK_OFFSET = 36  # from the centre of a solution's node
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
_SQUARE_HALF_WIDTH = 0.95
_DIAMOND_HALF_WIDTH = 1.28
_OUTER_RING = 1.22


class NodePosition(NamedTuple):
    across: float  # from 0. Two nodes of one level are at least 1 apart
    level: int


class _Extent(NamedTuple):
    left: float
    right: float


_Outline = list[_Extent]
"""How far a subtree reaches on each level, from its root down, and measured from its root."""


def tree_picture(tree: SearchTree) -> Drawing:
    positions = layout(tree.root)
    columns = max(position.across for position in positions.values()) + 1
    levels = max(position.level for position in positions.values())
    has_a_board = not tree.puzzle.is_plain and tree.puzzle.n <= _MAX_N_WITH_BOARD
    board_room = _BOARD_ROOM if has_a_board else 0

    spare_width = _MIN_WIDTH - 2 * _MARGIN - board_room
    node_spacing = clamp(spare_width / columns, _MIN_NODE_SPACING, _MAX_NODE_SPACING)
    content_width = board_room + columns * node_spacing
    width = max(_MIN_WIDTH, math.ceil(content_width) + 2 * _MARGIN)
    left = (width - content_width) / 2

    captions = _Captions(width)
    top = (len(tree.remarks) + _HEADING_LINES) * captions.line_height
    below_the_leaves = _REMARK_OFFSET + _REMARK_SIZE
    footer_height = _FOOTER_LINES * captions.line_height
    spare_height = width / _SLIDE_ASPECT - top - _RADIUS - below_the_leaves - footer_height
    level_spacing = clamp(spare_height / max(1, levels), _MIN_LEVEL_SPACING, _MAX_LEVEL_SPACING)
    centres = {
        node: (left + board_room + (across + 1 / 2) * node_spacing, top + _RADIUS + level * level_spacing)
        for node, (across, level) in positions.items()
    }
    bottom = top + _RADIUS + levels * level_spacing + below_the_leaves

    shapes: list[Element] = [*captions.heading(tree), *_edges(centres), *_nodes(centres)]
    if has_a_board:
        shapes.append(_board(tree.puzzle, left + _COORDINATES_ROOM, top))
        bottom = max(bottom, top + _BOARD_EXTENT + _COORDINATES_ROOM)
    shapes += captions.footer(tree, bottom)
    return Drawing(width, math.ceil(bottom + footer_height), shapes, tree.title)


def layout(root: Node) -> dict[Node, NodePosition]:
    """Place each node above the middle of its children, with subtrees as close together as they fit."""
    offsets: dict[Node, float] = {}  # from the parent
    outline = _pack(root, offsets)
    positions = {root: NodePosition(across=-min(span.left for span in outline), level=0)}
    for node in root.walk():
        across, level = positions[node]
        for child in node.children:
            positions[child] = NodePosition(across + offsets[child], level + 1)
    return positions


def _pack(node: Node, offsets: dict[Node, float]) -> _Outline:
    """Fill in the `offsets` of the node's descendants, and return the outline of its subtree."""
    itself = _Extent(0, 0)
    if not node.children:
        return [itself, itself]  # the room under a leaf stays free for its remark
    together: _Outline = []
    places = []
    for child in node.children:
        outline = _pack(child, offsets)
        place = max((old.right + 1 - new.left for old, new in zip(together, outline, strict=False)), default=0)
        places.append(place)
        together = _joined(together, _shifted(outline, place))
    middle = (places[0] + places[-1]) / 2
    for child, place in zip(node.children, places, strict=True):
        offsets[child] = place - middle
    return [itself, *_shifted(together, -middle)]


def _shifted(outline: _Outline, by: float) -> _Outline:
    return [_Extent(left + by, right + by) for left, right in outline]


def _joined(first: _Outline, second: _Outline) -> _Outline:
    shared = [_Extent(one.left, other.right) for one, other in zip(first, second, strict=False)]
    return [*shared, *first[len(shared) :], *second[len(shared) :]]


def _board(puzzle: Puzzle, left: float, top: float) -> Element:
    scene = Scene(Position.of_squares(puzzle.n, puzzle.queens, puzzle.blocked), given=puzzle.queens)
    side = min(_LARGEST_SQUARE, _BOARD_EXTENT // puzzle.n)
    return chessboard(scene, Frame(round(left), round(top), side), numbered=True)


def _edges(centres: dict[Node, Point]) -> Iterator[Shape]:
    """The lines from parents to children. They keep to the gap between two levels, so none runs through a node."""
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
        yield from _symbol(node.kind, x, y, _RADIUS)
        yield Label(x, y, size_to_fit(node.label, _LABEL_WIDTH, _LABEL_SIZE), palette.INK, node.label)
        if node.solution_number:
            yield Label(x, y + _REMARK_OFFSET, _REMARK_SIZE, palette.GREEN, f"no. {node.solution_number}")


def _symbol(kind: NodeKind, x: float, y: float, radius: float) -> Iterator[Shape]:
    """The shape of a node. Its outline is a larger shape under a smaller one."""
    style = NODE_STYLES[kind]
    line = _OUTLINE * radius
    if kind is NodeKind.SOLUTION:
        yield Disc(x, y, _OUTER_RING * radius, style.outline)
        yield Disc(x, y, _OUTER_RING * radius - line, palette.PAPER)
    for inset, colour in (0, style.outline), (line, style.fill):
        match kind:
            case NodeKind.DEAD_END:
                half = _SQUARE_HALF_WIDTH * radius - inset
                yield Box(x - half, y - half, 2 * half, colour)
            case NodeKind.UNFINISHED:
                half = _DIAMOND_HALF_WIDTH * radius - math.sqrt(2) * inset
                yield Polygon([(x, y - half), (x + half, y), (x, y + half), (x - half, y)], colour)
            case _:
                yield Disc(x, y, radius - inset, colour)


class _Captions:
    """The text above and below the tree, scaled to a picture of some width."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._zoom = width / _MIN_WIDTH
        self.line_height = self._zoom * _LINE_HEIGHT

    def heading(self, tree: SearchTree) -> Iterator[Shape]:
        yield self._line(tree.title, self.line_height, _TITLE_SIZE, palette.INK)
        for number, remark in enumerate(tree.remarks):
            yield self._line(remark, (number + _SECOND_LINE) * self.line_height, _TEXT_SIZE, palette.INK)

    def footer(self, tree: SearchTree, top: float) -> Iterator[Shape]:
        yield from self._legend(tree, top + self.line_height)
        yield self._line(LABEL_MEANING, top + _SECOND_LINE * self.line_height, _TEXT_SIZE, palette.FAINT)

    def _line(self, text: str, y: float, size: float, colour: str) -> Label:
        fitted = size_to_fit(text, self._width - 2 * _MARGIN, self._zoom * size)
        return Label(self._width / 2, y, fitted, colour, text)

    def _legend(self, tree: SearchTree, y: float) -> Iterator[Shape]:
        radius = self._zoom * _LEGEND_RADIUS
        size = self._zoom * _TEXT_SIZE
        gap = self._zoom * _LEGEND_GAP
        letter_width = self._zoom * _LETTER_WIDTH
        entries: dict[str, NodeKind | None] = {kind.value: kind for kind in tree.kinds}
        if tree.has_thick_edges:
            entries[THICK_EDGE_MEANING] = None
        symbol_width = 3 * radius
        whole_width = sum(symbol_width + letter_width * len(meaning) + gap for meaning in entries) - gap
        left = (self._width - whole_width) / 2
        for meaning, kind in entries.items():
            if kind is None:
                yield Stroke((left, y), (left + 2 * radius, y), self._zoom * _THICK_EDGE_WIDTH, palette.GREEN)
            else:
                yield from _symbol(kind, left + radius, y, radius)
            room = letter_width * len(meaning)
            yield Label(left + symbol_width + room / 2, y, size, palette.INK, meaning)
            left += symbol_width + room + gap
