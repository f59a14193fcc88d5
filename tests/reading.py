"""Reading text as the tests of `ferz.notation` do."""

from io import BytesIO

from ferz.notation.document import Document
from ferz.notation.hints import Hints, Purpose
from ferz.notation.reading import answers, one_board, placements


def opened(text):
    return Document.of_stream(BytesIO(text if isinstance(text, bytes) else text.encode()), "file")


def puzzle_in(text, **hints):
    return one_board(opened(text), Hints(**hints), Purpose.SOLVE).as_puzzle()


def checked(text, **hints):
    """Each answer's columns, from 1, top row first."""
    return [_columns(board) for board in placements(opened(text), Hints(**hints))]


def outcomes(text, **hints):
    """Each answer's line, with its columns or the reason why it is unreadable."""
    found = answers(opened(text), Hints(**hints))
    return [(answer.line, answer.reason or _columns(answer.placement)) for answer in found]


def notes_on(text, purpose=Purpose.CHECK, **hints):
    document = opened(text)
    list(placements(document, Hints(**hints), purpose))
    return " ".join(document.notes)


def _columns(board):
    return [col + 1 for _, col in sorted(board.queens)]


def resaved(text):
    """The same file as other editors would save it."""
    yield text.encode()
    yield ("\n \n" + (text if '{"' in text else text.upper()).replace("\n", "\n\n")).encode()
    yield ("My puzzle, week 3\n\n" + text).replace("\n", "\r\n").encode("utf-8-sig")
    yield text.replace("\n", "\r").encode()
    yield ("Размер задачи\n" + text).encode("cp1251" if text.isascii() else "utf-8")
    for encoding in "utf-16-le", "utf-16-be":
        yield f"\ufeff{text}\r\n".encode(encoding)
