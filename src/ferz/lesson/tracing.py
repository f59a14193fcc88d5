"""Start a textbook search, and stop it where asked."""

from collections.abc import Iterator
from random import Random

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.errors import InputError
from ferz.lesson.events import Event, Solved
from ferz.lesson.strategies.strategy import Strategy

LARGEST = 500
"""A search goes one call deeper for each row, and Python allows about a thousand."""

DEFAULT_SEED = 1
"""A lesson should go the same way each time that it is given."""


def trace(puzzle: Puzzle, strategy: Strategy, *, every_solution: bool, seed: int | None = None) -> Iterator[Event]:
    """The search's events, lazily. There are none if the given queens break the rules."""
    check_size(puzzle.n)
    if every_solution and strategy.manner.is_local:
        raise InputError(f"{strategy.name} looks for one solution and cannot list them all; leave out --all")
    if Remainder(puzzle).clash:
        return iter(())
    events = strategy.search(puzzle, Random(DEFAULT_SEED if seed is None else seed))
    return events if every_solution else _up_to_a_solution(events)


def check_size(n: int) -> None:
    if n > LARGEST:
        raise InputError(f"the step-by-step search takes boards up to N = {LARGEST}, not {n:,}")


def _up_to_a_solution(events: Iterator[Event]) -> Iterator[Event]:
    for event in events:
        yield event
        if isinstance(event, Solved):
            return
