"""What solvers print around their answers, or in place of one."""

import json
from io import BytesIO

import pytest
from reading import checked
from support import refusal, run

import ferz
from ferz import InputError, Puzzle

NONE = "The answer is that there is no solution"
UNSATISFIABLE = [
    *("NO\n", "No solution.\n", "Enter N: no solutions\n", "0 solutions\n", "Variants:\n0\n", "0\n", "[]", "[\n]\n"),
    '{"Call": [{}], "Result": "UNSATISFIABLE"}',
    '{"type": "status", "status": "UNSATISFIABLE"}',
    "UNSAT\n",
    "s UNSATISFIABLE\n",
    "c 9 variables\n" * 199 + "s UNSATISFIABLE\nc exit 20\n",
    "c 9 variables\n" * 500 + "s UNSATISFIABLE\n",
    "s SOLUTIONS 0\n",
    "=====UNSATISFIABLE=====\n",
    "clingo version 5.4.1\nSolving...\nUNSATISFIABLE\n\nModels : 0\nLemmas : 3 (Deleted: 1)\n",
    "==[ Problem Statistics ]==\n" + "| 100 | 9 31 66 |\n" * 300 + "restarts : 1\n\nUNSATISFIABLE\n",
    "Created output SAT file q.dimacs\nNo solution found.\n",
]
MODEL = "-1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16"


def survey_of(text, **asked):
    return ferz.check_all(BytesIO(text.encode()), **asked)


@pytest.mark.parametrize("text", UNSATISFIABLE, ids=range(len(UNSATISFIABLE)))
@pytest.mark.parametrize("complete", [False, True])
def test_no_solution_is_right_if_there_is_none(text, complete):
    assert str(survey_of(text, size=3, complete=complete)).startswith(f"{NONE}, and that is right.")
    assert str(survey_of(text, size=4, complete=complete)).startswith(f"{NONE}, but there is one.")
    tasks = [3, 4, Puzzle(6, queens=["a1"]), Puzzle(6, queens=["b1"]), 1000]
    verdicts = [bool(survey_of(text, puzzle=task, complete=complete)) for task in tasks]
    assert verdicts == [True, False, True, False, False]


def test_an_empty_file_is_an_empty_list_only_where_a_list_is_asked_for():
    assert [bool(survey_of("", size=n, complete=True)) for n in (3, 4)] == [True, False]
    with pytest.raises(InputError, match="the file is empty"):
        survey_of("", size=3)


def test_no_solution_on_the_command_line():
    assert [run("check", "--size", n, input="s UNSATISFIABLE\n").returncode for n in (3, 4)] == [0, 1]
    assert run("check", input="N = 3\nNO").returncode == 0
    facts = json.loads(run("check", "--json", "--size", 4, input="UNSAT").stdout)
    assert (facts["valid"], facts["reported_no_solution"]) == (False, True)
    assert "give --size N or --puzzle FILE" in refusal("check", input="UNSAT")
    assert "it says that there is no solution" in refusal("show", input="UNSAT")


def test_no_solution_in_marking():
    def verdict(**asked):
        (only,) = ferz.check_each(BytesIO(b"UNSAT"), **asked)
        return only.verdict

    assert verdict() == "unreadable"
    for complete in False, True:
        assert [verdict(size=n, complete=complete) for n in (3, 4)] == ["right", "wrong"]


@pytest.mark.parametrize("text", ["[]\n[1,3,0,2]", "[1,3,0,2]\n[]", "[[1,3,0,2], []]", "No solution\n2 4 1 3"])
def test_among_boards_no_solution_is_a_wrong_answer(text):
    survey = survey_of(text)
    assert (bool(survey), survey.placements, survey.solutions) == (False, 2, 1)


def test_no_solution_among_other_answers_hides_none_of_them():
    with pytest.raises(InputError, match="no solution"):
        ferz.check_all(["UNSAT", "1 2 3 4"])
    assert checked(f"SAT\n{MODEL} 0\nUNSAT\n") == [[2, 4, 1, 3]]


@pytest.mark.parametrize(
    "text", ["s UNKNOWN", "c limit 5\nc UNKNOWN", "INDET", "=====UNKNOWN=====", "Solving\nUNKNOWN"]
)
def test_a_solver_that_gave_up_proves_nothing(text):
    with pytest.raises(InputError, match="stopped without an answer"):
        survey_of(text, size=3, complete=True)


def test_a_verdict_without_its_model():
    with pytest.raises(InputError, match="did not print it"):
        survey_of("c quiet\ns SATISFIABLE\n")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "language ESSENCE' 1.0\n$ Solver nodes: 2 4\nletting q be [2, 4, 1, 3]\n",
        "Created output SAT file q.dimacs\nlanguage ESSENCE' 1.0\nletting q = [2, 4, 1, 3;int(1..4)]\n----------\n",
        f"SAT\n{MODEL} 0\nWARNING: the FPU\n==[ Problem Statistics ]==\n| Number of clauses: 84 |\nSATISFIABLE\n",
    ],
)
def test_an_answer_among_statistics(text):
    assert survey_of(text, size=4).solutions == 1


def test_dimacs_names_a_model_too():
    assert checked(f"s SATISFIABLE\nv {MODEL} 0", format="dimacs") == [[2, 4, 1, 3]]


def test_the_model_of_another_encoding_still_needs_the_size():
    with pytest.raises(InputError, match="--size"):
        checked(f"v {MODEL} 17 -18 0")
    assert checked(f"v {MODEL} 17 -18 0", size=4) == [[2, 4, 1, 3]]
