"""A format, worked out in advance for every pick in every free row, so that a list is only copying."""

from collections.abc import Iterator, Sequence

from ferz import kernels
from ferz.board.remainder import Remainder
from ferz.notation.formats import Format
from ferz.solving.walks import is_tiny

_BYTES_AT_ONCE = 1 << 20
_UNNUMBERED = 0


class Template:
    def __init__(self, format: Format, remainder: Remainder) -> None:
        self._format = format
        self._free_rows = len(remainder)
        rows = _text_of_each_pick(format, remainder)
        bytes_per_solution = sum(len(row[0]) for row in rows)
        self._solutions_at_once = 1 + _BYTES_AT_ONCE // (1 + bytes_per_solution)
        bulk_text = _PythonText if is_tiny(remainder) else kernels.BulkText
        self._bulk = bulk_text((format.solution_separator + format.label).encode(), rows)
        self._bulk.fill(b"", _UNNUMBERED)  # loads the kernel while Ctrl-C can still be heard

    def fill(self, picks: bytes, solutions: int, first_number: int) -> Iterator[memoryview]:
        """The text of the `solutions` in `picks`, of which the first is number `first_number` in its list."""
        if not self._free_rows:
            picks = bytes(solutions)
        rows = max(1, self._free_rows)
        for start in range(0, solutions, self._solutions_at_once):
            some = picks[start * rows : (start + self._solutions_at_once) * rows]
            number = first_number + start
            text = self._bulk.fill(some, number if self._format.label else _UNNUMBERED)
            if number == 1:
                yield memoryview(self._format.opening.encode())
                text = text[len(self._format.solution_separator) :]
            yield text


class _PythonText:
    """Does what `kernels.BulkText` does, for a list that is over sooner than machine code could be loaded."""

    def __init__(self, lead: bytes, rows: Sequence[Sequence[bytes]]) -> None:
        self._lead = lead
        self._rows = rows

    def fill(self, picks: bytes, first_number: int) -> memoryview:
        size = len(self._rows)
        text = bytearray()
        for at in range(len(picks) // size):
            text += self._lead
            if first_number != _UNNUMBERED:
                text += str(first_number + at).encode()
            for row, pick in zip(self._rows, picks[at * size : (at + 1) * size], strict=True):
                text += row[pick]
        return memoryview(text)


def _text_of_each_pick(format: Format, remainder: Remainder) -> list[list[bytes]]:
    """For each free row, the text of each pick. A board with no free row gets one row with one pick.

    Text that never changes, given queens included, is joined to the next free row's, or else to the last one's.
    """
    n = remainder.puzzle.n
    rows: list[list[str]] = []
    fixed = ["\n" if format.label else "", format.head(n)]
    for row in range(n):
        if row:
            fixed.append(format.row_separator)
        if row in remainder.given:
            fixed.append(format.row(n, row, remainder.given[row]))
            continue
        before = "".join(fixed)
        fixed.clear()
        rows.append([before + format.row(n, row, col) for col in remainder.columns])
    ending = "".join([*fixed, format.tail(n)])
    last_row = rows.pop() if rows else [""]
    rows.append([text + ending for text in last_row])
    return [[text.encode() for text in row] for row in rows]
