"""Forward checking: each queen crosses out the squares that she attacks, so a row with none left shows at once."""

from collections.abc import Callable, Generator, Iterator

from ferz.board.lines import shared_line
from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.lesson.events import CrossOut, DeadEnd, Event, Lift, Manner, Place, Solved
from ferz.lesson.strategies.options import Options, unblocked
from ferz.lesson.strategies.strategy import Strategy

RowChooser = Callable[[Options], Generator[Event, None, int]]
"""It returns the row to fill next, and may report why."""


def look_ahead(queen: Square, options: Options) -> Generator[Event, None, Options]:
    """Return what the queen leaves of the other rows' options. One row with none is enough to stop at."""
    queen_row, _ = queen
    left = {row: columns for row, columns in options.items() if row != queen_row}
    for row, columns in left.items():
        crossed = [col for col in columns if shared_line(queen, (row, col))]
        left[row] = [col for col in columns if col not in crossed]
        yield CrossOut(row, tuple(crossed), tuple(left[row]), queen)
        if not left[row]:
            break
    return left


def fill(queens: list[Square], options: Options, next_row: RowChooser) -> Iterator[Event]:
    """Fill the rows of `options` in every possible way, and report each step."""
    if not options:
        yield Solved.of(queens)
        return
    for row, columns in options.items():
        if not columns:
            yield DeadEnd(row)
            return
    row = yield from next_row(options)
    for col in options[row]:
        yield Place(row, col)
        left = yield from look_ahead((row, col), options)
        yield from fill([*queens, (row, col)], left, next_row)
        yield Lift(row, col)


def forward(puzzle: Puzzle, next_row: RowChooser) -> Iterator[Event]:
    """The given queens cross out their squares first, unless a row already has none."""
    given = sorted(puzzle.queens)
    options = unblocked(puzzle)
    for queen in given:
        if all(options.values()):
            options = yield from look_ahead(queen, options)
    yield from fill(given, options, next_row)


def top_row(options: Options) -> Generator[Event, None, int]:
    yield from ()  # going from the top needs no explaining
    return min(options)


STRATEGY = Strategy(
    name="forward",
    title="forward checking",
    search=lambda puzzle, _: forward(puzzle, top_row),
    manner=Manner("looking ahead after each", is_call_a_row=False),
)
