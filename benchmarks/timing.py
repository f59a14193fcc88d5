"""What the benchmarks share. They run on POSIX systems, one measurement at a time."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

FERZ = [sys.executable, "-m", "ferz"]

VECTOR_PATHS = {
    "native": {},
    "avx2": {"FERZ_VECTOR_PATH": "avx2"},
    "portable": {"FERZ_VECTOR_PATH": "portable"},
}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(
    command: Sequence[object],
    *,
    env: Mapping[str, str] | None = None,
    keep_output: bool = True,
    interrupt_after: float | None = None,
    code: int = 0,
) -> Run:
    """Time a whole process, which must exit with `code`, and take its peak memory."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=output if keep_output else subprocess.DEVNULL,
            stderr=errors,
            env={**os.environ, **(env or {})},
        )
        if interrupt_after:
            time.sleep(interrupt_after)
            started = time.perf_counter()  # so the time is how long it takes to stop
            process.send_signal(signal.SIGINT)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != (130 if interrupt_after else code):
            sys.exit(f"{command} exited with {process.returncode}: {errors.read()}")
        return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), output.read())


def ferz(*arguments: object, **options: object) -> Run:
    return run([*FERZ, *arguments], **options)


def compare(title: str, one: Callable[[], float], other: Callable[[], float], rounds: int, target: str = "") -> None:
    """Alternate two timings, and print the median of each and of their ratios."""
    pairs = [(one(), other()) if turn % 2 == 0 else (other(), one())[::-1] for turn in range(rounds)]
    ratios = sorted(first / second for first, second in pairs)
    first, second = (statistics.median(times) for times in zip(*pairs, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f} in {rounds}"
    report(title, f"{first:.3f} s / {second:.3f} s = {statistics.median(ratios):.2f} ({spread})", target)


def report(title: str, result: str, target: str = "") -> None:
    print(f"{title:<48}{result}{f'   target {target}' if target else ''}", flush=True)
