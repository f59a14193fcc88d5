"""A solution's images, and counts and lists by kind of symmetry."""

import json
from collections import Counter

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, Stop, needs_data, output_of, puzzles, refusal, stop_after

import ferz
from ferz import InputError, Puzzle, Solution
from ferz.counting.methods.symmetric import SymmetricCountWorker

TURNS = "half-turn", "quarter-turn"


def turned(columns):
    return tuple(col for _, col in sorted((col, len(columns) - 1 - row) for row, col in enumerate(columns)))


def kind(columns):
    if turned(columns) == columns:
        return "quarter-turn"
    return "half-turn" if turned(turned(columns)) == columns else "none"


@pytest.mark.parametrize("n", range(1, 10))
def test_a_solution_knows_its_class(n):
    for columns in oracle.solutions(Puzzle(n)):
        turns = [columns, turned(columns), turned(turned(columns)), turned(turned(turned(columns)))]
        solution = Solution(columns)
        assert solution.images() == sorted({*turns, *(each[::-1] for each in turns)})
        assert oracle.least_of_its_class(solution.canonical()) and solution.canonical() in solution.images()
        assert solution.symmetry == kind(columns)


def test_a_board_with_two_queens_in_a_column_has_no_images():
    with pytest.raises(InputError, match="one queen in each column"):
        Solution([0, 0]).images()


@pytest.mark.parametrize("n", range(1, 14))
def test_counts_and_lists_against_the_whole_list(n):
    everything = [tuple(each) for each in ferz.solutions(n)]
    classes = Counter(kind(each) for each in everything if oracle.least_of_its_class(each))
    counted = ferz.count_by_symmetry(n)
    assert (counted.none, counted.half_turn, counted.quarter_turn) == tuple(classes[each] for each in ("none", *TURNS))
    assert (counted.unique, counted.total) == (oracle.UNIQUE[n], oracle.TOTALS[n])
    for turn in TURNS:
        due = [each for each in everything if kind(each) == turn]
        assert list(ferz.solutions(n, symmetry=turn)) == due
        assert list(ferz.solutions(n, symmetry=turn, unique=True)) == list(filter(oracle.least_of_its_class, due))
        assert [each for part in (1, 2) for each in ferz.solutions(n, symmetry=turn, part=(part, 2))] == due
        assert ferz.count(n, symmetry=turn) == len(due)
        assert ferz.count(n, symmetry=turn, unique=True) == classes[turn]
        assert sum(ferz.count(n, symmetry=turn, part=(part, 3)) for part in (1, 2, 3)) == len(due)


@given(puzzles(), st.sampled_from(TURNS))
def test_a_puzzle_against_plain_enumeration(either_back_end, puzzle, turn):
    due = [each for each in oracle.solutions(puzzle) if kind(each) == turn]
    assert list(ferz.solutions(puzzle, symmetry=turn)) == due
    assert ferz.count(puzzle, symmetry=turn) == len(due)


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("n", [12, 13])
def test_each_square_given_or_blocked(n, turn):
    symmetric = list(ferz.solutions(n, symmetry=turn))
    for row, col in [(0, 1), (0, 4), (2, 3), (6, 6), *list(enumerate(symmetric[0]))[::3]]:
        with_it = [each for each in symmetric if each[row] == col]
        assert list(ferz.solutions(Puzzle(n, queens=[(row, col)]), symmetry=turn)) == with_it
        without = list(ferz.solutions(Puzzle(n, blocked=[(row, col)]), symmetry=turn))
        assert sorted(with_it + without) == symmetric
        assert ferz.count(Puzzle(n, queens=[(row, col)]), symmetry=turn) == len(with_it)
        assert ferz.count(Puzzle(n, blocked=[(row, col)]), symmetry=turn) == len(without)


