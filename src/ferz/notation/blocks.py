"""Rows that stand together are a block, which is what the shapes are tried on."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from ferz.notation.answer import Answer, UnreadableError, quoted
from ferz.notation.bulk import Batch
from ferz.notation.hints import SMALLEST_USUAL
from ferz.notation.tokens.entry import Entry, Kind
from ferz.notation.tokens.keywords import Role, role_of

LARGEST_GRID = 2000
MOST_ROWS = 2_000_000
"""Lines of one board that is written as a number, a pair or a square on each."""

Block = list[Entry]
Token = Entry | Answer | Batch
"""An entry, or boards that a reader with a grammar of its own has already made."""

_ROWS = Kind.CELLS, Kind.NAMES, Kind.FEN


def blocks(tokens: Iterable[Token]) -> Iterator[Block | Token]:
    """The rows as blocks, and all else as it comes."""
    block: Block = []
    spacing = 0  # the least distance between two rows of the block
    has_parted_blocks = False
    for token in _with_unknown_rows_refused(_with_rules_settled(tokens)):
        if not (isinstance(token, Entry) and token.kind in _ROWS):
            yield from [block] if block else []
            block = []
            if not (isinstance(token, Entry) and token.kind is Kind.END):
                yield token
            continue
        if block:
            distance = token.line - block[-1].line
            spacing = distance if len(block) == 1 else min(spacing, distance)
            # Some files have a blank line after every row, and one blank line within a board is a slip.
            is_parted = distance > spacing > 0 and (has_parted_blocks or len(block) >= _least_height(block[0]))
            has_parted_blocks = has_parted_blocks or is_parted
            if is_parted or not _may_follow(token, block):
                yield block
                block = []
        block.append(token)
    yield from [block] if block else []


def _least_height(row: Entry) -> int:
    """How many rows like this one make a board."""
    marks = re.sub("[0-9 ]", "", row.text) if row.kind is Kind.CELLS else ""  # numbers beside marks are coordinates
    return max(len(marks) or (row.width if row.width > 1 else len(row.text)), SMALLEST_USUAL)


def _may_follow(row: Entry, block: Block) -> bool:
    last = block[-1]
    if row.kind is not last.kind or (row.label != last.label and _known_role(row) != _known_role(last)):
        return False
    if len(block) >= MOST_ROWS:
        raise UnreadableError(row.line, f"a board may take at most {MOST_ROWS:,} lines; write it on one")
    # A long list is cut between two boards, so that memory does not grow with it.
    return len(block) < LARGEST_GRID or not _is_wide(last) or len(block) % _least_height(last) != 0


def _known_role(row: Entry) -> Role:
    role = role_of(row.label)
    return Role.UNSAID if role is Role.UNKNOWN else role


def _is_wide(row: Entry) -> bool:
    """Whether it is more than one column, pair or square, of which a board may have any number."""
    return row.width >= SMALLEST_USUAL or (row.width == 1 and len(row.text) > len("zzzzzz999999"))


def _with_rules_settled(tokens: Iterable[Token]) -> Iterator[Token]:
    """A line such as `####` is a row where it fits a grid, and is left out elsewhere."""
    before: Token | None = None
    rules: deque[Entry] = deque(maxlen=LARGEST_GRID + 1)
    for token in tokens:
        if isinstance(token, Entry) and token.kind is Kind.RULE:
            rules.append(token)
            continue
        if rules:
            yield from _rows_among(rules, before, token)
            rules.clear()
        yield token
        before = token
    yield from _rows_among(rules, before, None)


def _rows_among(rules: deque[Entry], *neighbours: Token | None) -> Iterator[Entry]:
    rows = [each.padded for each in neighbours if isinstance(each, Entry) and " " not in each.padded]
    for rule in rules:
        # Dashes are the usual rule, so they are squares only beside a row that has some too.
        fits_a_row = rows and any(len(row) == len(rule.text) and ("-" in row or "-" not in rule.text) for row in rows)
        if fits_a_row or len(rules) == len(rule.text):
            yield rule._replace(kind=Kind.CELLS, padded=rule.text)


def _with_unknown_rows_refused(tokens: Iterable[Token]) -> Iterator[Token]:
    """Several words of one length, one under the other, are some grid and never a title."""
    for length, run in groupby(tokens, _length_of_a_lone_word):
        first = list(islice(run, SMALLEST_USUAL - 1)) if length >= SMALLEST_USUAL else []
        if len(first) == SMALLEST_USUAL - 1 and isinstance(row := first[0], Entry):
            cause = f"{quoted(row.source)} begins a grid with unknown marks; Q is a queen, . is empty and # is blocked"
            yield row._replace(kind=Kind.BAD, text=cause)
        else:
            yield from first
            yield from run  # noqa: B031 (it is the rest of the run)


def _length_of_a_lone_word(token: Token) -> int:
    return len(token.text) if isinstance(token, Entry) and token.kind is Kind.WORDS and token.text.isalnum() else 0
