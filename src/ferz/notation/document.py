"""A user's file as numbered lines. A byte order mark names its encoding, and without one that is UTF-8."""

import io
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Self

from ferz.notation.parsed import UnreadableError

MAX_LINE_LENGTH = 1_500_000_000
"""Enough characters for a solution of the largest board, in any one-line format but FEN."""
HEAD_LINES = 200
"""A file's head is enough to tell its language, and little enough to keep."""

_HEAD_CHARACTERS = 1 << 22
_BYTES_PER_READ = 1 << 18
_LINES_PER_TICK = 64
_OFFICE_SIGNATURES = "PK\x03\x04", "{\\rtf", "%PDF"  # of ZIP, such as .docx and .xlsx, RTF and PDF

NumberedLine = tuple[int, str]
"""A line's number, from 1, and its text, which is more than spaces."""


def _no_deadline() -> None:
    pass


class Document:
    """A file's lines, which can be iterated once. `head` has the first few, for deciding how to read them all."""

    def __init__(self, texts: Iterable[str], name: str, tick: Callable[[], object] = _no_deadline) -> None:
        self.name = name
        self.tick = tick
        """Called during long work. It raises when the time is up."""
        self.notes: list[str] = []
        """What the user should be told about how the file was read."""
        self.wrong_total: int | None = None
        """The total that the file states, if that is not its number of boards. It is set once all are read."""
        self._rest: Iterator[NumberedLine] = self._lines(texts)
        try:
            self.head = _take_head(self._rest)
        except UnreadableError as error:
            raise error.in_file(name) from None

    @classmethod
    def of_stream(cls, stream: IO[bytes], name: str, tick: Callable[[], object] = _no_deadline) -> Self:
        import webencodings  # imported late: a typed placement does not need it

        texts, _ = webencodings.iter_decode(_chunks(stream, tick), webencodings.UTF8)
        return cls(_split_into_lines(texts), name, tick)

    @classmethod
    def of_text(cls, text: str, name: str = "the placement", tick: Callable[[], object] = _no_deadline) -> Self:
        return cls(_split_into_lines([text]), name, tick)

    def __iter__(self) -> Iterator[NumberedLine]:
        return chain(self.head, self._rest)

    def leave_out(self, text: str) -> None:
        """Pass over every line that is just this."""
        self.head = [line for line in self.head if line[1] != text]
        self._rest = (line for line in self._rest if line[1] != text)

    def note(self, text: str) -> None:
        """Keep something to tell the user, once."""
        if text not in self.notes:
            self.notes.append(text)

    def _lines(self, texts: Iterable[str]) -> Iterator[NumberedLine]:
        for number, text in enumerate(texts, 1):
            if number % _LINES_PER_TICK == 0:
                self.tick()
            if text.strip(" "):  # tabs alone may be a spreadsheet's empty row
                yield number, text


def _chunks(stream: IO[bytes], tick: Callable[[], object]) -> Iterator[bytes]:
    while chunk := stream.read(_BYTES_PER_READ):
        yield chunk
        tick()


def _split_into_lines(texts: Iterable[str]) -> Iterator[str]:
    """Every line, blank ones too, without its line end."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished: list[str] = []
    number = 1
    for text in texts:
        if "\0" in text or (number == 1 and text.startswith(_OFFICE_SIGNATURES)):
            raise UnreadableError(None, "this is not a text file in UTF-8; save it as plain text, or as CSV UTF-8")
        *finished, rest = line_ends.decode(text).split("\n")
        if finished:
            finished[0] = "".join([*unfinished, finished[0]])
            unfinished = []
            number += len(finished)
            yield from finished
        unfinished.append(rest)
        if sum(map(len, unfinished)) > MAX_LINE_LENGTH:
            raise UnreadableError(number, f"a line may have at most {MAX_LINE_LENGTH:,} characters")
    last = "".join(unfinished)
    unfinished.clear()  # it may be huge
    yield last


def _take_head(lines: Iterator[NumberedLine]) -> list[NumberedLine]:
    head = []
    characters = 0
    for number, text in lines:
        head.append((number, text))
        characters += len(text)
        if len(head) == HEAD_LINES or (characters > _HEAD_CHARACTERS and len(head) > 1):
            break
    return head
