"""Lines as entries. The innermost brackets hold a row, on however many lines, and outer ones hold rows together."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ferz.notation.document import Line
from ferz.notation.tokens import keywords
from ferz.notation.tokens.entry import BLANK, EMPTY_LIST, Entry, Kind
from ferz.notation.tokens.lines import parts_of
from ferz.notation.tokens.spelling import padded_cells, plain

_LONGEST_REMEMBERED = 200  # characters of a line
_BETWEEN_ROWS = " \t,;|"
_OUTSIDE = "some of this line stands outside its brackets"
_PLAIN_NUMBERS = re.compile(r"[0-9]++(?: [0-9]++)*+")
_OPENERS, _CLOSERS = ("[", "(", "{"), ("]", ")", "}")


def entries(lines: Iterable[Line], size: int | None) -> Iterator[Entry]:
    tokenizer = Tokenizer(size)
    for number, source in lines:
        yield from tokenizer.take(number, source)
    yield from tokenizer.finish()


class Tokenizer:
    def __init__(self, size: int | None) -> None:
        self._size = size
        self._depth = 0
        self._opened = Entry(0, Kind.CELLS)
        """The line of the latest opening bracket."""
        self._pieces: list[str] = []
        """The text since the latest bracket."""
        self._is_innermost = False
        self._is_total_next = False

    def take(self, line: int, source: str) -> list[Entry]:
        if self._is_total_next:
            source = f"{keywords.CLASSIC_TOTAL} {source}"
        if not self._depth and _PLAIN_NUMBERS.fullmatch(source):
            return [Entry(line, Kind.CELLS, source, source, "", source)]
        alone = None if self._depth or len(source) > _LONGEST_REMEMBERED else _entries_alone(source, self._size)
        found = list(self.read(line, source)) if alone is None else [Entry._make((line, *each[1:])) for each in alone]
        self._is_total_next = len(found) == 1 and found[0].text == keywords.CLASSIC_TOTAL
        return [] if self._is_total_next else found

    def read(self, line: int, source: str) -> Iterator[Entry]:
        for kind, text, label in parts_of(plain(source), self._size):
            entry = Entry(line, kind, text, source, label)
            has_rows = kind in (Kind.CELLS, Kind.NAMES)
            if label or not has_rows:
                yield from self.finish()
            yield from self._rows_in(entry) if has_rows else [entry]

    def finish(self) -> Iterator[Entry]:
        """Refuse any bracket that is still open."""
        if self._depth:
            yield self._opened._replace(kind=Kind.BAD, text="this list has no closing bracket")
        self._depth = 0
        self._pieces = []

    def _rows_in(self, entry: Entry) -> list[Entry]:
        was_open = self._depth > 0
        pieces = re.split(r"([][(){}])", entry.text)
        if was_open or len(pieces) > 1:
            rows = [row for piece in pieces for row in self._take_piece(piece, entry)]
        else:
            rows = _rows(entry, entry.text)
        if any(row.text == _OUTSIDE for row in rows):
            return [entry._replace(kind=Kind.BAD, text=_OUTSIDE)]
        if len(rows) > 1 and not (was_open or self._depth):
            return [Entry(entry.line, Kind.END), *rows, Entry(entry.line, Kind.END)]
        return rows

    def _take_piece(self, piece: str, entry: Entry) -> Iterator[Entry]:
        if piece in _OPENERS:
            yield from self._open(entry)
        elif piece in _CLOSERS and self._depth:
            yield from self._close()
        elif self._depth:
            self._pieces.append(piece)
        elif piece.strip(_BETWEEN_ROWS + "\"'"):
            yield entry._replace(kind=Kind.BAD, text=_OUTSIDE)

    def _open(self, entry: Entry) -> Iterator[Entry]:
        if self._has_cells():
            yield from self.finish()
        if self._depth and self._is_innermost:
            yield Entry(entry.line, Kind.END)
        self._opened = entry._replace(text="", label=self._opened.label if self._depth else entry.label)
        self._depth += 1
        self._pieces = []
        self._is_innermost = True

    def _close(self) -> Iterator[Entry]:
        if self._is_innermost and self._has_cells():
            inside = " ".join(self._pieces)
            self._pieces = []
            yield from _rows(self._opened, inside.replace("|", ";"))  # MiniZinc parts a matrix's rows with bars
        elif self._is_innermost:
            yield self._opened._replace(kind=Kind.WORDS, text=EMPTY_LIST)
        elif self._has_cells():
            yield self._opened._replace(kind=Kind.BAD, text="a list must hold either lists or cells, but not both")
        else:
            yield Entry(self._opened.line, Kind.END)
        self._depth -= 1
        self._pieces = []
        self._is_innermost = False

    def _has_cells(self) -> bool:
        return any(piece.strip(_BETWEEN_ROWS) for piece in self._pieces)


@lru_cache(maxsize=1024)
def _entries_alone(source: str, size: int | None) -> list[Entry] | None:
    """Those of a line that leaves no bracket open. A long list of drawn boards has only a few different lines."""
    tokenizer = Tokenizer(size)
    found = list(tokenizer.read(0, source))
    return None if any(tokenizer.finish()) else found


def _rows(entry: Entry, text: str) -> list[Entry]:
    """Semicolons part rows, as in `1 2; 2 4`, unless they part cells."""
    has_rows = re.match(r"[ ;]*+\w++[ ,]++\w[^;]*+;[ ;]*+\w", text)
    texts = [each for each in text.split(";") if each.strip()] if has_rows else [text]
    return [_row(entry, padded_cells(each)) for each in texts]


def _row(entry: Entry, padded: str) -> Entry:
    text = padded.strip(f" {BLANK}")
    kind = Kind.NAMES if re.match(r"[a-z]++[1-9][0-9]*+(?: |$)", text) else Kind.CELLS
    return Entry(entry.line, kind, text, entry.source, entry.label, padded)
