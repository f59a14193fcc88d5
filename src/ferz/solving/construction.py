"""One solution for any size, with no search.

Queens a knight's move apart, in two staircases, attack nothing unless N leaves 2 or 3 when divided by 6. In those
cases a few of them move. The rule is a classical one.
"""

from ferz.board.solution import Solution

UNSOLVABLE_SIZES = 2, 3


def construct(n: int) -> Solution | None:
    """A solution of the plain board, held in constant memory, or None if there is none."""
    if n in UNSOLVABLE_SIZES:
        return None
    odd = range(1, n, 2)
    even = range(0, n, 2)
    if n % 6 == 2:  # columns 0 and 2 change places, and 4 goes last
        return Solution._from_runs(odd, (2, 0), even[3:], (4,))
    if n % 6 == 3:  # column 1 goes to the end of its staircase, and so do 0 and 2
        return Solution._from_runs(odd[1:], (1,), even[2:], (0, 2))
    return Solution._from_runs(odd, even)
