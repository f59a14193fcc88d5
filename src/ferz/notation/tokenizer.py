"""Turning lines into tokens, and following brackets from line to line.

The innermost brackets hold a row, on however many lines, and outer ones hold rows together.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ferz.notation import keywords
from ferz.notation.document import NumberedLine
from ferz.notation.normalising import BLANK, normalised, padded_cells
from ferz.notation.tokens import EMPTY_LIST, Token, TokenKind, parts_of

_MAX_CACHED_LENGTH = 200  # characters of a line
_BETWEEN_ROWS = " \t,;|"
_OUTSIDE = "some of this line stands outside its brackets"
_PLAIN_NUMBERS = re.compile(r"[0-9]++(?: [0-9]++)*+")
_OPENERS, _CLOSERS = ("[", "(", "{"), ("]", ")", "}")


def tokenize(lines: Iterable[NumberedLine], size: int | None) -> Iterator[Token]:
    tokenizer = Tokenizer(size)
    for number, source in lines:
        yield from tokenizer.take(number, source)
    yield from tokenizer.finish()


class Tokenizer:
    """Takes a file's lines one at a time, and gives the tokens that each completes."""

    def __init__(self, size: int | None) -> None:
        self._size = size
        self._depth = 0
        self._opened = Token(0, TokenKind.CELLS)
        """The line of the latest opening bracket."""
        self._pieces: list[str] = []
        """The text since the latest bracket."""
        self._is_innermost = False
        self._is_total_next = False

    def take(self, line: int, source: str) -> list[Token]:
        if self._is_total_next:
            source = f"{keywords.CLASSIC_TOTAL} {source}"
        if not self._depth and _PLAIN_NUMBERS.fullmatch(source):
            return [Token(line, TokenKind.CELLS, source, source, "", source)]
        cached = None if self._depth or len(source) > _MAX_CACHED_LENGTH else _cached_tokens(source, self._size)
        found = list(self.read(line, source)) if cached is None else [Token._make((line, *each[1:])) for each in cached]
        self._is_total_next = len(found) == 1 and found[0].text == keywords.CLASSIC_TOTAL
        return [] if self._is_total_next else found

    def read(self, line: int, source: str) -> Iterator[Token]:
        for kind, text, label in parts_of(normalised(source), self._size):
            token = Token(line, kind, text, source, label)
            has_rows = kind in (TokenKind.CELLS, TokenKind.NAMES)
            if label or not has_rows:
                yield from self.finish()
            yield from self._rows_in(token) if has_rows else [token]

    def finish(self) -> Iterator[Token]:
        """Refuse any bracket that is still open."""
        if self._depth:
            yield self._opened._replace(kind=TokenKind.BAD, text="this list has no closing bracket")
        self._depth = 0
        self._pieces = []

    def _rows_in(self, token: Token) -> list[Token]:
        was_open = self._depth > 0
        pieces = re.split(r"([][(){}])", token.text)
        if was_open or len(pieces) > 1:
            rows = [row for piece in pieces for row in self._take_piece(piece, token)]
        else:
            rows = _rows(token, token.text)
        if any(row.text == _OUTSIDE for row in rows):
            return [token._replace(kind=TokenKind.BAD, text=_OUTSIDE)]
        if len(rows) > 1 and not (was_open or self._depth):
            return [Token(token.line, TokenKind.END), *rows, Token(token.line, TokenKind.END)]
        return rows

    def _take_piece(self, piece: str, token: Token) -> Iterator[Token]:
        if piece in _OPENERS:
            yield from self._open(token)
        elif piece in _CLOSERS and self._depth:
            yield from self._close()
        elif self._depth:
            self._pieces.append(piece)
        elif piece.strip(_BETWEEN_ROWS + "\"'"):
            yield token._replace(kind=TokenKind.BAD, text=_OUTSIDE)

    def _open(self, token: Token) -> Iterator[Token]:
        if self._has_cells():
            yield from self.finish()
        if self._depth and self._is_innermost:
            yield Token(token.line, TokenKind.END)
        self._opened = token._replace(text="", label=self._opened.label if self._depth else token.label)
        self._depth += 1
        self._pieces = []
        self._is_innermost = True

    def _close(self) -> Iterator[Token]:
        if self._is_innermost and self._has_cells():
            inside = " ".join(self._pieces)
            self._pieces = []
            yield from _rows(self._opened, inside.replace("|", ";"))  # MiniZinc parts a matrix's rows with bars
        elif self._is_innermost:
            yield self._opened._replace(kind=TokenKind.WORDS, text=EMPTY_LIST)
        elif self._has_cells():
            yield self._opened._replace(kind=TokenKind.BAD, text="a list must hold either lists or cells, but not both")
        else:
            yield Token(self._opened.line, TokenKind.END)
        self._depth -= 1
        self._pieces = []
        self._is_innermost = False

    def _has_cells(self) -> bool:
        return any(piece.strip(_BETWEEN_ROWS) for piece in self._pieces)


@lru_cache(maxsize=1024)
def _cached_tokens(source: str, size: int | None) -> list[Token] | None:
    """The tokens of a line that leaves no bracket open. A long list of drawn boards has few different lines."""
    tokenizer = Tokenizer(size)
    found = list(tokenizer.read(0, source))
    return None if any(tokenizer.finish()) else found


def _rows(token: Token, text: str) -> list[Token]:
    """Split a text into rows at its semicolons, as in `1 2; 2 4`, unless they separate cells."""
    has_rows = re.match(r"[ ;]*+\w++[ ,]++\w[^;]*+;[ ;]*+\w", text)
    texts = [each for each in text.split(";") if each.strip()] if has_rows else [text]
    return [_row(token, padded_cells(each)) for each in texts]


def _row(token: Token, padded: str) -> Token:
    text = padded.strip(f" {BLANK}")
    kind = TokenKind.NAMES if re.match(r"[a-z]++[1-9][0-9]*+(?: |$)", text) else TokenKind.CELLS
    return Token(token.line, kind, text, token.source, token.label, padded)
