"""Does `auto` take the quickest method? A seeded family of puzzles from N = 14 to 24, each counted by every method."""

import argparse
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random

from timing import report

import ferz
from ferz.counting.methods import choice
from ferz.counting.plan import Job

METHODS = "colours", "backtrack", "halves"
MIN_FREE_ROWS = 12


def family(seed: int) -> Iterator[tuple[str, ferz.Puzzle]]:
    rng = Random(seed)
    for n in range(14, 25):
        solution = list(enumerate(ferz.solve(n, random=True, seed=seed) or ()))
        others = [square for square in product(range(n), repeat=2) if square not in solution]
        for share in 0.1, 0.25, 0.4, 0.55:
            yield f"{share:.0%} blocked", ferz.Puzzle(n, blocked=rng.sample(others, round(share * n * n)))
        given = rng.randint(1, n - MIN_FREE_ROWS)
        yield f"{given} given", ferz.Puzzle(n, queens=rng.sample(solution, given))
        yield f"top {given} given", ferz.Puzzle(n, queens=solution[:given])
        yield "1 given, 20% blocked", ferz.Puzzle(n, queens=solution[:1], blocked=rng.sample(others, n * n // 5))


def seconds_by(method: str, puzzle: ferz.Puzzle, sample_seconds: float) -> float:
    """On one thread. A long count is scaled up from its first batches, and a batch that never ends counts as one."""
    marks = []

    def mark(done: float, total: int) -> None:
        marks.append((time.perf_counter(), done, total))

    started = time.perf_counter()
    with suppress(ferz.GaveUpError):
        ferz.count(puzzle, method=method, threads=1, checkpoint_if_long=False, timeout=sample_seconds, progress=mark)
        return time.perf_counter() - started
    first_at, first_done, _ = marks[0]
    last_at, last_done, total = marks[-1]
    seconds_per_batch = (last_at - first_at) / ((last_done - first_done) or 1)
    return last_at - started + (total - last_done) * seconds_per_batch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=2, help="for which each long count is sampled")
    given = parser.parse_args()
    for method in METHODS:  # load the kernels
        ferz.count(ferz.Puzzle(MIN_FREE_ROWS, queens=["a1"]), method=method)
    ratios = []
    for name, puzzle in family(given.seed):
        started = time.perf_counter()
        chosen = choice.new_plan(Job("count", puzzle)).name
        to_choose = time.perf_counter() - started
        seconds = {method: seconds_by(method, puzzle, given.seconds) for method in METHODS}
        ratios.append((to_choose + seconds[chosen]) / min(seconds.values()))
        times = ", ".join(f"{method} {each:.3g} s" for method, each in seconds.items())
        print(f"N = {puzzle.n}, {name}: {times}; auto takes {chosen}, {ratios[-1]:.2f}", flush=True)
    report(f"auto / the best method, the worst of {len(ratios)} puzzles", f"{max(ratios):.2f}", "<= 3")


if __name__ == "__main__":
    warnings.simplefilter("ignore", ferz.FerzWarning)  # of long counts
    main()
