"""What is known of a board before its own lines are read."""

from typing import NamedTuple

from ferz.notation.answer import UnreadableError
from ferz.notation.document import Document
from ferz.notation.hints import Hints, Purpose


class Context(NamedTuple):
    document: Document
    hints: Hints
    purpose: Purpose
    size: int | None
    """The size that the file has stated, or else that of the hints."""

    @property
    def is_checking(self) -> bool:
        return self.purpose is Purpose.CHECK

    def reads_as_answer(self, *, has_all_queens: bool) -> bool:
        """Whether a board is read as a program's output, and not by the stricter rules of a puzzle."""
        return self.is_checking or (self.purpose is Purpose.SHOW and has_all_queens)

    def base_of(self, line: int, least: int, greatest: int, n: int, *, has_all_queens: bool) -> int:
        """What some rows or columns count from, on a board of size `n`. Raise if they are off it, or may be either."""
        if self.hints.base is not None:
            base = self.hints.base
            why = f"with --base {base} they count from {base}"
        elif least == 0:
            base = 0
            why = "a 0 shows that they count from 0"
        elif greatest >= n or self.reads_as_answer(has_all_queens=has_all_queens):
            base = 1
            why = "they count from 1"
        else:
            raise UnreadableError(line, "these numbers may count from 0 or from 1; choose with --base 0 or --base 1")
        for number in least, greatest:
            if not base <= number < n + base:
                raise UnreadableError(line, f"row or column {number} is off the board: its size is {n}, and {why}")
        return base
