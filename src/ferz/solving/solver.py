"""The options of a search for one solution, and the solver that everything else calls.

An empty board needs no search, so this module imports none until it is asked for one.
"""

from typing import NamedTuple, SupportsIndex

from ferz.board.puzzle import Puzzle, whole_number
from ferz.board.solution import Solution
from ferz.errors import InputError, one_of
from ferz.watch import Watch

SOLVE_METHODS = "auto", "backtrack", "sat", "local"
"""What the `method` of `solve` may be."""

UNSOLVABLE_SIZES = 2, 3


class SolveOptions:
    """Which solution is wanted, and how to look for it. Options that do not go together are refused."""

    def __init__(
        self, *, first: bool = False, random: bool = False, seed: SupportsIndex | None = None, method: str = "auto"
    ) -> None:
        self.first = first
        self.random = random
        self.seed = None if seed is None else whole_number(seed, "the seed")
        self.method = one_of(SOLVE_METHODS, method, "the method")
        if first and random:
            raise InputError("ask for the first solution or a random one, not both")
        if first and method not in ("auto", "backtrack"):
            raise InputError(f"the first solution is found by backtracking, not by {method}")
        if random and method not in ("auto", "local"):
            raise InputError(f"a random solution comes from the method auto or local, not {method}")
        if seed is not None and not self.is_randomised:
            raise InputError("a seed goes with a random solution or with local search")

    @property
    def is_randomised(self) -> bool:
        return self.random or self.method == "local"

    @property
    def is_default(self) -> bool:
        """Whether any solution will do, however it is found."""
        return self.method == "auto" and not (self.first or self.random)


class SolveResult(NamedTuple):
    """A solution, or else the reason why there is none."""

    solution: Solution | None
    reason: str = ""


def solve(puzzle: Puzzle, options: SolveOptions, watch: Watch) -> SolveResult:
    """Find a solution or prove that there is none. Raise `GaveUpError` if neither was done."""
    n = puzzle.n
    if _needs_no_search(puzzle, options):
        result = SolveResult(construct(n))
    else:
        from ferz.solving.portfolio import search

        result = search(puzzle, options, watch)
    if puzzle.is_plain and result.solution is None:
        return SolveResult(None, f"{n} queens cannot stand on a {n}x{n} board without an attack")
    return result


def _needs_no_search(puzzle: Puzzle, options: SolveOptions) -> bool:
    if not puzzle.is_plain or options.method != "auto":
        return False
    has_no_choice = puzzle.n == 1 or puzzle.n in UNSOLVABLE_SIZES
    return options.is_default or has_no_choice


def construct(n: int) -> Solution | None:
    """A solution of the empty board, held in constant memory, or None if there is none.

    Queens a knight's move apart, in two staircases, attack nothing unless N leaves 2 or 3 when divided by 6. In those
    cases a few of them move. The rule is a classical one.
    """
    if n in UNSOLVABLE_SIZES:
        return None
    odd = range(1, n, 2)
    even = range(0, n, 2)
    if n % 6 == 2:  # columns 0 and 2 change places, and 4 goes last
        return Solution._from_runs(odd, (2, 0), even[3:], (4,))
    if n % 6 == 3:  # column 1 goes to the end of its staircase, and so do 0 and 2
        return Solution._from_runs(odd[1:], (1,), even[2:], (0, 2))
    return Solution._from_runs(odd, even)
