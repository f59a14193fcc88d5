from collections import Counter
from itertools import islice

import oracle
import pytest
from hypothesis import given
from support import puzzles

import ferz

# OEIS A140450 and A319283, for N = 4 to 10
SQUARES_TRIED = [26, 15, 171, 42, 876, 333, 975]
TREE_SIZES = [17, 54, 153, 552, 2057, 8394, 35539]


@pytest.mark.parametrize(("n", "tried", "nodes"), list(zip(range(4, 11), SQUARES_TRIED, TREE_SIZES, strict=True)))
def test_published_sizes_of_the_search(n, tried, nodes):
    to_first, to_end = (Counter(event.event for event in ferz.trace(n, all=every)) for every in (False, True))
    assert to_first["reject"] + to_first["place"] == tried
    assert to_end["place"] + 1 == to_end["lift"] + 1 == nodes


@given(puzzles(largest=7))
def test_every_event_is_true(puzzle):
    queens, found = sorted(puzzle.queens), []
    for event in ferz.trace(puzzle, all=True):
        if event.event == "solution":
            found.append(event.solution)
        elif event.event == "dead_end":
            row = [(event.row, col) for col in range(puzzle.n)]
            assert all(each in puzzle.blocked or any(oracle.attack(each, queen) for queen in queens) for each in row)
        elif event.event == "place":
            queens.append((event.row, event.col))
            assert oracle.attacking_pairs(queens) == 0
        elif event.event == "lift":
            assert queens.pop() == (event.row, event.col)
        elif event.attacker:
            assert event.attacker in queens
            assert oracle.attack(event.attacker, (event.row, event.col))
        else:
            assert (event.row, event.col) in puzzle.blocked
    assert found == oracle.solutions(puzzle)


def test_the_trace_is_lazy():
    assert [event.event for event in islice(ferz.trace(500, all=True), 4)] == ["place", "reject", "reject", "place"]
