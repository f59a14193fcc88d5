"""What a line holds, once its decoration is off."""

from enum import Enum, auto
from typing import NamedTuple

BLANK = "\0"
"""Stands for an empty cell. No text has this character."""
EMPTY_LIST = "[]"
"""The text of the words that stand for a pair of brackets with nothing in them."""


class Kind(Enum):
    WORDS = auto()
    """A title, a heading or a prompt: anything that does not have the shape of data."""
    SIZE = auto()
    """Such as `N = 8`. The text is the number."""
    CELLS = auto()
    """A row of numbers or marks."""
    NAMES = auto()
    """A row of chess names."""
    FEN = auto()
    RULE = auto()
    """One mark repeated, which may be a row of a grid or a line that parts two things."""
    END = auto()
    """The rows before this belong together, and those after it are apart from them."""
    BAD = auto()
    """It has the shape of data, but cannot be read. The text is the cause."""


class Entry(NamedTuple):
    line: int
    kind: Kind
    text: str = ""
    """In lower case. The cells of a row have one space between them."""
    source: str = ""
    """The whole line as it was written."""
    label: str = ""
    """The words before the data."""
    padded: str = ""
    """A row's text with the empty cells at its ends, which are squares in some grids and padding elsewhere."""

    @property
    def width(self) -> int:
        """The number of its cells."""
        return self.text.count(" ") + 1
