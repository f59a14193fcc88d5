"""A run is unbiased whatever its guide, and the guide is what makes it precise."""

import math
import statistics
from itertools import pairwise
from random import Random

import oracle
import pytest

from ferz import Puzzle
from ferz.kernels.arrays import StopFlag
from ferz.kernels.guide import build_guide
from ferz.kernels.population import run_population


def guide_of(puzzle, rows=None):
    n = puzzle.n
    open_squares = [bytearray((row, col) not in puzzle.blocked for col in range(n)) for row in range(n)]
    return build_guide(open_squares, rows or range(n))


def runs_of(guide, width, count):
    rng = Random(1)
    return [run_population(guide, [width] * len(guide.rows), rng, StopFlag()) for _ in range(count)]


def scattered_blocks(n, share, seed):
    rng = Random(seed)
    return Puzzle(n, blocked=[(row, col) for row in range(n) for col in range(n) if rng.random() < share])


def assert_unbiased(runs, count):
    estimates = [10**run.log10 for run in runs]
    error = statistics.stdev(estimates) / math.sqrt(len(runs))
    assert 0 < error < 0.03 * count
    assert abs(statistics.fmean(estimates) - count) < 4 * error


@pytest.mark.parametrize("n", range(1, 9))
def test_a_run_with_room_for_every_board_is_a_full_search(n):
    for puzzle in Puzzle(n), scattered_blocks(n, 0.15, seed=n):
        count = len(oracle.solutions(puzzle))
        (run,) = runs_of(guide_of(puzzle, Random(n).sample(range(n), n)), 5000, 1)
        assert (run.solutions, run.kept_all) == (count, True)
        assert 10**run.log10 == pytest.approx(count)


@pytest.mark.parametrize("n", [62, 63, 64, 125, 126, 127, 190])
def test_attacks_reach_across_words(n):
    """A few scattered rows are left to fill, each with the same few columns open."""
    rng = Random(n)
    rows = [0, n - 1, *rng.sample(range(1, n - 1), 2)]
    columns = {0, n - 1}
    for one, other in pairwise(rows):  # so that squares at all distances share diagonals
        columns |= {abs(one - other), n - 1 - abs(one - other)}
    boards = [()]
    for row in rows:
        squares = [(row, col) for col in columns]
        boards = [(*board, new) for board in boards for new in squares if not oracle.attacking_pairs([*board, new])]
    open_squares = [bytearray(row in rows and col in columns for col in range(n)) for row in range(n)]
    (run,) = runs_of(build_guide(open_squares, rows), len(columns) ** len(rows), 1)
    assert 0 < len(boards) < math.perm(len(columns), len(rows))
    assert (run.solutions, run.kept_all) == (len(boards), True)


@pytest.mark.parametrize(("puzzle", "width"), [(Puzzle(8), 3), (Puzzle(9), 20), (scattered_blocks(9, 0.15, 1), 10)])
def test_runs_that_keep_few_boards_are_unbiased(puzzle, width):
    runs = runs_of(guide_of(puzzle), width, 6000)
    assert not any(run.kept_all for run in runs)
    assert max(run.solutions for run in runs) <= width
    assert_unbiased(runs, len(oracle.solutions(puzzle)))


def test_a_senseless_guide_does_not_bias_the_runs():
    guide = guide_of(Puzzle(8))
    rng = Random(1)
    for table in guide[1:]:
        for at in range(len(table.items)):
            table.items[at] = rng.uniform(0.7, 1.4)
    assert_unbiased(runs_of(guide, 30, 6000), 92)


def test_the_guide_makes_runs_agree():
    def spread(guide):
        runs = [run_population(guide, widths, Random(seed), StopFlag()) for seed in range(20)]
        return statistics.stdev(run.log10 for run in runs)

    n = 200
    widths = [16_000 // max(8, n - row) for row in range(n)]
    blind = guide_of(Puzzle(n))
    for table in blind[1:]:
        for at in range(len(table.items)):
            table.items[at] = 1
    assert spread(guide_of(Puzzle(n))) < spread(blind) / 2


def test_a_raised_flag_stops_a_run():
    stop = StopFlag()
    stop.set()
    run = run_population(guide_of(Puzzle(8)), [1000] * 8, Random(1), stop)
    assert (run.solutions, run.kept_all) == (0, False)
