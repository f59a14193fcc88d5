"""A search as an animated GIF."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from textwrap import wrap
from typing import NamedTuple

from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.scene import Scene
from ferz.board.squares import Square
from ferz.lesson.events import Choose, CrossOut, DeadEnd, Inspect, Manner, Reject, Solved, Start, Weigh
from ferz.lesson.pointers import Pointers
from ferz.lesson.story import Step, Story, shows_attacks
from ferz.pictures.chequered import chequered
from ferz.pictures.frame import Frame
from ferz.pictures.palette import FAINT, INK
from ferz.pictures.raster import OVERSAMPLING, Image, paint, render
from ferz.pictures.shapes import Drawing, Label, Shape
from ferz.watch import Watch

MOST_STEPS = 1100
"""Enough for the first solution of N = 8."""

# Milliseconds for which a picture stays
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
_SENTENCE_DROP = 54  # from the board's lower edge
_SENTENCE_SIZE = 16
_LINE_HEIGHT = 19
_SIZE_TO_LETTER_WIDTH = 2  # a sentence's font size, over the width of its average letter
_COUNTERS_DROP = 89
_KEY_DROP = 108
_SMALL_SIZE = 13

_LETTERS_A_LINE = _SIZE_TO_LETTER_WIDTH * _WIDTH // _SENTENCE_SIZE
_MOST_LINES = 2

_EVERY_COLOUR = Step(0, CrossOut(2, (0,), (1,), (0, 0)), "Every colour", queens=((0, 0), (0, 1), (5, 2), (4, 5)))
_PUZZLE_OF_EVERY_COLOUR = Puzzle(6, queens=[(0, 0), (5, 2)], blocked=[(3, 5)])
_PALETTE_COLOURS = 96
_FOR_EVER = 0  # as a GIF's number of loops


class _Shot(NamedTuple):
    """One picture of the animation."""

    step: Step
    sentence: str
    milliseconds: int


def as_gif(story: Story, watch: Watch) -> bytes:
    """The contents of a GIF file with a picture for each step. It reads the whole story, so cut a long one first."""
    shots = _shots(story)
    stage = _Stage(story.puzzle, story.manner, events={type(shot.step.event) for shot in shots})
    palette = _palette()

    def pictures() -> Iterator[Image.Image]:
        for done, shot in enumerate(shots):
            watch.advance(done, len(shots))
            picture = stage.picture(shot.step, shot.sentence)
            yield picture.quantize(palette=palette, dither=Image.Dither.NONE)

    watch.begin("Drawing")
    rest = pictures()
    first = next(rest)
    durations = [shot.milliseconds for shot in shots]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=_FOR_EVER)
    return file.getvalue()


def _shots(story: Story) -> list[_Shot]:
    shots = [_Shot(story.last, story.last.sentence, _OPENING_TIME)]
    for step in story:
        milliseconds = _TIME_BY_EVENT.get(type(step.event), _STEP_TIME)
        shots.append(_Shot(step, step.sentence, milliseconds))
    shots.append(_Shot(story.last, story.ending, _ENDING_TIME))
    return shots


def _palette() -> Image.Image:
    """One palette for all pictures keeps them still and small. Take it from one with every colour in it."""
    image = _Stage(_PUZZLE_OF_EVERY_COLOUR, Manner(), events=set()).picture(_EVERY_COLOUR, _EVERY_COLOUR.sentence)
    return image.quantize(_PALETTE_COLOURS, Image.Quantize.MAXCOVERAGE)


class _Stage:
    """Draws the steps of one search, which has these kinds of `events`."""

    def __init__(self, puzzle: Puzzle, manner: Manner, events: set[type]) -> None:
        self._puzzle = puzzle
        self._manner = manner
        side = _EXTENT // puzzle.n
        extent = side * puzzle.n
        self._frame = Frame((_WIDTH - extent) // 2, _TOP_MARGIN, side)
        self._pointers = Pointers(puzzle.n, self._frame)
        self._board_bottom = _TOP_MARGIN + extent
        is_in_the_key = {
            "dot: attacked": not manner.is_local,
            "cross: ruled out": events & {Reject, CrossOut, DeadEnd},
            "ring: open": events & {CrossOut, Choose},
            "badge: under attack": manner.is_local,
            "number: attackers": Weigh in events,
            "on a disc: given": puzzle.queens,
            "black square: blocked": puzzle.blocked,
        }
        self._key = ", ".join(words for words, is_wanted in is_in_the_key.items() if is_wanted)
        # Most steps move no queen, or go back to a board that was drawn a moment ago.
        self._board = lru_cache(maxsize=2 * puzzle.n)(self._draw_board)

    def picture(self, step: Step, sentence: str) -> Image.Image:
        image = self._board(step.queens, shows_attacks(step, self._manner)).copy()
        paint(image, self._pointers.at(step.event), OVERSAMPLING)
        paint(image, self._captions(step, sentence), OVERSAMPLING)
        return image.reduce(OVERSAMPLING)

    def _draw_board(self, queens: tuple[Square, ...], show_attacks: bool) -> Image.Image:
        position = Position.of_squares(self._puzzle.n, queens, self._puzzle.blocked)
        board = chequered(Scene(position, show_attacks, given=self._puzzle.queens), self._frame, numbered=True)
        key = _line(self._key, self._board_bottom + _KEY_DROP, _SMALL_SIZE, FAINT)
        return render(Drawing(_WIDTH, self._board_bottom + _BOTTOM_MARGIN, [board, key], title=""), OVERSAMPLING)

    def _captions(self, step: Step, sentence: str) -> Iterator[Shape]:
        lines = _lines_of(sentence)
        first_y = self._board_bottom + _SENTENCE_DROP - (len(lines) - 1) * _LINE_HEIGHT / 2
        size = _size_for(max(lines, key=len), _SENTENCE_SIZE)
        for number, line in enumerate(lines):
            yield _line(line, first_y + number * _LINE_HEIGHT, size, INK)
        yield _line(f"step {step.number:,}, {step.counters}", self._board_bottom + _COUNTERS_DROP, _SMALL_SIZE, FAINT)


def _lines_of(sentence: str) -> list[str]:
    """A sentence that is too long for one line is shared evenly among more."""
    if len(sentence) <= _LETTERS_A_LINE:
        return [sentence]
    letters = len(sentence) // _MOST_LINES
    while len(lines := wrap(sentence, letters)) > _MOST_LINES:
        letters += 1
    return lines


def _line(text: str, y: float, size: float, colour: str) -> Label:
    return Label(_WIDTH / 2, y, _size_for(text, size), colour, text)


def _size_for(text: str, largest: float) -> float:
    return min(largest, _SIZE_TO_LETTER_WIDTH * _WIDTH / len(text))
