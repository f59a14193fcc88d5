"""Finding a solution by local search, for big, loose boards."""

from array import array

from ferz import kernels
from ferz.board.puzzle import Puzzle
from ferz.solving.attempt import Attempt
from ferz.watch import Watch

STEPS = 10_000
"""Queens placed or repaired in one slice of work."""
LARGEST = 10_000_000
SEED_BITS = 63
"""The kernel keeps its seed in one signed word."""


def local_search(puzzle: Puzzle, seed: int, watch: Watch) -> Attempt:
    """It goes on for ever if it finds nothing. `seed` fits in `SEED_BITS`, and the given queens do not clash."""
    search = watch.wait_for(lambda: _start(puzzle, seed))
    while not search.advance(STEPS):
        yield
    return array("i", search.columns().tobytes())


def _start(puzzle: Puzzle, seed: int) -> "kernels.SwapSearch":
    search = kernels.SwapSearch(puzzle, seed)
    search.advance(0)  # the first call may compile, so make it while the watch can still interrupt
    return search
