"""Verifying a ledger: every checksum is checked, and some of what it records is computed again."""

import math
import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, SupportsIndex

from ferz.board.puzzle import non_negative, whole_number
from ferz.cores import thread_count
from ferz.counting.auditing import Audit, TimedWatch
from ferz.counting.ledger import file as ledger_file
from ferz.counting.ledger.database import DamagedError
from ferz.counting.ledger.file import Ledger
from ferz.counting.ledger.record import BatchRecord
from ferz.counting.plan import WHOLE
from ferz.counting.runner import Runner
from ferz.counting.totals import has_checks
from ferz.errors import InputError, WrongTotalError
from ferz.files import PathName, as_path
from ferz.seeds import fresh_seed, seeded
from ferz.watch import Listener, Watch
from ferz.wording import counted, first_few

_FAULTS_SHOWN = 50
_DEFAULT_SECONDS = 110
_WHOLE_BATCHES = 4
_BATCHES_SPOT_CHECKED = 16
# Of the time that is left when each begins.
_SHARE_FOR_UNITS = 0.5
_SHARE_FOR_BACKTRACKING = 0.75
_SEED_BITS = 64


@dataclass(frozen=True)
class Verification:
    """True if it has batches, and no fault. It prints as `ferz verify` does; its `remarks` say how much that proves."""

    recorded: int
    recomputed: int
    """How many whole batches the plain search counted again."""
    faults: tuple[str, ...]
    abandoned: int = 0
    """How many more it was given, and did not finish in time."""
    rerun: int = 0
    """How many of those the fast kernel counted again instead."""
    units: int = 0
    """How many single units the fast kernel counted again."""
    cells: int = 0
    """How many of their cells the plain search counted."""
    cells_with_solutions: int = 0
    is_total_checked: bool = False
    batches: tuple[int, ...] = ()
    """The numbers of those that were chosen to be counted again whole."""
    seed: int | None = None

    @property
    def is_sound(self) -> bool:
        return self.recorded > 0 and not self.faults

    @property
    def remarks(self) -> list[str]:
        """Sentences on what was checked, and on what was not."""
        if not self.recorded:
            return []
        return [*self._chosen(), *self._checked(), *self._not_checked()]

    def __bool__(self) -> bool:
        return self.is_sound

    def __str__(self) -> str:
        if self.is_sound:
            batches = counted(self.recorded, "batch")
            return f"Sound: the checksums of {batches} match, with {self.recomputed:,} recomputed."
        if not self.faults:
            return "There is nothing to verify: the ledger has no batches."
        lines = [f"Mismatch: {fault}." for fault in self.faults[:_FAULTS_SHOWN]]
        if len(self.faults) > _FAULTS_SHOWN:
            lines.append(f"There are {len(self.faults) - _FAULTS_SHOWN:,} more.")
        return "\n".join(lines)

    def as_json(self) -> dict[str, Any]:
        return {"is_sound": self.is_sound} | vars(self) | {"faults": list(self.faults), "batches": list(self.batches)}

    def _chosen(self) -> Iterator[str]:
        if self.batches:
            numbers = first_few(self.batches, len(self.batches))
            yield f"Whole batches to recompute: {numbers}. `--seed {self.seed}` makes the same choices again."

    def _checked(self) -> Iterator[str]:
        yield f"Checked: the checksums of {counted(self.recorded, 'batch')}, which show damage but not a wrong count."
        if self.is_total_checked:
            yield "Checked: the total, by its remainder by 8 and by any published count that has been confirmed."
        if self.units:
            yield f"Checked: the subtotals of {counted(self.units, 'single unit')}, by a second run of the same kernel."
        if self.cells:
            cells = f"{counted(self.cells, 'cell')} of single units, {self.cells_with_solutions:,} with solutions"
            yield f"Checked: that kernel's counts of {cells}, by a plain search that is written apart from it."
        if self.recomputed:
            yield f"Checked: the subtotals of {counted(self.recomputed, 'whole batch')}, by plain backtracking."
        if self.rerun:
            yield f"Checked: the subtotals of {counted(self.rerun, 'whole batch')}, by a second run of the same kernel."

    def _not_checked(self) -> Iterator[str]:
        if self.abandoned:
            advice = "`--sample K` waits for K batches, however long they take"
            yield f"Out of time: backtracking did not finish {counted(self.abandoned, 'batch')}. {advice}."
        if unchecked := self.recorded - self.recomputed - self.rerun:
            yield f"Not checked: the subtotals of {unchecked:,} of the {counted(self.recorded, 'batch')}."
        yield "Not checked: that the plan's units add up to the whole job. Only another method shows that."


