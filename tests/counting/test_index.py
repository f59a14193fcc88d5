"""A solution by its place in the list, and its place by the solution."""

import json
from pathlib import Path

import oracle
import pytest
from hypothesis import given, settings
from support import only_open, output_of, puzzles, refusal, run

import ferz
from ferz import InputError


@pytest.mark.parametrize(("most_walked", "short_count"), [(200_000, 0.5), (1, 0.5), (3, -1)])
@settings(max_examples=25)
@given(puzzle=puzzles(largest=8))
def test_against_plain_enumeration(most_walked, short_count, either_back_end, puzzle):
    """Small boards are made to count their branches, and to enter them uncounted, as large ones do."""
    solutions = oracle.solutions(puzzle)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ferz.counting.index._MAX_WALKED", most_walked)
        patch.setattr("ferz.counting.index._SHORT_COUNT_SECONDS", short_count)
        for index in sorted({*range(0, len(solutions), 17), len(solutions) - 1} - {-1}):
            assert ferz.solution_at(puzzle, index) == solutions[index]
            assert ferz.index_of(solutions[index], puzzle=puzzle) == index
        if not solutions:
            assert ferz.solution_at(puzzle, 0) is ferz.solution_at(puzzle, 5) is None
            return
        with pytest.raises(InputError, match=f"only {len(solutions)} solution"):
            ferz.solution_at(puzzle, len(solutions))


def test_a_larger_board_against_its_list():
    ends = [(tuple(block[-1].tolist()), len(block)) for block in ferz.solution_blocks(15)]
    listed, lengths = zip(*ends, strict=True)
    for block in len(listed) // 3, len(listed) - 1:
        index = sum(lengths[: block + 1]) - 1
        assert ferz.solution_at(15, index) == listed[block]
        assert ferz.index_of(listed[block]) == index


def test_a_mirror_image_is_as_far_from_the_other_end():
    solution = ferz.solution_at(16, 3_000_000)
    assert ferz.index_of([15 - col for col in solution]) == oracle.TOTALS[16] - 1 - 3_000_000


def test_an_early_solution_of_a_board_too_large_to_count():
    *_, fifth = output_of("list", 25, "--limit", 5).splitlines()
    assert output_of("solve", 25, "--index", 5) == f"{fifth}\n"


def test_the_commands_count_from_1():
    assert output_of("solve", 8, "--index", 1) == output_of("solve", 8, "--first")
    assert output_of("solve", 8, "--index", 92) == "8 4 1 3 6 2 7 5\n"
    assert output_of("index", input="8 4 1 3 6 2 7 5") == "92\n"
    assert json.loads(output_of("index", 3, 1, 4, 2, "--json")) == {"n": 4, "index": 1, "number": 2}
    Path("puzzle").write_text("N = 4\nc4")
    assert output_of("index", 3, 1, 4, 2, "--puzzle", "puzzle") == "1\n"
    assert run("solve", 3, "--index", 2).returncode == 1


def test_index_reads_an_answer_as_check_does():
    assert output_of("index", 3142) == "2\n"
    assert output_of("index", input='{"n": 4, "queens": [[0, 2]], "solution": [2, 0, 3, 1]}') == "2\n"


def test_a_large_puzzle_that_is_tight_is_not_refused():
    known = ferz.solve(60)
    puzzle = only_open(60, {row: {col} for row, col in enumerate(known)})
    with pytest.raises(InputError, match="only 1 solution"):
        ferz.solution_at(puzzle, 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve 8 --index 93", "only 92 solutions"),
        ("solve 25 --index 9999999999999999", "only 2,207,893,435,808,352 solutions"),
        ("solve 8 --index 0", "--index"),
        ("solve 8 --index 2 --random", "no other way"),
        ("solve 26 --index 10000000000000000", "would take roughly"),
        (f"solve 40 --index {10**400}", "would take roughly"),
        ("solve 60 --index 2", "would take roughly"),
        ("solve 60 --queen a1 --index 2", "would take roughly"),
        ("solve 8 --threads 2", "only an index"),
        ("solve 100 --index 2", "at most 63 free rows"),
        ("index 1 2 3 4", "attack each other"),
    ],
)
def test_refusals(line, words):
    assert words in refusal(*line.split())


def test_the_place_of_a_solution_of_a_large_board_is_refused():
    with pytest.raises(InputError, match="would take roughly"):
        ferz.index_of(ferz.solve(40))
    with pytest.raises(ferz.GaveUpError):
        ferz.index_of(ferz.solve(26), timeout=0.5)
