"""Watching a search on the web page: its story, its layout, its keys and its address."""

import re

import oracle
import pytest
from pages import BOXES, LAPTOPS, NAUCK, PHONES, PROJECTOR
from support import wait_until

import ferz
from ferz import Puzzle

# Watching


@pytest.mark.parametrize("strategy", ferz.STRATEGIES)
@pytest.mark.parametrize("puzzle", [Puzzle(6), NAUCK], ids=["empty", "puzzle"])
def test_every_step_is_the_narrators(page, puzzle, strategy):
    page.explain(puzzle, f"strategy={strategy}")
    steps = list(ferz.narrate(puzzle, strategy=strategy, steps=250))
    shown = page.value(f"""Array.from({{length: {len(steps)}}}, () => {{
        one("#forward").click();
        return {{
            texts: ["#sentence", "#tried", "#placed", "#dead-ends", "#depth"].map((id) => one(id).textContent),
            queens: all("#overlay .piece").map((queen) => [queen.y.baseVal.value, queen.x.baseVal.value]),
            comment: one("#code [aria-current] i").textContent,
            calls: all("#stack li").length,
            path: all("#tree .node.on-path text").map((label) => label.textContent),
        }};
    }})""")
    for step, seen in zip(steps, shown, strict=True):
        counters = step.tried, step.placed, step.dead_ends, step.depth
        assert seen["texts"] == [step.sentence, *(f"{counter:,}" for counter in counters)]
        assert seen["queens"] == [list(queen) for queen in step.queens]
        assert seen["comment"].startswith("# " + step.event.event.replace("_", " "))
        assert seen["calls"] == step.depth
        if strategy != "min-conflicts":
            placed = [f"{row + 1},{col + 1}" for row, col in step.queens if (row, col) not in puzzle.queens]
            assert seen["path"] == ["start", *placed]


def test_forward_checking_shades_only_what_it_has_crossed_out(page):
    page.explain(Puzzle(6), "strategy=forward")
    steps = list(ferz.narrate(6, strategy="forward"))
    shown = page.value(f"""Array.from({{length: {len(steps)}}}, () => {{
        one("#forward").click();
        return all("#squares button").map((square) => square.dataset.state);
    }})""")
    for step, states, before in zip(steps[1:], shown[1:], shown, strict=False):
        if step.event.event == "cross_out":
            row = slice(6 * step.event.row, 6 * step.event.row + 6)
            assert tuple(col for col, state in enumerate(states[row]) if state == "free") == step.event.left
            assert all(before[row][col] == "free" for col in step.event.crossed)


def test_the_tree_marks_its_leaves_and_a_click_goes_to_a_node(page):
    page.explain(8, "n=4&step=999", all=True)
    assert len(page.texts("#tree .node")) == 17
    assert page.texts("#tree .node:has([href='#cross']) text") == ["2,3", "3,2", "3,3", "2,2"]
    assert page.texts("#tree .node:has([href='#star']) text") == ["4,3", "4,2"]
    page.click("#tree .solution > rect")
    assert page.queens() == [(0, 1), (1, 3), (2, 0), (3, 2)]
    assert page.sentence() == "The fourth queen goes to column 3."


def test_a_tree_of_thousands_keeps_the_path_in_view_and_stays_still_under_a_click(page):
    page.explain(8, all=True)
    page.click("#overview")
    assert 9000 < page.step() < 9500
    assert len(page.texts("#tree .node")) < 150
    assert len(page.texts("#tree .node.on-path")) == len(page.queens()) + 1
    assert page.out_of_view("#tree .node.on-path:not(.current) text, #tree .current text") == []
    step = page.value("all('#tree .node.ahead')[3].dataset.step")
    node = f"#tree [data-step='{step}'] text"
    before = page.box(node)
    page.click(node)
    assert (page.step(), page.box(node)) == (int(step), before)


def test_local_search_has_a_chart_in_place_of_a_tree(page):
    page.explain(8, "strategy=min-conflicts")
    assert page.value("[one('#tree').checkVisibility(), one('#chart').checkVisibility()]") == [False, True]
    chart = page.box("#chart")
    page.drag((chart["x"] + chart["width"] / 5, chart["y"] + 40))
    assert page.step() > 8
    assert page.text("#pairs") == str(oracle.attacking_pairs(page.queens())) != "0"


