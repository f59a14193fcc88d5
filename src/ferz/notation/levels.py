"""Levels of regions as text. A level is a square of labels, and may have a title above it and its queens below it:

Harbour
AABB
ACCB
ACCB
DDDB

.Q..
...x
....
....
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.board.rules import MAX_SIZE, REGIONS, checked_rules
from ferz.errors import InputError
from ferz.notation.document import NumberedLine
from ferz.notation.draft import check_title
from ferz.notation.options import MIN_USUAL_SIZE, ReadContext
from ferz.notation.parsed import UNDECODED, ParsedBoard, UnreadableError, board_from_error, quoted
from ferz.notation.tokenizer import tokenize
from ferz.notation.tokens import TokenKind

_BETWEEN_CELLS = re.compile(r"""[\s,;|\[\]"'\u200b\ufeff\ufe0f\x1a]++""")
_BETWEEN_ROWS = re.compile(r"""\]\s*+,\s*+\[|(?<=\w\w)"\s*+,\s*+"(?=\w\w\w)""")  # of a list on one line
_REMARK = re.compile(r"\s*+(?:%|//|# [^\W\dqQxX])")
_SEVERAL_STARS = re.compile(r"(?i)\b([2-9])[ -]?(?:star|[*★])|^\s*+(?:[0-9]++\s++){2}(?!1\s*$)([0-9]++)\s*$")
_MAX_ROW_LENGTH = 10 * MAX_SIZE**2  # characters of a line, which may hold every row

_QUEENS = frozenset("Qq♛♕👑")
_CROSSES = frozenset("xX#×")
_EMPTY = frozenset("._-·")
_MARKS = _QUEENS | _CROSSES | _EMPTY
_WALLS = _EMPTY | {"#", "*", "?", UNDECODED}

_LETTERS_OF_OTHER_GRIDS = frozenset("qQfFxXoO")
_MIN_SYMBOLS = 3
_MIN_SHARE_ALIKE = 0.25  # of the squares that lie side by side


class _Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    """Empty if the line is words."""


def has_levels(context: ReadContext, is_readable_otherwise: Callable[[], bool]) -> bool:
    """Whether to read the file as levels. Numbers could be something else, so they need the rules to be named.

    What only looks like a level is taken for a faulty one if nothing else fits, or if it stands above its queens.
    """
    options = context.options
    if options.rules is not None or options.format is not None:
        return options.rules == REGIONS.name and options.format in (None, "grid", "json")
    for run in _runs(context.document.head):
        grid = [row.cells for row in run[: len(run[0].cells)]]
        symbols = _symbols(grid)
        if len(grid) < _MIN_SYMBOLS or len(symbols) < _MIN_SYMBOLS or symbols & _EMPTY:
            continue
        is_square = len(grid) == len(grid[0]) >= MIN_USUAL_SIZE
        if any(symbol.isalpha() for symbol in symbols - _LETTERS_OF_OTHER_GRIDS):
            if is_square and len(symbols) == len(grid) and len(_symbols(grid[1:])) >= _MIN_SYMBOLS:
                return True
            if _most_rows_have_letters(grid) and _has_patches(grid):
                return _is_above_marks(run, context.document.head) or not is_readable_otherwise()
            continue
        may_be_answers = context.is_checking and all(cell.isdecimal() for row in run for cell in row.cells)
        is_no_matrix = len(_symbols([row[1:] for row in grid[1:]])) >= _MIN_SYMBOLS  # with or without coordinates
        if (
            is_square
            and is_no_matrix
            and sum(cell == "0" for row in grid for cell in row) != len(grid) ** 2 - len(grid)  # a matrix with a slip
            and all(map(str.isdecimal, symbols))
            and _has_patches(grid)
            and not may_be_answers
        ):
            next(_levels(context))  # if it is no level either, this says why
            choice = "choose with --rules regions or --rules classic"
            raise UnreadableError(run[0].line, f"these numbers may be a level's regions, or several boards; {choice}")
    return False


def _is_above_marks(run: list[_Row], lines: Iterable[NumberedLine]) -> bool:
    labels = run[:MIN_USUAL_SIZE]
    if len(labels) < MIN_USUAL_SIZE or any(_MARKS.issuperset(row.cells) for row in labels):
        return False
    below = (_cells(text) for line, text in lines if line > labels[-1].line)
    return any(len(cells) >= MIN_USUAL_SIZE and _MARKS.issuperset(cells) for cells in below)


def _symbols(grid: list[list[str]]) -> set[str]:
    return {cell for row in grid for cell in row}


def _most_rows_have_letters(grid: list[list[str]]) -> bool:
    """The ends of a row are left out, since other grids have their coordinates there."""
    with_letters = [row for row in grid if any(cell.isalpha() and cell not in "qQfF" for cell in row[1:-1])]
    return 2 * len(with_letters) >= len(grid)


def _has_patches(grid: list[list[str]]) -> bool:
    """Whether like symbols stand together, as they seldom do in words or in a list of solutions."""
    is_numeric = all(map(str.isdecimal, _symbols(grid)))
    lines = grid if is_numeric else [*grid, *map(list, zip(*grid, strict=True))]  # a sorted list has like columns
    alike = [one == other for line in lines for one, other in pairwise(line)]
    return sum(alike) >= _MIN_SHARE_ALIKE * len(alike)


