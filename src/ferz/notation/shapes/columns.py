"""Lists of columns, top row first. A row may be left open."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ferz.board.placement import Placement
from ferz.notation.blocks import Block
from ferz.notation.options import MIN_USUAL_SIZE, ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, board_from_error
from ferz.notation.shapes.base import NO_QUEEN, OPEN_SIGNS, Interpretation, counts_by_one, numbers_in
from ferz.notation.tokens import Token, TokenKind


def columns(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """Columns on one line, such as `2 4 1 3`, or the size and then the columns."""
    (row,) = block
    if row.kind is TokenKind.CELLS and row.width > 1:
        has_brackets = row.source.rstrip(" ,;").endswith(("]", ")", "}"))
        numbers = numbers_in(row, context)
        yield from _interpretations(row.line, numbers, context, may_have_size=not has_brackets)


def digits(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """Columns that are run together, such as `2413`."""
    (row,) = block
    if row.text.isdecimal():
        yield from _interpretations(row.line, array("i", map(int, row.text)), context, may_have_size=False)


def column_a_line(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """A number on each line. They may be several answers, one after the other, if the size says where each ends."""
    if len(block) == 1 or not all(row.text.lstrip("+-").isdecimal() or row.text in OPEN_SIGNS for row in block):
        return
    numbers = numbers_in(block[0]._replace(text=" ".join(row.text for row in block)), context)
    n = context.size
    if context.is_checking and len(numbers) != n and len(numbers) >= 2 * max(*numbers, MIN_USUAL_SIZE):
        if not n or len(numbers) % n:
            raise UnreadableError(block[0].line, "these may be several answers; put a blank line between them")
        starts = range(0, len(numbers), n)
        yield Interpretation([_board(block[start].line, numbers[start : start + n], context) for start in starts], n)
    else:
        yield from _interpretations(block[0].line, numbers, context, may_have_size=True)


def numbered_list(block: Block, context: ReadContext) -> Iterator[Interpretation]:
    """An answer on each line, after a number that counts the lines or gives the answer's size."""
    rows = block[1:] if block[0].width == block[-1].width - 1 and counts_by_one(block[0].text.split()) else block
    may_be_the_first = context.is_checking and block[0].width - 1 == context.size and block[0].text[:2] in ("0 ", "1 ")
    if any(row.width <= MIN_USUAL_SIZE for row in rows) or (len(block) == 1 and not may_be_the_first):
        return
    leads = [row.text.partition(" ")[0] for row in rows]
    if not (counts_by_one(leads) or leads == [str(row.width - 1) for row in rows]):
        return
    lists = [numbers_in(row, context) for row in rows]
    # Answers in order may begin with 1, 2, 3 too. So the size decides, or else which of the two gives permutations.
    widths = {row.width for row in rows}
    if len(block) > 1 and (context.size in widths or (context.size or 0) + 1 in widths):
        has_lead = context.size not in widths
    else:
        has_lead = sum(_is_a_permutation(each[1:]) for each in lists) > sum(map(_is_a_permutation, lists))
    if has_lead:
        yield Interpretation([_board_or_error(row, each[1:], context) for row, each in zip(rows, lists, strict=True)])


def _board_or_error(row: Token, numbers: "array[int]", context: ReadContext) -> ParsedBoard:
    try:
        return _board(row.line, numbers, context)
    except UnreadableError as error:
        return board_from_error(row.line, error)


def _interpretations(
    line: int, numbers: "array[int]", context: ReadContext, *, may_have_size: bool
) -> Iterator[Interpretation]:
    n = len(numbers)
    if may_have_size and numbers[0] == n - 1 >= MIN_USUAL_SIZE and _may_follow_a_size(numbers, context):
        if context.size is None:
            raise UnreadableError(
                line,
                f"these may be {n} columns, or the size {n - 1} and then {n - 1} columns; "
                f"choose with --size {n} or --size {n - 1}",
            )
        if context.size == n - 1:
            del numbers[0]
    yield Interpretation([_board(line, numbers, context)], len(numbers), f"{len(numbers):,} columns")


def _may_follow_a_size(numbers: "array[int]", context: ReadContext) -> bool:
    """Whether the numbers after the first make a board. A permutation is whole as it is."""
    if _is_a_permutation(numbers):
        return context.size == numbers[0] and not context.is_checking
    rest = numbers[1:]
    has_open_rows = NO_QUEEN in rest or rest.count(0) > 1
    return _is_a_permutation(rest) or (has_open_rows and not context.is_checking)


def _board(line: int, numbers: "array[int]", context: ReadContext) -> ParsedBoard:
    n = len(numbers)
    has_open_signs = NO_QUEEN in numbers
    least_column = 1 if not has_open_signs and _is_zero_an_open_row(line, numbers, context) else 0
    rows: Sequence[int] = range(n)
    if has_open_signs or least_column:
        rows = array("i", (row for row in rows if numbers[row] >= least_column))
        numbers = array("i", (numbers[row] for row in rows))
    if not numbers:
        return ParsedBoard(line, Placement(n, (), ()))
    base = context.base_of(line, min(numbers), max(numbers), n, has_all_queens=len(rows) == n)
    if base:
        numbers = array("i", map((-base).__add__, numbers))
    return ParsedBoard(line, Placement(n, rows, numbers), base)


def _is_zero_an_open_row(line: int, numbers: "array[int]", context: ReadContext) -> bool:
    """Whether 0 marks a row with no queen, as it does in the puzzles of some people who count from 1."""
    if context.is_checking or 0 not in numbers:
        return False
    if context.options.base is not None:
        return context.options.base == 1
    if numbers.count(0) == 1:
        return False
    if len(numbers) in numbers:
        return True
    if context.reads_as_answer(has_all_queens=True):
        return False
    raise UnreadableError(line, "0 may be the first column, or an open row; choose with --base 0 or --base 1")


def _is_a_permutation(numbers: Sequence[int]) -> bool:
    """Whether they are all the columns of a board, counted from 0 or from 1."""
    is_seen = bytearray(len(numbers) + 1)
    with suppress(IndexError):
        for number in numbers:
            is_seen[number] = number != NO_QUEEN
    return is_seen.count(1) == len(numbers) and not (is_seen[0] and is_seen[-1])
