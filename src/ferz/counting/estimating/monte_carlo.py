"""Runs of sequential Monte Carlo, each of which is an unbiased estimate of a puzzle's count.

A run that reaches no solution is quicker than one that does. If the clock ended the sampling, the number of runs would
thus depend on their results, and their mean would be biased. So trial runs, which count for nothing, fix that number.
"""

import math
import statistics
import time
from collections.abc import Mapping
from contextlib import closing
from random import Random

from ferz.board.remainder import Remainder
from ferz.counting.engine.loop import run_batches
from ferz.counting.engine.pools import ThreadPool
from ferz.counting.worker import Worker
from ferz.kernels.arrays import StopFlag
from ferz.kernels.guide import build_guide
from ferz.kernels.population import PopulationRun, run_population
from ferz.watch import Watch, check_is_wanted
from ferz.wording import duration

# Most of a run's error arises in its last rows, where boards die. So it keeps the most boards there.
_MIN_WIDTH = 50
_WIDTH_PER_FREE_ROW = 10  # in the last rows
_LAST_ROWS = 8
_SMALL_BOARD = 200  # rows. One with fewer is as wide as this, since its runs are short anyway

_TIGHT_SHARE = 0.5  # of the open squares of the median row
_SECONDS_PER_SQUARE = 2e-9  # roughly, of each board in each row

MIN_RUNS = 30
"""The spread of fewer says too little about the error of their mean."""
_TRIAL_SEED = 1 << 256  # far from any seed that the real runs would have
_TRIAL_SHARE = 0.03  # of the time
_OVERRUN_WORTH_A_NOTE = 1  # seconds


class MonteCarlo:
    """A puzzle that is set up for runs. Each free row must have an open square, and the given queens must not clash."""

    def __init__(self, remainder: Remainder) -> None:
        open_squares = _open_squares(remainder)
        self._n = remainder.puzzle.n
        self._choices_in = {row: sum(open_squares[row]) for row in remainder.rows}
        self._guide = build_guide(open_squares, _order_of_rows(self._choices_in))
        self._widths = _widths(len(remainder))
        run_population(self._guide, [1] * len(remainder), Random(0), StopFlag())  # the first call may compile

    @property
    def seconds_per_run(self) -> float:
        """A forecast, for one core."""
        return sum(self._widths) * self._n * _SECONDS_PER_SQUARE

    @property
    def log10_of_most_solutions(self) -> float:
        """Bregman's bound on the placements of rooks, which holds for queens too."""
        return sum(math.lgamma(choices + 1) / choices for choices in self._choices_in.values()) / math.log(10)

    def run(self, rng: Random, stop: StopFlag) -> PopulationRun:
        """Several threads may call this at once."""
        return run_population(self._guide, self._widths, rng, stop)


def _open_squares(remainder: Remainder) -> list[bytearray]:
    n = remainder.puzzle.n
    open_squares = [bytearray(n) for _ in range(n)]
    for row in remainder.rows:
        check_is_wanted()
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
    widest = _WIDTH_PER_FREE_ROW * max(free_rows, _SMALL_BOARD)
    return [_MIN_WIDTH + widest * _LAST_ROWS // max(rows_left, _LAST_ROWS) for rows_left in range(free_rows, 0, -1)]


def runs_that_fit(sampler: MonteCarlo, seconds: float, threads: int, watch: Watch) -> int:
    """How many runs to take, so that they end about `seconds` from now."""
    started_at = time.monotonic()
    trials = 0
    spent = 0.0
    while not trials or spent <= _TRIAL_SHARE * seconds:
        more = max(threads, trials)  # doubling
        runs = take_runs(sampler, more, seed=_TRIAL_SEED + trials, threads=threads, watch=watch.unmeasured_subtask())
        if runs[0].kept_all:
            return 1
        trials += more
        spent = time.monotonic() - started_at
    seconds_per_run = spent / trials
    least_seconds = MIN_RUNS * seconds_per_run
    if spent + least_seconds > seconds + _OVERRUN_WORTH_A_NOTE:
        watch.note(f"An honest interval needs {MIN_RUNS} runs, so this takes about {duration(least_seconds)} more.")
    return max(MIN_RUNS, int((seconds - spent) / seconds_per_run))


def take_runs(sampler: MonteCarlo, count: int, seed: int, threads: int, watch: Watch) -> list[PopulationRun]:
    """The same seed gives the same runs on any number of threads. A full search is not repeated."""
    worker = _RunWorker(sampler, seed)
    pool = ThreadPool(lambda: worker, threads, watch)
    runs: list[PopulationRun] = []
    with closing(run_batches(pool, range(count), count, watch, stage="Sampling", in_order=True)) as outcomes:
        for outcome in outcomes:
            run = worker.runs.pop(outcome.batch)
            if run.kept_all:
                watch.advance(count, count)
                return [run]
            runs.append(run)
    return runs


class _RunWorker(Worker):
    """Its "batches" are the numbers of runs, which gather in `runs`."""

    def __init__(self, sampler: MonteCarlo, seed: int) -> None:
        self.runs: dict[int, PopulationRun] = {}
        self._sampler = sampler
        self._seed = seed
        self._stop = StopFlag()

    def count(self, batch: int) -> int | None:
        self.runs[batch] = self._sampler.run(Random(f"{self._seed:x} {batch}"), self._stop)
        return None if self._stop.is_set() else self.runs[batch].solutions

    def stop(self) -> None:
        self._stop.set()
