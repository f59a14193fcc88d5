from pathlib import Path
from xml.etree import ElementTree

import oracle
import pytest
from PIL import Image, ImageColor
from support import output_of, posix_only

import ferz
from ferz.output.kinds import PICTURE_KINDS, kind_of
from ferz.pictures import palette

GREENS = palette.LIGHT_ATTACKED_SQUARE, palette.DARK_ATTACKED_SQUARE


def shapes(svg, tag, **attributes):
    found = ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}")
    return [each for each in found if attributes.items() <= each.attrib.items()]


def queens_in(svg, colour=palette.INK):
    return len(shapes(svg, "polygon", fill=colour)) // 3


def test_attacked_squares_are_green_in_every_medium():
    squares = [(row, col) for row in range(8) for col in range(8)]
    due = [square for square in squares if oracle.attack(square, (3, 3)) and square != (3, 3)]
    rows = [line.split()[1:] for line in output_of("show", 8, "--queen", "d5", "--attacks").splitlines()]
    assert [(row, col) for row, col in squares if rows[row][col] == "+"] == due
    for name in "one.svg", "one.png":
        output_of("show", 8, "--queen", "d5", "--attacks", "-o", name)
    svg = Path("one.svg").read_text()
    assert sum(len(shapes(svg, "rect", fill=green)) for green in GREENS) == len(due)
    assert queens_in(svg, palette.PAPER) == 1
    greens = set(map(ImageColor.getrgb, GREENS))
    with Image.open("one.png") as png:
        assert [(r, c) for r, c in squares if png.getpixel((2 * (40 + 64 * c), 2 * (24 + 64 * r))) in greens] == due


def test_conflicts_are_lines():
    output_of("show", "1 3 2 4", "--block", "b4", "-o", "board.svg")
    svg = Path("board.svg").read_text()
    assert len(shapes(svg, "path", stroke=palette.RED)) == 2
    assert (queens_in(svg, palette.RED), len(shapes(svg, "rect", fill=palette.BLOCKED))) == (4, 1)
    assert output_of("show", 3, "--queen", "a3", "--queen", "c1").splitlines()[1] == "2  . \\ ."


def test_a_sheet_of_the_twelve():
    output_of("list", 8, "--unique", "-o", "sheet.svg")
    assert queens_in(Path("sheet.svg").read_text()) == 12 * 8


@pytest.mark.parametrize(("n", "dots"), [(500, 500), (10**8, 20_000)])
def test_a_big_solution_is_a_scatter(n, dots):
    output_of("solve", n, "-o", "dots.svg")
    assert len(shapes(Path("dots.svg").read_text(), "circle")) == dots


def test_values_draw_themselves_in_a_notebook():
    assert queens_in(ferz.solve(6)._repr_svg_()) == 6
    assert queens_in(ferz.Puzzle(6, queens=["a1"])._repr_svg_(), palette.PAPER) == 1


@posix_only
def test_a_file_name_is_escaped():
    name = '<b onload="x">&\x01.txt'
    Path(name).write_text("4")
    output_of("show", name, "-o", "board.svg")
    output_of("explain", name, "-o", "page.html")
    assert shapes(Path("board.svg").read_text("utf-8"), "title")[0].text == name.replace("\x01", "\ufffd")
    assert "<b onload" not in Path("page.html").read_text("utf-8")


def test_a_picture_is_known_by_its_name():
    names = "a.svg", "a.PNG", "a.gif", "a.txt", "svg"
    assert [name for name in names if kind_of(Path(name)) in PICTURE_KINDS] == ["a.svg", "a.PNG"]
