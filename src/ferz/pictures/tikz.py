"""Drawings as TikZ, in a file that a paper can \\input and that also compiles on its own.

A board is a scope whose unit is a square, so that its queens are a list that a person can read and change.
"""

from collections.abc import Iterator
from string import Template
from textwrap import wrap
from typing import NamedTuple, assert_never

from ferz.errors import InputError
from ferz.pictures import palette
from ferz.pictures.shapes import Box, Chequers, Disc, Drawing, Grid, Label, Motif, Polygon, Shape, Stamps, Stroke
from ferz.pictures.tex_text import as_tex

MOST_DOTS = 1000
"""Of one kind, in the picture of a big board."""

_MOST_SHAPES = 7000  # TeX keeps a whole picture in its memory, whose size is fixed

# Points. The picture fits the text of a standard article.
_WIDEST = 340
_TALLEST = 520
_LARGEST_PIXEL = 0.5
_FONT_SIZE = 10  # labels are scaled from it, since not every font comes in every size
_PAGE_MARGIN = 2

_LINE_LENGTH = 100
_INDENT = "  "
_TIMES_SIDE = r"*\side"
_PALETTE = {name: colour for name, colour in vars(palette).items() if name.isupper() and isinstance(colour, str)}
_COLOUR_NAMES = {colour: name.title().replace("_", "") for name, colour in _PALETTE.items()}

_FILE = Template(r"""% $title
% In a paper, put \usepackage{tikz} in the preamble and \input this file. On its own, run pdflatex on it.
\expandafter\ifx\csname @nodocument\endcsname\relax % a document has begun
  \def\ferzend{}%
\else
  \documentclass{article}
  \usepackage{tikz}
  \usepackage[paperwidth=${page_width}pt, paperheight=${page_height}pt, margin=${margin}pt, noheadfoot]{geometry}
  \pagestyle{empty}
  \def\ferzend{\end{document}}
  \begin{document}\noindent
\fi
\begin{tikzpicture}[x=1pt, y=1pt, line cap=round, inner sep=0pt,
    font=\sffamily\fontsize{$font_size}{$font_size}\selectfont, text height=0.7em, text depth=0pt]
$body
\end{tikzpicture}%
\ferzend
\endinput
""")


class _Axes(NamedTuple):
    """How a drawing's pixels become TikZ's coordinates, whose y runs up."""

    origin_x: float
    origin_y: float
    unit: float  # in pixels
    unit_name: str  # what makes a number a length in TeX

    def length(self, pixels: float) -> str:
        return _number(pixels / self.unit)

    def point(self, x: float, y: float) -> str:
        return f"({self.length(x - self.origin_x)},{self.length(self.origin_y - y)})"


_ON_A_MOTIF = _Axes(origin_x=0.5, origin_y=0.5, unit=1, unit_name=_TIMES_SIDE)


def _check_fits(drawing: Drawing) -> None:
    """Refuse a drawing that LaTeX would have no room for."""
    shapes = sum(map(_shapes_in, drawing.shapes))
    if shapes > _MOST_SHAPES:
        advice = "draw less, or write .svg or .png"
        raise InputError(f"this picture has {shapes:,} shapes, and LaTeX has room for {_MOST_SHAPES:,}; {advice}")


def as_tikz(drawing: Drawing) -> str:
    """The text of a .tex file."""
    _check_fits(drawing)
    pixel = min(_LARGEST_PIXEL, _WIDEST / drawing.width, _TALLEST / drawing.height)
    return _FILE.substitute(
        title=as_tex(drawing.title),
        page_width=_number(pixel * drawing.width + 2 * _PAGE_MARGIN),
        page_height=_number(pixel * drawing.height + 2 * _PAGE_MARGIN),
        margin=_PAGE_MARGIN - 1,  # a page that is exactly full may spill over
        font_size=_FONT_SIZE,
        body="\n".join(_indented(_Writer(pixel).body(drawing))),
    )


def _shapes_in(part: Shape | Grid | Stamps | Chequers) -> int:
    match part:
        case Grid():
            return sum(map(_shapes_in, part.layers))
        case Stamps(motif, squares):
            return len(motif.shapes) * len(squares)
    return 1


