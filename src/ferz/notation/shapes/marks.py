"""What the marks of a drawn board mean. That is decided from the whole board."""

from collections import Counter
from collections.abc import Iterator

from ferz.board import diagram
from ferz.board.checking import judge
from ferz.board.placement import Placement
from ferz.board.squares import Square
from ferz.notation.answer import Answer, UnreadableError, quoted
from ferz.notation.context import Context
from ferz.notation.hints import SMALLEST_USUAL, Purpose
from ferz.notation.tokens.entry import BLANK

Row = tuple[int, str]
"""A row's line, and a character for each of its squares."""

_QUEENS = frozenset("qf1♛♕👑")
_EMPTY = frozenset(f"._-0·•□⬜{BLANK}")
_DARK = frozenset("■⬛")
_BLOCKED = frozenset("#*")
_STAR_IS_BLOCKED = "Reading * as a blocked square; to `ferz check` it is a queen."


def board_of(rows: list[Row], context: Context, *, has_coordinates: bool) -> Answer:
    """The board that N rows of N marks show."""
    counts = Counter("".join(marks for _, marks in rows))
    board = _board_of_two_marks(rows, counts, context) or _board_of_usual_marks(rows, counts, context, has_coordinates)
    # Whoever draws too many Qs means queens, but a matrix may be a mask of the open or the blocked squares.
    most_ones = board.n if context.purpose is Purpose.SOLVE else 2 * board.n
    if counts["1"] > most_ones and context.hints.format != "matrix":
        cause = f"{counts['1']:,} ones are too many for the queens of a board of size {board.n}"
        raise UnreadableError(rows[0][0], f"{cause}; draw blocked squares as #, or give --input-format matrix")
    return Answer(rows[0][0], board)


def _board_of_two_marks(rows: list[Row], counts: Counter[str], context: Context) -> Placement | None:
    """An answer may be drawn with any two marks. The rarer is the queen."""
    n = len(rows)
    if context.purpose is Purpose.SOLVE or len(counts) != 2 or n < SMALLEST_USUAL:
        return None
    _, (queen, queens) = counts.most_common()
    if queen in _EMPTY or queens > 2 * n:
        return None
    board = Placement.of_squares(n, _squares_of({queen}, rows))
    has_all_queens = list(board.rows) == list(range(n))
    if queen in _BLOCKED:  # in a puzzle, these are blocked squares
        is_an_answer = has_all_queens if context.is_checking else bool(judge(board))
    else:
        is_an_answer = has_all_queens or (context.is_checking and queen not in _DARK and "#" not in counts)
    return board if is_an_answer else None


def _board_of_usual_marks(rows: list[Row], counts: Counter[str], context: Context, has_coordinates: bool) -> Placement:
    n = len(rows)
    queens = set(_QUEENS)
    if context.is_checking and sum(counts[mark] for mark in _QUEENS) < n:
        queens.add("*")
    elif "*" in counts and not context.is_checking:
        if _EMPTY.isdisjoint(counts):
            raise UnreadableError(rows[0][0], "* may be an empty square or a blocked one; draw those as . and #")
        context.document.note(_STAR_IS_BLOCKED)
    unknown = counts.keys() - _QUEENS - _EMPTY - _BLOCKED - set(diagram.EMPTY_MARKS if has_coordinates else "")
    if _is_chequered(rows, counts):
        unknown -= _DARK
    for row, col in _squares_of(unknown, rows):
        line, marks = rows[row]
        raise UnreadableError(line, f"{quoted(marks[col])} is not a mark: Q is a queen, . is empty and # is blocked")
    blocked = _squares_of(counts.keys() & _BLOCKED - queens, rows)
    return Placement.of_squares(n, _squares_of(counts.keys() & queens, rows), blocked)


def _is_chequered(rows: list[Row], counts: Counter[str]) -> bool:
    """Whether the dark marks are just a chessboard's colouring: all of one colour, and on most of its squares."""
    colours = [(row + col) % 2 for row, col in _squares_of(counts.keys() & _DARK, rows)]
    others = sum(counts[mark] for mark in _QUEENS | _BLOCKED)
    return len(set(colours)) == 1 and len(colours) + others >= len(rows) ** 2 // 2


def _squares_of(wanted: set[str], rows: list[Row]) -> Iterator[Square]:
    for row, (_, marks) in enumerate(rows):
        for mark in sorted(wanted):
            col = marks.find(mark)
            while col >= 0:
                yield row, col
                col = marks.find(mark, col + 1)
