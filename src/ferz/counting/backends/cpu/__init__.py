"""The back end of this machine's processor: the fastest kernel that there is for each plan."""

from collections.abc import Callable
from typing import Any

from ferz.counting.backends.cpu import lists
from ferz.counting.backends.cpu.backtrack import BacktrackWorker
from ferz.counting.backends.cpu.colours import ColoursWorker
from ferz.counting.backends.cpu.rotations import RotationsWorker
from ferz.counting.backends.cpu.squares import SquaresWorker
from ferz.counting.backends.plain import PlainWorker
from ferz.counting.backends.worker import Worker
from ferz.counting.plans.backtrack import BacktrackPlan
from ferz.counting.plans.colours import ColoursPlan
from ferz.counting.plans.plan import AnyPlan
from ferz.counting.plans.rotations import RotationsPlan
from ferz.counting.plans.squares import SquaresPlan
from ferz.counting.plans.symmetric import SymmetricPlan

# By the exact class: a later version that borrows a plan's code may mean something else by a unit.
_COUNTERS: dict[type[AnyPlan], Callable[[Any], Worker]] = {
    BacktrackPlan: BacktrackWorker,
    ColoursPlan: ColoursWorker,
    RotationsPlan: RotationsWorker,
    SquaresPlan: SquaresWorker,
}


def worker_for(plan: AnyPlan) -> Worker:
    if isinstance(plan, BacktrackPlan) and plan.job.kind == "list":
        return lists.of_every_solution(plan)
    if isinstance(plan, SymmetricPlan):
        return lists.of_symmetric_solutions(plan)
    make_worker = _COUNTERS.get(type(plan), PlainWorker)  # a plan needs no kernel of its own
    return make_worker(plan)
