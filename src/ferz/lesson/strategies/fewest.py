"""Forward checking that fills the row with the fewest open squares first, so that a bad choice fails early."""

from collections.abc import Generator

from ferz.lesson.events import Choose, Event, Manner
from ferz.lesson.strategies.forward import forward
from ferz.lesson.strategies.options import Options
from ferz.lesson.strategies.strategy import Strategy


def tightest_row(options: Options) -> Generator[Event, None, int]:
    """Of several with equally few open squares, it is the highest."""
    row = min(options, key=lambda row: len(options[row]))
    yield Choose(row, tuple(options[row]))
    return row


STRATEGY = Strategy(
    name="fewest",
    title="fewest open squares first",
    search=lambda puzzle, _: forward(puzzle, tightest_row),
    manner=Manner("tightest row first", is_call_a_row=False),
)
