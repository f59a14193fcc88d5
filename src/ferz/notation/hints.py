"""What the user says about a file, to settle what its content leaves open."""

from dataclasses import dataclass
from enum import Enum, auto

from ferz.board.puzzle import checked_size, whole_number
from ferz.errors import InputError, one_of

SMALLEST_USUAL = 4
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
    """It holds puzzles, in which every line counts."""
    CHECK = auto()
    """It holds answers, perhaps among a program's prompts and headings."""
    SHOW = auto()
    """It may hold either. A board that has all its queens is read as an answer, and any other as a puzzle."""


@dataclass(frozen=True)
class Hints:
    """Each is None where the content is to decide. A value that makes no sense raises `InputError`."""

    format: str | None = None
    base: int | None = None
    """The number of the first row and column, in lists of columns and in pairs."""
    size: int | None = None
    """A board of another size is refused, unless it is an answer to check."""

    def __post_init__(self) -> None:
        if self.format is not None:
            one_of(INPUT_FORMATS, self.format, "the input format")
        # The class is frozen, so plain assignment would raise.
        if self.base is not None:
            object.__setattr__(self, "base", whole_number(self.base, "the base"))
        if self.base not in (None, 0, 1):
            raise InputError(f"the base must be 0 or 1, not {self.base}")
        if self.size is not None:
            object.__setattr__(self, "size", checked_size(self.size))


NO_HINTS = Hints()
