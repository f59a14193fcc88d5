"""Short cuts for the usual answers, of which a file may hold millions.

They take only what has just one reading, and leave all else to the shapes.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ferz.board.placement import Placement
from ferz.notation.answer import Answer
from ferz.notation.document import Line
from ferz.notation.hints import SMALLEST_USUAL, Hints
from ferz.notation.tokens.entry import BLANK, Entry

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LINES_AT_ONCE = 4096
_LONGEST_LINE = 400  # characters
_DIGITS = b"0123456789"
_SIGNS = b" \t,;[]()"
_AS_SPACES = bytes.maketrans(_SIGNS, b" " * len(_SIGNS))
_NUMBERS = r"[0-9]++(?P<gap>, ?|[ ;\t])[0-9]++(?:(?P=gap)[0-9]++)*+"  # with the same delimiter throughout
_FLAT_LIST = re.compile(rf" *+(?P<open>\[(?=.*\])|\((?=.*\)))?{_NUMBERS}(?(open)[\])]),? *+")


class Batch(NamedTuple):
    """Answers of one size, each with one queen in every row and column."""

    lines: tuple[int, ...]
    columns: "NDArray[np.int32]"
    """A row for each answer, counted from 0."""
    base: int

    @property
    def n(self) -> int:
        return len(self.columns[0])

    def answers(self) -> Iterator[Answer]:
        for line, columns in zip(self.lines, self.columns.tolist(), strict=True):
            yield Answer(line, Placement.of_columns(columns), self.base)


def lone_answer(line: Line, hints: Hints) -> Answer | None:
    """The answer in a file of one line, such as a cell of a large sheet."""
    number, text = line
    if len(text) > _LONGEST_LINE or not _FLAT_LIST.fullmatch(text):
        return None
    columns = list(map(int, text.encode().translate(_AS_SPACES).split()))
    base = min(columns) if hints.base is None else hints.base
    n = len(columns)
    if n < SMALLEST_USUAL or base > 1 or hints.size not in (None, n) or sorted(columns) != list(range(base, base + n)):
        return None
    return Answer(number, Placement.of_columns([col - base for col in columns]), base)


def drawn_answer(block: list[Entry]) -> Answer | None:
    """The answer in a grid as ferz draws one, with no coordinates: a queen in each row, and nothing else."""
    places = [None if row.label else _size_and_column(row.padded) for row in block]
    columns = [place[1] for place in places if place and place[0] == len(block)]
    if len(columns) != len(block) or len(block) < SMALLEST_USUAL:
        return None
    return Answer(block[0].line, Placement.of_columns(columns))


@lru_cache(maxsize=256)
def _size_and_column(row: str) -> tuple[int, int] | None:
    marks = row.replace(" ", "") if len(row) <= _LONGEST_LINE else ""
    found = re.fullmatch(rf"(\.*+)q\.*+|({BLANK}*+)f{BLANK}*+|(0*+)10*+", marks)
    is_evenly_spaced = len(row) == len(marks) or row == " ".join(marks)
    return (len(marks), found.end(found.lastindex or 0)) if found and is_evenly_spaced else None


def with_batches(lines: Iterator[Line], hints: Hints) -> Iterator[Line | Batch]:
    """The first and last line of a batch stay lines, so what stands around a list is read as it always is."""
    some: list[Line] = []
    for line in lines:
        some.append(line)
        is_full = len(some) == _LINES_AT_ONCE
        if is_full and (batch := _batch_of(some, hints)):
            yield from (some[0], batch, some[-1])
            some = []
        elif is_full or len(line[1]) > _LONGEST_LINE:
            yield from some
            some = []
    yield from some


def _batch_of(some: list[Line], hints: Hints) -> Batch | None:
    """All but the first and last of the lines, if every one is a permutation, and all are punctuated alike."""
    numbers, texts = zip(*some, strict=True)
    first = lone_answer(some[0], hints)
    if not (first and first.placement):
        return None
    n, base = first.placement.n, first.base or 0
    data = ("\n".join(texts) + "\n").encode(errors="replace")
    punctuation = texts[0].encode().translate(None, _DIGITS)
    if data.translate(None, _DIGITS) != (punctuation + b"\n") * len(texts):
        return None

    import numpy as np

    try:
        columns = np.loadtxt(data.translate(_AS_SPACES).splitlines(), dtype=np.int32, ndmin=2)
    except ValueError:  # the lines differ in length, or a number is huge
        return None
    columns -= base
    is_every_line_a_permutation = columns.shape == (len(texts), n) and (np.sort(columns, axis=1) == np.arange(n)).all()
    return Batch(numbers[1:-1], columns[1:-1], base) if is_every_line_a_permutation else None
