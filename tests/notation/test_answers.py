"""Answers as programs print them, and reading on after one that is unreadable."""

import tracemalloc
from itertools import repeat

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from reading import checked, notes_on, opened, outcomes, resaved

from ferz import GaveUpError, InputError, Placement
from ferz.notation.document import Document
from ferz.notation.options import Purpose, ReadOptions
from ferz.notation.read import parse_boards, parse_placements

FIRST, SECOND = [2, 5, 3, 1, 4], [3, 1, 4, 2, 5]


def from_zero(columns):
    return [col - 1 for col in columns]


def joined(numbers, gap=" "):
    return gap.join(map(str, numbers))


def pairs(columns, form, gap, base=1):
    return gap.join(form.format(row + base, col + base) for row, col in enumerate(from_zero(columns)))


def matrix(columns, queen=1, empty=0):
    return [[queen if col == taken else empty for col in range(len(columns))] for taken in from_zero(columns)]


def drawn(columns, queen, empty, gap="", form="{row}"):
    rows = enumerate(matrix(columns, queen, empty))
    return "\n".join(form.format(row=joined(row, gap), index=at, rank=len(columns) - at) for at, row in rows)


def literals(columns):
    return [number if bit else -number for number, bit in enumerate(sum(matrix(columns), []), 1)]  # noqa: RUF017


