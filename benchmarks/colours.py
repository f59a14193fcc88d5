"""Counting by colours and rings: against a depth-first count and other programs; across threads, paths and sizes.

Kernels are timed on one thread. Past N = 21 they are timed on an even spread of their units, and scaled up.
`splits.py` has what large boards cost.
"""

import argparse
import json
import re
import shlex
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from timing import VECTOR_PATHS, compare, ferz, report, run

from ferz import Puzzle
from ferz.board.published import REPORTED_ONCE, TOTALS
from ferz.counting import backends
from ferz.counting.methods import registry
from ferz.counting.plan import Job
from ferz.counting.worker import BackEnd

PUBLISHED = TOTALS | REPORTED_ONCE
LARGEST_IN_FULL = 21
TILES_SAMPLED = {22: 500, 24: 200, 26: 100}
OTHER_SAMPLES = {22: 30, 24: 16, 26: 6}
rng = Random(1)


def kernel_seconds(method: str, n: int, samples: int | None = None, back_end: BackEnd = backends.cpu) -> float:
    plan = registry.latest(method)(Job("count", Puzzle(n)))
    plan = plan.recut(len(plan.units))
    worker = back_end(plan)
    stride = plan.batches / (samples or plan.batches)
    batches = [int((turn + rng.random()) * stride) for turn in range(samples)] if samples else range(plan.batches)
    started = time.perf_counter()
    found = sum(map(worker.count, batches))
    if not samples and found != PUBLISHED[n]:
        sys.exit(f"{method} counted {found} for N = {n}")
    return (time.perf_counter() - started) * stride


def by_colours(n: int) -> float:
    return kernel_seconds("colours", n, TILES_SAMPLED.get(n))


def other_kernel_seconds(command: str, n: int) -> float:
    output = run(shlex.split(command.format(n=n, samples=OTHER_SAMPLES.get(n, 0)))).output
    return float(re.findall(r"([\d.e+]+) s$", output.strip())[-1])


def whole_process(n: int, *options: object, env: dict[str, str] | None = None) -> float:
    done = ferz("count", n, "--no-checkpoint", *options, env=env)
    if int(done.output) != PUBLISHED[n]:
        sys.exit(f"ferz counted {done.output} for N = {n}")
    return done.seconds


def peer_process(command: str, n: int) -> float:
    done = run(shlex.split(command.format(n=n, threads=2)))
    if str(PUBLISHED[n]) not in done.output:
        sys.exit(f"the peer printed {done.output} for N = {n}")
    return done.seconds


def against_a_kernel(given: argparse.Namespace) -> None:
    for n in (18, 19, 20, 21, *TILES_SAMPLED) if given.kernel else ():
        theirs = partial(other_kernel_seconds, given.kernel, n)
        rounds = 1 if n >= LARGEST_IN_FULL else given.rounds
        compare(f"other kernel / colours, N = {n}", theirs, partial(by_colours, n), rounds, ">= 1, aim 2")


def against_depth_first(given: argparse.Namespace) -> None:
    for n in 19, 20:
        depth_first = partial(kernel_seconds, "colours", n, samples=24, back_end=backends.plain)
        compare(f"depth first / colours, N = {n}", depth_first, partial(by_colours, n), given.rounds, ">= 8, aim 20")


def against_a_peer(given: argparse.Namespace) -> None:
    for n in range(16, 21) if given.peer else ():
        theirs, ours = partial(peer_process, given.peer, n), partial(whole_process, n, "--threads", 2)
        compare(f"peer / ferz on 2 threads, N = {n}", theirs, ours, given.rounds if n < 18 else 1)


def across_threads(given: argparse.Namespace) -> None:
    one, two = (partial(whole_process, 20, "--threads", threads) for threads in (1, 2))
    compare("1 thread / 2 threads, N = 20", one, two, given.rounds, ">= 1.85")


def across_paths(given: argparse.Namespace) -> None:
    on_one_thread = partial(whole_process, 19, "--threads", 1)
    for name in "avx2", "portable":
        whole_process(17, env=VECTOR_PATHS[name])  # warms the cache
        forced = partial(on_one_thread, env=VECTOR_PATHS[name])
        compare(f"{name} path / this processor's best, N = 19", forced, on_one_thread, given.rounds)


def memory(_given: argparse.Namespace) -> None:
    before_counting = ferz("count", 17, "--threads", 1).megabytes
    for n in range(24, 31):
        sampled = run([sys.executable, Path(__file__).with_name("splits.py"), n, "--seconds", 1, "--quick"])
        target = "<= 1,000 MB" if n <= 28 else "<= 2,000 MB"
        report(f"a thread's memory, N = {n}", f"{sampled.megabytes - before_counting:.0f} MB", target)


def estimates(given: argparse.Namespace) -> None:
    for n in range(24, 31):
        seconds = given.seconds * 2.2 ** (n - 24)
        found = json.loads(ferz("estimate", n, "--seconds", seconds, "--threads", 2, "--json").output)
        count = {name: value / PUBLISHED.get(n, 1) for name, value in found["count"].items()}
        hours = found["core_hours"]
        result = "{value:.3g} ({low:.3g} to {high:.3g})".format(**count)
        result += "; {value:.3g} ({low:.3g} to {high:.3g}) core-hours".format(**hours)
        result += f"; {found['sampled_units']} units of N = {found['sampled_n']} in {seconds:.0f} s"
        report(f"estimated{' / published' if n in PUBLISHED else ''} count, N = {n}", result, "covers 1")


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    "kernel": against_a_kernel,
    "depth-first": against_depth_first,
    "peer": against_a_peer,
    "threads": across_threads,
    "paths": across_paths,
    "memory": memory,
    "estimates": estimates,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--peer", help="a command that prints the count; {n} and {threads} are filled in")
    parser.add_argument("--kernel", help="a command that ends by printing its time as '12.5 s'; {n} and {samples} too")
    parser.add_argument("--seconds", type=float, default=12, help="for the estimate of N = 24; larger ones get more")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    whole_process(17)  # warms the cache
    for part in arguments.only:
        PARTS[part](arguments)