def verify(
    path: PathName,
    *,
    sample: SupportsIndex | None = None,
    batch: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Verification:
    """Check every checksum of a ledger, and recompute random pieces of it for two minutes at most.

    With `sample`, that many whole batches are recomputed by backtracking instead, however long they take. With `batch`,
    that one is recomputed: by backtracking if there is time, and otherwise by its kernel, however long that takes.
    """
    if sample is not None and batch is not None:
        raise InputError("give a sample or a batch, not both")
    wanted = _BATCHES_SPOT_CHECKED if sample is None else non_negative(sample, "the sample")
    named = None if batch is None else non_negative(batch, "the batch")
    seed = fresh_seed() if seed is None else whole_number(seed, "the seed")
    rng = seeded(seed)
    threads = thread_count(threads)
    watch = TimedWatch(progress, timeout=timeout)
    checksums = _Checksums()
    try:
        with ledger_file.read(as_path(path), watch) as ledger:
            checksums.check(ledger, watch)
            chosen = checksums.sample(wanted, rng) if named is None else checksums.just(named)
            records = list(map(ledger.record, chosen))
    except DamagedError as error:
        return Verification(checksums.checked, 0, (*checksums.faults, str(error)))
    ledger_file.warn_of_pending(ledger.path)
    header = ledger.header
    if header.fingerprint != header.plan.fingerprint or header.batches != header.plan.batches:
        drifted = "its plan is not the one that ferz makes for this job"
        return Verification(checksums.checked, 0, (*checksums.faults, drifted))

    job = header.plan.job
    has_a_total = header.part == WHOLE and checksums.checked == header.batches and not checksums.faults
    try:
        if has_a_total:
            Runner(watch, threads, autosave=True).check_total(job, checksums.subtotal)
    except WrongTotalError as error:
        checksums.faults.append(str(error))

    audit = Audit(header.plan, threads, watch)
    whole = records[:_WHOLE_BATCHES] if sample is None else records
    if sample is None:
        _audit_in_time(audit, records, whole, rng, must_finish=named is not None)
    else:
        audit.recompute(whole, math.inf)
    return Verification(
        recorded=checksums.checked,
        recomputed=len(audit.recomputed),
        faults=(*checksums.faults, *audit.faults),
        abandoned=len(whole) - len(audit.recomputed),
        rerun=len(audit.rerun),
        units=audit.units,
        cells=len(audit.cells),
        cells_with_solutions=sum(cell.by_plain_search > 0 for cell in audit.cells),
        is_total_checked=has_a_total and has_checks(job),
        batches=tuple(sorted(record.batch for record in whole)),
        seed=seed,
    )


def _audit_in_time(
    audit: Audit, records: Sequence[BatchRecord], whole: Sequence[BatchRecord], rng: Random, *, must_finish: bool
) -> None:
    """The checks that are quick on any board come first. Time that one does not need goes to the next."""
    deadline = time.monotonic() + _DEFAULT_SECONDS

    def seconds_left() -> float:
        return deadline - time.monotonic()

    audit.check_units(records, rng.getrandbits(_SEED_BITS), _SHARE_FOR_UNITS * seconds_left())
    audit.recompute(whole, _SHARE_FOR_BACKTRACKING * seconds_left())
    unfinished = [record for record in whole if record.batch not in audit.recomputed]
    audit.run_again(unfinished, math.inf if must_finish else seconds_left())


class _Checksums:
    """What a pass over a ledger's checksums has found. It keeps 8 bytes for each batch."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.checked = 0
        self.subtotal = 0
        self._recomputable = array("q")
        self._damaged: list[int] = []

    def check(self, ledger: Ledger, watch: Watch) -> None:
        watch.begin("Checking checksums")
        for (batches, results), damaged in ledger.pages("batch", "result"):
            watch.tick()
            self.checked += len(batches) + len(damaged)
            self.subtotal += sum(results)
            self._recomputable.extend(batches)
            self._damaged += damaged
            self.faults += [f"batch {batch} does not match its checksum" for batch in damaged]
        for _ in ledger.confirmations("batch"):
            watch.tick()
        ledger.check_confirmations()
        if self.subtotal == ledger.header.limit:  # a list's limit cut its last batch short
            del self._recomputable[-1:]

    def sample(self, size: int, rng: Random) -> list[int]:
        return rng.sample(self._recomputable, min(size, len(self._recomputable)))

    def just(self, batch: int) -> list[int]:
        if batch in self._damaged:
            return []
        if batch not in self._recomputable:
            raise InputError(f"the ledger has no whole batch {batch} to recompute; batches are numbered from 0")
        return [batch]
