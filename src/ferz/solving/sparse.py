"""Finding a solution of a board with few open squares in each row."""

from ferz import kernels
from ferz.board.squares import Square
from ferz.solving.attempt import Attempt
from ferz.solving.deduction import Deduced
from ferz.watch import Watch

_WORK_A_SLICE = 2_000_000  # in squares whose odds are revised


def by_beliefs(deduced: Deduced, seed: int, watch: Watch) -> Attempt:
    """It goes on for ever if it finds nothing. The board must be sparse, and have a row with no queen."""
    search = watch.wait_for(lambda: _start(deduced.squares(), seed))
    while not search.advance(_WORK_A_SLICE):
        yield
    return deduced.board.complete(search.queens())


def _start(squares: list[Square], seed: int) -> "kernels.BeliefSearch":
    search = kernels.BeliefSearch(squares, seed)
    search.advance(0)  # the first call may compile, so make it while the watch can still interrupt
    return search
