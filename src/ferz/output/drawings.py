"""A drawing as the bytes of an SVG, PNG or TikZ file."""

from importlib import import_module
from typing import TYPE_CHECKING

from ferz import pictures
from ferz.output.kinds import Kind

if TYPE_CHECKING:
    from ferz.pictures.shapes import Drawing


def check_can_encode(kind: Kind) -> None:
    if kind in (Kind.PNG, Kind.GIF):
        import_module("ferz.pictures.raster")  # it says if Pillow is missing


def most_dots(kind: Kind) -> int:
    """How many dots of one colour a big board may have in a picture."""
    return pictures.tikz.MAX_DOTS if kind is Kind.TIKZ else pictures.scatter.MAX_DOTS


def encode(drawing: "Drawing", kind: Kind) -> bytes:
    if kind is Kind.PNG:
        return pictures.raster.as_png(drawing)
    text = pictures.tikz.as_tikz(drawing) if kind is Kind.TIKZ else pictures.svg.as_svg(drawing)
    return text.encode()