STYLES = {
    "a pair a line": lambda each: pairs(each, "{} {}", "\n"),
    "a pair a line from 0": lambda each: pairs(each, "{},{}", "\n", base=0),
    "a tuple a line": lambda each: pairs(each, "({}, {})", "\n"),
    "pairs under a header": lambda each: "row,col\n" + pairs(each, "{},{}", "\n"),
    "tuples": lambda each: pairs(each, "({},{})", " "),
    "pairs with commas": lambda each: pairs(each, "{},{}", " "),
    "pairs with semicolons": lambda each: pairs(each, "{} {}", "; "),
    "a list of tuples": lambda each: str(list(enumerate(from_zero(each)))),
    "a set of tuples": lambda each: str(set(enumerate(from_zero(each)))),
    "a list of lists": lambda each: f"[{pairs(each, '[{}, {}]', ', ')}]",
    "a dict": lambda each: str(dict(enumerate(from_zero(each)))),
    "a JSON object": lambda each: "{\n" + pairs(each, '  "{}": {}', ",\n", base=0) + "\n}",
    "a dict of names": lambda each: "{" + pairs(each, "'Q{}': {}", ", ") + "}",
    "objects": lambda each: "[" + pairs(each, '{{"row": {}, "col": {}}}', ", ", base=0) + "]",
    "variables": lambda each: pairs(each, "q[{}] = {}", "\n"),
    "arrows": lambda each: pairs(each, "{} -> {}", "\n"),
    "sentences": lambda each: pairs(each, "Queen at row {}, column {}.", "\n"),
    "numbered queens": lambda each: pairs(each, "Queen {} is placed in column {}", "\n"),
    "rows in words": lambda each: pairs(each, "Row {}: column {}", "\n"),
    "a column a line": lambda each: joined(each, "\n"),
    "numbered with a colon": lambda each: f"7: {joined(each)}",
    "numbered with a dot": lambda each: f"7. {joined(each)}",
    "numbered with a bracket": lambda each: f"7) {each}",
    "numbered with a sign": lambda each: f"Solution #7: {joined(each)}",
    "numbered digits": lambda each: f"7: {joined(each, '')}",
    "numbered with a dash": lambda each: f"Solution 7 - {joined(each)}",
    "numbered with a bar": lambda each: f"7 | {joined(each)}",
    "a number before a list": lambda each: f"7 {each}",
    "an object of one list": lambda each: f'{{"solution": {each}}}',
    "a dict of one list": lambda each: str({"n": 5, "solution": each}),
    "R": lambda each: f"[1] {joined(each)}",
    "a bullet": lambda each: f"- {each}",
    "a label": lambda each: f"Alice: {joined(each)}",
    "a size before": lambda each: f"N = 5: {joined(each)}",
    "a comment after": lambda each: f"{joined(each)}  # found quickly",
    "braces": lambda each: "{" + joined(each, ", ") + "}",
    "a matrix in braces": lambda each: drawn(each, 1, 0, ", ", "{{ {row} }}"),
    "a matrix in C": lambda each: "{\n" + drawn(each, 1, 0, ",", "  {{{row}}},") + "\n};",
    "a flat matrix": lambda each: drawn(each, 1, 0, " ").replace("\n", " "),
    "a flat list": lambda each: "[" + drawn(each, 1, 0, ", ").replace("\n", ", ") + "]",
    "a flat run": lambda each: drawn(each, 1, 0).replace("\n", ""),
    "a flat grid": lambda each: drawn(each, "Q", ".").replace("\n", " "),
    "MATLAB": lambda each: "[" + drawn(each, 1, 0, " ").replace("\n", "; ") + "]",
    "MiniZinc's matrix": lambda each: "q = [| " + drawn(each, 1, 0, ", ").replace("\n", "\n | ") + " |];\n----------",
    "booleans": lambda each: str(matrix(each, True, False)),
    "bare booleans": lambda each: drawn(each, "true", "false", " "),
    "T and F": lambda each: drawn(each, "T", "F", " "),
    "None for empty": lambda each: str(matrix(each, "Q", None)),
    "spaces for empty": lambda each: str(matrix(each, "Q", " ")),
    "boxes": lambda each: drawn(each, "[Q]", "[ ]"),
    "NumPy's array": lambda each: f"array({from_zero(each)}, dtype=int32)",
    "NumPy's matrix": lambda each: "array([" + drawn(each, "1.", "0.", ", ", "       [{row}],").strip(" ,") + "])",
    "NumPy's booleans": lambda each: "[" + drawn(each, " True", "False", " ", " [{row}]").strip() + "]",
    "NumPy's scalars": lambda each: "[" + ", ".join(f"np.int64({col})" for col in from_zero(each)) + "]",
    "pandas' CSV": lambda each: ",0,1,2,3,4\n" + drawn(each, 1, 0, ",", "{index},{row}"),
    "pandas' CSV with no index": lambda each: "0,1,2,3,4\n" + drawn(each, 1, 0, ","),
    "a table of decimals": lambda each: ";0,0;1,0;2,0;3,0;4,0\n" + drawn(each, "1,0", "0,0", ";", "{index},0;{row}"),
    "a table of exponents": lambda each: ",0E+00,1,2,3,4\n" + drawn(each, "1E+00", "0", ",", "{index}.0,{row}"),
    "pandas' frame": lambda each: "   0  1  2  3  4\n" + drawn(each, "1.0", "0.0", "  ", "{index}  {row}"),
    "pandas' series": lambda each: pairs(each, "{}    {}", "\n", base=0) + "\ndtype: int64",
    "Markdown": lambda each: "| |a|b|c|d|e|\n|-|:-:|-|-|-|-|\n" + drawn(each, "Q", " ", "|", "|{rank}|{row}|"),
    "Markdown with numbers": lambda each: (
        "| | 1 | 2 | 3 | 4 | 5 |\n|---|---|\n" + drawn(each, "♛", ".", " | ", "| {rank} | {row} |")
    ),
    "Markdown in bold": lambda each: drawn(each, "**Q**", " ", " | ", "| **{rank}** | {row} |"),
    "ranks at both ends": lambda each: drawn(each, "Q", ".", " ", "{rank} {row} {rank}"),
    "stars are empty": lambda each: drawn(each, "Q", "*", " "),
    "hashes are empty": lambda each: drawn(each, "Q", "#"),
    "crosses are empty": lambda each: drawn(each, "Q", "x"),
    "lists of crosses": lambda each: "-----\n" + "\n".join(map(str, matrix(each, "Q", "x"))),
    "a cross is a queen": lambda each: drawn(each, "X", "-", " "),
    "a hash is a queen": lambda each: drawn(each, "#", "."),
    "noughts and crosses": lambda each: drawn(each, "X", "O"),
    "clingo": lambda each: f"Answer: 1\n{pairs(each, 'queen({},{})', ' ')}",
    "clingo with every atom": lambda each: f"Answer: 1 (Time: 0.003s)\nnum(1) num(2) {pairs(each, 'at({},{})', ' ')}",
    "Prolog": lambda each: f"Queens = {each} ;",
    "GNU Prolog": lambda each: f"Queens = {each} ? ;",
    "Prolog's pairs": lambda each: f"S = [{pairs(each, '{}/{}', ', ')}] ?",
    "Prolog's terms": lambda each: f"S = [{pairs(each, 'q({},{})', ',')}].",
    "MiniSat": lambda each: f"SAT\n{joined(literals(each))} 0",
    "CaDiCaL": lambda each: (
        f"c 25 variables\ns SATISFIABLE\nv {joined(literals(each)[:9])}\nv {joined(literals(each)[9:])} 0"
    ),
    "PySAT": lambda each: str(literals(each)),
}


