from io import BytesIO
from pathlib import Path

import oracle
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import puzzles

import ferz
from ferz import InputError, Puzzle
from ferz.board.diagram import Scene
from ferz.board.placement import Placement
from ferz.notation.document import Document
from ferz.notation.formats import FORMAT_BY_NAME, board_text, format_named
from ferz.notation.options import ReadOptions
from ferz.notation.read import parse_one, parse_placements
from ferz.output.kinds import FileKind, format_for
from ferz.pictures import terminal

WRITTEN = {
    "columns": "2 4 1 3\n",
    "json": "[1, 3, 0, 2]\n",
    "algebraic": "b4 d3 a2 c1\n",
    "fen": "1Q2/3Q/Q3/2Q1\n",
    "grid": ".Q..\n...Q\nQ...\n..Q.\n",
    "matrix": "0100\n0001\n1000\n0010\n",
    "board": "4  . Q . .\n3  . . . Q\n2  Q . . .\n1  . . Q .\n   a b c d\n",
    "classic": "---------\n| |f| | |\n---------\n| | | |f|\n---------\n|f| | | |\n---------\n| | |f| |\n---------\n",
}


def read_all(data, format=None):
    return [
        sorted(each.queens) for each in parse_placements(Document.of_stream(BytesIO(data), "file"), ReadOptions(format))
    ]


def test_what_each_format_looks_like():
    assert {name: "".join(format.text([1, 3, 0, 2])) for name, format in FORMAT_BY_NAME.items()} == WRITTEN


@given(
    st.integers(1, 40).flatmap(lambda n: st.permutations(range(n))),
    st.sampled_from(list(FORMAT_BY_NAME)),
    st.booleans(),
)
def test_what_is_written_reads_back(columns, name, colour):
    format = format_for(FileKind.PLAIN_TEXT, name, Puzzle(len(columns)), colour=colour)
    data = "".join(format.text(columns)).encode()
    assert read_all(data) == read_all(data, name) == [list(enumerate(columns))]


@pytest.mark.parametrize("name", FORMAT_BY_NAME)
@pytest.mark.parametrize("n", [1, 4, 7])
def test_lists_read_back(name, n):
    ferz.write_solutions(n, "list", format=name)
    assert read_all(Path("list").read_bytes()) == [list(enumerate(each)) for each in oracle.solutions(Puzzle(n))]


@pytest.mark.parametrize("name", FORMAT_BY_NAME)
def test_a_big_solution_reads_back(name):
    solution = ferz.solve(410 if FORMAT_BY_NAME[name].is_drawn else 5000 if name == "fen" else 70_000)
    assert read_all("".join(FORMAT_BY_NAME[name].text(solution)).encode()) == [list(enumerate(solution))]


@given(puzzles(largest=12), st.booleans(), st.booleans())
def test_a_shown_puzzle_reads_back(puzzle, colour, attacks):
    puzzle = Puzzle(puzzle.n, queens=puzzle.queens, blocked=puzzle.blocked - puzzle.queens)
    text = "\n".join(terminal.draw(Scene(Placement.of(puzzle), attacks), colour))
    assert parse_one(Document.of_text(text)).as_puzzle() == puzzle


@pytest.mark.parametrize("name", FORMAT_BY_NAME)
@pytest.mark.parametrize("puzzle", [Puzzle(12), Puzzle(15, queens=["a15", "k1"], blocked=["c3"]), Puzzle(6)])
def test_bulk_text_is_each_solution_in_turn(name, puzzle):
    format, found = FORMAT_BY_NAME[name], list(zip(range(1, 1501), ferz.solutions(puzzle), strict=False))
    texts = [f"{format.label}{number}\n" * bool(format.label) + "".join(format.text(each)) for number, each in found]
    assert ferz.write_solutions(puzzle, "list", format=name, limit=1500) == len(found) > 0
    assert Path("list").read_bytes() == (format.solution_separator.join(texts) + format.closing(len(found))).encode()


@pytest.mark.parametrize("name", ["board", "classic", "matrix", "grid"])
def test_a_drawing_too_large_is_refused(name):
    with pytest.raises(InputError, match="columns"):
        format_for(FileKind.PLAIN_TEXT, name, Puzzle(1001))


def text_of(board, name):
    return "".join(board_text(Placement.of(board), FORMAT_BY_NAME[name]))


@pytest.mark.parametrize("name", FORMAT_BY_NAME)
def test_a_queen_in_each_row_is_written_as_a_solution_is(name):
    assert text_of([1, 3, 0, 2], name) == WRITTEN[name]
    assert text_of(Placement(4, [3, 2, 1, 0], [2, 0, 3, 1]), name) == WRITTEN[name]


def test_what_other_placements_look_like():
    puzzle = Puzzle(3, queens=["a3", "c3", "b1"])
    assert text_of(puzzle, "fen") == "Q1Q/3/1Q1\n"
    assert text_of(puzzle, "matrix") == "101\n000\n010\n"
    assert text_of(puzzle, "algebraic") == "N = 3\na3 c3 b1\n"
    blocked = Puzzle(2, queens=["a1"], blocked=["b2"])
    assert text_of(blocked, "grid") == ".#\nQ.\n"
    assert text_of(blocked, "board") == "2  . #\n1  Q .\n   a b\n"


@st.composite
def any_queens(draw):
    n = draw(st.integers(2, 30))
    lines = st.integers(0, n - 1)
    return Puzzle(n, queens=draw(st.sets(st.tuples(lines, lines), max_size=2 * n)))


@given(any_queens())
def test_any_queens_read_back(puzzle):
    for name in "grid", "board", "fen", "matrix", "algebraic":
        assert parse_one(Document.of_text(text_of(puzzle, name))).as_puzzle() == puzzle


@given(puzzles(largest=12))
@example(Puzzle(3, queens=["b2", "c2"], blocked=["a2"]))
def test_blocked_squares_read_back(puzzle):
    puzzle = Puzzle(puzzle.n, queens=puzzle.queens, blocked=puzzle.blocked - puzzle.queens)
    for name in "grid", "board":
        assert parse_one(Document.of_text(text_of(puzzle, name))).as_puzzle() == puzzle


@pytest.mark.parametrize(
    ("puzzle", "name", "advice"),
    [
        *[(Puzzle(4, queens=["a1"]), name, "use the format algebraic") for name in ("columns", "json", "classic")],
        *[(Puzzle(4, blocked=["a1"]), name, "use the format grid") for name in ("columns", "fen", "algebraic")],
        (Puzzle(4, queens=enumerate([1, 3, 0, 2]), blocked=["a1"]), "matrix", "use the format grid"),
        (Puzzle(1), "matrix", "use the format grid"),
        (Puzzle(1001, queens=["a1"]), "grid", "use the format algebraic"),
        (Puzzle(1001, blocked=["a1"]), "grid", "up to N = 1,000"),
        (Puzzle(4, queens=["a1"], blocked=["a1"]), "grid", "no format can hold a queen on a blocked square"),
        (Puzzle(4), "png", "must be one of"),
    ],
)
def test_a_format_that_cannot_hold_the_board_is_refused_at_once(puzzle, name, advice):
    with pytest.raises(InputError, match=advice):
        board_text(Placement.of(puzzle), format_named(name))
