"""Writing boards as text. Each format is defined by what one row of a solution looks like."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from itertools import chain, islice, repeat
from typing import SupportsIndex, cast

from ferz.board import diagram
from ferz.board.diagram import Scene
from ferz.board.placement import Board, Placement
from ferz.board.position import count_attacks
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.squares import file_name, square_name
from ferz.errors import InputError, one_of

ROWS_PER_CHUNK = 4096


@dataclass(frozen=True)
class Format:
    """How to write a solution: `head`, then each `row` with `row_separator` between them, then `tail`."""

    name: str
    row: Callable[[int, int, int], str]  # given n, the row and its queen's column
    row_separator: str = "\n"
    head: Callable[[int], str] = lambda n: ""  # given n
    tail: Callable[[int], str] = lambda n: "\n"  # given n
    opening: str = ""  # in a list, this comes before the first solution
    solution_separator: str = ""  # and this before each of the others
    label: str = ""  # and then this and the solution's number make a line above it
    closing: Callable[[int], str] = lambda total: ""  # ends a list, given its length

    @property
    def is_drawn(self) -> bool:
        """Whether each row has a line of its own."""
        return self.row_separator == "\n"

    def above(self, number: int) -> str:
        """What comes before the solution with this number, from 1, in a list."""
        solution_separator = self.solution_separator if number > 1 else self.opening
        return f"{solution_separator}{self.label}{number}\n" if self.label else solution_separator

    def text(self, columns: Sequence[int]) -> Iterator[str]:
        """One solution, a few thousand rows at a time."""
        n = len(columns)
        rows = map(self.row, repeat(n), range(n), columns)
        for start in range(0, n, ROWS_PER_CHUNK):
            lead = self.head(n) if start == 0 else self.row_separator
            yield lead + self.row_separator.join(islice(rows, ROWS_PER_CHUNK))
        yield self.tail(n)


def _columns_row(n: int, row: int, col: int) -> str:
    return f"{col + 1}"


def _json_row(n: int, row: int, col: int) -> str:
    return f"{col}"


def _algebraic_row(n: int, row: int, col: int) -> str:
    return f"{file_name(col)}{n - row}"


def _fen_row(n: int, row: int, col: int) -> str:
    # FEN counts the empty squares on either side, and leaves out a count of 0.
    before = col or ""
    after = (n - 1 - col) or ""
    return f"{before}Q{after}"


def _matrix_row(n: int, row: int, col: int) -> str:
    return "0" * col + "1" + "0" * (n - 1 - col)


def _grid_row(n: int, row: int, col: int) -> str:
    return "." * col + "Q" + "." * (n - 1 - col)


def _board_tail(n: int) -> str:
    return f"\n{diagram.footer(n)}\n"


def _classic_rule(n: int) -> str:
    return "-" * (2 * n + 1)


def _classic_head(n: int) -> str:
    return f"{_classic_rule(n)}\n"


def _classic_row(n: int, row: int, col: int) -> str:
    cells = "| " * col + "|f" + "| " * (n - 1 - col)
    return f"{cells}|\n{_classic_rule(n)}"


def _classic_closing(total: int) -> str:
    solution_separator = "\n" if total else ""
    return f"{solution_separator}Variants:\n{total}\n"


def _json_array_closing(total: int) -> str:
    return "\n]\n" if total else "[]\n"


_JSON = Format("json", _json_row, row_separator=", ", head=lambda n: "[", tail=lambda n: "]\n")
_NAMED_FORMATS = (
    Format("columns", _columns_row, row_separator=" "),
    Format("board", diagram.solution_row, tail=_board_tail, solution_separator="\n"),
    Format(
        "classic",
        _classic_row,
        head=_classic_head,
        solution_separator="\n",
        label="solutions:",
        closing=_classic_closing,
    ),
    Format("matrix", _matrix_row, solution_separator="\n"),
    Format("grid", _grid_row, solution_separator="\n"),
    Format("algebraic", _algebraic_row, row_separator=" "),
    Format("fen", _fen_row, row_separator="/"),
    _JSON,
)
FORMAT_BY_NAME = {format.name: format for format in _NAMED_FORMATS}
FORMATS = tuple(FORMAT_BY_NAME)
"""The names of the formats that ferz writes."""

# A file's extension asks for these.
CSV = Format("csv", _columns_row, row_separator=",")
TSV = Format("tsv", _columns_row, row_separator="\t")
JSON_ARRAY = replace(
    _JSON, name="json-array", tail=lambda n: "]", opening="[\n", solution_separator=",\n", closing=_json_array_closing
)


_EXPORTERS = {
    "dimacs": ("dimacs", "dimacs_text"),
    "minizinc": ("assignments", "minizinc_text"),
    "asp": ("asp", "asp_text"),
    "essence": ("assignments", "essence_text"),
}
"""The module in `solvers/` and the function that write each language. They are imported only when they are needed."""
EXPORT_FORMATS = tuple(_EXPORTERS)
"""The names of the other solvers' languages, in which `convert` and `format` write a puzzle."""


