"""A chart of the work of several methods, on a logarithmic scale: lines across several sizes, or bars for one.

Each method has a mark of its own or its name beside it, so the chart needs no colour.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from ferz.pictures.palette import FAINT, GREEN, INK, PAPER, RED
from ferz.pictures.shapes import Disc, Drawing, Label, Point, Polygon, Shape, Stroke

# Pixels
_WIDTH = 960
_TITLE_Y = 26
_HEADING_Y = 60
_TOP = 84  # of a panel
_LINES_HEIGHT = 340
_BAR_SPACING = 44
_BAR_THICKNESS = 14
_NAMES_WIDTH = 112
_POWERS_WIDTH = 64
_RIGHT_MARGIN = 32
_INSET = 18  # from a panel's sides to its first and last size
_TICK_GAP = 24  # from a panel to the middle of a label beside it
_LINE_SPACING = 20  # of text
_LEGEND_HALF_WIDTH = 28  # of a sample line, to either side of its mark
_TITLE_SIZE = 20
_TEXT_SIZE = 15
_SMALL_SIZE = 13
_EXPONENT_SIZE = 10
_LINE_WIDTH = 2
_WIDE_LINE = 5
_DASH = 6
_MARK_RADIUS = 6.5

_DIGIT_WIDTH = 0.58  # as a share of the font's size
_MAX_TICKS = 12
_MAX_TICKS_UNDER_BARS = 8
_GRID_COLOUR = "#e1e4e9"
_SKY_BLUE = "#6aaef0"


class DataPoint(NamedTuple):
    """The work of one method on one size of board."""

    method: str
    n: int
    amount: int
    text: str  # the amount, as it is printed above a bar
    is_formula: bool  # drawn dashed
    is_unfinished: bool  # drawn hollow


class _SeriesStyle(NamedTuple):
    colour: str
    corners: int  # of its mark; a disc has none
    turn: float  # of the first corner, as a share of a full turn from the top
    width: float = _LINE_WIDTH


_STYLES = (
    _SeriesStyle(INK, 4, 1 / 8),
    _SeriesStyle(FAINT, 4, 0),
    _SeriesStyle(RED, 0, 0),
    # Wide, since forward and fewest often do the same work, and one must show from under the other
    _SeriesStyle(_SKY_BLUE, 3, 0, _WIDE_LINE),
    _SeriesStyle(GREEN, 3, 1 / 2),
    _SeriesStyle("#8e44ad", 3, 1 / 4),
    _SeriesStyle("#b45f06", 3, 3 / 4),
    _SeriesStyle("#00796b", 5, 0),
)


class _Axis(NamedTuple):
    """A linear map of the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: int
    high: int
    start: float
    end: float

    def at(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)

    def ticks(self, max_ticks: int) -> range:
        return range(self.low, self.high + 1, math.ceil((self.high - self.low) / max_ticks))


def chart(title: str, panels: Mapping[str, Sequence[DataPoint]], notes: Sequence[str]) -> Drawing:
    """Draw the `panels` side by side, on one scale. Their keys are their headings."""
    data = [datum for panel in panels.values() for datum in panel]
    styles = dict(zip(dict.fromkeys(datum.method for datum in data), cycle(_STYLES)))
    has_one_size = len({datum.n for datum in data}) == 1
    top_power = math.floor(max(map(_power, data))) + 1
    bottom = _TOP + (_BAR_SPACING * len(styles) if has_one_size else _LINES_HEIGHT)
    panel_width = _WIDTH / len(panels)

    shapes: list[Shape] = [Label(_WIDTH / 2, _TITLE_Y, _TITLE_SIZE, INK, f"{title}, on a logarithmic scale")]
    for number, (heading, panel) in enumerate(panels.items()):
        left = number * panel_width + (_NAMES_WIDTH if has_one_size else _POWERS_WIDTH)
        right = (number + 1) * panel_width - _RIGHT_MARGIN
        shapes.append(Label((left + right) / 2, _HEADING_Y, _TEXT_SIZE, INK, heading))
        if has_one_size:
            shapes += _bars(panel, styles, _Axis(0, top_power, left, right), bottom)
        else:
            shapes += _lines(panel, styles, _Axis(0, top_power, bottom, _TOP), left, right)

    y = bottom + 2 * _TICK_GAP
    if not has_one_size:
        y += _LINE_SPACING
        shapes += _legend(data, styles, y)
        y += 3 * _LINE_SPACING
        if any(datum.is_unfinished for datum in data):
            notes = ["A hollow mark is a search that was cut off or gave up.", *notes]
    for note in notes:
        shapes.append(Label(_WIDTH / 2, y, _SMALL_SIZE, FAINT, note))
        y += _LINE_SPACING
    return Drawing(_WIDTH, y, shapes, title)


def _power(datum: DataPoint) -> float:
    """The amount as a power of ten. The scale has no 0, so no work at all stands at its foot."""
    return math.log10(max(datum.amount, 1))


