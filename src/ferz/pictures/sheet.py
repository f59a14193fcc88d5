"""The picture of many solutions, side by side."""

import math
from collections.abc import Sequence

from ferz.board.diagram import Scene
from ferz.board.puzzle import Puzzle
from ferz.errors import InputError
from ferz.pictures.board import CAPTION_SIZE, GIVEN_KEY, MAX_CHESSBOARD_N, Frame, bare_chessboard
from ferz.pictures.palette import FAINT, INK
from ferz.pictures.shapes import Drawing, Element, Label, clamp, size_to_fit

# Pixels, of which an inch has 96. A page to print fits inside the margins of both A4 and Letter.
PAGE_WIDTH = 700
PAGE_HEIGHT = 960

MAX_SQUARES = 100_000
_MAX_BOARDS = 200
_MAX_N_WITH_COLUMNS = 12  # the columns of a larger board do not fit under it
_ASPECT = 4 / 3  # boards across for each board down

# Pixels
_EXTENT = 224  # of a board, as far as the limits on its squares allow
_SMALLEST_SQUARE = 6
_LARGEST_SQUARE = 40
_GAP_ACROSS = 28
_GAP_DOWN = 56  # it holds the caption
_MIN_WIDTH = 420
_TOP_MARGIN = 60
_TITLE_Y = 30
_TITLE_SIZE = 22
_KEY_HEIGHT = 24


def max_boards(n: int) -> int:
    """How many boards of size `n` a sheet holds. Raise if it holds none."""
    if n > MAX_CHESSBOARD_N:
        raise InputError(f"a sheet draws boards up to N = {MAX_CHESSBOARD_N}; write text instead")
    return min(_MAX_BOARDS, MAX_SQUARES // n**2)


def subject(puzzle: Puzzle) -> str:
    """The words that follow "solutions" in a title, such as "for N = 8", which name the puzzle."""
    if puzzle.rules.regions:
        return f"of a level with N = {puzzle.n}"
    board = f"of a puzzle with N = {puzzle.n}" if puzzle._has_clues else f"for N = {puzzle.n}"
    return board if puzzle.rules.is_classic else f"{board} ({puzzle.rules})"


def sheet(solutions: Sequence[Sequence[int]], puzzle: Puzzle, title: str) -> Drawing:
    """Many boards, numbered, each above its columns."""
    side = clamp(_EXTENT // puzzle.n, _SMALLEST_SQUARE, _LARGEST_SQUARE)
    extent = puzzle.n * side
    pitch_across = extent + _GAP_ACROSS
    pitch_down = extent + _GAP_DOWN

    across_for_aspect = math.ceil(math.sqrt(len(solutions) * _ASPECT))
    boards_across = clamp(across_for_aspect, 1, len(solutions))
    boards_down = math.ceil(len(solutions) / boards_across)
    boards_width = boards_across * pitch_across - _GAP_ACROSS
    width = max(_MIN_WIDTH, boards_width + 2 * _GAP_ACROSS)
    height = _TOP_MARGIN + boards_down * pitch_down
    left = (width - boards_width) // 2

    shapes: list[Element] = [Label(width / 2, _TITLE_Y, size_to_fit(title, width, _TITLE_SIZE), INK, title)]
    for at, columns in enumerate(solutions):
        down, across = divmod(at, boards_across)
        frame = Frame(left + across * pitch_across, _TOP_MARGIN + down * pitch_down, side)
        scene = Scene(puzzle._filled(columns), given=puzzle.queens)
        shapes.append(bare_chessboard(scene, frame))
        shapes.append(frame.caption(extent, _caption(at + 1, columns)))
    if solutions and puzzle.queens:
        shapes.append(Label(width / 2, height, CAPTION_SIZE, FAINT, GIVEN_KEY))
        height += _KEY_HEIGHT
    return Drawing(width, height, shapes, title)


def _caption(number: int, columns: Sequence[int]) -> str:
    if len(columns) > _MAX_N_WITH_COLUMNS:
        return str(number)
    from_one = " ".join(str(col + 1) for col in columns)
    return f"{number}:  {from_one}"
