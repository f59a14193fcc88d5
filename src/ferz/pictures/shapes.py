"""A picture as a list of plain shapes, so that SVG, PNG, PDF and TikZ show the same thing.

Lengths are in pixels. `x` runs right and `y` down from the top left corner.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar, assert_never

from ferz.board.squares import Square

Point = tuple[float, float]
_Number = TypeVar("_Number", bound=float)

_SIZE_TO_LETTER_WIDTH = 1.7  # a font's size, over the width of its average letter
_CENTRE_TO_BASELINE = 0.35  # as a share of the font's size


class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: str


class Box(NamedTuple):
    """A square, given by its top left corner."""

    x: float
    y: float
    side: float
    colour: str


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Stroke(NamedTuple):
    """A straight line with round ends."""

    start: Point
    end: Point
    width: float
    colour: str


class Label(NamedTuple):
    """Text, centred on its point."""

    x: float
    y: float
    size: float
    colour: str
    text: str

    @property
    def baseline(self) -> float:
        return self.y + _CENTRE_TO_BASELINE * self.size


Shape = Polygon | Box | Disc | Stroke | Label


class Icon(NamedTuple):
    """Something to stand on a square, such as a queen. Its shapes fill a square from (0, 0) to (1, 1)."""

    name: str
    shapes: tuple[Shape, ...]

    def at(self, x: float, y: float, side: float) -> Iterator[Shape]:
        """The icon on the square whose top left corner is at `x` and `y`."""
        return (_transformed(shape, x, y, side) for shape in self.shapes)


class IconLayer(NamedTuple):
    """One icon, on each of some squares of a board."""

    icon: Icon
    squares: Sequence[Square]


class DarkSquares(NamedTuple):
    """The dark squares of a board."""

    colour: str


class Chessboard(NamedTuple):
    """A board of `n` squares each way, given by its top left corner and the `side` of one square.

    It remembers what stands on which square, so that its TeX can be read and edited in those terms.
    """

    left: float
    top: float
    side: float
    n: int
    layers: Sequence[Shape | IconLayer | DarkSquares]

    def shapes(self) -> Iterator[Shape]:
        for layer in self.layers:
            match layer:
                case IconLayer(icon, squares):
                    for row, col in squares:
                        yield from icon.at(self.left + col * self.side, self.top + row * self.side, self.side)
                case DarkSquares(colour):
                    for row in range(self.n):
                        for col in range(1 - row % 2, self.n, 2):
                            yield Box(self.left + col * self.side, self.top + row * self.side, self.side, colour)
                case _:
                    yield layer


Element = Shape | Chessboard
"""What a drawing is made of."""


class Drawing(NamedTuple):
    """A whole picture. Later shapes cover earlier ones. The `title` is for screen readers, and is not drawn."""

    width: int
    height: int
    shapes: Sequence[Element]
    title: str


def plain_shapes(parts: Iterable[Element]) -> Iterator[Shape]:
    """The parts, with each chessboard broken up into its shapes."""
    for part in parts:
        if isinstance(part, Chessboard):
            yield from part.shapes()
        else:
            yield part


def clamp(value: _Number, low: _Number, high: _Number) -> _Number:
    return max(low, min(value, high))


def size_to_fit(text: str, width: float, largest: float) -> float:
    """A font size, up to `largest`, at which `text` is no wider than `width`."""
    return min(largest, _SIZE_TO_LETTER_WIDTH * width / len(text))


def _transformed(shape: Shape, left: float, top: float, scale: float) -> Shape:
    def point(x: float, y: float) -> Point:
        return left + scale * x, top + scale * y

    match shape:
        case Box(x, y, side, colour):
            return Box(*point(x, y), scale * side, colour)
        case Polygon(points, colour):
            return Polygon([point(x, y) for x, y in points], colour)
        case Disc(x, y, radius, colour):
            return Disc(*point(x, y), scale * radius, colour)
        case Stroke(start, end, width, colour):
            return Stroke(point(*start), point(*end), scale * width, colour)
        case Label(x, y, size, colour, text):
            return Label(*point(x, y), scale * size, colour, text)
    assert_never(shape)
