"""Turn a drawing into SVG."""

import re
from collections.abc import Sequence
from html import escape
from textwrap import wrap
from typing import assert_never

from ferz.board.diagram import Scene
from ferz.board.position import Position
from ferz.board.squares import Square
from ferz.pictures.board import CAPTION_SIZE, board_picture
from ferz.pictures.palette import INK, PAPER
from ferz.pictures.shapes import Box, Disc, Drawing, Label, Polygon, Shape, Stroke, plain_shapes

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LETTER_WIDTH = 7  # pixels, on average
_LINE_HEIGHT = 20


def as_svg(drawing: Drawing) -> str:
    """The text of an SVG file."""
    width = drawing.width
    height = drawing.height
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="round">'
    )
    lines = [
        opening,
        f"<title>{_as_xml(drawing.title)}</title>",
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        *map(element, plain_shapes(drawing.shapes)),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def for_notebook(position: Position, given: frozenset[Square], remarks: Sequence[str] = ()) -> str:
    """The SVG that a notebook shows for a board, with a line under it for each remark."""
    board = board_picture(Scene(position, given=given))
    lines = [line for remark in remarks for line in wrap(remark.strip(), board.width // _LETTER_WIDTH)]
    labels = [
        Label(board.width / 2, board.height + (number + 1 / 2) * _LINE_HEIGHT, CAPTION_SIZE, INK, line)
        for number, line in enumerate(lines)
    ]
    return as_svg(board._replace(height=board.height + len(lines) * _LINE_HEIGHT, shapes=[*board.shapes, *labels]))


def element(shape: Shape) -> str:
    """One shape as an SVG element."""
    match shape:
        case Box(x, y, side, colour):
            return f'<rect x="{x:g}" y="{y:g}" width="{side:g}" height="{side:g}" fill="{colour}"/>'
        case Polygon(points, colour):
            corners = " ".join(f"{x:.5g},{y:.5g}" for x, y in points)
            return f'<polygon points="{corners}" fill="{colour}"/>'
        case Disc(x, y, radius, colour):
            return f'<circle cx="{x:.5g}" cy="{y:.5g}" r="{radius:.3g}" fill="{colour}"/>'
        case Stroke(start, end, width, colour):
            x1, y1 = start
            x2, y2 = end
            return f'<path d="M{x1:g} {y1:g}L{x2:g} {y2:g}" stroke="{colour}" stroke-width="{width:.3g}"/>'
        case Label(x, _, size, colour, text):
            baseline = shape.baseline
            return f'<text x="{x:g}" y="{baseline:g}" font-size="{size:.3g}" fill="{colour}">{_as_xml(text)}</text>'
    assert_never(shape)


def _as_xml(text: str) -> str:
    """Escape text, and replace the characters that XML cannot hold at all. A file's name may have those."""
    return escape(_NOT_XML.sub("\ufffd", text))
