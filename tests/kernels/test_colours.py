import random
from itertools import combinations, product

import oracle
import pytest
from hypothesis import given
from support import puzzles

import ferz
from ferz import Puzzle, WrongResultError
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job
from ferz.kernels.colours import bounds
from ferz.kernels.colours.counter import ColoursCounter
from ferz.kernels.colours.memory import MAX_QUEENS
from ferz.kernels.colours.tiles import count_tile


def plan_of(puzzle):
    return ColoursPlan(Job("count", puzzle))


def by_colours(puzzle, **options):
    plan = plan_of(puzzle)
    counter = ColoursCounter(plan.open_columns, **options)
    return sum(tile.weight * counter.count(tile.groups).solutions for tile in plan.units[:])


def cell_of(columns):
    """The even rows, even columns, odd rows and odd columns whose queens are on black."""
    on_black = [(row, col) for row, col in enumerate(columns) if (row + col) % 2 == 0]
    return tuple(
        sum(1 << queen[axis] for queen in on_black if queen[0] % 2 == odd) for odd in (0, 1) for axis in (0, 1)
    )


@pytest.mark.parametrize("n", range(1, 19))
def test_published_counts(n):
    assert by_colours(Puzzle(n)) == oracle.TOTALS[n]


@given(puzzles())
def test_puzzles_agree_with_the_oracle(puzzle):
    assert by_colours(puzzle) == len(oracle.solutions(puzzle))


@pytest.mark.parametrize("seed", range(12))
def test_larger_puzzles_agree_with_the_other_methods(seed):
    rng, n = random.Random(seed), 13 + seed % 6
    solution = list(enumerate(ferz.solve(n, random=True, seed=seed)))
    blocked = [square for square in product(range(n), repeat=2) if rng.random() < 0.15 and square not in solution]
    puzzle = Puzzle(n, queens=rng.sample(solution, max(seed % 2, n - 14)), blocked=blocked)
    assert by_colours(puzzle) == ferz.count(puzzle, method="halves") == ferz.count(puzzle, method="backtrack") > 0


@pytest.mark.parametrize("n", range(23, 31))
def test_the_largest_boards_with_half_their_queens_given(n):
    solution = list(enumerate(ferz.solve(n, random=True, seed=n)))
    puzzle = Puzzle(n, queens=random.Random(n).sample(solution, n - 17))
    assert by_colours(puzzle) == ferz.count(puzzle, method="backtrack") > 0


@pytest.mark.parametrize("n", [29, 30])
def test_every_diagonal_of_the_largest_boards_has_a_bit_of_its_own(n):
    """Two queens on any one diagonal, and a queen in every other row and column, make no solution."""
    columns = list(ferz.solve(n, random=True, seed=1))
    swaps = 0
    for one, other in combinations(range(n), 2):
        swapped = columns.copy()
        swapped[one], swapped[other] = swapped[other], swapped[one]
        counter = ColoursCounter([1 << col for col in swapped], words=1 << 14)
        groups = [[word] for word in cell_of(swapped)]
        assert counter.count(groups).solutions == (oracle.attacking_pairs(enumerate(swapped)) == 0)
        swaps += oracle.attacking_pairs(enumerate(swapped)) == 1
    assert swaps > 10


def test_each_cell_has_the_solutions_that_belong_to_it():
    plan, solutions = plan_of(Puzzle(10, blocked=["a1"])), oracle.solutions(Puzzle(10, blocked=["a1"]))
    counter, cells_found = ColoursCounter(plan.open_columns), []
    for tile in plan.units[:]:
        cells = list(product(*tile.groups))
        for cell, found in zip(cells, counter.count(tile.groups, cells).per_cell, strict=True):
            cells_found += [cell] * found
    assert sorted(cells_found) == sorted(map(cell_of, solutions))


@pytest.mark.parametrize(("n", "words"), [(9, 400), (13, 2000), (16, 12_000)])
def test_a_tile_that_does_not_fit_in_memory_is_cut_up(n, words):
    assert by_colours(Puzzle(n), words=words) == oracle.TOTALS[n]


def test_a_cell_that_does_not_fit_in_memory_stops_the_count():
    with pytest.raises(MemoryError):
        by_colours(Puzzle(16), words=100)


def test_a_tally_that_overflows_stops_the_count():
    assert by_colours(Puzzle(12), max_planes=4) == oracle.TOTALS[12]
    with pytest.raises(WrongResultError, match="more than 4 bits"):
        by_colours(Puzzle(18), max_planes=4)


def test_an_overflow_leaves_nothing_behind_for_the_next_tile():
    plan = plan_of(Puzzle(18))
    narrow, wide = ColoursCounter(plan.open_columns, max_planes=4), ColoursCounter(plan.open_columns)
    overflows = counted_after_one = 0
    for tile in plan.units[:]:
        try:
            counted = narrow.count(tile.groups)
        except WrongResultError:
            overflows += 1
        else:
            assert counted == wide.count(tile.groups)
            counted_after_one += overflows > 0 and counted.solutions > 0
    assert counted_after_one > 0


@pytest.mark.parametrize("n", range(1, 31))
def test_no_cell_within_reach_has_a_slab_with_too_many_queens(n):
    """The words that lie furthest out are the likeliest to be within reach."""
    for size in range(n % 2, (n + 1) // 2 + 1):
        groups = []
        for parity, queens in (0, size), (0, size), (1, size - n % 2), (1, size - n % 2):
            outermost_first = sorted(range(parity, n, 2), key=lambda line: min(line, n - 1 - line))
            extremes = outermost_first[:queens], outermost_first[::-1][:queens]
            groups.append([sum(1 << line for line in lines) for lines in extremes])
        if all(bounds.within_reach(n, groups)):
            assert max(size, (n + 1) // 2 - size + n % 2) <= MAX_QUEENS


def test_a_stopped_counter_gives_no_count():
    plan = plan_of(Puzzle(8))
    counter = ColoursCounter(plan.open_columns)
    counter.stop()
    assert {counter.count(tile.groups) for tile in plan.units[:]} == {None}


def test_the_kernel_itself_heeds_a_stop(monkeypatch):
    """The flag goes up after Python's last look at it, and the kernel then matches nothing."""
    plan, from_the_kernel = plan_of(Puzzle(12)), []
    counter = ColoursCounter(plan.open_columns)
    tile = next(tile for tile in plan.units[:] if counter.count(tile.groups).solutions)

    def stop_and_count(*arguments):
        counter.stop()
        from_the_kernel.append(count_tile(*arguments))
        return from_the_kernel[-1]

    monkeypatch.setattr("ferz.kernels.colours.counter.count_tile", stop_and_count)
    assert counter.count(tile.groups) is None
    assert from_the_kernel == [0]
