"""Adding up the ledgers of a count's parts, and joining them into one."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, cast

from ferz.board.puzzle import Puzzle
from ferz.board.symmetry import check_has_symmetry
from ferz.cores import thread_count
from ferz.counting.ledger.claiming import locked_ledger
from ferz.counting.ledger.database import LedgerFormat
from ferz.counting.ledger.file import Ledger, read, read_header, write_merged
from ferz.counting.plan import WHOLE
from ferz.counting.symmetry import unique_from_total
from ferz.errors import InputError, LedgerError
from ferz.files import PathName, as_path, optional_path, pending_path, real_path
from ferz.output.destination import open_optional_output
from ferz.output.kinds import TEXT_KINDS, FileKind, kind_of
from ferz.watch import Listener, Watch
from ferz.wording import counted, first_few

_CONFLICTS_IN_FULL = 10
_BATCHES_NAMED = 50

# The states of a batch, from what the ledgers say of it.
_MISSING = 0
_SEEN_ONCE = 1
_COPIED = 2  # several have the record of one run
_CONFIRMED = 3  # several runs gave the same result
_IN_CONFLICT = 4

_NO_SPOTS = hash("")


@dataclass(frozen=True)
class Merged:
    """Several ledgers taken together. It prints as its `remarks`, and then its total if it has one."""

    puzzle: Puzzle
    total: int | None
    """None unless every batch is there, and none is in conflict."""
    confirmed: int
    """How many batches were computed more than once, with the same result."""
    copied: int
    """How many are in several ledgers as copies of one run."""
    missing: Sequence[int] = field(repr=False)
    conflicts: Mapping[int, Sequence[tuple[int, Path]]]
    """For each batch on which the ledgers disagree, its result in each that has it."""
    into: Path | None
    is_written: bool
    """Whether `into` holds the merged ledger. It is left as it was if it holds one side of a conflict."""

    @property
    def is_complete(self) -> bool:
        return self.total is not None

    @property
    def remarks(self) -> list[str]:
        """Sentences on overlaps, conflicts and gaps, and on how to finish."""
        remarks = list(self._findings())
        if not self.is_complete:
            remarks += self._advice()
        return remarks

    def __str__(self) -> str:
        return "\n".join([*self.remarks, str(self.total)] if self.is_complete else self.remarks)

    def as_json(self) -> dict[str, Any]:
        return {
            "n": self.puzzle.n,
            "total": self.total,
            "confirmed": self.confirmed,
            "copied": self.copied,
            "missing": list(self.missing),
            "conflicts": list(self.conflicts),
            "is_written": self.is_written,
        }

    def _findings(self) -> Iterator[str]:
        if self.confirmed:
            yield f"{counted(self.confirmed, 'batch')} confirmed: computed more than once, with the same result."
        if self.copied:
            yield f"{counted(self.copied, 'batch')} found as copies of one run: counted once, but not confirmed."
        for batch, sides in islice(self.conflicts.items(), _CONFLICTS_IN_FULL):
            results = ", ".join(f"{result} in {path}" for result, path in sides)
            if len({result for result, _ in sides}) == 1:
                results += ", but with different subtotals of its units"
            yield f"Conflict in batch {batch}: {results}."
        for batches, fault in (self.conflicts, "in conflict"), (self.missing, "missing"):
            if batches:
                yield f"{counted(len(batches), 'batch')} {fault}: {first_few(batches, len(batches), _BATCHES_NAMED)}."

    def _advice(self) -> Iterator[str]:
        board = self.puzzle.n if self.puzzle.is_plain else "PUZZLE"
        if self.is_written:
            steps = f"run `ferz count {board} --checkpoint {self.into}`"
        else:
            steps = f"merge with `-o FILE`, then run `ferz count {board} --checkpoint FILE`"
        if self.into and not self.is_written:
            yield f"{self.into} holds one side of a conflict, so it is left as it was."
        yield f"No total. To compute just those batches, {steps}."


def merge(
    ledgers: Iterable[PathName],
    *,
    into: PathName | None = None,
    unique: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Merged:
    """Add up the ledgers of a count's parts; with `unique`, up to rotation and reflection.

    `into` names one ledger to write for the whole job, which `count` can go on with. If its extension is that of
    JSON, a table or text, it gets the result instead.
    """
    is_just_one = isinstance(ledgers, str | PathLike) or not isinstance(ledgers, Iterable)
    sources = [as_path(each) for each in ([cast("PathName", ledgers)] if is_just_one else ledgers)]
    if not sources:
        raise InputError("there are no ledgers to merge")
    path = optional_path(into)
    threads = thread_count(threads)
    watch = Watch(progress, timeout=timeout)
    ledger = path if path and kind_of(path) is FileKind.PLAIN_TEXT and path.suffix.lower() != ".txt" else None
    with open_optional_output(None if ledger else path, TEXT_KINDS, None) as output:
        watch.begin("Merging")
        merged = _merge_into(ledger, sources, watch) if ledger else _Merger(sources, watch).result()
        if unique:
            check_has_symmetry(merged.puzzle)
        if unique and merged.total is not None:
            merged = replace(merged, total=unique_from_total(merged.puzzle.n, merged.total, threads, watch))
        if output:
            output.write_result(merged)
    return merged


def _merge_into(output: Path, sources: Sequence[Path], watch: Watch) -> Merged:
    """Write the merged ledger. One already at `output` is merged too, and kept if it has a side of a conflict."""
    with locked_ledger(output) as check_is_held:
        existing = read_header(output)
        if existing and existing.part != WHOLE:
            raise LedgerError(f"{output} is the ledger of a part; choose another file for the merged one")
        pending = pending_path(output)
        replaced = [path for path in (output, pending) if read_header(path)]
        merger = _Merger([*sources, *replaced], watch)
        if any(map(merger.has_conflict_in, replaced)):
            return merger.result(output)
        check_is_held()
        merger.write(output)
        pending.unlink(missing_ok=True)
        return merger.result(output, is_written=True)


class _Merger:
    """Compares the ledgers batch by batch. It keeps 25 bytes for each batch, and reads them again for anything more."""

    def __init__(self, sources: Sequence[Path], watch: Watch) -> None:
        pending = [path for path in map(pending_path, sources) if read_header(path)]
        self._sources = list({real_path(path): path for path in (*sources, *pending)}.values())
        self._watch = watch
        with read(self._sources[0]) as first:
            self._header = replace(first.header, part=WHOLE)
        self._states = bytearray(self._header.batches)
        self._results = array("q", [0]) * self._header.batches
        self._checksums = array("q", [0]) * self._header.batches
        self._spot_hashes = array("q", [_NO_SPOTS]) * self._header.batches
        self._formats: dict[Path, LedgerFormat] = {}
        for ledger in self._ledgers():
            self._formats[ledger.path] = ledger.format
            self._add(ledger)
        self._conflicts = self._find_conflicts()
        self._is_complete = _MISSING not in self._states and not self._conflicts

    def result(self, into: Path | None = None, *, is_written: bool = False) -> Merged:
        missing = array("q")
        if _MISSING in self._states:
            missing.extend(batch for batch, state in enumerate(self._states) if state == _MISSING)
        return Merged(
            puzzle=self._header.plan.job.puzzle,
            total=sum(self._results) if self._is_complete else None,
            confirmed=self._states.count(_CONFIRMED),
            copied=self._states.count(_COPIED),
            missing=missing,
            conflicts=self._conflicts,
            into=into,
            is_written=is_written,
        )

    def write(self, path: Path) -> None:
        """Write a ledger of the whole job. It leaves out the batches in conflict, so that resuming runs them again."""

        def is_settled(batch: int) -> bool:
            # A live run may have recorded a missing batch since the ledgers were compared.
            return self._states[batch] not in (_MISSING, _IN_CONFLICT)

        write_merged(path, self._header, self._formats, None if self._is_complete else is_settled)

    def has_conflict_in(self, path: Path) -> bool:
        """Whether the ledger at `path` holds one side of a conflict."""
        if not self._conflicts:
            return False
        with read(path) as ledger:
            return any(not self._conflicts.keys().isdisjoint(batches) for (batches,) in ledger.columns("batch"))

    def _ledgers(self) -> Iterator[Ledger]:
        for path in self._sources:
            with read(path) as ledger:
                self._check_same_job(ledger)
                yield ledger

    def _check_same_job(self, ledger: Ledger) -> None:
        theirs = ledger.header
        if theirs.plan.job.kind == "list":
            raise InputError(f"{ledger.path} is the ledger of a list; join the parts' output files, in order, instead")
        if replace(theirs, part=WHOLE) == self._header:
            return
        refusal = f"{ledger.path} belongs to another job ({theirs}) than {self._sources[0]}"
        if theirs.plan.job == self._header.plan.job:
            refusal += ": their plans cut the count into different batches, which cannot be added up"
            refusal += "; give every part the same --method"
        raise LedgerError(refusal)

    def _add(self, ledger: Ledger) -> None:
        for batches, results, spots, checksums in ledger.columns("batch", "result", "spots", "checksum"):
            self._watch.tick()
            spot_hashes = map(hash, spots)
            for batch, result, spot_hash, checksum in zip(batches, results, spot_hashes, checksums, strict=True):
                if self._states[batch] == _MISSING:
                    self._states[batch] = _SEEN_ONCE
                    self._results[batch] = result
                    self._spot_hashes[batch] = spot_hash
                    self._checksums[batch] = checksum
                else:
                    self._add_duplicate(batch, result, spot_hash, checksum)

    def _add_duplicate(self, batch: int, result: int, spot_hash: int, checksum: int) -> None:
        # A record of format 1 has no spots, and so disagrees with none.
        if self._spot_hashes[batch] == _NO_SPOTS:
            self._spot_hashes[batch] = spot_hash
        if result != self._results[batch] or spot_hash not in (self._spot_hashes[batch], _NO_SPOTS):
            self._states[batch] = _IN_CONFLICT
        elif self._states[batch] in (_SEEN_ONCE, _COPIED):
            # A checksum covers the times of its run, so it tells a second run from a copy.
            is_the_same_run = checksum == self._checksums[batch]
            self._states[batch] = _COPIED if is_the_same_run else _CONFIRMED

    def _find_conflicts(self) -> dict[int, list[tuple[int, Path]]]:
        """For each batch in conflict, list its result in each ledger that has it."""
        sides: dict[int, list[tuple[int, Path]]] = {}
        if _IN_CONFLICT not in self._states:
            return sides
        for ledger in self._ledgers():
            for batches, results in ledger.columns("batch", "result"):
                for batch, result in zip(batches, results, strict=True):
                    if self._states[batch] == _IN_CONFLICT:
                        sides.setdefault(batch, []).append((result, ledger.path))
        return sides
