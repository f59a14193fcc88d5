"""Where a job saves its progress: in the checkpoint that the user named, or in an automatic ledger."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from ferz.counting.ledger import automatic
from ferz.counting.ledger import file as ledger_file
from ferz.counting.ledger.claiming import ClaimedLedger, InUseError, claim
from ferz.counting.ledger.comparison import Comparison
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import BatchRecord, Columns, RecordBuffer
from ferz.counting.methods import choice, forecast, registry
from ferz.counting.plan import WHOLE, AnyPlan, Job, Part, Rest
from ferz.errors import InputError, LedgerError
from ferz.watch import Watch

_SECONDS_BEFORE_SAVING = 60
_SECONDS_WORTH_SAVING_AT_A_STOP = 10
_SECONDS_WORTH_A_FILE = 0.1
_DIGEST_DIGITS = 16


class Checkpoint:
    """Saves one job, in the file that the user named."""

    def __init__(self, path: Path, watch: Watch) -> None:
        self._path = path
        self._watch = watch

    def plan_for(self, job: Job, method: str = choice.AUTO, part: Part = WHOLE) -> AnyPlan:
        header = ledger_file.read_header(self._path, self._watch)
        if header and header.plan.job == job and method in (choice.AUTO, header.plan.name):
            return header.plan
        return choice.new_plan(job, method)

    @contextmanager
    def open_ledger(self, plan: AnyPlan, part: Part) -> Iterator[RecordBuffer]:
        with claim(self._path, Header.of(plan, part), self._watch) as ledger:
            ledger.start_reporting()
            yield ledger

    def clean_up(self) -> None:
        """The file is the user's, and stays."""


class Autosave:
    """Saves each count of some work in an automatic ledger, once that work has turned out to be long.

    The ledgers are named for their `purpose`, so that cleaning up after one kind of work spares those of the others.
    """

    def __init__(self, watch: Watch, purpose: str, started: float) -> None:
        self._watch = watch
        self._purpose = purpose
        self._started = started
        self._used: list[Path] = []
        self._finished: list[tuple[AnyPlan, Part, list[BatchRecord]]] = []

    def plan_for(self, job: Job, method: str = choice.AUTO, part: Part = WHOLE) -> AnyPlan:
        """Of the plans that were begun, the one that is nearest its end, unless a new one would be quicker still."""
        new = choice.new_plan(job, method)
        share_left = {plan: left for plan, left in self._begun(job, part) if method in (choice.AUTO, plan.name)}
        if not share_left:
            return new
        nearest = min(share_left, key=lambda plan: share_left[plan] * forecast.core_seconds(plan))
        if nearest == new:
            return new
        is_slower = method == choice.AUTO and choice.is_quicker_afresh(nearest, share_left[nearest])
        if part == WHOLE and not is_slower:  # parts must all take one plan, whatever each machine has saved
            return nearest
        path = automatic.path_for(self._purpose, nearest, part)
        self._watch.note(f"This count is by {new.name}, and leaves {path}, which `--method {nearest.name}` finishes.")
        return new

    @contextmanager
    def open_ledger(self, plan: AnyPlan, part: Part) -> Iterator[RecordBuffer]:
        if self._has_any_of(plan.job) and automatic.path_for(self._purpose, plan, part).exists():
            with self._claim(plan, part) as ledger:
                yield ledger
            return
        with ExitStack() as stack:

            def open_it() -> ClaimedLedger:
                self._save_finished_counts()
                return stack.enter_context(self._claim(plan, part))

            began_at = time.monotonic()
            deferred = _DeferredLedger(plan.name, open_it, self._started + _SECONDS_BEFORE_SAVING)
            try:
                yield deferred
            except BaseException:
                self._save_at_a_stop(deferred)
                raise
            deferred.save()
            if deferred.unsaved and time.monotonic() - began_at > _SECONDS_WORTH_A_FILE:
                self._finished.append((plan, part, deferred.unsaved))

    def clean_up(self) -> None:
        for path in self._used:
            path.unlink(missing_ok=True)

    def _save_at_a_stop(self, deferred: "_DeferredLedger") -> None:
        if time.monotonic() - self._started < _SECONDS_WORTH_SAVING_AT_A_STOP:
            return
        deferred.due_at = self._started
        with suppress(InputError):  # it would hide why the work stopped
            self._save_finished_counts()
            deferred.save()

    def _save_finished_counts(self) -> None:
        """Write ledgers for the counts that ended before the work had turned out to be long."""
        while self._finished:
            plan, part, records = self._finished.pop()
            with self._claim(plan, part) as ledger:
                for record in records:
                    ledger.add_record(record)

    def _has_any_of(self, job: Job) -> bool:
        """Whether any automatic ledger has this purpose and size. It spares most counts the work of a fingerprint."""
        return bool(automatic.ledgers(self._purpose, job.puzzle.n))

    def _begun(self, job: Job, part: Part) -> Iterator[tuple[AnyPlan, float]]:
        """Each plan that has a ledger for this job, and the share of it that is left."""
        if not self._has_any_of(job):
            return
        for plan in _plans_for(job):
            path = automatic.path_for(self._purpose, plan, part)
            if ledger_file.read_header(path, self._watch):
                with ledger_file.read(path, self._watch) as ledger:
                    yield plan, 1 - ledger.recorded() / max(1, len(ledger.header.wanted))

    @contextmanager
    def _claim(self, plan: AnyPlan, part: Part) -> Iterator[ClaimedLedger]:
        automatic.make_folder()
        path = automatic.path_for(self._purpose, plan, part)
        with claim(path, Header.of(plan, part), self._watch) as ledger:
            if not self._used:
                is_finished = ledger.recorded() == len(ledger.header.wanted)
                news = "Taking a finished count from" if is_finished else "Saving progress in"
                self._watch.note(f"{news} {path}.")
            self._used.append(path)
            ledger.start_reporting()
            yield ledger


