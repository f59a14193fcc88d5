"""Exports, as far as they can be tested without another program. `test_real_solvers.py` runs the solvers."""

import hashlib
import math
import re
from io import BytesIO
from itertools import product
from pathlib import Path

import oracle
import pytest
from hypothesis import given
from pysat.formula import CNF
from pysat.solvers import Solver
from reading import puzzle_in, resaved
from support import output_of, puzzles, refusal

import ferz
from ferz import InputError, Puzzle
from ferz.notation.solvers import dimacs

CLUED = Puzzle(6, queens=["b6"], blocked=["a1", "c3"])
WITH_LADDERS = Puzzle(14, queens=[(0, 3), (5, 0), (9, 1)], blocked=[(1, 1), (2, 8)])
each_language = pytest.mark.parametrize("language", ferz.EXPORT_FORMATS)


def models_of(puzzle):
    """Whole models, so that a variable that is left free makes more of them."""
    with Solver(bootstrap_with=CNF(from_string=ferz.format(puzzle, "dimacs"))) as solver:
        return list(solver.enum_models())


def columns_in(model, n):
    return tuple((literal - 1) % n for literal in model[: n * n] if literal > 0)


@each_language
@given(puzzle=puzzles(largest=14))
def test_a_puzzle_goes_there_and_back(language, puzzle):
    assert ferz.parse(ferz.format(puzzle, language)) == puzzle


@each_language
def test_an_export_may_be_saved_by_another_editor(language):
    for data in resaved(ferz.format(CLUED, language)):
        assert puzzle_in(data) == CLUED, data
    assert puzzle_in(ferz.format(CLUED, language), format=language) == CLUED


@given(puzzles())
def test_each_solution_is_one_model(puzzle):
    assert sorted(columns_in(model, puzzle.n) for model in models_of(puzzle)) == oracle.solutions(puzzle)


def test_the_variables_of_long_lines_add_no_models():
    models = models_of(WITH_LADDERS)
    assert len(models[0]) > 14 * 14
    assert sorted(columns_in(model, 14) for model in models) == oracle.solutions(WITH_LADDERS)


@pytest.mark.parametrize("n", [1, 2, 12, 13, 14, 30])
def test_the_header_is_exact(n):
    text = ferz.format(Puzzle(n, blocked=["a1"]), "dimacs")
    formula = CNF(from_string=text)
    assert f"\np cnf {formula.nv} {len(formula.clauses)}\n" in text


def test_a_model_with_more_variables_never_passes_for_a_larger_board():
    """That would take a square number of them."""
    counts = {n: dimacs.variable_count(n) for n in range(1, dimacs.MAX_FORMULA_SIZE + 1)}
    assert [n for n, count in counts.items() if count != n * n and math.isqrt(count) ** 2 == count] == []


@pytest.mark.parametrize(
    ("language", "fingerprint"),
    [("dimacs", "141070bc5d16"), ("minizinc", "fe7967c22e2b"), ("asp", "e9c4f7e03f48"), ("essence", "cb9516b9102f")],
)
def test_the_rules_are_frozen(language, fingerprint):
    """With other rules, files that were exported earlier would be refused. Comments may change."""
    text = re.sub(r"(?m)^[c%$] .*\n", "", ferz.format(WITH_LADDERS, language))
    assert hashlib.sha256(text.encode()).hexdigest().startswith(fingerprint)


@pytest.mark.parametrize(
    ("language", "old", "new", "cause"),
    [
        ("dimacs", "\n-1 -2 0", "\n-1 -9 0", "line 6: ferz reads only a formula that it exported"),
        ("dimacs", "\n-31 0", "\n-31 -2 0", "this clause is no given queen"),
        ("dimacs", "\n-31 0", "\n-37 0", "this clause is no given queen"),
        ("dimacs", "\n-31 0", "", "promises 305 clauses, but there are 304"),
        ("dimacs", "\n-31 0", "\n-31", "no closing 0"),
        ("dimacs", "\n-31 0", "\n-31.5 0", "'-31.5' is not a literal"),
        ("minizinc", "solve ::", "constraint q[2] > 3;\nsolve ::", "these rules differ"),
        ("minizinc", ';\\n"];', ';\\n"];\nconstraint q[2] > 3;', "these rules differ"),
        ("minizinc", "queen_col = [2]", "queen_col = []", "queen_col has 0 numbers, but queen_row has 1"),
        ("minizinc", "queen_col = [2]", "queen_col = [7]", "off the board"),
        ("asp", "#show queen/2.", "#show queen/2.\n:- queen(2,4).", "these rules differ"),
        ("asp", "!= 1", "> 2", "these rules differ"),
        ("essence", "allDiff(q),", "allDiff(q), q[2] > 3,", "these rules differ"),
        ("essence", "letting init", "$ letting init", "each rule its list"),
    ],
)
def test_an_export_that_was_made_another_problem_is_refused(language, old, new, cause):
    text = ferz.format(CLUED, language)
    assert text.count(old) == 1
    with pytest.raises(InputError, match=re.escape(cause)):
        ferz.parse(text.replace(old, new))


