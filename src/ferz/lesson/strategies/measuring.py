"""Run a search, and count the squares that it tries."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ferz.lesson.events import Event, Lift, Place, Solved, squares_tried
from ferz.watch import Watch

_STEPS_A_REPORT = 1000


@dataclass
class Tally:
    """What a search had done when it ended, or when it was cut off."""

    tried: int = 0
    to_first: int | None = None
    """The squares tried up to the first solution, if it came to one."""
    is_cut: bool = False
    path: list[int] = field(default_factory=list)
    """The columns of the queens that it had placed at its first solution, or else when it stopped."""


def measure(events: Iterable[Event], limit: int, watch: Watch) -> Tally:
    """Follow the events, but try no more than `limit` squares."""
    tally = Tally()
    for number, event in enumerate(events):
        if number % _STEPS_A_REPORT == 0:
            watch.advance(tally.tried, limit)
        tally.tried += squares_tried(event)
        if tally.tried > limit:
            tally.tried = limit
            tally.is_cut = True
            break
        if tally.to_first is None:
            _follow(event, tally)
    watch.advance(limit, limit)
    return tally


def _follow(event: Event, tally: Tally) -> None:
    match event:
        case Place(_, col):
            tally.path.append(col)
        case Lift():
            tally.path.pop()
        case Solved():
            tally.to_first = tally.tried
