"""What each student handed in: finding the files in a class's folders, and the rows in its tables."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from pathlib import Path
from string import digits
from typing import IO, NamedTuple, cast

from ferz.board.puzzle import Puzzle
from ferz.errors import InputError
from ferz.files import Source, check_is_binary
from ferz.marking.table_reader import AnswerTable, TableRow, table_in
from ferz.notation.document import Document
from ferz.notation.options import Purpose, ReadOptions
from ferz.notation.parsed import UNDECODED, UnreadableError
from ferz.notation.read import parse_one, source_name
from ferz.notation.tokenizer import tokenize
from ferz.notation.tokens import TokenKind

_PUZZLE_CACHE_SIZE = 256
_ANSWER_KINDS = TokenKind.CELLS, TokenKind.NAMES, TokenKind.FEN, TokenKind.BAD


class _UndecodedNameError(InputError):
    """A student's name cannot be decoded, so no mark could say whose it is."""


class Submission(NamedTuple):
    """What one student handed in: a file, or a row of a table."""

    id: str
    document: Document | None
    """Its text, which must be read before the next submission is."""
    fault: str = ""
    """Why there is no text."""
    puzzle: Puzzle | None = None
    """The submission's own puzzle, if it has one."""
    line: int | None = None
    """The line of its row, if it is in a table."""
    is_whole_class: bool = False
    """Whether each of its answers may be another student's."""


class SubmittedFile(NamedTuple):
    name: str
    source: Path | IO[bytes]
    is_trusted: bool = False
    """Whether this is the only file, and so the teacher's. Only then are its ids and puzzles used as they stand."""
    fault: str = ""
    """Why a student has no file to mark."""


def submitted_files(
    given: Source | Iterable[Source], name: str | None, file_name: str | None
) -> Iterator[SubmittedFile]:
    """The files among some files and folders. An open file is called `name`, if that is given."""
    is_one = isinstance(given, str | PathLike) or hasattr(given, "read") or not isinstance(given, Iterable)
    sources = list(cast("Iterable[Source]", [given] if is_one else given))
    is_alone = len(sources) == 1
    for source in sources:
        if file_name is not None and not (isinstance(source, str | PathLike) and Path(source).is_dir()):
            raise InputError("--name picks a file in each student's folder, so give the folder that holds those")
        if not isinstance(source, str | PathLike):
            check_is_binary(source, "read")
            yield SubmittedFile(name or source_name(source), source, is_alone)
        elif Path(source).is_dir():
            yield from _files_in(Path(source), file_name)
        else:
            yield SubmittedFile(source_name(source), Path(source), is_alone)


def _files_in(folder: Path, file_name: str | None) -> Iterator[SubmittedFile]:
    """In order of name: every file or, with a `file_name`, that file of each student's folder."""
    for student in _visible_in(folder):
        paths = list(_files_at(student))
        if file_name is None:
            yield from (SubmittedFile(str(path), path) for path in paths)
            yield from [] if paths else [SubmittedFile(str(student), student, fault="the folder is empty")]
            continue
        ending = [part.casefold() for part in Path(file_name).parts]
        named = [path for path in paths if [part.casefold() for part in path.parts[-len(ending) :]] == ending]
        if len(named) == 1:
            yield SubmittedFile(str(student), named[0])
        else:
            found = f"there are {len(named)} files called" if named else "there is no"
            yield SubmittedFile(str(student), student, fault=f"{found} {file_name}")


def _files_at(path: Path) -> Iterator[Path]:
    """Every file under a path. A link or an unreadable folder counts as a file, so that it gets a mark."""
    try:
        inside = None if path.is_symlink() else _visible_in(path)
    except OSError:
        inside = None
    if inside is None:
        yield path
    for each in inside or []:
        yield from _files_at(each)


def _visible_in(folder: Path) -> list[Path]:
    """A folder's entries, without the hidden ones, which are the system's and no one's answer."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))


def submissions_in(
    file: SubmittedFile, options: ReadOptions, tick: Callable[[], object], *, are_lists: bool
) -> Iterator[Submission]:
    if file.fault:
        yield Submission(file.name, None, file.fault)
        return
    try:
        with file.source.open("rb") if isinstance(file.source, Path) else nullcontext(file.source) as stream:
            document = Document.of_stream(stream, file.name, tick)
            if table := table_in(document, options, needs_heading=are_lists or not file.is_trusted):
                yield from _table_submissions(file, table, options, tick)
            else:
                yield Submission(file.name, document, is_whole_class=file.is_trusted)
    except OSError as error:
        yield Submission(file.name, None, error.strerror or str(error))
    except UnreadableError as error:
        yield Submission(file.name, None, error.cause)
    except InputError as error:
        if file.is_trusted and isinstance(error, _UndecodedNameError):
            raise
        yield Submission(file.name, None, without_file_name(error, file.name))


def without_file_name(error: InputError, name: str) -> str:
    """An error's message, for a mark that already names the file."""
    return str(error).removeprefix(name).lstrip(",: ")


def _table_submissions(
    file: SubmittedFile, table: AnswerTable, options: ReadOptions, tick: Callable[[], object]
) -> Iterator[Submission]:
    name = file.name
    if any(token.text and token.kind in _ANSWER_KINDS for token in tokenize(table.above, options.size)):
        texts = dict(table.above)
        above = Document((texts.get(number, "") for number in range(1, max(texts) + 1)), name)
        yield Submission(name, above, is_whole_class=file.is_trusted)
    row = None
    for row in table.rows:
        tick()
        if UNDECODED in row.id:
            raise _UndecodedNameError(
                f'{name}, line {row.line}: this name is not in UTF-8; save the sheet as "CSV UTF-8"'
            )
        if not (file.is_trusted and row.id):
            row = row._replace(id=f"{name}, {row.id or f'line {row.line}'}")
        if not file.is_trusted:
            row = row._replace(puzzle="")
        yield _row_submission(row, options, tick)
    if row is None:
        yield Submission(name, None, "the table has no rows")


def _row_submission(row: TableRow, options: ReadOptions, tick: Callable[[], object]) -> Submission:
    if row.fault or not row.answer.strip():
        return Submission(row.id, None, row.fault or "there is no answer", line=row.line)
    try:
        puzzle = _puzzle_in(row.puzzle, replace(options, format=None, size=None)) if row.puzzle else None
        if options.base != 1 and _may_have_lost_a_zero(row.answer.strip(), puzzle.n if puzzle else options.size):
            raise InputError("a spreadsheet may have dropped a 0 before these digits; put spaces between them")
        return Submission(row.id, Document.of_text(row.answer, "its answer", tick), puzzle=puzzle, line=row.line)
    except InputError as error:
        return Submission(row.id, None, str(error), line=row.line)


def _may_have_lost_a_zero(answer: str, n: int | None) -> bool:
    return len(answer) + 1 == n and "".join(sorted(answer)) == digits[1:n]


@lru_cache(maxsize=_PUZZLE_CACHE_SIZE)
def _puzzle_in(text: str, options: ReadOptions) -> Puzzle:
    return parse_one(Document.of_text(text, "its puzzle cannot be read"), options, Purpose.SOLVE).as_puzzle()
