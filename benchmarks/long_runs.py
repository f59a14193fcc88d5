"""What checkpoints, parts and a cluster cost at N = 20, and how nearly full ledgers of record runs behave."""

import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from distributed import Client
from timing import FERZ, compare, ferz, report

from ferz import Puzzle
from ferz.counting.ledger.claiming import claim
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import BatchRecord, spots_as_text
from ferz.counting.methods.halves import HalvesPlan
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.plan import WHOLE, AnyPlan, Job, Part


def count(*arguments: object) -> float:
    Path("ledger").unlink(missing_ok=True)
    return ferz("count", 20, "--threads", 2, *arguments).seconds


def parts() -> None:
    def core_seconds(part: int) -> float:
        count("--part", f"{part}/8", "--checkpoint", "ledger")
        return json.loads(ferz("status", "ledger", "--json").output)["core_seconds_spent"]

    rounds = [[core_seconds(part) for part in range(1, 9)] for _ in range(3)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    report("slowest of 8 parts / mean, best of 3", f"{max(best) / statistics.mean(best):.2f}", "<= 1.15")


@contextlib.contextmanager
def two_workers() -> Iterator[str]:
    def dask(*arguments: str) -> subprocess.Popen[bytes]:
        loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", "dask", *arguments, *loopback, "--scheduler-file", "scheduler.json"]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    processes = [dask("scheduler", "--port", "0"), *(dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2))]
    try:
        with Client(scheduler_file="scheduler.json", set_as_default=False) as client:
            client.wait_for_workers(2)
            address = client.scheduler.address
        yield address
    finally:
        for process in processes:
            process.kill()
            process.wait()


def fill(name: str, plan: AnyPlan, part: Part = WHOLE, batches_left: int = 0) -> None:
    """The subtotals are made up: only the time to read them is of interest."""
    header = Header.of(plan, part)
    spots = spots_as_text([5 * 10**13] * plan.spot_checks)
    made_up = 2 * 10**14, 10**9, 10**7, time.time_ns() // 1000, 0, 0, plan.name, "node001", spots
    with claim(Path(name), header) as ledger:
        ledger.insert(BatchRecord(batch, *made_up) for batch in header.wanted[batches_left:])


def nearly_full_ledger(plan: AnyPlan, target: str) -> None:
    n = plan.job.puzzle.n
    name = f"{n}.ledger"
    fill(name, plan, batches_left=100)
    size = f"{plan.batches:,} batches, {Path(name).stat().st_size / 1e6:.0f} MB"
    report(f"status, N = {n} by {plan.name}", f"{ferz('status', name).seconds:.1f} s ({size})", target)
    started = time.perf_counter()
    with subprocess.Popen([*FERZ, "count", str(n), "--checkpoint", name], stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Going on"))
        report(f"resuming, N = {n} by {plan.name}", f"{time.perf_counter() - started:.1f} s", "seconds")
        process.terminate()


def merging(plan: AnyPlan, parts: int) -> None:
    names = [f"{number}-of-{parts}.ledger" for number in range(1, parts + 1)]
    for number, name in enumerate(names, 1):
        fill(name, plan, Part(number, parts))
    title = f"merge, N = {plan.job.puzzle.n} in {parts}"
    report(title, f"{ferz('merge', *names).seconds:.1f} s", "< 5 s")
    report(f"{title}, with -o", f"{ferz('merge', *names, '-o', f'all-{parts}.ledger').seconds:.1f} s", "< 5 s")


def record_runs() -> None:
    nearly_full_ledger(HalvesPlan(Job("count", Puzzle(26))), "seconds")
    largest = RingsPlan(Job("count", Puzzle(30)))
    nearly_full_ledger(largest, "< 5 s")
    merging(largest, parts=1)
    merging(largest, parts=100)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        count()
        compare("with a checkpoint / without", lambda: count("--checkpoint", "ledger"), count, 7, "< 1.03")
        parts()
        with two_workers() as address:
            count("--cluster", address)
            compare("two Dask workers / two threads", lambda: count("--cluster", address), count, 5, "<= 1.25")
        record_runs()
