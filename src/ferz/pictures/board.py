"""The picture of one board: a chessboard with coordinates or, if it is too large for that, a dot for each queen."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from ferz.board.diagram import Scene
from ferz.board.squares import Square, file_name
from ferz.errors import InputError
from ferz.pictures import icons, palette, regions
from ferz.pictures.shapes import (
    Box,
    Chessboard,
    DarkSquares,
    Disc,
    Drawing,
    Element,
    Icon,
    IconLayer,
    Label,
    Point,
    Shape,
    Stroke,
    clamp,
    size_to_fit,
)

MAX_CHESSBOARD_N = 100
"""A larger board is drawn as dots."""
MAX_DOTS = 20_000
"""If there are more queens or blocked squares than this, an even sample of them is drawn."""
CAPTION_SIZE = 14
"""The font size of coordinates and captions."""
GIVEN_KEY = "A queen on a disc was given."

# Pixels
_EXTENT = 800  # of the board, as far as the limits on its squares allow
_SMALLEST_SQUARE = 10
_LARGEST_SQUARE = 64
_MARGIN = 36  # on the left, on the right and below
_TOP_MARGIN = 20
_TOP_MARGIN_WITH_TITLE = 52
_TITLE_Y = 26
_TITLE_SIZE = 20
_KEY_HEIGHT = 24
_BORDER = 1
_CAPTION_OFFSET = 18  # from the board's lower edge
_COORDINATE_OFFSET = 16  # from the board's edge
_COORDINATE_SPACING = 20  # at least; on smaller squares, some coordinates are left out
_HAIRLINE = 1
_MIN_DOT_RADIUS = 0.9
_MAX_DOT_RADIUS = 4
_ALL_DOTS_RADIUS = 60  # between those limits, the dots together have the area of one disc this large

# Multiples of a dot's radius
_GIVEN_DISC = 1.8
_GIVEN_DOT = 0.9
_CROSS_WIDTH = 0.4

_CONFLICT_WIDTH = 0.07  # as a share of a square's side


class Frame(NamedTuple):
    """Where a board lies in a picture: its top left corner, and the `side` of one square."""

    left: float
    top: float
    side: float

    def corner(self, square: Square) -> Point:
        """The square's top left corner."""
        row, col = square
        return self.left + col * self.side, self.top + row * self.side

    def centre(self, square: Square) -> Point:
        x, y = self.corner(square)
        return x + self.side / 2, y + self.side / 2

    def background(self, extent: float) -> Iterator[Shape]:
        """A bare board, `extent` across, with a border."""
        yield Box(self.left - _BORDER, self.top - _BORDER, extent + 2 * _BORDER, palette.FAINT)
        yield Box(self.left, self.top, extent, palette.LIGHT_SQUARE)

    def caption(self, extent: float, text: str) -> Label:
        """A line of text under a board that is `extent` across."""
        return Label(self.left + extent / 2, self.top + extent + _CAPTION_OFFSET, CAPTION_SIZE, palette.FAINT, text)


