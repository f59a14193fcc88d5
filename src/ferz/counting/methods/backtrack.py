"""The plan `backtrack`, version 1: a unit is a legal way to fill the first few free rows.

The units are in lexicographic order and each is a batch, so a list is its batches' lists joined up.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import ClassVar

from ferz import kernels
from ferz.board.remainder import MAX_FREE_ROWS
from ferz.board.symmetry import is_least, keeps_the_mirror
from ferz.counting.methods.generic import ListWorker
from ferz.counting.plan import JobKind, PackedSolutions, Plan
from ferz.counting.worker import Worker
from ferz.errors import InputError
from ferz.solving import walks

Prefix = tuple[int, ...]
"""The picks of the first few free rows."""

_MAX_PREFIX_ROWS = 16
_MAX_SMALL_FREE_ROWS = 17
_ENOUGH_UNITS_ON_A_SMALL_BOARD = 1024
_ENOUGH_UNITS_ON_A_LARGE_BOARD = 10240
# Other rules leave smaller searches, which a fixed start helps less.
_MAX_SMALL_FREE_ROWS_BY_OTHER_RULES = 19
_ENOUGH_UNITS_BY_OTHER_RULES = 128


class BacktrackPlan(Plan[Prefix]):
    name = "backtrack"
    version = 1
    kinds: ClassVar[tuple[JobKind, ...]] = ("count", "list")
    spot_checks = 0  # a batch is one unit

    def check_rules(self) -> None:
        """It takes any."""

    def check_size(self) -> None:
        free_rows = self.job.puzzle.n - len(self.job.puzzle.queens)
        if free_rows > MAX_FREE_ROWS:
            raise InputError(f"a full search takes at most {MAX_FREE_ROWS} free rows, and this board has {free_rows:,}")

    @cached_property
    def units(self) -> list[Prefix]:
        """The prefixes of the least length that gives enough of them."""
        if self.job.remainder.unsolvable_reason:
            return []
        free_rows = len(self.job.remainder)
        is_small = free_rows <= _MAX_SMALL_FREE_ROWS
        enough = _ENOUGH_UNITS_ON_A_SMALL_BOARD if is_small else _ENOUGH_UNITS_ON_A_LARGE_BOARD
        if not self.job.puzzle.rules.is_classic and free_rows <= _MAX_SMALL_FREE_ROWS_BY_OTHER_RULES:
            enough = _ENOUGH_UNITS_BY_OTHER_RULES
        longest = min(_MAX_PREFIX_ROWS, (free_rows + 1) // 2)
        prefixes: list[Prefix] = [()]
        for _ in range(longest):
            prefixes = self._extended(prefixes)
            if len(prefixes) >= enough:
                break
        return prefixes

    def regions(self, unit: Prefix) -> Iterator[list[int]]:
        yield self.open_picks_after(unit)

    def open_picks_after(self, prefix: Prefix) -> list[int]:
        """The open picks of each free row, once the first few are fixed."""
        return [1 << pick for pick in prefix] + self._open_picks[len(prefix) :]

    def weighted_count(self, unit: Prefix, found: PackedSolutions) -> int:
        return self.weight(unit) * self.kept(found).solutions

    def kept(self, found: PackedSolutions) -> PackedSolutions:
        return found.filtered(partial(is_least, rules=self.job.puzzle.rules)) if self.job.unique else found

    def weight(self, prefix: Prefix) -> int:
        """How many solutions each of those with this start stands for."""
        return self._stands_for[prefix[0]] if self._stands_for and self.job.kind != "list" else 1

    @property
    def _may_use_symmetry(self) -> bool:
        return self.job.unique or (self.job.kind == "count" and not self.job.puzzle._has_clues)

    @cached_property
    def _stands_for(self) -> dict[int, int]:
        """If a symmetry spares some columns of the top row: each of the others, and how many it stands for."""
        n, rules = self.job.puzzle.n, self.job.puzzle.rules
        if not self._may_use_symmetry:
            return {}
        if rules.wraps and not rules.leaps and not self.job.unique:  # a solution can slide sideways
            return {0: n}
        if keeps_the_mirror(rules, n):
            return {col: len({col, n - 1 - col}) for col in range((n + 1) // 2)}
        return {}

    @cached_property
    def _open_picks(self) -> list[int]:
        open_picks = list(self.job.remainder.open_picks)
        if self._stands_for:
            open_picks[0] &= sum(1 << col for col in self._stands_for)
        return open_picks

    def _extended(self, prefixes: list[Prefix]) -> list[Prefix]:
        """Every way to fill one more row after each of `prefixes`, in order."""
        longer: list[Prefix] = []
        if not prefixes:
            return longer
        depth = len(prefixes[0])
        attacked_by = [self._attacked_picks(above, depth) for above in range(depth)]
        for prefix in prefixes:
            choices = self._open_picks[depth]
            for attacked, pick in zip(attacked_by, prefix, strict=True):
                choices &= ~attacked[pick]
            while choices:
                leftmost = choices & -choices
                choices ^= leftmost
                longer.append((*prefix, leftmost.bit_length() - 1))
        return longer

    def _attacked_picks(self, above: int, below: int) -> list[int]:
        """For each pick in the free row `above`, the picks that its queen attacks in the free row `below`."""
        remainder = self.job.remainder
        return [
            remainder.attacked_picks((remainder.rows[above], col), remainder.rows[below]) for col in remainder.columns
        ]


class BacktrackWorker(Worker):
    """Counts by searching on from each prefix."""

    def __init__(self, plan: BacktrackPlan) -> None:
        self._plan = plan
        self._make_walk = walks.compiled(plan.job.remainder, in_order=False)

    def count(self, batch: int) -> int | None:
        subtotal = 0
        for prefix in self._plan.units_in(batch):
            walk = self._make_walk(self._plan.open_picks_after(prefix))
            subtotal += self._plan.weight(prefix) * sum(found.solutions for found in self.search(walk))
        return None if self.is_stopped else subtotal


def list_worker(plan: BacktrackPlan) -> Worker:
    make_walk = walks.compiled(plan.job.remainder, in_order=True)
    if not plan.job.unique or not plan.job.puzzle.rules.is_classic:
        return ListWorker(plan, make_walk)
    n = plan.job.puzzle.n

    def keep_the_least(found: PackedSolutions) -> PackedSolutions:
        picks = kernels.keep_canonical(found.picks, n)
        return PackedSolutions(len(picks) // n, picks)

    keep_the_least(PackedSolutions(0, b""))  # loads the kernel while Ctrl-C can still be heard
    return ListWorker(plan, make_walk, keep_the_least)
