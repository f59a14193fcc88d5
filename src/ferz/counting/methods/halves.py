"""The plan `halves`, version 1: a unit is the set of columns that the bottom half takes. See docs/ledger.md.

It has no kernel, so the plain back end counts it, and `auto` never takes it.

N = 28 has ten million units, so they are numbered without being listed. A unit is a left word and a right word of
bits. The rights that go with a left are a prefix of one sorted list, so a running total over the lefts numbers them.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import NamedTuple

from ferz.board.published import TOTALS
from ferz.board.symmetry import SYMMETRIES
from ferz.counting.plan import PackedSolutions, Plan
from ferz.errors import InputError

MAX_SIZE = 28
_MIN_BATCHES = 1024
_SOLUTIONS_PER_BATCH = 1 << 28
_SOLUTIONS_PER_SUBSET = 64  # what it costs to look at one subset of a unit's columns, however few solutions it has


def _supposed_solutions(n: int) -> int:
    """The size of an empty board's count, which the batches are cut by.

    That of N = 28 is a guess from N = 27. The batches depend on it, so it stays whatever is published.
    """
    if n == MAX_SIZE:
        return TOTALS[n - 1] * n * 39 // 100
    return TOTALS[n]


class _SetsWithALeft(NamedTuple):
    """The sets that share a left word: one for each of the first `length` of `rights`."""

    left: int
    rights: list[int]
    length: int


class ColumnSets:
    """Every `left | right` with `size` columns in which the right's rank is at most the left's."""

    def __init__(self, size: int, lefts: dict[int, int], rights: dict[int, int]) -> None:
        """`lefts` and `rights` map each word, already in its place, to its rank."""
        rights_of_size: dict[int, list[int]] = defaultdict(list)
        for right in sorted(rights, key=lambda word: (rights[word], word)):
            rights_of_size[right.bit_count()].append(right)
        self._runs: list[_SetsWithALeft] = []
        for left in sorted(lefts):
            fitting = rights_of_size[size - left.bit_count()]
            length = bisect_right(fitting, lefts[left], key=rights.__getitem__)
            self._runs.append(_SetsWithALeft(left, fitting, length))
        self._starts = [0, *accumulate(run.length for run in self._runs)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, numbers: slice) -> list[int]:
        start, stop, step = numbers.indices(len(self))
        found: list[int] = []
        at = bisect_right(self._starts, start) - 1
        while self._starts[at] < stop:
            run = self._runs[at]
            first = max(0, start - self._starts[at])
            end = min(run.length, stop - self._starts[at])
            found += [run.left | right for right in run.rights[first:end]]
            at += 1
        return found[::step]


def _subsets(columns: Iterable[int]) -> list[int]:
    """Every subset of `columns`. Bit `i` of a subset's index says whether it has the `i`-th of them."""
    words = [0]
    for col in columns:
        words += [word | (1 << col) for word in words]
    return words


def up_to_symmetry(n: int) -> ColumnSets:
    """One set from each class under mirroring and, on an even board, turning upside down."""
    half = n // 2
    whole_side = (1 << half) - 1

    def rank(side: int) -> int:
        """Turning an even board upside down complements the set, so a side ranks with its complement."""
        return side if n % 2 else min(side, whole_side ^ side)

    lefts = {side: side for side in range(whole_side + 1) if rank(side) == side}
    # A right word's index is its mirror image, which compares with a left word.
    from_the_right_edge = range(n - 1, n - 1 - half, -1)
    rights = {right: rank(mirrored) for mirrored, right in enumerate(_subsets(from_the_right_edge))}
    return ColumnSets(half, lefts, rights)


def of_puzzle(open_columns: Sequence[int]) -> ColumnSets:
    """Every set that the open squares permit: a column open in one half only belongs to that half."""
    n = len(open_columns)
    half = n // 2
    open_above = _columns_open_in(open_columns[: n - half], n)
    open_below = _columns_open_in(open_columns[n - half :], n)
    forced = sum(1 << col for col in open_below - open_above)
    contested = sorted(open_below & open_above)
    middle = len(contested) // 2
    lefts = [word | forced for word in _subsets(contested[:middle])]
    rights = _subsets(contested[middle:])
    return ColumnSets(half, dict.fromkeys(lefts, 0), dict.fromkeys(rights, 0))


def _columns_open_in(rows: Sequence[int], n: int) -> set[int]:
    return {col for col in range(n) if any(row & (1 << col) for row in rows)}


class HalvesPlan(Plan[int]):
    name = "halves"
    version = 1
    spot_checks = 0  # it was released without them

    def check_size(self) -> None:
        if self.job.puzzle.n > MAX_SIZE:
            raise InputError(f"counting by halves stops at N = {MAX_SIZE}")

    @cached_property
    def units(self) -> ColumnSets:
        if self.job.puzzle.is_plain:
            return up_to_symmetry(self.job.puzzle.n)
        return of_puzzle(self.open_columns)

    def default_batch_count(self) -> int:
        wanted = max(_MIN_BATCHES, self._work() // _SOLUTIONS_PER_BATCH)
        return min(wanted, len(self.units))

    def _work(self) -> int:
        """The cost of the count, as so many solutions of an empty board."""
        n = self.job.puzzle.n
        if self.job.puzzle.is_plain:
            return _supposed_solutions(n)
        # A puzzle has no eightfold saving, but each row's closed squares take their share of the solutions.
        ways_to_pick = prod(row.bit_count() for row in self.open_columns)
        solutions: int = SYMMETRIES * _supposed_solutions(n) * ways_to_pick // n**n
        subsets = len(self.units) << (n // 2)
        return solutions + subsets * _SOLUTIONS_PER_SUBSET

    def regions(self, unit: int) -> Iterator[list[int]]:
        remainder = self.job.remainder
        if remainder.clash:
            return
        n = self.job.puzzle.n
        first_bottom_row = n - n // 2
        bottom_picks = remainder.pick_bits(col for col in range(n) if unit & (1 << col))
        yield [
            picks & (bottom_picks if row >= first_bottom_row else ~bottom_picks)
            for row, picks in zip(remainder.rows, remainder.open_picks, strict=True)
        ]

    def weighted_count(self, unit: int, found: PackedSolutions) -> int:
        if not self.job.puzzle.is_plain:
            return found.solutions
        from ferz.counting.methods.halves_weights import total_weight  # it loads NumPy

        return total_weight(self.job.puzzle.n, unit, found.picks)
