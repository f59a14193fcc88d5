"""Shortcuts for the usual input, which spare loading the general reader, or running it on millions of lines.

They take only what has just one reading, and leave all else to the general reader.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ferz.board.placement import Placement
from ferz.notation.document import NumberedLine
from ferz.notation.options import MIN_USUAL_SIZE, ReadContext, ReadOptions
from ferz.notation.parsed import ParsedBoard

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LINES_PER_BATCH = 4096
_MAX_PLAIN_LENGTH = 400  # characters
_DIGITS = b"0123456789"
_PUNCTUATION = b" \t,;[]()"
_AS_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_NUMBERS = r"[0-9]++(?P<gap>, ?|[ ;\t])[0-9]++(?:(?P=gap)[0-9]++)*+"  # with the same delimiter throughout
_FLAT_LIST = re.compile(rf" *+(?P<open>\[(?=.*\])|\((?=.*\)))?{_NUMBERS}(?(open)[\])]),? *+")
_SMALL_SIZE = r"[1-9][0-9]{0,2}"


class AnswerBatch(NamedTuple):
    """Answers of one size, each with one queen in every row and column."""

    lines: tuple[int, ...]
    columns: "NDArray[np.int32]"
    """A row for each answer, counted from 0."""
    base: int

    @property
    def n(self) -> int:
        return len(self.columns[0])

    def answers(self) -> Iterator[ParsedBoard]:
        for line, columns in zip(self.lines, self.columns.tolist(), strict=True):
            yield ParsedBoard(line, Placement.of_columns(columns), self.base)


def plain_board(context: ReadContext) -> ParsedBoard | None:
    """The board in a file of one line, if that is a bare size to solve or plain columns to check."""
    document, options = context.document, context.options
    if len(document.head) != 1:
        return None
    if context.is_checking:
        return _permutation_in(document.head[0], options) if options.format is None else None
    number, text = document.head[0]
    if options.format in (None, "size") and options.size is None and re.fullmatch(_SMALL_SIZE, text):
        return ParsedBoard(number, Placement(int(text), (), ()))
    return None


def _permutation_in(line: NumberedLine, options: ReadOptions) -> ParsedBoard | None:
    """The answer on a line that names every column once, and has nothing else but punctuation."""
    number, text = line
    if len(text) > _MAX_PLAIN_LENGTH or not _FLAT_LIST.fullmatch(text):
        return None
    columns = list(map(int, text.encode().translate(_AS_SPACES).split()))
    base = min(columns) if options.base is None else options.base
    n = len(columns)
    if (
        n < MIN_USUAL_SIZE
        or base > 1
        or options.size not in (None, n)
        or sorted(columns) != list(range(base, base + n))
    ):
        return None
    return ParsedBoard(number, Placement.of_columns([col - base for col in columns]), base)


def with_batches(lines: Iterator[NumberedLine], options: ReadOptions) -> Iterator[NumberedLine | AnswerBatch]:
    """The lines, with each long run of plain answers as a batch.

    The first and last line of a run stay lines, so that what stands around a list is read as it always is.
    """
    pending: list[NumberedLine] = []
    for line in lines:
        pending.append(line)
        is_full = len(pending) == _LINES_PER_BATCH
        if is_full and (batch := _batch_of(pending, options)):
            yield from (pending[0], batch, pending[-1])
            pending = []
        elif is_full or len(line[1]) > _MAX_PLAIN_LENGTH:
            yield from pending
            pending = []
    yield from pending


def _batch_of(pending: list[NumberedLine], options: ReadOptions) -> AnswerBatch | None:
    """All but the first and last of the lines, if every one is a permutation, and all are punctuated alike."""
    numbers, texts = zip(*pending, strict=True)
    first = _permutation_in(pending[0], options)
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
    return AnswerBatch(numbers[1:-1], columns[1:-1], base) if is_every_line_a_permutation else None
