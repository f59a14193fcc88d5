"""Given queens differ from placed ones, and every mark differs from the others in more than colour."""

import pickle
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support import output_of

import ferz
from ferz import InputError, Puzzle
from ferz.pictures import icons, palette
from ferz.pictures.raster import render
from ferz.pictures.shapes import Drawing

PUZZLE = Puzzle(7, queens=["b4"], blocked=["a1"])
CLUES = "--queen", "b4", "--block", "a1"


def given_and_placed(svg):
    """A queen is three polygons, and only a given one is light."""
    fills = [polygon.get("fill") for polygon in ElementTree.fromstring(svg).findall("{*}polygon")]
    given = fills.count(palette.PAPER)
    return given // 3, (len(fills) - given) // 3


@pytest.mark.parametrize(
    ("line", "due"),
    [
        (["solve", 7, *CLUES], (1, 6)),
        (["solve", 7, "--index", 2, *CLUES], (1, 6)),
        (["list", 7, *CLUES], (5, 30)),
        (["sample", 7, "--count", 2, "--seed", 1, *CLUES], (2, 12)),
        (["count", 7, "--by-square", *CLUES], (1, 0)),
        (["show", 7, *CLUES], (1, 0)),
        (["show", "puzzle.txt", "--queen", "c1"], (2, 0)),
        (["show", "2 4 1 3"], (0, 4)),
        (["show", "2 4 1 3", "--queen", "b4"], (1, 3)),
        (["show", "1 2 3 4", "--queen", "a4"], (1, 3)),
    ],
)
def test_commands_pass_the_given_queens_to_the_picture(line, due):
    Path("puzzle.txt").write_text("N = 7\nb4")
    output_of(*line, "-o", "board.svg")
    assert given_and_placed(Path("board.svg").read_text()) == due


def test_a_notebook_shows_them_too():
    solutions = [
        ferz.solve(PUZZLE),
        next(ferz.solutions(PUZZLE)),
        ferz.sample(PUZZLE, seed=1)[0],
        ferz.solution_at(PUZZLE, 0),
        ferz.solution_at(PUZZLE, 1),
        ferz.write_solution(PUZZLE, "one.txt").solution,
        pickle.loads(pickle.dumps(ferz.solve(PUZZLE))),
    ]
    assert {given_and_placed(solution._repr_svg_()) for solution in solutions} == {(1, 6)}
    assert given_and_placed(PUZZLE._repr_svg_()) == (1, 0)
    (made,) = ferz.generate(8, seed=1)
    assert given_and_placed(made.solution._repr_svg_()) == (len(made.queens), 8 - len(made.queens))


def test_they_are_no_part_of_a_solutions_value():
    solution = ferz.solve(PUZZLE)
    bare = ferz.Solution(solution)
    assert (solution, hash(solution), repr(solution)) == (bare, hash(bare), repr(bare))
    assert given_and_placed(bare._repr_svg_()) == (0, 7)


@pytest.mark.parametrize(("given", "due"), [(None, (1, 6)), ([], (0, 7))])
def test_draw_can_be_told_which_they_are(given, due):
    ferz.draw(ferz.solve(PUZZLE), "board.svg", given=given)
    assert given_and_placed(Path("board.svg").read_text()) == due


@pytest.mark.parametrize(("given", "cause"), [(["a4"], "a4 has no queen"), ("b4", "a list"), (["z9"], "off the")])
def test_draw_refuses_a_given_queen_that_is_not_there(given, cause):
    with pytest.raises(InputError, match=cause):
        ferz.draw([1, 3, 0, 2], "board.svg", given=given)


def test_a_png_has_a_dark_disc_under_the_given_queen_alone():
    ferz.draw([1, 3, 0, 2], "board.png", given=["b4"])
    grey = np.asarray(Image.open("board.png").convert("L"))
    # Left of a queen's waist, which only a disc covers
    is_dark = [grey[2 * (20 + 64 * row + 42), 2 * (36 + 64 * col + 9)] < 60 for row, col in enumerate([1, 3, 0, 2])]
    assert is_dark == [True, False, False, False]


def test_a_sample_of_dots_keeps_the_given_queens():
    solution = ferz.solve(50_000)
    ferz.draw(solution, "dots.svg", given=[(row, solution[row]) for row in (1, 2)])
    svg = ElementTree.parse("dots.svg")
    assert len(svg.findall(f"{{*}}circle[@fill='{palette.PAPER}']")) == 2
    assert "a dot for one queen in 3, a ring for each given queen" in svg.find("{*}text").text


def test_marks_differ_in_black_and_white():
    def dark_pixels(icon):
        picture = render(Drawing(100, 100, list(icon.at(0, 0, 100)), ""), scale=1)
        return np.asarray(picture.convert("L")) < 128

    queens = icons.QUEEN, icons.QUEEN_IN_TROUBLE, icons.GIVEN_QUEEN, icons.GIVEN_QUEEN_IN_TROUBLE
    marks = [dark_pixels(icon) for icon in (*queens, icons.BLOCKED, icons.ATTACKED_DARK)]
    for one, other in combinations([*marks, np.zeros((100, 100), bool)], 2):
        assert (one != other).sum() > 100
