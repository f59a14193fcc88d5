"""Which plan `auto` takes."""

import random
from itertools import product

import oracle
import pytest
from support import run

import ferz
from ferz import Puzzle
from ferz.counting.methods import choice
from ferz.counting.plan import Job


def plan_name(puzzle, kind="count"):
    return choice.new_plan(Job(kind, puzzle)).name


def with_blocked(n, share):
    rng = random.Random(n)
    return Puzzle(n, blocked=rng.sample(list(product(range(n), repeat=2)), round(share * n * n)))


def with_given(n, given):
    return Puzzle(n, queens=list(enumerate(ferz.solve(n)))[:given])


@pytest.mark.parametrize(
    ("puzzle", "due"),
    [
        (Puzzle(11), "backtrack"),
        (Puzzle(12), "colours"),
        (Puzzle(18), "colours"),
        (Puzzle(20), "colours"),
        (Puzzle(22), "rings"),
        (Puzzle(29), "colours"),
        (Puzzle(30), "rings"),
        (Puzzle(20, blocked=["a1"]), "colours"),
        (with_blocked(24, 0.2), "colours"),
        (with_blocked(24, 0.4), "backtrack"),
        (with_given(26, 16), "backtrack"),
        (with_given(30, 5), "colours"),
        (with_given(40, 20), "backtrack"),
    ],
)
def test_auto_takes_the_quickest_plan(puzzle, due):
    assert plan_name(puzzle) == due
    assert plan_name(puzzle, kind="list") == "backtrack"


def test_a_part_takes_the_plan_of_the_whole_and_names_it():
    by_default = run("count", 16, "--part", "1/2")
    by_colours = run("count", 16, "--part", "2/2", "--method", "colours")
    assert int(by_default.stdout) + int(by_colours.stdout) == oracle.TOTALS[16]
    assert "Part 1 of 2 by colours" in by_default.stderr
    assert "all the parts by halves add up" in run("count", 12, "--part", "1/2", "--method", "halves").stderr


def test_colors_is_colours():
    assert ferz.timed_count(9, method="colors", checkpoint="ledger").method == "colours"
    assert ferz.count(9, method="colours", checkpoint="ledger") == 352
