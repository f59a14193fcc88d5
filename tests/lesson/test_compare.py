import csv
import json
import math
import re
from itertools import combinations, permutations, product
from pathlib import Path
from xml.etree import ElementTree

import oracle
import pytest
from hypothesis import assume, given
from PIL import Image
from support import DATA, Notes, needs_data, output_of, puzzles, refusal, run

import ferz
from ferz import InputError, Puzzle
from ferz.lesson.compare import chart_of
from ferz.pictures.palette import PAPER, RED
from ferz.pictures.shapes import Disc, Label, Polygon, Stroke

# OEIS A140450 and A319283, for N = 1 to 9
SQUARES_TRIED = [1, 6, 18, 26, 15, 171, 42, 876, 333]
TREE_SIZES = [2, 3, 6, 17, 54, 153, 552, 2057, 8394]


def table(n, **options):
    return {(work.method, work.goal): work for work in ferz.compare(n, **options).rows}


def squares(comparison, method, goal):
    return [work.squares for work in comparison.rows if (work.method, work.goal) == (method, goal)]


def test_published_figures():
    comparison = ferz.compare(range(1, 10))
    assert squares(comparison, "backtrack", "first") == SQUARES_TRIED
    # Every node but a solution tries a whole row.
    to_the_end = [n * (nodes - oracle.TOTALS[n]) for n, nodes in enumerate(TREE_SIZES, 1)]
    assert squares(comparison, "backtrack", "all") == to_the_end


@needs_data
def test_published_figures_of_larger_boards():
    published = json.loads((DATA / "sequences.json").read_text())["squares_tried_to_first_solution"]["values"]
    comparison = ferz.compare(range(10, 16), limit=30_000)
    assert squares(comparison, "backtrack", "first") == [published[str(n)] for n in range(10, 16)]


@given(puzzles(largest=5))
def test_the_formulas_match_searches_that_are_really_run(puzzle):
    assume(not oracle.attacking_pairs(puzzle.queens) and not puzzle.queens & puzzle.blocked)
    given_in = dict(puzzle.queens)
    rows = [row for row in range(puzzle.n) if row not in given_in]
    unused = [col for col in range(puzzle.n) if col not in given_in.values()]
    work = table(puzzle)
    for method, boards in (
        ("brute force", product(range(puzzle.n), repeat=len(rows))),
        ("permutations", permutations(unused)),
    ):
        tried, to_first = 0, None
        for board in boards:
            tried += len(board)
            queens = given_in | dict(zip(rows, board, strict=True))
            if to_first is None and oracle.solves(puzzle, [queens[row] for row in range(puzzle.n)]):
                to_first = tried
        assert work[method, "all"].squares == tried
        expected = (tried, "no solution") if to_first is None else (to_first, "finished")
        assert (work[method, "first"].squares, work[method, "first"].outcome) == expected


def test_the_counts_are_those_that_explain_shows():
    puzzle = Puzzle(7, queens=["c3"], blocked=["a7"])
    counted = [work for work in ferz.compare(puzzle, seed=5).rows if work.basis == "counted"]
    assert {work.method for work in counted} == set(ferz.STRATEGIES)
    for work in counted:
        seed = 5 if work.method == "min-conflicts" else None
        *_, last = ferz.narrate(puzzle, strategy=work.method, all=work.goal == "all", seed=seed)
        assert work.squares == last.tried


@pytest.mark.parametrize("limit", [1, 25, 170, 171, 600])
def test_a_figure_is_exact_or_says_that_it_is_a_lower_bound(limit):
    whole = table(6)
    for key, work in table(6, limit=limit).items():
        if work.outcome == "cut off":
            assert work.squares < whole[key].squares
            assert str(work).startswith("over ")
        else:
            assert work == whole[key]
        if work.basis == "counted":
            assert (work.outcome == "cut off") == (whole[key].squares > limit)


def test_odd_endings_are_explained():
    assert "cut off at the limit of 100 squares" in str(ferz.compare(8, limit=100))
    assert "cut off" not in str(ferz.compare(6))
    assert table(3)["min-conflicts", "first"].outcome == "gave up"
    assert "N = 3 has no solution" in str(ferz.compare([4, 3]))


def test_the_notes_state_the_formula_of_each_column():
    text = str(ferz.compare(Puzzle(6, queens=["b6", "d5"])))
    assert "4 squares a board, of 6^4 boards for brute force and 4! for permutations" in text
    assert f"{4 * 6**4:,}" in text
    assert "To the first solution, only the boards up to it count" in text


