import subprocess
import sys
from io import BytesIO

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import opened
from support import puzzles

import ferz
from ferz import Placement, Puzzle, check_all
from ferz.notation import shortcuts
from ferz.notation.options import Purpose, ReadOptions
from ferz.notation.read import parse_in_batches

ONE = [1, 3, 0, 2]
OTHER = [2, 0, 3, 1]
WRONG = [1, 3, 0, 0]


def test_a_complete_set():
    found = check_all([ONE, OTHER])
    assert found
    assert str(found) == "2 placements: all are solutions.\nNo duplicates.\nThe set is complete: N = 4 has 2."


def test_faults_and_duplicates_are_numbered_and_the_missing_are_named():
    one_from_the_bottom = Placement(4, [3, 2, 1, 0], ONE[::-1])
    found = check_all([ONE, WRONG, one_from_the_bottom, WRONG, ONE])
    verdict = ferz.check(WRONG)
    assert not found
    assert found.as_json() == {
        "valid": False,
        "n": 4,
        "placements": 5,
        "solutions": 3,
        "attacking_pairs": 2,
        "faulty": [{"number": 2, **verdict.as_json()}, {"number": 4, **verdict.as_json()}],
        "duplicates": 2,
        "first_duplicates": [{"number": 3, "repeats": 1}, {"number": 5, "repeats": 3}],
        "complete": False,
        "total": 2,
        "missing": [OTHER],
    }
    assert all(hasattr(found, key) for key in found.as_json())
    assert str(found) == (
        f"5 placements: 2 of them wrong.\nNumber 2. {verdict}\nNumber 4. {verdict}\n"
        "2 duplicates: number 3 repeats 1, number 5 repeats 3.\nThe set is incomplete: it has 1 of the 2 for N = 4.\n"
        "Missing: 3 1 4 2"
    )
    assert found.reason == (
        "2 wrong answers: number 2, 4; 2 duplicates: number 3 repeats 1, number 5 repeats 3; 1 of 2 missing: 3 1 4 2"
    )


def test_with_no_puzzle_completeness_is_told_only_for_one_empty_board():
    mixed = check_all([ONE, [0]])
    assert (mixed.n, mixed.complete) == (None, None)
    assert not check_all([ONE, OTHER, [0]], complete=True)
    assert check_all([ONE, Puzzle(4, queens=enumerate(OTHER), blocked=["a1"])]).complete is None
    assert str(check_all([])) == "The file lists no placements."


@given(puzzles(largest=8), st.randoms(use_true_random=True), st.booleans())
def test_any_list_is_held_to_the_solutions_of_its_puzzle(puzzle, rng, drops):
    every = oracle.solutions(puzzle)
    held = [each for each in every if not drops or rng.random() < 0.7]
    repeats = rng.sample(held, min(len(held), rng.randrange(2)))
    strangers = [each for each in oracle.solutions(Puzzle(puzzle.n)) if each not in every][: rng.randrange(2)]
    listed = [*held, *repeats, *strangers]
    rng.shuffle(listed)
    found = check_all(listed, puzzle=puzzle, complete=True)
    assert list(found.missing) == [each for each in every if each not in held]
    assert (found.total, found.duplicates, found.complete) == (len(every), len(repeats), held == every)
    assert [listed[fault.number - 1] for fault in found.faulty] == strangers
    assert bool(found) == (sorted(listed) == every)


def test_up_to_symmetry_any_image_stands_for_its_class():
    least = list(ferz.solutions(8, unique=True))
    turned = [solution[::-1] for solution in least]
    assert not check_all(turned, complete=True)
    assert str(check_all(turned, unique=True)).endswith("complete: N = 8 has 12, up to rotation and reflection.")
    found = check_all([*turned[1:], least[5]], unique=True, complete=True)
    assert (bool(found), found.missing, found.first_duplicates) == (False, (least[0],), ((12, 5),))
    with pytest.raises(ferz.InputError, match="needs an empty board"):
        check_all(least, puzzle=Puzzle(8, queens=["a1"]), unique=True)


def test_a_few_answers_are_not_told_all_that_they_lack_unless_that_is_asked():
    every = list(ferz.solutions(10))
    assert check_all(every[:3]).missing == ()
    assert check_all(every[:3], complete=True).missing == tuple(every[3:])
    assert str(check_all(every[:700])).endswith(f"Missing: {ferz.format(every[709])}\nand 14 more")


def test_an_empty_list_is_complete_where_there_is_no_solution():
    assert check_all([], size=3, complete=True)
    assert not check_all([], size=4, complete=True)


def test_where_the_total_would_take_long_a_missing_solution_is_proof_enough():
    some = [ferz.solve(24, random=True, seed=seed) for seed in range(2)]
    puzzle = Puzzle(24, blocked=[next((0, col) for col in range(24) if col not in (some[0][0], some[1][0]))])
    assert check_all(some, puzzle=puzzle).complete is None
    found = check_all(some, puzzle=puzzle, complete=True)
    assert (found.complete, found.total) == (False, None)
    assert ferz.check(found.missing[0], puzzle=puzzle)
    assert check_all([ferz.solve(100)], complete=True).complete is False


