"""Listing the solutions of batches that each have one region, in order and in flat memory."""

import time
from collections.abc import Callable

from ferz import kernels
from ferz.counting.backends.worker import HOST, IsWanted, Outcome, Reply, Task, Worker, always
from ferz.counting.plans.backtrack import BacktrackPlan
from ferz.counting.plans.plan import AnyPlan, Found
from ferz.counting.plans.symmetric import SymmetricPlan
from ferz.solving import walks

_MOST_BYTES_A_REPLY = 1 << 24
_SOLUTIONS_AT_ONCE = 1 << 14
_STEPS_AT_ONCE = 10 * walks.STEPS


def of_every_solution(plan: BacktrackPlan) -> Worker:
    walker = walks.compiled(plan.job.remainder, in_order=True)
    if not plan.job.unique:
        return ListWorker(plan, walker, keep=lambda found: found)
    n = plan.job.puzzle.n

    def keep_the_least(found: Found) -> Found:
        picks = kernels.least_of(found.picks, n)
        return Found(len(picks) // n, picks)

    keep_the_least(Found(0, b""))  # loads the kernel while Ctrl-C can still be heard
    return ListWorker(plan, walker, keep_the_least)


def of_symmetric_solutions(plan: SymmetricPlan) -> Worker:
    return ListWorker(plan, walks.tied(plan.job.remainder, plan.orbit), plan.kept)


class ListWorker(Worker):
    def __init__(self, plan: AnyPlan, walker: walks.Walker, keep: Callable[[Found], Found]) -> None:
        self._plan = plan
        self._walker = walker
        self._keep = keep

    def run(self, task: Task, is_wanted: IsWanted = always) -> Reply:
        """A batch may hold more than memory does, so a reply may stop part way through one."""
        outcomes: list[Outcome] = []
        deadline = time.perf_counter() + task.seconds
        walk = task.paused
        finished = 0
        room = _MOST_BYTES_A_REPLY
        while finished < len(task.batches) and room > 0 and not self.is_stopped and is_wanted():
            if outcomes and time.perf_counter() > deadline:
                break
            batch = task.batches[finished]
            if walk is None:
                (region,) = self._plan.regions(self._plan.unit(batch))
                walk = self._walker(region)
            outcome = self._go_on(batch, walk)
            outcomes.append(outcome)
            room -= len(outcome.picks)
            if walk.finished:
                walk = None
                finished += 1
        return Reply(outcomes, task.rest(finished, walk))

    def _go_on(self, batch: int, walk: walks.Walk) -> Outcome:
        started = time.perf_counter()
        found = Found(*walk.advance(_STEPS_AT_ONCE, _SOLUTIONS_AT_ONCE))
        solutions, picks = self._keep(found)
        return Outcome(batch, solutions, time.perf_counter() - started, HOST, picks, walk.finished)
