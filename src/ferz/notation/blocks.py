"""Grouping the rows that stand together into blocks, which are what the shapes are tried on."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from ferz.notation.keywords import Role, role_of
from ferz.notation.options import MIN_USUAL_SIZE
from ferz.notation.parsed import ParsedBoard, UnreadableError, quoted
from ferz.notation.shortcuts import AnswerBatch
from ferz.notation.tokens import Token, TokenKind

MAX_GRID_SIZE = 2000
_MAX_ROWS = 2_000_000
"""The most lines of one board that is written as a number, a pair or a square on each."""

Block = list[Token]
Item = Token | ParsedBoard | AnswerBatch
"""A token, or boards that a reader with a grammar of its own has already made."""

_ROW_KINDS = TokenKind.CELLS, TokenKind.NAMES, TokenKind.FEN


def blocks(tokens: Iterable[Item]) -> Iterator[Block | Item]:
    """The rows as blocks, and all else as it comes."""
    block: Block = []
    spacing = 0  # the least distance between two rows of the block
    has_parted_blocks = False
    for token in _refuse_unknown_grids(_resolve_rules(tokens)):
        if not (isinstance(token, Token) and token.kind in _ROW_KINDS):
            yield from [block] if block else []
            block = []
            if not (isinstance(token, Token) and token.kind is TokenKind.END):
                yield token
            continue
        if block:
            distance = token.line - block[-1].line
            spacing = distance if len(block) == 1 else min(spacing, distance)
            # Some files have a blank line after every row, and one blank line within a board is a slip.
            is_parted = distance > spacing > 0 and (has_parted_blocks or len(block) >= _min_height(block[0]))
            has_parted_blocks = has_parted_blocks or is_parted
            if is_parted or not _may_follow(token, block):
                yield block
                block = []
        block.append(token)
    yield from [block] if block else []


def _min_height(row: Token) -> int:
    """How many rows like this one make a board."""
    marks = (
        re.sub("[0-9 ]", "", row.text) if row.kind is TokenKind.CELLS else ""
    )  # numbers beside marks are coordinates
    return max(len(marks) or (row.width if row.width > 1 else len(row.text)), MIN_USUAL_SIZE)


def _may_follow(row: Token, block: Block) -> bool:
    last = block[-1]
    if row.kind is not last.kind or (row.label != last.label and _known_role(row) != _known_role(last)):
        return False
    if len(block) >= _MAX_ROWS:
        raise UnreadableError(row.line, f"a board may take at most {_MAX_ROWS:,} lines; write it on one")
    # A long list is cut between two boards, so that memory does not grow with it.
    return len(block) < MAX_GRID_SIZE or not _is_wide(last) or len(block) % _min_height(last) != 0


def _known_role(row: Token) -> Role:
    role = role_of(row.label)
    return Role.UNLABELLED if role is Role.UNKNOWN else role


def _is_wide(row: Token) -> bool:
    """Whether a row is more than one column, pair or square, of which a board may have any number."""
    return row.width >= MIN_USUAL_SIZE or (row.width == 1 and len(row.text) > len("zzzzzz999999"))


def _resolve_rules(tokens: Iterable[Item]) -> Iterator[Item]:
    """Turn a rule such as `####` into a row where it fits a grid, and drop it elsewhere."""
    before: Item | None = None
    rules: deque[Token] = deque(maxlen=MAX_GRID_SIZE + 1)
    for token in tokens:
        if isinstance(token, Token) and token.kind is TokenKind.RULE:
            rules.append(token)
            continue
        if rules:
            yield from _rows_among(rules, before, token)
            rules.clear()
        yield token
        before = token
    yield from _rows_among(rules, before, None)


def _rows_among(rules: deque[Token], *neighbours: Item | None) -> Iterator[Token]:
    rows = [each.padded for each in neighbours if isinstance(each, Token) and " " not in each.padded]
    for rule in rules:
        # Dashes are the usual rule, so they are squares only beside a row that has some too.
        fits_a_row = rows and any(len(row) == len(rule.text) and ("-" in row or "-" not in rule.text) for row in rows)
        if fits_a_row or len(rules) == len(rule.text):
            yield rule._replace(kind=TokenKind.CELLS, padded=rule.text)


def _refuse_unknown_grids(tokens: Iterable[Item]) -> Iterator[Item]:
    """Refuse several words of one length, one under the other, which are some grid and never a title."""
    for length, run in groupby(tokens, _length_of_a_lone_word):
        first = list(islice(run, MIN_USUAL_SIZE - 1)) if length >= MIN_USUAL_SIZE else []
        if len(first) == MIN_USUAL_SIZE - 1 and isinstance(row := first[0], Token):
            cause = f"{quoted(row.source)} begins a grid with unknown marks; Q is a queen, . is empty and # is blocked"
            yield row._replace(kind=TokenKind.BAD, text=cause)
        else:
            yield from first
            yield from run  # noqa: B031 (it is the rest of the run)


def _length_of_a_lone_word(token: Item) -> int:
    return len(token.text) if isinstance(token, Token) and token.kind is TokenKind.WORDS and token.text.isalnum() else 0
