"""The back ends. Each is a function that makes the worker for a plan, and the engine is handed one of them."""

from collections.abc import Callable
from typing import Any

from ferz.counting.methods import backtrack, symmetric
from ferz.counting.methods.backtrack import BacktrackPlan, BacktrackWorker
from ferz.counting.methods.colours.plan import ColoursPlan, TilePlan
from ferz.counting.methods.colours.workers import ColoursWorker, PlainTileWorker
from ferz.counting.methods.generic import ListWorker, PlainWorker
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.methods.rings.worker import RingsWorker
from ferz.counting.methods.squares import SquaresPlan, SquaresWorker
from ferz.counting.methods.symmetric import SymmetricCountPlan, SymmetricCountWorker, SymmetricListPlan
from ferz.counting.methods.triangles import TrianglesPlan, TrianglesWorker
from ferz.counting.plan import AnyPlan
from ferz.counting.worker import BackEnd, UnitWorker, Worker
from ferz.solving import walks

# By the exact class: a later version that borrows a plan's code may mean something else by a unit.
_CPU_WORKERS: dict[type[AnyPlan], Callable[[Any], Worker]] = {
    BacktrackPlan: BacktrackWorker,
    ColoursPlan: ColoursWorker.proved,
    RingsPlan: RingsWorker.proved,
    SquaresPlan: SquaresWorker,
    SymmetricCountPlan: SymmetricCountWorker,
    SymmetricListPlan: symmetric.list_worker,
    TrianglesPlan: TrianglesWorker,
}


def back_end_for(plan: AnyPlan) -> BackEnd:
    """Choose Python for a tiny board, and otherwise the kernels. Some plans' units are too slow to search."""
    is_tiny = walks.is_tiny(plan.job.remainder) and not isinstance(plan, TilePlan | TrianglesPlan)
    return python if is_tiny else cpu


def cpu(plan: AnyPlan) -> Worker:
    """The fastest kernel that this processor has for the plan."""
    if isinstance(plan, BacktrackPlan) and plan.job.kind == "list":
        return backtrack.list_worker(plan)
    make_worker = _CPU_WORKERS.get(type(plan), PlainWorker)  # a plan needs no kernel of its own
    return make_worker(plan)


def python(plan: AnyPlan) -> Worker:
    """Backtracking in plain Python, which ends a tiny job sooner than machine code could be loaded."""
    make_walk = walks.in_python(plan.job.remainder)
    worker: Worker
    if plan.job.kind == "list":
        worker = ListWorker(plan, make_walk)
    elif isinstance(plan, SquaresPlan):
        worker = SquaresWorker(plan, make_walk)
    else:
        worker = PlainWorker(plan, in_python=True)
    worker.releases_the_gil = False
    return worker


def plain(plan: AnyPlan) -> UnitWorker:
    """A simple search that uses nothing of the colours kernel, for audits."""
    return PlainTileWorker.proved(plan) if isinstance(plan, TilePlan) else PlainWorker(plan)