@pytest.mark.parametrize("style", STYLES)
def test_one_answer(style):
    for data in resaved(STYLES[style](FIRST)):
        assert checked(data) == [FIRST], data


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("form", ["{}\n\n{}", "Solution 1:\n{}\nSolution 2:\n{}\nFound 2 solutions in 0.1 s"])
def test_two_answers(style, form):
    assert checked(form.format(STYLES[style](FIRST), STYLES[style](SECOND))) == [FIRST, SECOND]


@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_answer_is_read_as_it_is(style):
    assert checked(STYLES[style]([1, 2, 3, 5, 5])) == [[1, 2, 3, 5, 5]]


@pytest.mark.parametrize(
    "form",
    [
        "2\n{}\n{}",
        "{}\n{}\n2",
        "5\n{}\n{}\n2",
        "1\n{}\n2\n{}",
        "Total: 2\n{}\n{}",
        "{}\n{}\nNumber of solutions: 2",
        "{}\n{}\nTime : 0.031s (Solving: 0.01s 1st Model: 0.01s Unsat: 0.00s)\nCPU Time : 0.010s",
        "?- queens(5, Qs).\n{}\n{}\nfalse.",
        "clingo version 5.6.2\nReading from q5.lp\nSolving...\n{}\n{}\nSATISFIABLE\nModels : 2",
    ],
)
@pytest.mark.parametrize("write", [joined, str, lambda each: joined(each, ""), lambda each: drawn(each, 1, 0)])
def test_totals_and_chatter_pass_in_silence(form, write):
    text = form.format(write(FIRST), write(SECOND))
    assert checked(text) == [FIRST, SECOND]
    assert notes_on(text) == ""


def test_pairs_begin_a_new_board_where_the_rows_begin_again():
    assert checked("\n".join(pairs(each, "Q{} = {},", "\n") for each in (FIRST, SECOND))) == [FIRST, SECOND]


def test_each_line_may_have_a_notation_of_its_own():
    assert checked("2 4 1 3\nQueens: b4 d3 a2 c1\n{1: 2, 2: 4, 3: 1, 4: 3}\n1Q2/3Q/Q3/2Q1\n2413") == [[2, 4, 1, 3]] * 5
    assert checked("2 4 1 3\nQueens: b4 d3 a2 c1") == [[2, 4, 1, 3]] * 2


def test_an_empty_header_is_no_row():
    assert checked("| | | | | |\n|---|---|---|---|---|\n" + drawn(FIRST, "Q", " ", "|", "|{row}|")) == [FIRST]


def test_a_table_of_answers_loses_its_index():
    assert checked("   0  1  2  3  4\n0  1  4  2  0  3\n1  2  0  3  1  4") == [FIRST, SECOND]
    assert checked("1 2 5 3 1 4\n2 3 1 4 2 5") == [FIRST, SECOND]
    assert checked('"","V1","V2","V3","V4","V5"\n"1",2,5,3,1,4', size=5) == [FIRST]
    assert checked("0 2 4 1 3", size=4) == [[1, 3, 5, 2, 4]]
    assert checked(",0\n0,1\n1,3\n2,0\n3,2") == [[2, 4, 1, 3]]
    assert checked(",row,col\n0,0,1\n1,1,3\n2,2,0\n3,3,2") == [[2, 4, 1, 3]]


