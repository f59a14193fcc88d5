"""The results of reading: a board, or the reason why there is none."""

from typing import NamedTuple

from ferz.board.placement import Placement
from ferz.errors import InputError

UNDECODED = "\ufffd"
"""What stands in the text for a byte that is not UTF-8."""

_MAX_QUOTE_LENGTH = 30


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
    """The file has no text. Where every solution is asked for, that counts as an empty list."""

    def __init__(self) -> None:
        super().__init__(None, "the file is empty")


class NoSolutionClaim(UnreadableError):
    """The text says that there is no solution, in place of a board. A check judges that as an answer."""

    def __init__(self, line: int | None, size: int | None = None) -> None:
        super().__init__(line, "it says that there is no solution")
        self.size = size
        """The size that the file states, if it does."""


class ParsedBoard(NamedTuple):
    """One board of a file. It has either a `placement` or an `error`."""

    line: int
    """The line where the board begins, from 1."""
    placement: Placement | None
    base: int | None = None
    """Whether its numbers were counted from 0 or from 1. None for a notation that leaves no choice."""
    error: UnreadableError | None = None
    id: str | int | None = None
    """The `id` of its JSON object, or else the title above a puzzle."""

    @property
    def reason(self) -> str | None:
        """Why the board is unreadable, if it is. A line is named only if the fault is not on the board's first."""
        if self.error is None:
            return None
        if self.error.line in (None, self.line):
            return self.error.cause
        return f"line {self.error.line}: {self.error.cause}"


def unreadable_board(line: int, cause: str) -> ParsedBoard:
    """A board that cannot be read because of a fault on its first line."""
    return ParsedBoard(line, None, error=UnreadableError(line, cause))


def board_from_error(line: int, error: UnreadableError) -> ParsedBoard:
    """The board that begins on `line`, and whose reading raised `error`."""
    return ParsedBoard(line, None, error=error.with_traceback(None))


def quoted(text: str) -> str:
    """An excerpt of the file that is safe to show in a message."""
    excerpt = text.strip()
    if len(excerpt) > _MAX_QUOTE_LENGTH:
        excerpt = excerpt[: _MAX_QUOTE_LENGTH - len("...")] + "..."
    return repr(excerpt)
