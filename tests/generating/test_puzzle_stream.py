"""Generated puzzles are what they claim to be, by definitions that share no code with the generator."""

import atexit
import hashlib
import json
import random
import warnings
from functools import cache
from itertools import combinations, count, product, repeat

import naive_generator as naive
import oracle
import pytest
from pysat.solvers import Minisat22

import ferz
from ferz import FerzWarning, Puzzle, WrongResultError
from ferz.generating import enumeration, puzzle_stream
from ferz.generating.difficulty import difficulty_of
from ferz.generating.uniqueness import SolutionTable, UniquenessChecker
from ferz.solving.masks import BoardMasks, Clues, mask_of
from ferz.watch import Watch

KINDS = "queens", "blocked", "both"
DIFFICULTIES = "easy", "medium", "hard"
MORE_THAN_EXIST = 100_000


@cache
def queens_of_each_solution(n):
    return {board: set(enumerate(board)) for board in oracle.solutions(Puzzle(n))}


def solutions_among_all(puzzle):
    boards = queens_of_each_solution(puzzle.n).items()
    return [board for board, queens in boards if puzzle.queens <= queens and queens.isdisjoint(puzzle.blocked)]


@cache
def by_sat(n):
    """A function that gives up to two solutions of a puzzle, for boards that are too large for the oracle."""
    variable = {square: number for number, square in enumerate(product(range(n), repeat=2), 1)}
    clauses = [[variable[square] for square in sorted(line)] for line in naive.lines(n)]
    clauses += [[-variable[a], -variable[b]] for a, b in combinations(variable, 2) if oracle.attack(a, b)]
    solver = Minisat22(bootstrap_with=clauses)
    atexit.register(solver.delete)  # its finalizer fails once Python is shutting down
    switches = count(len(variable) + 1)

    def two_solutions(puzzle):
        switch = next(switches)  # the clauses that forbid this puzzle's solutions hold only while it is assumed
        clues = [variable[queen] for queen in puzzle.queens] + [-variable[block] for block in puzzle.blocked]
        found = []
        while len(found) < 2 and solver.solve(assumptions=[switch, *clues]):
            model = solver.get_model()
            queens = [square for square, number in variable.items() if model[number - 1] > 0]
            solver.add_clause([-switch, *(-variable[queen] for queen in queens)])
            found.append(tuple(col for _, col in queens))
        return found

    return two_solutions


def check_all_good(made, kind, solutions_of=solutions_among_all):
    for each in made:
        assert solutions_of(each.puzzle) == [tuple(each.solution)]
        assert all(len(solutions_of(looser)) > 1 for looser in naive.with_a_clue_less(each.puzzle))
        assert naive.is_of_kind(each.puzzle, kind)
        assert naive.difficulty(each.puzzle) == each.difficulty
    assert len({naive.symmetry_class(each.puzzle) for each in made}) == len(made)


def all_that_exist(n, **options):
    with pytest.warns(FerzWarning, match="There (is|are) (only|no)"):
        return ferz.generate(n, count=MORE_THAN_EXIST, seed=1, **options)


@pytest.mark.parametrize(("n", "kind", "difficulty"), list(product([7, 8, 9, 10], KINDS, [*DIFFICULTIES, None])))
def test_ordinary_sizes(n, kind, difficulty):
    made = ferz.generate(n, count=8, seed=n, clues=kind, difficulty=difficulty)
    assert [each.id for each in made] == list(range(1, 9))
    assert difficulty is None or {each.difficulty for each in made} == {difficulty}
    check_all_good(made, kind)


@pytest.mark.parametrize(("n", "kind", "difficulty"), list(product([12, 13, 20], KINDS, DIFFICULTIES)))
def test_larger_sizes(n, kind, difficulty):
    (made,) = ferz.generate(n, seed=n, clues=kind, difficulty=difficulty)
    assert made.difficulty == difficulty
    assert oracle.solves(made.puzzle, made.solution)
    check_all_good([made], kind, by_sat(n))


@pytest.mark.parametrize(("n", "kind"), [*product([1, 4, 5, 6], KINDS), (7, "queens"), (8, "queens")])
def test_a_small_board_gives_every_puzzle_that_exists(n, kind):
    expected = naive.every_puzzle(n, kind)
    for difficulty in *DIFFICULTIES, None:
        made = all_that_exist(n, clues=kind, difficulty=difficulty)
        wanted = {puzzles: level for puzzles, level in expected.items() if difficulty in (None, level)}
        assert {naive.symmetry_class(each.puzzle): each.difficulty for each in made} == wanted
        assert len(made) == len(wanted)


