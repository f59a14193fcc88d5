"""Counting the backtrack plan by searching on from each prefix."""

from ferz.counting.backends.worker import Worker
from ferz.counting.plans.backtrack import BacktrackPlan
from ferz.solving import walks


class BacktrackWorker(Worker):
    def __init__(self, plan: BacktrackPlan) -> None:
        self._plan = plan
        self._walker = walks.compiled(plan.job.remainder, in_order=False)

    def count(self, batch: int) -> int | None:
        subtotal = 0
        for prefix in self._plan.units_in(batch):
            walk = self._walker(self._plan.open_picks_after(prefix))
            while not walk.finished:
                if self.is_stopped:
                    return None
                solutions, _ = walk.advance(walks.STEPS)
                subtotal += self._plan.weight(prefix) * solutions
        return subtotal
