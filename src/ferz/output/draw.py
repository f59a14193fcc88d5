"""Showing any board: as a picture in a file, or as text for the terminal."""

from collections.abc import Iterable
from typing import SupportsIndex, overload

from ferz import pictures
from ferz.board.checking import FAULTS_SHOWN
from ferz.board.diagram import Scene
from ferz.board.placement import Board, Placement
from ferz.board.puzzle import MAX_SEARCH_N, Puzzle
from ferz.board.solution import Solution
from ferz.board.squares import AnySquare, Square, square_name, square_on
from ferz.errors import InputError
from ferz.files import PathName, optional_path
from ferz.output.destination import Output
from ferz.output.kinds import PICTURE_KINDS, FileKind
from ferz.output.picture import Picture, open_picture, picture_in


@overload
def draw(
    board: SupportsIndex | Board,
    path: None = None,
    *,
    attacks: bool = False,
    title: str = "",
    given: Iterable[AnySquare] | None = None,
    format: str | None = None,
) -> Picture: ...
@overload
def draw(
    board: SupportsIndex | Board,
    path: PathName,
    *,
    attacks: bool = False,
    title: str = "",
    given: Iterable[AnySquare] | None = None,
) -> None: ...
def draw(
    board: SupportsIndex | Board,
    path: PathName | None = None,
    *,
    attacks: bool = False,
    title: str = "",
    given: Iterable[AnySquare] | None = None,
    format: str | None = None,
) -> Picture | None:
    """Save a picture of any board, with its conflicts, as .svg, .png, .pdf or .tex.

    With no `path`, return the picture instead, in the `format` "svg" unless another is given.

    `attacks` marks every attacked square. `given` names the queens to draw as given. By default they are those of a
    puzzle, those of the puzzle that a solution came from, or all those of a board that has fewer queens than rows.

    >>> bytes(draw([1, 3, 0, 2]))[:4]
    b'<svg'
    """
    if not isinstance(title, str):
        raise InputError(f"the title must be a str, not {title!r}")
    with open_picture(optional_path(path), PICTURE_KINDS, format) as output:
        draw_into(output, board, attacks=attacks, title=title, given=given)
    return picture_in(output) if path is None else None


def draw_into(
    output: Output,
    board: SupportsIndex | Board,
    *,
    attacks: bool = False,
    title: str = "",
    given: Iterable[AnySquare] | None = None,
) -> None:
    """Do what `draw` does, to an output that is already open."""
    placement = _as_placement(board)
    given_queens = _default_given(board, placement) if given is None else _queens_named(given, placement)
    scene = Scene(placement, show_attacks=attacks, given=given_queens)
    most_dots = pictures.tikz.MAX_DOTS if output.kind is FileKind.TIKZ else pictures.board.MAX_DOTS
    output.draw(pictures.board.board_picture(scene, title, most_dots))


def show(board: SupportsIndex | Board, *, attacks: bool = False, colour: bool = False) -> str:
    """Any board as text, above a line for each of its first conflicts. `colour` is for a terminal.

    >>> print(show(Puzzle(3, queens=["a3"]), attacks=True))
    3  Q + +
    2  + + .
    1  + . +
       a b c
    """
    placement = _as_placement(board)
    if placement.n > pictures.terminal.MAX_N:
        advice = "draw it with -o FILE.png"
        if not placement.rows:
            advice = "a lone number is a size, so put spaces between columns"
        raise InputError(f"the terminal draws boards up to N = {pictures.terminal.MAX_N:,}; {advice}")
    scene = Scene(placement, show_attacks=attacks)
    conflicts = [attack.described(placement.n) for attack in scene.conflicts[:FAULTS_SHOWN]]
    return "\n".join([*pictures.terminal.draw(scene, colour), *conflicts])


def _default_given(board: SupportsIndex | Board, placement: Placement) -> frozenset[Square]:
    if isinstance(board, Puzzle):
        return board.queens
    if isinstance(board, Solution):
        return board._given_queens()
    could_be_a_puzzle = len(placement.rows) < min(placement.n, MAX_SEARCH_N)
    return frozenset(placement.queens if could_be_a_puzzle else ())


def _queens_named(names: Iterable[AnySquare], placement: Placement) -> frozenset[Square]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InputError(f"given takes a list of squares, such as ['b4'], not {names!r}")
    squares = frozenset(square_on(placement.n, name) for name in names)
    if squares and (empty := squares.difference(placement.queens)):
        raise InputError(f"{square_name(placement.n, min(empty))} has no queen, so it cannot be drawn as given")
    return squares


def _as_placement(board: SupportsIndex | Board) -> Placement:
    """Turn any board into a placement. A bare size stands for the empty board."""
    return Placement.of(board if isinstance(board, Iterable | Puzzle | Placement) else Puzzle(board))
