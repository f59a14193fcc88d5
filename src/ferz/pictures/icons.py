"""The queens and marks that stand on squares. Each has its own shape, so a picture also reads in grey."""

from collections.abc import Iterator

from ferz.pictures import palette
from ferz.pictures.shapes import Box, Disc, Icon, Polygon, Shape, Stroke

QUEEN_SIDE = 100
"""The side of the square on which the queen is designed: a crown of five points with pearls, a band and a foot."""
_CROWN = (25, 68), (15, 33), (33, 53), (31, 22), (44, 50), (50, 17), (56, 50), (69, 22), (67, 53), (85, 33), (75, 68)
_BAND = (26, 71), (74, 71), (73, 77), (27, 77)
_FOOT = (25, 80), (75, 80), (80, 88), (20, 88)
_PEARLS = (15, 33), (31, 22), (50, 17), (69, 22), (85, 33)
_PEARL_RADIUS = 5.2

# Shares of a square's side
_MIDDLE = 0.5
_CROSS_RADIUS = 0.2
_CROSS_WIDTH = 0.05
_DOT_RADIUS = 0.07
_DISC_RADIUS = 0.45
_RIM = 0.025  # in the paper's colour, so that a disc shows on a dark square too
_QUEEN_ON_DISC = 0.72
_QUEEN_ON_DISC_CORNER = 0.14, 0.11
_BADGE_CENTRE = 0.81, 0.19
_BADGE_RADIUS = 0.16
_EXCLAMATION_BAR = (0.81, 0.1), (0.81, 0.19)
_EXCLAMATION_DOT = 0.81, 0.28
_EXCLAMATION_WIDTH = 0.06


def queen(x: float, y: float, side: float, colour: str) -> Iterator[Shape]:
    """A queen on the square whose top left corner is at `x` and `y`."""
    scale = side / QUEEN_SIDE
    for outline in _CROWN, _BAND, _FOOT:
        points = [(x + scale * across, y + scale * down) for across, down in outline]
        yield Polygon(points, colour)
    for across, down in _PEARLS:
        yield Disc(x + scale * across, y + scale * down, _PEARL_RADIUS * scale, colour)


def cross(x: float, y: float, radius: float, width: float, colour: str) -> Iterator[Shape]:
    """An X around a point."""
    yield Stroke((x - radius, y - radius), (x + radius, y + radius), width, colour)
    yield Stroke((x - radius, y + radius), (x + radius, y - radius), width, colour)


def _rimmed_disc(x: float, y: float, radius: float, colour: str) -> Iterator[Shape]:
    yield Disc(x, y, radius + _RIM, palette.PAPER)
    yield Disc(x, y, radius, colour)


def _queen_on_a_disc(colour: str) -> Iterator[Shape]:
    yield from _rimmed_disc(_MIDDLE, _MIDDLE, _DISC_RADIUS, colour)
    yield from queen(*_QUEEN_ON_DISC_CORNER, _QUEEN_ON_DISC, palette.PAPER)


def _warning_badge() -> Iterator[Shape]:
    yield from _rimmed_disc(*_BADGE_CENTRE, _BADGE_RADIUS, palette.RED)
    yield Stroke(*_EXCLAMATION_BAR, _EXCLAMATION_WIDTH, palette.PAPER)
    yield Disc(*_EXCLAMATION_DOT, _EXCLAMATION_WIDTH / 2, palette.PAPER)


_ATTACK_DOT = Disc(_MIDDLE, _MIDDLE, _DOT_RADIUS, palette.ATTACK_DOT)
_BLOCKED_CROSS = tuple(cross(_MIDDLE, _MIDDLE, _CROSS_RADIUS, _CROSS_WIDTH, palette.BLOCKED_CROSS))

QUEEN = Icon("queen", (*queen(0, 0, 1, palette.INK),))
QUEEN_TO_FIND = Icon("queen to find", (*queen(0, 0, 1, palette.BLUE),))
QUEEN_IN_TROUBLE = Icon("queen in trouble", (*queen(0, 0, 1, palette.RED), *_warning_badge()))
GIVEN_QUEEN = Icon("given queen", (*_queen_on_a_disc(palette.INK),))
GIVEN_QUEEN_IN_TROUBLE = Icon("given queen in trouble", (*_queen_on_a_disc(palette.RED), *_warning_badge()))
BLOCKED = Icon("blocked", (Box(0, 0, 1, palette.BLOCKED), *_BLOCKED_CROSS))
ATTACKED_LIGHT = Icon("attacked light", (Box(0, 0, 1, palette.LIGHT_ATTACKED_SQUARE), _ATTACK_DOT))
ATTACKED_DARK = Icon("attacked dark", (Box(0, 0, 1, palette.DARK_ATTACKED_SQUARE), _ATTACK_DOT))
# These two leave a region its colour.
CROSSED = Icon("crossed", (*cross(_MIDDLE, _MIDDLE, _CROSS_RADIUS, _CROSS_WIDTH, palette.BLOCKED),))
ATTACKED = Icon("attacked", (_ATTACK_DOT,))
