"""Which of an impossible puzzle's clues are to blame.

Leave some clues out. If the rest are still impossible, those were spare. Do that with halves, then with quarters, and
at last with single clues. The set in hand is impossible throughout, so stopping early only leaves it larger.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.squares import Square
from ferz.errors import GaveUpError
from ferz.solving import solver
from ferz.watch import Watch

_SECONDS_A_TRIAL = 0.5  # at first. Leaving out another clue often settles a slow one
_SECONDS_A_ROW = 2e-5  # on top, since even an easy search fills every row
_LONGEST_TRIAL = 60


class _Clue(NamedTuple):
    is_a_queen: bool
    square: Square


class Culprits:
    """Some clues that are impossible by themselves, and why."""

    def __init__(self, puzzle: Puzzle, reason: str) -> None:
        self.reason = reason
        self._n = puzzle.n
        clashing = Remainder(puzzle).clashing_queens
        if clashing:  # the other clues are spare, and no search is needed to tell
            puzzle = Puzzle(puzzle.n, queens=clashing, blocked=puzzle.blocked.intersection(clashing))
        # Blocked squares go first, since a queen says as much as many of them.
        self._clues = [_Clue(False, square) for square in sorted(puzzle.blocked)]
        self._clues += [_Clue(True, square) for square in sorted(puzzle.queens)]
        self._needed: set[_Clue] = set()

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle_of(self._clues)

    @property
    def is_minimal(self) -> bool:
        """Whether it is proved that leaving out any one clue leaves a solution."""
        return len(self._needed) == len(self._clues)

    def narrow(self, seconds: float, watch: Watch) -> None:
        """Leave out spare clues until there are none, or for about so many seconds."""
        watch.begin("Finding the clues to blame")
        deadline = time.monotonic() + seconds
        run_length = len(self._clues)
        patience = _SECONDS_A_TRIAL + self._n * _SECONDS_A_ROW
        while not self.is_minimal:
            doubtful = [clue for clue in self._clues if clue not in self._needed]
            for start in range(0, len(doubtful), run_length):
                seconds_left = deadline - time.monotonic()
                if seconds_left <= 0:
                    return
                self._try_without(set(doubtful[start : start + run_length]), min(patience, seconds_left), watch)
                watch.advance(len(self._needed), len(self._clues))
            if run_length == 1:
                patience *= 2
            if patience > _LONGEST_TRIAL:
                return
            run_length = max(1, (min(run_length, len(self._clues)) + 1) // 2)

    def _try_without(self, left_out: set[_Clue], seconds: float, watch: Watch) -> None:
        rest = [clue for clue in self._clues if clue not in left_out]
        try:
            solution, reason = solver.solve(self._puzzle_of(rest), solver.SolveOptions(), watch.step(timeout=seconds))
        except GaveUpError:
            watch.check_deadline()  # it may be the whole work's time that is up
            return
        if solution is None:
            self._clues = rest
            self.reason = reason
            return
        broken = [clue for clue in left_out if not _is_kept(clue, solution)]
        if len(broken) == 1:  # this solution keeps every other clue
            self._needed.update(broken)

    def _puzzle_of(self, clues: Sequence[_Clue]) -> Puzzle:
        queens = [clue.square for clue in clues if clue.is_a_queen]
        blocked = [clue.square for clue in clues if not clue.is_a_queen]
        return Puzzle(self._n, queens=queens, blocked=blocked)


def _is_kept(clue: _Clue, solution: Sequence[int]) -> bool:
    row, col = clue.square
    has_a_queen = solution[row] == col
    return has_a_queen == clue.is_a_queen
