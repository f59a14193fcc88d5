"""Checking one answer, and what all the checks share."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, SupportsIndex

from ferz.board.checking import Verdict, judge
from ferz.board.placement import Board, Placement
from ferz.board.puzzle import Puzzle, as_puzzle, checked_size
from ferz.board.solution import Solution
from ferz.board.symmetry import check_has_symmetry
from ferz.errors import InputError
from ferz.notation.options import MIN_USUAL_SIZE, Purpose, ReadOptions
from ferz.notation.read import parse_text
from ferz.notation.stated_rules import with_rules

AnyBoard = Board | str | Iterable[Iterable[Any]]
"""What `check` takes: columns, a puzzle, text, a matrix, pairs or chess names."""


class Requirements(NamedTuple):
    """What the answers are held to."""

    puzzle: Puzzle | None = None
    unique: bool = False
    """Solutions that are turns or mirror images of each other count as one."""
    complete: bool = False
    """Every solution must be there, once."""
    rules: str | None = None
    """Their name, if the caller gave it."""

    def read_options(self, format: str | None, base: SupportsIndex | None) -> ReadOptions:
        if self.puzzle:  # it gives the rules
            return ReadOptions(format, base, self.puzzle.n)
        return ReadOptions(format, base, None, self.rules)


def requirements_of(
    puzzle: SupportsIndex | Puzzle | None,
    size: SupportsIndex | None,
    rules: str | None,
    *,
    unique: bool = False,
    complete: bool = False,
) -> Requirements:
    """Check a caller's arguments, and gather them."""
    board = size if puzzle is None else puzzle
    if board is None:
        return Requirements(None, bool(unique), bool(complete), rules)
    wanted = as_puzzle(board, rules)
    if size is not None and checked_size(size) != wanted.n:
        raise InputError(f"two different sizes, {size} and the puzzle's {wanted.n}; keep one")
    if unique:
        check_has_symmetry(wanted)
    return Requirements(wanted, bool(unique), bool(complete), rules)


def check(
    placement: AnyBoard,
    *,
    puzzle: SupportsIndex | Puzzle | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
) -> Verdict:
    """Judge columns, a 0/1 matrix, pairs, a puzzle's given queens, or text. The verdict is true for a solution.

    It must solve the `puzzle`, and have the `size`, if either is given. Columns and pairs count from `base`. Without
    it they count from 0, except in a text, whose own numbers decide.

    >>> bool(check([1, 3, 0, 2])), bool(check("1 2 3 4"))
    (True, False)
    >>> bool(check([2, 4, 1, 3], base=1)), bool(check([(0, 1), (1, 3), (2, 0), (3, 2)]))
    (True, True)
    >>> check([1, 3, 0, 2], puzzle=Puzzle(4, queens=["c4"])).reason
    'given queens that are moved or missing: c4'
    """
    required = requirements_of(puzzle, size, rules)
    position = as_placement(placement, required.read_options(None, base))
    return judge(position, required.puzzle)._about(position, required.puzzle)


def as_placement(answer: AnyBoard, options: ReadOptions) -> Placement:
    return with_rules(_placement_in(answer, options), options.rules)


def _placement_in(answer: AnyBoard, options: ReadOptions) -> Placement:
    if isinstance(answer, str):
        return parse_text(answer, options, Purpose.CHECK)
    if isinstance(answer, Placement | Puzzle | Solution) or not isinstance(answer, Iterable):
        return Placement.of(answer)
    items: list[Any] = list(answer.items() if isinstance(answer, Mapping) else answer)
    # These are read as their printed form would be, so the two cannot differ.
    if (items and isinstance(items[0], Iterable)) or _is_a_flat_matrix(items):
        return as_placement(json.dumps(items, default=_as_plain_value), replace(options, base=options.base or 0))
    if options.base:
        return as_placement(json.dumps(items, default=_as_plain_value), replace(options, format="columns"))
    return Placement.of(items)


def _is_a_flat_matrix(items: list[Any]) -> bool:
    """Whether N × N numbers hold N ones, as the variables of a linear program do."""
    n = items.count(1)
    return n >= MIN_USUAL_SIZE and len(items) == n * n == n + items.count(0)


def _as_plain_value(value: Any) -> object:
    """What `json` can write, for one of NumPy's arrays or numbers, or for any other sequence."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise InputError(f"a placement is made of whole numbers or chess names, not {value!r}")
