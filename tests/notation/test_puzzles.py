"""Puzzles with open rows and named squares. Below a puzzle's start, every line is read or refused."""

import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import opened, puzzle_in, resaved

import ferz
from ferz import InputError, Puzzle
from ferz.board.squares import square_name
from ferz.notation.options import Purpose, ReadOptions
from ferz.notation.read import parse_one, puzzles_in
from ferz.watch import Watch

TWO_QUEENS = Puzzle(7, queens=["c6", "f3"])
QUEEN_ON_E6 = "ферзь \u04356"  # the file is a Cyrillic letter
WITH_A_HOLE = Puzzle(7, queens=["c6", "f3"], blocked=["a1"])


@pytest.mark.parametrize(
    "text",
    [
        *("_ 3 _ _ 6 _ _", ". 3 . . 6 . .", "?,3,?,?,6,?,?", "_\n3\n_\n_\n6\n_\n_"),
        *("[null, 3, null, null, 6, null, null]", "q = [_, 3, _, _, 6, _, _];", "Queens: . 3 . . 6 . ."),
        *("n=7\nqueen 2 3\nqueen 5 6", "7\n2 3\n5 6", "7\n2\n2 3\n5 6", "n = 7\nqueens = [(2, 3), (5, 6)]"),
        *("N = 7\nqueen(2,3).\nqueen(5,6).", "7\nrow,col\n2,3\n5,6", "7\nrow 2, column 3\nrow 5, column 6"),
    ],
)
def test_numbers_that_fit_either_base_need_one(text):
    for data in resaved(text):
        assert puzzle_in(data, base=1) == TWO_QUEENS, data
    with pytest.raises(InputError, match="--base 0 or --base 1"):
        puzzle_in(text)


@pytest.mark.parametrize(
    "text",
    [
        *("N = 7\nQueen c6\nf3", "N = 7\nc6\nqueen f3", "N=7 c6 f3", "queens c6 f3\nN = 7", "7\nQc6, Qf3"),
        *("size 7\nQueens:\n- c6\n- f3", "7x7\nc6 % the first\n# the second\nf3", "7/2Q4/7/7/5Q1/7/7\nN = 7"),
    ],
)
def test_given_queens(text):
    for data in resaved(text):
        assert puzzle_in(data) == TWO_QUEENS, data


@pytest.mark.parametrize(
    "text",
    [
        *("N = 7\nblocked a1\nqueens c6 f3", "N = 7\nBlocked squares:\na1\nQueens:\nc6 f3"),
        *("N = 7\nqueens: c6 f3\nblocked: (7, 1)", "7/2Q4/7/7/5Q1/7/7\nblock 6 0", "7\nc6 f3\nblocked\na1"),
        "n: 7\nqueens:\n  - [1, 2]\n  - [4, 5]\nblocked:\n  - [6, 0]",
        "blocked a1\n.......\n..Q....\n.......\n.......\n.....Q.\n.......\n.......",
        "%* a comment\n %* in a comment *% block(2,2).\n*% num(1..7). %* *% block(7,1).\nqueen(2,3). queen(5,6). % *%",
    ],
)
def test_blocked_squares(text):
    for data in resaved(text):
        assert puzzle_in(data) == WITH_A_HOLE, data


def test_the_file_n_is_no_size():
    assert puzzle_in("N = 14\nn6") == Puzzle(14, queens=["n6"])


def test_minizinc_has_block_comments():
    text = "/* n = 9;\n 50% */ n = 5; % /*\nm = 1; row = [/* 3, */ 2]; col = [4];"
    assert puzzle_in(text) == Puzzle(5, blocked=[(1, 3)])
    assert puzzle_in("n = 5; /* small */") == Puzzle(5)


@pytest.mark.parametrize(
    ("text", "option", "options"),
    [
        ("0 3 0 0 6 0 0", "--base 0 or --base 1", {"base": 1}),
        ("[-1, 2, -1, -1, 5, -1, -1]", "--base 0 or --base 1", {"base": 0}),
        ("7 0 3 0 0 6 0 0", "--size 8 or --size 7", {"size": 7, "base": 1}),
        ("7 _ 3 _ _ 6 _ _", "--size 8 or --size 7", {"size": 7, "base": 1}),
        ("2\n1 2\n4 5", "its size is 2", {"size": 7, "base": 0}),
        ("c6 f3", "--size", {"size": 7}),
    ],
)
def test_a_refusal_names_what_chooses(text, option, options):
    with pytest.raises(InputError, match=option):
        puzzle_in(text)
    assert puzzle_in(text, **options) == TWO_QUEENS


