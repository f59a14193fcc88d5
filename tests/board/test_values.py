import operator
import pickle
from dataclasses import asdict
from itertools import product

import numpy as np
import pytest

import ferz
from ferz import InputError, Puzzle, Solution
from ferz.board.placement import Placement
from ferz.board.published import expected_solutions
from ferz.board.puzzle import whole_number
from ferz.board.squares import file_name, file_number
from ferz.lesson.events import DeadEnd, Lift, Place, Reject, Solved

ORDERINGS = [operator.lt, operator.le, operator.gt, operator.ge]


def test_squares_by_name_text_and_pair_are_the_same():
    assert (
        Puzzle(8, queens=["b4"]) == Puzzle(8, queens=["5,2"]) == Puzzle(8, queens=[(4, 1)]) == Puzzle(8, queens=["B4"])
    )
    assert Puzzle(30, blocked=["ab1"]).blocked == {(29, 27)}


def test_files_go_on_past_z():
    assert [file_name(col) for col in (0, 25, 26, 27, 701, 702)] == ["a", "z", "aa", "ab", "zz", "aaa"]
    assert all(file_number(file_name(col)) == col for col in range(1000))


@pytest.mark.parametrize("n", [0, -1, 2.5, "8", True, None, 10**8 + 1])
def test_bad_sizes(n):
    with pytest.raises(InputError, match="size must be"):
        Puzzle(n)


@pytest.mark.parametrize("square", ["i1", "a9", "a0", "0,1", "4", "", (8, 0), (-1, 0), (1.5, 0), 3, (1, 2, 3)])
def test_bad_squares(square):
    with pytest.raises(InputError, match="square"):
        Puzzle(8, queens=[square])


def test_values_are_immutable_hashable_and_picklable():
    puzzle, solution = Puzzle(5, queens=["a1"], blocked=["b2"]), ferz.solve(8)
    with pytest.raises(AttributeError):
        puzzle.n = 6
    with pytest.raises(TypeError):
        solution[0] = 1
    assert len({puzzle, pickle.loads(pickle.dumps(puzzle)), solution, pickle.loads(pickle.dumps(solution))}) == 2
    assert eval(repr(puzzle)) == puzzle
    assert eval(repr(solution)) == solution


def test_a_solution_acts_as_its_tuple_however_it_is_stored():
    for solution in ferz.solve(14), ferz.solve(9, first=True), next(ferz.solutions(6)):
        columns = tuple(solution)
        assert solution == columns == Solution(columns)
        assert hash(solution) == hash(columns)
        assert [solution[row] for row in range(-len(columns), len(columns))] == [*columns, *columns]
        assert solution[1::2] == columns[1::2]
        for outside in len(columns), -len(columns) - 1:
            with pytest.raises(IndexError):
                solution[outside]
    assert sorted([Solution([2, 0, 3, 1]), Solution([1, 3, 0, 2])])[0] == (1, 3, 0, 2)


def test_values_print_as_boards():
    assert str(Solution([1, 3, 0, 2])) == "4  . Q . .\n3  . . . Q\n2  Q . . .\n1  . . Q .\n   a b c d"
    assert str(Puzzle(2, queens=["a1"], blocked=["b2"])) == "2  . #\n1  Q .\n   a b"
    assert str(ferz.solve(10**8)) == "<Solution of 100,000,000 queens>"


def test_the_guess_past_the_published_counts_goes_on_as_they_do():
    growth = [expected_solutions(n + 1) / expected_solutions(n) for n in (25, 26, 27)]
    assert growth[2] - growth[1] == pytest.approx(growth[1] - growth[0], abs=0.05)


@pytest.mark.parametrize("compare", [operator.eq, operator.ne, *ORDERINGS])
def test_a_solution_compares_as_its_tuple_on_either_side(compare):
    for one, other in product([(), (1, 3), (1, 3, 0, 2), (2, 0, 3, 1)], repeat=2):
        due = compare(one, other)
        assert compare(Solution(one), other) is due
        assert compare(one, Solution(other)) is due
        assert compare(Solution(one), Solution(other)) is due


@pytest.mark.parametrize("compare", ORDERINGS)
def test_a_solution_is_ordered_with_lists_but_not_with_other_types(compare):
    solution = Solution([1, 3, 0, 2])
    assert compare(solution, [2, 0]) is compare(0, 1)
    assert compare([2, 0], solution) is compare(1, 0)
    for unrelated in 5, "", None, {1}:
        assert solution != unrelated
        with pytest.raises(TypeError, match="not supported between"):
            compare(solution, unrelated)


@pytest.mark.parametrize("draw", [str, Solution._repr_svg_, Placement.of])
@pytest.mark.parametrize("column", [2, 9, -1])
def test_a_column_off_the_board_is_named_when_drawn(draw, column):
    solution = Solution([0, column])
    with pytest.raises(InputError, match=f"column {column} is off the board"):
        draw(solution)
    assert repr(solution) == f"Solution([0, {column}])"


def test_events_keep_their_kind_as_a_field():
    events = Reject(1, 0, (0, 0)), Place(1, 2), DeadEnd(2), Lift(1, 2), Solved(Solution([0]))
    assert [asdict(event) for event in events] == [
        {"event": "reject", "row": 1, "col": 0, "attacker": (0, 0)},
        {"event": "place", "row": 1, "col": 2},
        {"event": "dead_end", "row": 2},
        {"event": "lift", "row": 1, "col": 2},
        {"event": "solution", "solution": (0,)},
    ]
    assert repr(events[1]) == "Place(row=1, col=2)"
    assert Place.__match_args__ == ("row", "col")
    assert pickle.loads(pickle.dumps(events)) == events


def test_a_numpy_integer_is_a_whole_number():
    number = whole_number(np.uint8(200), "the limit")
    assert (number, type(number)) == (200, int)
    assert repr(Puzzle(np.int64(8))) == "Puzzle(8)"


@pytest.mark.parametrize("value", [True, 2.0, "2", None, np.float64(2), np.array([1, 2])])
def test_what_is_no_whole_number(value):
    with pytest.raises(InputError) as refusal:
        whole_number(value, "the limit")
    assert str(refusal.value) == f"the limit must be a whole number, not {value!r}"
