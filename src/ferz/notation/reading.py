"""Read boards as people and programs write them. The package's own page lists the steps; this module joins them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ferz.board.placement import Placement
from ferz.notation.answer import Answer, EmptyFileError, UnreadableError, failed
from ferz.notation.blocks import Token
from ferz.notation.bulk import Batch, lone_answer, with_batches
from ferz.notation.context import Context
from ferz.notation.document import Document, Line
from ferz.notation.hints import NO_HINTS, Hints, Purpose
from ferz.notation.layout import Layout
from ferz.notation.objects import JsonObject, has_objects, with_objects
from ferz.notation.records import read_object
from ferz.notation.solvers.languages import reader_of_a_language
from ferz.notation.tokens.tokenizer import Tokenizer


def answers_in_bulk(document: Document, hints: Hints, purpose: Purpose) -> Iterator[Answer | Batch]:
    """As `answers`, except that a long list of plain columns comes in batches."""
    context = Context(document, hints, purpose, hints.size)
    try:
        if not document.head:
            raise EmptyFileError
        is_one_plain_line = len(document.head) == 1 and purpose is Purpose.CHECK and hints.format is None
        answer = lone_answer(document.head[0], hints) if is_one_plain_line else None
        yield from [answer] if answer else Layout(context).answers(_tokens(context))
    except UnreadableError as error:  # nothing after this can be read
        yield failed(error.line or 1, error)


def answers(document: Document, hints: Hints = NO_HINTS, purpose: Purpose = Purpose.CHECK) -> Iterator[Answer]:
    """Every board in the document, or the reason why it is unreadable. Reading goes on after one that is.

    Only a few thousand lines are in memory at a time, unless one board has more.
    """
    for found in answers_in_bulk(document, hints, purpose):
        yield from found.answers() if isinstance(found, Batch) else [found]


def placements(document: Document, hints: Hints = NO_HINTS, purpose: Purpose = Purpose.CHECK) -> Iterator[Placement]:
    """Every board in the document. The first that is unreadable raises `InputError`."""
    for answer in answers(document, hints, purpose):
        if answer.error:
            raise answer.error.in_file(document.name)
        assert answer.placement
        yield answer.placement


def one_board(document: Document, hints: Hints = NO_HINTS, purpose: Purpose = Purpose.SHOW) -> Placement:
    """The only board in the document."""
    boards = list(islice(placements(document, hints, purpose), 2))
    if len(boards) != 1:
        found = "several boards; give one, or use `ferz check` on them" if boards else "no board"
        raise UnreadableError(None, f"the file holds {found}").in_file(document.name)
    return boards[0]


def _tokens(context: Context) -> Iterator[Token]:
    document, hints = context.document, context.hints
    if hints.format in (None, "json", "minizinc") and has_objects(document):
        return _tokens_of(with_objects(document), context)
    if read_language := reader_of_a_language(context):
        return read_language(context)
    may_be_a_long_list = context.purpose is not Purpose.SOLVE and hints.format in (None, "json", "columns")
    return _tokens_of(with_batches(iter(document), hints) if may_be_a_long_list else document, context)


def _tokens_of(pieces: Iterable[Line | JsonObject | Batch], context: Context) -> Iterator[Token]:
    tokenizer = Tokenizer(context.size)
    for piece in pieces:
        if isinstance(piece, JsonObject):
            yield from read_object(piece, context)
        elif isinstance(piece, Batch):
            yield piece
        else:
            yield from tokenizer.take(*piece)
    yield from tokenizer.finish()
