"""What do the ledgers of a count's parts add up to?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, cast

from ferz.board.puzzle import Puzzle
from ferz.board.symmetry import check_has_symmetry
from ferz.cores import thread_count
from ferz.counting.ledger.merging import Merger, merge_into
from ferz.counting.symmetry import unique_from_total
from ferz.errors import InputError
from ferz.files import PathName, as_path, optional_path
from ferz.output.destination import open_optional_output
from ferz.output.kinds import TEXTS, Kind, kind_of
from ferz.watch import Listener, Watch
from ferz.wording import counted, first_few

_CONFLICTS_IN_FULL = 10
_BATCHES_NAMED = 50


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
    is_for_a_ledger = path is None or (kind_of(path) is Kind.USUAL and path.suffix.lower() != ".txt")
    with open_optional_output(None if is_for_a_ledger else path, TEXTS, None) as output:
        merged = _merge(sources, path if is_for_a_ledger else None, unique, threads, watch)
        if output:
            output.write_result(merged)
    return merged


def _merge(sources: list[Path], output: Path | None, unique: bool, threads: int, watch: Watch) -> Merged:
    watch.begin("Merging")
    merger = merge_into(output, sources, watch) if output else Merger(sources, watch)
    puzzle = merger.header.plan.job.puzzle
    total = merger.total
    if unique:
        check_has_symmetry(puzzle)
    if unique and total is not None:
        total = unique_from_total(puzzle.n, total, threads, watch)
    return Merged(
        puzzle=puzzle,
        total=total,
        confirmed=merger.confirmed,
        copied=merger.copied,
        missing=merger.missing,
        conflicts=merger.conflicts,
        into=output,
        is_written=merger.is_written,
    )
