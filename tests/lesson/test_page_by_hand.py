"""Placing queens by hand on the web page."""

from itertools import combinations
from random import Random

import oracle
import pytest
from pages import NAUCK

import ferz
from ferz import Puzzle


def follow_hints(page):
    """Do as the hints say until the board is solved, and return how many queens were taken up."""
    hints = page.value("""(async () => {
        const hints = [];
        while (hints.length < 100 && !hints.at(-1)?.startsWith("Solved")) {
            one("#hint").click();
            while (one("#narration").ariaBusy === "true") await new Promise((done) => setTimeout(done));
            hints.push(one("#sentence").textContent);
            if (hints.at(-1).startsWith("Hint")) document.activeElement.click();
        }
        return hints;
    })()""")
    assert hints[-1].startswith("Solved")
    return sum("take up" in hint for hint in hints)


def peaceful_queens(n, number, rng):
    """So many queens at random, or as many as fit."""
    queens = []
    for square in rng.sample([(row, col) for row in range(n) for col in range(n)], n * n):
        if len(queens) < number and not oracle.attacking_pairs([*queens, square]):
            queens.append(square)
    return queens


def test_clues_that_clash_are_never_solved(page):
    page.explain(Puzzle(4, queens=["b4"], blocked=["b4"]), "mode=hand")
    for square in (2, 4), (3, 1), (4, 3):
        page.click_square(*square)
    assert len(page.queens()) == 4
    assert page.sentence() == "No solution: the given queen on row 1, column 2 stands on a blocked square."
    page.click("#hint")
    assert page.sentence().startswith("No solution")


def test_a_puzzle_with_no_solution_gives_no_advice(page):
    page.explain(Puzzle(4, queens=["a4", "c3"]), "mode=hand")
    assert "has no solution" in page.sentence()
    page.click("#hint")
    assert "No hint" in page.sentence()


def test_some_clicks_are_refused(page):
    page.explain(Puzzle(4, queens=["b4"], blocked=["d1"]), "mode=hand&queens=2-1_2-2_2-3")
    for square, words in ((1, 2), "given"), ((4, 4), "blocked"), ((3, 1), "takes 4 queens"):
        page.click_square(*square)
        assert words in page.sentence()
        assert page.text("#hand-queens") == "4 of 4"


def test_one_queen_is_singular(page):
    page.explain(1, "mode=hand", steps=0)
    page.click_square(1, 1)
    assert page.sentence().startswith("Solved: 1 queen,")
    assert "1 queens" not in page.value("document.body.innerText")


@pytest.mark.parametrize("puzzle", [Puzzle(6), NAUCK], ids=["empty", "puzzle"])
def test_verdicts_are_true_and_hints_lead_to_a_solution(page, puzzle):
    page.explain(puzzle)
    rng = Random(1)
    clues = puzzle.queens | puzzle.blocked
    squares = [(row, col) for row in range(puzzle.n) for col in range(puzzle.n) if (row, col) not in clues]
    for placed in (rng.sample(squares, number) for number in (1, 1, 1, 1, 2, 2, 2, 3, 6)):
        page.place(placed)
        page.wait_for("one('#ways').textContent !== '…'")
        ways = [columns for columns in oracle.solutions(puzzle) if set(placed) <= set(enumerate(columns))]
        is_peaceful = not oracle.attacking_pairs([*puzzle.queens, *placed])
        assert page.text("#ways") == str(len(ways))
        assert ("can be completed" in page.sentence()) == bool(ways)
        assert ("can no longer be completed" in page.sentence()) == (is_peaceful and not ways)

        taken_up = follow_hints(page)
        assert oracle.solves(puzzle, [col for _, col in sorted(page.queens())])
        most_kept = max(len(set(placed) & set(enumerate(columns))) for columns in oracle.solutions(puzzle))
        assert taken_up == len(placed) - most_kept


@pytest.mark.parametrize("n", [12, 20, 30])
def test_the_verdicts_on_a_large_board_are_the_solvers(page, n):
    page.explain(n, steps=0)
    rng = Random(n)
    verdicts = set()
    for number in range(1, n, 2):
        placed = peaceful_queens(n, number, rng)
        page.place(placed)
        can_be_completed = ferz.solve(Puzzle(n, queens=placed)) is not None
        assert ("can be completed" if can_be_completed else "can no longer be completed") in page.think()
        verdicts.add(can_be_completed)
    assert verdicts == {True, False}


def test_a_board_that_is_nearly_done_keeps_all_its_queens(page):
    page.explain(20, steps=0)
    page.place(enumerate(col - 1 for col in [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 3, 1, 7, 9, 11, 13, 15, 17, 19]))
    assert page.think() == "1 queen to go. This position can be completed."
    page.click("#hint")
    assert page.think() == "Hint: put a queen on row 20, column 5."
    page.explain(12, steps=0)
    page.place(enumerate([0, 2, 4, 1]))
    assert page.think() == "No queen attacks another, but this position can no longer be completed."


def test_hints_on_a_large_board_take_up_as_few_queens_as_can_be(page):
    page.explain(20, steps=0)
    placed = peaceful_queens(20, 15, Random(2))
    page.place(placed)
    taken_up = follow_hints(page)
    assert taken_up > 0
    assert not any(ferz.solve(Puzzle(20, queens=kept)) for kept in combinations(placed, len(placed) - taken_up + 1))


def test_a_search_that_is_too_hard_leaves_the_page_free(page):
    page.explain(64, steps=0)
    rng = Random(1)
    page.place(enumerate(rng.sample(range(64), 64)))
    page.click("#hint")
    page.next_frame()
    assert page.sentence() == "Searching for a hint…"
    page.click("#undo")
    assert page.text("#hand-queens") == "63 of 64"


def test_every_change_can_be_undone_and_redone(page):
    def position():
        page.settle()
        return page.text("h1"), page.queens()

    page.explain(8, "mode=hand", afresh=True)
    positions = [position()]
    choose_6 = "(one('#size').value = 6, one('#size').dispatchEvent(new Event('change')))"
    for square in (1, 1), (2, 3), (1, 1), "clear", (4, 4), "size", (2, 2):
        if square == "size":
            page.value(choose_6)
        elif square == "clear":
            page.click("#clear")
        else:
            page.click_square(*square)
        positions.append(position())
    assert positions[-1] == ("6 queens by hand", [(1, 1)])
    for earlier in reversed(positions[:-1]):
        page.click("#undo")
        assert position() == earlier
    assert page.value("one('#undo').ariaDisabled") == "true"
    for later in positions[1:]:
        page.press("r")
        assert position() == later


@pytest.mark.parametrize("size", [(1280, 800), (1920, 1000)], ids=["laptop", "large"])
def test_the_board_is_the_largest_thing(page, size):
    page.explain(8, "mode=hand")
    areas = page.value("all('main > .panel').map((panel) => panel.offsetWidth * panel.offsetHeight)")
    side = page.box(".surface")["width"]
    assert side > 0.85 * size[1]
    assert side**2 > max(areas)


@pytest.mark.parametrize(
    "size", [(640, 400), (512, 384), (320, 568)], ids=["laptop at 200%", "projector at 200%", "phone"]
)
def test_the_focus_stays_on_the_screen(page):
    page.explain(8, "mode=hand", afresh=True)
    for keys in ["Tab"] * 10, ["Down"] * 7, ["Tab"] * 5, ["h", "Up"]:
        for key in keys:
            page.press(key)
            focus = page.box(":focus")
            assert focus["top"] > -1, key
            assert focus["top"] + min(focus["height"], 20) < page.value("innerHeight") + 1, key
