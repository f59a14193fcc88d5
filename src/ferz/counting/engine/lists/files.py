"""Writing a list to a file, with or without a checkpoint."""

import os
import shutil
from contextlib import closing
from dataclasses import replace
from io import FileIO
from pathlib import Path

from ferz.board.published import expected_solutions
from ferz.counting.engine.lists.listing import Listing
from ferz.counting.engine.lists.recording import Recorder, check_unchanged
from ferz.counting.ledger.claiming import ClaimedLedger, claim
from ferz.counting.ledger.file import header_in
from ferz.counting.ledger.header import Header
from ferz.errors import InputError, LedgerError
from ferz.files import (
    check_is_apart_from,
    check_is_no_ledger,
    check_writable,
    drafting,
    is_special,
    real_path,
    resumable_draft,
    sync_folder,
)
from ferz.notation.formats import Format
from ferz.output.destination import Output, reserved
from ferz.wording import file_size

_SOLUTIONS_A_CLASS = 8  # but for the few symmetric ones
_LEDGER_FORMAT_OF_LISTS_IN_PLACE = 1  # ferz 1.0.0 wrote that format, and had no draft for `list`


def write_whole(listing: Listing, format: Format, output: Output) -> None:
    if output.path:
        _check_room(listing, format, output.path)
    with output.writing() as write:
        listing.write(format, write)


def write_resumably(listing: Listing, format: Format, path: Path, checkpoint: Path) -> None:
    """The list grows in a draft beside `path`, which replaces it at the end."""
    if is_special(path):
        raise InputError(f"with a checkpoint, the output must be an ordinary file of its own, and {path} is not")
    draft = resumable_draft(path)
    for file in path, draft:
        check_is_apart_from(checkpoint, file)
        check_is_no_ledger(file)
    header = Header.of(listing.plan, listing.part, format.name, listing.limit)
    with reserved(path):
        if begun := header_in(checkpoint):
            _check_same_format(begun, header, checkpoint)
        else:
            _check_can_begin(listing, format, path)
        with claim(checkpoint, header) as ledger:
            _resume(listing, format, path, ledger)


def _check_same_format(begun: Header, header: Header, checkpoint: Path) -> None:
    if begun != header and replace(begun, format=header.format) == header:
        problem = f"the list in {checkpoint} was begun in the format {begun.format}, not {header.format}"
        raise LedgerError(f"{problem}; ask for that format, and rename the list's file if its extension contradicts it")


def _check_can_begin(listing: Listing, format: Format, path: Path) -> None:
    draft = resumable_draft(path)
    if os.path.lexists(draft):
        raise _in_the_way(draft)
    check_writable(path)
    _check_room(listing, format, path)


def _check_begins_as(listing: Listing, format: Format, draft: Path) -> None:
    """A run that died before its first save leaves a draft which no record vouches for."""
    just_the_first = Listing(listing.plan, listing.part, limit=1, threads=1, watch=listing.watch.step())
    first = next(just_the_first.solutions(), None)
    due = (format.closing(0) if first is None else format.above(1) + "".join(format.text(first))).encode()
    with draft.open("rb") as file:
        found = file.read(max(1, len(due))).rstrip(b"\0")  # a power cut may leave zeros
    if not due.startswith(found):
        raise _in_the_way(draft)


def _in_the_way(draft: Path) -> InputError:
    return InputError(f"{draft} is in the way, and may be another run's list; finish that run, or delete the file")


def _resume(listing: Listing, format: Format, path: Path, ledger: ClaimedLedger) -> None:
    draft = resumable_draft(path)
    size = _catch_up(listing, ledger)
    is_finished = listing.batches_done > 0 and listing.is_over
    if is_finished and not draft.exists():
        check_unchanged(path, size, ledger, listing.watch, is_finished=True)
        return
    if listing.batches_done:
        is_in_place = ledger.format.number == _LEDGER_FORMAT_OF_LISTS_IN_PLACE and not draft.exists()
        check_unchanged(path if is_in_place else draft, size, ledger, listing.watch, is_finished=is_finished)
        if is_in_place:
            real_path(path).rename(draft)
    elif draft.exists() and draft.stat().st_size:
        _check_begins_as(listing, format, draft)
    with drafting(path, resumable=True):
        if not is_finished:
            _go_on(listing, format, draft, size, ledger)


def _check_room(listing: Listing, format: Format, path: Path) -> None:
    job = listing.plan.job
    folder = real_path(path).parent
    if not job.puzzle.is_plain or is_special(path) or not folder.is_dir():
        return
    n = job.puzzle.n
    solutions = expected_solutions(n) // listing.part.parts
    if job.unique:
        solutions //= _SOLUTIONS_A_CLASS
    if listing.limit is not None:
        solutions = min(solutions, listing.limit)
    heading = f"{format.label}{solutions}\n" if format.label else ""
    one_solution = "".join([format.gap, heading, *format.text(range(n))])
    needed = solutions * len(one_solution)
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(
            f"{path} would take about {file_size(needed)}, and its disk has {file_size(free)} free; "
            f"`ferz count {n}` gives the number of solutions, and `ferz list {n} --limit 100` the first few"
        )


def _catch_up(listing: Listing, ledger: ClaimedLedger) -> int:
    """Move the listing past the recorded batches, and return the size of their text."""
    size = 0
    for record in ledger.records():
        due = listing.batches[listing.batches_done]
        if record.batch != due:
            raise LedgerError(f"{ledger.path} is damaged: it lacks batch {due}")
        listing.batches_done += 1
        listing.listed += record.result
        size += record.size
    return size


def _go_on(listing: Listing, format: Format, path: Path, size: int, ledger: ClaimedLedger) -> None:
    if listing.batches_done:
        listing.watch.note(f"Going on after {listing.listed:,} solutions.")
    check_is_no_ledger(path)  # where names ignore case, the run's own shows only now that it is made
    with FileIO(path, "r+" if listing.batches_done else "w") as file:
        listing.watch.checkpoint = ledger.path
        sync_folder(real_path(path).parent)
        file.truncate(size)  # whatever came after the last recorded batch may be torn
        file.seek(size)
        with closing(Recorder(file, ledger)) as recorder:
            listing.write(format, recorder.write, ledger, recorder.written)