def test_a_wrong_answer_can_be_shown():
    assert parse_one(opened("0 2 0 3"), purpose=Purpose.SHOW).n == 4


@pytest.mark.parametrize("text", ["7", "N = 7\nc6", "_ 7 _ _ 6 _ _", "num(1..7)."])
def test_a_puzzle_of_another_size_is_refused(text):
    with pytest.raises(InputError, match="size 7, but --size is 8"):
        puzzle_in(text, size=8)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 500", "may be thousands"),
        ("n = 1 000", "may be thousands"),
        ("Homework 7\nseven queens", "'seven queens' is not a size"),
        ("m = 4\nn = 7", "line 1: 'm = 4' is not"),
        ("Größe: 7\n7", "line 1: 'Größe: 7' is not"),
        (f"N = 7\n{QUEEN_ON_E6}", "line 2: .* put % before it"),
        (f"{QUEEN_ON_E6}\nN = 7", "line 1: .* may name a square"),
        (f"N = 7\n{QUEEN_ON_E6}".encode("cp1251"), "line 2: .* not UTF-8"),
        ("7 × 7".encode("cp1252"), "line 1: .* not UTF-8"),
        ("Dame c6\nN = 7", "line 1: 'Dame c6' may name a square"),
        ("N = 7\nLeave the corners empty", "line 2: .* is not a size, a queen or a blocked square"),
        ("N = 7\nGesperrt:\nc6", "line 2: 'Gesperrt:' is not"),
        ("N = 7\nDamen: c6 f3", "line 2: 'damen:' is no label that ferz knows"),
        ("N = 7\nno queens on: c6 f3", "line 2: 'no queens on:' is no label"),
        ("Gesperrt\nb4 d3 a2 c1", "line 1: 'Gesperrt' may be a label of the squares below"),
        ("N = 7\nblocked a1\nc6 f3", "line 3: these squares may be blocked"),
        ("N = 7\nwall[0] = 2", "line 2: 'wall' is no label"),
        ("N = 7\nc6\nblocked", "line 3: 'blocked' is not"),
        ("N = 7\nBlocked:\na1\nQc6", "a queen stands among the blocked squares"),
        ("N = 7\nblocked: 1 2 3", "line 2: write blocked squares as names"),
        ("Blocked:\n010\n000\n000", "line 2: write blocked squares as names"),
        ("N = 7\nc6\nN = 7\nf3", "several boards"),
        ("N = 7\ncol,row\n2,3", "line 2: a pair must give its row first"),
        ("N = 7\nc6  # blocked", "line 2: "),
        ("N = 7\n# c6", "line 2: "),
        ("N = 7\n99999999999\nc6", "line 2: two different sizes"),
        ("* Q * *\n* * * *\n* * * *\n* * * *", "may be an empty square or a blocked one"),
        (".x..\n...x\nx...\n..x.", "'x' is not a mark"),
        ("■□□□\n□□□□\n□□□□\n□□□□", "'■' is not a mark"),
        ("1 1 0\n1 0 1\n0 1 1", "6 ones are too many"),
        ("-\n3\n-\n-", "line 1: '-' is not"),
        ("2,,1,3", "has an empty cell"),
        ("2\nfour\n1\n3", "line 2: 'four' is not"),
        ("num(1..4). %* block(1,1).", "line 1: this comment has no closing"),
        ("n = 4\nnumdiags = 2\ndiags = [[1, 1]]", "line 2: numdiags is 2, but diags has 1"),
    ],
)
def test_what_may_be_data_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        puzzle_in(text)


@pytest.mark.parametrize("title", ["Homework 3, 2024-05-17", "Lab 2 of CS101", "Sheet1", "Blocked queens", "% Dame c6"])
@pytest.mark.parametrize("text", ["7/2Q4/7/7/5Q1/7/7", "7\nc6 f3"])
def test_a_title_gives_no_size_and_no_square(title, text):
    assert puzzle_in(f"{title}\n{text}") == TWO_QUEENS


@pytest.mark.parametrize("title", ["Задача", "Задача №3", "Размер доски:"])
def test_a_title_need_not_be_utf_8(title):
    assert puzzle_in(f"{title}\n7".encode("cp1251")) == Puzzle(7)


@pytest.mark.parametrize("text", ['{"n": 7}', '{\n  "n": 7\n}', "7\nblocked = []", "7\nBlocked:", "7\n_ _ _ _ _ _ _"])
def test_more_ways_to_give_an_empty_board(text):
    assert puzzle_in(text) == Puzzle(7)


