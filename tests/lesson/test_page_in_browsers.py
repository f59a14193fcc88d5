"""The web page in Chromium and in Firefox. Under CI a missing browser fails these tests, and elsewhere skips them."""

import re
from functools import cache
from itertools import count
from random import Random

import browsers
import oracle
import pytest
from support import ROOT, wait_until

import ferz
from ferz import Puzzle

BROWSERS = "chromium", pytest.param("firefox", marks=pytest.mark.slow)
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
NAUCK = Puzzle(8, queens=["b4", "d5"], blocked=["a1"])
LAPTOPS = [(1280, 590), (1366, 640), (1920, 1080)]
PROJECTOR = (1024, 768)
PHONES = [(320, 568), (390, 664), (640, 360), (844, 340), (960, 540)]
BOXES = (
    "all('main > *, #controls > *, input, select, #solutions, #narration').map((one) => one.getBoundingClientRect())"
)
SETTLED = """new Promise(function whenDrawn(done) {
    if (document.body.hasAttribute("aria-busy")) setTimeout(whenDrawn, 1, done);
    else requestAnimationFrame(() => setTimeout(done));
})"""


class Page(browsers.Tab):
    def __init__(self, browser, written):
        super().__init__(browser)
        self.written = written
        self.file = None
        self.hash_numbers = count()

    def explain(self, puzzle, fields="", *, afresh=False, **options):
        """Show a puzzle's page. Its hash holds its whole state, so a page that is open already is not loaded again."""
        file = self.written(puzzle, **options)
        if afresh or file != self.file:
            self.open_at(f"{file}#{fields}")
        else:
            self.value("(document.activeElement.blur(), scrollTo(0, 0))")
            self.go(fields)

    def open_at(self, address):
        self.file, _, _ = address.partition("#")
        self.open(address)
        self.settle()

    def settle(self):
        self.value(SETTLED)

    def go(self, fields):
        """Type a new hash."""
        unlike_any_before = f"{fields}&typed={next(self.hash_numbers)}"
        self.value(f"""new Promise((done) => {{
            addEventListener("hashchange", () => done(), {{once: true}});
            location.hash = {unlike_any_before!r};
        }}).then(() => {SETTLED})""")

    def sentence(self):
        return self.text("#sentence")

    def step(self):
        return int(self.text("#step").split()[0].replace(",", ""))

    def queens(self, kind="piece"):
        squares = self.value(f"all('#overlay .{kind}').map((queen) => [queen.y.baseVal.value, queen.x.baseVal.value])")
        return [tuple(square) for square in squares]

    def click_square(self, row, col):
        self.click(f'#squares [aria-label^="row {row}, column {col}:"]')

    def tab_to(self, selector):
        for _ in range(20):
            self.press("Tab")
            if self.value(f"document.activeElement.matches({selector!r})"):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def overflows(self, selector):
        """Whether an element holds more than it shows. A pixel may be lost to rounding."""
        box = f"one({selector!r})"
        return self.value(f"{box}.scrollHeight > {box}.clientHeight + 1 || {box}.scrollWidth > {box}.clientWidth + 1")

    def out_of_view(self, selector):
        """Those of the elements that are hidden, cut off or covered."""
        return self.value(f"""all({selector!r}).filter((part) => {{
            if (!part.checkVisibility()) return true;
            const {{left, top, right, bottom, width, height}} = part.getBoundingClientRect();
            const {{clientWidth, clientHeight}} = document.documentElement;
            const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
            return left < 0 || top < 0 || right > clientWidth || bottom > clientHeight || !part.contains(onTop);
        }}).map((part) => part.id || part.className)""")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    @cache
    def address_of(puzzle, **options):
        path = tmp_path_factory.mktemp("page") / "walk.html"
        ferz.explain(puzzle, path, **options)
        return path.as_uri()

    return address_of


@pytest.fixture(scope="module", params=BROWSERS)
def tab(request, written, tmp_path_factory):
    with getattr(browsers, request.param)(tmp_path_factory.mktemp(request.param)) as browser:
        yield Page(browser, written)


@pytest.fixture
def size():
    return 1366, 640


@pytest.fixture
def page(tab, size):
    """The tab, at the test's `size`. Afterwards it checks that the page raised no error, and asked for no address."""
    tab.resize(*size)
    yield tab
    assert tab.errors_and_requests() == []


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
    page.click("#tree .solution rect")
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
        parts += ["#hint", "#undo", "#clear"]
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
    if not AXE.exists():
        browsers.skip_or_fail_without("axe-core, which `npm ci` installs")
    page.explain(NAUCK, all=True)
    page.run(AXE.read_text("utf-8"))
    for fields in "step=0", "strategy=fewest&step=60", "strategy=min-conflicts&step=9", "mode=hand&queens=1-1":
        page.go(fields)
        faults = page.value("axe.run({resultTypes: ['violations']}).then(({violations}) => violations)")
        assert [(fault["id"], [node["target"] for node in fault["nodes"]]) for fault in faults] == []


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


# By hand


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
        page.go("mode=hand&queens=" + "_".join(f"{row + 1}-{col + 1}" for row, col in placed))
        ways = [columns for columns in oracle.solutions(puzzle) if set(placed) <= set(enumerate(columns))]
        is_peaceful = not oracle.attacking_pairs([*puzzle.queens, *placed])
        assert page.text("#ways") == str(len(ways))
        assert ("can be completed" in page.sentence()) == bool(ways)
        assert ("can no longer be completed" in page.sentence()) == (is_peaceful and not ways)

        hints = page.value(f"""Array.from({{length: {2 * puzzle.n}}}, () => {{
            one("#hint").click();
            const hint = one("#sentence").textContent;
            if (hint.startsWith("Hint")) document.activeElement.click();
            return hint;
        }})""")
        assert hints[-1].startswith("Solved")
        assert oracle.solves(puzzle, [col for _, col in sorted(page.queens())])
        named = re.findall(r"take up the queen on row (\d), column (\d)", " ".join(hints))
        assert {(int(row) - 1, int(col) - 1) for row, col in named} <= (set() if ways else set(placed))


def test_a_big_board_admits_what_it_cannot_tell(page):
    page.explain(16, "mode=hand&queens=1-16", steps=0)
    assert "too big for this page to tell" in page.sentence()
    assert page.text("#ways") == "not known"
    page.click("#hint")
    assert "a solution that this page knows" in page.sentence()
