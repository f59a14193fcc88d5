"""Reading boards from a file or from text. The package's docstring lists the steps."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, SupportsIndex, TypeVar

from ferz.board.placement import Placement
from ferz.board.puzzle import Puzzle
from ferz.errors import InputError, warn
from ferz.files import Source, check_is_binary
from ferz.notation.document import Document
from ferz.notation.options import DEFAULT_OPTIONS, Purpose, ReadContext, ReadOptions
from ferz.notation.parsed import EmptyFileError, ParsedBoard, UnreadableError, board_from_error
from ferz.notation.shortcuts import AnswerBatch, plain_board
from ferz.notation.stated_rules import under_the_rules, with_stated_rules
from ferz.watch import Watch

T = TypeVar("T")


class FoundPuzzle(NamedTuple):
    """One of a file's puzzles. It has either a `puzzle` or a `reason`."""

    id: str | int
    """The `id` of its JSON object, or else the title above it, or else its number in the file, from 1."""
    line: int
    """The line where the puzzle begins."""
    puzzle: Puzzle | None
    reason: str = ""
    """Why the puzzle is unreadable."""


def read(
    path: Source,
    *,
    format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
    name: str | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """The puzzle in a file. `format`, `base`, `size` and `rules` settle what its content leaves open.

    Messages call the file `name`, if that is given.
    """
    return _read_one(
        path, name, ReadOptions(format, base, size, rules), Purpose.SOLVE, Watch(timeout=timeout)
    ).as_puzzle()


def read_placement(
    path: Source,
    *,
    format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
    as_answer: bool = False,
    name: str | None = None,
    timeout: float | None = None,
) -> Placement:
    """The board in a file, with any number of queens. The other arguments are those of `read`.

    With `as_answer` it is read as `check` reads one, so 2413 is a row of digits rather than a size.
    """
    purpose = Purpose.CHECK if as_answer else Purpose.SHOW
    return _read_one(path, name, ReadOptions(format, base, size, rules), purpose, Watch(timeout=timeout))


def parse(
    text: str,
    *,
    format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
) -> Puzzle:
    """The puzzle that `text` would give as a file.

    >>> parse("1Q2/4/4/4")
    Puzzle(4, queens=[(0, 1)])
    >>> parse("queen (1, 3)", base=0, size=4)
    Puzzle(4, queens=[(1, 3)])
    """
    if not isinstance(text, str):
        raise InputError(f"the text must be a str, not a {type(text).__name__}")
    return parse_text(text, ReadOptions(format, base, size, rules), Purpose.SOLVE).as_puzzle()


def puzzles_in(source: Source, name: str | None, watch: Watch, options: ReadOptions) -> Iterator[FoundPuzzle]:
    """Every puzzle of a file, lazily. One that is unreadable does not stop the rest.

    A file that cannot be opened, or that is not text, raises as it does for `read`.
    """
    with _open_document(source, name, watch) as document:
        for number, board in enumerate(parse_boards(document, options, Purpose.SOLVE), 1):
            id = number if board.id is None else board.id
            try:
                puzzle = board.placement.as_puzzle() if board.placement else None
            except InputError as error:
                yield FoundPuzzle(id, board.line, None, str(error))
            else:
                yield FoundPuzzle(id, board.line, puzzle, board.reason or "")
    _warn_of_assumptions(document)


def read_size(source: Source, name: str | None, watch: Watch) -> int:
    """The size in a file that holds no board."""
    return _read_one(source, name, ReadOptions("size"), Purpose.SOLVE, watch).n


@contextmanager
def reading_boards(
    source: Source, name: str | None, watch: Watch, options: ReadOptions, *, as_puzzles: bool = False
) -> Iterator[Iterator[Placement]]:
    """Give every board of a file, lazily. With `as_puzzles`, even a full board is read as `read` would read it."""
    with _open_document(source, name, watch) as document:
        yield parse_placements(document, options, Purpose.SOLVE if as_puzzles else Purpose.SHOW)
    _warn_of_assumptions(document)


def _read_one(source: Source, name: str | None, options: ReadOptions, purpose: Purpose, watch: Watch) -> Placement:
    return read_with_deadline(source, name, watch, lambda document: parse_one(document, options, purpose))


def read_with_deadline(
    source: Source, name: str | None, watch: Watch, use: Callable[[Document], T], *, is_long: bool = False
) -> T:
    """Open a file, and return what `use` makes of it. The deadline holds even while a pipe sends nothing.

    Work that `is_long` shows its progress, with or without a deadline.
    """

    def work() -> tuple[T, Document]:
        with _open_document(source, name, watch) as document:
            return use(document), document

    result, document = watch.run_in_thread(work) if is_long or watch.timeout is not None else work()
    _warn_of_assumptions(document)
    return result


def source_name(source: Source) -> str:
    """What messages call a file, whether it is given by its name or is open."""
    return os.fspath(source) if isinstance(source, str | PathLike) else str(getattr(source, "name", "the file"))


@contextmanager
def _open_document(source: Source, name: str | None, watch: Watch) -> Iterator[Document]:
    if not isinstance(source, str | PathLike):
        check_is_binary(source, "read")
    with Path(source).open("rb") if isinstance(source, str | PathLike) else nullcontext(source) as stream:
        yield Document.of_stream(stream, name or source_name(source), watch.check_deadline)


def _warn_of_assumptions(document: Document) -> None:
    for note in document.notes:
        warn(note)


def parse_text(text: str, options: ReadOptions, purpose: Purpose) -> Placement:
    """The only board in a text."""
    document = Document.of_text(text)
    board = parse_one(document, options, purpose)
    _warn_of_assumptions(document)
    return board


def parse_one(document: Document, options: ReadOptions = DEFAULT_OPTIONS, purpose: Purpose = Purpose.SHOW) -> Placement:
    """The only board in the document."""
    boards = list(islice(parse_placements(document, options, purpose), 2))
    if len(boards) != 1:
        found = "several boards; give one, or use `ferz check` on them" if boards else "no board"
        raise UnreadableError(None, f"the file holds {found}").in_file(document.name)
    return boards[0]


def parse_placements(
    document: Document, options: ReadOptions = DEFAULT_OPTIONS, purpose: Purpose = Purpose.CHECK
) -> Iterator[Placement]:
    """Every board in the document. The first that is unreadable raises `InputError`."""
    for board in parse_boards(document, options, purpose):
        if board.error:
            raise board.error.in_file(document.name)
        assert board.placement
        yield board.placement


def parse_boards(
    document: Document, options: ReadOptions = DEFAULT_OPTIONS, purpose: Purpose = Purpose.CHECK
) -> Iterator[ParsedBoard]:
    """Every board in the document, or the reason why it is unreadable. Reading goes on after one that is.

    Only a few thousand lines are in memory at a time, unless one board has more.
    """
    for found in parse_in_batches(document, options, purpose):
        yield from found.answers() if isinstance(found, AnswerBatch) else [found]


def parse_in_batches(document: Document, options: ReadOptions, purpose: Purpose) -> Iterator[ParsedBoard | AnswerBatch]:
    """Like `parse_boards`, except that a long list of plain columns comes in batches."""
    try:
        options = with_stated_rules(document, options)
    except UnreadableError as error:
        return iter([board_from_error(error.line or 1, error)])
    boards = _boards_in(ReadContext(document, options, purpose, options.size))
    return boards if options.rules is None else under_the_rules(boards, options.rules)


def _boards_in(context: ReadContext) -> Iterator[ParsedBoard | AnswerBatch]:
    if not context.document.head:
        yield board_from_error(1, EmptyFileError())
    elif board := plain_board(context):
        yield board
    else:
        from ferz.notation import layout  # the general reader is slow to load

        yield from layout.boards_in(context)