Saver = Checkpoint | Autosave


def part_of_the_rest(path: Path, job: Job, method: str, part: Part, watch: Watch) -> tuple[AnyPlan, Part]:
    """A ledger's plan, and a part of the batches that it lacks. Parts take turns, as those of a whole count do."""
    watch.begin(f"Reading {path.name}")
    comparison = Comparison([path], watch)
    header = comparison.first_header
    if header.plan.job != job or method not in (choice.AUTO, header.plan.name):
        raise LedgerError(f"{path} belongs to another job ({header})")
    if header.part != WHOLE:
        raise LedgerError(f"{path} is the ledger of a part; merge all the parts with `-o FILE`, and give that file")
    lacking = list(comparison.lacking())
    digest = sha256(repr(lacking).encode()).hexdigest()[:_DIGEST_DIGITS]
    own_batches = tuple(lacking[part.number - 1 :: part.parts])
    return header.plan, part._replace(rest=Rest(len(lacking), digest, own_batches))


def _plans_for(job: Job) -> Iterator[AnyPlan]:
    for plan in registry.PLANS:
        if job.kind in plan.kinds:
            with suppress(InputError):  # the board is past that plan's limit
                yield plan(job)


class _DeferredLedger(RecordBuffer):
    """Keeps its records in memory until `due_at`, and only then opens a file for them."""

    def __init__(self, method: str, open_ledger: Callable[[], ClaimedLedger], due_at: float) -> None:
        super().__init__(method)
        self.due_at = due_at
        self._open_ledger = open_ledger
        self._ledger: ClaimedLedger | None = None

    def columns(self, *fields: str) -> Iterator[Columns]:
        return iter(())

    def save(self) -> None:
        if self._ledger is None:
            if not self.unsaved or time.monotonic() < self.due_at:
                return
            try:
                self._ledger = self._open_ledger()
            except InUseError:  # another run is saving this very count, so nothing is at risk while that lasts
                self.due_at = time.monotonic() + _SECONDS_BEFORE_SAVING
                return
        for record in self.unsaved:
            self._ledger.add_record(record)
        self.discard_unsaved()
        self._ledger.save()
