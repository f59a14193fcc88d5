"""The checks that the whole count of an empty board must pass before anybody sees it.

Turning and mirroring sort the solutions into classes of 8, but for the few that a turn leaves unchanged. So those fix
the total's remainder by 8. A published value is only ever compared with.
"""

from collections.abc import Callable

from ferz.board import published
from ferz.board.symmetry import SYMMETRIES
from ferz.counting.plan import Job
from ferz.errors import WrongTotalError, warn

_ADVICE = "run `ferz selftest`; if that passes, count again in a new ledger, and `ferz merge` will name what differs"


def has_checks(job: Job) -> bool:
    """Whether all the checks apply. Under other rules there is only the published value, if any."""
    return job.kind in ("count", "count by square") and job.puzzle.is_plain


def check_total(job: Job, total: int, count_symmetric: Callable[[], int] | None) -> None:
    """Raise if the total is wrong. `count_symmetric` may take minutes; without it the remainder is not checked."""
    n = job.puzzle.n
    if job.kind not in ("count", "count by square"):
        return
    confirmed = published.total_of(job.puzzle)
    if total == confirmed:  # then it has the right remainder too, and needs no search
        return
    faults = []
    if count_symmetric and has_checks(job):
        remainder = count_symmetric() % SYMMETRIES
        if total % SYMMETRIES != remainder:
            faults.append(f"its remainder by 8 is {total % SYMMETRIES}, but the symmetric solutions give {remainder}")
    if confirmed is not None:
        faults.append(f"the published count is {confirmed}")
    if faults:
        raise WrongTotalError(f"N = {n} came to {total}, which is wrong: {', and '.join(faults)}; {_ADVICE}")
    reported = published.REPORTED_ONCE.get(n, total)
    if total != reported and has_checks(job):
        warn(f"This total differs from {reported}, the one report of N = {n}, which nobody has confirmed.")