def format(board: Board | SupportsIndex, format: str = "columns") -> str:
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
        pieces = board_text(Placement.of(cast("Board", board)), FORMAT_BY_NAME[format])
    return "".join(pieces).removesuffix("\n")


def check_is_a_format(name: str) -> None:
    """Raise unless one board or puzzle can be written in the format with this name."""
    one_of(FORMATS + EXPORT_FORMATS, name, "the format")


def exported(puzzle: Puzzle, language: str) -> Iterable[str]:
    """The puzzle in a solver's language, in pieces. If the file would be too large, this raises at once."""
    module, name = _EXPORTERS[language]
    if not puzzle.rules.is_classic:
        module = "by_groups"
    write: Callable[[Puzzle], Iterable[str]] = getattr(import_module(f"ferz.notation.solvers.{module}"), name)
    return write(puzzle)


def format_named(name: str) -> Format:
    return FORMAT_BY_NAME[one_of(FORMATS, name, "the format")]


def check_suits_size(format: Format, n: int) -> None:
    if format.is_drawn and n > diagram.MAX_N:
        raise InputError(f"the format {format.name} draws boards up to N = {diagram.MAX_N:,}; use the format columns")


def board_text(placement: Placement, format: Format) -> Iterator[str]:
    """Any placement in that format, in pieces. If the format cannot hold it, this raises at once.

    Every format holds a queen in each row. Only some hold other queens, and only `grid` and `board` blocked squares.
    A solution is written without its rules, unless the format draws its regions. Any other board keeps them.
    """
    rules = placement.rules
    columns = _column_of_each_row(placement)
    if rules.regions and format.name in ("grid", "board"):
        return iter(list(_level_as_a_grid(placement))) if format.name == "grid" else _any_board(placement)
    is_full = columns is not None and not placement.blocked
    if columns is not None and is_full and (rules.is_classic or not count_attacks(placement)):
        check_suits_size(format, placement.n)
        return format.text(columns)
    if not rules.is_classic and format.name.startswith("json"):
        return _as_an_object(placement, format)
    if rules.regions:
        raise InputError(f"the format {format.name} cannot hold regions; use the format grid or json")
    if columns is not None and is_full:
        return chain([f"rules = {rules}\n"], format.text(columns))
    _check_holds(format, placement)
    text = _WRITERS_OF_ANY_QUEENS[format.name](placement)
    return text if rules.is_classic else chain([f"rules = {rules}\n"], text)


def _level_as_a_grid(placement: Placement) -> Iterator[str]:
    regions = placement.rules.regions
    if any(len(label) > 1 and not label.isdecimal() for row in regions for label in row):
        raise InputError("in a grid, a region is one character or a number; use the format json")
    if all(label.isdecimal() for row in regions for label in row):
        yield f"rules = {placement.rules}\n"  # numbers alone could be other things
    gap = " " if any(len(label) > 1 for row in regions for label in row) else ""
    yield from (f"{gap.join(row)}\n" for row in regions)
    if placement.rows or placement.blocked:
        _check_no_queen_is_blocked(placement)
        yield "\n"
        yield from _any_cells(placement, empty=".", queen="Q")