def test_a_huge_figure_is_rounded_down_only_in_the_text():
    work = table(20, limit=10)["brute force", "all"]
    assert (work.squares, str(work)) == (20**21, "2.09e+27")


def test_the_command_and_its_files():
    comparison = ferz.compare(range(4, 7), seed=2)
    assert output_of("compare", "4..6", "--seed", 2) == f"{comparison}\n"
    assert json.loads(output_of("compare", "4..6", "--seed", 2, "--json")) == comparison.as_json()
    assert output_of("compare", "4..6", "--seed", 2, "-o", "work.csv") == ""
    rows = list(csv.DictReader(Path("work.csv").read_text().splitlines()))
    assert rows == [{key: str(value) for key, value in row.items()} for row in comparison.as_json()["rows"]]


@pytest.mark.parametrize("board", ["1", "3", "8", "1..6"])
def test_a_chart_names_every_method(board):
    output_of("compare", board, "-o", "work.svg")
    texts = {element.text for element in ElementTree.parse("work.svg").iter()}
    assert {"brute force", "permutations", *ferz.STRATEGIES} <= texts


def test_a_chart_as_pixels():
    ferz.compare(range(4, 7), into="work.png")
    assert Image.open("work.png").format == "PNG"


def test_the_scale_is_logarithmic_and_marks_differ_without_colour():
    shapes = chart_of(ferz.compare(range(4, 9))).shapes
    heights = [shape.y for shape in shapes if isinstance(shape, Disc) and shape.colour == RED][:5]
    powers = [math.log10(tried) for tried in SQUARES_TRIED[3:8]]
    slopes = [(y - heights[0]) / (power - powers[0]) for y, power in zip(heights[1:], powers[1:], strict=True)]
    assert slopes[0] < 0
    assert slopes == pytest.approx([slopes[0]] * 4)
    polygons = [shape.points for shape in shapes if isinstance(shape, Polygon)]
    outlines = {tuple((round(x - each[0][0]), round(y - each[0][1])) for x, y in each) for each in polygons}
    assert len(outlines) == 5


def test_no_line_hides_another():
    comparison = ferz.compare([4, 5])
    assert squares(comparison, "forward", "all") == squares(comparison, "fewest", "all")
    strokes = [shape for shape in chart_of(comparison).shapes if isinstance(shape, Stroke)]
    for under, over in combinations(strokes, 2):
        if (under.start, under.end) == (over.start, over.end):
            assert under.width > over.width


def test_a_chart_shows_what_was_cut_off():
    comparison = ferz.compare(range(6, 9), limit=500)
    shapes = chart_of(comparison).shapes
    hollows = [shape for shape in shapes if shape.colour == PAPER]
    assert len(hollows) == sum(work.outcome == "cut off" for work in comparison.rows) > 0
    assert any(isinstance(shape, Label) and "hollow" in shape.text for shape in shapes)


def test_progress_and_the_timeout():
    heard = Notes()
    ferz.compare([4, 5], progress=heard)
    assert (heard.shown[-1].stage, heard.shown[-1].share_done) == ("Searching N = 5", 1)
    result = run("compare", 30, "--limit", 10**12, "--timeout", 0.2, "-o", "work.csv")
    assert (result.returncode, result.stderr, list(Path().glob("work*"))) == (3, "ferz: gave up after 0.2 s\n", [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("0..4", "at least 1"),
        ("9..4", "from the smaller size"),
        ("4..99999999999", "up to N = 500"),
        ("4..6 --queen a1", "does not go with a range"),
        ("8 --limit 0", "the limit must be at least 1"),
        ("8 --seed -1", "the seed must be"),
        ("4 --queen a1 --queen b2", "attack each other"),
        ("8 -o work.svg --json", "contradicts"),
        ("8 -o work.gif", "cannot write work.gif"),
        ("30 --limit 999999999999 -o missing/work.svg", "missing"),
    ],
)
def test_refusals(line, words):
    assert re.search(words, refusal("compare", *line.split()))


@pytest.mark.parametrize("sizes", [[], "8", 2.5, [Puzzle(4)], None], ids=repr)
def test_bad_sizes_are_refused(sizes):
    with pytest.raises(InputError):
        ferz.compare(sizes)
