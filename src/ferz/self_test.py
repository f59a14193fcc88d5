"""Does ferz compute rightly on this machine?"""

import platform
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import ferz
from ferz import self_test_checks
from ferz.cores import usable_cores
from ferz.errors import FerzError, InputError
from ferz.watch import Listener, Watch
from ferz.wording import counted


class CheckResult(NamedTuple):
    title: str
    seconds: float
    fault: str | None

    def __str__(self) -> str:
        timed_title = f"{self.title} ({self.seconds:.1f} s)"
        return f"FAILED {timed_title}: {self.fault}" if self.fault else f"ok     {timed_title}"


@dataclass(frozen=True)
class SelfTest:
    """True if every check passed. It prints as `ferz selftest` does."""

    machine: str
    checks: tuple[CheckResult, ...]

    def __bool__(self) -> bool:
        return not any(check.fault for check in self.checks)

    @property
    def summary(self) -> str:
        if self:
            return "All checks passed."
        failures = [check for check in self.checks if check.fault]
        return f"{len(failures)} of {len(self.checks)} checks failed: trust no count from here."

    def __str__(self) -> str:
        return "\n".join([self.machine, *map(str, self.checks), self.summary])

    def as_json(self) -> dict[str, Any]:
        return {"passed": bool(self), "machine": self.machine, "checks": [check._asdict() for check in self.checks]}


def selftest(
    *,
    report: Callable[[str], object] = lambda line: None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> SelfTest:
    """Check every method against the others and against published values.

    `report`, such as `print`, is called with each line of the result as soon as it is known.
    """
    if not callable(report):
        raise InputError(f"report must be a function, such as print, not {report!r}")
    watch = Watch(progress, timeout=timeout)
    machine = _machine()
    report(machine)
    results: list[CheckResult] = []
    for title, cases in self_test_checks.CHECKS:
        started = time.monotonic()
        watch.begin(title)
        fault = watch.wait_for(partial(_first_fault, cases))
        results.append(CheckResult(title, time.monotonic() - started, fault))
        report(str(results[-1]))
    whole = SelfTest(machine, tuple(results))
    report(whole.summary)
    return whole


def _machine() -> str:
    from ferz.kernels.machine.loader import host_target  # it loads llvmlite

    path = host_target().path.name
    system = f"{platform.system()} {platform.machine()}"
    return f"ferz {ferz.__version__}, {system}, {counted(usable_cores(), 'core')}, vector path: {path}"


def _first_fault(cases: Callable[[], self_test_checks.Cases]) -> str | None:
    try:
        for case in cases():
            if case.found != case.due:
                return f"{case.name} gave {case.found}, not {case.due}"
    except FerzError as error:
        return str(error)
    return None
