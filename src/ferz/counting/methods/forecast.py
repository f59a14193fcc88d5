"""What a count should cost, told without running it: for choosing a plan, and for warning of a long run."""

from collections.abc import Callable
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from ferz.board.published import expected_solutions
from ferz.board.remainder import Remainder
from ferz.board.squares import columns_attacked
from ferz.board.symmetry import HALF_TURN, QUARTER_TURN
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.methods.symmetric import SymmetricCountPlan
from ferz.counting.methods.triangles import TrianglesPlan
from ferz.counting.plan import AnyPlan
from ferz.solving.masks import BoardMasks, squares_in

_MAX_INSTANT_FREE_ROWS = 11
_MAX_INSTANT_BY_OTHER_RULES = 9  # some leave far more solutions

# Seconds on one core of a Zen 3, as `benchmarks/choice.py` checks them. `ferz estimate` measures the machine at hand.
_SECONDS_PER_SOLUTION = 1.4e-7
_SECONDS_PER_NODE = 2.5e-8
_SECONDS_PER_PREFIX = 5e-5
_SECONDS_PER_PLAIN_UNIT = 3e-4
_PLAIN_SEARCH_OVER_BACKTRACKING = 2

# A tile costs a fixed amount, and more for its slabs: so much with 18 free rows, growing with each further one.
_SECONDS_PER_TILE = 8e-4
_SECONDS_FOR_SLABS = 3e-3
_REFERENCE_FREE_ROWS = 18
_GROWTH_PER_ROW = 1.7
_SLABS_PER_SOLUTION = 4

_SECONDS_PER_PAIR_OF_RINGS = 0.015
_RINGS_REFERENCE_SIZE = 24
_SECONDS_BY_RINGS = 8000
_RINGS_GROWTH_PER_ROW = 6.7

_TRIANGLES_REFERENCE_SIZE = 20
_SECONDS_BY_TRIANGLES = 140
_TRIANGLES_GROWTH_PER_ROW = 4.3

_SHARE_OF_QUEENS_CHOSEN = {HALF_TURN: 1 / 2, QUARTER_TURN: 1 / 4}
_SECONDS_PER_SYMMETRIC_SOLUTION = 3e-7

_PROBES = 200


class _TreeSize(NamedTuple):
    nodes: float
    solutions: float


def is_instant(remainder: Remainder) -> bool:
    """Whether every method counts this board in a moment."""
    most = _MAX_INSTANT_FREE_ROWS if remainder.puzzle.rules.is_classic else _MAX_INSTANT_BY_OTHER_RULES
    return len(remainder) <= most or remainder.unsolvable_reason is not None


def core_seconds(plan: AnyPlan) -> float:
    """Roughly how long one core takes to count."""
    remainder = plan.job.remainder
    if is_instant(remainder):
        return 0
    if isinstance(plan, RingsPlan):
        return _by_rings(plan)
    if isinstance(plan, ColoursPlan):
        return _by_colours(plan)
    if isinstance(plan, TrianglesPlan):
        return float(_SECONDS_BY_TRIANGLES * _TRIANGLES_GROWTH_PER_ROW ** (len(remainder) - _TRIANGLES_REFERENCE_SIZE))
    if isinstance(plan, SymmetricCountPlan):
        return _by_symmetry(plan)
    if isinstance(plan, BacktrackPlan):
        is_spared = not remainder.puzzle.is_plain and plan.units  # the rate for the plain board allows for its symmetry
        weight = plan.weight(plan.units[0]) if is_spared else 1
        return search_seconds(remainder) / weight + len(plan.units) * _SECONDS_PER_PREFIX
    return _PLAIN_SEARCH_OVER_BACKTRACKING * search_seconds(remainder) + len(plan.units) * _SECONDS_PER_PLAIN_UNIT


def search_seconds(remainder: Remainder) -> float:
    """Roughly how long one core takes to backtrack through the whole board, without cutting it into units."""
    if is_instant(remainder):
        return 0
    if remainder.puzzle.is_plain:
        return expected_solutions(remainder.puzzle.n) * _SECONDS_PER_SOLUTION
    return _probed_tree(remainder).nodes * _SECONDS_PER_NODE


