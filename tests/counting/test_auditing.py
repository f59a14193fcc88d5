"""On boards too large to count, the fast kernel's cells are held to the plain search."""

import pytest

from ferz import Puzzle
from ferz.counting.auditing import SpotChecker
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job


@pytest.mark.slow
@pytest.mark.parametrize("n", range(23, 31))
def test_sampled_cells_agree_with_the_plain_search(n):
    plan, searched = ColoursPlan(Job("count", Puzzle(n))), []
    checker = SpotChecker(plan, searched, seed=n)
    for share in 0.3, 0.5, 0.7:
        checker.count(int(share * len(plan.units)))
    assert [cell.by_the_kernel for cell in searched] == [cell.by_plain_search for cell in searched]
    assert sum(cell.by_plain_search > 0 for cell in searched) >= 24
