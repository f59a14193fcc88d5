"""The public functions that give one solution, or the reason why there is none."""

from typing import SupportsIndex

from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.solution import Solution
from ferz.solving import solver
from ferz.solving.blame import Reason
from ferz.watch import Listener, Watch


def solve(
    n: SupportsIndex | Puzzle,
    *,
    first: bool = False,
    random: bool = False,
    seed: SupportsIndex | None = None,
    method: str = "auto",
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Solution | None:
    """One solution, or None if it is proved that there is none.

    `first` asks for the least in lexicographic order, and `random` for a varied one, which `seed` makes repeatable.
    Raises `GaveUpError` after `timeout` seconds, or when local search finds nothing.

    >>> solve(8, first=True)
    Solution([0, 4, 7, 5, 2, 6, 1, 3])
    """
    options = solver.SolveOptions(first=first, random=random, seed=seed, method=method)
    return solver.solve(as_puzzle(n), options, Watch(progress, timeout=timeout)).solution


def why_not(
    n: SupportsIndex | Puzzle, *, timeout: float | None = None, progress: Listener | None = None
) -> Reason | None:
    """Why a puzzle has no solution, or None if it has one. This may take as long as `solve`.

    The reason is a string, which also has the `clues` that are to blame.

    >>> reason = why_not(Puzzle(6, queens=["b6", "d5", "c1"], blocked=["f2"]))
    >>> reason
    'row 4 has no free square'
    >>> reason.clues
    Puzzle(6, queens=[(1, 3), (5, 2)])
    """
    puzzle = as_puzzle(n)
    found = solver.solve(puzzle, solver.SolveOptions(), Watch(progress, timeout=timeout))
    return Reason._of(puzzle, found.reason) if found.solution is None else None
