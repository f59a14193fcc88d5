"""Reading text as the tests of `ferz.notation` do."""

from io import BytesIO

from ferz.notation.document import Document
from ferz.notation.options import Purpose, ReadOptions
from ferz.notation.read import parse_boards, parse_one, parse_placements


def opened(text):
    return Document.of_stream(BytesIO(text if isinstance(text, bytes) else text.encode()), "file")


def puzzle_in(text, **options):
    return parse_one(opened(text), ReadOptions(**options), Purpose.SOLVE).as_puzzle()


def checked(text, **options):
    """Each answer's columns, from 1, top row first."""
    return [_columns(board) for board in parse_placements(opened(text), ReadOptions(**options))]


def outcomes(text, **options):
    """Each answer's line, with its columns or the reason why it is unreadable."""
    found = parse_boards(opened(text), ReadOptions(**options))
    return [(answer.line, answer.reason or _columns(answer.placement)) for answer in found]


def notes_on(text, purpose=Purpose.CHECK, **options):
    document = opened(text)
    list(parse_placements(document, ReadOptions(**options), purpose))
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