def _bars(
    data: Sequence[DataPoint], styles: Mapping[str, _SeriesStyle], powers: _Axis, bottom: float
) -> Iterator[Shape]:
    for power in powers.ticks(_MAX_TICKS_UNDER_BARS):
        x = powers.at(power)
        yield Stroke((x, _TOP), (x, bottom), 1, _GRID_COLOUR)
        yield from _power_of_ten(x, bottom + _LINE_SPACING, power)
    for number, datum in enumerate(data):
        bar_bottom = _TOP + (number + 1) * _BAR_SPACING - _BAR_THICKNESS / 2
        bar_top = bar_bottom - _BAR_THICKNESS
        end = powers.at(_power(datum))
        corners = [(powers.start, bar_top), (end, bar_top), (end, bar_bottom), (powers.start, bar_bottom)]
        colour = styles[datum.method].colour
        if datum.is_unfinished:
            for start, stop in pairwise([*corners, corners[0]]):
                yield Stroke(start, stop, _LINE_WIDTH, colour)
        else:
            yield Polygon(corners, colour)
        yield Label(powers.start - _NAMES_WIDTH / 2, (bar_top + bar_bottom) / 2, _TEXT_SIZE, INK, datum.method)
        half_width = _DIGIT_WIDTH * _SMALL_SIZE * len(datum.text) / 2
        middle = max(powers.start + half_width, end - half_width)
        yield Label(middle, bar_top - _LINE_SPACING / 2, _SMALL_SIZE, INK, datum.text)


def _lines(
    data: Sequence[DataPoint], styles: Mapping[str, _SeriesStyle], powers: _Axis, left: float, right: float
) -> Iterator[Shape]:
    every_n = [datum.n for datum in data]
    sizes = _Axis(min(every_n), max(every_n), left + _INSET, right - _INSET)
    for power in powers.ticks(_MAX_TICKS):
        y = powers.at(power)
        yield Stroke((left, y), (right, y), 1, _GRID_COLOUR)
        yield from _power_of_ten(left - _TICK_GAP, y, power)
    for n in sizes.ticks(_MAX_TICKS):
        yield Label(sizes.at(n), powers.start + _LINE_SPACING, _SMALL_SIZE, INK, str(n))
    yield Label((left + right) / 2, powers.start + 2 * _LINE_SPACING, _TEXT_SIZE, INK, "N")

    point_of = {datum: (sizes.at(datum.n), powers.at(_power(datum))) for datum in data}
    for method, style in styles.items():
        for one, other in pairwise(datum for datum in data if datum.method == method):
            # A line to a lower bound would show a slope that nobody measured.
            if not (one.is_unfinished or other.is_unfinished):
                yield from _line(point_of[one], point_of[other], style, is_dashed=one.is_formula)
    for datum, point in point_of.items():
        yield _mark(point, styles[datum.method], _MARK_RADIUS)
        if datum.is_unfinished:
            yield _mark(point, styles[datum.method]._replace(colour=PAPER), _MARK_RADIUS / 2)


def _legend(data: Sequence[DataPoint], styles: Mapping[str, _SeriesStyle], y: float) -> Iterator[Shape]:
    by_formula = {datum.method for datum in data if datum.is_formula}
    spacing = _WIDTH / (len(styles) + 1)
    for number, (method, style) in enumerate(styles.items(), 1):
        x = number * spacing
        yield from _line(
            (x - _LEGEND_HALF_WIDTH, y), (x + _LEGEND_HALF_WIDTH, y), style, is_dashed=method in by_formula
        )
        yield _mark((x, y), style, _MARK_RADIUS)
        yield Label(x, y + _LINE_SPACING, _TEXT_SIZE, INK, method)


def _line(start: Point, end: Point, style: _SeriesStyle, *, is_dashed: bool) -> Iterator[Shape]:
    """A solid or dashed line. A dashed one is cut into an odd number of pieces, so that both its ends are drawn."""
    (x, y), (end_x, end_y) = start, end
    gaps = round(math.dist(start, end) / (2 * _DASH)) if is_dashed else 0
    pieces = 2 * gaps + 1
    cuts = [(x + (end_x - x) * cut / pieces, y + (end_y - y) * cut / pieces) for cut in range(pieces + 1)]
    for piece in range(0, pieces, 2):
        yield Stroke(cuts[piece], cuts[piece + 1], style.width, style.colour)


def _mark(point: Point, style: _SeriesStyle, radius: float) -> Shape:
    x, y = point
    if not style.corners:
        as_heavy_as_a_square = radius * math.sqrt(2 / math.pi)
        return Disc(x, y, as_heavy_as_a_square, style.colour)
    angles = [math.tau * (style.turn + corner / style.corners) for corner in range(style.corners)]
    return Polygon([(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles], style.colour)


def _power_of_ten(x: float, y: float, power: int) -> Iterator[Shape]:
    """A tick's label. The exponent is a label of its own, as not every font has raised digits."""
    base_width = _DIGIT_WIDTH * _SMALL_SIZE * len("10")
    exponent_width = _DIGIT_WIDTH * _EXPONENT_SIZE * len(str(power))
    yield Label(x - exponent_width / 2, y, _SMALL_SIZE, INK, "10")
    yield Label(x + base_width / 2, y - _EXPONENT_SIZE / 2, _EXPONENT_SIZE, INK, str(power))
