"""Independent runs of sequential Monte Carlo, on this machine's threads.

A run that reaches no solution is quicker than one that does. If the clock ended the sampling, the number of runs would
thus depend on their results, and their mean would be biased. So trial runs, which count for nothing, fix that number.
"""

import time
from collections import deque
from collections.abc import Generator, Iterable
from concurrent import futures
from contextlib import closing
from random import Random

from ferz.counting.engine.threads import TASKS_A_THREAD
from ferz.counting.monte_carlo import MonteCarlo
from ferz.kernels.population import Run
from ferz.kernels.stopping import StopFlag
from ferz.watch import TICK, Watch
from ferz.wording import duration

FEWEST_RUNS = 30
"""The spread of fewer says too little about the error of their mean."""
_TRIAL_SHARE = 0.03  # of the time
_OVERRUN_WORTH_A_NOTE = 1  # seconds


def runs_that_fit(sampler: MonteCarlo, seconds: float, threads: int, watch: Watch) -> int:
    """How many runs to take, so that they end about `seconds` from now."""
    started_at = time.monotonic()
    trials = 0
    spent = 0.0
    while not trials or spent <= _TRIAL_SHARE * seconds:
        more = max(threads, trials)  # doubling
        runs = list(_in_order(sampler, map(Random, range(trials, trials + more)), threads, watch))
        if runs[0].kept_all:
            return 1
        trials += more
        spent = time.monotonic() - started_at
    seconds_a_run = spent / trials
    least_seconds = FEWEST_RUNS * seconds_a_run
    if spent + least_seconds > seconds + _OVERRUN_WORTH_A_NOTE:
        watch.note(f"An honest interval needs {FEWEST_RUNS} runs, so this takes about {duration(least_seconds)} more.")
    return max(FEWEST_RUNS, int((seconds - spent) / seconds_a_run))


def take_runs(sampler: MonteCarlo, count: int, seed: int, threads: int, watch: Watch) -> list[Run]:
    """The same seed gives the same runs on any number of threads. A full search is not repeated."""
    watch.begin("Sampling")
    runs: list[Run] = []
    chances = (Random(f"{seed:x} {number}") for number in range(count))
    with closing(_in_order(sampler, chances, threads, watch)) as coming:
        for run in coming:
            if run.kept_all:
                watch.advance(count, count)
                return [run]
            runs.append(run)
            watch.advance(len(runs), count)
    return runs


def _in_order(sampler: MonteCarlo, chances: Iterable[Random], threads: int, watch: Watch) -> Generator[Run, None, None]:
    """A run for each source of chance. Closing this stops those in flight."""
    stop = StopFlag()
    pool = futures.ThreadPoolExecutor(threads, "ferz")
    in_flight: deque[futures.Future[Run]] = deque()
    try:
        for rng in chances:
            in_flight.append(pool.submit(sampler.run, rng, stop))
            if len(in_flight) >= TASKS_A_THREAD * threads:
                yield _awaited(in_flight.popleft(), watch)
        for future in in_flight:
            yield _awaited(future, watch)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _awaited(future: futures.Future[Run], watch: Watch) -> Run:
    watch.tick()
    while futures.wait([future], TICK).not_done:
        watch.tick()
    return future.result()
