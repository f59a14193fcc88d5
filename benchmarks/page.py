"""How soon the web page's own search gives a verdict and a hint on random positions, in headless Chromium.

Every position up to N = 20 must get a true verdict, and 95% of those at N = 30 must get one within two seconds.
"""

import argparse
import statistics
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import ferz

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
import browsers
import oracle

TARGET_SECONDS = 2
GIVE_UP_SECONDS = 20

# It starts an action, and gives the seconds until the page has stopped searching.
TIMED = """new Promise((done) => {{
    const start = performance.now();
    const seconds = () => (performance.now() - start) / 1000;
    const isBusy = () => document.body.ariaBusy || one("#narration").ariaBusy === "true";
    const poll = () => (isBusy() && seconds() < {limit} ? setTimeout(poll, 2) : done(seconds()));
    {action}
}})"""


def random_position(n: int, rng: Random) -> list[tuple[int, int]]:
    """From 1 to `n` queens that do not attack each other, or as many as fit."""
    wanted = rng.randint(1, n)
    queens: list[tuple[int, int]] = []
    for square in rng.sample([(row, col) for row in range(n) for col in range(n)], n * n):
        if len(queens) < wanted and not any(oracle.attacking_pairs([queen, square]) for queen in queens):
            queens.append(square)
    return queens


def measure(tab: browsers.Tab, n: int, positions: int) -> None:
    rng = Random(n)
    seconds: dict[str, list[float]] = {"verdict": [], "hint": []}
    for number in range(positions):
        queens = random_position(n, rng)
        fields = f"position={number}&mode=hand&queens=" + "_".join(f"{row + 1}-{col + 1}" for row, col in queens)
        go = f"addEventListener('hashchange', poll, {{once: true}}); location.hash = {fields!r};"
        seconds["verdict"].append(tab.value(TIMED.format(limit=GIVE_UP_SECONDS, action=go)))
        sentence = tab.text("#sentence")
        seconds["hint"].append(tab.value(TIMED.format(limit=GIVE_UP_SECONDS, action="one('#hint').click(); poll();")))
        is_hopeless = ferz.solve(ferz.Puzzle(n, queens=queens)) is None
        if not sentence.startswith("Searching") and ("no longer" in sentence) != is_hopeless:
            sys.exit(f"a wrong verdict on {queens}: {sentence}")
    for what, times in seconds.items():
        in_time = sum(time <= TARGET_SECONDS for time in times) / positions
        spread = f"median {statistics.median(times):.3f} s, slowest {max(times):.2f} s"
        print(f"N = {n}, {what}: {in_time:.1%} within {TARGET_SECONDS} s; {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("sizes", type=int, nargs="*", default=[20, 30])
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, browsers.chromium(Path(folder)) as browser:
        tab = browsers.Tab(browser)
        for n in arguments.sizes:
            page = Path(folder, f"{n}.html")
            ferz.explain(n, page, steps=0)
            tab.open(page.as_uri())
            measure(tab, n, arguments.positions)


if __name__ == "__main__":
    main()