class _Writer:
    """Writes the commands of one picture, and defines the colours and motifs that they use."""

    def __init__(self, pixel: float) -> None:
        self._pixel = pixel  # in points
        self._colours: dict[str, str] = {}
        self._motifs: dict[str, Motif] = {}

    def body(self, drawing: Drawing) -> list[str]:
        page = _Axes(0, drawing.height, 1 / self._pixel, "pt")
        commands = [rf"\useasboundingbox (0,0) rectangle {page.point(drawing.width, 0)};"]
        for part in drawing.shapes:
            commands += self._board(part, page) if isinstance(part, Grid) else self._shape(part, page)
        pics = [line for motif in self._motifs.values() for line in self._pic(motif)]
        colours = [rf"\definecolor{{{name}}}{{HTML}}{{{code[1:].upper()}}}" for code, name in self._colours.items()]
        return [*colours, *pics, *commands]

    def _board(self, grid: Grid, page: _Axes) -> Iterator[str]:
        half = grid.side / 2
        squares = _Axes(grid.left - half, grid.top + grid.n * grid.side + half, grid.side, _TIMES_SIDE)
        yield "% A board. A square is (file,rank), so the centre of b4 is (2,4)."
        yield rf"\def\side{{{page.length(grid.side)}pt}}"
        yield rf"\begin{{scope}}[shift={{{page.point(squares.origin_x, squares.origin_y)}}}, x=\side, y=\side]"
        for layer in grid.layers:
            match layer:
                case Stamps():
                    yield from _indented(self._stamps(layer, grid.n))
                case Chequers(colour):
                    yield from _indented(self._chequers(colour, grid.n))
                case _:
                    yield from _indented(self._shape(layer, squares))
        yield r"\end{scope}"

    def _chequers(self, colour: str, n: int) -> list[str]:
        """Every other row and every other column: a square that is in just one of them is dark."""
        if n == 1:
            return []
        stripes = rf"(\k-0.5,0.5) rectangle +(1,{n}) (0.5,{n}.5-\k) rectangle +({n},1)"
        return _wrapped(rf"\fill[{self._colour(colour)}, even odd rule] \foreach \k in {{{_evens(n)}}} {{{stripes}}};")

    def _stamps(self, stamps: Stamps, n: int) -> list[str]:
        motif, squares = stamps
        if not squares:
            return []
        self._motifs[motif.name] = motif
        points = ", ".join(f"({col + 1},{n - row})" for row, col in squares)
        return _wrapped(rf"\foreach \square in {{{points}}} \pic at \square {{{motif.name}}};")

    def _pic(self, motif: Motif) -> Iterator[str]:
        yield rf"\tikzset{{{motif.name}/.pic={{"
        for shape in motif.shapes:
            yield from _indented(self._shape(shape, _ON_A_MOTIF))
        yield "}}"

    def _shape(self, shape: Shape, axes: _Axes) -> list[str]:
        colour = self._colour(shape.colour)
        match shape:
            case Box(x, y, side, _):
                return [rf"\fill[{colour}] {axes.point(x, y + side)} rectangle {axes.point(x + side, y)};"]
            case Polygon(points, _):
                corners = " -- ".join(axes.point(x, y) for x, y in points)
                return _wrapped(rf"\fill[{colour}] {corners} -- cycle;")
            case Disc(x, y, radius, _):
                return [rf"\fill[{colour}] {axes.point(x, y)} circle[radius={axes.length(radius)}];"]
            case Stroke(start, end, width, _):
                style = f"{colour}, line width={axes.length(width)}{axes.unit_name}"
                return [rf"\draw[{style}] {axes.point(*start)} -- {axes.point(*end)};"]
            case Label(x, y, size, _, text):
                scale = _number(size * self._pixel / _FONT_SIZE)
                return [rf"\node[text={colour}, scale={scale}] at {axes.point(x, y)} {{{as_tex(text)}}};"]
        assert_never(shape)

    def _colour(self, code: str) -> str:
        return self._colours.setdefault(code, _COLOUR_NAMES.get(code, f"Shade{code[1:].upper()}"))


def _evens(n: int) -> str:
    """The even numbers up to `n`, as a list for \\foreach."""
    evens = range(2, n + 1, 2)
    return f"2,4,...,{evens[-1]}" if evens[3:] else ",".join(map(str, evens))


def _number(value: float) -> str:
    """Without an exponent, which TeX does not read."""
    return f"{value:z.3f}".rstrip("0").rstrip(".")


def _wrapped(command: str) -> list[str]:
    return wrap(command, _LINE_LENGTH, subsequent_indent=2 * _INDENT, break_on_hyphens=False)


def _indented(lines: list[str]) -> list[str]:
    return [_INDENT + line for line in lines]
