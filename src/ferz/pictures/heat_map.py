"""The picture of how many solutions use each square: the more, the darker."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.errors import InputError
from ferz.pictures import icons, palette
from ferz.pictures.board import CAPTION_SIZE, MAX_CHESSBOARD_N, Frame, coordinates
from ferz.pictures.shapes import Box, Chessboard, Disc, Drawing, Element, IconLayer, Label, Shape, clamp, size_to_fit
from ferz.wording import counted

MAX_N = MAX_CHESSBOARD_N

# Each is darker than the one before, so the scale also reads in grey.
_COLOURS = (255, 247, 214), (250, 196, 98), (226, 108, 58), (152, 42, 74), (52, 20, 70)
_LIGHT_INK_HEAT = 0.55  # a hotter square is too dark for dark text
_UNUSED_DOT = 0.06  # its radius, as a share of a square's side
_COUNT_WIDTH = 0.84  # as a share of a square's side

# Pixels
_EXTENT = 640  # of the board, as far as the limits on its squares allow
_SMALLEST_SQUARE = 8
_LARGEST_SQUARE = 64
_MIN_WIDTH = 440
_MARGIN = 40
_TOP_MARGIN = 56
_TITLE_Y = 28
_TITLE_SIZE = 20
_MIN_COUNT_SIZE = 9
_LEGEND_OFFSET = 44  # from the board's lower edge
_SWATCH = 18
_SWATCHES = 16
_LINE_HEIGHT = 26


def check_size(n: int) -> None:
    if n > MAX_N:
        raise InputError(f"a heat map goes up to N = {MAX_N}; a file that ends in .csv takes any size")


class _HeatScale(NamedTuple):
    """The counts of the least and the most used square, apart from given queens and squares that are never used."""

    least: int
    most: int

    def heat(self, count: int) -> float:
        return (count - self.least) / max(1, self.most - self.least)


def heat_map(counts: Sequence[Sequence[int]], puzzle: Puzzle) -> Drawing:
    n = puzzle.n
    side = clamp(_EXTENT // n, _SMALLEST_SQUARE, _LARGEST_SQUARE)
    extent = n * side
    width = max(_MIN_WIDTH, extent + 2 * _MARGIN)
    frame = Frame((width - extent) // 2, _TOP_MARGIN, side)
    clues = puzzle.queens | puzzle.blocked
    count_on = {(row, col): counts[row][col] for row, col in product(range(n), range(n)) if (row, col) not in clues}
    used = [count for count in count_on.values() if count]
    scale = _HeatScale(min(used, default=0), max(used, default=0))

    whose = "the" if puzzle.is_plain else "the puzzle's"
    title = f"How many of {whose} {counted(sum(counts[0]), 'solution')} use each square, N = {n}"
    layers: list[Shape | IconLayer] = [
        *frame.background(extent),
        Box(frame.left, frame.top, extent, palette.PAPER),
        *coordinates(n, frame),
        *_squares(count_on, scale, frame),
        IconLayer(icons.BLOCKED, sorted(puzzle.blocked)),
        IconLayer(icons.GIVEN_QUEEN, sorted(puzzle.queens)),
    ]
    shapes: list[Element] = [
        Label(width / 2, _TITLE_Y, size_to_fit(title, width - _MARGIN, _TITLE_SIZE), palette.INK, title),
        Chessboard(*frame, n, layers),
    ]
    bottom = frame.top + extent + _LEGEND_OFFSET
    if used:
        shapes += _legend(width / 2, bottom, scale)
        bottom += _SWATCH + _LINE_HEIGHT
    key = _key(puzzle, has_unused_squares=len(used) < len(count_on))
    if key:
        shapes.append(Label(width / 2, bottom + _LINE_HEIGHT / 2, CAPTION_SIZE, palette.FAINT, key))
        bottom += _LINE_HEIGHT
    return Drawing(width, round(bottom + _LINE_HEIGHT / 2), shapes, title)


def _squares(count_on: Mapping[Square, int], scale: _HeatScale, frame: Frame) -> Iterator[Shape]:
    """The coloured squares. Each shows its count, if the longest count fits."""
    font_size = size_to_fit(str(scale.most), _COUNT_WIDTH * frame.side, CAPTION_SIZE)
    for square, count in count_on.items():
        if not count:
            yield Disc(*frame.centre(square), _UNUSED_DOT * frame.side, palette.FAINT)
            continue
        heat = scale.heat(count)
        yield Box(*frame.corner(square), frame.side, _colour(heat))
        if font_size >= _MIN_COUNT_SIZE:
            ink = palette.PAPER if heat > _LIGHT_INK_HEAT else palette.INK
            yield Label(*frame.centre(square), font_size, ink, str(count))


def _key(puzzle: Puzzle, *, has_unused_squares: bool) -> str:
    is_needed = {
        "a dot: never used": has_unused_squares,
        "a queen: given": puzzle.queens,
        "a cross: blocked": puzzle.blocked,
    }
    return ", ".join(words for words in is_needed if is_needed[words])


def _legend(centre: float, top: float, scale: _HeatScale) -> Iterator[Shape]:
    """A bar of the scale, above the counts at its two ends. If those are equal, it has one colour."""
    least, most = scale
    swatches = _SWATCHES if most > least else 1
    left = centre - swatches * _SWATCH / 2
    for at in range(swatches):
        yield Box(left + at * _SWATCH, top, _SWATCH, _colour(at / (_SWATCHES - 1)))
    below = top + _SWATCH + _LINE_HEIGHT / 2
    yield Label(left + _SWATCH / 2, below, CAPTION_SIZE, palette.INK, f"{least:,}")
    if most > least:
        yield Label(left + (swatches - 1 / 2) * _SWATCH, below, CAPTION_SIZE, palette.INK, f"{most:,}")


def _colour(heat: float) -> str:
    """The colour of the scale at `heat`, which is from 0 to 1."""
    place = heat * (len(_COLOURS) - 1)
    lighter = min(int(place), len(_COLOURS) - 2)
    share_darker = place - lighter
    channels = zip(_COLOURS[lighter], _COLOURS[lighter + 1], strict=True)
    return "#" + "".join(f"{round(light + share_darker * (dark - light)):02x}" for light, dark in channels)
