"""Choosing a block's shape. All are tried: one fit is read, and two that give different boards are refused."""

from collections.abc import Sequence

from ferz.notation.blocks import Block
from ferz.notation.options import GRID_FORMATS, MIN_USUAL_SIZE, ReadContext
from ferz.notation.parsed import ParsedBoard, UnreadableError, board_from_error, quoted, unreadable_board
from ferz.notation.shapes import columns, grid, squares
from ferz.notation.shapes.base import Interpretation, Shape, SquareList
from ferz.notation.tokens import Token

_SHAPES_OF_A_BLOCK: dict[Shape, Sequence[str]] = {
    squares.names: ["algebraic"],
    grid.grids: GRID_FORMATS,
    squares.pairs: ["pairs"],
    columns.numbered_list: ["columns"],
    columns.column_a_line: ["columns"],
}
"""Each shape, and the values of --input-format that name it. If none fits, the first to raise gives the cause."""

_SHAPES_OF_A_LINE: dict[Shape, Sequence[str]] = {
    squares.names: ["algebraic"],
    squares.fen: ["fen"],
    grid.flat_grid: GRID_FORMATS,
    columns.columns: ["columns"],
    columns.digits: ["digits", "columns"],
}
_FORMATS_OF_ANY_SHAPE = None, "json", "minizinc"


def read_block(block: Block, context: ReadContext) -> Sequence[ParsedBoard | SquareList]:
    """What the block holds: one thing over all its lines, or else one on each line."""
    fits, faults = _try_shapes(_SHAPES_OF_A_BLOCK, block, context)
    if fits:
        return _choose(fits, block[0], context)
    is_drawn = faults and len(block) > 1 and grid.is_drawn(block)
    if is_drawn and not all(_is_a_whole_flat_grid(row, context) for row in block):
        return [board_from_error(block[0].line, faults[0])]
    answers = [item for row in block for item in _read_line(row, context)]
    # Each line of a faulty list of pairs would pass for a board of size 2.
    if faults and not any(_size_of(answer) >= MIN_USUAL_SIZE - 1 for answer in answers):
        return [board_from_error(block[0].line, faults[0])]
    return answers


def _size_of(item: ParsedBoard | SquareList) -> int:
    if isinstance(item, SquareList):
        return item.extent
    return item.placement.n if item.placement else 0


def _read_line(row: Token, context: ReadContext) -> Sequence[ParsedBoard | SquareList]:
    fits, faults = _try_shapes(_SHAPES_OF_A_LINE, [row], context)
    if fits:
        return _choose(fits, row, context)
    if faults:
        return [board_from_error(row.line, faults[0])]
    format = context.options.format
    wanted = {None: "a board", "size": "a size"}.get(format, f"in the format {format}")
    return [unreadable_board(row.line, f"{quoted(row.source)} is not {wanted}")]


def _try_shapes(
    shapes: dict[Shape, Sequence[str]], block: Block, context: ReadContext
) -> tuple[list[Interpretation], list[UnreadableError]]:
    fits: list[Interpretation] = []
    faults = []
    for shape, formats in shapes.items():
        if context.options.format in (*_FORMATS_OF_ANY_SHAPE, *formats):
            try:
                fits += shape(block, context)
            except UnreadableError as error:
                faults.append(error)
    return fits, faults


def _choose(fits: list[Interpretation], first: Token, context: ReadContext) -> Sequence[ParsedBoard | SquareList]:
    """The one reading that has the known size. If none has, any will do to show that the size is wrong."""
    if context.size:
        fits = [fit for fit in fits if fit.n in (None, context.size)] or fits[:1]
    if len(fits) > 1 and not first.text.strip("01 "):
        fits = fits[:1]  # 0s and 1s that could be a matrix are one
    one, *others = fits
    for other in others:
        if other.items != one.items:
            option = (
                f"--size {one.n} or --size {other.n}" if one.n and other.n and one.n != other.n else "--input-format"
            )
            cause = f"this may be {one.description}, or {other.description}; choose with {option}"
            return [unreadable_board(first.line, cause)]
    return one.items


def _is_a_whole_flat_grid(row: Token, context: ReadContext) -> bool:
    """Whether one row of marks is a whole board with all its queens, and so no row of a faulty grid."""
    fits, _ = _try_shapes({grid.flat_grid: GRID_FORMATS}, [row], context)
    boards = [item.placement for fit in fits for item in fit.items if isinstance(item, ParsedBoard)]
    return any(board and len(board.rows) == board.n for board in boards)
