"""The text board of `ferz.board.diagram`, in colour and with chess glyphs."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ferz.board import borders, diagram
from ferz.board.diagram import Scene, SquareMark
from ferz.board.rules import CLASSIC, Regions, Rules
from ferz.board.squares import Square
from ferz.notation.formats import Format
from ferz.pictures.palette import region_rgb

MAX_N = diagram.MAX_N

_MIN_CELL_WIDTH = 3  # a glyph with a space on either side
_RESET = "\x1b[0m"
_CUBE_START = 16
_LEVELS = 0, 95, 135, 175, 215, 255  # of red, green and blue in that cube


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
    if scene.rules.regions:
        return diagram.draw_level(scene, _ColouredLevel(scene.rules.regions), numbered, extra)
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


def width(n: int, colour: bool, rules: Rules = CLASSIC) -> int:
    """How many characters wide `draw` makes a board."""
    if rules.regions:
        return diagram.margin_width(n) + len(borders.BorderedBoard(rules.regions).line_above(0))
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


def board_format(rules: Rules, colour: bool) -> Format:
    """The format `board`, for a terminal with colour or for a level."""
    if not rules.regions:
        return Format("board", _solution_row, tail=_solution_tail, solution_separator="\n")
    board = _ColouredLevel(rules.regions) if colour else borders.BorderedBoard(rules.regions)

    def row_text(n: int, row: int, col: int) -> str:
        marks = [diagram.QUEEN if each == col else diagram.EMPTY for each in range(n)]
        return "\n".join(diagram.level_row(board, row, marks))

    def tail(n: int) -> str:
        return "\n".join(["", *diagram.level_footer(board, n), ""])

    return Format("board", row_text, tail=tail, solution_separator="\n")


class _ColouredLevel(borders.BorderedBoard):
    ACROSS = "━"
    DOWN = "┃"
    _JUNCTIONS = " ━━━┃┏┓┳┃┗┛┻┃┣┫╋"  # by whether borders go up, down, left and right, as binary digits

    def __init__(self, regions: Regions) -> None:
        super().__init__(regions)
        self._paper_of = {label: _nearest_colour(region_rgb(at)) for label, at in borders.numbers_of(regions).items()}

    def junction(self, up: bool, down: bool, left: bool, right: bool) -> str:
        return self._JUNCTIONS[int(f"{up:d}{down:d}{left:d}{right:d}", 2)]

    def inside(self, square: Square, text: str) -> str:
        label = borders.label_at(self.regions, square)
        return text if label is None else f"{_escape(_BLACK.on_light, self._paper_of[label])}{text}{_RESET}"

    def mark(self, square: Square, mark: borders.Mark) -> str:
        if mark in (diagram.QUEEN_IN_TROUBLE, diagram.QUEEN_JUST_PLACED, diagram.GIVEN_QUEEN, diagram.REFUSED):
            ink, paper = _COLOURS_BY_MARK[mark]
            return f"{_escape(ink.on_light, paper.on_light)}{mark.glyph}{_RESET}"
        return self.inside(square, mark.glyph)


def _nearest_colour(rgb: tuple[int, int, int]) -> int:
    """Its number in the terminal's cube of colours."""
    red, green, blue = (min(range(len(_LEVELS)), key=lambda at: abs(_LEVELS[at] - part)) for part in rgb)
    return _CUBE_START + (red * len(_LEVELS) + green) * len(_LEVELS) + blue
