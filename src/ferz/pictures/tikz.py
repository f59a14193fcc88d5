"""Turn a drawing into TikZ, in a file that a paper can \\input and that also compiles on its own.

A board is a scope whose unit is a square, so that its queens are a list that a person can read and change.
"""

import unicodedata
from collections.abc import Iterator
from string import Template
from textwrap import wrap
from typing import NamedTuple, assert_never

from ferz.errors import InputError
from ferz.pictures import palette
from ferz.pictures.shapes import (
    Box,
    Chessboard,
    DarkSquares,
    Disc,
    Drawing,
    Icon,
    IconLayer,
    Label,
    Polygon,
    Shape,
    Stroke,
)

MAX_DOTS = 1000
"""The most dots of one kind that a big board may have in TikZ."""

_MAX_SHAPES = 7000  # TeX keeps a whole picture in its memory, whose size is fixed

# Points. The picture fits the text of a standard article.
_MAX_WIDTH = 340
_MAX_HEIGHT = 520
_MAX_PIXEL_SIZE = 0.5
_FONT_SIZE = 10  # labels are scaled from it, since not every font comes in every size
_PAGE_MARGIN = 2

_LINE_LENGTH = 100
_INDENT = "  "
_TIMES_SIDE = r"*\side"
_PALETTE = {name: colour for name, colour in vars(palette).items() if name.isupper() and isinstance(colour, str)}
_COLOUR_NAMES = {colour: name.title().replace("_", "") for name, colour in _PALETTE.items()}

