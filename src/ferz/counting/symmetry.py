"""Counts up to rotation and reflection, and by kind of symmetry. Both start from the total.

A class has 8 solutions, unless a turn leaves them unchanged. Those are so few that counting them takes a small share of
the total's time.
"""

from dataclasses import dataclass
from functools import partial
from itertools import compress, product
from typing import Any, SupportsIndex

from ferz.board import published
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.remainder import Remainder
from ferz.board.rules import check_is_classic
from ferz.board.squares import Square
from ferz.board.symmetry import (
    HALF_TURN,
    NO_TURN,
    QUARTER_TURN,
    SYMMETRIES,
    check_has_symmetry,
    images_of_a_square,
    kept_by,
)
from ferz.counting.methods import choice, forecast, symmetric
from ferz.counting.plan import Job
from ferz.counting.runner import Runner
from ferz.errors import WrongTotalError
from ferz.solving import walks
from ferz.watch import Listener, Watch

_SIZE_OF_A_CLASS = {NO_TURN: 8, HALF_TURN: 4, QUARTER_TURN: 2}


def unique_from_total(job: Job, total: int, runner: Runner) -> int:
    """The number of classes among the solutions that a job has counted."""
    if turn := symmetric.turn_of(job):
        return _classes(job.puzzle.n, total, turn)
    if not job.puzzle.rules.is_classic:
        return _by_burnside(job.puzzle, total, runner.watch) if total else 0
    return _split_by_symmetry(job.puzzle, total, runner).unique


def _by_burnside(puzzle: Puzzle, total: int, watch: Watch) -> int:
    """There are as many classes as each symmetry of the rules leaves solutions unchanged, on average."""
    watch.begin("Counting symmetric solutions")
    _identity, *others = compress(range(SYMMETRIES), kept_by(puzzle.rules, puzzle.n))
    unchanged = total + sum(_unchanged_by(symmetry, puzzle, watch) for symmetry in others)
    classes, left_over = divmod(unchanged, 1 + len(others))
    if left_over:
        raise WrongTotalError(
            f"N = {puzzle.n} came to {total}, which its symmetric solutions rule out; run `ferz selftest`"
        )
    return classes


def _unchanged_by(symmetry: int, puzzle: Puzzle, watch: Watch) -> int:
    n = puzzle.n

    def orbit(square: Square) -> list[Square]:
        squares: list[Square] = []
        while square not in squares:
            squares.append(square)
            square = list(images_of_a_square(n, square))[symmetry]
        return squares

    def attacks_an_image(square: Square) -> bool:
        return not puzzle.rules.attacked_from(n, square).isdisjoint(orbit(square)[1:])

    possible = puzzle._with_only(blocked=[square for square in product(range(n), range(n)) if attacks_an_image(square)])
    return walks.count(Remainder(possible), watch, partial(walks.with_partners, partners=orbit))


def _classes(n: int, solutions: int, turn: str) -> int:
    size = 1 if n == 1 else _SIZE_OF_A_CLASS[turn]  # the one board that reflections leave unchanged
    classes, left_over = divmod(solutions, size)
    if left_over:
        problem = f"N = {n} came to {solutions} solutions whose symmetry is {turn}, but those come in classes of {size}"
        raise WrongTotalError(f"{problem}; run `ferz selftest`")
    return classes


@dataclass(frozen=True)
class SymmetryCounts:
    """The classes under rotation and reflection, by the smallest turn that leaves their solutions unchanged."""

    n: int
    none: int
    half_turn: int
    quarter_turn: int
    total: int
    """The solutions in all those classes."""

    @property
    def unique(self) -> int:
        return self.none + self.half_turn + self.quarter_turn

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"unique": self.unique}

    def __str__(self) -> str:
        classes = {NO_TURN: self.none, HALF_TURN: self.half_turn, QUARTER_TURN: self.quarter_turn}
        rows: list[tuple[str, object, object]] = [("symmetry", "classes", "solutions")]
        rows += [(kind, count, min(self.total, count * _SIZE_OF_A_CLASS[kind])) for kind, count in classes.items()]
        rows.append(("all", self.unique, self.total))
        width = max(len("solutions"), len(str(self.total)))
        return "\n".join(f"{kind:<12}  {count:>{width}}  {solutions:>{width}}" for kind, count, solutions in rows)


def count_by_symmetry(
    n: SupportsIndex | Puzzle,
    *,
    threads: SupportsIndex | None = None,
    checkpoint_if_long: bool = True,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> SymmetryCounts:
    """An empty board's classes with no symmetry, with a half turn and no more, and with a quarter turn.

    >>> count_by_symmetry(12)
    SymmetryCounts(n=12, none=1765, half_turn=18, quarter_turn=4, total=14200)
    """
    puzzle = as_puzzle(n)
    check_has_symmetry(puzzle, "a count by symmetry")
    check_is_classic(puzzle.rules, "a count by symmetry")
    choice.check_countable(puzzle)
    with Watch(progress, timeout=timeout) as watch:
        runner = Runner(watch, threads, autosave=checkpoint_if_long)
        plan = runner.plan_for(Job("count", puzzle))
        runner.check_affordable("this count", forecast.core_seconds(plan))
        return _split_by_symmetry(puzzle, runner.add_up(plan), runner)


def _split_by_symmetry(puzzle: Puzzle, total: int, runner: Runner) -> SymmetryCounts:
    n = puzzle.n
    solutions = runner.count_symmetric(puzzle)
    solutions[NO_TURN] = total - sum(solutions.values())
    classes = {turn: _classes(n, count, turn) for turn, count in solutions.items()}
    counts = SymmetryCounts(n, classes[NO_TURN], classes[HALF_TURN], classes[QUARTER_TURN], total)
    expected = published.UNIQUE.get(n, counts.unique)
    if counts.unique != expected:
        raise WrongTotalError(
            f"N = {n} came to {counts.unique} classes, but {expected} is published; run `ferz selftest`"
        )
    return counts
