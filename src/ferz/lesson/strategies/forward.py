"""Forward checking: each queen crosses out the squares that she attacks, so a row with none left shows at once."""

from collections.abc import Callable, Generator, Iterator

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square, shared_line
from ferz.lesson.events import CrossOut, DeadEnd, Event, Lift, Place, Solved
from ferz.lesson.strategies.strategy import OpenColumns, Strategy, unblocked_columns

RowChooser = Callable[[OpenColumns], Generator[Event, None, int]]
"""Returns the row to fill next, and may yield events that say why."""


def look_ahead(queen: Square, open_columns: OpenColumns) -> Generator[Event, None, OpenColumns]:
    """Cross out what the queen attacks in the other rows, and return the rest. Stop at a row with nothing left."""
    queen_row, _ = queen
    left = {row: columns for row, columns in open_columns.items() if row != queen_row}
    for row, columns in left.items():
        crossed = [col for col in columns if shared_line(queen, (row, col))]
        left[row] = [col for col in columns if col not in crossed]
        yield CrossOut(row, tuple(crossed), tuple(left[row]), queen)
        if not left[row]:
            break
    return left


def fill(queens: list[Square], open_columns: OpenColumns, next_row: RowChooser) -> Iterator[Event]:
    """Fill the rows of `open_columns` in every possible way, and report each step."""
    if not open_columns:
        yield Solved.of(queens)
        return
    for row, columns in open_columns.items():
        if not columns:
            yield DeadEnd(row)
            return
    row = yield from next_row(open_columns)
    for col in open_columns[row]:
        yield Place(row, col)
        left = yield from look_ahead((row, col), open_columns)
        yield from fill([*queens, (row, col)], left, next_row)
        yield Lift(row, col)


def forward(puzzle: Puzzle, next_row: RowChooser) -> Iterator[Event]:
    """Search a puzzle. The given queens cross out their squares first, until some row has none left."""
    given = sorted(puzzle.queens)
    open_columns = unblocked_columns(puzzle)
    for queen in given:
        if all(open_columns.values()):
            open_columns = yield from look_ahead(queen, open_columns)
    yield from fill(given, open_columns, next_row)


def top_row(open_columns: OpenColumns) -> Generator[Event, None, int]:
    yield from ()  # going from the top needs no explaining
    return min(open_columns)


# `solve(8, {})` prints every solution, and returns their number.
_STUDENT_CODE = """\
def look_ahead(row, col, options):
    left = {r: options[r] for r in options if r != row}
    for r in left:
        gap = abs(r - row)
        hit = [col - gap, col, col + gap]
        left[r] = [c for c in left[r] if c not in hit]  # cross out
        if not left[r]:
            break
    return left


def fill(queens, options):
    if not options:
        print(queens)  # solution
        return 1
    for row in options:
        if not options[row]:
            return 0  # dead end
    row = min(options)
    found = 0
    for col in options[row]:
        queens[row] = col  # place
        found += fill(queens, look_ahead(row, col, options))  # call
        del queens[row]  # lift
    return found


def solve(n, queens, blocked=()):
    options = {}
    for r in range(n):
        if r not in queens:
            options[r] = [c for c in range(n) if (r, c) not in blocked]
    for row in sorted(queens):
        if all(options.values()):
            options = look_ahead(row, queens[row], options)
    return fill(queens, options)
"""

STRATEGY = Strategy(
    name="forward",
    title="forward checking",
    how="looking ahead after each",
    trade_off=(
        "It sees a hopeless row at once, so it places fewer queens than backtracking. "
        "It pays by testing the open squares of the other rows after every queen."
    ),
    search=lambda puzzle, _: forward(puzzle, top_row),
    student_code=_STUDENT_CODE,
)
