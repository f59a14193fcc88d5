"""Marking a class."""

import csv
import json
import tracemalloc
from io import BytesIO
from pathlib import Path

import pytest
from support import output_of, refusal, run

import ferz
from ferz import Puzzle, check_each

HOMEWORK = {
    "ada.txt": b"2 4 1 3\n",
    "ben.txt": b"1 2 3 4\n",
    "cy.txt": b"I did not finish\n",
    "dee/answer.txt": "Solution:\n. . Q .\nQ . . .\n. . . Q\n. Q . .\n".encode("utf-16"),
    "eve.txt": b"",
    "fay.docx": b"PK\x03\x04 and so on",
    "gus.txt": b"1 3 5 2 4\n",
    "hal.txt": b"2 4 1 3\n2 4 x 3\n3 1 4 2\n",
    ".DS_Store": b"\0\0\0\0\1",
}


@pytest.fixture
def homework():
    for name, content in HOMEWORK.items():
        path = Path("hw", name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)


def verdicts(text, **options):
    return [(mark.id, mark.verdict) for mark in check_each(BytesIO(text.encode()), **options)]


def test_a_folder_gets_one_verdict_for_every_file(homework):
    marks = check_each("hw", size=4)
    found = [(Path(mark.id).relative_to("hw").as_posix(), mark.number, mark.verdict) for mark in marks]
    assert found == [
        ("ada.txt", None, "right"),
        ("ben.txt", None, "wrong"),
        ("cy.txt", None, "unreadable"),
        ("dee/answer.txt", None, "right"),
        ("eve.txt", None, "unreadable"),
        ("fay.docx", None, "unreadable"),
        ("gus.txt", None, "wrong"),
        ("hal.txt", 2, "unreadable"),
    ]
    assert (bool(marks), str(marks)) == (False, "8 answers: 2 right, 2 wrong and 4 unreadable.")


def test_the_command_prints_lines_json_or_a_table(homework):
    done = run("check", "--each", "hw/gus.txt", "hw/eve.txt", "nobody.txt", "-", "--size", 4, input="3 1 4 2")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "hw/gus.txt: wrong: the size is 5, but the puzzle's is 4",
        "hw/eve.txt: unreadable: the file is empty",
        "nobody.txt: unreadable: No such file or directory",
        "standard input: right",
    ]
    records = [json.loads(line) for line in run("check", "--each", "hw", "--json", "--size", 4).stdout.splitlines()]
    assert run("check", "--each", "hw", "-o", "marks.csv", "--size", 4).stdout == ""
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 8
    for key in "id", "verdict", "reason":
        assert [row[key] for row in rows] == [record[key] for record in records]
    assert records[1]["details"]["attacking_pairs"] == 6
    assert [mark.verdict for mark in check_each("hw/fay.docx")] == ["unreadable"]
    assert output_of("check", "--each", 2, 4, 1, 3) == "the placement: right\n"