def test_a_constraint_after_the_last_rule_of_essence_is_not_lost():
    with pytest.raises(InputError):
        ferz.parse(ferz.format(CLUED, "essence") + ",\n    q[2] = 4")


def test_a_formula_that_ends_early_is_refused():
    lines = ferz.format(CLUED, "dimacs").splitlines()
    for kept, cause in (4, "has no clauses"), (50, "ends within the rules"):
        with pytest.raises(InputError, match=cause):
            ferz.parse("\n".join(lines[:kept]))


def test_a_clue_may_be_added_to_an_export():
    assert ferz.parse(ferz.format(6, "asp") + "\nblock(1,2).") == Puzzle(6, blocked=[(0, 1)])
    assert ferz.parse(ferz.format(4, "dimacs").replace("16 84", "16 85") + "\n2 0") == Puzzle(4, queens=[(0, 1)])


@each_language
def test_the_command_writes_what_the_library_does(language):
    expected = ferz.format(CLUED, language) + "\n"
    assert output_of("convert", 6, "--queen", "b6", "--block", "a1", "--block", "4,3", "--format", language) == expected
    file = BytesIO()
    assert ferz.convert(BytesIO(b"N = 6\nb6"), file, format=language, blocked=["a1", (3, 2)]) == 1
    assert file.getvalue().decode() == expected


def test_a_size_columns_and_a_placement_are_puzzles_too():
    assert ferz.parse(ferz.format(5, "asp")) == Puzzle(5)
    assert ferz.parse(ferz.format([1, 0], "asp")) == Puzzle(2, queens=[(0, 1), (1, 0)])
    assert ferz.parse(ferz.format(ferz.Placement.of(CLUED), "asp")) == CLUED


def test_added_squares_go_on_every_board():
    file = BytesIO()
    ferz.convert(BytesIO(b"1Q2/4/4/4\n4/4/Q3/4"), file, format="fen", queens=iter(["c1"]))
    assert file.getvalue() == b"1Q2/4/4/2Q1\n4/4/Q3/2Q1\n"


def test_several_boards_are_refused_and_nothing_is_written():
    assert "holds one puzzle, but the input has several" in refusal("convert", "--format", "asp", input="2 4 1 3\n" * 2)
    assert "has no board" in refusal("convert", "--format", "asp", "-o", "out", input="Variants:\n0\n")
    assert not Path("out").exists()


def test_only_puzzles_are_exported():
    assert not set(ferz.EXPORT_FORMATS) & set(ferz.FORMATS)
    assert "dimacs" in refusal("solve", 8, "--format", "dimacs")
    with pytest.raises(InputError, match=r"one of columns, .* dimacs, .* not 'cnf'"):
        ferz.format(CLUED, "cnf")


def test_a_formula_that_is_too_large_is_refused_with_its_size():
    assert re.search(r"N = 1,001 takes about 3\d\d MB", refusal("convert", 1001, "--format", "dimacs"))
    assert re.search(r"about [0-9.]+ EB", refusal("convert", 100_000_000, "--format", "dimacs"))


def test_the_size_in_a_refusal_is_near_the_truth(monkeypatch):
    size = len(ferz.format(60, "dimacs"))
    monkeypatch.setattr(dimacs, "MAX_FORMULA_SIZE", 59)
    with pytest.raises(InputError) as refused:
        ferz.format(60, "dimacs")
    assert float(re.search(r"about (\S+) kB", str(refused.value))[1]) * 1000 == pytest.approx(size, rel=0.2)


@pytest.mark.parametrize("language", ["minizinc", "asp", "essence"])
def test_a_program_is_as_large_as_its_clues(language, monkeypatch):
    assert ferz.parse(ferz.format(100_000_000, language)) == Puzzle(100_000_000)
    crowded = Puzzle(99, blocked=product(range(9, 99), repeat=2))
    monkeypatch.setattr("ferz.notation.solvers.text.MAX_PROGRAM_LENGTH", len(ferz.format(crowded, language)))
    with pytest.raises(InputError, match=r"8,100 given or blocked squares take about [0-9.]+ kB"):
        ferz.format(crowded, language)


def test_a_long_export_obeys_the_timeout():
    with pytest.raises(ferz.GaveUpError):
        ferz.convert(BytesIO(b"1000"), "big.cnf", format="dimacs", timeout=0.05)
    assert not Path("big.cnf").exists()
