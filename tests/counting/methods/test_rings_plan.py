"""The weights of the rings plan's units cover every cell exactly once."""

from collections import Counter
from itertools import product
from math import comb

import pytest

from ferz import Puzzle
from ferz.counting.methods.rings import plan as rings
from ferz.counting.plan import Job


def plan_of(n):
    return rings.RingsPlan(Job("count", Puzzle(n)))


def images(n, rows, columns):
    """Of the rows and columns whose queens are on black. Turning an even board over swaps the colours."""
    every = (1 << n) - 1
    found = set()
    for _ in range(4):
        rows, columns = columns ^ every, int(f"{rows ^ every:0{n}b}"[::-1], 2)
        found |= {(rows, columns), (columns, rows)}
    return found


@pytest.mark.parametrize(("n", "most_words"), [*product(range(2, 11, 2), (5, 64)), (12, 6)])
def test_each_class_of_cells_weighs_as_much_as_it_has_members(n, most_words, monkeypatch):
    monkeypatch.setattr(rings, "_WORDS_PER_GROUP", most_words)
    plan, weights, sizes = plan_of(n), Counter(), {}
    for unit in plan.units[:]:
        for groups in plan.tiles_of(unit):
            for even_rows, even_columns, odd_rows, odd_columns in product(*groups):
                its_class = images(n, even_rows | odd_rows, even_columns | odd_columns)
                weights[min(its_class)] += unit.weight
                sizes[min(its_class)] = len(its_class)
    assert weights == sizes
    assert weights.total() == sum(comb(n // 2, size) ** 4 for size in range(1, n // 2))


@pytest.mark.parametrize("n", range(2, 31, 2))
def test_the_weights_add_up_to_the_cells_of_the_board(n):
    plan, cells = plan_of(n), 0
    for family in plan.units.families:
        rows, columns = (
            [len(each.even_groups[even]) * len(each.odd_groups[odd]) * len({even, odd}) for even, odd in each.numbers]
            for each in (family.rows, family.columns)
        )
        with_its_own = sum(one * other for one, other in zip(rows, columns, strict=False))
        in_family = {
            "each with each": sum(rows) * sum(columns),
            "each with those before": (sum(rows) * sum(columns) - with_its_own) // 2,
            "each with its own": with_its_own,
        }[family.pairing]
        (colours,) = {len(plan.colours_of(family.tile(at))) for at in (0, family.size() // 2, family.size() - 1)}
        cells += family.weight * colours * in_family
    assert cells == sum(comb(n // 2, size) ** 4 for size in range(1, n // 2))