def test_the_list_of_solutions_is_numbered_and_keeps_what_was_found(page):
    page.explain(8, all=True)
    line = page.box("#timeline")
    middle = line["y"] + line["height"] / 2
    page.drag((line["x"] + 6, middle), (line["x"] + 99, middle), (line["right"] + 9, middle))
    assert page.text("#placed") == "2,056"
    page.click("#solutions button:nth-child(2)")
    assert page.queens() == list(enumerate(oracle.solutions(Puzzle(8))[1]))
    assert page.texts("#solutions .found span") == [str(number) for number in range(1, 93)]


def test_a_mark_goes_to_the_step_that_shows_it(page):
    page.explain(8, "step=40")
    page.click("#tree .dead-end .icon")
    assert (page.step(), page.sentence()) == (24, "Row 6 has no free square.")
    page.explain(8, "n=6&step=9999", all=True)
    page.click("#tree .solution .icon")
    assert page.sentence().startswith("Solution ")
    ticks = "one('#overview .ticks')"  # their box would not do, since Firefox widens it by a stretched stroke
    foot = page.value(f"DOMPoint.fromPoint({ticks}.getPointAtLength(0)).matrixTransform({ticks}.getScreenCTM())")
    page.drag((foot["x"], foot["y"] - 2))
    assert page.sentence().startswith("Solution 1:")


def test_the_tree_goes_home_with_the_search(page):
    page.explain(8)
    page.press("End")
    assert page.value("one('#tree-view').scrollLeft") > 0
    page.press("Home")
    assert page.value("one('#tree-view').scrollLeft") == 0


@pytest.mark.parametrize("strategy", ["backtrack", "forward", "fewest"])
def test_the_recursive_call_is_lit_as_a_queen_is_placed(page, strategy):
    placed = next(step for step in ferz.narrate(8, strategy=strategy) if step.placed)
    page.explain(8, f"strategy={strategy}&step={placed.number}")
    assert page.texts("#code [aria-current] i") == ["# place", "# call"]


def test_the_story_says_why_it_goes_back_and_why_it_ends(page):
    page.explain(8, "step=40")
    assert page.sentence().startswith("Row 5 has run out of squares. Back to row 4")
    page.explain(3, "step=999")
    assert "since every square of row 1 leads to a dead end" in page.text("#ending")
    page.explain(Puzzle(4, blocked=["a3"]), "step=2")
    assert page.sentence() == "Row 2, column 1 is blocked."


def test_play_rests_on_a_solution(page):
    page.explain(8, "n=6&speed=9", all=True)
    waits = page.value("""(() => {
        const [timer, waits] = [setTimeout, []];
        let due;
        window.setTimeout = (call, wait) => {
            if (call.name !== "tick") return timer(call, wait);
            due = call;
            waits.push(wait);
        };
        one("#play").click();
        while (!one("#sentence").textContent.startsWith("Solution 1")) due();
        window.setTimeout = timer;
        one("#play").click();
        return waits;
    })()""")
    assert max(waits[:-1]) < 100
    assert waits[-1] > 1000


def test_the_totals_stand_side_by_side(page):
    page.explain(8)
    page.click("#compare")
    for strategy in ferz.STRATEGIES:
        *_, last = ferz.narrate(8, strategy=strategy)
        *totals, words = page.texts(f"#totals-of-{strategy} td")
        assert totals == [f"{total:,}" for total in (last.tried, last.placed, last.number)]
        assert words.startswith("It found 1 solution. It ")
    assert page.texts("#totals mark") == ["852", "41", "191"]
    assert page.out_of_view("#totals tbody, #totals-panel b") == []


def test_a_run_that_was_cut_has_no_totals(page):
    page.explain(8, "n=9&mode=compare", all=True)
    assert not re.search(r"\d", "".join(page.texts("#totals tbody tr:first-child")))
    assert "cut after 5,000 steps" in page.text("#totals-of-forward")
    assert "cannot list every solution" in page.text("#totals-of-min-conflicts")
    page.click("#watch")
    assert page.text("#step") == "0 of over 5,000"


def test_a_cut_trace_says_so_from_the_start(page):
    page.explain(8, "n=10", afresh=True, all=True)
    assert page.text("#cut") == "Cut after 5,000 steps; the search goes on."
    page.go("n=8")
    assert page.text("#cut") == ""