def board_picture(scene: Scene, title: str = "", max_dots: int = MAX_DOTS) -> Drawing:
    """The whole picture of one board, with its title and key."""
    n = scene.n
    top = _TOP_MARGIN_WITH_TITLE if title else _TOP_MARGIN
    shapes: list[Element]
    if n <= MAX_CHESSBOARD_N:
        side = clamp(_EXTENT // n, _SMALLEST_SQUARE, _LARGEST_SQUARE)
        extent = n * side
        shapes = [chessboard(scene, Frame(_MARGIN, top, side))]
    elif scene.show_attacks:
        raise InputError(f"a picture shows attacked squares up to N = {MAX_CHESSBOARD_N}")
    else:
        extent = _EXTENT
        shapes = list(_scatter(scene, _MARGIN, top, extent, max_dots))

    width = extent + 2 * _MARGIN
    height = top + extent + _MARGIN
    has_both_kinds = 0 < len(scene.given) < len(scene.position.rows)
    if has_both_kinds and n <= MAX_CHESSBOARD_N:
        shapes.append(Label(width / 2, height + _KEY_HEIGHT / 3, CAPTION_SIZE, palette.FAINT, GIVEN_KEY))
        height += _KEY_HEIGHT
    if title:
        shapes.append(Label(width / 2, _TITLE_Y, size_to_fit(title, width, _TITLE_SIZE), palette.INK, title))
    return Drawing(width, height, shapes, title or f"A {n} x {n} board")


def chessboard(scene: Scene, frame: Frame, *, numbered: bool = False, placed: Icon = icons.QUEEN) -> Chessboard:
    """A board with chess coordinates or, if `numbered`, with rows and columns from 1 as the narration has them."""
    board = bare_chessboard(scene, frame, placed)
    return board._replace(layers=[*board.layers, *coordinates(scene.n, frame, numbered=numbered)])


def bare_chessboard(scene: Scene, frame: Frame, placed: Icon = icons.QUEEN) -> Chessboard:
    """A board without coordinates. `placed` is the icon of a queen that is neither given nor in conflict."""
    squares: list[Shape | IconLayer | DarkSquares]
    if scene.rules.regions:
        squares = [*regions.colours(scene.rules), *regions.outlines(scene.rules, *frame)]
    else:
        squares = [*frame.background(scene.n * frame.side), DarkSquares(palette.DARK_SQUARE)]
    layers = [
        *squares,
        *_icon_layers(_marked_squares(scene)),
        *_conflicts(scene, frame),
        *_icon_layers(_queens(scene, placed)),
    ]
    return Chessboard(*frame, scene.n, layers)


def _icon_layers(icons_on_squares: Iterable[tuple[Square, Icon]]) -> list[IconLayer]:
    squares_by_name = defaultdict(list)
    icon_by_name = {}
    for square, icon in icons_on_squares:
        icon_by_name[icon.name] = icon
        squares_by_name[icon.name].append(square)
    return [IconLayer(icon_by_name[name], squares) for name, squares in squares_by_name.items()]


def _marked_squares(scene: Scene) -> Iterator[tuple[Square, Icon]]:
    for row, col in product(range(scene.n), repeat=2):
        square = row, col
        if square in scene.blocked:
            yield square, icons.CROSSED if scene.rules.regions else icons.BLOCKED
        elif scene.shows_attacked(square) and scene.rules.regions:
            yield square, icons.ATTACKED
        elif scene.shows_attacked(square):
            is_dark = (row + col) % 2 == 1
            yield square, icons.ATTACKED_DARK if is_dark else icons.ATTACKED_LIGHT


def _conflicts(scene: Scene, frame: Frame) -> Iterator[Stroke]:
    for attack in scene.conflicts:
        yield Stroke(frame.centre(attack.first), frame.centre(attack.second), _CONFLICT_WIDTH * frame.side, palette.RED)


def _queens(scene: Scene, placed: Icon) -> Iterator[tuple[Square, Icon]]:
    for square in sorted(scene.queens):
        is_in_trouble = square in scene.in_trouble
        if square in scene.given:
            yield square, icons.GIVEN_QUEEN_IN_TROUBLE if is_in_trouble else icons.GIVEN_QUEEN
        else:
            yield square, icons.QUEEN_IN_TROUBLE if is_in_trouble else placed


def coordinates(n: int, frame: Frame, *, numbered: bool = False) -> Iterator[Shape]:
    """The labels below a board and to its left."""
    below_board = frame.top + n * frame.side + _COORDINATE_OFFSET
    left_of_board = frame.left - _COORDINATE_OFFSET
    stride = math.ceil(_COORDINATE_SPACING / frame.side)
    for at in range(0, n, stride):
        number = str(at + 1)
        if numbered:
            column_name = number
            row = at
        else:
            column_name = file_name(at)
            row = n - 1 - at  # ranks count from the bottom
        x, y = frame.centre((row, at))
        yield Label(x, below_board, CAPTION_SIZE, palette.FAINT, column_name)
        yield Label(left_of_board, y, CAPTION_SIZE, palette.FAINT, number)


def _scatter(scene: Scene, left: float, top: float, extent: float, max_dots: int) -> Iterator[Shape]:
    """A board `extent` across, with a caption that says what each mark stands for."""
    n = scene.n
    rows = scene.position.rows
    columns = scene.position.columns
    frame = Frame(left, top, extent / n)
    yield from frame.background(extent)

    blocked_stride = _stride(len(scene.blocked), max_dots)
    reach = _dot_radius(dots=len(scene.blocked) / blocked_stride)
    for square in sorted(scene.blocked)[::blocked_stride]:
        yield from icons.cross(*frame.centre(square), reach, _CROSS_WIDTH * reach, palette.BLOCKED)

    if len(rows) <= MAX_DOTS:
        for attack in scene.conflicts:
            yield Stroke(frame.centre(attack.first), frame.centre(attack.second), _HAIRLINE, palette.RED)

    stride = _stride(len(rows), max_dots)
    radius = _dot_radius(dots=len(rows) / stride)
    for queen in range(0, len(rows), stride):
        square = rows[queen], columns[queen]
        if square not in scene.given:
            yield Disc(*frame.centre(square), radius, palette.INK)

    # The given queens are sampled apart, so that a few of them are all seen among a million others.
    given_stride = _stride(len(scene.given), max_dots)
    radius = _dot_radius(dots=len(scene.given) / given_stride)
    for square in sorted(scene.given)[::given_stride]:
        yield Disc(*frame.centre(square), _GIVEN_DISC * radius, palette.INK)
        yield Disc(*frame.centre(square), _GIVEN_DOT * radius, palette.PAPER)

    key = [f"{n:,} x {n:,} board"]
    if len(rows) > len(scene.given) or not rows:
        key.append(f"a dot for {_sampling_phrase('queen', stride)}")
    if scene.given:
        key.append(f"a ring for {_sampling_phrase('given queen', given_stride)}")
    if scene.blocked:
        key.append(f"a cross for {_sampling_phrase('blocked square', blocked_stride)}")
    caption = frame.caption(extent, ", ".join(key))
    yield caption._replace(size=size_to_fit(caption.text, extent, caption.size))


def _stride(marks: int, max_marks: int) -> int:
    return max(1, math.ceil(marks / max_marks))


def _sampling_phrase(noun: str, stride: int) -> str:
    return f"each {noun}" if stride == 1 else f"one {noun} in {stride:,}"


def _dot_radius(dots: float) -> float:
    radius = _ALL_DOTS_RADIUS / math.sqrt(dots + 1)
    return clamp(radius, _MIN_DOT_RADIUS, _MAX_DOT_RADIUS)
