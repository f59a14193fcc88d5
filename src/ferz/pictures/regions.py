"""A level's regions. Each has a colour, and also a bold border and a label, so that a picture reads in grey."""

from collections.abc import Iterator
from itertools import groupby

from ferz.board import borders
from ferz.board.rules import REGION, Rules, groups_of
from ferz.pictures import palette
from ferz.pictures.shapes import Box, Icon, IconLayer, Label, Point, Shape, Stroke

# Shares of a square's side
_GRID_WIDTH = 0.015
_BORDER_WIDTH = 0.075
_LABEL_SIZE = 0.24
_LABEL_CENTRE = 0.2, 0.19

_MIN_SIDE_FOR_LABELS = 30  # pixels


def colours(rules: Rules) -> Iterator[IconLayer]:
    squares_of = groups_of(rules, len(rules.regions))
    for label, number in borders.numbers_of(rules.regions).items():
        colour = palette.region_colour(number)
        yield IconLayer(
            Icon(f"region {number + 1} of colour {colour[1:]}", (Box(0, 0, 1, colour),)), squares_of[REGION, label]
        )


def outlines(rules: Rules, left: float, top: float, side: float) -> Iterator[Shape]:
    """The lines between squares, the borders over them, and the labels."""
    regions = rules.regions
    n = len(regions)

    def point(row: float, col: float) -> Point:
        return left + col * side, top + row * side

    for at in range(1, n):
        yield Stroke(point(at, 0), point(at, n), _GRID_WIDTH * side, palette.GRID)
        yield Stroke(point(0, at), point(n, at), _GRID_WIDTH * side, palette.GRID)
    for at in range(n + 1):
        for start, end in _runs([borders.has_border_above(regions, at, col) for col in range(n)]):
            yield Stroke(point(at, start), point(at, end), _BORDER_WIDTH * side, palette.INK)
        for start, end in _runs([borders.has_border_left(regions, row, at) for row in range(n)]):
            yield Stroke(point(start, at), point(end, at), _BORDER_WIDTH * side, palette.INK)
    down, across = _LABEL_CENTRE
    for row, col in borders.labelled_squares(regions) if side >= _MIN_SIDE_FOR_LABELS else ():
        yield Label(*point(row + down, col + across), _LABEL_SIZE * side, palette.INK, regions[row][col])


def _runs(flags: list[bool]) -> Iterator[tuple[int, int]]:
    """The start and the end of each run of true ones."""
    start = 0
    for flag, run in groupby(flags):
        end = start + len(list(run))
        if flag:
            yield start, end
        start = end