_TEMPLATE = Template(r"""% $title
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


_UNKNOWN = "?"
_MAX_TEXT_LENGTH = 300  # characters. A far longer line is wider than TeX can measure

# Only what compiles with LaTeX's standard fonts. The tables of libraries such as pylatexenc need more packages.
_COMMANDS = {
    **{special: f"\\{special}" for special in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": "{`}",  # bare, it would join ! or ? into a Spanish mark
    "-": "-{}",  # and two of these into a dash
    "·": r"$\cdot$",
    "×": r"$\times$",
    "–": r"\textendash{}",
    "\u2019": "'",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
}
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING CEDILLA}": "c",
}


class _TikzAxes(NamedTuple):
    """How a drawing's pixels become TikZ's coordinates, whose y runs up."""

    origin_x: float
    origin_y: float
    unit: float  # in pixels
    unit_name: str  # what makes a number a length in TeX

    def length(self, pixels: float) -> str:
        return _format_number(pixels / self.unit)

    def point(self, x: float, y: float) -> str:
        return f"({self.length(x - self.origin_x)},{self.length(self.origin_y - y)})"


_ICON_AXES = _TikzAxes(origin_x=0.5, origin_y=0.5, unit=1, unit_name=_TIMES_SIDE)


def as_tikz(drawing: Drawing) -> str:
    """The text of a .tex file. A drawing that LaTeX would have no room for is refused."""
    shapes = sum(map(_count_shapes, drawing.shapes))
    if shapes > _MAX_SHAPES:
        advice = "draw less, or write .svg or .png"
        raise InputError(f"this picture has {shapes:,} shapes, and LaTeX has room for {_MAX_SHAPES:,}; {advice}")
    pixel = min(_MAX_PIXEL_SIZE, _MAX_WIDTH / drawing.width, _MAX_HEIGHT / drawing.height)
    return _TEMPLATE.substitute(
        title=escape_tex(drawing.title),
        page_width=_format_number(pixel * drawing.width + 2 * _PAGE_MARGIN),
        page_height=_format_number(pixel * drawing.height + 2 * _PAGE_MARGIN),
        margin=_PAGE_MARGIN - 1,  # a page that is exactly full may spill over
        font_size=_FONT_SIZE,
        body="\n".join(_indented(_TikzWriter(pixel).body(drawing))),
    )


def _count_shapes(part: Shape | Chessboard | IconLayer | DarkSquares) -> int:
    match part:
        case Chessboard():
            return sum(map(_count_shapes, part.layers))
        case IconLayer(icon, squares):
            return len(icon.shapes) * len(squares)
    return 1


class _TikzWriter:
    """Writes the commands of one picture, and defines the colours and icons that they use."""

    def __init__(self, pixel: float) -> None:
        self._pixel = pixel  # in points
        self._colours: dict[str, str] = {}
        self._icons: dict[str, Icon] = {}

    def body(self, drawing: Drawing) -> list[str]:
        page = _TikzAxes(0, drawing.height, 1 / self._pixel, "pt")
        commands = [rf"\useasboundingbox (0,0) rectangle {page.point(drawing.width, 0)};"]
        for part in drawing.shapes:
            commands += self._board(part, page) if isinstance(part, Chessboard) else self._shape(part, page)
        pics = [line for icon in self._icons.values() for line in self._pic(icon)]
        colours = [rf"\definecolor{{{name}}}{{HTML}}{{{code[1:].upper()}}}" for code, name in self._colours.items()]
        return [*colours, *pics, *commands]

    def _board(self, board: Chessboard, page: _TikzAxes) -> Iterator[str]:
        half = board.side / 2
        squares = _TikzAxes(board.left - half, board.top + board.n * board.side + half, board.side, _TIMES_SIDE)
        yield "% A board. A square is (file,rank), so the centre of b4 is (2,4)."
        yield rf"\def\side{{{page.length(board.side)}pt}}"
        yield rf"\begin{{scope}}[shift={{{page.point(squares.origin_x, squares.origin_y)}}}, x=\side, y=\side]"
        for layer in board.layers:
            match layer:
                case IconLayer():
                    yield from _indented(self._icon_layer(layer, board.n))
                case DarkSquares(colour):
                    yield from _indented(self._dark_squares(colour, board.n))
                case _:
                    yield from _indented(self._shape(layer, squares))
        yield r"\end{scope}"

    def _dark_squares(self, colour: str, n: int) -> list[str]:
        """Fill every other row and column by the even-odd rule: a square that is in just one of them is dark."""
        if n == 1:
            return []
        stripes = rf"(\k-0.5,0.5) rectangle +(1,{n}) (0.5,{n}.5-\k) rectangle +({n},1)"
        return _wrapped(rf"\fill[{self._colour(colour)}, even odd rule] \foreach \k in {{{_evens(n)}}} {{{stripes}}};")

    def _icon_layer(self, layer: IconLayer, n: int) -> list[str]:
        icon, squares = layer
        if not squares:
            return []
        self._icons[icon.name] = icon
        points = ", ".join(f"({col + 1},{n - row})" for row, col in squares)
        return _wrapped(rf"\foreach \square in {{{points}}} \pic at \square {{{icon.name}}};")

    def _pic(self, icon: Icon) -> Iterator[str]:
        yield rf"\tikzset{{{icon.name}/.pic={{"
        for shape in icon.shapes:
            yield from _indented(self._shape(shape, _ICON_AXES))
        yield "}}"

    def _shape(self, shape: Shape, axes: _TikzAxes) -> list[str]:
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
                scale = _format_number(size * self._pixel / _FONT_SIZE)
                return [rf"\node[text={colour}, scale={scale}] at {axes.point(x, y)} {{{escape_tex(text)}}};"]
        assert_never(shape)

    def _colour(self, code: str) -> str:
        return self._colours.setdefault(code, _COLOUR_NAMES.get(code, f"Shade{code[1:].upper()}"))


def _evens(n: int) -> str:
    """The even numbers up to `n`, as a list for \\foreach."""
    evens = range(2, n + 1, 2)
    return f"2,4,...,{evens[-1]}" if evens[3:] else ",".join(map(str, evens))


def _format_number(value: float) -> str:
    """A number in plain decimals, since TeX does not read an exponent."""
    return f"{value:z.3f}".rstrip("0").rstrip(".")


def _wrapped(command: str) -> list[str]:
    return wrap(command, _LINE_LENGTH, subsequent_indent=2 * _INDENT, break_on_hyphens=False)


def _indented(lines: list[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def escape_tex(text: str) -> str:
    """Any text as one line of ASCII that LaTeX prints and does not obey. What its standard fonts lack becomes `?`."""
    one_line = " ".join(unicodedata.normalize("NFC", text).split())
    if len(one_line) > _MAX_TEXT_LENGTH:
        one_line = f"{one_line[:_MAX_TEXT_LENGTH]}..."
    return "".join(map(_escape_character, one_line))


def _escape_character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character.isascii():
        return character if character.isprintable() else _UNKNOWN
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() and letter.isalpha()):
        return _UNKNOWN
    for accent in accents:
        if accent in _ACCENTS:
            letter = f"\\{_ACCENTS[accent]}{{{letter}}}"
    return letter
