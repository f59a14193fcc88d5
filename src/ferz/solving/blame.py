"""Finding the clues that make a puzzle impossible."""

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple, Self, SupportsIndex

from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.remainder import Remainder
from ferz.board.squares import Square, square_name
from ferz.errors import GaveUpError, InputError
from ferz.solving import solver
from ferz.watch import Listener, Watch
from ferz.wording import counted, first_few

_MAX_NAMED = 100
_SECONDS_PER_TRIAL = 0.5  # at first. Leaving out another clue often settles a slow one
_SECONDS_PER_ROW = 2e-5  # on top, since even an easy search fills every row
_MAX_SECONDS_PER_TRIAL = 60


@dataclass(frozen=True)
class Blame:
    """Some of a puzzle's clues, which are impossible by themselves. It prints as a sentence that names them."""

    clues: Puzzle
    reason: str
    """Why these alone have no solution."""
    minimal: bool
    """Whether it is proved that leaving out any one of them leaves a solution."""

    def __str__(self) -> str:
        clues = self.clues
        if not clues._has_clues:
            return "No clue is to blame: the empty board has no solution either."
        kinds = [_named(clues.n, clues.queens, "queen"), _named(clues.n, clues.blocked, "blocked square")]
        named = f"To blame: {'; and '.join(filter(None, kinds))}."
        if not self.minimal:
            return f"{named} Some may be spare, since the search for those was cut short."
        if len(clues.queens) + len(clues.blocked) == 1:
            return f"{named} That is impossible by itself."
        return f"{named} These are impossible by themselves, and none is spare."

    def as_json(self) -> dict[str, Any]:
        squares = {"queens": sorted(self.clues.queens), "blocked": sorted(self.clues.blocked)}
        return {
            "n": self.clues.n,
            **squares,
            **self.clues.rules.as_json(),
            "reason": self.reason,
            "minimal": self.minimal,
        }


def _named(n: int, squares: Collection[Square], noun: str) -> str:
    if not squares:
        return ""
    names = first_few((square_name(n, square) for square in sorted(squares)), len(squares), _MAX_NAMED)
    return f"the {noun} {names}" if len(squares) == 1 else f"the {counted(len(squares), noun)} {names}"


class Reason(str):
    """Why a puzzle has no solution, in words. It can also name the clues that are to blame."""

    _puzzle: Puzzle

    @classmethod
    def _of(cls, puzzle: Puzzle, words: str) -> Self:
        reason = cls(words)
        reason._puzzle = puzzle
        return reason

    @cached_property
    def clues(self) -> Puzzle:
        """Some of the clues, which are impossible by themselves and have none to spare. The first use finds them."""
        return self.blame().clues

    def blame(
        self, *, seconds: float = math.inf, timeout: float | None = None, progress: Listener | None = None
    ) -> Blame:
        """Find those clues. After about `seconds` it settles for the fewest so far, where `timeout` would give up."""
        if not isinstance(seconds, Real) or not seconds >= 0:
            raise InputError(f"the time to look for must be 0 seconds or more, not {seconds!r}")
        return _ClueMinimiser(self._puzzle, str(self)).minimise(seconds, Watch(progress, timeout=timeout))


def blame(n: SupportsIndex | Puzzle, *, timeout: float | None = None, progress: Listener | None = None) -> Blame | None:
    """Some clues that are impossible by themselves and have none to spare; or None if the puzzle has a solution.

    >>> print(blame(Puzzle(8, queens=["a8", "d5", "b1"])))
    To blame: the 2 queens a8, d5. These are impossible by themselves, and none is spare.
    """
    puzzle = as_puzzle(n)
    watch = Watch(progress, timeout=timeout)
    solution, reason = solver.solve(puzzle, solver.SolveOptions(), watch)
    return _ClueMinimiser(puzzle, reason).minimise(math.inf, watch) if solution is None else None


class _Clue(NamedTuple):
    is_a_queen: bool
    square: Square


class _ClueMinimiser:
    """Leaves out clues of an impossible puzzle. If the rest are still impossible, those were spare.

    It does that with halves, then with quarters, and at last with single clues. The set in hand is impossible
    throughout, so stopping early only leaves it larger.
    """

    def __init__(self, puzzle: Puzzle, reason: str) -> None:
        self._reason = reason
        self._puzzle = puzzle
        clashing = Remainder(puzzle).clashing_queens
        if clashing:  # the other clues are spare, and no search is needed to tell
            puzzle = puzzle._with_only(clashing, puzzle.blocked.intersection(clashing))
        # Blocked squares go first, since a queen says as much as many of them.
        self._clues = [_Clue(False, square) for square in sorted(puzzle.blocked)]
        self._clues += [_Clue(True, square) for square in sorted(puzzle.queens)]
        self._needed: set[_Clue] = set()

    def minimise(self, seconds: float, watch: Watch) -> Blame:
        """Leave out spare clues until there are none, or for about so many seconds."""
        self._drop_spare_clues(seconds, watch)
        return Blame(self._puzzle_of(self._clues), self._reason, self._is_minimal())

    def _is_minimal(self) -> bool:
        return len(self._needed) == len(self._clues)

    def _drop_spare_clues(self, seconds: float, watch: Watch) -> None:
        watch.begin("Finding the clues to blame")
        deadline = time.monotonic() + seconds
        chunk_size = len(self._clues)
        trial_seconds = _SECONDS_PER_TRIAL + self._puzzle.n * _SECONDS_PER_ROW
        while not self._is_minimal():
            undecided = [clue for clue in self._clues if clue not in self._needed]
            for start in range(0, len(undecided), chunk_size):
                seconds_left = deadline - time.monotonic()
                if seconds_left <= 0:
                    return
                self._try_without(set(undecided[start : start + chunk_size]), min(trial_seconds, seconds_left), watch)
                watch.advance(len(self._needed), len(self._clues))
            if chunk_size == 1:
                trial_seconds *= 2
            if trial_seconds > _MAX_SECONDS_PER_TRIAL:
                return
            chunk_size = max(1, (min(chunk_size, len(self._clues)) + 1) // 2)

    def _try_without(self, left_out: set[_Clue], seconds: float, watch: Watch) -> None:
        rest = [clue for clue in self._clues if clue not in left_out]
        try:
            solution, reason = solver.solve(
                self._puzzle_of(rest), solver.SolveOptions(), watch.unmeasured_subtask(timeout=seconds)
            )
        except GaveUpError:
            watch.check_deadline()  # it may be the whole work's time that is up
            return
        if solution is None:
            self._clues = rest
            self._reason = reason
            return
        broken = [clue for clue in left_out if not _is_kept(clue, solution)]
        if len(broken) == 1:  # this solution keeps every other clue
            self._needed.update(broken)

    def _puzzle_of(self, clues: Sequence[_Clue]) -> Puzzle:
        queens = [clue.square for clue in clues if clue.is_a_queen]
        blocked = [clue.square for clue in clues if not clue.is_a_queen]
        return self._puzzle._with_only(queens, blocked)


def _is_kept(clue: _Clue, solution: Sequence[int]) -> bool:
    row, col = clue.square
    has_a_queen = solution[row] == col
    return has_a_queen == clue.is_a_queen
