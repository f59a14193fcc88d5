"""The sentences and the terminal's board, for puzzles and for each strategy."""

import re

import pytest
from hypothesis import given
from support import output_of, puzzles

import ferz
from ferz import Puzzle

PUZZLE = Puzzle(4, queens=[(2, 0)], blocked=[(1, 1), (3, 3)])


def lines_of(puzzle, **options):
    return [line.strip() for line in ferz.narrate(puzzle, **options).narration()]


def board_at(kind, puzzle, **options):
    story = ferz.narrate(puzzle, **options)
    step = next(step for step in story if step.event.event == kind)
    return step, [line[3:] for line in story.diagram(step, colour=False, width=80)]


def test_the_narration_tells_the_familiar_story():
    story = [line.strip() for line in output_of("explain", 8).splitlines() if not re.search("shares a|lift", line)]
    assert story[1:10] == [
        "The first queen goes to column 1.",
        "The second queen goes to column 3.",
        "The third queen goes to column 5.",
        "The fourth queen goes to column 2.",
        "The fifth queen goes to column 4.",
        "Row 6 has no free square.",
        "The fifth queen moves to column 8.",
        "Row 6 still has no free square.",
        "The fourth queen moves to column 7.",
    ]
    assert story[-2:] == ["Solution 1: 1 5 8 6 3 7 2 4", "Found 1 solution: tried 876 squares and placed 113 queens."]


def test_the_narration_says_how_it_ends():
    assert output_of("explain", 50, "--steps", 3).splitlines()[4:] == ["Cut after 3 steps; the search goes on."]
    assert "There is no solution" in output_of("explain", 3)
    assert "row 2, column 2 attack each other" in output_of("explain", 4, "--queen", "a4", "--queen", "b3")


def test_given_queens_and_blocked_squares_are_named():
    assert lines_of(PUZZLE, steps=2) == [
        "Put 3 more queens on the board, row by row, so that none attacks another.",
        "1 given queen: row 3, column 1.",
        "2 blocked squares: row 2, column 2; row 4, column 4.",
        "Row 1, column 1 shares a column with the given queen of row 3.",
        "The queen of row 1 goes to column 2.",
        "Cut after 2 steps; the search goes on.",
    ]


def test_a_long_list_of_squares_is_cut():
    crowded = Puzzle(20, blocked=[(row, 0) for row in range(20)])
    assert lines_of(crowded, steps=0)[1].endswith("row 12, column 1; and 8 more.")


def test_a_clash_is_told_in_rows_and_columns():
    assert lines_of(Puzzle(4, queens=["b4"], blocked=["b4"]))[-1] == (
        "No solution: the given queen on row 1, column 2 stands on a blocked square."
    )


@pytest.mark.parametrize("strategy", ferz.STRATEGIES)
@given(puzzle=puzzles(largest=5))
def test_wording_on_any_puzzle(strategy, puzzle):
    text = "\n".join(lines_of(puzzle, strategy=strategy, steps=200))
    assert not re.search(r"\b[a-e][1-5]\b", text), "a chess name"
    assert not re.search(r"(?<![\d,])1 (more |given |blocked |open )?(queen|square|attacker|attempt|step)s", text)
    assert not (puzzle.queens and re.search("(first|second|third|fourth|fifth) queen", text))
    for word, row in re.findall(r"(given )?queen of row (\d)", text):
        assert bool(word) == (int(row) - 1 in dict(puzzle.queens))


def test_forward_checking_is_told():
    assert lines_of(4, strategy="forward", steps=8)[4:9] == [
        "In row 4, the queen of row 1 crosses out columns 1 and 4: 2 squares left.",
        "The queen of row 2 goes to column 3.",
        "In row 3, the queen of row 2 crosses out columns 2 and 4: none left.",
        "Row 3 has no open square: a dead end.",
        "Back to row 2: lift the queen of row 2 from column 3.",
    ]


def test_local_search_is_told():
    lines = lines_of(4, strategy="min-conflicts", seed=8)
    assert lines[0] == "Put 4 queens on the board, repairing a random start, so that none attacks another."
    assert lines[6:8] == [
        "The queens of rows 1, 2, 3 and 4 are attacked.",
        "Of those, pick row 2 at random. Count each square's attackers: 1 2 2 2.",
    ]


def test_the_board_marks_what_is_given_and_has_a_legend():
    _, board = board_at("place", PUZZLE)
    assert board == ["+ Q + +", "+ # + .", "G + + +", "+ + . #", "1 2 3 4"]
    assert ferz.narrate(PUZZLE).legend == "G given queen   # blocked"
    assert ferz.narrate(4).legend == ""


def test_the_board_shows_what_a_step_does_along_its_row():
    assert board_at("cross_out", 4, strategy="forward")[1][1] == "x x . ."
    assert board_at("choose", PUZZLE, strategy="fewest")[1][3] == "+ + ? #"
    step, board = board_at("weigh", 6, strategy="min-conflicts")
    assert step.sentence.endswith(f": {board[step.event.row]}.")


def test_a_local_search_marks_the_attacks_between_queens_and_no_others():
    _, board = board_at("inspect", 4, strategy="min-conflicts", seed=8)
    assert board == [". Q . .", ". ! Q .", ". ! . Q", ". Q . .", "1 2 3 4"]


@pytest.mark.parametrize("strategy", ferz.STRATEGIES)
def test_sentences_stay_short_on_a_large_board(strategy):
    steps = ferz.narrate(64, strategy=strategy, steps=300)
    assert max(len(step.sentence) for step in steps if not step.solutions) < 140
