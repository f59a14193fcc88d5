"""Which clues make a puzzle impossible?"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, Self

from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.squares import Square, square_name
from ferz.errors import InputError
from ferz.solving import solver
from ferz.solving.minimal_clues import Culprits
from ferz.watch import Listener, Watch
from ferz.wording import counted, first_few

_MOST_NAMED = 100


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
        if clues.is_plain:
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
        return {"n": self.clues.n, **squares, "reason": self.reason, "minimal": self.minimal}


def _named(n: int, squares: Collection[Square], noun: str) -> str:
    if not squares:
        return ""
    names = first_few((square_name(n, square) for square in sorted(squares)), len(squares), _MOST_NAMED)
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
        return _narrowed(self._puzzle, str(self), seconds, Watch(progress, timeout=timeout))


def blame(n: int | Puzzle, *, timeout: float | None = None, progress: Listener | None = None) -> Blame | None:
    """Some clues that are impossible by themselves and have none to spare; or None if the puzzle has a solution.

    >>> print(blame(Puzzle(8, queens=["a8", "d5", "b1"])))
    To blame: the 2 queens a8, d5. These are impossible by themselves, and none is spare.
    """
    puzzle = as_puzzle(n)
    watch = Watch(progress, timeout=timeout)
    solution, reason = solver.solve(puzzle, solver.SolveOptions(), watch)
    return _narrowed(puzzle, reason, math.inf, watch) if solution is None else None


def _narrowed(puzzle: Puzzle, reason: str, seconds: float, watch: Watch) -> Blame:
    culprits = Culprits(puzzle, reason)
    culprits.narrow(seconds, watch)
    return Blame(culprits.puzzle, culprits.reason, culprits.is_minimal)