def levels_in(context: ReadContext) -> Iterator[ParsedBoard]:
    return _levels(context, context.document, go_on=True)


def _runs(lines: Iterable[NumberedLine]) -> Iterator[list[_Row]]:
    """The rows of one width that follow each other. A line of words is a run by itself."""
    rows = (
        _Row(number, text, _cells(piece))
        for number, text in lines
        if not _REMARK.match(text)
        for piece in (_BETWEEN_ROWS.split(text) if len(text) <= _MAX_ROW_LENGTH else ["no row"])
        if _BETWEEN_CELLS.sub("", piece)
    )
    for width, run in groupby(rows, key=lambda row: len(row.cells)):
        together = list(run)
        yield from [together] if width else ([row] for row in together)


def _cells(text: str) -> list[str]:
    words = _BETWEEN_CELLS.sub(" ", text).split()
    if len(words) == 1:
        return list(words[0])
    return words if all(len(word) == 1 or word.isdecimal() for word in words) else []


def _levels(context: ReadContext, lines: Iterable[NumberedLine] = (), *, go_on: bool = False) -> Iterator[ParsedBoard]:
    """The levels of some lines, or else of the head. One that is unreadable raises, unless reading is to `go_on`."""
    for above, grids in _parts(lines or context.document.head):
        line = (grids[0] if grids else above)[0].line
        try:
            yield _level(above, grids, context)
        except InputError as error:
            failure = UnreadableError(line, str(error))
        except UnreadableError as error:
            failure = error
        else:
            continue
        if not go_on:
            raise failure
        yield board_from_error(line, failure)


def _parts(lines: Iterable[NumberedLine]) -> Iterator[tuple[list[_Row], list[list[_Row]]]]:
    """For each level: the single lines above it, and its grids."""
    above: list[_Row] = []
    grids: list[list[_Row]] = []
    for run in _runs(lines):
        width = len(run[0].cells)
        is_whole = len(run) > 1 and len(run) % width == 0
        for piece in [run[at : at + width] for at in range(0, len(run), width)] if is_whole else [run]:
            is_a_grid = len(piece) > 1
            has_marks = is_a_grid and _MARKS.issuperset(_symbols([row.cells for row in piece]))
            if grids and not has_marks:
                yield above, grids
                above, grids = [], []
            if is_a_grid:
                grids.append(piece)
            else:
                above += piece
    if above or grids:
        yield above, grids


def _level(above: list[_Row], grids: list[list[_Row]], context: ReadContext) -> ParsedBoard:
    if not grids:
        raise InputError(f"{quoted(above[0].text)} is no part of a level; if it is only a remark, put % before it")
    labels, *marks = grids
    for grid in grids:
        if len(grid) != len(grid[0].cells):
            shape = f"these {len(grid)} rows have {len(grid[0].cells)} squares each"
            advice = "; if the first is a title, put % before it" if len(grid) == len(grid[0].cells) + 1 else ""
            raise UnreadableError(grid[0].line, f"{shape}, but a level must be square{advice}")
    n = len(labels)
    title = _title(above, n)
    for row in labels:
        if wall := next((cell for cell in row.cells if cell in _WALLS), None):
            raise UnreadableError(row.line, f"{quoted(wall)} is no region; every square of a level must be in one")
    if context.size not in (None, n) and not context.is_checking:
        raise InputError(f"the level has size {n}, but --size is {context.size}")
    if len(marks) > 1 or (marks and len(marks[0]) != n):
        raise UnreadableError(marks[-1][0].line, f"a level may have one grid of queens below it, of its own size, {n}")
    cells = {(at, col): cell for grid in marks for at, row in enumerate(grid) for col, cell in enumerate(row.cells)}
    queens = [square for square, cell in cells.items() if cell in _QUEENS]
    crossed = [square for square, cell in cells.items() if cell in _CROSSES]
    rules = checked_rules(n, REGIONS, [row.cells for row in labels])
    return ParsedBoard(labels[0].line, Placement.of_squares(n, queens, crossed, rules), id=title)


def _title(above: list[_Row], n: int) -> str | None:
    """The last line of words. A line may also give the size; or the rows, the columns and the stars in each."""
    title = None
    for line, text, _ in above:
        if stars := _SEVERAL_STARS.search(text):
            number = stars[1] or stars[2]
            raise UnreadableError(line, f"this is Star Battle with {number} stars; ferz puts one queen in a row")
        if re.fullmatch(r"\s*+[0-9]{1,9}(?:\s++[0-9]{1,9}){0,2}\s*+", text):
            numbers = list(map(int, text.split()))
            sizes = set(map(str, numbers[:2]))
        else:
            tokens = list(tokenize([(line, text)], n))
            sizes = {token.text for token in tokens if token.kind is TokenKind.SIZE}
            for token in tokens:
                if token.kind is TokenKind.WORDS:
                    check_title(token, n)
                    title = text.strip()
                elif token.kind is not TokenKind.SIZE:
                    raise UnreadableError(line, f"{quoted(text)} is neither a title nor a row of the level below it")
        if sizes - {str(n)}:
            raise UnreadableError(line, f"{quoted(text)} is not the size of the level below it, which is {n}")
    return title