@pytest.mark.parametrize("columns", [ONE, WRONG])
@pytest.mark.parametrize("puzzle", [None, 4, 8, Puzzle(4, queens=["c4"])])
def test_one_placement_gives_its_verdict(columns, puzzle):
    found = check_all([columns], puzzle=puzzle)
    verdict = ferz.check(columns, puzzle=puzzle)
    assert (bool(found), str(found), found.as_json()) == (bool(verdict), str(verdict), verdict.as_json())


def test_one_placement_needs_no_numpy():
    program = f"import sys, ferz; assert ferz.check_all([{ONE}]); assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


@given(puzzles(largest=7), st.randoms(use_true_random=True))
def test_an_answer_is_right_for_a_puzzle_if_it_is_among_its_solutions(puzzle, rng):
    every = oracle.solutions(puzzle)
    shuffled = tuple(rng.sample(range(puzzle.n), puzzle.n))
    for answer in shuffled, *oracle.solutions(Puzzle(puzzle.n)):
        verdict = ferz.check(answer, puzzle=puzzle)
        assert bool(verdict) == (answer in every) == (not verdict.reason)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (8, "the size is 4, but the puzzle's is 8"),
        (Puzzle(8, queens=["h8"]), "the size is 4, but the puzzle's is 8"),
        (Puzzle(4, queens=["c4", "d3"]), "given queens that are moved or missing: c4"),
        (Puzzle(4, blocked=["b4", "a1"]), "on blocked squares: b4"),
    ],
)
def test_a_valid_placement_fails_its_puzzle_with_the_reason(puzzle, reason):
    verdict = ferz.check(ONE, puzzle=puzzle)
    assert (bool(verdict), verdict.reason, verdict.as_json()["valid"]) == (False, reason, False)
    assert reason in str(verdict)


MATRIX = [[int(col == queen) for col in range(4)] for queen in ONE]


@pytest.mark.parametrize(
    ("board", "base"),
    [
        *((each, None) for each in (MATRIX, np.array(MATRIX), np.array(MATRIX, bool), np.array(MATRIX, float))),
        *((each, None) for each in (list(enumerate(ONE)), set(enumerate(ONE)), dict(enumerate(ONE)), enumerate(ONE))),
        *((each, None) for each in ([".Q..", "...Q", "Q...", "..Q."], ["b4", "d3", "a2", "c1"])),
        *((each, 1) for each in ([2, 4, 1, 3], np.array([2, 4, 1, 3]), list(enumerate([2, 4, 1, 3], 1)), MATRIX)),
    ],
)
def test_check_takes_what_the_command_does(board, base):
    assert ferz.check(board, base=base, puzzle=Puzzle(4, queens=["b4"]))


@pytest.mark.parametrize(("board", "base"), [(ONE, 1), ([2, 4, 1, 3], None), ([[1, 2], [3]], None), ([[object()]], 0)])
def test_what_is_off_the_board_or_no_board_is_refused(board, base):
    with pytest.raises(ferz.InputError):
        ferz.check(board, base=base)


def test_a_puzzle_takes_a_mask():
    mask = np.array(MATRIX, bool)
    assert Puzzle(4, blocked=mask) == Puzzle(4, blocked=mask.tolist()) == Puzzle(4, blocked=enumerate(ONE))
    assert Puzzle(2, blocked=[[False, True], [False, False]]) == Puzzle(2, blocked=[(0, 1)])
    with pytest.raises(ferz.InputError, match="5 rows of 5 booleans"):
        Puzzle(5, blocked=mask)


@pytest.mark.parametrize("form", ["{}", "{},", "[{}],"])
@pytest.mark.parametrize(
    "slip", [None, [1, 2, 3, 4, 5, 6, 7, 8], [1, 1, 8, 6, 3, 7, 2, 4], [0, 4, 7, 5, 2, 6, 1, 3], [2, 4, 1, 3]]
)
@pytest.mark.parametrize("puzzle", [None, Puzzle(8, blocked=["a8"]), Puzzle(8, queens=["a8"]), Puzzle(6)])
def test_a_long_list_is_judged_as_its_answers_are_one_by_one(form, slip, puzzle, monkeypatch):
    """Such a file is read and judged in batches, and the same answers as Python's lists are not."""
    monkeypatch.setattr(shortcuts, "_LINES_PER_BATCH", 20)
    rows = [[col + 1 for col in solution] for solution in oracle.solutions(Puzzle(8))]
    rows[30:30] = [slip, rows[25]] if slip else []
    text = "\n".join(form.format((", " if "," in form else " ").join(map(str, row))) for row in rows)
    assert any(
        isinstance(each, shortcuts.AnswerBatch) for each in parse_in_batches(opened(text), ReadOptions(), Purpose.CHECK)
    )
    boards = [[col - (0 not in row) for col in row] for row in rows]
    assert check_all(BytesIO(text.encode()), puzzle=puzzle).as_json() == check_all(boards, puzzle=puzzle).as_json()


def test_a_flat_list_may_be_a_matrix():
    verdict = ferz.check([0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0])
    assert (verdict.n, bool(verdict)) == (4, True)