def estimated_solutions(remainder: Remainder) -> float:
    """Roughly how many a board has. For a tight puzzle it may be 0 wrongly."""
    puzzle = remainder.puzzle
    return expected_solutions(puzzle.n) if puzzle.is_plain else _probed_tree(remainder).solutions


def _by_symmetry(plan: SymmetricCountPlan) -> float:
    """Only one queen in two, or in four, is a choice. So the symmetric solutions are about that root of them all."""
    solutions: float = estimated_solutions(plan.job.remainder) ** _SHARE_OF_QUEENS_CHOSEN[plan.turn]
    return solutions * _SECONDS_PER_SYMMETRIC_SOLUTION if plan.batches else 0


def _by_rings(plan: RingsPlan) -> float:
    growth: float = _RINGS_GROWTH_PER_ROW ** (plan.job.puzzle.n - _RINGS_REFERENCE_SIZE)
    return _SECONDS_BY_RINGS * growth + len(plan.units) * _SECONDS_PER_PAIR_OF_RINGS


def _by_colours(plan: ColoursPlan) -> float:
    remainder = plan.job.remainder
    free_rows = len(remainder)
    share_open = sum(picks.bit_count() for picks in remainder.open_picks) / free_rows**2
    share_of_the_slabs: float = share_open ** (free_rows / _SLABS_PER_SOLUTION)
    with_every_slab = _SECONDS_FOR_SLABS * _GROWTH_PER_ROW ** (free_rows - _REFERENCE_FREE_ROWS)
    return len(plan.units) * (_SECONDS_PER_TILE + share_of_the_slabs * with_every_slab)


@lru_cache(maxsize=1)
def _probed_tree(remainder: Remainder) -> _TreeSize:
    """Knuth's estimate (1975) of the size of a search: walk down it at random, and multiply the choices met."""
    rng = Random(0).random  # seeded, so that every machine chooses the same plan

    @cache
    def attacked_picks(col: int, rows_apart: int) -> int:
        return remainder.pick_bits(columns_attacked(col, rows_apart))

    if remainder.puzzle.rules.is_classic:  # its board may be too large for masks
        probes = [_probe(remainder, attacked_picks, rng) for _ in range(_PROBES)]
    else:
        masks = BoardMasks(remainder.puzzle.n, remainder.puzzle.rules)
        open_squares = masks.open_squares(masks.clues_of(remainder.puzzle))
        probes = [_probe_groups(masks, open_squares, rng) for _ in range(_PROBES)]
    nodes = sum(probe.nodes for probe in probes) / _PROBES
    solutions = sum(probe.solutions for probe in probes) / _PROBES
    return _TreeSize(nodes, solutions)


def _probe(remainder: Remainder, attacked_picks: Callable[[int, int], int], rng: Callable[[], float]) -> _TreeSize:
    """One walk down a search that takes the tightest row first."""
    open_picks = dict(zip(remainder.rows, remainder.open_picks, strict=True))
    nodes = 0.0
    boards = 1.0  # at this depth, if all were like the one that we walk through
    while open_picks:
        row = min(open_picks, key=lambda each: open_picks[each].bit_count())
        picks = open_picks.pop(row)
        choices = [col for pick, col in enumerate(remainder.columns) if picks & (1 << pick)]
        if not choices:
            return _TreeSize(nodes, solutions=0)
        boards *= len(choices)
        nodes += boards
        col = choices[int(rng() * len(choices))]
        for other_row in open_picks:
            open_picks[other_row] &= ~attacked_picks(col, other_row - row)
    return _TreeSize(nodes, solutions=boards)


def _probe_groups(masks: BoardMasks, open_squares: int, rng: Callable[[], float]) -> _TreeSize:
    """One walk down a search that takes the tightest group of any kind first."""
    groups = [group.squares for group in masks.full_groups]
    nodes = 0.0
    boards = 1.0
    while groups:
        choices = list(squares_in(min((open_squares & group for group in groups), key=int.bit_count)))
        if not choices:
            return _TreeSize(nodes, solutions=0)
        boards *= len(choices)
        nodes += boards
        queen = choices[int(rng() * len(choices))]
        open_squares &= ~masks.attacked_from[queen]
        groups = [group for group in groups if not group >> queen & 1]
    return _TreeSize(nodes, solutions=boards)
