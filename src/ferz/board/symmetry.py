"""The eight ways to turn and reflect a board."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

from ferz.board.puzzle import Puzzle
from ferz.board.rules import CLASSIC, Rules, groups_of
from ferz.board.squares import Square
from ferz.errors import InputError

SYMMETRIES = 8
NO_TURN = "none"
HALF_TURN = "half-turn"
QUARTER_TURN = "quarter-turn"
TURNS = HALF_TURN, QUARTER_TURN
"""The symmetries that a solution can have. Past N = 1, no reflection leaves one unchanged."""


def images(columns: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """A solution under each rotation and reflection, itself included."""
    last = len(columns) - 1
    transposed = [0] * len(columns)
    for row, col in enumerate(columns):
        transposed[col] = row
    for board in columns, transposed:
        upside_down = board[::-1]
        for image in board, upside_down:
            yield tuple(image)
            yield tuple(last - col for col in image)  # mirrored left to right


def images_of_a_square(n: int, square: Square) -> Iterator[Square]:
    """Where each rotation and reflection takes a square, in the order of `images`."""
    last = n - 1
    for row, col in square, square[::-1]:
        for new_row in row, last - row:
            for new_col in col, last - col:
                yield new_row, new_col


@lru_cache(maxsize=8)
def kept_by(rules: Rules, n: int) -> tuple[bool, ...]:
    """For each of the `images`, whether it takes every group to a group, and so every solution to a solution."""
    if rules.is_classic:
        return (True,) * SYMMETRIES
    groups = {frozenset(squares) for squares in groups_of(rules, n).values() if len(squares) > 1}
    is_kept = [True] * SYMMETRIES
    for group in groups:
        moved = zip(*(images_of_a_square(n, square) for square in group), strict=True)
        is_kept = [so_far and frozenset(image) in groups for so_far, image in zip(is_kept, moved, strict=True)]
    return tuple(is_kept)


def keeps_the_mirror(rules: Rules, n: int) -> bool:
    """Whether a solution that is mirrored left to right is one too."""
    _itself, mirrored, *_others = kept_by(rules, n)
    return mirrored


def kept_images(columns: Sequence[int], rules: Rules) -> Iterator[tuple[int, ...]]:
    return compress(images(columns), kept_by(rules, len(columns)))


def least_image(columns: Sequence[int], rules: Rules = CLASSIC) -> tuple[int, ...]:
    """The solution that stands for the symmetry class of this one."""
    return min(kept_images(columns, rules))


def is_least(columns: Sequence[int], rules: Rules = CLASSIC) -> bool:
    return tuple(columns) == least_image(columns, rules)


def kind_of(columns: Sequence[int]) -> str:
    """The smallest turn that leaves a solution unchanged."""
    last = len(columns) - 1
    if all(columns[col] == last - row for row, col in enumerate(columns)):
        return QUARTER_TURN
    if all(columns[last - row] == last - col for row, col in enumerate(columns)):
        return HALF_TURN
    return NO_TURN


def orbit(n: int, square: Square, turn: str) -> set[Square]:
    """A square, and every other that repeating the turn takes it to."""
    row, col = square
    last = n - 1
    squares = {square, (last - row, last - col)}
    if turn == QUARTER_TURN:
        squares |= {(col, last - row), (last - col, row)}
    return squares


def check_has_symmetry(puzzle: Puzzle, asked: str = "unique") -> None:
    """Refuse to count or list a puzzle up to rotation and reflection."""
    if puzzle._has_clues:
        raise InputError(f"{asked} needs an empty board: a puzzle's solutions, turned or mirrored, need not solve it")