N = 6
SIX_NAMES = "b6 d5 f4 a3 c2 e1"
VALID_FILES = [
    *("6", "N = 6", "6x6", "N = 6\nb4 d5", "N = 6\nb4\nd5", "N = 6\nQueen b4\nblocked a1", "N = 6\nBlocked:\na1 a2"),
    *("6\n2 3\n5 6", "_ 3 _ _ 6 _", "[-1, 0, -1, -1, 4, -1]", "2 4 6 1 3 5", "[1, 3, 5,\n 0, 2, 4]"),
    *("2\n4\n6\n1\n3\n5", SIX_NAMES, "6/2Q3/6/6/6/6", '{"n": 6,\n "queens": ["b4"]}'),
    *("......\n..Q...\n......\n#.....\n......\n......", "010000\n000000\n000000\n000000\n000000\n000000"),
    *("num(1..6).\nblock(1,2).", "n = 6;\nrow = [1];\ncol = [2];", "letting n = 6\nletting init = [[1, 2]]"),
    "n = 6\ndiags = [[3, 1]]",
]
LINES_WITH_A_SQUARE = [
    *("Queen {name}", "queen: {name}", "Q{name}", "White: Q{name}", "A queen is on {name}.", "{name}", "- {name}"),
    *("queen {row} {col}", "queen({row},{col}).", "queens = [({row}, {col})]", "{row} {col}", "({row}, {col})"),
    *("Dame {name}", "ферзь {name}", "Solution: {name}", "Dame in Zeile {row} und Spalte {col}"),
    *("blocked {name}", "Blocked: {name}", "{name} is blocked", "block {row} {col}", "block({row},{col})."),
    *("holes = [[{row}, {col}]]", "no queen on {name}", "gesperrt: {name} a1", "# {name}", "x {name}"),
]
SCRAPS = [*'0126789 ,;:=()[]{}.#*-_%/|\t"', "n", "q", "x", "a1", "queen", "blocked", "no ", "solution", "torus", "é"]
SQUARES = st.tuples(st.integers(1, N), st.integers(1, N))
ANY_LINE = (
    st.text(st.characters(exclude_characters="\n\r", exclude_categories=["Cs"]))
    | st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join)
    | st.builds(
        lambda form, square: form.format(
            row=square[0], col=square[1], name=square_name(N, (square[0] - 1, square[1] - 1))
        ),
        st.sampled_from(LINES_WITH_A_SQUARE),
        SQUARES,
    )
)


def meanings_of(line, above, before):
    """What a file may give once `line` stands below the text `above`. This shares no code with the reader."""
    said = re.split(r"%|//|^\s*\$|(?:^| )#(?! ?[a-f][1-6]$)", line.lower())[0]
    words = [word for word in re.findall(r"[^\W_]+", said) if word not in ("queen", "queens", "q", "block", "blocked")]
    numbers = [int(word) for word in words if word.isascii() and word.isdecimal()]
    if "block" in said and not numbers and above == "N = 6" and not re.search("[0-9]", said):
        return [before, Puzzle(N, blocked=before.queens | before.blocked)]  # it may head the squares below
    if words in ([], ["n", "6"]) or (numbers and len(words) == 1 and numbers[0] in (N, len(before.queens))):
        return [before]  # it is decoration, a heading, or the size or the number of queens again
    if above == SIX_NAMES and len(words) == 1 and re.fullmatch("q?([a-g]7|g[1-6])", words[0]) and "block" not in said:
        return [Puzzle(N + 1, queens=[*above.split(), words[0][-2:]])]  # no size is given, and seven squares show one
    if len(words) == 1 and (name := re.fullmatch("q?([a-f])([1-6])", words[0])):
        squares = [(N - int(name[2]), "abcdef".index(name[1]))]
    elif len(words) == len(numbers) == 2:
        bases = [0] if 0 in numbers else [1]
        squares = [(numbers[0] - base, numbers[1] - base) for base in bases]
    else:
        return []
    is_blocked = "block" in said or ("queen" not in said and "Blocked:" in above)
    if is_blocked:
        return [Puzzle(N, queens=before.queens, blocked=[*before.blocked, *squares])]
    return [Puzzle(N, queens=[*before.queens, *squares], blocked=before.blocked)]


