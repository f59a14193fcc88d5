"""The GIF plays every strategy."""

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from support import output_of, run

import ferz
from ferz import Puzzle
from ferz.pictures import palette

PUZZLE = Puzzle(4, queens=["a2"])
LEFT, TOP, SIDE = 32, 16, 104


def steps_and_frames(strategy, puzzle=PUZZLE):
    ferz.explain(puzzle, "film.gif", strategy=strategy, steps=30)
    with Image.open("film.gif") as gif:
        _, *frames, _ = [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    return list(zip(ferz.narrate(puzzle, strategy=strategy, steps=30), frames, strict=True))


def has(frame, square, across, down, colour):
    """Whether the point at these shares of the square's side has the colour."""
    row, col = square
    pixel = frame[round(TOP + SIDE * (row + down)), round(LEFT + SIDE * (col + across))]
    return np.abs(pixel - ImageColor.getrgb(colour)).max() < 24


def columns_with(frame, row, across, down, colour):
    return tuple(col for col in range(4) if has(frame, (row, col), across, down, colour))


@pytest.mark.parametrize("strategy", ferz.STRATEGIES)
def test_each_step_has_a_frame_with_a_disc_under_the_given_queen_alone(strategy):
    for step, frame in steps_and_frames(strategy):
        discs = [
            queen
            for queen in step.queens
            if has(frame, queen, 0.12, 0.62, palette.INK) or has(frame, queen, 0.12, 0.62, palette.RED)
        ]
        assert discs == [(2, 0)], step


def test_looking_ahead_crosses_out_squares_and_rings_the_open_ones():
    seen = set()
    for step, frame in steps_and_frames("fewest"):
        event = step.event
        seen.add(event.event)
        if event.event == "cross_out":
            assert columns_with(frame, event.row, 0.68, 0.68, palette.RED) == event.crossed
            assert columns_with(frame, event.row, 0.69, 0.5, palette.BLUE) == event.left
        if event.event == "choose":
            assert columns_with(frame, event.row, 0.69, 0.5, palette.BLUE) == event.columns
    assert {"cross_out", "choose"} <= seen


def test_local_search_rings_the_least_attacked_squares_and_shows_a_move_as_an_arrow():
    checked = set()
    for step, frame in steps_and_frames("min-conflicts", Puzzle(4)):
        event = step.event
        if event.event == "weigh":
            least = tuple(col for col in range(4) if event.attackers[col] == min(event.attackers))
            assert columns_with(frame, event.row, 0.77, 0.5, palette.BLUE) == least
            checked.add("weigh")
        if event.event == "move" and event.col != event.from_col:
            assert has(frame, (event.row, event.from_col), 0.5, 0.5, palette.BLUE)
            checked.add("move")
    assert checked == {"weigh", "move"}


def test_an_animation_has_a_frame_for_each_step_and_says_where_it_is_cut():
    output_of("explain", 4, "-o", "whole.gif")
    with Image.open("whole.gif") as gif:
        assert gif.n_frames == len(list(ferz.trace(4))) + 2
    assert "Cut after 5 steps" in run("explain", 20, "--steps", 5, "-o", "cut.gif").stderr