@pytest.mark.parametrize(
    "total",
    ["10", "There are 10 solutions.", "Found 10 solutions for N=5", "10 solutions total", "Solutions for N = 5: 10"],
)
def test_a_total_that_is_not_the_number_of_answers_is_told(total):
    assert notes_on(f"2 5 3 1 4\n{total}") == "The file gives its total as 10, but it holds 1."


@pytest.mark.parametrize("first", [0, 1])
def test_a_number_above_only_the_first_board_is_the_total(first):
    assert f"its total as {first}," in notes_on(f"{first}\n{FIRST}\n{SECOND}")
    assert notes_on(f"{first}\n{FIRST}\n{first + 1}\n{SECOND}") == ""


@pytest.mark.parametrize("count", ["Nodes: 15,720", "Nodes visited = 1 015 720", "Time: 1,250 ms"])
def test_a_count_in_thousands_is_no_square_of_a_small_board(count):
    assert checked(f"{FIRST}\n{count}", size=5) == [FIRST]


def test_numbered_squares_are_a_heading_only_if_they_are_off_the_board():
    assert checked("a1,a2,a3,a4\n2,4,1,3") == [[1, 1, 1, 1], [2, 4, 1, 3]]


@pytest.mark.parametrize(
    "words",
    [
        *("Calls : 1", "Play again? [Y/N]", "Time: 5 s", "0.0012", "Solution 1 of 2", "Solving ...", ">>>", "#1", "1)"),
        *("1-", "r1,r2,r3,r4,r5", '"","V1","V2","V3","V4","V5"', "solution;q0;q1;q2;q3;q4"),
        *("Mon Dec 29 13:01:47 2025", "17/05/2024", "May 17, 2024", "Sheet1", "Homework A1", "x,y", "Board 5 x 5"),
    ],
)
@pytest.mark.parametrize("style", ["a label", "a column a line", "a pair a line", "a cross is a queen"])
def test_prompts_and_headings_may_stand_anywhere(words, style):
    assert checked("\n".join([words, STYLES[style](FIRST), words, STYLES[style](SECOND), words])) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "data",
    [
        "7",
        "12345",
        "1 2",
        "1 2 3 4 x",
        "1-2-3-4-5",
        "#N/A,5,3,1,4",
        "a1b2c3d4e5",
        "Next 1 2 3 4 5 it is",
        "A: [1, 1, 1] B: [2, 5, 3, 1, 4]",
    ],
)
def test_nothing_with_the_shape_of_data_is_skipped(data):
    found = [outcome for _, outcome in outcomes(f"{joined(FIRST)}\n{data}\n{joined(SECOND)}")]
    assert [outcome for outcome in found if outcome not in (FIRST, SECOND)]
    converted = parse_boards(opened(f"{joined(FIRST)}\n{data}\n{joined(SECOND)}"), purpose=Purpose.SHOW)
    assert [answer.placement for answer in converted] != [Placement.of(from_zero(each)) for each in (FIRST, SECOND)]


@pytest.mark.parametrize("heading", ["solutions:{}", "Solution {}", "{}"])
def test_the_numbers_of_a_long_list_are_never_taken_for_digits(heading):
    text = "\n".join(f"{heading.format(number)}\n{drawn(FIRST, 'Q', '.')}" for number in range(1, 1300))
    assert checked(text) == [FIRST] * 1299


def test_digits_after_a_name_are_an_answer_of_the_known_size():
    assert checked("Ada: 12345\nBen: 25314", size=5) == [[1, 2, 3, 4, 5], FIRST]
    (_, number), (_, answer) = outcomes("ID: 20231\nBen: 25314", size=5)
    assert ("may be an answer" in number, answer) == (True, FIRST)
    with pytest.raises(InputError, match="'Ada: 11111' may be an answer"):
        checked("Ada: 11111\nBen: 2 5 3 1 4")


