"""What a strategy consists of, how one is run, and what several of them share."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.errors import InputError
from ferz.lesson.events import Event, Solved

DEFAULT_SEED = 1
"""Fixed, so that a lesson goes the same way each time that it is given."""

_MAX_N = 500  # a search goes one call deeper for each row, and Python allows about a thousand
_EVENT_COMMENT = re.compile(r"\S  # ([a-z ]+)")

OpenColumns = dict[int, list[int]]
"""For each row that needs a queen, from the top, the columns where she may still go."""


@dataclass(frozen=True)
class Strategy:
    """A textbook search, with the words and the code that a lesson shows for it."""

    name: str
    """The value of `--strategy`."""
    title: str
    """The words that follow "8 queens by" in a heading."""
    how: str
    """The words that follow "Put 8 queens on the board," in the narration."""
    trade_off: str
    """A sentence on what it saves, and what that costs."""
    search: Callable[[Puzzle, Random], Iterator[Event]]
    """Yields every event, to the very end. It may assume that the given queens keep the rules."""
    student_code: str = field(repr=False)
    """The same search as a beginner would write it: plain functions, no generators, and nothing from ferz.

    It defines `solve(n, queens, blocked)`, where `queens` maps a row to its given queen's column. A comment at the end
    of a line, as in `continue  # reject`, names the event that the line stands for. A test runs it against `search`.
    The comment `# call` marks the recursive call, which follows each `place`.
    """
    recurses_by_row: bool = False
    """Whether it makes one call for each row from the top, even for a row with a given queen."""
    is_local: bool = False
    """Whether it is a local search, which moves queens at random, finds one solution at most, and rules out none."""

    def trace(self, puzzle: Puzzle, *, every_solution: bool, seed: int | None = None) -> Iterator[Event]:
        """The search's events, lazily. There are none if the given queens break the rules."""
        check_size(puzzle.n)
        if every_solution and self.is_local:
            raise InputError(f"{self.name} looks for one solution and cannot list them all; leave out --all")
        if Remainder(puzzle).clash:
            return iter(())
        events = self.search(puzzle, Random(DEFAULT_SEED if seed is None else seed))
        return events if every_solution else _until_solved(events)

    @property
    def event_lines(self) -> dict[str, int]:
        """For each event's name, such as "dead_end", the index of its line in the student's code."""
        event_lines = {}
        for index, line in enumerate(self.student_code.splitlines()):
            comment = _EVENT_COMMENT.search(line)
            if comment:
                event_lines[comment[1].replace(" ", "_")] = index
        return event_lines


def check_size(n: int) -> None:
    if n > _MAX_N:
        raise InputError(f"the step-by-step search takes boards up to N = {_MAX_N}, not {n:,}")


def _until_solved(events: Iterator[Event]) -> Iterator[Event]:
    for event in events:
        yield event
        if isinstance(event, Solved):
            return


def unblocked_columns(puzzle: Puzzle) -> OpenColumns:
    """The columns that are not blocked, in each row without a given queen. Attacks are not yet considered."""
    given_rows = {row for row, _ in puzzle.queens}
    open_columns = {}
    for row in range(puzzle.n):
        if row not in given_rows:
            open_columns[row] = [col for col in range(puzzle.n) if (row, col) not in puzzle.blocked]
    return open_columns
