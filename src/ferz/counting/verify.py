"""Verifying a ledger: every checksum is checked, and some of what it records is computed again."""

import math
import random
import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ferz.board.puzzle import non_negative
from ferz.cores import thread_count
from ferz.counting.auditing import Audit, TimedWatch
from ferz.counting.ledger import file as ledger_file
from ferz.counting.ledger.database import DamagedError
from ferz.counting.ledger.file import Ledger
from ferz.counting.ledger.record import BatchRecord
from ferz.files import PathName, as_path
from ferz.watch import Listener, Watch
from ferz.wording import counted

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
    """True if no fault was found. It prints as `ferz verify` does, and its `remarks` say how much that proves."""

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

    @property
    def is_sound(self) -> bool:
        return not self.faults

    @property
    def remarks(self) -> list[str]:
        """Sentences on what was checked, and on what was not."""
        return [*self._checked(), *self._not_checked()]

    def __bool__(self) -> bool:
        return self.is_sound

    def __str__(self) -> str:
        if self.is_sound:
            batches = counted(self.recorded, "batch")
            return f"Sound: the checksums of {batches} match, with {self.recomputed:,} recomputed."
        lines = [f"Mismatch: {fault}." for fault in self.faults[:_FAULTS_SHOWN]]
        if len(self.faults) > _FAULTS_SHOWN:
            lines.append(f"There are {len(self.faults) - _FAULTS_SHOWN:,} more.")
        return "\n".join(lines)

    def as_json(self) -> dict[str, Any]:
        return {"is_sound": self.is_sound} | vars(self) | {"faults": list(self.faults)}

    def _checked(self) -> Iterator[str]:
        yield f"Checked: the checksums of {counted(self.recorded, 'batch')}, which show damage but not a wrong count."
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
    sample: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Verification:
    """Check every checksum of a ledger, and recompute random pieces of it for two minutes at most.

    With `sample`, that many whole batches are recomputed by backtracking instead, however long they take.
    """
    deadline = time.monotonic() + _DEFAULT_SECONDS
    wanted = _BATCHES_SPOT_CHECKED if sample is None else non_negative(sample, "the sample")
    threads = thread_count(threads)
    watch = TimedWatch(progress, timeout=timeout)
    checksums = _Checksums()
    try:
        with ledger_file.read(as_path(path)) as ledger:
            checksums.check(ledger, watch)
            records = [ledger.record(batch) for batch in checksums.sample(wanted, ledger.header.limit)]
    except DamagedError as error:
        return Verification(checksums.checked, 0, (*checksums.faults, str(error)))
    ledger_file.warn_of_pending(ledger.path)
    header = ledger.header
    if header.fingerprint != header.plan.fingerprint or header.batches != header.plan.batches:
        drifted = "its plan is not the one that ferz makes for this job"
        return Verification(checksums.checked, 0, (*checksums.faults, drifted))

    audit = Audit(header.plan, threads, watch)
    whole = records[:_WHOLE_BATCHES] if sample is None else records
    if sample is None:
        _audit_by(deadline, audit, records, whole)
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
    )


def _audit_by(deadline: float, audit: Audit, records: Sequence[BatchRecord], whole: Sequence[BatchRecord]) -> None:
    """The checks that are quick on any board come first. Time that one does not need goes to the next."""

    def seconds_left() -> float:
        return deadline - time.monotonic()

    audit.check_units(records, random.getrandbits(_SEED_BITS), _SHARE_FOR_UNITS * seconds_left())
    audit.recompute(whole, _SHARE_FOR_BACKTRACKING * seconds_left())
    audit.run_again([record for record in whole if record.batch not in audit.recomputed], seconds_left())


class _Checksums:
    """What a pass over a ledger's checksums has found. It keeps 8 bytes for each batch."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self._sound = array("q")
        self._subtotal = 0

    @property
    def checked(self) -> int:
        return len(self._sound) + len(self.faults)

    def check(self, ledger: Ledger, watch: Watch) -> None:
        watch.begin("Checking checksums")
        for (batches, results), unsound in ledger.pages("batch", "result"):
            watch.tick()
            self._sound.extend(batches)
            self._subtotal += sum(results)
            self.faults += [f"batch {batch} does not match its checksum" for batch in unsound]

    def sample(self, size: int, limit: int | None) -> list[int]:
        """Some of the sound batches, at random. The one that a list's limit cut short cannot be recomputed."""
        whole = self._sound[:-1] if self._subtotal == limit else self._sound
        return random.sample(whole, min(size, len(whole)))
