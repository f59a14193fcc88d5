"""Playing levels and packs on the web page."""

import re

import pytest
from pages import PROJECTOR

import ferz
from ferz import Puzzle

LEVEL = Puzzle(6, regions=["AABBBB", "AABBBB", "CABBDB", "CCCEDF", "CEEEDF", "CCCDDD"])
PHONE = 375, 667


def crosses(page):
    return sorted(page.queens("pencil"))


@pytest.mark.parametrize("size", [PHONE])
@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_taps_and_drags(page, pointer):
    page.explain(LEVEL, afresh=True)
    for crossed, queens in ([(0, 0)], []), ([], [(0, 0)]), ([], []), ([(0, 0)], []), ([], [(0, 0)]):
        page.click_square(1, 1, pointer)
        page.wait_for(f"all('#overlay .pencil').length === {len(crossed)} && all('.piece').length === {len(queens)}")
        assert (crosses(page), page.queens()) == (crossed, queens)
    page.drag(page.centre_of_square(6, 1), page.centre_of_square(1, 1), pointer=pointer)
    assert (crosses(page), page.queens()) == ([(row, 0) for row in range(1, 6)], [(0, 0)])
    page.drag(*(page.centre_of_square(row, 1) for row in (6, 5, 6)), pointer=pointer)
    assert (crosses(page), page.queens()) == ([(1, 0), (2, 0), (3, 0)], [(0, 0)])
    assert page.value("scrollY") == 0
    page.click_square(3, 3, pointer)
    page.wait_for("all('#overlay .pencil').length === 4")
    page.press("u", "u", "u")
    assert (crosses(page), page.queens()) == ([], [(0, 0)])


@pytest.mark.parametrize(
    ("puzzle", "queens", "words"),
    [
        (LEVEL, [(0, 2), (2, 5)], "share a region"),
        (LEVEL, [(0, 1), (1, 2)], "touch at a corner"),
        (LEVEL, [(0, 0), (5, 5)], "4 queens to go."),
        (Puzzle(7, rules="torus"), [(0, 6), (1, 0)], "share a diagonal"),
        (Puzzle(10, rules="superqueens"), [(0, 0), (1, 2)], "are a knight's move apart"),
        (Puzzle(5, rules="semiqueens"), [(0, 0), (1, 1)], "can be completed"),
        (Puzzle(20, rules="torus"), [], "has no solution"),
    ],
)
def test_a_clash_shows_at_once_under_any_rules(page, puzzle, queens, words):
    page.explain(puzzle)
    page.place(queens)
    assert words in page.think()
    assert len(page.queens("trouble")) == (2 if page.sentence().startswith("The queen") else 0)


@pytest.mark.parametrize("rules", ["torus", "superqueens", "semiqueens"])
def test_the_ways_to_finish_are_ferzs_count(page, rules):
    page.explain(Puzzle(11, rules=rules))
    for queens in [(0, 1), (3, 7)], [(5, 5), (0, 0)], [(0, 0), (1, 3), (2, 6)]:
        page.place(queens)
        page.wait_for("one('#ways').textContent !== '…'")
        assert page.text("#ways") == f"{ferz.count(Puzzle(11, rules=rules, queens=queens)):,}"


def test_hints_give_the_reasoners_steps_in_words_and_then_their_squares(page):
    page.explain(LEVEL, afresh=True)
    told = []
    while not page.think().startswith("Solved"):
        page.press("h")
        assert not re.search(r"row \d, column \d", page.think())
        assert page.queens("hinted") == []
        page.press("h")
        told.append(page.think())
        taps = 2 if "its queen goes" in told[-1] else 1
        for row, col in (
            page.value("all('.hinted').map((box) => [box.y, box.x].map((at) => at.baseVal.value | 0))") * taps
        ):
            page.click_square(row + 1, col + 1)
    assert told == [step.sentence for step in ferz.narrate(LEVEL) if not step.is_solution]
    assert sorted(page.queens()) == list(enumerate(ferz.solve(LEVEL)))


def test_a_hint_names_a_mistake_first_and_the_verdict_gives_nothing_away(page):
    page.explain(LEVEL, "queens=1-1&crosses=2-4")
    assert page.think() == "5 queens to go."
    assert not page.value("one('#ways').checkVisibility()")
    page.press("h")
    assert page.think() == "Hint: take up the queen on row 1, column 1."
    page.press("Enter", "h")
    assert page.think() == "Hint: row 2, column 4 should have no cross."


@pytest.mark.parametrize("rules", ["regions", "classic"])
def test_a_pack_remembers_what_is_solved(page, tmp_path, rules):
    pack = tmp_path / "pack.html"
    ferz.write_puzzles(7, pack, rules=rules, count=3, seed=5)
    first, *_ = ferz.generate(7, rules=rules, count=3, seed=5)
    page.open_at(pack.as_uri())
    assert page.text("#solved") == "0 of 3"
    page.place(enumerate(first.solution))
    assert page.think().startswith("Solved")
    page.click("#next-level")
    assert "puzzle 2" in page.text("h1")
    page.open_at(pack.as_uri())
    assert (page.text("#solved"), page.value("one('#size').value")) == ("1 of 3", "2")
    assert ["✓" in label for label in page.texts("#size option")] == [True, False, False]


@pytest.mark.parametrize("size", [PHONE, PROJECTOR], ids=["phone", "projector"])
def test_a_level_is_in_view_and_axe_finds_no_fault(page):
    page.explain(LEVEL, "queens=1-1_2-2&crosses=4-4")
    assert page.out_of_view(".frame, #narration, #hint, #undo, #redo, #clear") == []
    assert page.value("all('[data-label]').map((square) => square.dataset.label)") == list("ABCDEF")
    assert page.axe_faults() == []
