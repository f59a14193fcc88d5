"""The plain search by colours, held to the naive solver."""

import random
import threading
from collections import Counter
from itertools import product

import oracle
import pytest
from hypothesis import given, settings
from support import puzzles

import ferz
from ferz import Puzzle
from ferz.counting import backends
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job
from ferz.kernels.cells import CellSearch


def cell_of(columns):
    black = [(row, col) for row, col in enumerate(columns) if (row + col) % 2 == 0]
    return tuple(sum(1 << queen[axis] for queen in black if queen[0] % 2 == odd) for odd in (0, 1) for axis in (0, 1))


def plan_of(puzzle):
    return ColoursPlan(Job("count", puzzle))


@settings(max_examples=40)
@given(puzzles(largest=8))
def test_each_cell_and_tile_of_a_puzzle(puzzle):
    plan = plan_of(puzzle)
    search = CellSearch(plan.open_columns)
    due = Counter(map(cell_of, oracle.solutions(puzzle)))
    assert {cell: search.count_cell(cell) for cell in due} == due
    tiles = [search.count_tile(tile.groups) for tile in plan.units[:]]
    assert tiles == [sum(due[cell] for cell in product(*tile.groups)) for tile in plan.units[:]]
    assert sum(tile.weight * found for tile, found in zip(plan.units[:], tiles, strict=True)) == due.total()


@pytest.mark.parametrize("n", range(1, 15))
def test_the_plain_back_end_gives_the_published_counts(n):
    plan = plan_of(Puzzle(n))
    assert sum(map(backends.plain(plan).count, range(plan.batches))) == oracle.TOTALS[n]


@pytest.mark.parametrize("n", [29, 30])
def test_the_widest_boards(n):
    """Each row is open on a few squares, among them those of a known solution."""
    rng = random.Random(n)
    columns = list(ferz.solve(n, random=True, seed=n))
    cell = cell_of(columns)
    region = plan_of(Puzzle(n)).region_of(cell)
    open_columns = [(rng.getrandbits(n) & region[row]) | (1 << col) for row, col in enumerate(columns)]
    boards_of_each_colour = []
    for colour in 0, 1:
        boards = [()]
        for row in (row for row in range(n) if (row + columns[row]) % 2 == colour):
            squares = [(row, col) for col in range(n) if open_columns[row] & (1 << col)]
            extended = product(boards, squares)
            boards = [(*board, new) for board, new in extended if not any(oracle.attack(new, old) for old in board)]
        boards_of_each_colour.append(len(boards))
    black, white = boards_of_each_colour
    assert CellSearch(open_columns).count_cell(cell) == black * white > 1


def test_a_search_stops_when_it_is_told():
    plan = plan_of(Puzzle(30))
    search = CellSearch(plan.open_columns)
    threading.Timer(0.05, search.stop).start()
    assert search.count_tile(plan.unit(0).groups) is None


def test_words_that_make_no_cell_are_refused():
    with pytest.raises(ValueError, match="as many rows as columns"):
        CellSearch([0b1111] * 4).count_cell((0b0101, 0b0001, 0b0010, 0b0010))
