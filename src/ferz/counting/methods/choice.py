"""Which plan a new job takes. A job that has a ledger takes the plan in it instead."""

from ferz.board.puzzle import Puzzle
from ferz.counting.methods import forecast, registry, triangles
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.methods.colours.plan import MAX_SIZE, ColoursPlan
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.methods.symmetric import SymmetricCountPlan
from ferz.counting.plan import AnyPlan, Job
from ferz.errors import InputError, one_of

AUTO = "auto"
MAX_EMPTY_SIZE = MAX_SIZE

_OTHER_SPELLINGS = {"colors": ColoursPlan.name}
_SECONDS_NOT_WORTH_A_FORECAST = 0.2  # forecasting by backtracking may take half of that
_MIN_SIZE_FOR_RINGS = 22  # smaller boards have too few necklaces for the symmetries to save much
_CLEARLY_QUICKER = 1.5  # times. A forecast is no more exact than that


def methods() -> list[str]:
    return [AUTO, *registry.names("count"), *_OTHER_SPELLINGS]


def checked_method(method: str) -> str:
    """`auto`, or the name of a plan."""
    one_of(methods(), method, "the method")
    return _OTHER_SPELLINGS.get(method, method)


def check_countable(puzzle: Puzzle) -> None:
    rules = puzzle.rules
    if puzzle._has_clues or rules.regions or any(puzzle.n % factor == 0 for factor in rules.impossible_factors):
        return
    largest = triangles.MAX_SIZE if triangles.suits(rules) else MAX_EMPTY_SIZE
    if puzzle.n > largest:
        raise InputError(f"an empty board can be counted up to N = {largest}, not {puzzle.n:,}")


def new_plan(job: Job, method: str = AUTO) -> AnyPlan:
    """The plan that `method` names, or the quickest.

    The choice depends on the job alone, so that every part of it takes the same plan, on any machine.
    """
    if method != AUTO:
        return registry.latest(method)(job)
    if job.kind in SymmetricCountPlan.kinds:
        return registry.latest(SymmetricCountPlan.name)(job)
    puzzle = job.puzzle
    if job.kind == "count" and puzzle.is_plain and puzzle.n in range(_MIN_SIZE_FOR_RINGS, MAX_SIZE + 1, 2):
        return registry.latest(RingsPlan.name)(job)
    return plan_for_any_board(job)


def plan_for_any_board(job: Job) -> AnyPlan:
    """The quicker of backtracking and colours; or, under other rules, of backtracking and triangles."""
    by_backtracking = registry.latest(BacktrackPlan.name)(job)
    if job.kind == "list" or job.puzzle.n > MAX_SIZE or forecast.is_instant(job.remainder):
        return by_backtracking
    if not job.puzzle.rules.is_classic:
        if not triangles.suits(job.puzzle.rules) or job.puzzle.n > triangles.MAX_SIZE:
            return by_backtracking
        by_triangles = registry.latest(triangles.TrianglesPlan.name)(job)
        return min(by_backtracking, by_triangles, key=forecast.core_seconds) if job.puzzle._has_clues else by_triangles
    by_colours = registry.latest(ColoursPlan.name)(job)
    if job.puzzle.is_plain or forecast.core_seconds(by_colours) <= _SECONDS_NOT_WORTH_A_FORECAST:
        return by_colours
    return min(by_backtracking, by_colours, key=forecast.core_seconds)


def is_quicker_afresh(begun: AnyPlan, share_left: float) -> bool:
    """Whether all of the quickest plan would clearly take less time than the rest of this one."""
    if begun.job.kind != "count":
        return False
    return share_left * forecast.core_seconds(begun) > _CLEARLY_QUICKER * forecast.core_seconds(new_plan(begun.job))
