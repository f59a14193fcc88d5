from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from support import output_of, refusal

import ferz


def listed(n, format):
    file = BytesIO()
    ferz.write_solutions(n, file, format=format)
    return file.getvalue()


def converted(text, format, **options):
    file = BytesIO()
    ferz.convert(BytesIO(text), file, format=format, **options)
    return file.getvalue()


@pytest.mark.parametrize("n", [5, 6])
def test_any_list_becomes_the_list_in_any_other_format(n):
    lists = {format: listed(n, format) for format in ferz.FORMATS}
    for before, after in product(lists, repeat=2):
        assert converted(lists[before], after) == lists[after], (before, after)


@pytest.mark.parametrize("format", ["grid", "board", "matrix", "fen"])
def test_puzzles_go_there_and_back(format):
    puzzles = b"1Q2/4/4/4\n4/4/Q3/2Q1\n"
    assert converted(converted(puzzles, format), "fen") == puzzles


def test_squares_alone_cannot_show_where_a_puzzle_ends():
    assert converted(b"1Q2/4/4/4", "algebraic") == b"N = 4\nb4\n"
    with pytest.raises(ferz.InputError, match=r"board 2: .* use the format fen"):
        converted(b"4/4/4/4\n1Q2/3Q/Q3/2Q1", "algebraic")


def test_the_command():
    assert output_of("convert", 2, 4, 1, 3, "--format", "fen") == "1Q2/3Q/Q3/2Q1\n"
    assert output_of("convert", "--json", input="b4 d3 a2 c1") == "[1, 3, 0, 2]\n"
    assert "give --format" in refusal("convert", 2, 4, 1, 3)


def test_a_board_that_the_format_cannot_hold_is_named_and_nothing_is_lost():
    Path("in").write_text("1Q2/3Q/Q3/2Q1\n1Q2/4/4/4\n")
    Path("out").write_text("old")
    assert "board 2: the format columns needs" in refusal("convert", "in", "--format", "columns", "-o", "out")
    assert Path("out").read_text() == "old"
    with pytest.raises(ferz.InputError, match="is the input"):
        ferz.convert("in", "in", format="grid")


def test_an_export_reads_its_input_as_a_puzzle():
    assert "--base" in refusal("convert", "--format", "asp", input="0 3 0 0 6 0 0")
