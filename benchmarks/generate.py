"""Generating puzzles: a thousand at N = 10, a few at N = 20, and the cost that ferz foresees on larger boards."""

from itertools import product

from timing import ferz, report

from ferz.generating.puzzle_stream import estimated_seconds

KINDS = "queens", "blocked", "both"
DIFFICULTIES = "any", "easy", "medium", "hard"
LARGE_ORDERS = [
    (63, 50, "queens", "easy"),
    (63, 500, "queens", "hard"),
    (63, 50, "blocked", "medium"),
    (30, 20, "blocked", "hard"),
    (40, 3, "blocked", "hard"),
    (40, 10, "both", "hard"),
]


def measure(n: int, count: int, kind: str, difficulty: str, target: str = "") -> None:
    level = [] if difficulty == "any" else ["--difficulty", difficulty]
    done = ferz("generate", n, "--count", count, "--clues", kind, *level, "--seed", 1, "--json")
    made = len(done.output.splitlines())
    report(f"N = {n}, {kind}, {difficulty}", f"{made:,} in {done.seconds:.2f} s, {done.megabytes:.0f} MB", target)


if __name__ == "__main__":
    ferz("generate", 13)  # a checkout compiles its kernels once
    for kind, difficulty in product(KINDS, DIFFICULTIES):
        measure(10, 1000, kind, difficulty, "< 10 s")
    for kind, difficulty in product(KINDS, DIFFICULTIES):
        measure(20, 10, kind, difficulty)
    for order in LARGE_ORDERS:
        measure(*order, f"near the {estimated_seconds(*order):.1f} s foreseen")
