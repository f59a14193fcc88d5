"""Listing every solution: as values, as arrays, or in a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from ferz import pictures
from ferz.board.puzzle import Puzzle, as_puzzle, non_negative
from ferz.board.solution import Solution
from ferz.board.symmetry import check_has_symmetry
from ferz.counting.listing.listing import Listing
from ferz.counting.methods.symmetric import SymmetricListPlan
from ferz.counting.plan import WHOLE, Job, checked_part
from ferz.counting.runner import Runner
from ferz.errors import InputError
from ferz.files import PathName, optional_path
from ferz.output.destination import Destination, Output, open_output, path_of
from ferz.output.kinds import PICTURE_KINDS, TEXT_KINDS, choose_kind, format_for
from ferz.watch import Listener, Watch
from ferz.wording import counted

if TYPE_CHECKING:
    from numpy.typing import NDArray


def solutions(
    n: SupportsIndex | Puzzle,
    *,
    unique: bool = False,
    symmetry: str | None = None,
    threads: SupportsIndex | None = None,
    part: tuple[SupportsIndex, SupportsIndex] | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Iterator[Solution]:
    """Every solution, lazily, in lexicographic order. With `unique`, the least of each symmetry class.

    With a `symmetry`, "half-turn" or "quarter-turn", only the solutions of that kind are searched for. The `timeout`
    runs from this call.

    >>> list(solutions(4))
    [Solution([1, 3, 0, 2]), Solution([2, 0, 3, 1])]
    """
    puzzle = as_puzzle(n)
    watch = Watch(progress, timeout=timeout)
    found = new_listing(puzzle, watch, unique=unique, symmetry=symmetry, threads=threads, part=part).solutions()
    return (solution._solving(puzzle) for solution in found) if puzzle.queens or not puzzle.rules.is_classic else found


def solution_blocks(
    n: SupportsIndex | Puzzle,
    *,
    unique: bool = False,
    symmetry: str | None = None,
    threads: SupportsIndex | None = None,
    part: tuple[SupportsIndex, SupportsIndex] | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> "Iterator[NDArray[Any]]":
    """What `solutions` gives, as NumPy arrays with a row for each solution.

    >>> sum(len(block) for block in solution_blocks(8))
    92
    """
    watch = Watch(progress, timeout=timeout)
    return new_listing(as_puzzle(n), watch, unique=unique, symmetry=symmetry, threads=threads, part=part).blocks()


def write_solutions(
    n: SupportsIndex | Puzzle,
    path: Destination,
    *,
    format: str | None = None,
    unique: bool = False,
    symmetry: str | None = None,
    limit: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    part: tuple[SupportsIndex, SupportsIndex] | None = None,
    checkpoint: PathName | None = None,
    width: SupportsIndex | None = None,
    colour: bool = False,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """Write the solutions as `ferz list` does, and return how many they are.

    The file's extension chooses JSON, a table or a sheet of boards. Any other file gets the `format`, or columns.
    """
    puzzle = as_puzzle(n)
    ledger = optional_path(checkpoint)
    with Watch(progress, timeout=timeout) as watch:
        listing = new_listing(
            puzzle, watch, unique=unique, symmetry=symmetry, limit=limit, threads=threads, part=part, checkpoint=ledger
        )
        write_list(listing, puzzle, path, ledger, format, width=width, colour=colour)
    return listing.listed


def write_list(
    listing: Listing,
    puzzle: Puzzle,
    destination: Destination,
    checkpoint: Path | None,
    format: str | None = None,
    *,
    usual: str | None = None,
    width: SupportsIndex | None = None,
    colour: bool = False,
) -> None:
    """The format `usual` is for a file whose name asks for none."""
    path = path_of(destination)
    kind = choose_kind(path, (*TEXT_KINDS, *PICTURE_KINDS), format)
    chosen_format = format_for(kind, format or usual, puzzle, width=width, colour=colour)
    if checkpoint:
        if path is None or kind in PICTURE_KINDS:
            raise InputError("--checkpoint needs a text file, given by its name, to go on with: add -o FILE.txt")
        from ferz.counting.listing.resuming import write_resumably  # imported late: it loads SQLite

        write_resumably(listing, chosen_format, path, checkpoint)
        return
    with open_output(destination, (*TEXT_KINDS, *PICTURE_KINDS)) as output:
        if kind in PICTURE_KINDS:
            _draw_sheet(listing, puzzle, output)
            return
        if output.path:
            listing.check_room(chosen_format, output.path)
        with output.writing() as write:
            listing.write(chosen_format, write)


def new_listing(
    puzzle: Puzzle,
    watch: Watch,
    *,
    unique: bool = False,
    symmetry: str | None = None,
    limit: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    part: tuple[SupportsIndex, SupportsIndex] | None = None,
    checkpoint: Path | None = None,
) -> Listing:
    """A list that is ready to run. Bad options are refused here, before anything is written."""
    if unique:
        check_has_symmetry(puzzle)
    most = None if limit is None else non_negative(limit, "the limit")
    job = Job("list", puzzle, bool(unique))
    share = checked_part(part)
    if symmetry is None:
        plan = Runner(watch, checkpoint=checkpoint).plan_for(job)
    elif checkpoint:
        raise InputError("a list of symmetric solutions takes no checkpoint; --part splits a long one")
    else:
        plan = SymmetricListPlan.of(puzzle, symmetry, unique=job.unique)
    listing = Listing(plan, share, most, threads, watch)
    if job.remainder.unsolvable_reason and not puzzle.is_plain:
        watch.note(f"No solution: {job.remainder.unsolvable_reason}.")
    return listing


def _draw_sheet(listing: Listing, puzzle: Puzzle, output: Output) -> None:
    most = pictures.sheet.max_boards(puzzle.n)
    if listing.limit is None or listing.limit > most:
        listing.limit = most + 1  # enough to know that they are too many
    found = list(listing.solutions())
    if len(found) > most:
        raise InputError(f"a sheet holds {most} boards of this size; add --limit {most}, or write text")
    output.draw(pictures.sheet.sheet(found, puzzle, _title(listing, puzzle)))


def _title(listing: Listing, puzzle: Puzzle) -> str:
    """A sheet's title says whatever keeps it from being all the solutions of an empty board."""
    plan = listing.plan
    title = f"{counted(listing.listed, 'solution')} {pictures.sheet.subject(puzzle)}"
    if listing.listed == listing.limit:
        title = f"The first {title.removeprefix('1 ')}"
    if isinstance(plan, SymmetricListPlan):
        title += f" with {plan.turn} symmetry"
    if plan.job.unique:
        title += ", up to rotation and reflection"
    if listing.part != WHOLE:
        title += f", in part {listing.part.number} of {listing.part.parts}"
    return title
