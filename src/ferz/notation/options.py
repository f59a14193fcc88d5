"""What is known of a file apart from its content: the user's options, and the purpose of reading it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, SupportsIndex

from ferz.board.puzzle import checked_size, whole_number
from ferz.board.rules import RULES
from ferz.errors import InputError, one_of
from ferz.notation.document import Document
from ferz.notation.parsed import UnreadableError

MIN_USUAL_SIZE = 4
"""No smaller board but that of size 1 has a solution, so fewer numbers than this are seldom a whole board."""

GRID_FORMATS = "grid", "matrix", "classic", "board"
INPUT_FORMATS = (
    *("size", "columns", "digits", "pairs", "json", "algebraic", "fen"),
    *GRID_FORMATS,
    *("essence", "diagonals", "minizinc", "asp", "dimacs"),
)


class Purpose(Enum):
    """Why a file is read. A lone number is a size to solve, for instance, but digits to check."""

    SOLVE = auto()
    """The file holds puzzles, in which every line counts."""
    CHECK = auto()
    """The file holds answers, perhaps among a program's prompts and headings."""
    SHOW = auto()
    """The file may hold either. A board with all its queens is read as an answer, and any other as a puzzle."""


@dataclass(frozen=True, init=False)
class ReadOptions:
    """The options that settle what a file leaves open. Each is None where the content is to decide."""

    format: str | None
    base: int | None
    """The number of the first row and column, in lists of columns and in pairs."""
    size: int | None
    """A board of another size is refused, unless it is an answer to check."""
    rules: str | None
    """The name of every board's rules."""

    def __init__(
        self,
        format: str | None = None,
        base: SupportsIndex | None = None,
        size: SupportsIndex | None = None,
        rules: str | None = None,
    ) -> None:
        # The class is frozen, so plain assignment would raise.
        object.__setattr__(
            self, "format", None if format is None else one_of(INPUT_FORMATS, format, "the input format")
        )
        object.__setattr__(self, "base", None if base is None else whole_number(base, "the base"))
        object.__setattr__(self, "size", None if size is None else checked_size(size))
        object.__setattr__(self, "rules", None if rules is None else one_of(RULES, rules, "the rules"))
        if self.base not in (None, 0, 1):
            raise InputError(f"the base must be 0 or 1, not {self.base}")


DEFAULT_OPTIONS = ReadOptions()


class ReadContext(NamedTuple):
    """All that is known of a board before its own lines are read."""

    document: Document
    options: ReadOptions
    purpose: Purpose
    size: int | None
    """The size that the file has stated, or else the one in the options."""

    @property
    def is_checking(self) -> bool:
        return self.purpose is Purpose.CHECK

    def reads_as_answer(self, *, has_all_queens: bool) -> bool:
        """Whether a board is read as a program's output, and not by the stricter rules of a puzzle."""
        return self.is_checking or (self.purpose is Purpose.SHOW and has_all_queens)

    def base_of(self, line: int, least: int, greatest: int, n: int, *, has_all_queens: bool) -> int:
        """What some rows or columns count from, on a board of size `n`. Raise if they are off it, or may be either."""
        if self.options.base is not None:
            base = self.options.base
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
