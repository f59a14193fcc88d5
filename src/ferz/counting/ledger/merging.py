"""Several ledgers of one count, taken together."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ferz.counting.ledger import file as ledger_file
from ferz.counting.ledger.claiming import locked_ledger
from ferz.counting.ledger.file import Ledger
from ferz.counting.ledger.formats import Format
from ferz.counting.ledger.joining import write_joined
from ferz.counting.plan import WHOLE
from ferz.errors import InputError, LedgerError
from ferz.files import pending_of, real_path
from ferz.watch import Watch

# What the ledgers say of a batch.
_MISSING = 0
_SEEN_ONCE = 1
_COPIED = 2  # several have the record of one run
_CONFIRMED = 3  # several runs gave the same result
_IN_CONFLICT = 4

_NO_SPOTS = hash("")


class Merger:
    """It keeps 25 bytes for each batch, and reads the ledgers again for anything more."""

    def __init__(self, sources: Sequence[Path], watch: Watch) -> None:
        pending = [path for path in map(pending_of, sources) if ledger_file.header_in(path)]
        self._sources = list({real_path(path): path for path in (*sources, *pending)}.values())
        self._watch = watch
        with ledger_file.read(self._sources[0]) as first:
            self.header = replace(first.header, part=WHOLE)
        self._states = bytearray(self.header.batches)
        self._results = array("q", [0]) * self.header.batches
        self._run_marks = array("q", [0]) * self.header.batches
        self._spot_marks = array("q", [_NO_SPOTS]) * self.header.batches
        self._formats: dict[Path, Format] = {}
        for ledger in self._ledgers():
            self._formats[ledger.path] = ledger.format
            self._take(ledger)
        self.conflicts = self._sides_of_each_conflict()
        self.is_written = False

    @property
    def copied(self) -> int:
        return self._states.count(_COPIED)

    @property
    def confirmed(self) -> int:
        return self._states.count(_CONFIRMED)

    @property
    def missing(self) -> Sequence[int]:
        if _MISSING not in self._states:
            return array("q")
        return array("q", (batch for batch, state in enumerate(self._states) if state == _MISSING))

    @property
    def total(self) -> int | None:
        if self.conflicts or _MISSING in self._states:
            return None
        return sum(self._results)

    def write(self, path: Path) -> None:
        """Write a ledger of the whole job. It leaves out the batches in conflict, so that resuming runs them again."""
        # Missing batches are left out too: a live run may have recorded them since it was compared with the others.
        is_whole = _MISSING not in self._states and not self.conflicts
        write_joined(path, self.header, self._formats, None if is_whole else self._is_settled)
        self.is_written = True

    def is_disputed(self, path: Path) -> bool:
        """Whether the ledger at `path` holds one side of a conflict."""
        if not self.conflicts:
            return False
        with ledger_file.read(path) as ledger:
            return any(not self.conflicts.keys().isdisjoint(batches) for (batches,) in ledger.columns("batch"))

    def _ledgers(self) -> Iterator[Ledger]:
        for path in self._sources:
            with ledger_file.read(path) as ledger:
                self._check_belongs(ledger)
                yield ledger

    def _check_belongs(self, ledger: Ledger) -> None:
        theirs = ledger.header
        if theirs.plan.job.kind == "list":
            raise InputError(f"{ledger.path} is the ledger of a list; join the parts' output files, in order, instead")
        if replace(theirs, part=WHOLE) == self.header:
            return
        refusal = f"{ledger.path} belongs to another job ({theirs}) than {self._sources[0]}"
        if theirs.plan.job == self.header.plan.job:
            refusal += ": their plans cut the count into different batches, which cannot be added up"
            refusal += "; give every part the same --method"
        raise LedgerError(refusal)

    def _take(self, ledger: Ledger) -> None:
        # A checksum takes in the times of its run, so it tells a second run from a copy.
        for batches, results, spots, run_marks in ledger.columns("batch", "result", "spots", "checksum"):
            self._watch.tick()
            spot_marks = map(hash, spots)
            for batch, result, spot_mark, run_mark in zip(batches, results, spot_marks, run_marks, strict=True):
                if self._states[batch] == _MISSING:
                    self._states[batch] = _SEEN_ONCE
                    self._results[batch] = result
                    self._spot_marks[batch] = spot_mark
                    self._run_marks[batch] = run_mark
                else:
                    self._take_again(batch, result, spot_mark, run_mark)

    def _take_again(self, batch: int, result: int, spot_mark: int, run_mark: int) -> None:
        """A record of format 1 has no spots, and so disagrees with none."""
        if self._spot_marks[batch] == _NO_SPOTS:
            self._spot_marks[batch] = spot_mark
        if result != self._results[batch] or spot_mark not in (self._spot_marks[batch], _NO_SPOTS):
            self._states[batch] = _IN_CONFLICT
        elif self._states[batch] in (_SEEN_ONCE, _COPIED):
            is_the_same_run = run_mark == self._run_marks[batch]
            self._states[batch] = _COPIED if is_the_same_run else _CONFIRMED

    def _sides_of_each_conflict(self) -> dict[int, list[tuple[int, Path]]]:
        """For each batch in conflict, its result in each ledger that has it."""
        sides: dict[int, list[tuple[int, Path]]] = {}
        if _IN_CONFLICT not in self._states:
            return sides
        for ledger in self._ledgers():
            for batches, results in ledger.columns("batch", "result"):
                for batch, result in zip(batches, results, strict=True):
                    if self._states[batch] == _IN_CONFLICT:
                        sides.setdefault(batch, []).append((result, ledger.path))
        return sides

    def _is_settled(self, batch: int) -> bool:
        return self._states[batch] not in (_MISSING, _IN_CONFLICT)


def merge_into(output: Path, sources: Sequence[Path], watch: Watch) -> Merger:
    """A ledger already at `output` is merged too. It is left as it is if replacing it would lose a record."""
    with locked_ledger(output) as check_is_held:
        existing = ledger_file.header_in(output)
        if existing and existing.part != WHOLE:
            raise LedgerError(f"{output} is the ledger of a part; choose another file for the merged one")
        pending = pending_of(output)
        replaced = [path for path in (output, pending) if ledger_file.header_in(path)]
        merger = Merger([*sources, *replaced], watch)
        if not any(map(merger.is_disputed, replaced)):
            check_is_held()
            merger.write(output)
            pending.unlink(missing_ok=True)
        return merger
