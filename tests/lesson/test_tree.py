"""The search tree, as a picture and for Graphviz."""

import re
import shutil
import subprocess
from io import BytesIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import oracle
import pytest
from hypothesis import given, settings
from PIL import Image
from support import ROOT, Notes, output_of, puzzles, refusal, run

import ferz
from ferz import InputError, Puzzle
from ferz.lesson.tree import build_tree
from ferz.lesson.tree_picture import layout
from ferz.pictures import palette
from ferz.watch import Watch

WITH_A_TREE = ["backtrack", "forward", "fewest"]


def shapes_by_path(name):
    """Each node of a .dot file, as the squares on the way to it, and its shape."""
    text = Path(name).read_text("utf-8")
    nodes = {node: rest for node, *rest in re.findall(r'(n\d+) \[label="([^"]*)", shape=(\w+)', text)}
    paths = {"n0": ()}
    for parent, child in re.findall(r"(n\d+) -> (n\d+)", text):
        row, col = nodes[child][0].split(",")
        paths[child] = (*paths[parent], (int(row) - 1, int(col) - 1))
    assert len(set(paths.values())) == len(nodes)
    return {paths[node]: shape for node, (_, shape) in nodes.items()}


def naive_tree(n, path=()):
    row = len(path)
    free = [(row, col) for col in range(n) if not any(oracle.attack(queen, (row, col)) for queen in path)]
    tree = {path: "doublecircle" if row == n else "circle" if free else "square"}
    for square in free:
        tree |= naive_tree(n, (*path, square))
    return tree


def texts_of(name):
    return [text.text for text in ElementTree.parse(name).findall(".//{*}text")]


@pytest.mark.parametrize("n", [1, 3, 4, 8])
def test_the_tree_of_backtracking_has_every_safe_start(n):
    output_of("explain", n, "--all", "--tree", "-o", "tree.dot")
    assert shapes_by_path("tree.dot") == naive_tree(n)


@pytest.mark.parametrize("strategy", WITH_A_TREE)
@settings(max_examples=40)
@given(puzzle=puzzles(largest=6))
def test_every_leaf_is_a_solution_or_a_dead_end(strategy, puzzle):
    ferz.explain(puzzle, "tree.dot", all=True, strategy=strategy, tree=True)
    shapes = shapes_by_path("tree.dot")
    leaves = shapes.keys() - {path[:-1] for path in shapes if path}
    assert {path for path in shapes if shapes[path] != "circle"} == leaves
    solved = [sorted([*path, *puzzle.queens]) for path in leaves if shapes[path] == "doublecircle"]
    assert sorted(solved) == [list(enumerate(columns)) for columns in oracle.solutions(puzzle)]


@pytest.mark.parametrize("strategy", WITH_A_TREE)
def test_the_layout_is_tidy(strategy):
    root = build_tree(ferz.narrate(7, all=True, strategy=strategy), "", 1000, Watch()).root
    positions = layout(root)
    assert min(spot.across for spot in positions.values()) == 0
    for one, later in combinations(root.walk(), 2):
        if positions[one].level == positions[later].level:
            assert positions[later].across >= positions[one].across + 1
    for node in root.walk():
        if node.children:
            assert (
                2 * positions[node].across == positions[node.children[0]].across + positions[node.children[-1]].across
            )


def test_the_picture_has_each_node_and_a_legend():
    output_of("explain", 4, "--all", "--tree", "-o", "tree.svg")
    due = naive_tree(4)
    texts = texts_of("tree.svg")
    labels = [f"{path[-1][0] + 1},{path[-1][1] + 1}" for path in due if path]
    assert sorted(text for text in texts if re.fullmatch(r"\d,\d", text)) == sorted(labels)
    assert {"dead end", "solution", "no. 1", "no. 2"} <= set(texts)
    squares = ElementTree.parse("tree.svg").findall(f"{{*}}rect[@fill='{palette.PALE_RED}']")
    in_the_legend = 1
    assert len(squares) == list(due.values()).count("square") + in_the_legend


@pytest.mark.parametrize("n", [4, 8])
def test_a_picture_has_the_shape_of_a_slide(n):
    ferz.explain(n, "tree.png", tree=True)
    with Image.open("tree.png") as png:
        assert png.width / png.height == pytest.approx(16 / 9, abs=0.05)


def test_a_puzzles_tree_names_its_clues():
    ferz.explain(Puzzle(6, queens=["b4"], blocked=["a1"]), "tree.svg", tree=True, strategy="fewest", name="mine")
    assert texts_of("tree.svg")[:2] == ["6 queens by fewest open squares first: mine", "Given: (3,2). Blocked: (6,1)."]


def test_a_large_tree_is_cut_and_says_so():
    heard = Notes()
    explanation = ferz.explain(30, "tree.svg", all=True, tree=True, progress=heard)
    texts = texts_of("tree.svg")
    assert explanation.is_cut
    assert explanation.ending in texts
    assert "not finished at the cut" in texts
    assert sum(bool(re.fullmatch(r"\d+,\d+", text)) for text in texts) == 160
    assert "cut at 160 queens" in heard.notes[0]


def test_a_cut_marks_the_nodes_that_the_search_had_not_left():
    assert "is cut at" not in run("explain", 4, "--steps", 11, "--tree", "-o", "tree.dot").stderr
    first = (0, 0)
    due = {(): "diamond", (first,): "diamond", (first, (1, 2)): "square", (first, (1, 3)): "diamond"}
    assert shapes_by_path("tree.dot") == due


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4 --tree", "drawn only as"),
        ("4 --tree -o tree.html", ".svg, .png, .pdf, .tex or .dot"),
        ("4 --tree --json -o tree.dot", "contradicts"),
        ("4 --tree --strategy min-conflicts -o tree.svg", "has no tree"),
        ("65 --tree -o tree.svg", "up to N = 64"),
    ],
)
def test_refusals(line, cause):
    assert cause in refusal("explain", *line.split())
    assert not list(Path().glob("tree*"))


def test_the_name_of_a_graph_alone_asks_for_the_tree():
    name = "tree.dot"
    output_of("explain", 4, "-o", name)
    output_of("explain", 4, "--tree", "-o", f"asked-{name}")
    assert Path(name).read_text() == Path(f"asked-{name}").read_text()


def test_an_open_file_has_no_name_to_choose_a_format():
    with pytest.raises(InputError, match="is drawn only as"):
        ferz.explain(4, BytesIO(), tree=True)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_it_and_a_name_stays_text():
    name = 'a"]; b \\N &amp; <é>\\'
    ferz.explain(4, "tree.dot", all=True, tree=True, name=name)
    result = subprocess.run(["dot", "-Tsvg", "tree.dot", "-o", "tree.svg"], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert texts_of("tree.svg")[0] == f"4 queens by backtracking: {name}"
    assert len(ElementTree.parse("tree.svg").findall(".//{*}g[@class='node']")) == len(naive_tree(4))


def test_the_manual_shows_a_tree_that_ferz_makes():
    ferz.explain(4, "made.svg", all=True, tree=True)
    assert Path("made.svg").read_text() == (ROOT / "docs" / "tree.svg").read_text()
