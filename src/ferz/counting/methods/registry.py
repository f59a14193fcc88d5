"""Every plan that a ledger may name. A plan that was ever released stays here."""

from collections.abc import Mapping
from typing import Any

from ferz.board.puzzle import Puzzle
from ferz.counting.methods import backtrack, halves, squares, symmetric, triangles
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.plan import AnyPlan, Job, JobKind

PLANS: list[type[AnyPlan]] = [
    RingsPlan,
    ColoursPlan,
    halves.HalvesPlan,
    backtrack.BacktrackPlan,
    triangles.TrianglesPlan,
    squares.SquaresPlan,
    symmetric.SymmetricCountPlan,
]


def names(kind: JobKind) -> list[str]:
    return list(dict.fromkeys(plan.name for plan in PLANS if kind in plan.kinds))


def versions_of(name: str) -> list[type[AnyPlan]]:
    """The plans of that name, the latest first."""
    named = [plan for plan in PLANS if plan.name == name]
    return sorted(named, key=lambda plan: plan.version, reverse=True)


def latest(name: str) -> type[AnyPlan]:
    return versions_of(name)[0]


def from_json(job: Mapping[str, Any], version: int) -> AnyPlan | None:
    """The plan that `Plan.job_as_json` described, or None if this release does not know it.

    The rest of the job is read only once the plan is known, since a later plan may describe its job in other ways.
    """
    for plan in versions_of(job["method"]):
        if plan.version == version and job["kind"] in plan.kinds:
            return plan(Job(job["kind"], Puzzle(**job["puzzle"]), job["unique"]))
    return None
