"""An estimate of the count alone, for puzzles and for boards that are too large to count."""

import math
from dataclasses import dataclass
from typing import Any, SupportsIndex

from ferz.board.puzzle import Puzzle, whole_number
from ferz.board.remainder import Remainder
from ferz.cores import usable_cores
from ferz.counting.estimating.intervals import Interval, interval_line, line, log10_of_mean, power_of_ten_in_words
from ferz.counting.estimating.monte_carlo import MonteCarlo, runs_that_fit, take_runs
from ferz.errors import GaveUpError, InputError
from ferz.kernels.population import PopulationRun
from ferz.seeds import fresh_seed
from ferz.solving.deduction import Impossible, deduce
from ferz.watch import Watch, check_affordable
from ferz.wording import counted

MONTE_CARLO = "monte-carlo"

_MAX_RUNS = 10**9
_ROUNDING = 1e-12  # of a logarithm. Without it, runs that all find 2 solutions could give a range just above 2


@dataclass(frozen=True, kw_only=True)
class CountEstimate:
    """A count, by sequential Monte Carlo. Each interval has a `value`, and the `low` and `high` of its 95% range."""

    n: int
    method: str = MONTE_CARLO
    runs: int
    seed: int
    """With `runs`, it gives this result again."""
    exact: bool = False
    """Whether there was so little to search that nothing was left to chance."""
    rough: bool = False
    """Whether the runs were too few or too unequal to measure their error, so that the range rests on bounds alone."""
    count: Interval
    """Infinite past a float's range, which an empty board leaves at N = 208."""
    log10: Interval
    """Of the count."""

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"count": self.count.as_json(), "log10": self.log10.as_json()}

    def __str__(self) -> str:
        if self.exact:
            source = f"N = {self.n:,}, with so little to search that the count is exact."
            return "\n".join([source, line("count", f"{self.count.value:,.0f}")])
        lines = [
            f"N = {self.n:,}, from {counted(self.runs, 'run')} of sequential Monte Carlo with seed {self.seed}.",
            interval_line("expected count", self.log10, power_of_ten_in_words),
        ]
        if self.rough:
            lines.append("This is rough: too few runs carry the estimate to measure its error. More may narrow it.")
        return "\n".join(lines)


def estimate_count(
    puzzle: Puzzle, seconds: float, runs: int | None, threads: int, seed: int | None, watch: Watch
) -> CountEstimate:
    """Take `runs`, or else as many as fit in `seconds`."""
    runs = None if runs is None else _checked_runs(runs)
    seed = fresh_seed() if seed is None else seed
    threads = min(threads, usable_cores())  # more would only take memory, and draw out the trial runs
    watch.begin("Getting ready")
    try:
        sampler = watch.run_in_thread(lambda: _sampler_for(puzzle))
    except Impossible:
        return _exactly(0, puzzle.n, seed, runs=0)
    if runs is None:
        runs = runs_that_fit(sampler, seconds, threads, watch)
    else:
        check_affordable(counted(runs, "run"), runs * sampler.seconds_per_run, threads, watch)
    taken = take_runs(sampler, runs, seed, threads, watch)
    if taken[0].kept_all:
        return _exactly(taken[0].solutions, puzzle.n, seed, runs=1)
    return _from_runs(taken, sampler, puzzle.n, seed)


def _checked_runs(runs: SupportsIndex) -> int:
    runs = whole_number(runs, "the number of runs")
    if not 1 <= runs <= _MAX_RUNS:
        raise InputError(f"the number of runs must be from 1 to {_MAX_RUNS:,}, not {runs:,}")
    return runs


def _sampler_for(puzzle: Puzzle) -> MonteCarlo:
    """Forced queens change no count, and runs would have to find them by luck."""
    return MonteCarlo(deduce(Remainder(puzzle)).board.as_remainder())


def _exactly(solutions: int, n: int, seed: int, runs: int) -> CountEstimate:
    count = Interval(float(solutions), float(solutions), float(solutions))
    return CountEstimate(n=n, runs=runs, seed=seed, exact=True, count=count, log10=count.log10())


def _from_runs(runs: list[PopulationRun], sampler: MonteCarlo, n: int, seed: int) -> CountEstimate:
    solutions_seen = max(run.solutions for run in runs)  # those of one run are all different
    if not solutions_seen:
        raise GaveUpError(
            f"no solution was reached in {counted(len(runs), 'run')}, so there is no estimate; "
            "the puzzle may still have solutions, and `ferz solve` looks for one"
        )
    measured = log10_of_mean([run.log10 for run in runs])
    value, low, high = measured.within(math.log10(solutions_seen), sampler.log10_of_most_solutions)
    log10 = Interval(value, low - _ROUNDING, high + _ROUNDING)
    rough = math.isinf(measured.high)
    return CountEstimate(n=n, runs=len(runs), seed=seed, rough=rough, count=log10.power_of_ten(), log10=log10)
