"""A worksheet: pages of puzzles to print, and pages of their answers.

A PDF holds them all. With any other kind of picture each page is a file, and the user names only the first. Each of the
others is stamped with a digest of its name and content, and only a file that bears its own stamp is ever replaced or
removed.
"""

import math
import os
import struct
import zlib
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ferz.board.diagram import Scene
from ferz.board.position import Position
from ferz.errors import InputError
from ferz.files import atomic_write, check_writable
from ferz.generating.puzzle_stream import GeneratedPuzzle
from ferz.output.destination import Output, encode_drawing
from ferz.output.kinds import FileKind, kind_of
from ferz.pictures.board import CAPTION_SIZE, GIVEN_KEY, Frame, chessboard
from ferz.pictures.icons import QUEEN_TO_FIND
from ferz.pictures.palette import FAINT, INK
from ferz.pictures.shapes import Drawing, Element, Label, Shape, Stroke
from ferz.pictures.sheet import PAGE_HEIGHT, PAGE_WIDTH
from ferz.watch import Watch
from ferz.wording import counted

_MAX_PAGES = 50
_STAMP_DIGITS = 16
_PNG_END_CHUNK = 12  # bytes

_MAX_N_FOR_SIX_PER_PAGE = 12  # on a larger board, the squares would be too small to write in
_MAX_N_FOR_TWO_PER_PAGE = 20

# Pixels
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
_MAX_SQUARE_SIDE = 56
_NAME_X = 520
_NAME_RULE = (545, 30), (695, 30)


def check_can_save(path: Path, n: int, boards: int) -> None:
    """Raise now what `save` would raise once the puzzles are made."""
    most = _MAX_PAGES * _boards_per_page(n, boards)
    if boards > most:
        limit = f"a sheet has at most {_MAX_PAGES} pages, which hold {most} puzzles of this size"
        raise InputError(f"{limit}; ask for fewer, or for text")
    if kind_of(path) is FileKind.PDF:
        return
    for name in _names_beside(path, _page_count(n, boards)):
        if os.path.lexists(name) and not _is_stamped(name):
            problem = f"the sheet needs the name {name}, which is not a page as ferz wrote it"
            raise InputError(f"{problem}; move that file, or give the sheet another name")
        check_writable(name)


def save(puzzles: Sequence[GeneratedPuzzle], command: str, path: Path, watch: Watch) -> None:
    """Save a PDF, or the first page as `path` and the others beside it. Remove those left from a longer sheet."""
    n = puzzles[0].n
    pages = _page_count(n, len(puzzles))
    watch.begin("Drawing")
    questions = _pages(puzzles, "", with_answers=False)
    answers = _pages(puzzles, f"{command}  ·  ", with_answers=True)  # only these show the command, which gives them
    if kind_of(path) is FileKind.PDF:
        Output(path, FileKind.PDF).draw_pages([*questions, *answers])
        watch.note(f"The answers begin on page {pages + 1}, so hand out only what comes before it.")
        return
    contents: list[bytes] = []  # all are drawn first, so that no sheet is left without its answers
    for drawing in (*questions, *answers):
        watch.advance(len(contents), 2 * pages)
        contents.append(encode_drawing(drawing, kind_of(path)))
    check_can_save(path, n, len(puzzles))  # a file may have come meanwhile
    names = [path, *_names_beside(path, pages)]
    for name, content in zip(names, contents, strict=True):
        with atomic_write(name) as write:
            write(content if name == path else _stamped(content, name))
    for name in _names_beside(path, _MAX_PAGES):
        if name not in names and _is_stamped(name):
            name.unlink()
    if pages > 1:
        watch.note(f"The sheet has {pages} pages, {_span(names[:pages])}.")
    watch.note(f"The answer key is {_span(names[pages:])}.")


