"""The strip of steps, PDF, and pictures that have no file."""

import pickle
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from support import output_of

import ferz
from ferz import InputError, Puzzle
from ferz.pictures import palette

LEVEL = Puzzle(6, regions=["AABBBB", "AABBBB", "CABBDB", "CCCEDF", "CEEEDF", "CCCDDD"])


def words_of(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).findall(".//{*}text"))


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf), strict=True).pages]


@pytest.mark.parametrize("strategy", ferz.STRATEGIES)
def test_a_strip_has_a_board_for_each_queen_that_is_placed_or_taken_up(strategy):
    output_of("explain", 8, "--steps", 40, "--strategy", strategy, "-o", "steps.svg")
    words = words_of(Path("steps.svg").read_bytes())
    steps = list(ferz.narrate(8, steps=40, strategy=strategy))
    drawn = [step for step in steps if step.event.event in ("place", "lift", "move") and "stays" not in step.sentence]
    assert words.count("Step ") == len(drawn) > 0
    assert all(f"Step {step.number}:" in words and step.sentence in words for step in drawn)
    assert words.endswith("Cut after 40 steps; the search goes on.")


def test_a_strip_shows_the_attacked_squares_in_green_and_says_why_a_queen_is_lifted():
    svg = bytes(ferz.explain(4, steps=1)).decode()
    assert svg.count(palette.LIGHT_ATTACKED_SQUARE) + svg.count(palette.DARK_ATTACKED_SQUARE) == 9
    assert "Row 3 has no free square. Back to row 2" in words_of(bytes(ferz.explain(4)))


def test_a_strip_of_reasoning_has_every_step():
    words = words_of(bytes(ferz.explain(LEVEL)))
    assert all(step.sentence in words for step in ferz.narrate(LEVEL))


def test_a_long_strip_is_cut_and_has_pages_as_a_pdf():
    explanation = ferz.explain(8, all=True, format="pdf")
    pages = pages_of(bytes(explanation))
    assert explanation.is_cut
    assert len(pages) > 1
    assert " ".join(pages).count("Step ") == 240
    assert pages[-1].endswith(explanation.ending)


def test_a_strip_in_tex_keeps_to_a_page():
    explanation = ferz.explain(8, format="tex")
    assert explanation.is_cut
    assert bytes(explanation).count(b"Step ") == 9


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("show 8 --queen d5 --attacks", "h 8"),
        ("solve 200", "200 x 200 board"),
        ("list 6", "4 solutions"),
        ("sample 8 --count 2", "N = 8"),
        ("count 6 --by-square", "N = 6"),
        ("compare 4..5", "backtrack"),
        ("explain 4 --tree", "4 queens by backtracking"),
    ],
)
def test_any_picture_can_be_a_pdf(command, words):
    output_of(*command.split(), "-o", "picture.pdf")
    [page] = pages_of(Path("picture.pdf").read_bytes())
    assert words.replace(" ", "") in page.replace(" ", "")  # a reader of PDF only guesses where the spaces are


def test_a_sheet_and_its_answers_are_one_pdf():
    ferz.write_puzzles(8, "quiz.pdf", count=14, seed=1)
    assert [path.name for path in Path().glob("quiz*")] == ["quiz.pdf"]
    pages = pages_of(Path("quiz.pdf").read_bytes())
    assert [page.split()[0] for page in pages] == ["8"] * 3 + ["Answers"] * 3
    assert not any("--seed" in page for page in pages[:3])


@pytest.mark.parametrize("title", ["(a) \\ é <b>", "皇后 \udcff\x00\n"])
def test_any_title_makes_a_sound_pdf(title):
    [page] = pages_of(bytes(ferz.draw(4, title=title, format="pdf")))
    assert not title.startswith("(") or page.endswith(title)


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "tex"])
def test_a_picture_with_no_file_has_the_bytes_of_one(format):
    path = Path(f"picture.{format}")
    assert ferz.draw([1, 3, 0, 2], path, attacks=True) is None
    assert bytes(ferz.draw([1, 3, 0, 2], attacks=True, format=format)) == path.read_bytes()
    for tree in False, True:
        ferz.explain(4, path, tree=tree)
        assert bytes(ferz.explain(4, tree=tree, format=format)) == path.read_bytes()


def test_a_page_stays_inside_its_frame():
    page = ferz.explain(LEVEL, format="html", name='"></iframe>')
    frame = ElementTree.fromstring(page._repr_mimebundle_()["text/html"].replace("\n", "&#10;"))
    assert frame.get("srcdoc").encode() == bytes(page)


def test_a_verdict_draws_its_board_and_its_faults_but_is_the_same_value():
    verdict = ferz.check([0, 1, 3, 2])
    assert "a4 and b3 attack each other" in words_of(verdict._repr_svg_())
    assert palette.RED in verdict._repr_svg_()
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    assert not any(name.startswith("_") for name in asdict(verdict))
    assert ferz.check([1, 3, 0, 2]) == ferz.check([2, 0, 3, 1])
    assert ferz.check([1, 3, 0, 2])._repr_svg_() != ferz.check([2, 0, 3, 1])._repr_svg_()
    assert palette.RED in ferz.Placement.of([0, 1, 3, 2])._repr_svg_()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ferz.draw(4, format="gif"), "svg"),
        (lambda: ferz.draw(4, "board.png", format="svg"), "name chooses"),
        (lambda: ferz.explain(4, as_json=True), "needs a file"),
        (lambda: bytes(ferz.explain(4, "steps.svg")), "went to a file"),
        (lambda: ferz.explain(65), "up to N = 64"),
        (lambda: ferz.explain(LEVEL, format="html", steps=3), "leave out --steps"),
    ],
)
def test_what_cannot_be_drawn_is_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
