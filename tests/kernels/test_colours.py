import math
import random
from itertools import product
from operator import mul

import oracle
import pytest
from hypothesis import given
from support import puzzles

import ferz
from ferz import Puzzle, WrongResultError
from ferz.counting import backends
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job
from ferz.counting.worker import Task
from ferz.kernels import ColoursCounter
from ferz.kernels.colours import tabulator
from ferz.kernels.colours.join import join_densely
from ferz.kernels.colours.table import COUNT_BITS


@pytest.fixture(params=["dense", "sparse"])
def either_join(request, monkeypatch):
    monkeypatch.setattr(tabulator, "_MAX_SPARSE_LOOSENESS", math.inf if request.param == "sparse" else -1)


def plan_of(puzzle):
    return ColoursPlan(Job("count", puzzle))


def by_colours(puzzle, memory=10**9):
    plan = plan_of(puzzle)
    counter = ColoursCounter(plan.open_columns)
    counter.limit_memory(memory)
    tiles = plan.units[:]
    return sum(map(mul, (tile.weight for tile in tiles), counter.count_each([tile.groups for tile in tiles])))


def words_of(lines, size, how_many, rng):
    return sorted({sum(1 << line for line in rng.sample(lines, size)) for _ in range(how_many)})


def cell_of(columns):
    """The even rows, even columns, odd rows and odd columns whose queens are on black."""
    on_black = [(row, col) for row, col in enumerate(columns) if (row + col) % 2 == 0]
    return tuple(
        sum(1 << queen[axis] for queen in on_black if queen[0] % 2 == odd) for odd in (0, 1) for axis in (0, 1)
    )


@pytest.mark.parametrize("n", range(1, 19))
def test_published_counts(n):
    assert by_colours(Puzzle(n)) == oracle.TOTALS[n]


@pytest.mark.parametrize("n", range(1, 16))
def test_published_counts_by_each_join_alone(n, either_join):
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


@pytest.mark.parametrize("n", [28, 29, 30])
def test_every_diagonal_of_the_largest_boards_has_a_bit_of_its_own(n, either_join):
    """On each diagonal in turn, a colour has just two queens, side by side."""
    counter = tabulator.Tabulator([(1 << n) - 1] * n)
    for row, col, step in product(range(n - 1), range(n), (1, -1)):
        if (row == 0 or col - step not in range(n)) and col + step in range(n):
            rows, columns = (row, row + 1), (col, col + step)
            axes = [{1 << line: 0 for line in lines if line % 2 == odd} for odd in (0, 1) for lines in (rows, columns)]
            table = counter.empty_table(2)
            counter.fill((row + col) % 2, axes)
            assert table[0] == 0


@pytest.mark.parametrize(("n", "size"), [(28, 3), (29, 4), (30, 4), (30, 5)])
def test_one_colour_of_the_largest_boards_agrees_with_a_search(n, size, either_join):
    rng, colour = random.Random(n), size % 2
    found = ways_by_the_kernel(n, colour, [words_of(range(parity, n, 2), size, 7, rng) for parity in (0, 0, 1, 1)])
    for cell in rng.sample(sorted(found), 60):
        assert found[cell] == ways(cell, colour)


def slabs(rows, columns, diagonals=0):
    """The diagonals of each way to pair some rows with some columns."""
    if not rows:
        return [diagonals]
    row, found = rows.bit_length() - 1, []
    for col in range(columns.bit_length()):
        through = 1 << row + col | 1 << 100 + row - col
        if columns >> col & 1 and not through & diagonals:
            found += slabs(rows ^ 1 << row, columns ^ 1 << col, diagonals | through)
    return found


def ways(cell, colour):
    even_rows, even_columns, odd_rows, odd_columns = cell
    of_even_rows, of_odd_rows = (odd_columns, even_columns) if colour else (even_columns, odd_columns)
    return sum(not even & odd for even, odd in product(slabs(even_rows, of_even_rows), slabs(odd_rows, of_odd_rows)))


