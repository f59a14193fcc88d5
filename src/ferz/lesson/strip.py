"""Draw a story as a textbook does: a board for each queen that is placed or taken up, above its sentence."""

import math
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from ferz.board.diagram import Scene
from ferz.board.position import Position
from ferz.lesson.events import DeadEnd, Deduce, Solved, Start
from ferz.lesson.highlights import Highlights
from ferz.lesson.story import Step, Story, shows_attacks
from ferz.output.kinds import FileKind
from ferz.pictures.board import Frame, chessboard
from ferz.pictures.palette import FAINT, INK
from ferz.pictures.shapes import Drawing, Element, Label, clamp, size_to_fit
from ferz.pictures.sheet import MAX_SQUARES, PAGE_HEIGHT, PAGE_WIDTH
from ferz.watch import Watch
from ferz.wording import counted

_MAX_BOARDS = 240  # enough for the first solution of N = 8
_MAX_ACROSS = 3
_KEY = "A square with a dot is attacked. Rows count from the top, and columns from the left."

# Pixels
_SMALLEST_SQUARE = 20  # unless one board fills the page's width. A smaller one has no room for its number
_SMALLEST_SQUARE_OF_A_LEVEL = 32  # the sentences name its regions, so it needs their labels
_LARGEST_SQUARE = 40
_COORDINATES_ROOM = 32
_TITLE_Y = 22
_TITLE_SIZE = 22
_KEY_Y = 48
_BOARDS_TOP = 68
_TEXT_SIZE = 12
_LINE_HEIGHT = 15
_LETTER_WIDTH = 6.2  # on average
_GAP_DOWN = 8
_USUAL_LINES = 3  # of a caption
# TeX shrinks a picture to its page, and a PNG is drawn in memory.
_MAX_HEIGHT = {FileKind.TIKZ: PAGE_HEIGHT, FileKind.PNG: 8 * PAGE_HEIGHT}


class _Panel(NamedTuple):
    step: Step
    sentences: list[str]


def strip(story: Story, title: str, kind: FileKind, watch: Watch) -> list[Drawing]:
    """The story's pages if it is for a PDF, or else one long drawing. A long story is cut."""
    has_pages = kind is FileKind.PDF
    layout = _Layout(story)
    max_boards = min(_MAX_BOARDS, MAX_SQUARES // story.puzzle.n**2)
    if kind in _MAX_HEIGHT:
        max_boards = min(max_boards, layout.boards_within(_MAX_HEIGHT[kind]))
    panels = _panels(story, max_boards, watch)
    if story.is_cut and len(panels) == max_boards:
        watch.note(f"The picture ends at {counted(max_boards, 'board')}, which is all that this kind of file shows.")
    ending = wrap(story.ending, int(PAGE_WIDTH / _LETTER_WIDTH))
    room = PAGE_HEIGHT - len(ending) * _LINE_HEIGHT if has_pages else math.inf

    pages: list[list[Element]] = [[]]
    top = _BOARDS_TOP
    for first in range(0, len(panels), layout.across):
        watch.tick()
        row = panels[first : first + layout.across]
        if top + layout.height_of(row) > room and pages[-1]:
            pages.append([])
            top = _BOARDS_TOP
        pages[-1] += layout.shapes_of(row, top)
        top += layout.height_of(row)
    pages[-1] += _lines(ending, PAGE_WIDTH / 2, top + _LINE_HEIGHT / 2)

    height = PAGE_HEIGHT if has_pages else top + len(ending) * _LINE_HEIGHT + _GAP_DOWN
    heading = [
        Label(PAGE_WIDTH / 2, _TITLE_Y, size_to_fit(title, PAGE_WIDTH, _TITLE_SIZE), INK, title),
        Label(PAGE_WIDTH / 2, _KEY_Y, _TEXT_SIZE, FAINT, _KEY),
    ]
    return [Drawing(PAGE_WIDTH, height, [*heading, *shapes], title) for shapes in pages]


def _panels(story: Story, max_boards: int, watch: Watch) -> list[_Panel]:
    """A dead end is told under the board that it leads to, and a solution under the board that shows it."""
    panels: list[_Panel] = []
    causes: list[str] = []
    opening = before = story.last
    for step in story:
        watch.tick()
        if isinstance(step.event, DeadEnd | Start):
            causes.append(step.sentence)
        elif isinstance(step.event, Solved) and panels:
            panels[-1].sentences.append(step.sentence)
        elif step.queens != before.queens or isinstance(step.event, Deduce):
            panels.append(_Panel(step, [f"Step {step.number:,}:", *causes, step.sentence]))
            causes = []
        if len(panels) == max_boards:
            story.cut_at(step.number)
        before = step
    return panels or [_Panel(opening, [opening.sentence])]


class _Layout:
    """Rows of boards, as many across as fit."""

    def __init__(self, story: Story) -> None:
        self._story = story
        n = story.puzzle.n
        smallest = _SMALLEST_SQUARE_OF_A_LEVEL if story.puzzle.rules.regions else _SMALLEST_SQUARE
        self.across = clamp(PAGE_WIDTH // (n * smallest + 2 * _COORDINATES_ROOM), 1, _MAX_ACROSS)
        self._width = PAGE_WIDTH // self.across
        self._side = min(_LARGEST_SQUARE, (self._width - 2 * _COORDINATES_ROOM) // n)
        self._extent = n * self._side

    def height_of(self, row: Sequence[_Panel]) -> int:
        return self._height(max(len(self._caption(panel)) for panel in row))

    def boards_within(self, height: int) -> int:
        return self.across * (height // self._height(_USUAL_LINES))

    def _height(self, lines: int) -> int:
        return self._extent + _COORDINATES_ROOM + lines * _LINE_HEIGHT + _GAP_DOWN

    def shapes_of(self, row: Sequence[_Panel], top: int) -> Iterator[Element]:
        for place, panel in enumerate(row):
            left = place * self._width + (self._width - self._extent) // 2
            yield from self._board(panel.step, Frame(left, top, self._side))
            yield from _lines(self._caption(panel), left + self._extent / 2, top + self._extent + _COORDINATES_ROOM)

    def _caption(self, panel: _Panel) -> list[str]:
        return wrap(" ".join(panel.sentences), int(self._width / _LETTER_WIDTH))

    def _board(self, step: Step, frame: Frame) -> Iterator[Element]:
        puzzle = self._story.puzzle
        position = Position.of_squares(puzzle.n, step.queens, puzzle.blocked, puzzle.rules)
        scene = Scene(position, shows_attacks(step, self._story.strategy), given=puzzle.queens)
        yield chessboard(scene, frame, numbered=True)
        highlights = Highlights(puzzle.n, frame)
        crossed = [square for square in sorted(step.crossed) if not scene.shows_attacked(square)]
        yield from highlights.crosses_on(crossed, FAINT)
        yield from highlights.at(step.event)


def _lines(lines: Sequence[str], centre: float, top: float) -> Iterator[Label]:
    for number, line in enumerate(lines):
        yield Label(centre, top + number * _LINE_HEIGHT, _TEXT_SIZE, INK, line)
