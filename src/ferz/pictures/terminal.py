"""The text board of `ferz.board.diagram`, in colour and with chess glyphs."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ferz.board import diagram
from ferz.board.diagram import Scene, SquareMark
from ferz.board.squares import Square
from ferz.notation.formats import Format

MAX_N = diagram.MAX_N

_MIN_CELL_WIDTH = 3  # a glyph with a space on either side
_RESET = "\x1b[0m"


class _SquareColour(NamedTuple):
    """A colour's number among the terminal's 256, on a light square and on a dark one."""

    on_light: int
    on_dark: int


_WOOD = _SquareColour(223, 180)
_DARKER_WOOD = _SquareColour(180, 137)
_BLACK = _SquareColour(16, 16)
_WHITE = _SquareColour(231, 231)
_GREY = _SquareColour(245, 245)
_DARK_GREY = _SquareColour(238, 238)
_RED = _SquareColour(160, 160)
_RAY_RED = _SquareColour(160, 124)
_BLUE = _SquareColour(117, 117)
_NAVY = _SquareColour(24, 24)
_GREEN = _SquareColour(151, 114)
_DARK_GREEN = _SquareColour(28, 22)

# The ink (foreground) and the paper (background)
_COLOURS_BY_MARK = {
    diagram.EMPTY: (_DARKER_WOOD, _WOOD),
    diagram.QUEEN: (_BLACK, _WOOD),
    diagram.QUEEN_IN_TROUBLE: (_WHITE, _RED),
    diagram.QUEEN_JUST_PLACED: (_BLACK, _BLUE),
    diagram.GIVEN_QUEEN: (_WHITE, _NAVY),
    diagram.ATTACKED: (_DARK_GREEN, _GREEN),
    diagram.BLOCKED: (_GREY, _DARK_GREY),
    diagram.REFUSED: (_WHITE, _RED),
    diagram.VACATED: (_BLACK, _BLUE),
    diagram.CANDIDATE: (_BLACK, _BLUE),
}


class _CellText(NamedTuple):
    """A square's text, escape sequence included."""

    on_light: str
    on_dark: str


def draw(
    scene: Scene, colour: bool, numbered: bool = False, extra: Mapping[Square, SquareMark] | None = None
) -> list[str]:
    """The lines of a board as text, in colour if asked. The other arguments are those of `diagram.draw`."""
    if not colour:
        return diagram.draw(scene, numbered, extra)
    n = scene.n
    size = _cell_width(n)
    cell_for = {mark: _cell(mark, ink, paper, size) for mark, (ink, paper) in _COLOURS_BY_MARK.items()}
    lines = []
    for row, marks in enumerate(diagram.rows_of_marks(scene, extra)):
        cells = []
        for col, mark in enumerate(marks):
            if mark in cell_for:
                cells.append(cell_for[mark])
            else:  # a ray or a tally, which leaves its square the colour that it has
                paper = _GREEN if scene.shows_attacked((row, col)) else _WOOD
                cells.append(_cell(mark, _RAY_RED, paper, size))
        lines.append(_line(n, row, cells, numbered))
    lines.append(_footer(n, numbered))
    return lines


def width(n: int, colour: bool) -> int:
    """How many characters wide `draw` makes a board."""
    size = _cell_width(n) if colour else diagram.cell_width(n)
    return diagram.margin_width(n) + n * size


def _cell_width(n: int) -> int:
    return max(_MIN_CELL_WIDTH, diagram.cell_width(n))


def _cell(mark: SquareMark, ink: _SquareColour, paper: _SquareColour, size: int) -> _CellText:
    text = f"{mark.glyph:^{size}}"
    return _CellText(_escape(ink.on_light, paper.on_light) + text, _escape(ink.on_dark, paper.on_dark) + text)


def _escape(ink: int, paper: int) -> str:
    return f"\x1b[38;5;{ink};48;5;{paper}m"


def _line(n: int, row: int, cells: Iterable[_CellText], numbered: bool = False) -> str:
    pieces = [diagram.row_label(n, row, numbered)]
    for col, cell in enumerate(cells):
        is_light = (row + col) % 2 == 0
        pieces.append(cell.on_light if is_light else cell.on_dark)
    pieces.append(_RESET)
    return "".join(pieces)


def _footer(n: int, numbered: bool = False) -> str:
    size = _cell_width(n)
    labels = [f"{label:^{size}}" for label in diagram.column_labels(n, size, numbered)]
    return " " * diagram.margin_width(n) + "".join(labels).rstrip()


def _solution_row(n: int, row: int, col: int) -> str:
    size = _cell_width(n)
    cells = [_cell(diagram.EMPTY, *_COLOURS_BY_MARK[diagram.EMPTY], size)] * n
    cells[col] = _cell(diagram.QUEEN, *_COLOURS_BY_MARK[diagram.QUEEN], size)
    return _line(n, row, cells)


def _solution_tail(n: int) -> str:
    return f"\n{_footer(n)}\n"


COLOURED_BOARD = Format("board", _solution_row, tail=_solution_tail, solution_separator="\n")
"""The format `board`, for a terminal with colour."""
