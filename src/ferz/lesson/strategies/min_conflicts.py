"""Local search: put a queen anywhere in each row, then keep moving an attacked one to where she is attacked least.

It can get stuck where no single move helps, so it starts afresh a few times. Giving up proves nothing.
"""

from collections.abc import Generator, Iterator
from random import Random

from ferz.board.puzzle import Puzzle
from ferz.board.squares import shared_line
from ferz.lesson.events import Event, GiveUp, Inspect, Move, Place, Solved, Start, Weigh
from ferz.lesson.strategies.strategy import OpenColumns, Strategy, unblocked_columns

ATTEMPTS = 10
MOVES_PER_QUEEN = 10
"""An attempt ends after so many moves for each queen on the board."""

Queens = dict[int, int]
"""The column of each row's queen."""


def attackers(row: int, col: int, queens: Queens) -> int:
    """How many queens of other rows attack the square."""
    return sum(1 for queen in queens.items() if shared_line(queen, (row, col)) in ("column", "diagonal"))


def repair(queens: Queens, open_columns: OpenColumns, rng: Random) -> Generator[Event, None, bool]:
    """Move the queens until none is attacked or the moves run out. Return whether they are a solution."""
    moves_left = MOVES_PER_QUEEN * len(queens)
    while True:
        attacked = [row for row in open_columns if attackers(row, queens[row], queens)]
        safe = [row for row in open_columns if row not in attacked]
        yield Inspect(tuple(attacked), tuple(safe))
        if not attacked or not moves_left:
            return not attacked
        row = rng.choice(attacked)
        counts = {col: attackers(row, col, queens) for col in open_columns[row]}
        yield Weigh(row, tuple(counts), tuple(counts.values()))
        least = min(counts.values())
        col = rng.choice([col for col in counts if counts[col] == least])
        yield Move(row, col, from_col=queens[row])
        queens[row] = col
        moves_left -= 1


def min_conflicts(puzzle: Puzzle, rng: Random) -> Iterator[Event]:
    """Look for one solution. The given queens never move."""
    open_columns = unblocked_columns(puzzle)
    attempts = ATTEMPTS if all(open_columns.values()) else 0  # a row that is all blocked leaves nowhere to start
    for attempt in range(1, attempts + 1):
        yield Start(attempt)
        queens = dict(puzzle.queens)
        for row, columns in open_columns.items():
            queens[row] = rng.choice(columns)
            yield Place(row, queens[row])
        if (yield from repair(queens, open_columns, rng)):
            yield Solved.of(queens.items())
            return
    yield GiveUp(attempts)


# `solve(8, {})` returns a solution or None. After `random.seed(3)`, it runs as `--seed 3` does.
_STUDENT_CODE = """\
import random


def attackers(row, col, queens):
    count = 0
    for r, c in queens.items():
        if r != row and abs(c - col) in (0, abs(r - row)):
            count += 1
    return count


def repair(queens, options):
    moves_left = 10 * len(queens)
    while True:
        bad = [r for r in options if attackers(r, queens[r], queens)]  # inspect
        if not bad or moves_left == 0:
            return not bad
        row = random.choice(bad)
        cost = {c: attackers(row, c, queens) for c in options[row]}  # weigh
        best = [c for c in cost if cost[c] == min(cost.values())]
        queens[row] = random.choice(best)  # move
        moves_left -= 1


def solve(n, given, blocked=()):
    options = {}
    for r in range(n):
        if r not in given:
            options[r] = [c for c in range(n) if (r, c) not in blocked]
    if all(options.values()):
        for _ in range(10):
            queens = dict(given)  # start
            for row in options:
                queens[row] = random.choice(options[row])  # place
            if repair(queens, options):
                return queens  # solution
    return None  # give up
"""

STRATEGY = Strategy(
    name="min-conflicts",
    title="min-conflicts",
    how="repairing a random start",
    trade_off=(
        "It never goes back, so it is quick on a large board. "
        "But each move weighs a whole row, it needs luck, and it can never show that there is no solution."
    ),
    search=min_conflicts,
    student_code=_STUDENT_CODE,
    is_local=True,
)
