"""Is this a solution? Are all of these, and are they all that there are?"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any, cast

from ferz.board.checking import Verdict, judge
from ferz.board.placement import Board, Placement
from ferz.board.puzzle import Puzzle, as_puzzle, checked_size
from ferz.board.solution import Solution
from ferz.board.symmetry import check_has_symmetry
from ferz.errors import InputError
from ferz.files import Source
from ferz.marking.survey import Demand, Survey
from ferz.marking.surveying import Surveyor
from ferz.notation.hints import SMALLEST_USUAL, Hints, Purpose
from ferz.notation.read import document_of, read_in_time
from ferz.notation.reading import one_board
from ferz.watch import Listener, Watch

AnyBoard = Board | str | Iterable[Iterable[Any]]
"""What `check` takes: columns, a puzzle, text, a matrix, pairs or chess names."""


def check(
    placement: AnyBoard, *, puzzle: int | Puzzle | None = None, base: int | None = None, size: int | None = None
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
    demand = demand_of(puzzle, size)
    return judge(_as_placement(placement, hints_for(demand, None, base)), demand.puzzle)


def check_all(
    answers: Source | Iterable[AnyBoard],
    *,
    puzzle: int | Puzzle | None = None,
    complete: bool = False,
    unique: bool = False,
    format: str | None = None,
    base: int | None = None,
    size: int | None = None,
    name: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Survey:
    """Judge every board in a file, or every one of an iterable, as `check` does, and look for repeats and gaps.

    It is true if all are solutions. With `complete`, every solution must be there too, once; with `unique`, one of
    each symmetry class. `format` is the file's, and messages call the file `name`.

    >>> check_all([[1, 3, 0, 2], [2, 0, 3, 1]]).complete
    True
    >>> check_all([[1, 3, 0, 2]], complete=True).missing
    (Solution([2, 0, 3, 1]),)
    """
    demand = demand_of(puzzle, size, unique=unique, complete=complete)
    surveyor = Surveyor(demand)
    watch = Watch(progress, timeout=timeout)
    watch.begin("Checking")
    if isinstance(answers, str | PathLike) or hasattr(answers, "read"):
        hints = hints_for(demand, format, base)
        file = cast("Source", answers)
        read_in_time(file, name, watch, lambda text: surveyor.take_a_file(text, hints), is_long=True)
    elif isinstance(answers, Iterable):
        # The caller's iterable may be tied to the caller's thread.
        hints = hints_for(demand, None, base)
        for answer in answers:
            watch.tick()
            surveyor.take(_as_placement(answer, hints))
    else:
        raise InputError(f"the answers must be a file or an iterable of boards, not {answers!r}")
    return surveyor.survey(watch)


def demand_of(puzzle: int | Puzzle | None, size: int | None, *, unique: bool = False, complete: bool = False) -> Demand:
    board = size if puzzle is None else puzzle
    if board is None:
        return Demand(None, bool(unique), bool(complete))
    wanted = as_puzzle(board)
    if size is not None and checked_size(size) != wanted.n:
        raise InputError(f"two different sizes, {size} and the puzzle's {wanted.n}; keep one")
    if unique:
        check_has_symmetry(wanted)
    return Demand(wanted, bool(unique), bool(complete))


def hints_for(demand: Demand, format: str | None, base: int | None) -> Hints:
    return Hints(format, base, demand.puzzle.n if demand.puzzle else None)


def _as_placement(answer: AnyBoard, hints: Hints) -> Placement:
    if isinstance(answer, str):
        with document_of(answer) as document:
            return one_board(document, hints, Purpose.CHECK)
    if isinstance(answer, Placement | Puzzle | Solution) or not isinstance(answer, Iterable):
        return Placement.of(answer)
    items: list[Any] = list(answer.items() if isinstance(answer, Mapping) else answer)
    # These are read as their printed form would be, so the two cannot differ.
    if (items and isinstance(items[0], Iterable)) or _is_a_flat_matrix(items):
        return _as_placement(json.dumps(items, default=_as_plain_value), replace(hints, base=hints.base or 0))
    if hints.base:
        return _as_placement(json.dumps(items, default=_as_plain_value), replace(hints, format="columns"))
    return Placement.of(items)


def _is_a_flat_matrix(items: list[Any]) -> bool:
    """Whether N × N numbers hold N ones, as the variables of a linear program do."""
    n = items.count(1)
    return n >= SMALLEST_USUAL and len(items) == n * n == n + items.count(0)


def _as_plain_value(value: Any) -> object:
    """What `json` can write, for one of NumPy's arrays or numbers, or for any other sequence."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise InputError(f"a placement is made of whole numbers or chess names, not {value!r}")
