"""On boards too large to count, the fast kernel's cells are held to the plain search."""

from itertools import pairwise

import pytest

from ferz import Puzzle
from ferz.counting.auditing import SpotChecker
from ferz.counting.methods import registry
from ferz.counting.plan import Job


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("method", "n"), [*(("colours", n) for n in range(23, 31)), *(("rings", n) for n in range(24, 31, 2))]
)
def test_sampled_cells_of_every_split_agree_with_the_plain_search(method, n, monkeypatch):
    # In the lopsided splits of N = 30, the usual pieces and numbers of cells take many minutes.
    monkeypatch.setattr("ferz.counting.methods.colours.plan._WORDS_IN_A_PIECE", 4)
    monkeypatch.setattr("ferz.counting.auditing._CELLS_WITH_SOLUTIONS", 8)
    monkeypatch.setattr("ferz.counting.auditing._EMPTY_CELLS", 2)
    plan, searched = registry.latest(method)(Job("count", Puzzle(n))), []
    checker = SpotChecker(plan, searched, seed=n, in_pieces=True)
    for start, end in pairwise([*plan.stratum_starts(), len(plan.units)]):
        checker.count((start + end) // 2)
    assert [cell.by_the_kernel for cell in searched] == [cell.by_plain_search for cell in searched]
    assert sum(cell.by_plain_search > 0 for cell in searched) >= 16
