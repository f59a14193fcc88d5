"""Taking several ledgers of one job together, batch by batch."""

import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum
from itertools import chain, compress
from operator import sub
from os import PathLike
from pathlib import Path
from typing import cast

from ferz.counting.ledger.database import BlankError
from ferz.counting.ledger.file import Ledger, read
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import Columns
from ferz.counting.origin import are_other_machines
from ferz.counting.plan import WHOLE
from ferz.errors import InputError, LedgerError
from ferz.files import PathName, as_path, pending_path, real_path
from ferz.watch import Watch

_FIELDS = "batch", "result", "spots", "checksum", "host", "busy_us", "wall_us", "finished_us"
_NO_SPOTS = hash("")


class State(IntEnum):
    """What the ledgers say of a batch. A further record can only move it down this list."""

    MISSING = 0
    SEEN_ONCE = 1
    COPIED = 2  # several have the record of one run
    CONFIRMED = 3  # several runs gave the same result
    CONFIRMED_ELSEWHERE = 4  # and not all on one machine
    IN_CONFLICT = 5


_UNSETTLED = frozenset({State.MISSING, State.IN_CONFLICT})


def as_paths(ledgers: PathName | Iterable[PathName]) -> list[Path]:
    is_just_one = isinstance(ledgers, str | PathLike) or not isinstance(ledgers, Iterable)
    paths = [as_path(each) for each in ([cast("PathName", ledgers)] if is_just_one else cast("list[Path]", ledgers))]
    if not paths:
        raise InputError("there are no ledgers to read")
    return paths


class Comparison:
    """Reads some ledgers and their pending files, and checks every checksum. It keeps about 50 bytes for each batch."""

    def __init__(self, sources: Sequence[Path], watch: Watch) -> None:
        self.headers: dict[Path, Header] = {}
        """Of each file that holds a job. A run that was killed as it began may have left one that does not."""
        self.busy_us = 0
        self.started_us = array("q")
        self.finished_us = array("q")
        """With `started_us`, the stretch of its run's time that each record accounts for."""
        self._watch = watch
        # Records move from a pending file to its ledger, so reading them in that order misses none.
        files = [(path, path is not source) for source in sources for path in (pending_path(source), source)]
        for path, is_pending in {real_path(path): (path, is_pending) for path, is_pending in files}.values():
            try:
                with suppress(BlankError), read(path, self._watch) as ledger:
                    self._add(ledger)
            except LedgerError:
                if path.exists() or not is_pending:
                    raise
                self.headers.pop(path, None)
        if not self.headers:
            raise BlankError(sources[0])

    @property
    def subtotal(self) -> int:
        """Of the batches that are settled."""
        return sum(self._results)

    @property
    def number_lacking(self) -> int:
        return self.count(*_UNSETTLED)

    def count(self, *states: State) -> int:
        return sum(map(self.states.count, states))

    def batches(self, *states: State) -> Iterator[int]:
        return compress(range(len(self.states)), map(set(states).__contains__, self.states))

    def lacking(self) -> Iterator[int]:
        return self.batches(*_UNSETTLED)

    def is_settled(self, batch: int) -> bool:
        return self.states[batch] not in _UNSETTLED

    def conflicts(self) -> dict[int, list[tuple[int, Path]]]:
        """For each batch in conflict, its result in each ledger that has it."""
        sides: dict[int, list[tuple[int, Path]]] = {}
        for path in self.headers if self.count(State.IN_CONFLICT) else ():
            with read(path, self._watch) as ledger:
                for batches, results in _every_record(ledger, "batch", "result"):
                    for batch, result in zip(batches, results, strict=True):
                        if self.states[batch] == State.IN_CONFLICT:
                            sides.setdefault(batch, []).append((result, path))
        return sides

    def _start(self, header: Header) -> None:
        self.first_header = header
        self.header = replace(header, part=WHOLE)
        self.states = bytearray(header.batches)
        # Of the first record of each batch.
        self._results = array("q", [0]) * header.batches
        self._checksums = array("q", [0]) * header.batches
        self._spot_hashes = array("q", [_NO_SPOTS]) * header.batches
        self._hosts = [""] * header.batches

    def _add(self, ledger: Ledger) -> None:
        if not self.headers:
            self._start(ledger.header)
        self._check_same_job(ledger)
        self.headers[ledger.path] = ledger.header
        for *columns, wall_us, finished_us in _every_record(ledger, *_FIELDS):
            self._watch.tick()
            self.started_us.extend(map(sub, finished_us, wall_us))
            self.finished_us.extend(finished_us)
            for batch, result, spots, checksum, host, busy_us in zip(*columns, strict=True):
                if self.states[batch]:
                    self._add_another(batch, result, hash(spots), checksum, host)
                    continue
                self.states[batch] = State.SEEN_ONCE
                self._results[batch] = result
                self._spot_hashes[batch] = hash(spots)
                self._checksums[batch] = checksum
                self._hosts[batch] = sys.intern(host)
                self.busy_us += busy_us

    def _add_another(self, batch: int, result: int, spot_hash: int, checksum: int, host: str) -> None:
        # A record of format 1 has no spots, and so disagrees with none.
        if self._spot_hashes[batch] == _NO_SPOTS:
            self._spot_hashes[batch] = spot_hash
        if result != self._results[batch] or spot_hash not in (self._spot_hashes[batch], _NO_SPOTS):
            state = State.IN_CONFLICT
            self._results[batch] = 0
        elif checksum == self._checksums[batch]:  # it covers the times of its run, so this is no second run
            state = State.COPIED
        elif are_other_machines(host, self._hosts[batch]):
            state = State.CONFIRMED_ELSEWHERE
        else:
            state = State.CONFIRMED
        self.states[batch] = max(self.states[batch], state)

    def _check_same_job(self, ledger: Ledger) -> None:
        theirs = ledger.header
        if replace(theirs, part=WHOLE) == self.header:
            return
        refusal = f"{ledger.path} belongs to another job ({theirs}) than {next(iter(self.headers))}"
        if theirs.plan.job == self.header.plan.job and theirs.plan != self.header.plan:
            refusal += ": their plans cut the count into different batches, which cannot be added up"
            refusal += "; give every part the same --method"
        raise LedgerError(refusal)


def _every_record(ledger: Ledger, *fields: str) -> Iterator[Columns]:
    return chain(ledger.columns(*fields), ledger.confirmations(*fields))