@settings(max_examples=3000)
@given(st.sampled_from(VALID_FILES), ANY_LINE, st.integers(1, N))
def test_any_line_below_the_start_gives_the_right_board_or_a_refusal(text, line, at):
    before = puzzle_in(text)
    lines = text.split("\n")
    try:
        after = puzzle_in("\n".join([*lines[:at], line, *lines[at:]]))
    except InputError:
        return
    is_a_heading = re.fullmatch(r"\W*(queens?|q|block(ed)?)\W*", line, re.IGNORECASE) and lines[at:]
    is_one_more_column = text.startswith("2\n") or (text.startswith("[1,") and at == 1)
    if is_a_heading:  # the squares below it change their role, and none is lost
        assert (after.n, after.queens | after.blocked) == (N, before.queens | before.blocked)
    elif is_one_more_column and after.n > N:
        assert after.n == N + len(re.findall(r"[0-9]+|[_.?](?<![0-9]\.)", line))
    else:
        assert after in meanings_of(line, "\n".join(lines[:at]), before)


@pytest.mark.parametrize("text", ["6", "N = 6", "_ 3 _ _ 6 _", "6/2Q3/6/6/6/6", VALID_FILES[16]])
@pytest.mark.parametrize("line", ["Queen f6", "queen 1 6", "blocked f6", "block 1 6"])
def test_the_documented_lines_are_read(text, line):
    before = puzzle_in(text)
    after = puzzle_in(f"{text}\n{line}")
    added = after.queens - before.queens, after.blocked - before.blocked
    assert added == ((set(), {(0, 5)}) if "block" in line else ({(0, 5)}, set()))


def found_in(data):
    return [
        (found.id, found.puzzle or found.reason) for found in puzzles_in(BytesIO(data), None, Watch(), ReadOptions())
    ]


@pytest.mark.parametrize("clues", ["queens", "blocked"])
def test_the_puzzles_that_ferz_generates_come_one_by_one(clues):
    made = ferz.generate(6, count=3, seed=1, clues=clues)
    text, lines = BytesIO(), BytesIO()
    ferz.write_puzzles(6, text, count=3, seed=1, clues=clues)
    ferz.write_puzzles(6, lines, count=3, seed=1, clues=clues, as_json=True)
    array = b"[\n" + b",\n".join(lines.getvalue().splitlines()) + b"\n]\n"
    assert found_in(text.getvalue()) == [(f"Puzzle {each.id} ({each.difficulty})", each.puzzle) for each in made]
    for data in lines.getvalue(), array, array.replace(b"\n", b""):
        assert found_in(data) == [(each.id, each.puzzle) for each in made]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"n": 4}\n{"n": 5, "wraps": true}\n{"n": 6}', "not 'wraps'"),
        ('{"n": 4}\n{"n": 5, "queens": [[\n{"n": 6}', "not JSON"),
        ("4/4/4/4\n5/5/K4/5/5\n6/6/6/6/6/6", "'k' is neither"),
        ("One\nN = 4\n\nTwo\nN = 5\nwraparound\n\nThree\nN = 6", "'wraparound' is not"),
        ("One\nN = 4\nTwo\nN = 5\nwraparound\nThree\nN = 6", "'wraparound' is not"),
        ("One\nN = 4\n\nTwo\nN = 0\n\nThree\nN = 6", "at least 1"),
        ("One\n4/4/4/4\n\nTwo\n.....\n.Q.\n.....\n\nThree\n6", "has 3 squares"),
        ("N = 4\nN = 5\nb9\nN = 6", "off the board"),
    ],
)
def test_an_unreadable_puzzle_does_not_stop_the_rest(text, cause):
    (_, first), (_, reason), (_, last) = found_in(text.encode())
    assert (first, last) == (Puzzle(4), Puzzle(6))
    assert cause in reason


def test_a_heading_ends_with_its_puzzle():
    found = found_in(b"N = 4\nBlocked:\na1\nN = 5\nb4")
    assert found == [(1, Puzzle(4, blocked=["a1"])), (2, Puzzle(5, queens=["b4"]))]


def test_puzzles_are_read_as_they_are_asked_for():
    file = BytesIO(b'{"n": 8}\n' * 200_000)
    next(puzzles_in(file, None, Watch(), ReadOptions()))
    assert file.tell() < len(file.getvalue()) / 2


@pytest.mark.parametrize("gap", ",;")
def test_a_label_may_have_a_cell_of_its_own(gap):
    text = "n,8\nblocked,b4,c5\nqueen,a1,".replace(",", gap)
    assert puzzle_in(text) == Puzzle(8, queens=["a1"], blocked=["b4", "c5"])


@pytest.mark.parametrize("setting", ["rules = toroid", "wrap=true"])
def test_a_setting_is_no_title(setting):
    with pytest.raises(InputError, match="line 1"):
        puzzle_in(f"{setting}\nN = 8")
