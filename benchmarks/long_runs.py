"""What checkpoints, parts and a cluster cost at N = 20, and how nearly full ledgers of record runs behave."""

import contextlib
import json
import os
import signal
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
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.origin import Build
from ferz.counting.plan import WHOLE, AnyPlan, Job, Part
from ferz.watch import Watch

BATCHES_AT_ONCE = 100_000
INCOMPLETE = 3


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
    build = json.dumps(Build("2.0.0", f"colours:{'0' * 16}", "avx512popcnt", "A processor with a long name")._asdict())
    made_up = 2 * 10**14, 10**9, 10**7, time.time_ns() // 1000, 0, 0, plan.name, "0123abcd", spots, build
    with claim(Path(name), header, Watch()) as ledger:
        for start in range(batches_left, len(header.wanted), BATCHES_AT_ONCE):
            ledger.insert(BatchRecord(batch, *made_up) for batch in header.wanted[start : start + BATCHES_AT_ONCE])


def cost(title: str, *command: object, code: int = 0) -> None:
    done = ferz(*command, code=code)
    report(title, f"{done.seconds:.1f} s, {done.megabytes:.0f} MB", "< 1,000 MB")


def resuming(n: int, *options: object) -> None:
    started = time.perf_counter()
    process = subprocess.Popen([*FERZ, "count", str(n), "--threads", "1", *options], stderr=subprocess.PIPE, text=True)
    next(line for line in process.stderr if line.startswith("Going on"))
    seconds = time.perf_counter() - started
    process.send_signal(signal.SIGKILL)  # before the count itself takes any memory
    megabytes = os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e6
    report("resuming", f"{seconds:.1f} s, {megabytes:.0f} MB", "< 1,000 MB")


def record_run(n: int, parts: int) -> None:
    plan = RingsPlan(Job("count", Puzzle(n)))
    names = [f"{n}-{number}.ledger" for number in range(1, parts + 1)]
    for number, name in enumerate(names, 1):
        fill(name, plan, Part(number, parts), batches_left=1)
    whole = f"{n}.ledger"
    print(f"N = {n} by rings, with {plan.batches:,} batches in {parts:,} parts that lack one each:")
    cost("status of the parts", "status", *names)
    cost("merge", "merge", *names, code=INCOMPLETE)
    cost("merge -o", "merge", *names, "-o", whole, code=INCOMPLETE)
    report("the merged ledger", f"{Path(whole).stat().st_size / 1e6:.0f} MB", "< 300 MB")
    cost("status of that", "status", whole)
    resuming(n, "--checkpoint", whole)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        count()
        compare("with a checkpoint / without", lambda: count("--checkpoint", "ledger"), count, 7, "< 1.03")
        parts()
        with two_workers() as address:
            count("--cluster", address)
            compare("two Dask workers / two threads", lambda: count("--cluster", address), count, 5, "<= 1.25")
        for size in 28, 30:
            record_run(size, parts=1000)
