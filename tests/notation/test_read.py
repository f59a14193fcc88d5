"""The shapes that ferz has always read, and what it refuses."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import notes_on, opened, puzzle_in, resaved

from ferz import InputError, Puzzle
from ferz.notation import document as documents
from ferz.notation.options import INPUT_FORMATS, Purpose, ReadOptions
from ferz.notation.read import parse_boards, parse_one, parse_placements


def read_size(document):
    return parse_one(document, ReadOptions("size"), Purpose.SOLVE).n


SIZES = [
    *("7", "  +07 ", "7.0", "7,00", '"7"', "7;;", "7\x1a", "\uff17", "7\u00a0", "\u2028\n7\f", "7\n7", "7 # rows"),
    *("N=7", "n: 7", "size 7", "n;7", '"n","7"', "Board size = 7", "7 queens", "7x7", "7 × 7", "7*7", "7 by 7"),
    *("n,\n7,\n,\n", "sep=;\nn;\n7;", "Homework 3\n7", "Size\n====\n7"),
]


@pytest.mark.parametrize("text", SIZES)
def test_sizes(text):
    assert {read_size(opened(data)) for data in resaved(text)} == {7}


@pytest.mark.parametrize("text", ["7", "N = 7", "7x7", "n;\n7;", "7,0", "Title\n7.0", "7 queens"])
def test_a_size_is_a_puzzle_too(text):
    assert parse_one(opened(text), purpose=Purpose.SOLVE).as_puzzle() == Puzzle(7)


@pytest.mark.parametrize("purpose", [Purpose.SOLVE, Purpose.SHOW])
@pytest.mark.parametrize("format", [None, "size"])
def test_the_shortcut_for_a_size_agrees_with_the_general_reader(purpose, format):
    def boards_in(text):
        return list(parse_boards(opened(text), ReadOptions(format), purpose))

    for n in *range(1, 130), 999:
        assert boards_in(f"{n}") == boards_in(f"{n}\n% a second line")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \r\n", "the file is empty"),
        ("7\n\n9", "two different sizes, 7 and 9, on lines 1 and 3"),
        ("n = 7\n9", "two different sizes"),
        ("7x9", "line 1: two different sizes"),
        ("7 9", "line 1: '7 9' is not a size"),
        ("7 0", "line 1: '7 0' is not a size"),
        ("7.5", "not a whole number"),
        ("7,5", "not a size"),
        ("1e1", "not a whole number"),
        ("7²", "not a whole number"),
        ("1,000", "may be thousands"),
        ("0", "at least 1"),
        ("\u22127", "at least 1, not -7"),
        ("n = -7", "at least 1, not -7"),
        ("9" * 50, "too large"),
        ("seven", "'seven' is not a size"),
        (b"PK\x03\x04xx", "save it as plain text"),
        (bytes(100), "not a text file"),
        ("7\r\n".encode("utf-16-le"), "not a text file in UTF-8"),
        ("The board has 7 rows", "is not a size"),
    ],
)
def test_bad_sizes(text, cause):
    with pytest.raises(InputError, match=cause):
        read_size(opened(text))


SOLUTION = [
    *(
        "2 4 1 3",
        "1,3,0,2",
        "2;4;1;3;",
        "2\t4\t1\t3",
        "2\n4\n1\n3",
        "2413",
        "1302",
        "2.0,4.0,1.0,3.0",
        "2,0;4,0;1,0;3,0",
    ),
    *("4\n2 4 1 3", "n = 4\n2413", "Solution 1: 2 4 1 3", '"2","4","1","3"', "column\n2\n4\n1\n3\n;"),
    *("[1, 3, 0, 2]", "(1, 3, 0, 2)", "[\n 2,\n 4,\n 1,\n 3\n]", "[[1,3,0,2]]"),
    *("q = [2, 4, 1, 3];\n----------\n==========", "q = array1d(1..4, [2, 4, 1, 3]);"),
    *("b4 d3 a2 c1", "a2, b4, c1, d3", "a2\nb4\nc1\nd3", '["b4", "d3", "a2", "c1"]'),
    *("1Q2/3Q/Q3/2Q1", "1q2/3q/q3/2q1 w - - 0 1"),
    *(
        '[".Q..","...Q","Q...","..Q."]',
        "[['.Q..', '...Q',\n'Q...', '..Q.']]",
        "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
    ),
    *(".*..\n...*\n*...\n..*.", "-q--\n---q\nq---\n--q-", "_ ♛ _ _\n_ _ _ ♛\n♛ _ _ _\n_ _ ♛ _"),
    *("0100\n0001\n1000\n0010", "4\n0100\n0001\n1000\n0010", "0,1,0,0,\n0,0,0,1,\n1,0,0,0,\n0,0,1,0,\n,,,,"),
    *(";Q;;\n;;;Q\nQ;;;\n;;Q;", "\t1\t\t\n\t\t\t1\n1\t\t\t\n\t\t1\t", "|.|f|.|.|\n|.|.|.|f|\n|f|.|.|.|\n|.|.|f|.|"),
    "+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   |   | Q |\n| Q |   |   |   |\n|   |   | Q |   |",
    "  a b c d\n4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .",
    ".Q..\n...Q\nQ...\n..Q.\n----------",
    '[[".","Q",".","."],[".",".",".","Q"],["Q",".",".","."],[".",".","Q","."]]',
    *("Qa2 Qb4 Qc1 Qd3", "b4,d3,a2,c1\n,,,\n,,,"),
    *("```\n2 4 1 3\n```", "```json\n[1, 3, 0, 2]\n```", "2.000e+00\n4e+00\n1e+00\n3e+00"),
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
    *(
        "\n".join(gap.join(f"{bit}{ending}" for bit in row) for row in ("0100", "0001", "1000", "0010"))
        for gap, ending in ((",", ".0"), (";", ",00"), (" ", ".000000000000000000e+00"))
    ),
]


@pytest.mark.parametrize("text", SOLUTION)
def test_one_solution_in_many_hands(text):
    for data in resaved(text):
        assert parse_one(opened(data), purpose=Purpose.CHECK).as_puzzle() == Puzzle(
            4, queens=enumerate([1, 3, 0, 2])
        ), data


@pytest.mark.parametrize(
    "text",
    [
        "2 4 1 3\n3 1 4 2",
        "2413\n3142",
        "[1,3,0,2]\n[2,0,3,1]",
        "[[2,4,1,3],[3,1,4,2]]",
        "b4 d3 a2 c1\nc4 a3 d2 b1",
        '[["b4","d3","a2","c1"],["c4","a3","d2","b1"]]',
    ],
)
def test_several_placements(text):
    assert [list(each.columns) for each in parse_placements(opened(text))] == [[1, 3, 0, 2], [2, 0, 3, 1]]


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("#..\n..Q\n.*.", Puzzle(3, queens=[(1, 2)], blocked=[(0, 0), (2, 1)])),
        ("---\n--Q\n---", Puzzle(3, queens=[(1, 2)])),
        (",,\n,,Q\n#,,", Puzzle(3, queens=[(1, 2)], blocked=[(2, 0)])),
        ("000\n000\n000", Puzzle(3)),
        ("1 0\n0 1", Puzzle(2, queens=[(0, 0), (1, 1)])),
        ("N = 8\nb4 d5", Puzzle(8, queens=["b4", "d5"])),
        ("N = 10\nf10\nb4", Puzzle(10, queens=["f10", "b4"])),
        ("Q00\n000\n000", Puzzle(3, queens=[(0, 0)])),
        ("5/5/1Q3/5/5", Puzzle(5, queens=["b3"])),
        ("letting n = 5\nletting blocks = [[1, 2],\n[5, 5]]", Puzzle(5, blocked=[(0, 1), (4, 4)])),
        (
            "language Essence 1.3\nletting n be 5 $ size\nletting init be [[1, 2]; int(1..1)]",
            Puzzle(5, queens=[(1, 2)]),
        ),
        ("n = 3\nnumdiags = 2\ndiags = [[1, 1], [4, 0]]", Puzzle(3, blocked=[(0, 1), (1, 0), (2, 0)])),
        ("% blocked\nn = 5; m = 2;\nrow = [1, 5,];\ncol = [2, 4];", Puzzle(5, blocked=[(0, 1), (4, 3)])),
        ("num(1). num(2).\nnum(3). block(1,2).", Puzzle(3, blocked=[(0, 1)])),
        ("num(1..5). % five\nqueen(2, 3).", Puzzle(5, queens=[(1, 2)])),
    ],
)
def test_puzzles(text, puzzle):
    for data in resaved(text):
        assert puzzle_in(data) == puzzle, data


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("...\n.Q\n...", "line 2 has 2 squares where the others have 3"),
        ("..\n.Q.\n...", "line 1 has 2 squares where the others have 3"),
        ("0 1 0\n0 1\n0 0 0", "line 2 has 2 squares"),
        ("...\n.Q.", "line 2: the board is not square"),
        ("...\n.X.\n...", "line 2: 'x' is not a mark"),
        ("0100\n0002\n1000\n0010", "line 2: '2' is not a mark"),
        ("...\nsome words\n...\n...", "line 1: '...' is not a board"),
        ("n = 4\n...\n...\n...", "the file gives the size 4"),
        ("2 4 1 5", "line 1: row or column 5 is off the board"),
        ("0 4 1 3", "a 0 shows"),
        ("2 4 one 3", "line 1: 'one' is not a whole number"),
        ("NaN,4,1,3\n3,1,4,2", "line 1"),
        ("about 2 4 1 3\n3 1 4 2", "line 1"),
        ("2 4 1.5e+00 3", "is not a whole number"),
        ("2 4 1.5 3", "'1.5' is not a whole number"),
        ("2\n4 1\n3\n1", "line 2"),
        ("2 4 1 3\n3 1 4 2", "several boards"),
        ("[1, 3, 0, 2", "no closing bracket"),
        ("[]", "holds no board"),
        ("b4 d5", "do not show the board's size"),
        ("n = 4\nb4 d5", "line 2: square d5 is off the board"),
        ("N = 4\na1 a1", "named twice"),
        (";;\n;Q;;\n;;", "squares"),
        ("| |f| | |", "is not a board"),
        ("3/1K1/3", "'k' is neither a queen"),
        ("3/1Q2/3", "row 2 has 4 squares"),
        ("letting n = 4\nletting blocks = [[0, 1]]", "line 2: square .0, 1. is off the board; blocks counts from 1"),
        ("letting n = 4\nletting blocked = [[1, 1]]", "line 2: 'blocked' is not one of"),
        ("letting n = 4\nletting init = [[1, 1], [2]]", "line 2: init is not a list of pairs"),
        ("letting init = []", "n is missing"),
        ("n = 4\ndiags = [[7, 0]]", "line 2: .7, 0. is not a diagonal"),
        ("n = 90000000\ndiags = [[7, 0]]", "at most 5,000,000 squares"),
        ("n = 4; m = 2; row = [1]; col = [1];", "m is 2, but row has 1"),
        ("num(1). num(3).", "without a gap"),
        ("num(1..4).\nblok(1,1).", "line 2: 'blok.1,1..' is not a fact"),
        ('{"size": 8, "queens": [[4, 1]]}', "not 'size'"),
        ("blocked(1,2).\nnum(1..8).", "line 1: 'blocked.1,2..' is not a fact"),
        ("2 4 1 3; 3 1 4 2", "several boards"),
        ("1: 2 4 x 3\n2: 3 1 4 2", "line 1: 'x' is not a whole number"),
        ("1: 2 4 1 3\n2: 3 1 -4 2", "line 2: row or column -4"),
        ("Variants:\n92", "no board"),
        (("." * 3000 + "\n") * 2, "at most 2,000 squares"),
    ],
)
def test_what_is_malformed_or_ambiguous_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=f"^file.*({cause})"):
        parse_one(opened(text), purpose=Purpose.SOLVE)


def test_a_lone_number_is_a_size_except_to_check():
    assert parse_one(opened("2413")).n == 2413
    assert parse_one(opened("2413"), purpose=Purpose.CHECK).n == puzzle_in("2413", format="digits").n == 4


def test_a_wrong_total_is_noted():
    classic = opened("solutions:1\n---\n|f|\n---\n\nVariants:\n2\n")
    assert len(list(parse_placements(classic))) == 1
    assert classic.notes == ["The file gives its total as 2, but it holds 1."]


def test_a_star_is_noted():
    assert puzzle_in("*.\n..").blocked == {(0, 0)}
    assert "blocked" in notes_on("*.\n..", Purpose.SOLVE)


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(documents, "MAX_LINE_LENGTH", 10_000)
    with pytest.raises(InputError, match="line 1: a line may have at most"):
        opened("1 " * 10_000)


SCRAPS = [
    *"0123489 \n\t,;|/.#*-_=[]()\"'qQfabx♛%",
    *(
        "n",
        "letting ",
        "init",
        "blocks",
        "diags",
        "row",
        "col",
        "num(",
        "block(",
        ").",
        "Variants:",
        "title",
        "99999999999",
    ),
]
JUNK = st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join)
DAMAGED = st.builds(
    lambda text, at, cut, junk: text[:at] + junk[:3] + text[at + cut :],
    st.sampled_from(
        [*SOLUTION, *SIZES, "letting n = 3\nletting init = [[1, 2]]", "n=3;row=[1];col=[2];", "num(1..3)."]
    ),
    st.integers(0, 30),
    st.integers(0, 3),
    JUNK,
)
OPTIONS = st.builds(
    ReadOptions,
    st.none() | st.sampled_from(INPUT_FORMATS),
    st.sampled_from([None, 0, 1]),
    st.none() | st.integers(1, 9),
)


@settings(max_examples=2000)
@given(st.binary(max_size=40) | JUNK | DAMAGED, OPTIONS, st.sampled_from(Purpose))
def test_any_bytes_give_boards_or_a_clean_error(data, options, purpose):
    try:
        document = opened(data)
    except InputError as error:
        assert str(error).startswith("file")
        return
    for answer in islice(parse_boards(document, options, purpose), 50):
        if board := answer.placement:
            assert board.n >= 1
            assert all(0 <= row < board.n and 0 <= col < board.n for row, col in (*board.queens, *board.blocked))
        else:
            assert answer.reason.isprintable()
