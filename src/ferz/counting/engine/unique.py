"""The number of solutions up to rotation and reflection, from the total.

By Burnside's lemma it is the mean, over the eight symmetries, of the solutions that each leaves unchanged. No
reflection leaves any, and the rotations leave so few that searching for them is quick.
"""

from ferz.board.puzzle import Puzzle
from ferz.board.symmetry import SYMMETRIES
from ferz.counting.engine.counting import add_up
from ferz.counting.plans.job import Job
from ferz.counting.plans.rotations import RotationsPlan
from ferz.errors import WrongResultError
from ferz.watch import Watch


def unique_from_total(n: int, total: int, threads: int | None, watch: Watch) -> int:
    if n == 1:  # the one board that reflections leave unchanged
        return total
    return classes_of(total + unchanged_by_rotations(n, threads, watch), SYMMETRIES)


def unchanged_by_rotations(n: int, threads: int | None, watch: Watch) -> int:
    """A solution counts once for the half turn, and once for each quarter turn, that leaves it unchanged."""
    plan = RotationsPlan(Job("count", Puzzle(n)))
    return add_up(plan, watch, stage="Counting symmetric solutions", threads=threads)


def classes_of(solutions: int, size: int) -> int:
    classes, left_over = divmod(solutions, size)
    if left_over:
        raise WrongResultError("the total does not fit the number of symmetric solutions; run `ferz selftest`")
    return classes
