"""Turn drawings into the pages of a PDF."""

from collections.abc import Sequence
from io import BytesIO

from ferz.errors import InputError
from ferz.pictures.shapes import Box, Disc, Drawing, Label, Polygon, Shape, Stroke, plain_shapes

try:
    from reportlab.pdfgen.canvas import Canvas
except ImportError:
    raise InputError('PDF needs ReportLab: in ferz\'s folder, run pip install ".[images]"') from None

_POINTS_PER_PIXEL = 72 / 96
_ROUND_ENDS = 1
_FONT = "Helvetica"


def as_pdf(pages: Sequence[Drawing]) -> bytes:
    """The contents of a PDF file, in which each page is as large as its drawing."""
    file = BytesIO()
    canvas = Canvas(file, bottomup=False, invariant=True)  # with no date, the same pictures make the same file
    canvas.setTitle(pages[0].title.encode(errors="replace").decode())
    for page in pages:
        canvas.setPageSize((_POINTS_PER_PIXEL * page.width, _POINTS_PER_PIXEL * page.height))
        canvas.scale(_POINTS_PER_PIXEL, _POINTS_PER_PIXEL)
        canvas.setLineCap(_ROUND_ENDS)
        for shape in plain_shapes(page.shapes):
            _paint(canvas, shape)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _paint(canvas: Canvas, shape: Shape) -> None:
    canvas.setFillColor(shape.colour)
    match shape:
        case Box(x, y, side):
            canvas.rect(x, y, side, side, stroke=False, fill=True)
        case Polygon([first, *others]):
            path = canvas.beginPath()
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
            canvas.drawPath(path, stroke=False, fill=True)
        case Disc(x, y, radius):
            canvas.circle(x, y, radius, stroke=False, fill=True)
        case Stroke(start, end, width, colour):
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(width)
            canvas.line(*start, *end)
        case Label():
            canvas.setFont(_FONT, shape.size)
            canvas.drawCentredString(shape.x, shape.baseline, " ".join(shape.text.split()))
