"""Workers that compute any plan from its definition, by visiting every solution of each unit's regions."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ferz.board.remainder import MAX_FREE_ROWS
from ferz.counting.plan import AnyPlan, PackedSolutions
from ferz.counting.worker import BatchResult, IsWanted, Task, TaskResult, UnitWorker, Worker, always_wanted
from ferz.solving import walks

_SOLUTIONS_COUNTED_AT_ONCE = 4096
_SOLUTIONS_LISTED_AT_ONCE = 1 << 14
_STEPS_AT_ONCE = 10 * walks.STEPS_PER_SLICE
_MAX_BYTES_PER_REPLY = 1 << 24


class PlainWorker(UnitWorker):
    """Backtracks row by row, and asks the plan what each solution is worth. It is slow, and audits the fast workers."""

    def __init__(self, plan: AnyPlan, *, in_python: bool = False) -> None:
        super().__init__(plan)
        self._remainder = plan.job.remainder
        # The compiled search row by row holds a whole row of the board in one word, and knows only the classic rules.
        self._in_python = in_python or plan.job.puzzle.n > MAX_FREE_ROWS or not plan.job.puzzle.rules.is_classic
        self._make_walk = walks.in_python(self._remainder) if self._in_python else walks.by_rows()
        self.releases_the_gil = not self._in_python

    def count_unit(self, unit: Any) -> int | None:
        result = 0
        for region in self.plan.regions(unit):
            result += sum(self.plan.weighted_count(unit, found) for found in self._solutions_in(region))
            if self.is_stopped:
                return None
        return result

    def _solutions_in(self, open_picks: Sequence[int]) -> Iterator[PackedSolutions]:
        if self._remainder.clash:
            return
        if self._in_python:
            yield from self.search(self._make_walk(open_picks), _SOLUTIONS_COUNTED_AT_ONCE)
            return
        walk = self._make_walk(self._remainder.open_columns(open_picks))
        for solutions, columns in self.search(walk, _SOLUTIONS_COUNTED_AT_ONCE):
            yield PackedSolutions(solutions, self._as_picks(columns))

    def _as_picks(self, columns: bytes) -> bytes:
        """Whole solutions, with their given queens left out and their free columns numbered from 0."""
        remainder = self._remainder
        if not remainder.given:
            return columns
        pick_of = bytes.maketrans(bytes(remainder.columns), bytes(range(len(remainder))))
        given_columns = bytes(remainder.given.values())
        return columns.translate(pick_of, delete=given_columns)


class ListWorker(Worker):
    """Lists the solutions of batches that each have one region, in order and in flat memory."""

    def __init__(
        self,
        plan: AnyPlan,
        make_walk: walks.WalkFactory,
        keep: Callable[[PackedSolutions], PackedSolutions] | None = None,
    ) -> None:
        """`keep` is a quicker way to do what the plan's `kept` does."""
        self._plan = plan
        self._make_walk = make_walk
        self._keep = keep or plan.kept

    def run(self, task: Task, is_wanted: IsWanted = always_wanted) -> TaskResult:
        """A batch may hold more than memory does, so a reply may stop part way through one."""
        outcomes: list[BatchResult] = []
        deadline = time.perf_counter() + task.seconds
        walk = task.paused
        finished = 0
        room = _MAX_BYTES_PER_REPLY
        while finished < len(task.batches) and room > 0 and not self.is_stopped and is_wanted():
            if outcomes and time.perf_counter() > deadline:
                break
            batch = task.batches[finished]
            if walk is None:
                (region,) = self._plan.regions(self._plan.unit(batch))
                walk = self._make_walk(region)
            outcome = self._advance(batch, walk)
            outcomes.append(outcome)
            room -= len(outcome.picks)
            if walk.finished:
                walk = None
                finished += 1
        return TaskResult(outcomes, task.rest(finished, walk))

    def _advance(self, batch: int, walk: walks.Walk) -> BatchResult:
        started = time.perf_counter()
        found = PackedSolutions(*walk.advance(_STEPS_AT_ONCE, _SOLUTIONS_LISTED_AT_ONCE))
        solutions, picks = self._keep(found)
        return BatchResult(batch, solutions, time.perf_counter() - started, picks, walk.finished)
