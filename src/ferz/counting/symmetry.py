"""Counts up to rotation and reflection, and by kind of symmetry. Both start from the total.

By Burnside's lemma the number of classes is the mean, over the eight symmetries, of the solutions that each leaves
unchanged. No reflection leaves any, and the rotations leave so few that searching for them is quick.
"""

from dataclasses import dataclass
from typing import Any

from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.symmetry import HALF_TURN, NO_TURN, QUARTER_TURN, SYMMETRIES, check_has_symmetry
from ferz.counting.methods import choice, forecast
from ferz.counting.methods.rotations import RotationsPlan
from ferz.counting.methods.symmetric import SymmetricPlan
from ferz.counting.plan import Job
from ferz.counting.runner import Runner
from ferz.errors import WrongResultError
from ferz.watch import Listener, Watch

_SIZE_OF_A_CLASS = {NO_TURN: 8, HALF_TURN: 4, QUARTER_TURN: 2}
_ROTATIONS_IN_A_QUARTER_TURN = 3  # that leave such a solution unchanged


def unique_from_total(n: int, total: int, threads: int | None, watch: Watch) -> int:
    if n == 1:  # the one board that reflections leave unchanged
        return total
    return _classes_of(total + _unchanged_by_rotations(n, threads, watch), SYMMETRIES)


def _unchanged_by_rotations(n: int, threads: int | None, watch: Watch) -> int:
    """A solution counts once for the half turn, and once for each quarter turn, that leaves it unchanged."""
    plan = RotationsPlan(Job("count", Puzzle(n)))
    return Runner(watch, threads).add_up(plan, stage="Counting symmetric solutions")


def _classes_of(solutions: int, size: int) -> int:
    classes, left_over = divmod(solutions, size)
    if left_over:
        raise WrongResultError("the total does not fit the number of symmetric solutions; run `ferz selftest`")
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
    n: int | Puzzle,
    *,
    threads: int | None = None,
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
    choice.check_countable(puzzle)
    with Watch(progress, timeout=timeout) as watch:
        runner = Runner(watch, threads, autosave=checkpoint_if_long)
        plan = runner.plan_for(Job("count", puzzle))
        runner.check_affordable("this count", forecast.core_seconds(plan))
        return _split_by_symmetry(puzzle, runner.add_up(plan), threads, watch)


def _split_by_symmetry(puzzle: Puzzle, total: int, threads: int | None, watch: Watch) -> SymmetryCounts:
    if puzzle.n == 1:  # its one solution is a whole class
        return SymmetryCounts(1, none=0, half_turn=0, quarter_turn=total, total=total)
    quarter_turn = Runner(watch, threads).add_up(SymmetricPlan.of(puzzle, QUARTER_TURN, unique=False), stage="Listing")
    half_turn = _unchanged_by_rotations(puzzle.n, threads, watch) - _ROTATIONS_IN_A_QUARTER_TURN * quarter_turn
    return SymmetryCounts(
        puzzle.n,
        none=_classes_of(total - half_turn - quarter_turn, _SIZE_OF_A_CLASS[NO_TURN]),
        half_turn=_classes_of(half_turn, _SIZE_OF_A_CLASS[HALF_TURN]),
        quarter_turn=_classes_of(quarter_turn, _SIZE_OF_A_CLASS[QUARTER_TURN]),
        total=total,
    )
