"""What board is in this file, or in this text?"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

from ferz.board.placement import Placement
from ferz.board.puzzle import Puzzle
from ferz.errors import InputError, warn
from ferz.files import Source, check_is_binary
from ferz.notation.document import Document
from ferz.notation.hints import Hints, Purpose
from ferz.notation.reading import answers, one_board, placements
from ferz.watch import Watch

T = TypeVar("T")


class FoundPuzzle(NamedTuple):
    """One of a file's puzzles. It has either a `puzzle` or a `reason`."""

    id: str | int
    """The `id` of its JSON object, or else the title above it, or else its number in the file, from 1."""
    line: int
    """Where it begins."""
    puzzle: Puzzle | None
    reason: str = ""
    """Why it is unreadable."""


def read(
    path: Source,
    *,
    format: str | None = None,
    base: int | None = None,
    size: int | None = None,
    name: str | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """The puzzle in a file. `format`, `base` and `size` settle what its content leaves open.

    Messages call the file `name`, if that is given.
    """
    hints = Hints(format, base, size)
    return read_in_time(path, name, Watch(timeout=timeout), lambda document: _one_puzzle(document, hints))


def read_placement(
    path: Source,
    *,
    format: str | None = None,
    base: int | None = None,
    size: int | None = None,
    as_answer: bool = False,
    name: str | None = None,
    timeout: float | None = None,
) -> Placement:
    """The board in a file, with any number of queens. The other arguments are those of `read`.

    With `as_answer` it is read as `check` reads one, so 2413 is a row of digits rather than a size.
    """
    hints = Hints(format, base, size)
    purpose = Purpose.CHECK if as_answer else Purpose.SHOW
    return read_in_time(path, name, Watch(timeout=timeout), lambda document: one_board(document, hints, purpose))


def parse(text: str, *, format: str | None = None, base: int | None = None, size: int | None = None) -> Puzzle:
    """The puzzle that `text` would give as a file.

    >>> parse("1Q2/4/4/4")
    Puzzle(4, queens=[(0, 1)])
    >>> parse("queen (1, 3)", base=0, size=4)
    Puzzle(4, queens=[(1, 3)])
    """
    with document_of(text) as document:
        return _one_puzzle(document, Hints(format, base, size))


def _one_puzzle(document: Document, hints: Hints) -> Puzzle:
    return one_board(document, hints, Purpose.SOLVE).as_puzzle()


def puzzles_in(
    source: Source, name: str | None, watch: Watch, *, format: str | None, base: int | None, size: int | None
) -> Iterator[FoundPuzzle]:
    """Every puzzle of a file, lazily. One that is unreadable does not stop the rest.

    A file that cannot be opened, or that is not text, raises as it does for `read`.
    """
    hints = Hints(format, base, size)
    with opened(source, name, watch) as document:
        for number, answer in enumerate(answers(document, hints, Purpose.SOLVE), 1):
            id = number if answer.id is None else answer.id
            try:
                puzzle = answer.placement.as_puzzle() if answer.placement else None
            except InputError as error:
                yield FoundPuzzle(id, answer.line, None, str(error))
            else:
                yield FoundPuzzle(id, answer.line, puzzle, answer.reason or "")
    warn_of_assumptions(document)


def read_size(source: Source, name: str | None, watch: Watch) -> int:
    """The size in a file that holds no board."""
    return read_in_time(source, name, watch, lambda document: one_board(document, Hints("size"), Purpose.SOLVE).n)


@contextmanager
def reading_boards(
    source: Source,
    name: str | None,
    watch: Watch,
    *,
    format: str | None,
    base: int | None,
    size: int | None,
    as_puzzles: bool = False,
) -> Iterator[Iterator[Placement]]:
    """Give every board of a file, lazily. With `as_puzzles`, even a full board is read as `read` would read it."""
    hints = Hints(format, base, size)
    with opened(source, name, watch) as document:
        yield placements(document, hints, Purpose.SOLVE if as_puzzles else Purpose.SHOW)
    warn_of_assumptions(document)


def read_in_time(
    source: Source, name: str | None, watch: Watch, use: Callable[[Document], T], *, is_long: bool = False
) -> T:
    """What `use` makes of a file. The deadline holds even while a pipe sends nothing.

    Work that `is_long` shows its progress, with or without a deadline.
    """

    def work() -> tuple[T, Document]:
        with opened(source, name, watch) as document:
            return use(document), document

    result, document = watch.wait_for(work) if is_long or watch.timeout is not None else work()
    warn_of_assumptions(document)
    return result


@contextmanager
def opened(source: Source, name: str | None, watch: Watch) -> Iterator[Document]:
    if isinstance(source, str | PathLike):
        with Path(source).open("rb") as file:
            yield Document.of_stream(file, name or str(source), watch.check_deadline)
    else:
        check_is_binary(source, "read")
        yield Document.of_stream(source, name or str(getattr(source, "name", "the file")), watch.check_deadline)


@contextmanager
def document_of(text: str) -> Iterator[Document]:
    if not isinstance(text, str):
        raise InputError(f"the text must be a str, not a {type(text).__name__}")
    document = Document.of_text(text)
    yield document
    warn_of_assumptions(document)


def warn_of_assumptions(document: Document) -> None:
    for note in document.notes:
        warn(note)
