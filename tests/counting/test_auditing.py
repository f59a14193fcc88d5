"""On boards too large to count, the fast kernel's cells are held to the plain search."""

from itertools import pairwise

import pytest

from ferz import Puzzle
from ferz.counting.auditing import SpotChecker
from ferz.counting.methods import registry
from ferz.counting.plan import Job


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "n"), [*(("colours", n) for n in range(23, 31)), *(("rings", n) for n in range(24, 31, 2))]
)
def test_sampled_cells_of_every_split_agree_with_the_plain_search(method, n):
    plan, searched = registry.latest(method)(Job("count", Puzzle(n))), []
    checker = SpotChecker(plan, searched, seed=n, in_pieces=True)
    for start, end in pairwise([*plan.stratum_starts(), len(plan.units)]):
        checker.count((start + end) // 2)
    assert [cell.by_the_kernel for cell in searched] == [cell.by_plain_search for cell in searched]
    assert sum(cell.by_plain_search > 0 for cell in searched) >= 24