@pytest.mark.parametrize(("n", "kind"), [(5, "blocked"), (5, "both"), (6, "blocked"), (8, "queens")])
def test_the_enumeration_of_easy_puzzles_misses_none(n, kind, monkeypatch):
    monkeypatch.setattr(enumeration, "_MAX_N", dict.fromkeys(KINDS, 0))
    monkeypatch.setattr(puzzle_stream, "_MISSES_BEFORE_ENUMERATING", 1)
    made = all_that_exist(n, clues=kind, difficulty="easy")
    expected = {puzzles for puzzles, level in naive.every_puzzle(n, kind).items() if level == "easy"}
    assert {naive.symmetry_class(each.puzzle) for each in made} == expected


@pytest.mark.parametrize("kind", ["blocked", "both"])
def test_random_clues_give_no_easy_puzzle_outside_the_enumeration(kind):
    made = all_that_exist(7, clues=kind, difficulty="easy")
    check_all_good(made, kind)
    masks = BoardMasks(7)
    listed = enumeration.PuzzleEnumerator(masks, SolutionTable(masks), Watch()).puzzles(kind)
    assert {naive.symmetry_class(masks.puzzle_of(clues)) for clues, _ in listed} == {
        naive.symmetry_class(each.puzzle) for each in made
    }


def test_the_grader_on_puzzles_with_spare_clues_or_many_solutions():
    rng = random.Random(1)
    seen = set()
    for _ in range(400):
        n = rng.randint(4, 9)
        masks = BoardMasks(n)
        solution = [row * n + col for row, col in enumerate(rng.choice(oracle.solutions(Puzzle(n))))]
        others = [square for square in range(n * n) if square not in solution]
        queens = rng.sample(solution, rng.randint(0, 3))
        clues = Clues(mask_of(queens), mask_of(rng.sample(others, rng.randrange(len(others)))))
        level = difficulty_of(masks, clues)
        assert level == naive.difficulty(masks.puzzle_of(clues))
        seen.add(level)
    assert seen == set(DIFFICULTIES)


@pytest.mark.parametrize(("kind", "difficulty"), list(product(KINDS, DIFFICULTIES)))
def test_the_table_and_the_search_agree(kind, difficulty, monkeypatch):
    by_table = ferz.generate(9, count=5, seed=2, clues=kind, difficulty=difficulty)
    monkeypatch.setattr(
        puzzle_stream, "UniquenessChecker", lambda masks, _table, watch: UniquenessChecker(masks, None, watch)
    )
    assert ferz.generate(9, count=5, seed=2, clues=kind, difficulty=difficulty) == by_table


def test_a_puzzle_with_two_solutions_is_never_given(monkeypatch):
    monkeypatch.setattr(SolutionTable, "has_solution_within", lambda *_: False)
    with pytest.raises(WrongResultError):
        ferz.generate(8, seed=1)


def test_a_board_that_is_no_solution_is_never_given(monkeypatch):
    monkeypatch.setattr(
        puzzle_stream.PuzzleGenerator, "_random_solutions", lambda _: repeat(BoardMasks(8).queens_of(range(8)))
    )
    with pytest.raises(WrongResultError):
        ferz.generate(8, seed=1)


def test_a_larger_count_extends_a_smaller_one_even_into_the_enumeration():
    everything = all_that_exist(8, clues="blocked", difficulty="easy")
    for wanted in 1, 20, len(everything) - 1, len(everything):
        with warnings.catch_warnings(action="error"):
            assert ferz.generate(8, count=wanted, seed=1, clues="blocked", difficulty="easy") == everything[:wanted]


def test_each_seed_keeps_its_puzzles():
    """If this fails, the change has given released seeds other puzzles."""
    made = all_that_exist(8) + all_that_exist(8, clues="both", difficulty="easy")
    for n, kind, difficulty in product([8, 12, 14], KINDS, [*DIFFICULTIES, None]):
        made += ferz.generate(n, count=3, seed=-7, clues=kind, difficulty=difficulty)
    digest = hashlib.sha256(json.dumps([each.as_json() for each in made]).encode()).hexdigest()
    assert digest[:16] == "a71d33a232d498e4"
