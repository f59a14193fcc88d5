"""How many classes of solutions have each kind of symmetry?"""

from dataclasses import dataclass
from typing import Any

from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.symmetry import HALF_TURN, NO_TURN, QUARTER_TURN, check_has_symmetry
from ferz.cores import thread_count
from ferz.counting.backends import choice, forecast
from ferz.counting.engine.counting import add_up
from ferz.counting.engine.saving import autosave_if
from ferz.counting.engine.unique import classes_of, unchanged_by_rotations
from ferz.counting.plans.job import Job
from ferz.counting.solutions import new_listing
from ferz.watch import Listener, Watch, check_affordable

_SIZE_OF_A_CLASS = {NO_TURN: 8, HALF_TURN: 4, QUARTER_TURN: 2}
_ROTATIONS_IN_A_QUARTER_TURN = 3  # that leave such a solution unchanged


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
    cores = thread_count(threads)
    with Watch(progress, timeout=timeout) as watch:
        saver = autosave_if(checkpoint_if_long, watch)
        plan = saver.plan_for(Job("count", puzzle))
        check_affordable("this count", forecast.core_seconds(plan), cores, watch)
        return _split_by_symmetry(puzzle, add_up(plan, watch, saver=saver, threads=cores), cores, watch)


def _split_by_symmetry(puzzle: Puzzle, total: int, cores: int, watch: Watch) -> SymmetryCounts:
    if puzzle.n == 1:  # its one solution is a whole class
        return SymmetryCounts(1, none=0, half_turn=0, quarter_turn=total, total=total)
    quarter_turn = sum(1 for _ in new_listing(puzzle, watch, symmetry=QUARTER_TURN, threads=cores).solutions())
    half_turn = unchanged_by_rotations(puzzle.n, cores, watch) - _ROTATIONS_IN_A_QUARTER_TURN * quarter_turn
    return SymmetryCounts(
        puzzle.n,
        none=classes_of(total - half_turn - quarter_turn, _SIZE_OF_A_CLASS[NO_TURN]),
        half_turn=classes_of(half_turn, _SIZE_OF_A_CLASS[HALF_TURN]),
        quarter_turn=classes_of(quarter_turn, _SIZE_OF_A_CLASS[QUARTER_TURN]),
        total=total,
    )
