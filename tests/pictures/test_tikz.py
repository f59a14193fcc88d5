"""Pictures as TeX. The tests that compile it are skipped without LaTeX."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import oracle
import pytest
from PIL import Image
from support import output_of, refusal

import ferz
from ferz import InputError, Puzzle
from ferz.pictures.tikz import escape_tex

AWKWARD = 'a_b $5 & 10% #1 {x \\stop ~^^M <"é|ß"> -- 日本\n\x01\udcff.txt'


def has_tikz():
    return shutil.which("pdflatex") and subprocess.run(["kpsewhich", "tikz.sty"], capture_output=True).returncode == 0


needs_latex = pytest.mark.skipif(not has_tikz(), reason="needs pdflatex and TikZ")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm and pdftotext")


def compile_to_one_page(name):
    result = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=batchmode", name], capture_output=True)
    log = Path(name).with_suffix(".log").read_text("latin-1")
    assert result.returncode == 0, log[-2000:]
    assert "(1 page," in log
    assert "Overfull" not in log


def squares_with(motif, name):
    """For each board that has the motif, the (file, rank) of its squares."""
    lists = re.findall(rf"in \{{([^}}]*)\}}\s+\\pic\s+at\s+\\square\s+\{{{motif}\}}", Path(name).read_text("ascii"))
    return [{(int(file), int(rank)) for file, rank in re.findall(r"(\d+),(\d+)", each)} for each in lists]


def test_a_board_is_a_list_of_squares():
    output_of("solve", 4, "--queen", "b4", "--block", "d1", "-o", "board.tex")
    assert squares_with("given queen", "board.tex") == [{(2, 4)}]
    assert squares_with("queen", "board.tex") == [{(4, 3), (1, 2), (3, 1)}]
    assert squares_with("blocked", "board.tex") == [{(4, 1)}]


def test_a_sheet_has_every_solution():
    output_of("list", 6, "-o", "sheet.TEX")
    due = [{(col + 1, 6 - row) for row, col in enumerate(columns)} for columns in oracle.solutions(Puzzle(6))]
    assert squares_with("queen", "sheet.TEX") == due


def test_a_list_with_a_checkpoint_is_never_a_picture():
    assert "needs a text file" in refusal("list", 6, "-o", "list.tex", "--checkpoint", "ledger")


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("50%_a&b#{$}", r"50\%\_a\&b\#\{\$\}"),
        ("\\input x", r"\textbackslash{}input x"),
        ("Erdo\u030bs\nNaïve", r"Erd\H{o}s Na\"{i}ve"),
        ("日本\x00", "???"),
        ("x" * 5000, "x" * 300 + "..."),
    ],
)
def test_text_stays_text(text, due):
    assert escape_tex(text) == due


def test_what_latex_has_no_room_for_is_refused():
    Path("big.tex").write_text("old")
    assert "LaTeX has room for" in refusal("list", 10, "--limit", 200, "-o", "big.tex")
    with pytest.raises(InputError, match="LaTeX has room for"):
        ferz.draw(ferz.solve(100), "big.tex", attacks=True)
    assert Path("big.tex").read_text() == "old"


@needs_latex
@pytest.mark.parametrize(
    "line",
    [
        "solve 1",
        "solve 100000000",
        "solve 200 --queen a1 --block c9",
        "sample 6 --count 2 --seed 1",
        "count 6 --by-square --queen b4",
        "generate 6 --seed 1",
        "generate 6 --seed 1 --rules regions --count 2",
        "explain 6 --all --queen b4 --steps 60 --tree",
        pytest.param("list 8", marks=pytest.mark.slow),
        pytest.param("show big.txt --attacks", marks=pytest.mark.slow),
    ],
)
def test_it_compiles_on_its_own(line):
    ferz.write_solution(55, "big.txt")  # nearly the most that is not refused
    output_of(*line.split(), "-o", "picture.tex")
    compile_to_one_page("picture.tex")


@needs_latex
@needs_poppler
def test_a_paper_can_input_two_and_go_on():
    ferz.draw(4, "one.tex", title=AWKWARD)
    ferz.draw([0, 1], "two.tex")
    body = r"\input{one}\par\resizebox{3cm}{!}{\input{two}} Afterwards"
    Path("paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{body}\end{{document}}"
    )
    compile_to_one_page("paper.tex")
    text = subprocess.run(["pdftotext", "paper.pdf", "-"], capture_output=True, encoding="utf-8").stdout
    assert "10% #1 {x \\stop" in text
    assert "Afterwards" in text


@needs_latex
@needs_poppler
@pytest.mark.parametrize("n", [5, 10])
def test_it_shows_what_the_png_does(n):
    board = ferz.Placement.of(ferz.solve(n)).with_squares(queens=["e1"], blocked=["b1"])
    for name in "board.tex", "board.png":
        ferz.draw(board, name, given=["e1"])
    compile_to_one_page("board.tex")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-r", "288", "board.pdf", "page"], check=True)
    page = Image.open("page.png")
    within_margins = page.crop((4, 4, page.width - 12, page.height - 12))
    ours, theirs = (each.convert("L").resize((40, 40)) for each in (Image.open("board.png"), within_margins))
    assert np.abs(np.asarray(ours, int) - np.asarray(theirs, int)).max() < 35  # light and dark squares are 47 apart
