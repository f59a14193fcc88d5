"""Adding up the ledgers of a count's parts, and joining them into one ledger or one table."""

import shlex
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import file_digest
from itertools import islice
from pathlib import Path
from typing import Any, SupportsIndex

from ferz.board.puzzle import Puzzle
from ferz.board.symmetry import check_has_symmetry
from ferz.counting.ledger.claiming import locked_ledger
from ferz.counting.ledger.comparison import Comparison, State, as_paths
from ferz.counting.ledger.file import read_header, write_merged
from ferz.counting.ledger.table import batch_rows
from ferz.counting.methods.symmetric import turn_of
from ferz.counting.plan import WHOLE, Job
from ferz.counting.runner import Runner
from ferz.counting.symmetry import unique_from_total
from ferz.errors import InputError, LedgerError
from ferz.files import PathName, optional_path, pending_path, real_path
from ferz.output.destination import Output, open_optional_output
from ferz.output.kinds import TABLE_KINDS, TEXT_KINDS, FileKind, kind_of
from ferz.watch import Listener, Watch
from ferz.wording import counted, first_few

_CONFLICTS_IN_FULL = 10
_BATCHES_NAMED = 50


@dataclass(frozen=True)
class Merged:
    """Several ledgers taken together. It prints as its `remarks`, and then its total if it has one."""

    _job: Job = field(repr=False)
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
    into: Path | None = None
    is_written: bool = False
    """Whether `into` holds the merged ledger, or the table of batches."""
    sha256: str | None = None
    """Of that table."""

    @property
    def is_complete(self) -> bool:
        return self.total is not None

    @property
    def remarks(self) -> list[str]:
        """Sentences on overlaps, conflicts and gaps, and on how to finish."""
        remarks = list(self._findings())
        if not self.is_complete:
            remarks += self._advice()
        if self.sha256:
            remarks.append(f"The SHA-256 of {self.into} is {self.sha256}.")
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
        rules = self.puzzle.rules
        command = f"ferz count {'PUZZLE' if self.puzzle._has_clues or rules.regions else self.puzzle.n}"
        if not rules.is_classic:
            command += f" --rules {rules}"
        if turn := turn_of(self._job):
            command += f" --symmetry {turn}"
        if self.is_written:
            steps = f"run `{command} --checkpoint {shlex.quote(str(self.into))}`"
        else:
            steps = f"merge with `-o FILE.ledger`, then run `{command} --checkpoint FILE.ledger`"
        if kind_of(self.into) in TABLE_KINDS:
            yield f"{self.into} is not written, since its subtotals would not add up to the count."
        elif self.into and not self.is_written:
            yield f"{self.into} holds one side of a conflict, so it is left as it was."
        yield f"No total. To compute just those batches, {steps}."


def merge(
    ledgers: Iterable[PathName],
    *,
    into: PathName | None = None,
    unique: bool = False,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Merged:
    """Add up the ledgers of a count's parts; with `unique`, up to rotation and reflection.

    `into` names one ledger to write for the whole job, which `count` can go on with. If its extension is that of a
    table, it gets a row for each batch instead; and if it is that of JSON or text, the result.
    """
    sources = as_paths(ledgers)
    path = optional_path(into)
    runner = Runner(Watch(progress, timeout=timeout), threads, autosave=True)
    ledger = path if path and kind_of(path) is FileKind.PLAIN_TEXT and path.suffix.lower() != ".txt" else None
    with runner.watch as watch, open_optional_output(None if ledger else path, TEXT_KINDS, None) as output:
        watch.begin("Merging")
        comparison, merged = _merge_into(ledger, sources, unique, watch) if ledger else _compare(sources, unique, watch)
        if merged.total is not None:
            runner.check_total(merged._job, merged.total)
        if merged.total is not None and unique:
            merged = replace(merged, total=unique_from_total(merged._job, merged.total, runner))
        if output and output.kind in TABLE_KINDS:
            return _write_table(output, comparison, merged, watch)
        if output:
            output.write_result(merged)
    return merged


def _compare(sources: Sequence[Path], unique: bool, watch: Watch) -> tuple[Comparison, Merged]:
    comparison = Comparison(sources, watch)
    job = comparison.header.plan.job
    if job.kind == "list":
        raise InputError(f"{sources[0]} is the ledger of a list; join the parts' output files, in order, instead")
    if unique:
        check_has_symmetry(job.puzzle)
    return comparison, Merged(
        job,
        puzzle=job.puzzle,
        total=None if comparison.number_lacking else comparison.subtotal,
        confirmed=comparison.count(State.CONFIRMED, State.CONFIRMED_ELSEWHERE),
        copied=comparison.count(State.COPIED),
        missing=array("q", comparison.batches(State.MISSING)),
        conflicts=comparison.conflicts(),
    )


def _merge_into(output: Path, sources: Sequence[Path], unique: bool, watch: Watch) -> tuple[Comparison, Merged]:
    """Write the merged ledger. One already at `output` is merged too, and kept if it has a side of a conflict."""
    with locked_ledger(output, watch) as check_is_held:
        existing = read_header(output, watch)
        if existing and existing.part != WHOLE:
            raise LedgerError(f"{output} is the ledger of a part; choose another file for the merged one")
        pending = pending_path(output)
        replaced = [path for path in (output, pending) if read_header(path, watch)]
        comparison, merged = _compare([*sources, *replaced], unique, watch)
        in_conflict = {path for sides in merged.conflicts.values() for _, path in sides}
        if not set(map(real_path, in_conflict)).isdisjoint(map(real_path, replaced)):
            return comparison, replace(merged, into=output)
        check_is_held()
        # Resuming runs the batches in conflict again. A live run may have recorded a missing one since it was read.
        write_merged(output, comparison.header, comparison.headers, comparison.lacking(), watch)
        pending.unlink(missing_ok=True)
        return comparison, replace(merged, into=output, is_written=True)


def _write_table(output: Output, comparison: Comparison, merged: Merged, watch: Watch) -> Merged:
    path = output.path
    if path is None or not merged.is_complete:
        return replace(merged, into=path)
    watch.begin(f"Writing {path.name}")
    output.write_result(merged, batch_rows(comparison, watch))
    with path.open("rb") as file:
        return replace(merged, into=path, is_written=True, sha256=file_digest(file, "sha256").hexdigest())
