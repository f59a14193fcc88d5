"""Make the text of many solutions at once, from a table of what each pick in each row looks like.

The table's pieces of text lie end to end in one buffer: the lead, then the top row's piece for each pick, then the
next row's, and so on. Piece `k` runs from `starts[k]` to `starts[k + 1]`.
"""

from collections.abc import Sequence
from itertools import accumulate

from ferz.kernels.arrays import Bytes, Bytes2D, Words
from ferz.kernels.bits import WORD_BYTES
from ferz.kernels.registry import entry, inlined
from ferz.kernels.vectors import load, store

_STRIDE_WORDS = 2
_STRIDE = _STRIDE_WORDS * WORD_BYTES  # bytes copied at once, so both buffers end in that much slack
_MAX_DIGITS = 19  # of a signed word
_LEAD = 0
_FIRST_PICK = 1


@inlined
def _write_piece(pieces: Bytes, starts: Words, piece: int, out: Bytes, at: int) -> int:
    """Copy a piece to `out[at]` and return where it ends. Up to a stride of scraps follows it."""
    start: int = starts[piece]
    length: int = starts[piece + 1] - start
    store(out, at, load(pieces, start, _STRIDE_WORDS))  # most pieces need only this
    for offset in range(_STRIDE, length, _STRIDE):
        store(out, at + offset, load(pieces, start + offset, _STRIDE_WORDS))
    return at + length


@inlined
def _write_number(number: int, out: Bytes, at: int) -> int:
    """Write a positive number to `out[at]` and return where it ends."""
    end = at
    rest = number
    while rest:  # a place for each digit
        end += 1
        rest //= 10
    for place in range(end - 1, at - 1, -1):
        out[place] = ord("0") + number % 10
        number //= 10
    return end


@entry
def _fill(pieces: Bytes, starts: Words, solutions: Bytes2D, first_number: int, out: Bytes) -> int:
    """Write the text of `solutions` to `out`, and return its length."""
    size = solutions.shape[1]
    at = 0
    for each in range(len(solutions)):
        at = _write_piece(pieces, starts, _LEAD, out, at)
        if first_number:
            at = _write_number(first_number + each, out, at)
        for row in range(size):
            piece = _FIRST_PICK + row * size + solutions[each, row]
            at = _write_piece(pieces, starts, piece, out, at)
    return at


class BulkText:
    """Each solution becomes `lead`, perhaps its number, and then `rows[row][pick]` for each row."""

    def __init__(self, lead: bytes, rows: Sequence[Sequence[bytes]]) -> None:
        pieces = [lead]
        self._longest_text = len(lead) + _MAX_DIGITS
        for row in rows:
            pieces.extend(row)
            self._longest_text += max(len(piece) for piece in row)
        self._size = len(rows)
        self._pieces = Bytes.of(b"".join(pieces) + bytes(_STRIDE))
        self._starts = Words.of(accumulate(map(len, pieces), initial=0))

    def fill(self, picks: bytes, first_number: int) -> memoryview:
        """The text of the solutions in `picks`. They are numbered from `first_number`, unless that is 0."""
        solutions = Bytes2D.from_bytes(picks, len(picks) // self._size, self._size)
        out = Bytes(len(solutions) * self._longest_text + _STRIDE)
        length = _fill(self._pieces, self._starts, solutions, first_number, out)
        return out.items[:length]
