"""The picture of how many solutions use each square: the more, the darker."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.errors import InputError
from ferz.pictures import motifs, palette
from ferz.pictures.chequered import LARGEST_CHEQUERED, coordinates
from ferz.pictures.frame import SMALL_PRINT, Frame
from ferz.pictures.shapes import Box, Disc, Drawing, Grid, Label, Part, Shape, Stamps, size_to_fit
from ferz.wording import counted

LARGEST = LARGEST_CHEQUERED

# Each is darker than the one before, so the scale also reads in grey.
_COLOURS = (255, 247, 214), (250, 196, 98), (226, 108, 58), (152, 42, 74), (52, 20, 70)
_NEEDS_LIGHT_INK = 0.55  # of the scale
_UNUSED_DOT = 0.06  # its radius, as a share of a square's side
_FIGURES_WIDTH = 0.84  # likewise

# Pixels
_EXTENT = 640  # of the board, as far as the limits on its squares allow
_SMALLEST_SQUARE = 8
_LARGEST_SQUARE = 64
_NARROWEST = 440
_MARGIN = 40
_TOP_MARGIN = 56
_TITLE_Y = 28
_TITLE_SIZE = 20
_SMALLEST_FIGURES = 9
_LEGEND_DROP = 44  # from the board's lower edge
_SWATCH = 18
_SWATCHES = 16
_LINE_HEIGHT = 26


def check_size(n: int) -> None:
    if n > LARGEST:
        raise InputError(f"a heat map goes up to N = {LARGEST}; a file that ends in .csv takes any size")


class _Scale(NamedTuple):
    """From the least used square to the most. It leaves out given queens, and squares that are never used."""

    least: int
    most: int

    def heat(self, count: int) -> float:
        return (count - self.least) / max(1, self.most - self.least)


def heat_map(counts: Sequence[Sequence[int]], puzzle: Puzzle) -> Drawing:
    n = puzzle.n
    side = max(_SMALLEST_SQUARE, min(_LARGEST_SQUARE, _EXTENT // n))
    extent = n * side
    width = max(_NARROWEST, extent + 2 * _MARGIN)
    frame = Frame((width - extent) // 2, _TOP_MARGIN, side)
    clues = puzzle.queens | puzzle.blocked
    count_on = {(row, col): counts[row][col] for row, col in product(range(n), range(n)) if (row, col) not in clues}
    used = [count for count in count_on.values() if count]
    scale = _Scale(min(used, default=0), max(used, default=0))

    whose = "the" if puzzle.is_plain else "the puzzle's"
    title = f"How many of {whose} {counted(sum(counts[0]), 'solution')} use each square, N = {n}"
    layers: list[Shape | Stamps] = [
        *frame.background(extent),
        Box(frame.left, frame.top, extent, palette.PAPER),
        *coordinates(n, frame),
        *_squares(count_on, scale, frame),
        Stamps(motifs.BLOCKED, sorted(puzzle.blocked)),
        Stamps(motifs.GIVEN_QUEEN, sorted(puzzle.queens)),
    ]
    shapes: list[Part] = [
        Label(width / 2, _TITLE_Y, size_to_fit(title, width - _MARGIN, _TITLE_SIZE), palette.INK, title),
        Grid(*frame, n, layers),
    ]
    bottom = frame.top + extent + _LEGEND_DROP
    if used:
        shapes += _legend(width / 2, bottom, scale)
        bottom += _SWATCH + _LINE_HEIGHT
    key = _key(puzzle, has_unused_squares=len(used) < len(count_on))
    if key:
        shapes.append(Label(width / 2, bottom + _LINE_HEIGHT / 2, SMALL_PRINT, palette.FAINT, key))
        bottom += _LINE_HEIGHT
    return Drawing(width, round(bottom + _LINE_HEIGHT / 2), shapes, title)


def _squares(count_on: Mapping[Square, int], scale: _Scale, frame: Frame) -> Iterator[Shape]:
    """Each has its count on it, if the longest count fits."""
    figures_size = size_to_fit(str(scale.most), _FIGURES_WIDTH * frame.side, SMALL_PRINT)
    for square, count in count_on.items():
        if not count:
            yield Disc(*frame.centre(square), _UNUSED_DOT * frame.side, palette.FAINT)
            continue
        heat = scale.heat(count)
        yield Box(*frame.corner(square), frame.side, _colour(heat))
        if figures_size >= _SMALLEST_FIGURES:
            ink = palette.PAPER if heat > _NEEDS_LIGHT_INK else palette.INK
            yield Label(*frame.centre(square), figures_size, ink, str(count))


def _key(puzzle: Puzzle, *, has_unused_squares: bool) -> str:
    is_needed = {
        "a dot: never used": has_unused_squares,
        "a queen: given": puzzle.queens,
        "a cross: blocked": puzzle.blocked,
    }
    return ", ".join(words for words in is_needed if is_needed[words])


def _legend(centre: float, top: float, scale: _Scale) -> Iterator[Shape]:
    """A bar of the scale, above the counts at its two ends. If those are equal, it has one colour."""
    least, most = scale
    swatches = _SWATCHES if most > least else 1
    left = centre - swatches * _SWATCH / 2
    for at in range(swatches):
        yield Box(left + at * _SWATCH, top, _SWATCH, _colour(at / (_SWATCHES - 1)))
    below = top + _SWATCH + _LINE_HEIGHT / 2
    yield Label(left + _SWATCH / 2, below, SMALL_PRINT, palette.INK, f"{least:,}")
    if most > least:
        yield Label(left + (swatches - 1 / 2) * _SWATCH, below, SMALL_PRINT, palette.INK, f"{most:,}")


def _colour(heat: float) -> str:
    """`heat` is from 0 to 1."""
    place = heat * (len(_COLOURS) - 1)
    lighter = min(int(place), len(_COLOURS) - 2)
    share_darker = place - lighter
    channels = zip(_COLOURS[lighter], _COLOURS[lighter + 1], strict=True)
    return "#" + "".join(f"{round(light + share_darker * (dark - light)):02x}" for light, dark in channels)
