import zlib
from itertools import product

import oracle
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from support import planted_board, puzzles

from ferz import Puzzle
from ferz.board.remainder import Remainder
from ferz.kernels.beliefs import BeliefSearch
from ferz.kernels.lines import LineWalk, mask_table
from ferz.kernels.rows import RowWalk
from ferz.kernels.swaps import SwapSearch
from ferz.kernels.symmetric import keep_canonical
from ferz.kernels.text import BulkText


def everything(walk, size, steps, max_solutions):
    found = b""
    while not walk.finished:
        found += walk.advance(steps, max_solutions)[1]
    return [tuple(found[at : at + size]) for at in range(0, len(found), size)]


@given(puzzles(), st.sampled_from([1, 7, 10**6]), st.sampled_from([1, 3, 1000]))
def test_walks_list_what_the_oracle_does_however_they_are_paused(puzzle, steps, max_solutions):
    remainder = Remainder(puzzle)
    due = oracle.solutions(puzzle)
    assume(remainder.rows and not remainder.clash)
    assert everything(RowWalk(remainder.open_columns(remainder.open_picks)), puzzle.n, steps, max_solutions) == due
    for in_order in True, False:
        walk = LineWalk(mask_table(remainder), remainder.open_picks, in_order=in_order)
        found = [tuple(remainder.complete(picks)) for picks in everything(walk, len(remainder), steps, max_solutions)]
        assert (found if in_order else sorted(found)) == due


def test_walks_count_past_a_full_queue():
    board = Remainder(Puzzle(12))
    assert RowWalk(board.open_picks).advance(10**9)[0] == oracle.TOTALS[12]
    assert LineWalk(mask_table(board), board.open_picks, in_order=False).advance(10**9)[0] == oracle.TOTALS[12]


def test_the_widest_board():
    columns = [*range(3, 63, 2), 1, *range(4, 63, 2), 0, 2]
    board = Remainder(Puzzle(63))
    open_picks = [(1 << col) | (1 << 62) for col in columns]
    assert oracle.solves(Puzzle(63), columns)
    assert everything(RowWalk(open_picks), 63, 1000, 10) == [tuple(columns)]
    assert everything(LineWalk(mask_table(board), open_picks, in_order=False), 63, 1000, 10) == [tuple(columns)]


@pytest.mark.parametrize("n", [1, 5, 6, 9])
def test_least_of_each_class(n):
    every = oracle.solutions(Puzzle(n))
    assert keep_canonical(b"".join(map(bytes, every)), n) == b"".join(
        map(bytes, filter(oracle.least_of_its_class, every))
    )


@given(puzzles(largest=7), st.integers(0, 2**63 - 1))
def test_local_search_stops_only_at_a_solution(puzzle, seed):
    assume(not Remainder(puzzle).clash)
    search = SwapSearch(puzzle, seed)
    solutions = oracle.solutions(puzzle)
    if solutions:
        assert search.advance(10**7)  # far more than it needs, since no number of steps is certain
        assert tuple(search.columns()) in solutions
    else:
        assert not search.advance(3000)


@pytest.mark.parametrize("seed", range(5))
def test_local_search_solves_a_large_puzzle_in_a_few_steps_a_row(seed):
    puzzle = Puzzle(300, queens=[(0, 7), (150, 3)], blocked=[(row, row) for row in range(300)])
    search = SwapSearch(puzzle, seed)
    assert search.advance(3 * puzzle.n)
    assert oracle.solves(puzzle, search.columns().tolist())


@pytest.mark.parametrize(
    ("seed", "columns"), [(0, [4, 0, 5, 3, 9, 7, 2, 8, 6, 1]), (12345, [6, 2, 5, 7, 0, 4, 8, 1, 3, 9])]
)
def test_a_seed_always_gives_the_same_board(seed, columns):
    search = SwapSearch(Puzzle(10, queens=[(2, 5)], blocked=[(0, 0), (4, 4)]), seed)
    assert search.advance(10**5)
    assert search.columns().tolist() == columns


def unblocked(puzzle):
    return [square for square in product(range(puzzle.n), repeat=2) if square not in puzzle.blocked]


@given(puzzles(largest=8))
@example(Puzzle(6, blocked=[(0, 4), (2, 4), (4, 0), (4, 4), (4, 5)]))  # its first guesses are all wrong
def test_beliefs_stop_only_at_a_solution(puzzle):
    puzzle = Puzzle(puzzle.n, blocked=puzzle.blocked)
    assume(not Remainder(puzzle).unsolvable_reason)
    search = BeliefSearch(unblocked(puzzle))
    work = 10**9 if oracle.solutions(puzzle) else 10**5  # it guesses, and never ends if there is no solution
    if search.advance(work):
        assert tuple(col for _, col in sorted(search.queens())) in oracle.solutions(puzzle)
    else:
        assert not oracle.solutions(puzzle)


@pytest.mark.parametrize("work", [1, 10**4, 10**9])
def test_beliefs_make_the_same_guesses_on_every_machine_however_they_are_paused(work):
    search = BeliefSearch(unblocked(planted_board(100, 8)))
    while not search.advance(work):
        pass
    assert zlib.crc32(str(search.queens()).encode()) == 2838314033


@given(st.lists(st.binary(max_size=40), min_size=5, max_size=5), st.sampled_from([0, 1, 9, 10**18]))
def test_bulk_text(pieces, first):
    lead, rows, picks = pieces[0], [pieces[1:3], pieces[3:5]], [(0, 1), (1, 0), (1, 1)]
    due = [lead + (b"%d" % (first + at) if first else b"") + rows[0][a] + rows[1][b] for at, (a, b) in enumerate(picks)]
    assert BulkText(lead, rows).fill(b"".join(map(bytes, picks)), first) == b"".join(due)
