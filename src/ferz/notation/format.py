"""How is this board written?"""

from collections.abc import Iterable
from typing import cast

from ferz.board.placement import Board, Placement
from ferz.board.puzzle import as_puzzle
from ferz.errors import one_of
from ferz.notation import formats
from ferz.notation.exports.registry import EXPORTS, exported
from ferz.notation.formats import board_text

FORMATS = tuple(formats.FORMATS)
"""The names of the formats that ferz writes."""
EXPORT_FORMATS = tuple(EXPORTS)
"""The names of the other solvers' languages, in which `convert` and `format` write a puzzle."""


def format(board: Board | int, format: str = "columns") -> str:
    """A board as text, with no newline at its end.

    In one of `EXPORT_FORMATS`, it is the whole problem for another solver, and `board` may be a size.

    >>> format([1, 3, 0, 2], "fen")
    '1Q2/3Q/Q3/2Q1'
    >>> format(Puzzle(8, queens=["b4"]), "asp").splitlines()[1:3]
    ['num(1..8).', 'queen(5,2).']
    """
    check_is_a_format(format)
    if format in EXPORT_FORMATS:
        puzzle = Placement.of(board).as_puzzle() if isinstance(board, Iterable | Placement) else as_puzzle(board)
        pieces = exported(puzzle, format)
    else:
        pieces = board_text(Placement.of(cast("Board", board)), formats.FORMATS[format])
    return "".join(pieces).removesuffix("\n")


def check_is_a_format(name: str) -> None:
    """For one board or puzzle, as against the solutions of one."""
    one_of(FORMATS + EXPORT_FORMATS, name, "the format")
