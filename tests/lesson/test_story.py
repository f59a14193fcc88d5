import numpy as np
import pytest

import ferz
from ferz import InputError, Puzzle
from ferz.lesson.story import Story


def story_of(n, limit=None):
    return Story(Puzzle(n), ferz.trace(n), limit)


def test_the_narration():
    assert list(story_of(4, 2).narration()) == [
        "Put 4 queens on the board, row by row, so that none attacks another.\n",
        "The first queen goes to column 1.\n",
        "  Row 2, column 1 shares a column with the first queen.\n",
        "Cut after 2 steps; the search goes on.\n",
    ]


def test_steps_print_as_sentences_and_know_a_solution():
    story = story_of(4)
    assert [str(step) for step in story if step.is_solution] == ["Solution 1: 2 4 1 3"]
    assert story.last.is_solution
    assert not story.is_cut
    assert story.ending == "Found 1 solution: tried 26 squares and placed 8 queens."


def test_the_earliest_cut_counts():
    story = story_of(8, np.int64(5))
    story.cut_at(3)
    story.cut_at(4)
    assert [step.number for step in story] == [1, 2, 3]
    assert story.is_cut


def test_a_story_that_ends_at_its_limit_is_not_cut():
    story = story_of(1, 2)
    assert len(list(story)) == 2
    assert not story.is_cut


@pytest.mark.parametrize("limit", [-1, 1.5])
def test_a_bad_limit_is_refused(limit):
    with pytest.raises(InputError, match="the number of steps must be"):
        ferz.narrate(4, steps=limit)


def test_a_diagram_is_plain_where_colour_does_not_fit():
    story = story_of(4, 5)
    *_, step = story
    plain = ["1  Q + + +", "2  ! + Q +", "3  x + + +", "4  + . + +", "   1 2 3 4"]
    assert story.diagram(step, colour=False, width=80) == plain
    assert story.diagram(step, colour=True, width=13) == plain
    assert story.diagram(step, colour=True, width=14)[0].startswith("1 \x1b[38;5;16;48;5;223m ♛ ")