@given(st.integers(1, 12).flatmap(lambda n: st.permutations(range(n))), st.sampled_from([0, 1]), st.data())
def test_the_shortcut_for_one_line_agrees_with_the_shapes(columns, base, data):
    options = data.draw(
        st.fixed_dictionaries({"base": st.sampled_from([None, 0, 1]), "size": st.none() | st.integers(3, 12)})
    )
    form, gap = data.draw(st.sampled_from([("{}", " "), ("[{}]", ", "), ("{}", ";"), ("({}),", ",")]))
    text = form.format(joined([col + base for col in columns], gap))
    assert outcomes(text, **options) == outcomes(f"{text}\n% a second line", **options)


@given(
    st.integers(2, 9).flatmap(lambda n: st.lists(st.integers(1, n), min_size=n, max_size=n)),
    st.sampled_from([("Q", ".", ""), ("Q", ".", " "), ("1", "0", ""), ("1", "0", ","), ("f", " ", "|")]),
)
@example([2, 2], ("f", " ", "|"))
def test_the_shortcut_for_a_grid_agrees_with_the_shapes(columns, marks):
    text = drawn(columns, *marks, form="|{row}|" if "|" in marks else "{row}")
    assert checked(text) == checked(text, format="grid") == [columns]


@settings(max_examples=600)
@given(st.integers(4, 12).flatmap(lambda n: st.permutations(range(1, n + 1))), st.sampled_from(list(STYLES)))
def test_any_permutation_is_read_in_any_style(columns, style):
    states_size_five = any(word in style for word in ("CSV", "frame", "table", "Markdown", "a size", "a dict of one"))
    assume(not states_size_five and (len(columns) < 10 or "digits" not in style))
    assert checked(STYLES[style](columns)) == [columns]


@given(
    st.permutations(range(1, 6)), st.sampled_from("XO@*#Ж♛"), st.sampled_from("._-"), st.sampled_from(["", " ", ","])
)
def test_an_answer_may_be_drawn_with_any_mark(columns, queen, empty, gap):
    assert checked(drawn(columns, queen, empty, gap)) == [columns]


def test_columns_from_zero_are_no_numbered_rows_of_a_matrix():
    assert checked("3 1 0 2\n2 0 1 3") == [[4, 2, 1, 3], [3, 1, 2, 4]]


def test_a_long_line_is_read_to_its_end():
    with pytest.raises(InputError, match="off the board"):
        checked("2413" + " " * 9000 + "9 9 9")


@pytest.mark.parametrize("style", STYLES)
def test_convert_and_show_take_whatever_check_takes(style):
    text = f"Solution:\n{STYLES[style](FIRST)}\nPress any key"
    assert list(parse_placements(opened(text), purpose=Purpose.SHOW)) == [Placement.of(from_zero(FIRST))]


@pytest.mark.parametrize("text", ["0 1 0 0", "0 0 0 1 0 0 0 0 0"])
def test_a_square_number_of_zeros_and_ones_is_a_matrix_unless_the_size_rules_that_out(text):
    length = len(text.split())
    assert next(parse_placements(opened(text))).n ** 2 == length
    assert next(parse_placements(opened(text), ReadOptions(size=length))).n == length


def test_answers_of_a_column_a_line_are_parted_by_the_size():
    text = joined(FIRST + SECOND, "\n")
    assert checked(text, size=5) == [FIRST, SECOND]
    with pytest.raises(InputError, match="may be several answers"):
        checked(text)


@pytest.mark.parametrize("form", ["[\n[1, 4, 2, 0, 3],\n[2, 0, 3, 1, 4]\n]\n", "2,5,3,1,4\r\n3,1,4,2,5\r\n"])
def test_an_array_and_a_sheet_of_solutions(form):
    assert checked(form) == checked(form.replace(",", "\t") if "[" not in form else form) == [FIRST, SECOND]


