"""Turn a drawing into pixels. Pillow draws hard edges, so a picture is drawn large and then shrunk."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO

from ferz.errors import InputError
from ferz.pictures.palette import PAPER
from ferz.pictures.shapes import Box, Disc, Drawing, Element, Label, Polygon, Stroke, plain_shapes

try:
    from PIL import Image, ImageDraw, ImageFont
except ImportError:
    raise InputError('PNG and GIF need Pillow: in ferz\'s folder, run pip install ".[images]"') from None

__all__ = ["OVERSAMPLING", "Image", "as_png", "paint", "render"]

OVERSAMPLING = 2
"""How many times larger than its final size a picture is drawn."""

_LARGE_AREA = 1_500_000  # pixels. A smaller PNG is made at twice its size, for a projector
_CENTRED = "mm"  # Pillow's anchor for the middle, both across and down

_font = cache(ImageFont.load_default)


def as_png(drawing: Drawing) -> bytes:
    """The contents of a PNG file."""
    zoom = 2 if drawing.width * drawing.height < _LARGE_AREA else 1
    image = render(drawing, zoom * OVERSAMPLING).reduce(OVERSAMPLING)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def render(drawing: Drawing, scale: int) -> Image.Image:
    """The drawing at `scale` times its size."""
    image = Image.new("RGB", (scale * drawing.width, scale * drawing.height), PAPER)
    paint(image, drawing.shapes, scale)
    return image


def paint(image: Image.Image, shapes: Iterable[Element], scale: int) -> None:
    """Add shapes to an image, at `scale` times their size."""
    pen = ImageDraw.Draw(image)

    def scaled(*lengths: float) -> list[float]:
        return [scale * length for length in lengths]

    def disc(x: float, y: float, radius: float, colour: str) -> None:
        pen.ellipse(scaled(x - radius, y - radius, x + radius, y + radius), colour)

    for shape in plain_shapes(shapes):
        match shape:
            case Box(x, y, side, colour):
                # Pillow fills up to and including these.
                right = scale * (x + side) - 1
                bottom = scale * (y + side) - 1
                pen.rectangle([scale * x, scale * y, right, bottom], colour)
            case Polygon(points, colour):
                pen.polygon([(scale * x, scale * y) for x, y in points], colour)
            case Disc(x, y, radius, colour):
                disc(x, y, radius, colour)
            case Stroke(start, end, width, colour):
                pen.line(scaled(*start, *end), colour, width=max(1, round(scale * width)))
                disc(*start, width / 2, colour)
                disc(*end, width / 2, colour)
            case Label(x, y, size, colour, text):
                one_line = " ".join(text.split())  # as SVG shows it
                font = _font(max(1, scale * size))
                pen.text((scale * x, scale * y), one_line, colour, font, _CENTRED)
