"""Every solution in lexicographic order: as values, as arrays or as text."""

import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from ferz.board.published import expected_solutions, total_of
from ferz.board.solution import Solution
from ferz.board.symmetry import kept_by
from ferz.counting.engine.loop import run_batches
from ferz.counting.listing.template import Template
from ferz.counting.plan import AnyPlan, Part, batches_of
from ferz.counting.runner import Runner
from ferz.counting.worker import BatchResult
from ferz.errors import InputError
from ferz.files import Write, is_special, real_path
from ferz.notation.formats import Format
from ferz.watch import Watch
from ferz.wording import file_size

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ferz.counting.ledger.claiming import ClaimedLedger

_SQUARES_PER_BLOCK = 1 << 22
_LARGEST_IN_A_BYTE = 127


class Listing:
    """A list, and how far it has got. It can be read once, in one of its forms."""

    def __init__(
        self, plan: AnyPlan, part: Part, limit: int | None, threads: SupportsIndex | None, watch: Watch
    ) -> None:
        self.plan = plan
        self.part = part
        self.limit = limit
        self.watch = watch
        self.batches = batches_of(plan.job.kind, plan.batches, part)
        self.batches_done = 0
        self.listed = 0
        self._runner = Runner(watch, threads)

    @property
    def is_over(self) -> bool:
        return self.batches_done == len(self.batches) or self.listed == self.limit

    def solutions(self) -> Iterator[Solution]:
        remainder = self.plan.job.remainder
        free_rows = len(remainder)
        for outcome in self._outcomes():
            for at in range(outcome.result):
                picks = outcome.picks[at * free_rows : (at + 1) * free_rows]
                yield Solution._from_runs(remainder.complete(picks) if remainder.given else picks)

    def blocks(self) -> "Iterator[NDArray[Any]]":
        import numpy as np

        remainder = self.plan.job.remainder
        n = remainder.puzzle.n
        column_type = np.int8 if n <= _LARGEST_IN_A_BYTE else np.int32
        column_of_pick = np.array(remainder.columns, column_type)
        given_columns = np.array([remainder.given.get(row, 0) for row in range(n)], column_type)
        longest = max(1, _SQUARES_PER_BLOCK // n)
        for outcome in self._outcomes():
            all_picks = np.frombuffer(outcome.picks, np.uint8).reshape(outcome.result, len(remainder))
            for start in range(0, outcome.result, longest):
                picks = all_picks[start : start + longest]
                block = np.tile(given_columns, (len(picks), 1))
                block[:, remainder.rows] = column_of_pick[picks]
                yield block

    def check_room(self, format: Format, path: Path) -> None:
        """Refuse a list that would not fit on the disk of `path`."""
        job = self.plan.job
        folder = real_path(path).parent
        n = job.puzzle.n
        total = expected_solutions(n) if job.puzzle.is_plain else total_of(job.puzzle)
        if total is None or is_special(path) or not folder.is_dir():
            return
        solutions = total // self.part.parts
        if job.unique:
            solutions //= sum(kept_by(job.puzzle.rules, n))  # but for the few symmetric ones
        if self.limit is not None:
            solutions = min(solutions, self.limit)
        heading = f"{format.label}{solutions}\n" if format.label else ""
        one_solution = "".join([format.solution_separator, heading, *format.text(range(n))])
        needed = solutions * len(one_solution)
        free = shutil.disk_usage(folder).free
        if needed > free:
            board = n if job.puzzle.is_plain else f"{n} --rules {job.puzzle.rules}"
            raise InputError(
                f"{path} would take about {file_size(needed)}, and its disk has {file_size(free)} free; "
                f"`ferz count {board}` gives the number of solutions, and `ferz list {board} --limit 100` the first few"
            )

    def write(
        self,
        format: Format,
        write: Write,
        ledger: "ClaimedLedger | None" = None,
        written: Callable[[BatchResult], None] = lambda outcome: None,
    ) -> None:
        """Write the rest of the list, calling `written` after each outcome's text."""
        if self.is_over:  # before it began: it has no batch, or a limit of 0
            write(format.closing(0).encode())
            return
        template = self.watch.run_in_thread(lambda: Template(format, self.plan.job.remainder))
        with closing(self._outcomes(ledger)) as outcomes:
            for outcome in outcomes:
                first_number = self.listed - outcome.result + 1
                for text in template.fill(outcome.picks, outcome.result, first_number):
                    write(text)
                if self.is_over:
                    write(format.closing(self.listed).encode())
                written(outcome)

    def _outcomes(self, ledger: "ClaimedLedger | None" = None) -> Generator[BatchResult, None, None]:
        """The rest of the list, in order. `batches_done` and `listed` already include the outcome at hand."""
        if self.is_over:
            return
        pool = self._runner.pool_for(self.plan, self.watch)
        if ledger:
            ledger.start_clock()
        outcomes = run_batches(
            pool,
            self.batches[self.batches_done :],
            len(self.batches),
            self.watch,
            stage="Listing",
            done_before=self.batches_done,
            in_order=True,
            share_done=lambda: self.listed / self.limit if self.limit else 0,
            on_tick=ledger.save_if_due if ledger else None,
        )
        with closing(outcomes):
            for outcome in map(self._within_the_limit, outcomes):
                self.listed += outcome.result
                if outcome.finished:
                    self.batches_done += 1
                yield outcome
                if self.listed == self.limit:
                    return

    def _within_the_limit(self, outcome: BatchResult) -> BatchResult:
        """The outcome that reaches the limit is cut there, and ends its batch."""
        if self.limit is None or self.listed + outcome.result < self.limit:
            return outcome
        room = self.limit - self.listed
        picks = outcome.picks[: room * len(self.plan.job.remainder)]
        return outcome._replace(result=room, picks=picks, finished=True)
