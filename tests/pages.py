"""Driving the web page in Chromium and Firefox. Under CI a missing browser fails a test, and elsewhere skips it."""

from itertools import count

import browsers
import pytest
from support import ROOT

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

    def think(self):
        """Wait for the page's search, and give its sentence."""
        self.wait_for("one('#narration').ariaBusy !== 'true'")
        return self.sentence()

    def place(self, queens):
        self.go("mode=hand&queens=" + "_".join(f"{row + 1}-{col + 1}" for row, col in queens))

    def axe_faults(self):
        if not AXE.exists():
            browsers.skip_or_fail_without("axe-core, which `npm ci` installs")
        if self.value("typeof axe") == "undefined":
            self.run(AXE.read_text("utf-8"))
        faults = self.value("axe.run({resultTypes: ['violations']}).then(({violations}) => violations)")
        return [(fault["id"], [node["target"] for node in fault["nodes"]]) for fault in faults]

    def step(self):
        return int(self.text("#step").split()[0].replace(",", ""))

    def queens(self, kind="piece"):
        squares = self.value(f"all('#overlay .{kind}').map((queen) => [queen.y.baseVal.value, queen.x.baseVal.value])")
        return [tuple(square) for square in squares]

    def centre_of_square(self, row, col):
        return self.centre(f'#squares [aria-label^="row {row}, column {col}:"]')

    def click_square(self, row, col, pointer="mouse"):
        self.drag(self.centre_of_square(row, col), pointer=pointer)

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