def test_the_legend_and_the_numbers_match_the_board(page):
    def legend():
        return page.value("all('#legend li').filter((item) => item.checkVisibility()).map((item) => item.textContent)")

    page.explain(NAUCK)
    assert {"given", "blocked"} <= set(legend())
    assert page.queens('piece[href="#given"]') == sorted(NAUCK.queens)
    assert page.texts("#row-numbers span") == page.texts("#column-numbers span") == list("12345678")
    assert not page.value("one('#size').checkVisibility()")
    page.explain(8)
    assert not {"given", "blocked"} & set(legend())


def test_an_attack_is_a_line_that_shows_on_the_largest_board(page):
    page.explain(64, "step=2", steps=2)
    width_in_squares = page.value("parseFloat(getComputedStyle(one('#overlay .attack')).strokeWidth)")
    assert width_in_squares * page.box("#overlay")["width"] / 64 > 1


def test_a_name_stays_text(page):
    name = "</script><b>$title & <!--"
    page.explain(NAUCK, name=name)
    assert page.text("h1") == page.value("document.title") == f"8 queens by backtracking: {name}"


# Layout


def parts_to_be_seen(view, size):
    """A selector. The view is "hand" or the name of a strategy."""
    parts = [".frame", "#narration", "select", ".modes button"]
    panels = ["#legend", "#counters"]
    if view == "hand":
        parts += ["#hint", "#undo", "#redo", "#clear"]
        panels += ["#rows"]
    else:
        parts += ["#back", "#play", "#forward", "#next-solution", "#timeline", "#speed"]
        panels += ["#code", "#code [aria-current]", "#solutions", "#chart" if view == "min-conflicts" else "#tree-view"]
    return ", ".join(parts + panels if size in LAPTOPS else parts)


