"""What reading gives: a board, or the reason why there is none."""

from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.errors import InputError

UNDECODED = "\ufffd"
"""What stands in the text for a byte that is not UTF-8."""

_LONGEST_QUOTE = 30


class UnreadableError(Exception):
    """Why some text cannot be read. It becomes an `InputError` where the file's name is known."""

    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = f"{cause}; the file is not UTF-8, so save it as that" if UNDECODED in cause else cause

    def in_file(self, name: str) -> InputError:
        where = name if self.line is None else f"{name}, line {self.line}"
        return InputError(f"{where}: {self.cause}")


class EmptyFileError(UnreadableError):
    """There is no board because there is no text. Where every solution is asked for, that is a list of none."""

    def __init__(self) -> None:
        super().__init__(None, "the file is empty")


class NoSolutionClaim(UnreadableError):
    """There is no board because the text says that there is no solution. To a check, that is an answer."""

    def __init__(self, line: int | None, size: int | None = None) -> None:
        super().__init__(line, "it says that there is no solution")
        self.size = size
        """The size that the file states, if it does."""


class Answer(NamedTuple):
    """One board of a file. It has either a `placement` or an `error`."""

    line: int
    """Where it begins, from 1."""
    placement: Placement | None
    base: int | None = None
    """Whether its numbers were counted from 0 or from 1. None for a notation that leaves no choice."""
    error: UnreadableError | None = None
    id: str | int | None = None
    """The `id` of its JSON object, or else the title above a puzzle."""

    @property
    def reason(self) -> str | None:
        """Why it is unreadable, if it is. That names a line only if the fault is not on the answer's first."""
        if self.error is None:
            return None
        if self.error.line in (None, self.line):
            return self.error.cause
        return f"line {self.error.line}: {self.error.cause}"


def unreadable(line: int, cause: str) -> Answer:
    return Answer(line, None, error=UnreadableError(line, cause))


def failed(line: int, error: UnreadableError) -> Answer:
    """The answer that begins on `line`, and in which `error` was raised."""
    return Answer(line, None, error=error.with_traceback(None))


def quoted(text: str) -> str:
    """A scrap of the file, safe to show in a message."""
    scrap = text.strip()
    if len(scrap) > _LONGEST_QUOTE:
        scrap = scrap[: _LONGEST_QUOTE - len("...")] + "..."
    return repr(scrap)