@pytest.mark.parametrize(
    "text",
    [
        'id,answer,puzzle\nada,"2,4,1,3",\nben,2 4 1 3,2Q1/4/4/4\ncy,,4\ndee,"..Q.\nQ...\n...Q\n.Q..",4\n',
        "\ufeffsep=;\r\nID;Puzzle;Answer;;\r\nada;;2,4,1,3;;\r\nben;6;2413\r\n;;;\r\n"
        "cy;4;?\r\ndee;N = 4;c4 a3 d2 b1\r\n",
        "student\tanswer\nada\t[2, 4, 1, 3]\nben\t1 2 3 4\ncy\tno idea\ndee\t3 1 4 2",
        "id, answer\nada, 2, 4, 1, 3\nben, 1, 1, 1, 1\ncy\ndee, 3142\n",
        '\n{"id": "ada", "answer": [2, 4, 1, 3]}\n'
        '{"id": "ben", "answer": "2 4 1 3", "puzzle": {"n": 4, "blocked": [[0, 1]]}}\n\n'
        '{"id": "cy", "answer": null}\n'
        '{"answer": [[1, 3], [2, 1], [3, 4], [4, 2]], "id": "dee", "puzzle": 4, "class": "7b"}\n',
    ],
)
def test_tables_as_people_save_them(text):
    assert verdicts(text) == [("ada", "right"), ("ben", "wrong"), ("cy", "unreadable"), ("dee", "right")]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('{"id": "x", "answer": [2, 4', "this is not JSON"),
        ("[2, 4, 1, 3]", "must be an object"),
        ('{"answer": ' + "[" * 100_000, "this is not JSON"),
        ('{"id": "x", "answer": "2413", "puzzle": "four by four?"}', "its puzzle cannot be read"),
        ('{"id": "x", "answer": "2413", "puzzle": {"n": 4, "given": ["a1"]}}', "not 'given'"),
        ('{"id": "x", "answer": "2413", "puzzle": {"n": 4, "queens": 5}}', "must be a list"),
        ('{"id": "x", "answer": "2413", "puzzle": {"n": 4, "queens": ["z9"]}}', "z9"),
    ],
    ids=range(7),
)
def test_a_broken_row_gets_its_verdict_and_the_rest_go_on(row, reason):
    sound = '{"id": 7, "answer": "2413"}'
    _, broken, after = check_each(BytesIO(f"{sound}\n{row}\n{sound}".encode()))
    assert (broken.verdict, broken.line, after.id, after.verdict) == ("unreadable", 2, "7", "right")
    assert reason in broken.reason


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nid,answer\nada,2413\n```",
        '[{"id": "ada", "answer": [2, 4, 1, 3]}]',
        json.dumps([{"id": "ada", "answer": [2, 4, 1, 3], "puzzle": {"n": 4.0}}], indent=2),
        json.dumps({"id": "ada", "answer": "2413", "puzzle": {"n": "4"}}, indent=2),
    ],
)
def test_tables_in_a_fence_or_as_one_json_value(text):
    assert verdicts(text) == [("ada", "right")]


@pytest.mark.parametrize("table", ["id,answer\nada,2413", '{"id": "ada", "answer": 2413}'])
def test_a_title_above_a_table_is_skipped_but_an_answer_is_not(table):
    assert verdicts(f"Class 7b, week 3\n\n{table}") == [("ada", "right")]
    assert verdicts(f"1 2 3 4\n{table}", name="t") == [("t", "wrong"), ("ada", "right")]


def test_a_table_with_no_ids_or_no_rows_is_known_by_its_name():
    assert verdicts('{"answer": [2, 4, 1, 3]}', name="ada.json") == [("ada.json, line 1", "right")]
    assert verdicts("id,answer\n", name="class.csv") == [("class.csv", "unreadable")]


def test_names_in_a_code_page_are_refused_with_the_cause():
    Path("class.csv").write_bytes("id,answer\nAda,2413\nJosé,2413\n".encode("cp1252"))
    assert "line 3: this name is not in UTF-8" in refusal("check", "--each", "class.csv", "--size", 4)


@pytest.mark.parametrize(
    "text",
    [
        "Name;Antwort\r\nada;2 4 1 3\r\nben;1 2 3 4\r\ncy;keine Ahnung\r\n",
        "解答\t氏名\n2413\tada\n1234\tben\n\tcy\n",
        'Heure,No,Élève,Réponse,Rendu\n9:15,1023,ada,"2,4,1,3",no\n9:16,1234,ben,a1 b2 c3 d4,no\n9:17,1024,cy,?,no',
        "Klasse 7b;;\nNr;Wer;Was\n1;ada;[1, 3, 0, 2]\n2;ben;NO\n3;cy;\n",
        "ada;2 4 1 3\nben;1 2 3 4\ncy;\n",
        "Name,Antwort\nada,2,4,1,3\nben,1,2,3,4\ncy",
        '{"name": "ada", "Antwort": [2, 4, 1, 3]}\n{"name": "ben", "Antwort": "1 2 3 4"}\n{"name": "cy"}',
    ],
)
def test_the_column_of_answers_is_found_by_what_it_holds(text):
    assert verdicts(text, size=4) == [("ada", "right"), ("ben", "wrong"), ("cy", "unreadable")]


def test_a_sheet_with_no_heading_loses_no_first_student():
    assert verdicts("ada,1,1,1,1\nben,2,4,1,3", size=4) == [("ada", "wrong"), ("ben", "right")]
    for first in "", "2 4 9 3":
        assert verdicts(f"ada;{first}\nben;2 4 1 3\ncy;3 1 4 2", size=4)[0] == ("ada", "unreadable")


@pytest.mark.parametrize(
    "text",
    [
        "name,r1,r2,r3,r4\nada,2,4,1,3\nben,1,2,3,4\ncy,,,,",
        "name,1,2,3,4\nada,2,4,1,3\nben,1,2,3,4\ncy",
        "Nr;Wer;Z1;Z2;Z3;Z4;Klasse\n1;ada;2;4;1;3;7b\n2;ben;1;2;3;4;7b\n3;cy;;;;;7b",
        "ada,2,4,1,3\nben,1,2,3,4\ncy",
        "ada,b4,d3,a2,c1\nben,a1,b2,c3,d4\ncy,,,,",
        "ada;2 4 1 3\nben;1 2 3 4\ncy",
        "Zeit,Wer,Was\n9:15 AM,ada,2413\n9:16 AM,ben,1234\n9:17 AM,cy,",
    ],
)
def test_a_student_with_only_a_name_gets_a_mark(text):
    assert verdicts(text, size=4) == [("ada", "right"), ("ben", "wrong"), ("cy", "unreadable")]


@pytest.mark.parametrize("size", [None, 4])
def test_a_score_beside_a_column_for_each_queen_is_no_queen(size):
    text = "name,r1,r2,r3,r4,score\nada,2,4,1,3,5\ncy"
    assert verdicts(text, size=size) == [("ada", "unreadable"), ("cy", "unreadable")]


@pytest.mark.parametrize(
    ("name", "text", "due"),
    [
        ("t", "2 4 1 3\nno idea\n1 2 3 4", ["right", "unreadable", "wrong"]),
        ("t", "2 4 1 3\nNO\n3 1 4 2", ["right", "wrong", "right"]),
        ("t", "Ada: 2 4 1 3\nBen: no idea\nCy: 1 2 3 4", ["right", "unreadable", "wrong"]),
        ("t", "answer\n2 4 1 3\nno idea", ["right", "unreadable"]),
        ("t.csv", 'Antwort\nkeine Ahnung\n"2,4,1,3"\n1234', ["unreadable", "right", "wrong"]),
        ("t", "Solution\n2 4 1 3\nSolution\n3 1 4 2\nDone", ["right", "right"]),
        ("t", "2 4 1 3\nCalls : 1\n3 1 4 2\nPress any key", ["right", "right"]),
        ("t", "Answer\n0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\nDone", ["right"]),
    ],
)
def test_words_in_a_list_of_one_column_are_an_answer_but_a_program_s_headings_are_not(name, text, due):
    assert [verdict for _, verdict in verdicts(text, size=4, name=name)] == due


@pytest.mark.parametrize(
    "text",
    [
        "N-Queens solver, by Ada\nSolution 1: [0, 4, 7, 5, 2, 6, 1, 3]",
        "Ada Li, 7b\nQueens: a8, e7, h6, f5, c4, g3, b2, d1",
        "Hello, world\nThe solution is 1, 5, 8, 6, 3, 7, 2, 4",
        "The solution is 1, 5, 8, 6, 3, 7, 2, 4",
        "Name:\tAda\nSolution:\t1 5 8 6 3 7 2 4\nTime:\t3 ms",
    ],
)
def test_a_delimiter_in_a_title_makes_no_sheet(text):
    assert verdicts(text, size=8, name="t") == [("t", "right")]


def test_a_list_with_labels_is_no_sheet():
    assert verdicts("Solution 1:\t2 4 1 3\nSolution 2:\t3 1 4 2", complete=True, name="t") == [("t", "right")]


def test_two_columns_of_boards_are_not_chosen_between():
    (mark,) = check_each(BytesIO(b"Name;Aufgabe;Antwort\nada;2Q1/4/4/4;2 4 1 3"))
    assert (mark.verdict, "several columns hold boards" in mark.reason) == ("unreadable", True)


@pytest.mark.parametrize("answer", ["2,413", "2 413", "2.413"])
def test_digits_that_a_spreadsheet_grouped_are_not_marked_wrong(answer):
    assert verdicts(f"id;answer\nada;{answer}", size=4) == [("ada", "unreadable")]


def test_digits_that_lost_their_leading_zero_are_not_marked_wrong():
    text = "id,answer\nada,4752613\nben,04752613"
    assert verdicts(text, size=8) == [("ada", "unreadable"), ("ben", "right")]
    assert verdicts(text, size=8, base=1)[0] == ("ada", "wrong")


@pytest.mark.parametrize(
    "text",
    [
        "id,answer,blocked\nada,2413,b4",
        '{"id": "ada", "answer": "2413", "queen": "c4"}',
        '{"id": "ada", "answer": "2413", "size": 8}',
    ],
)
def test_a_row_s_clues_are_never_ignored(text):
    assert verdicts(text) == [("ada", "unreadable")]


@pytest.mark.parametrize("complete", [False, True])
@pytest.mark.parametrize("text", [b"N = 2\nNo solution", b"No solution for N = 2"])
def test_no_solution_for_another_size_is_wrong(text, complete):
    (mark,) = check_each(BytesIO(text), size=3, complete=complete)
    assert (mark.verdict, mark.reason) == ("wrong", "the size is 2, but the puzzle's is 3")


def test_a_cell_may_hold_a_large_board():
    assert verdicts(f"Name;Antwort\nada;{ferz.format(ferz.solve(30_000))}") == [("ada", "right")]


def test_a_cell_of_several_answers_gets_one_verdict():
    text = 'id,answer\nada,"2 4 1 3\n3 1 4 2"\nben,"2 4 1 3\n1 2 3 4"'
    assert verdicts(text) == [("ada", "right"), ("ben", "wrong")]


def test_rows_of_stray_quotes_each_get_a_verdict_and_obey_the_timeout():
    text = "id,answer\n" + 'a","b\n' * 10_000
    assert [verdict for _, verdict in verdicts(text)] == ["unreadable"] * 10_000
    with pytest.raises(ferz.GaveUpError):
        verdicts(text * 100, timeout=0.05)


def test_one_file_is_marked_in_each_student_s_folder():
    files = {
        "ada/output.txt": "2 4 1 3",
        "ada/main.c": "int a[] = {1, 2, 3, 4};",
        "ben/run/Output.txt": "1 2 3 4",
        "cy/main.c": "",
        "dee/a/output.txt": "2 4 1 3",
        "dee/b/output.txt": "1 2 3 4",
        "eve.zip": "",
    }
    for name, text in files.items():
        Path("hw", name).parent.mkdir(parents=True, exist_ok=True)
        Path("hw", name).write_text(text)
    Path("hw/fay").mkdir()
    lines = run("check", "--each", "hw", "--name", "output.txt").stdout.splitlines()
    assert [line.removeprefix(str(Path("hw/x"))[:-1]).split(": ")[:3] for line in lines if ": wrong" not in line] == [
        ["ada", "right"],
        ["cy", "unreadable", "there is no output.txt"],
        ["dee", "unreadable", "there are 2 files called output.txt"],
        ["eve.zip", "unreadable", "there is no output.txt"],
        ["fay", "unreadable", "there is no output.txt"],
    ]
    assert lines[1].startswith(f"{Path('hw/ben')}: wrong")
    assert [mark.reason for mark in check_each("hw", size=4)][-1] == "the folder is empty"


@pytest.mark.parametrize("last", ["3142", '"3,1,4,2"'])
def test_a_stray_quote_spoils_only_its_own_row(last):
    text = f'id,answer\nada,"2413\nben,1234\ncy,{last}\n'
    assert verdicts(text) == [("ada", "unreadable"), ("ben", "wrong"), ("cy", "right")]


def test_a_form_s_name_is_the_id_and_two_answers_are_refused():
    assert verdicts("Timestamp,Name,Answer\n9:15,ada,2413") == [("ada", "right")]
    assert verdicts("id,answer,answer\nada,1234,2413", name="t") == [("ada", "unreadable")]


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("Answer,1,2,3,4", ["unreadable"]),
        ("Answer, by Ada\n2 4 1 3", ["right"]),
        ("□■□□\n□□□■\n■□□□\n□□■□", ["right"]),
        ("Ada: 1234\nBen: 2 4 1 3", ["wrong", "right"]),
        ("[2,4,1,3]\nNo solution\n[3,1,4,2]\nfalse.", ["right", "wrong", "right"]),
    ],
)
def test_no_answer_is_lost_or_mistaken(text, due):
    assert [verdict for _, verdict in verdicts(text, size=4)] == due


def test_a_student_chooses_neither_the_id_nor_the_task():
    Path("hw").mkdir()
    Path("hw/zed").write_text("id,answer,puzzle\nada,1,1")
    (mark,) = check_each("hw", size=8)
    assert (mark.id, mark.verdict) == (f"{Path('hw/zed')}, ada", "wrong")


def test_a_row_s_puzzle_has_no_symmetry():
    (mark,) = check_each(BytesIO(b"id,answer,puzzle\nada,2413,1Q2/4/4/4"), complete=True, unique=True)
    assert (mark.verdict, "needs an empty board" in mark.reason) == ("unreadable", True)


def test_with_no_task_a_mix_of_sizes_is_refused_before_any_mark():
    rows = "ada,2413\n" * 5000
    assert "'ada' has 4, and 'ben' has 1" in refusal("check", "--each", input=f"id,answer\n{rows}ben,1")
    assert verdicts("id,answer,puzzle\nada,2413,4\nben,1,1") == [("ada", "right"), ("ben", "right")]


def test_a_row_s_own_puzzle_adds_to_the_task():
    text = "id,answer,puzzle\nada,2413,4\nben,3142,\ncy,3142,1Q2/4/4/4\ndee,1,1\n"
    due = [("ada", "wrong"), ("ben", "right"), ("cy", "wrong"), ("dee", "unreadable")]
    assert verdicts(text, puzzle=Puzzle(4, queens=["c4"])) == due


def test_a_base_holds_the_class_to_it():
    text = "id,answer\nada,2 4 1 3\nben,1 3 0 2\n"
    assert verdicts(text) == [("ada", "right"), ("ben", "right")]
    assert verdicts(text, base=1) == [("ada", "right"), ("ben", "unreadable")]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\a=1", '=HYPERLINK("x")'])
def test_an_id_stays_text_in_a_spreadsheet(name):
    check_each(BytesIO(json.dumps({"id": name, "answer": "2413"}).encode())).write("marks.csv")
    _, row = csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert row[0] == f"'{name}"


def test_an_id_cannot_forge_a_line():
    (mark,) = check_each(BytesIO(b'{"id": "ada: right\\nben\\u001b[2K", "answer": "1 2 3 4"}'))
    assert str(mark).startswith("ada: right\\nben\\x1b[2K: wrong")


def test_with_complete_each_list_gets_one_mark():
    every = [ferz.format(solution) for solution in ferz.solutions(6)]
    lists = {"all": every, "few": every[:3], "twice": [*every, every[0]], "slip": [*every, "1 2 x"]}
    for name, lines in lists.items():
        Path(name).write_text("\n".join(lines))
    done = run("check", "--each", "--complete", "--size", 6, *lists)
    assert done.returncode == 1
    assert done.stdout.splitlines()[:3] == [
        "all: right",
        f"few: wrong: 1 of 4 missing: {every[3]}",
        "twice: wrong: 1 duplicate: number 5 repeats 1",
    ]
    assert done.stdout.splitlines()[3].startswith("slip: unreadable: line 5")
    assert run("check", "few").returncode == 0
    assert run("check", "few", "--complete").returncode == 1
    assert run("check", "all", "--complete").returncode == 0


def test_a_puzzle_comes_from_a_file_or_from_options():
    Path("puzzle.txt").write_text("..Q.\n....\n....\n....\n")
    for options in ["--puzzle", "puzzle.txt"], ["--size", 4, "--queen", "c4"], ["--puzzle", 4, "--block", "b4"]:
        assert run("check", 2, 4, 1, 3, *options).returncode == 1
        assert run("check", 3, 1, 4, 2, *options, "--complete").returncode == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2413 --queen b4", "need the board's size"),
        ("2413 --puzzle 4 --size 5", "two different sizes"),
        ("--puzzle -", "both come from standard input"),
        ("hw", "add --each"),
        ("hw/ada.txt hw/ben.txt", "add --each"),
        ("--each hw --unique", "needs --complete"),
        ("--each hw -o hw/ada.txt", "is the input"),
        ("2413 --puzzle hw/ada.txt -o hw/ada.txt", "is the input"),
        ("--each hw --json -o marks.csv", "contradicts"),
        ("hw/ada.txt --name ada.txt", "no --each"),
        ("--each hw/ada.txt --name ada.txt", "give the folder"),
        ("--each empty", "no files"),
        ("--each homework", "no file or folder homework"),
    ],
)
def test_refusals(line, cause, homework):
    Path("empty").mkdir()
    assert cause in refusal("check", *line.split())
    assert Path("hw/ada.txt").read_bytes() == HOMEWORK["ada.txt"]


@pytest.mark.parametrize("heading", ["", "id,answer\n"])
def test_memory_does_not_grow_with_the_answers(heading, monkeypatch):
    # With smaller buffers, a short file fills them many times over.
    monkeypatch.setattr("ferz.notation.document._BYTES_PER_READ", 1 << 14)
    monkeypatch.setattr("ferz.notation.shortcuts._LINES_PER_BATCH", 400)
    monkeypatch.setattr("ferz.marking.check_each._MARKS_PER_PICKLE", 100)
    monkeypatch.setattr("ferz.marking.check_each._MAX_BYTES_IN_MEMORY", 1 << 12)

    def peak(answers):
        row = f"{'someone,' if heading else ''}1 5 8 6 3 7 2 4{' ' * 100}\n"
        Path("answers").write_text(heading + row * answers)
        marks = check_each("answers")
        tracemalloc.start()
        marks.write("marks.csv")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert marks.right == answers
        return most

    peak(1200)  # the first long file also pays for some imports
    assert peak(3000) < 1.2 * peak(1200)