def ways_by_the_kernel(n, colour, groups):
    longest = max(map(len, groups))
    axes = [{word: at * longest**axis for at, word in enumerate(group)} for axis, group in enumerate(groups)]
    counter = tabulator.Tabulator([(1 << n) - 1] * n)
    table = counter.empty_table(longest**4)
    counter.fill(colour, axes)
    return {cell: table[sum(map(dict.get, axes, cell))] for cell in product(*groups)}


BUSY_LINES = [0, 2, 6, 22, 26, 28], [0, 10, 14, 18, 26, 28], [1, 5, 13, 15, 23, 27], [1, 3, 7, 9, 25, 29]
BUSY_CELL = tuple(sum(1 << line for line in lines) for lines in BUSY_LINES)
"""A cell of N = 30 with thousands of ways on black."""


def test_a_count_that_outgrows_every_byte_that_holds_part_of_it(either_join):
    assert ways_by_the_kernel(30, 0, [[word] for word in BUSY_CELL])[BUSY_CELL] == ways(BUSY_CELL, 0) > 16 * 256


def test_tiles_that_share_their_joins_keep_their_own_counts():
    plan = plan_of(Puzzle(17, blocked=["a1"]))
    tiles = [tile.groups for tile in plan.units[200:212]]
    counter = ColoursCounter(plan.open_columns)
    alone = [next(counter.count_each([tile])) for tile in tiles]
    assert len(set(alone)) > 6
    assert counter._can_share(tiles[:1], tiles[1]) or counter._can_share(tiles[1:2], tiles[2])
    assert list(counter.count_each(tiles)) == alone


def test_batches_that_share_their_joins_keep_their_own_subtotals():
    plan = plan_of(Puzzle(17))
    worker = backends.cpu(plan)
    together = worker.run(Task(list(range(40, 60)), seconds=60))
    assert [(each.batch, each.result) for each in together.outcomes] == [(b, worker.count(b)) for b in range(40, 60)]
    out_of_time = worker.run(Task(list(range(40, 60)), seconds=0))
    assert [outcome.batch for outcome in out_of_time.outcomes] + out_of_time.rest.batches == list(range(40, 60))


def test_each_cell_has_the_solutions_that_belong_to_it():
    plan, solutions = plan_of(Puzzle(10, blocked=["a1"])), oracle.solutions(Puzzle(10, blocked=["a1"]))
    counter, cells_found = ColoursCounter(plan.open_columns), []
    for tile in plan.units[:]:
        cells = list(product(*tile.groups))
        for cell, found in zip(cells, counter.count_with_cells(tile.groups, cells).per_cell, strict=True):
            cells_found += [cell] * found
    assert sorted(cells_found) == sorted(map(cell_of, solutions))


@pytest.mark.parametrize(("n", "memory"), [(9, 12_000), (13, 30_000), (16, 200_000)])
def test_a_join_that_does_not_fit_in_memory_is_cut_up(n, memory, either_join):
    assert by_colours(Puzzle(n), memory) == oracle.TOTALS[n]


def test_a_cell_that_does_not_fit_in_memory_stops_the_count():
    with pytest.raises(MemoryError):
        by_colours(Puzzle(16), memory=1000)


def test_a_count_that_overflows_is_a_fault(either_join):
    """No board has such a count, so the table starts nearly there."""
    axes = [{word: 0} for word in BUSY_CELL]
    counter = tabulator.Tabulator([(1 << 30) - 1] * 30)
    counter.empty_table(1)[0] = 2**COUNT_BITS - 1
    with pytest.raises(WrongResultError, match="more than 20 bits"):
        counter.fill(0, axes)


def test_the_kernel_itself_heeds_a_stop(monkeypatch):
    """The flag goes up after Python's last look at it, and the kernel then matches nothing."""
    plan = plan_of(Puzzle(12))
    counter = ColoursCounter(plan.open_columns)
    tile = next(tile for tile in plan.units[:] if any(counter.count_each([tile.groups])))

    def stop_and_join(*arguments):
        counter.stop()
        return join_densely(*arguments)

    monkeypatch.setattr(tabulator, "join_densely", stop_and_join)
    monkeypatch.setattr(tabulator, "join_sparsely", stop_and_join)
    assert not any(counter.ways_by_cell(tile.groups)[0])
