"""Pages of puzzles to print, and pages of their answers."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.scene import Scene
from ferz.pictures.board import CAPTION_SIZE, GIVEN_KEY, Frame, chessboard
from ferz.pictures.icons import QUEEN_TO_FIND
from ferz.pictures.palette import FAINT, INK
from ferz.pictures.shapes import Drawing, Label, Part, Shape, Stroke
from ferz.wording import counted

_LARGEST_FOR_SIX_A_PAGE = 12  # on a larger board, the squares would be too small to write in
_LARGEST_FOR_TWO_A_PAGE = 20

# Pixels, of which an inch has 96. The page fits inside the margins of both A4 and Letter.
_PAGE_WIDTH = 700
_PAGE_HEIGHT = 960
_TITLE_Y = 22
_TITLE_SIZE = 24
_FIRST_RULE_Y = 52
_LINE_HEIGHT = 19
_BOARDS_TOP = 88
_BOARDS_BOTTOM = 936
_FOOTER_Y = 948
_FOOTER_SIZE = 11
_HEADING_HEIGHT = 28  # above each board
_HEADING_RISE = 13
_COORDINATES_ROOM = 28
_LARGEST_SQUARE = 56
_NAME_X = 520
_NAME_RULE = (545, 30), (695, 30)


class Exercise(NamedTuple):
    heading: str
    puzzle: Puzzle
    solution: Sequence[int]


class _Layout(NamedTuple):
    across: int
    down: int

    def frame(self, n: int, place: int) -> Frame:
        """That of the board in this place on the page, in reading order."""
        width = _PAGE_WIDTH // self.across
        height = (_BOARDS_BOTTOM - _BOARDS_TOP) // self.down
        room = min(width - 2 * _COORDINATES_ROOM, height - _HEADING_HEIGHT - _COORDINATES_ROOM)
        side = min(_LARGEST_SQUARE, room // n)
        down, across = divmod(place, self.across)
        return Frame(across * width + (width - n * side) // 2, _BOARDS_TOP + down * height + _HEADING_HEIGHT, side)


def _layout(n: int, boards: int) -> _Layout:
    """A few boards get more room each."""
    if boards == 1 or n > _LARGEST_FOR_TWO_A_PAGE:
        return _Layout(across=1, down=1)
    if boards == 2 or n > _LARGEST_FOR_SIX_A_PAGE:
        return _Layout(across=1, down=2)
    return _Layout(across=2, down=3)


def boards_a_page(n: int, boards: int) -> int:
    return math.prod(_layout(n, boards))


def page_count(n: int, boards: int) -> int:
    return math.ceil(boards / boards_a_page(n, boards))


def puzzle_pages(exercises: Sequence[Exercise]) -> Iterator[Drawing]:
    return _pages(exercises, "", with_answers=False)


def answer_pages(exercises: Sequence[Exercise], command: str) -> Iterator[Drawing]:
    """The answers, in the places of their puzzles. Only these pages show the `command`, since it gives the answers."""
    return _pages(exercises, f"{command}  ·  ", with_answers=True)


def _pages(exercises: Sequence[Exercise], start_of_footer: str, *, with_answers: bool) -> Iterator[Drawing]:
    n = exercises[0].puzzle.n
    layout = _layout(n, len(exercises))
    a_page = boards_a_page(n, len(exercises))
    total = page_count(n, len(exercises))
    title = "Answers" if with_answers else counted(n, "queen")
    for page in range(total):
        shapes: list[Part] = [Label(_PAGE_WIDTH / 2, _TITLE_Y, _TITLE_SIZE, INK, title)]
        shapes += _key(exercises) if with_answers else _task(exercises)
        for place, exercise in enumerate(exercises[page * a_page : (page + 1) * a_page]):
            shapes += _board(exercise, layout.frame(n, place), with_answers)
        footer = f"{start_of_footer}page {page + 1} of {total}"
        shapes.append(Label(_PAGE_WIDTH / 2, _FOOTER_Y, _FOOTER_SIZE, FAINT, footer))
        yield Drawing(_PAGE_WIDTH, _PAGE_HEIGHT, shapes, f"{title}, page {page + 1}")


def _task(exercises: Sequence[Exercise]) -> Iterator[Shape]:
    yield Label(_NAME_X, _TITLE_Y, CAPTION_SIZE, FAINT, "Name")
    yield Stroke(*_NAME_RULE, 1, FAINT)
    remarks = ["Each puzzle has one solution."]
    if any(exercise.puzzle.queens for exercise in exercises):
        remarks.append("The queens shown stay.")
    if any(exercise.puzzle.blocked for exercise in exercises):
        remarks.append("No queen may stand on a crossed square.")
    yield from _lines("Put one queen in each row and each column, with no two on a diagonal.", " ".join(remarks))


def _key(exercises: Sequence[Exercise]) -> Iterator[Shape]:
    if any(exercise.puzzle.queens for exercise in exercises):
        yield from _lines(f"{GIVEN_KEY} The others were to be found.")


def _lines(*texts: str) -> Iterator[Shape]:
    for number, text in enumerate(texts):
        yield Label(_PAGE_WIDTH / 2, _FIRST_RULE_Y + number * _LINE_HEIGHT, CAPTION_SIZE, INK, text)


def _board(exercise: Exercise, frame: Frame, with_answer: bool) -> Iterator[Part]:
    heading, puzzle, solution = exercise
    yield Label(frame.left + puzzle.n * frame.side / 2, frame.top - _HEADING_RISE, CAPTION_SIZE, INK, heading)
    position = Position.of_squares(puzzle.n, enumerate(solution) if with_answer else puzzle.queens, puzzle.blocked)
    yield chessboard(Scene(position, given=puzzle.queens), frame, placed=QUEEN_TO_FIND)