def test_a_base_holds_every_answer_to_it():
    text = "2 4 1 3\n2 0 3 1"
    assert outcomes(text, base=1) == [
        (1, [2, 4, 1, 3]),
        (2, "row or column 0 is off the board: its size is 4, and with --base 1 they count from 1"),
    ]
    assert [type(outcome) for _, outcome in outcomes(text, base=0)] == [str, list]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [4, 8])
def test_an_answer_of_another_size_is_still_read(style, size):
    assert [board.n for board in parse_placements(opened(STYLES[style](FIRST)), ReadOptions(size=size))] == [5]


@pytest.mark.parametrize(
    ("text", "sizes"),
    [("4 2 4 1 3", (4, 5)), ("4\n2\n4\n1\n3", (4, 5))],
)
def test_two_readings_are_refused_until_a_size_chooses(text, sizes):
    with pytest.raises(InputError, match=f"--size {sizes[1]} or --size {sizes[0]}"):
        checked(text)
    assert tuple(next(parse_placements(opened(text), ReadOptions(size=size))).n for size in sizes) == sizes


def test_a_model_with_variables_of_its_own_needs_a_size():
    text = f"{joined(literals(FIRST))} 26 -27 0"
    with pytest.raises(InputError, match="--size"):
        checked(text)
    assert checked(text, size=5) == [FIRST]


def test_real_blocked_squares_keep_their_meaning():
    for mark in "#*":
        (board,) = parse_placements(opened(f"{mark}Q..\n...Q\nQ...\n..Q."))
        assert board == Placement.of([1, 3, 0, 2]).with_squares(blocked=[(0, 0)])


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("2 4 1 3", "2 4 one 3", "'one' is not a whole number"),
        ("2 4 1 3", "2 4 9 3", "column 9 is off the board"),
        ("2413", "2419", "column 9 is off the board"),
        ("[1, 3, 0, 2]", "[1, 3, 0, 2", "no closing bracket"),
        ("b4 d3 a2 c1", "b4 d3 a2 c", "'c' is not a whole number or a square"),
        ("b4 d3 a2 c1", "b4 d3 a2 zzz1", "off the board"),
        ("1Q2/3Q/Q3/2Q1", "1Q2/3Q/Q3", "has 3 rows"),
        (".Q..\n...Q\nQ...\n..Q.\n", ".Q..\n..Q\nQ...\n..Q.\n", "has 3 squares"),
        (".Q..\n...Q\nQ...\n..Q.\n", ".Q..\nQ...\n..Q.\n", "not square"),
        ("1 2\n2 4\n3 1\n4 3\n", "1 2\n2 -4\n3 1\n4 3\n", "off the board"),
    ],
)
def test_reading_goes_on_after_an_unreadable_answer(good, bad, cause):
    first, (line, reason), last = outcomes(f"{good}\n{bad}\n{good}")
    assert first[1] == last[1] == [2, 4, 1, 3]
    assert line == good.count("\n") + 2
    assert cause in reason


def test_a_bad_first_line_does_not_spoil_the_rest():
    assert [type(outcome) for _, outcome in outcomes("2 4 ? x\n2 4 1 3\n3 1 4 2")] == [str, list, list]


def test_memory_does_not_grow_with_the_file(monkeypatch):
    monkeypatch.setattr("ferz.notation.shortcuts._LINES_PER_BATCH", 400)

    def peak(lines):
        tracemalloc.start()
        for _ in parse_boards(Document(repeat("2 4 1 3", lines), "file")):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(500)  # compiles the patterns, and imports NumPy
    assert peak(5000) < 2 * peak(1000)


@pytest.mark.parametrize("line", ["2 4 1 3", "#" * 100, "block(1,1).", "", "a title"])
def test_a_deadline_stops_an_endless_file(line):
    ticks = iter(range(20))

    def tick():
        if next(ticks, None) is None:
            raise GaveUpError("time is up")

    with pytest.raises(GaveUpError):
        list(parse_boards(Document(repeat(line), "file", tick)))