class _PageLayout(NamedTuple):
    across: int
    down: int

    def frame(self, n: int, place: int) -> Frame:
        """The frame of the board in this place on the page, in reading order."""
        width = PAGE_WIDTH // self.across
        height = (_BOARDS_BOTTOM - _BOARDS_TOP) // self.down
        room = min(width - 2 * _COORDINATES_ROOM, height - _HEADING_HEIGHT - _COORDINATES_ROOM)
        side = min(_MAX_SQUARE_SIDE, room // n)
        down, across = divmod(place, self.across)
        return Frame(across * width + (width - n * side) // 2, _BOARDS_TOP + down * height + _HEADING_HEIGHT, side)


def _layout(n: int, boards: int) -> _PageLayout:
    """How many boards go across and down a page. A few boards get more room each."""
    if boards == 1 or n > _MAX_N_FOR_TWO_PER_PAGE:
        return _PageLayout(across=1, down=1)
    if boards == 2 or n > _MAX_N_FOR_SIX_PER_PAGE:
        return _PageLayout(across=1, down=2)
    return _PageLayout(across=2, down=3)


def _boards_per_page(n: int, boards: int) -> int:
    return math.prod(_layout(n, boards))


def _page_count(n: int, boards: int) -> int:
    return math.ceil(boards / _boards_per_page(n, boards))


def _pages(puzzles: Sequence[GeneratedPuzzle], start_of_footer: str, *, with_answers: bool) -> Iterator[Drawing]:
    """The pages of the puzzles, or of their answers, which stand in the same places."""
    n = puzzles[0].n
    layout = _layout(n, len(puzzles))
    per_page = _boards_per_page(n, len(puzzles))
    total = _page_count(n, len(puzzles))
    title = "Answers" if with_answers else counted(n, "queen")
    for page in range(total):
        shapes: list[Element] = [Label(PAGE_WIDTH / 2, _TITLE_Y, _TITLE_SIZE, INK, title)]
        shapes += _legend(puzzles) if with_answers else _instructions(puzzles)
        for place, generated in enumerate(puzzles[page * per_page : (page + 1) * per_page]):
            shapes += _board(generated, layout.frame(n, place), with_answers)
        footer = f"{start_of_footer}page {page + 1} of {total}"
        shapes.append(Label(PAGE_WIDTH / 2, _FOOTER_Y, _FOOTER_SIZE, FAINT, footer))
        yield Drawing(PAGE_WIDTH, PAGE_HEIGHT, shapes, f"{title}, page {page + 1}")


def _instructions(puzzles: Sequence[GeneratedPuzzle]) -> Iterator[Shape]:
    yield Label(_NAME_X, _TITLE_Y, CAPTION_SIZE, FAINT, "Name")
    yield Stroke(*_NAME_RULE, 1, FAINT)
    remarks = ["Each puzzle has one solution."]
    if any(each.queens for each in puzzles):
        remarks.append("The queens shown stay.")
    if any(each.blocked for each in puzzles):
        remarks.append("No queen may stand on a crossed square.")
    yield from _lines(
        f"Put one queen in each row and each column, {puzzles[0].puzzle.rules.in_words}.", " ".join(remarks)
    )


def _legend(puzzles: Sequence[GeneratedPuzzle]) -> Iterator[Shape]:
    if any(each.queens for each in puzzles):
        yield from _lines(f"{GIVEN_KEY} The others were to be found.")


def _lines(*texts: str) -> Iterator[Shape]:
    for number, text in enumerate(texts):
        yield Label(PAGE_WIDTH / 2, _FIRST_RULE_Y + number * _LINE_HEIGHT, CAPTION_SIZE, INK, text)


def _board(generated: GeneratedPuzzle, frame: Frame, with_answer: bool) -> Iterator[Element]:
    puzzle = generated.puzzle
    yield Label(frame.left + puzzle.n * frame.side / 2, frame.top - _HEADING_RISE, CAPTION_SIZE, INK, generated._title)
    queens = enumerate(generated.solution) if with_answer else puzzle.queens
    position = Position.of_squares(puzzle.n, queens, puzzle.blocked, puzzle.rules)
    yield chessboard(Scene(position, given=puzzle.queens), frame, placed=QUEEN_TO_FIND)


def _names_beside(path: Path, pages: int) -> list[Path]:
    """The later pages of puzzles, and then the pages of answers."""
    answers = path.with_stem(f"{path.stem}-answers")
    return [*_later_pages(path, pages), answers, *_later_pages(answers, pages)]


def _later_pages(first_page: Path, pages: int) -> list[Path]:
    return [first_page.with_stem(f"{first_page.stem}-{page}") for page in range(2, pages + 1)]


def _span(names: Sequence[Path]) -> str:
    return str(names[0]) if len(names) == 1 else f"{names[0]} to {names[-1]}"


def _stamped(content: bytes, path: Path) -> bytes:
    end = _end_of_the_picture(content, path)
    return content[:end] + _stamp(content, path) + content[end:]


def _is_stamped(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    found = path.read_bytes()
    end = _end_of_the_picture(found, path)
    start = end - len(_stamp(b"", path))
    return found == _stamped(found[:start] + found[end:], path)


def _end_of_the_picture(content: bytes, path: Path) -> int:
    return len(content) - _PNG_END_CHUNK if kind_of(path) is FileKind.PNG else len(content)


def _stamp(content: bytes, path: Path) -> bytes:
    """The stamp, as a comment in that kind of file. Its length is always the same."""
    digest = sha256(os.fsencode(path.name) + content).hexdigest()[:_STAMP_DIGITS]
    text = f"ferz page {digest}".encode()
    if kind_of(path) is FileKind.SVG:
        return b"<!-- " + text + b" -->\n"
    if kind_of(path) is FileKind.TIKZ:
        return b"% " + text + b"\n"
    comment = b"Comment\0" + text
    chunk = b"tEXt" + comment
    return struct.pack(">I", len(comment)) + chunk + struct.pack(">I", zlib.crc32(chunk))
