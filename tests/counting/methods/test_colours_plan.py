"""The weights of the colours plan's tiles cover every cell exactly once."""

from collections import Counter
from itertools import combinations, product
from math import comb, prod

import pytest
from hypothesis import given
from support import puzzles

import ferz
from ferz import Puzzle
from ferz.counting.methods.colours.plan import ColoursPlan
from ferz.counting.plan import Job


def plan_of(board):
    return ColoursPlan(Job("count", board if isinstance(board, Puzzle) else Puzzle(board)))


def lines_in(word):
    return frozenset(line for line in range(word.bit_length()) if word >> line & 1)


def as_sets(tile):
    """For the rows and for the columns, the even group and the odd one, each as a set of sets of lines."""
    even_rows, even_columns, odd_rows, odd_columns = (frozenset(map(lines_in, group)) for group in tile.groups)
    return (even_rows, odd_rows), (even_columns, odd_columns)


class Symmetries:
    """What turning and mirroring a board does to the sets of lines whose queens stand on black."""

    def __init__(self, n):
        self.n = n
        self.changed = {}

    def change(self, group, parity, reverse, swap_colours):
        key = group, parity, reverse, swap_colours
        if key not in self.changed:
            words = [frozenset(range(parity, self.n, 2)) - word for word in group] if swap_colours else group
            self.changed[key] = frozenset(
                frozenset(self.n - 1 - line for line in word) if reverse else word for word in words
            )
        return self.changed[key]

    def quarter_turn(self, tile):
        """A queen on (row, col) goes to (col, n - 1 - row), which on an even board is of the other colour."""
        is_even = self.n % 2 == 0
        rows, columns = tile
        new_rows = [self.change(group, parity, False, is_even) for parity, group in enumerate(columns)]
        new_columns = [self.change(group, parity, True, is_even) for parity, group in enumerate(rows)]
        return tuple(new_rows), tuple(reversed(new_columns) if is_even else new_columns)

    def images(self, tile):
        found = set()
        for _ in range(4):
            tile = self.quarter_turn(tile)
            found |= {tile, tile[::-1]}
        return found


def sizes_of_words(n):
    return [(size, size - n % 2) for size in range(n % 2, (n + 1) // 2 + 1)]


def cells_of_a_board(n):
    return sum((comb((n + 1) // 2, even) * comb(n // 2, odd)) ** 2 for even, odd in sizes_of_words(n))


@pytest.mark.parametrize("n", [*range(1, 21), *(pytest.param(n, marks=pytest.mark.slow) for n in (21, 22))])
def test_by_enumeration(n):
    symmetries, covered = Symmetries(n), Counter()
    for tile in plan_of(n).units[:]:
        images = symmetries.images(as_sets(tile))
        assert tile.weight == len(images)
        covered.update(images)
    assert set(covered.values()) == {1}
    # The groups partition the words, and the tiles are every choice of groups, so each cell is in just one.
    groups = [{side[parity] for tile in covered for side in tile} for parity in (0, 1)]
    every_tile = set()
    for sizes in sizes_of_words(n):
        sized = [[group for group in groups[p] if len(next(iter(group))) == sizes[p]] for p in (0, 1)]
        for parity in 0, 1:
            words = Counter(word for group in sized[parity] for word in group)
            assert words == Counter(map(frozenset, combinations(range(parity, n, 2), sizes[parity])))
        every_tile.update(product(product(*sized), repeat=2))
    assert set(covered) == every_tile


def cells_in(family):
    rows, columns = (
        [len(sides.even_groups[even]) * len(sides.odd_groups[odd]) for even, odd in sides.numbers]
        for sides in (family.rows, family.columns)
    )
    with_its_own = sum(map(prod, zip(rows, columns, strict=False)))
    if family.pairing == "each with each":
        return sum(rows) * sum(columns)
    return with_its_own if family.pairing == "each with its own" else (sum(rows) * sum(columns) - with_its_own) // 2


def classes_by_burnside(n, plan):
    """The mean, over the eight symmetries, of the tiles that each leaves as they are."""
    symmetries, is_even = Symmetries(n), n % 2 == 0
    families = {family.rows.even_groups[0][0].bit_count(): family.rows for family in plan.units.families}
    unchanged = 0
    for size, some in families.items():
        even_groups, odd_groups = ([frozenset(map(lines_in, each)) for each in groups] for groups in some[:2])

        def kept(reverse, swap_colours, even_groups=even_groups, odd_groups=odd_groups):
            """How many sides are left as they are."""
            evens = [symmetries.change(group, 0, reverse, swap_colours) for group in even_groups]
            odds = [symmetries.change(group, 1, reverse, swap_colours) for group in odd_groups]
            if reverse and is_even:  # the even group and the odd one change places
                return len(set(evens) & set(odd_groups))
            return sum(map(frozenset.__eq__, evens, even_groups)) * sum(map(frozenset.__eq__, odds, odd_groups))

        sides = kept(False, False)
        half_turn = kept(True, False) ** 2
        mirrors = 2 * kept(True, is_even) * kept(False, is_even)
        transpositions = 2 * sides
        keeps_the_size = not is_even or 4 * size == n
        quarter_turns = 2 * kept(True, False) if keeps_the_size else 0
        # The plan leaves out the sizes that swapping the colours gives.
        unchanged += (1 if keeps_the_size else 2) * (sides**2 + half_turn + transpositions) + mirrors + quarter_turns
    return unchanged / 8


@pytest.mark.parametrize("n", range(1, 31))
def test_by_counting_orbits(n):
    plan = plan_of(n)
    assert sum(family.weight * cells_in(family) for family in plan.units.families) == cells_of_a_board(n)
    assert len(plan.units) == classes_by_burnside(n, plan)
    symmetries, start = Symmetries(n), 0
    for family in plan.units.families:
        for number in start, start + family.size() // 2, start + family.size() - 1:
            (tile,) = plan.units[number : number + 1]
            assert tile.weight == len(symmetries.images(as_sets(tile)))
        start += family.size()
    assert plan.batches <= 2**19


@given(puzzles(largest=12))
def test_no_cell_of_a_puzzle_is_in_two_tiles(puzzle):
    cells = Counter(cell for tile in plan_of(puzzle).units[:] for cell in product(*tile.groups))
    assert set(cells.values()) <= {1}


def test_a_given_queen_settles_the_colour_of_her_row_and_column():
    tiles = plan_of(Puzzle(12, queens=[(2, 4), (3, 8)])).units[:]
    assert tiles
    for tile in tiles:
        assert all(2 in lines_in(word) for word in tile.even_rows)
        assert all(3 not in lines_in(word) for word in tile.odd_rows)
        assert all(lines_in(word) & {4, 8} == {4} for word in tile.even_columns)


@pytest.mark.parametrize("closed", [product([7], range(30)), product(range(30), [7])], ids=["row", "column"])
def test_a_puzzle_with_a_closed_line_has_no_tiles(closed):
    puzzle = Puzzle(30, blocked=closed)
    assert plan_of(puzzle).batches == ferz.count(puzzle, method="colours", checkpoint="ledger") == 0
