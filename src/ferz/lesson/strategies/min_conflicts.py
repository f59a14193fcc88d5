"""Local search: put a queen anywhere in each row, then keep moving an attacked one to where she is attacked least.

It can get stuck where no single move helps, so it starts afresh a few times. Giving up proves nothing.
"""

from collections.abc import Generator, Iterator
from random import Random

from ferz.board.lines import shared_line
from ferz.board.puzzle import Puzzle
from ferz.lesson.events import Event, GiveUp, Inspect, Manner, Move, Place, Solved, Start, Weigh
from ferz.lesson.strategies.options import Options, unblocked
from ferz.lesson.strategies.strategy import Strategy

ATTEMPTS = 10
MOVES_A_QUEEN = 10
"""An attempt ends after so many moves for each queen on the board."""

Queens = dict[int, int]
"""The column of each row's queen."""


def attackers(row: int, col: int, queens: Queens) -> int:
    """How many queens of other rows attack the square."""
    return sum(1 for queen in queens.items() if shared_line(queen, (row, col)) in ("column", "diagonal"))


def repair(queens: Queens, options: Options, rng: Random) -> Generator[Event, None, bool]:
    """Move the queens until none is attacked or the moves run out. Return whether they are a solution."""
    moves_left = MOVES_A_QUEEN * len(queens)
    while True:
        attacked = [row for row in options if attackers(row, queens[row], queens)]
        safe = [row for row in options if row not in attacked]
        yield Inspect(tuple(attacked), tuple(safe))
        if not attacked or not moves_left:
            return not attacked
        row = rng.choice(attacked)
        counts = {col: attackers(row, col, queens) for col in options[row]}
        yield Weigh(row, tuple(counts), tuple(counts.values()))
        least = min(counts.values())
        col = rng.choice([col for col in counts if counts[col] == least])
        yield Move(row, col, from_col=queens[row])
        queens[row] = col
        moves_left -= 1


def min_conflicts(puzzle: Puzzle, rng: Random) -> Iterator[Event]:
    """Look for one solution. The given queens never move."""
    options = unblocked(puzzle)
    attempts = ATTEMPTS if all(options.values()) else 0  # a row that is all blocked leaves nowhere to start
    for attempt in range(1, attempts + 1):
        yield Start(attempt)
        queens = dict(puzzle.queens)
        for row, columns in options.items():
            queens[row] = rng.choice(columns)
            yield Place(row, queens[row])
        if (yield from repair(queens, options, rng)):
            yield Solved.of(queens.items())
            return
    yield GiveUp(attempts)


STRATEGY = Strategy(
    name="min-conflicts",
    title="min-conflicts",
    search=min_conflicts,
    manner=Manner("repairing a random start", is_call_a_row=False, is_local=True),
)