@pytest.mark.parametrize("size", LAPTOPS + PHONES, ids="{0[0]}x{0[1]}".format)
def test_everything_is_in_view_and_nothing_moves(page, size):
    page.explain(8)
    for view in *ferz.STRATEGIES, "hand":
        page.go("n=10&mode=hand" if view == "hand" else f"n=10&strategy={view}")
        parts = parts_to_be_seen(view, size)
        boxes = page.value(BOXES)
        for key in ("h", "Enter", "Down", "Enter") if view == "hand" else ("Right", "End", "Left"):
            page.press(key)
            assert page.value(BOXES) == boxes
            assert page.out_of_view(parts) == []
            assert not page.overflows("#narration"), page.sentence()
        page.press("Space")  # the button that plays takes a longer word
        assert page.value(BOXES) == boxes
        assert page.value("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
        assert page.box(".surface")["width"] > (0.54 * size[1] if size in LAPTOPS else 0.7 * min(size))
        if size in LAPTOPS:
            assert page.value("document.documentElement.scrollHeight") == size[1]
            assert page.value("one('#tree-view').scrollHeight <= one('#tree-view').clientHeight")


@pytest.mark.parametrize("size", [*LAPTOPS, PROJECTOR], ids="{0[0]}x{0[1]}".format)
def test_all_of_the_code_and_the_keys_show_without_scrolling(page, size):
    page.explain(8)
    for strategy in ferz.STRATEGIES:
        page.go(f"strategy={strategy}")
        assert not page.overflows("#code"), strategy
        assert not page.overflows("#keys"), strategy


@pytest.mark.parametrize("size", [PHONES[0], PHONES[2], PROJECTOR, LAPTOPS[1]], ids="{0[0]}x{0[1]}".format)
def test_no_text_is_cut_or_tiny(page, size):
    views = [f"strategy={strategy}&step=99999" for strategy in ferz.STRATEGIES]
    page.explain(30, strategy="fewest")
    for fields in *views, "mode=compare", "mode=hand&queens=1-1_2-2":
        page.go(fields)
        boxes = (
            "h1, #narration, #narration p, #player, #counters div, #code span:not(.blank), #keys, #totals :is(th, td)"
        )
        assert (
            page.value(f"""all({boxes!r}).filter((box) => box.scrollWidth > box.clientWidth + 1
            || box.scrollHeight > box.clientHeight + 2).map((box) => box.textContent)""")
            == []
        ), fields
        assert page.value("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
        assert (
            page.value("""all("body *").filter((part) => part.checkVisibility()
            && [...part.childNodes].some((node) => node.data?.trim())
            && parseFloat(getComputedStyle(part).fontSize) < 12).map((part) => part.textContent)""")
            == []
        )


# Keys


@pytest.mark.parametrize("control", ["#forward", "#watch", "#timeline", "#speed", "#tree-view", "#code"])
def test_the_keys_work_after_a_click(page, control):
    page.explain(8)
    page.click(control)
    page.press("Home", "Right", "Right", "Right", "Left")
    assert page.step() == 2
    page.click(control)
    page.press("Space")
    assert page.text("#play") == "Pause"


def test_the_keys_work_after_a_menu_is_used(page):
    page.explain(8)
    page.click("label:has(#size) span")
    page.press("Right", "Right")
    assert (page.text("h1"), page.step()) == ("8 queens by backtracking", 2)


def test_a_whole_lesson_by_keyboard_alone(page):
    page.explain(8, afresh=True)
    page.tab_to("#strategy")
    page.press("Down")
    page.tab_to("#size")
    page.press("Home")
    page.wait_for("one('h1').textContent === '4 queens by forward checking'")
    page.tab_to("#forward")
    page.press("Space", "Enter")
    assert page.step() == 2
    page.tab_to("#tree-view")
    page.press("Down", "Down", "Up")
    assert page.text("#tree .current text") == "2,3"
    page.press(*"++++", "Space")
    page.wait_for("one('#ending').textContent.startsWith('Found 1 solution') && one('#play').textContent === 'Play'")
    page.press("Home")
    page.tab_to("#solutions button")
    page.press("Enter")
    assert page.sentence() == "Solution 1: 2 4 1 3"

    page.explain(8, "n=4", afresh=True)
    page.tab_to("#by-hand")
    page.press("Enter", "Right", "Enter", "Down", "Right", "Right", "Space", "h", "Enter", "h", "Enter")
    assert page.sentence() == "Solved: 4 queens, and none attacks another."
    page.press("u")
    assert page.sentence().startswith("1 queen to go.")
    page.tab_to("#clear")
    page.press("Enter")
    assert page.queens() == []


@pytest.mark.parametrize("size", [LAPTOPS[0], PHONES[0]], ids=["laptop", "phone"])
def test_axe_finds_no_fault(page, size):
    page.explain(NAUCK, all=True)
    searches = "step=0", "strategy=fewest&step=60", "strategy=min-conflicts&step=9"
    for fields in *searches, "mode=hand&queens=1-1", "mode=compare":
        page.go(fields)
        assert page.axe_faults() == []


# The address


def test_a_reload_comes_back_to_the_same_state(page):
    def state():
        return page.value("[one('main').innerText, one('#overlay').innerHTML, one('#speed').value, document.title]")

    page.explain(8, "strategy=fewest&n=6", all=True)
    page.press("n", "n", "Home", "Right", "Right", "+")
    watching = state()
    page.click("#by-hand")
    page.click_square(2, 3)
    page.click_square(6, 1)
    by_hand = state()
    wait_until(lambda: page.value("location.hash").endswith("queens=2-3_6-1"))
    page.open_at(page.value("location.href"))
    assert state() == by_hand
    page.click("#watch")
    page.next_frame()
    assert state() == watching


def test_a_typed_address_wins_over_a_write_that_was_waiting(page):
    page.explain(8)
    page.value("""new Promise((done) => {
        addEventListener("hashchange", () => done(), {once: true});
        location.hash = "n=5&step=7";
        history.replaceState(null, "", "#n=8&step=1");
    })""")
    page.settle()
    assert (page.text("h1"), page.step()) == ("5 queens by backtracking", 7)


def test_a_bad_hash_does_no_harm(page):
    page.explain(NAUCK)
    for fields in "%", "n=5&strategy=constructor&step=-1", "step=1e9&seen=NaN&speed=99&mode=<b>", "n=&&==&step=2.5":
        page.go(fields)
        assert (page.text("h1"), page.step()) == ("8 queens by backtracking", 0)
    page.go("step=999999")
    assert page.text("#ending").startswith("Found 1 solution")
    page.go("mode=hand&queens=0-1_9-9_4-4_8-1_x_1-2_1-2")  # off the board, given, blocked, and twice
    assert page.queens() == [*sorted(NAUCK.queens), (0, 1)]
