"""Forward checking that fills the row with the fewest open squares first, so that a bad choice fails early."""

from collections.abc import Generator

from ferz.lesson.events import Choose, Event
from ferz.lesson.strategies.forward import forward
from ferz.lesson.strategies.strategy import OpenColumns, Strategy


def tightest_row(open_columns: OpenColumns) -> Generator[Event, None, int]:
    """Choose the row with the fewest open squares, and the highest of those that tie."""
    row = min(open_columns, key=lambda row: len(open_columns[row]))
    yield Choose(row, tuple(open_columns[row]))
    return row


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
    row = min(options, key=lambda r: len(options[r]))  # choose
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
    name="fewest",
    title="fewest open squares first",
    how="tightest row first",
    trade_off=(
        "It fills the tightest row first, so a bad choice fails early, which saves most on a large board. "
        "It pays for looking ahead, and for choosing each row."
    ),
    search=lambda puzzle, _: forward(puzzle, tightest_row),
    student_code=_STUDENT_CODE,
)