def _as_an_object(placement: Placement, format: Format) -> Iterator[str]:
    clues = {"queens": sorted(placement.queens), "blocked": sorted(placement.blocked)}
    yield json.dumps({"n": placement.n, **placement.rules.as_json(), **clues})
    yield format.tail(placement.n).removeprefix("]")


def _check_no_queen_is_blocked(placement: Placement) -> None:
    if not placement.blocked.isdisjoint(placement.queens):
        raise InputError("no format can hold a queen on a blocked square; a picture can show one")


def _column_of_each_row(placement: Placement) -> Sequence[int] | None:
    """The columns, top row first, if each row has exactly one queen."""
    if placement.rows == range(placement.n):
        return placement.columns
    if len(placement.rows) != placement.n:
        return None
    column_of = dict(placement.queens)
    if len(column_of) != placement.n:
        return None
    return [column_of[row] for row in range(placement.n)]


def _check_holds(format: Format, placement: Placement) -> None:
    """Raise unless the format can hold a placement that is not just a queen in each row."""
    name = format.name
    is_too_large_to_draw = placement.n > diagram.MAX_N
    if placement.blocked:
        _check_no_queen_is_blocked(placement)
        if is_too_large_to_draw:
            raise InputError(f"only the formats grid and board hold blocked squares, up to N = {diagram.MAX_N:,}")
        if name not in ("grid", "board"):
            raise InputError(f"the format {name} cannot hold blocked squares; use the format grid")
    if name not in _WRITERS_OF_ANY_QUEENS:
        raise InputError(f"the format {name} needs exactly one queen in each row; use the format algebraic")
    if format.is_drawn and is_too_large_to_draw:
        raise InputError(f"the format {name} draws boards up to N = {diagram.MAX_N:,}; use the format algebraic")
    if name == "matrix" and placement.n == 1:
        raise InputError("as a matrix, an empty board of size 1 would be read as the size 0; use the format grid")


def _any_board(placement: Placement) -> Iterator[str]:
    for line in diagram.draw(Scene(placement)):
        yield f"{line}\n"


def _any_cells(placement: Placement, empty: str, queen: str) -> Iterator[str]:
    cells = [[empty] * placement.n for _ in range(placement.n)]
    for row, col in placement.queens:
        cells[row][col] = queen
    for row, col in placement.blocked:
        cells[row][col] = "#"
    for row_of_cells in cells:
        yield "".join(row_of_cells) + "\n"


def _any_algebraic(placement: Placement) -> Iterator[str]:
    yield f"N = {placement.n}\n"  # the squares alone need not show the size
    if placement.rows:
        names = [square_name(placement.n, queen) for queen in sorted(placement.queens)]
        yield " ".join(names) + "\n"


def _any_fen(placement: Placement) -> Iterator[str]:
    n = placement.n
    columns_in: dict[int, list[int]] = {}
    for row, col in sorted(placement.queens):
        columns_in.setdefault(row, []).append(col)
    for row in range(n):
        ending = "/" if row < n - 1 else "\n"
        yield _fen_rank(n, columns_in.get(row, [])) + ending


def _fen_rank(n: int, columns: Sequence[int]) -> str:
    text = ""
    squares_written = 0
    for col in columns:
        if col > squares_written:
            text += str(col - squares_written)
        text += "Q"
        squares_written = col + 1
    if n > squares_written:
        text += str(n - squares_written)
    return text


_WRITERS_OF_ANY_QUEENS: dict[str, Callable[[Placement], Iterator[str]]] = {
    "board": _any_board,
    "grid": partial(_any_cells, empty=".", queen="Q"),
    "matrix": partial(_any_cells, empty="0", queen="1"),
    "algebraic": _any_algebraic,
    "fen": _any_fen,
}
