"""What each person handed in: a file, or a row of a table."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from string import digits
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.errors import InputError
from ferz.marking.folders import File
from ferz.marking.tables import Row, Table, table_in
from ferz.notation.answer import UNDECODED, UnreadableError
from ferz.notation.document import Document
from ferz.notation.hints import Hints, Purpose
from ferz.notation.reading import one_board
from ferz.notation.tokens.entry import Kind
from ferz.notation.tokens.tokenizer import entries

_PUZZLES_KEPT = 256
_KINDS_OF_AN_ANSWER = Kind.CELLS, Kind.NAMES, Kind.FEN, Kind.BAD


class _LostNameError(InputError):
    """A student's name cannot be decoded, so no mark could say whose it is."""


class Submission(NamedTuple):
    id: str
    document: Document | None
    """Its text, which must be read before the next submission is."""
    fault: str = ""
    """Why there is no text."""
    puzzle: Puzzle | None = None
    """Its own, if it has one."""
    line: int | None = None
    """Of its row, if it is in a table."""
    is_a_class: bool = False
    """Whether each of its answers may be another student's."""


def submissions_in(file: File, hints: Hints, tick: Callable[[], object], *, are_lists: bool) -> Iterator[Submission]:
    if file.fault:
        yield Submission(file.name, None, file.fault)
        return
    try:
        with file.source.open("rb") if isinstance(file.source, Path) else nullcontext(file.source) as stream:
            document = Document.of_stream(stream, file.name, tick)
            if table := table_in(document, hints, needs_heading=are_lists or not file.is_the_teachers):
                yield from _of_a_table(file, table, hints, tick)
            else:
                yield Submission(file.name, document, is_a_class=file.is_the_teachers)
    except OSError as error:
        yield Submission(file.name, None, error.strerror or str(error))
    except UnreadableError as error:
        yield Submission(file.name, None, error.cause)
    except InputError as error:
        if file.is_the_teachers and isinstance(error, _LostNameError):
            raise
        yield Submission(file.name, None, str(error).removeprefix(file.name).lstrip(",: "))


def _of_a_table(file: File, table: Table, hints: Hints, tick: Callable[[], object]) -> Iterator[Submission]:
    name = file.name
    if any(entry.text and entry.kind in _KINDS_OF_AN_ANSWER for entry in entries(table.above, hints.size)):
        texts = dict(table.above)
        above = Document((texts.get(number, "") for number in range(1, max(texts) + 1)), name)
        yield Submission(name, above, is_a_class=file.is_the_teachers)
    row = None
    for row in table.rows:
        tick()
        if UNDECODED in row.id:
            raise _LostNameError(f'{name}, line {row.line}: this name is not in UTF-8; save the sheet as "CSV UTF-8"')
        if not (file.is_the_teachers and row.id):
            row = row._replace(id=f"{name}, {row.id or f'line {row.line}'}")
        if not file.is_the_teachers:
            row = row._replace(puzzle="")
        yield _of_a_row(row, hints, tick)
    if row is None:
        yield Submission(name, None, "the table has no rows")


def _of_a_row(row: Row, hints: Hints, tick: Callable[[], object]) -> Submission:
    if row.fault or not row.answer.strip():
        return Submission(row.id, None, row.fault or "there is no answer", line=row.line)
    try:
        puzzle = _puzzle_in(row.puzzle, replace(hints, format=None, size=None)) if row.puzzle else None
        if hints.base != 1 and _may_have_lost_a_zero(row.answer.strip(), puzzle.n if puzzle else hints.size):
            raise InputError("a spreadsheet may have dropped a 0 before these digits; put spaces between them")
        return Submission(row.id, Document.of_text(row.answer, "its answer", tick), puzzle=puzzle, line=row.line)
    except InputError as error:
        return Submission(row.id, None, str(error), line=row.line)


def _may_have_lost_a_zero(answer: str, n: int | None) -> bool:
    return len(answer) + 1 == n and "".join(sorted(answer)) == digits[1:n]


@lru_cache(maxsize=_PUZZLES_KEPT)
def _puzzle_in(text: str, hints: Hints) -> Puzzle:
    return one_board(Document.of_text(text, "its puzzle cannot be read"), hints, Purpose.SOLVE).as_puzzle()
