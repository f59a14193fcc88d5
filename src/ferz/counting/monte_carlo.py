"""Setting a puzzle up for sequential Monte Carlo, each run of which is an unbiased estimate of its count."""

import math
import statistics
from collections.abc import Mapping
from random import Random

from ferz.board.remainder import Remainder
from ferz.kernels.guide import guide_to
from ferz.kernels.population import Run, run_population
from ferz.kernels.stopping import StopFlag

# Most of a run's error arises in its last rows, where boards die. So it keeps the most boards there.
_LEAST_WIDTH = 50
_WIDTH_A_FREE_ROW = 10  # in the last rows
_LAST_ROWS = 8
_SMALL_BOARD = 200  # rows. One with fewer is as wide as this, since its runs are short anyway

_TIGHT_SHARE = 0.5  # of the open squares of the median row
_SECONDS_A_SQUARE = 2e-9  # roughly, of each board in each row


class MonteCarlo:
    """Each free row must have an open square, and the given queens must not clash."""

    def __init__(self, remainder: Remainder) -> None:
        open_squares = _open_squares(remainder)
        self._n = remainder.puzzle.n
        self._choices_in = {row: sum(open_squares[row]) for row in remainder.rows}
        self._guide = guide_to(open_squares, _order_of_rows(self._choices_in))
        self._widths = _widths(len(remainder))
        run_population(self._guide, [1] * len(remainder), Random(0), StopFlag())  # the first call may compile

    @property
    def seconds_a_run(self) -> float:
        """A forecast, for one core."""
        return sum(self._widths) * self._n * _SECONDS_A_SQUARE

    @property
    def log10_of_most_solutions(self) -> float:
        """Bregman's bound on the placements of rooks, which holds for queens too."""
        return sum(math.lgamma(choices + 1) / choices for choices in self._choices_in.values()) / math.log(10)

    def run(self, rng: Random, stop: StopFlag) -> Run:
        """Several threads may call this at once."""
        return run_population(self._guide, self._widths, rng, stop)


def _open_squares(remainder: Remainder) -> list[bytearray]:
    n = remainder.puzzle.n
    open_squares = [bytearray(n) for _ in range(n)]
    for row in remainder.rows:
        for col in remainder.columns:
            open_squares[row][col] = remainder.is_open(row, col)
    return open_squares


def _order_of_rows(choices_in: Mapping[int, int]) -> list[int]:
    """Top to bottom, which is more precise than from the middle, from the edges or at random.

    Tight rows go first, though: other queens would soon attack their few squares.
    """
    if not choices_in:
        return []
    loose = _TIGHT_SHARE * statistics.median(choices_in.values())
    return sorted(choices_in, key=lambda row: (min(choices_in[row], loose), row))


def _widths(free_rows: int) -> list[int]:
    """The most boards to keep in each row."""
    widest = _WIDTH_A_FREE_ROW * max(free_rows, _SMALL_BOARD)
    return [_LEAST_WIDTH + widest * _LAST_ROWS // max(rows_left, _LAST_ROWS) for rows_left in range(free_rows, 0, -1)]