def test_sizes_whose_whole_list_is_out_of_reach():
    assert len(output_of("list", 20, "--symmetry", "quarter-turn").splitlines()) == 480
    assert output_of("list", 62, "--symmetry", "quarter-turn") == ""
    (line,) = output_of("list", 40, "--symmetry", "quarter-turn", "--limit", 1, "--json").splitlines()
    assert oracle.solves(Puzzle(40), json.loads(line)) and kind(tuple(json.loads(line))) == "quarter-turn"


def test_counts_of_large_boards():
    """OEIS A032522 has 144,620 for N = 20, of both kinds, and A033148 has the others."""
    assert [ferz.count(20, symmetry=turn) for turn in TURNS] == [144_620 - 480, 480]
    assert output_of("count", 33, "--symmetry", "quarter-turn") == "667904\n"
    assert json.loads(output_of("count", 62, "--symmetry", "quarter-turn", "--json"))["count"] == 0


def test_a_symmetric_count_is_a_job_of_its_own():
    with pytest.raises(Stop):
        ferz.count(17, symmetry="half-turn", part=(1, 2), checkpoint="1", progress=stop_after(0.5))
    ferz.count(17, symmetry="half-turn", part=(2, 2), checkpoint="2")
    assert "`ferz count 17 --symmetry half-turn --checkpoint whole`" in str(ferz.merge(["1", "2"], into="whole"))
    for other in [], ["--symmetry", "quarter-turn"]:
        assert "another job (half-turn count" in refusal("count", 17, "--checkpoint", "whole", *other)
    assert ferz.count(17, symmetry="half-turn", checkpoint="whole") == 8152 - 128
    assert ferz.merge("whole", unique=True).total == (8152 - 128) // 4


def test_the_search_of_a_unique_count_is_saved_beside_its_checkpoint(every_count_is_long, monkeypatch):
    assert ferz.count(13, unique=True, checkpoint="ledger") == oracle.UNIQUE[13]
    monkeypatch.delattr(SymmetricCountWorker, "count")
    assert (
        ferz.count(13, unique=True, checkpoint="ledger") == ferz.merge("ledger", unique=True).total == oracle.UNIQUE[13]
    )
    assert ferz.count(13, symmetry="quarter-turn") == 8


@needs_data
@pytest.mark.parametrize("n", [16, 17, 19, 21])
def test_the_published_numbers(n):
    published = json.loads((DATA / "sequences.json").read_text())
    half, quarter = (sum(map(len, ferz.solution_blocks(n, symmetry=turn))) for turn in TURNS)
    assert quarter == published["quarter_turn_symmetric"]["values"][str(n)]
    assert half + quarter == published["half_turn_symmetric"]["values"][str(n)]


def test_json():
    due = {"n": 12, "none": 1765, "half_turn": 18, "quarter_turn": 4, "unique": 1787, "total": 14200}
    assert json.loads(output_of("count", 12, "--by-symmetry", "--json")) == due


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("count 8 --by-symmetry --queen a1", "needs an empty board"),
        ("count 26 --by-symmetry", "would take roughly"),
        ("count 8 --by-symmetry --limit 2", "--limit does not go"),
        ("list 8 --symmetry half-turn -o x --checkpoint y", "takes no checkpoint"),
        ("count 64 --symmetry half-turn", "at most 63 free rows"),
        ("count 8 --symmetry half-turn --limit 2", "takes no symmetry"),
        ("count 8 --symmetry half-turn --method colours", "takes no method"),
        ("count 4..8 --symmetry half-turn", "--symmetry does not go"),
        ("count 8 --symmetry half-turn --by-square", "--symmetry does not go"),
        ("list 64 --symmetry half-turn", "at most 63 free rows"),
        ("count 8 --by-symmetry --unique", "does not go with"),
    ],
)
def test_refusals(line, words):
    assert words in refusal(*line.split())


def test_an_unknown_symmetry():
    with pytest.raises(InputError, match="half-turn, quarter-turn"):
        ferz.solutions(8, symmetry="none")
