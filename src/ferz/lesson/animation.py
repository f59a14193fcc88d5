"""Draw a story as an animated GIF."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from textwrap import wrap
from typing import NamedTuple

from ferz.board.diagram import Scene
from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.lesson.events import (
    Choose,
    CrossOut,
    DeadEnd,
    Inspect,
    Reject,
    Solved,
    Start,
    Weigh,
)
from ferz.lesson.highlights import Highlights
from ferz.lesson.story import Step, Story, shows_attacks
from ferz.lesson.strategies import backtrack
from ferz.lesson.strategies.strategy import Strategy
from ferz.pictures.board import Frame, chessboard
from ferz.pictures.palette import FAINT, INK
from ferz.pictures.raster import OVERSAMPLING, Image, paint, render
from ferz.pictures.shapes import Drawing, Label, Shape
from ferz.watch import Watch

_MAX_STEPS = 1100  # enough for the first solution of N = 8

# How long a picture is shown, in milliseconds
_OPENING_TIME = 1500
_STEP_TIME = 600
_TIME_BY_EVENT: dict[type, int] = {
    Reject: 160,
    CrossOut: 500,
    DeadEnd: 900,
    Choose: 900,
    Inspect: 900,
    Start: 1200,
    Weigh: 1500,
    Solved: 2000,
}
_ENDING_TIME = 4000

# Pixels
_WIDTH = 480
_EXTENT = 416  # of the board, at most
_TOP_MARGIN = 16
_BOTTOM_MARGIN = 124
_SENTENCE_OFFSET = 54  # from the board's lower edge
_SENTENCE_SIZE = 16
_LINE_HEIGHT = 19
_SIZE_TO_LETTER_WIDTH = 2  # a sentence's font size, over the width of its average letter
_COUNTERS_OFFSET = 89
_KEY_OFFSET = 108
_SMALL_SIZE = 13

_LETTERS_PER_LINE = _SIZE_TO_LETTER_WIDTH * _WIDTH // _SENTENCE_SIZE
_MAX_LINES = 2

# A sample with every colour in it
_SAMPLE_STEP = Step(0, CrossOut(2, (0,), (1,), (0, 0)), "Every colour", queens=((0, 0), (0, 1), (5, 2), (4, 5)))
_SAMPLE_PUZZLE = Puzzle(6, queens=[(0, 0), (5, 2)], blocked=[(3, 5)])
_PALETTE_COLOURS = 96
_LOOP_FOREVER = 0  # as a GIF's number of loops


class _GifFrame(NamedTuple):
    """One picture of the animation."""

    step: Step
    sentence: str
    milliseconds: int


def as_gif(story: Story, watch: Watch) -> bytes:
    """The contents of a GIF file with a picture for each step. A long story is cut."""
    story.cut_at(_MAX_STEPS)
    frames = _gif_frames(story)
    renderer = _StepRenderer(story.puzzle, story.strategy, events={type(frame.step.event) for frame in frames})
    palette = _palette()

    def pictures() -> Iterator[Image.Image]:
        for done, frame in enumerate(frames):
            watch.advance(done, len(frames))
            picture = renderer.picture(frame.step, frame.sentence)
            yield picture.quantize(palette=palette, dither=Image.Dither.NONE)

    watch.begin("Drawing")
    rest = pictures()
    first = next(rest)
    durations = [frame.milliseconds for frame in frames]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=_LOOP_FOREVER)
    return file.getvalue()


def _gif_frames(story: Story) -> list[_GifFrame]:
    frames = [_GifFrame(story.last, story.last.sentence, _OPENING_TIME)]
    for step in story:
        milliseconds = _TIME_BY_EVENT.get(type(step.event), _STEP_TIME)
        frames.append(_GifFrame(step, step.sentence, milliseconds))
    frames.append(_GifFrame(story.last, story.ending, _ENDING_TIME))
    return frames


def _palette() -> Image.Image:
    """One palette for all pictures, which keeps the file small and free of flicker. It comes from a sample."""
    renderer = _StepRenderer(_SAMPLE_PUZZLE, backtrack.STRATEGY, events=set())
    image = renderer.picture(_SAMPLE_STEP, _SAMPLE_STEP.sentence)
    return image.quantize(_PALETTE_COLOURS, Image.Quantize.MAXCOVERAGE)


class _StepRenderer:
    """Draws the steps of one search. The key explains only the marks of its kinds of `events`."""

    def __init__(self, puzzle: Puzzle, strategy: Strategy, events: set[type]) -> None:
        self._puzzle = puzzle
        self._strategy = strategy
        side = _EXTENT // puzzle.n
        extent = side * puzzle.n
        self._frame = Frame((_WIDTH - extent) // 2, _TOP_MARGIN, side)
        self._highlights = Highlights(puzzle.n, self._frame)
        self._board_bottom = _TOP_MARGIN + extent
        is_in_the_key = {
            "dot: attacked": not strategy.is_local,
            "cross: ruled out": events & {Reject, CrossOut, DeadEnd},
            "ring: open": events & {CrossOut, Choose},
            "badge: under attack": strategy.is_local,
            "number: attackers": Weigh in events,
            "on a disc: given": puzzle.queens,
            "black square: blocked": puzzle.blocked,
        }
        self._key = ", ".join(words for words, is_wanted in is_in_the_key.items() if is_wanted)
        # Most steps move no queen, or go back to a board that was drawn a moment ago.
        self._board = lru_cache(maxsize=2 * puzzle.n)(self._draw_board)

    def picture(self, step: Step, sentence: str) -> Image.Image:
        image = self._board(step.queens, shows_attacks(step, self._strategy)).copy()
        paint(image, self._highlights.at(step.event), OVERSAMPLING)
        paint(image, self._captions(step, sentence), OVERSAMPLING)
        return image.reduce(OVERSAMPLING)

    def _draw_board(self, queens: tuple[Square, ...], show_attacks: bool) -> Image.Image:
        position = Position.of_squares(self._puzzle.n, queens, self._puzzle.blocked)
        board = chessboard(Scene(position, show_attacks, given=self._puzzle.queens), self._frame, numbered=True)
        key = _centred_label(self._key, self._board_bottom + _KEY_OFFSET, _SMALL_SIZE, FAINT)
        return render(Drawing(_WIDTH, self._board_bottom + _BOTTOM_MARGIN, [board, key], title=""), OVERSAMPLING)

    def _captions(self, step: Step, sentence: str) -> Iterator[Shape]:
        lines = _split_lines(sentence)
        first_y = self._board_bottom + _SENTENCE_OFFSET - (len(lines) - 1) * _LINE_HEIGHT / 2
        size = _font_size(max(lines, key=len), _SENTENCE_SIZE)
        for number, line in enumerate(lines):
            yield _centred_label(line, first_y + number * _LINE_HEIGHT, size, INK)
        yield _centred_label(
            f"step {step.number:,}, {step.counters}", self._board_bottom + _COUNTERS_OFFSET, _SMALL_SIZE, FAINT
        )


def _split_lines(sentence: str) -> list[str]:
    """Split a sentence that is too long for one line into lines of even length."""
    if len(sentence) <= _LETTERS_PER_LINE:
        return [sentence]
    letters = len(sentence) // _MAX_LINES
    while len(lines := wrap(sentence, letters)) > _MAX_LINES:
        letters += 1
    return lines


def _centred_label(text: str, y: float, size: float, colour: str) -> Label:
    return Label(_WIDTH / 2, y, _font_size(text, size), colour, text)


def _font_size(text: str, largest: float) -> float:
    return min(largest, _SIZE_TO_LETTER_WIDTH * _WIDTH / len(text))
