"""CSPLib's puzzles and sparse boards against general solvers, and completing big boards. Start-up is left out."""

import argparse
import json
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from general_solvers import by_cadical, by_clingo, by_cp_sat
from timing import report

import ferz
from ferz import Puzzle

Case = tuple[str, Puzzle, bool]

PLANTED_SIZES = 50, 100, 150, 200, 300
DECOYS_A_ROW = 2, 3, 4, 5, 6, 8, 12  # 5 and 6 are the hardest
PLANTED_SEEDS = range(3)


def by_ferz(puzzle: Puzzle, seconds: float) -> bool | None:
    try:
        return ferz.solve(puzzle, timeout=seconds) is not None
    except ferz.GaveUpError:
        return None


def cases(folder: Path, family: str) -> Iterator[Case]:
    for name, due in json.loads((folder / "expected.json").read_text()).items():
        if name.startswith(family) and "solvable" in due:
            yield name, ferz.read(folder / name), due["solvable"]
        elif name.startswith(family):
            n, pairs = ferz.read(folder / name).n, re.findall(r"\[\d+, \d\]", (folder / name).read_text())
            for first, solvable in due["solvable_with_first"].items():
                with tempfile.NamedTemporaryFile("w") as cut:
                    print(f"n = {n}\ndiags = [{', '.join(pairs[: int(first)])}]", file=cut, flush=True)
                    yield f"{name} at {first}", ferz.read(cut.name), solvable


def planted(n: int, decoys: int, seed: int) -> Case:
    """A board on which each row has open its square of one random solution, and `decoys` others."""
    rng = random.Random(seed)
    blocked = set(product(range(n), repeat=2))
    for row, queen in enumerate(ferz.solve(n, random=True, seed=seed)):
        others = [col for col in range(n) if col != queen]
        blocked -= {(row, col) for col in [queen, *rng.sample(others, decoys)]}
    return f"seed {seed}", Puzzle(n, blocked=blocked), True


def race(title: str, solve: Callable[[Puzzle, float], bool | None], boards: list[Case], limit: float) -> None:
    times, unsettled = {}, 0
    for name, puzzle, solvable in boards:
        started = time.perf_counter()
        answer = solve(puzzle, limit)
        times[name], unsettled = min(limit, time.perf_counter() - started), unsettled + (answer is None)
        if answer not in (None, solvable):
            sys.exit(f"{title} is wrong about {name}")
    slowest = max(times, key=times.__getitem__)
    result = f"{sum(times.values()):.2f} s; {unsettled} of {len(boards)} unsettled"
    result += f"; slowest {slowest}, {times[slowest]:.2f} s"
    report(title, result)


def sparse_boards(limit: float) -> None:
    for n, decoys in product(PLANTED_SIZES, DECOYS_A_ROW):
        boards = [planted(n, decoys, seed) for seed in PLANTED_SEEDS]
        for name, solve in {"ferz": by_ferz, "CaDiCaL": by_cadical, "CP-SAT": by_cp_sat}.items():
            race(f"N = {n} with {decoys} decoys a row: {name}", solve, boards, limit)


def completions() -> None:
    for n, shares in (1000, (0.1, 0.5, 0.9, 0.93, 0.95, 0.97, 0.99)), (100_000, (0.01, 0.5)):
        for share in shares:
            times = []
            for seed in range(10):
                queens = list(enumerate(ferz.solve(n, random=True, seed=seed)))
                puzzle, started = (
                    Puzzle(n, queens=random.Random(seed).sample(queens, round(share * n))),
                    time.perf_counter(),
                )
                if not by_ferz(puzzle, 60):
                    sys.exit(f"N = {n} with {share:.0%} given, seed {seed}, was not completed")
                times.append(time.perf_counter() - started)
            report(f"N = {n:,} with {share:.0%} given", f"{max(times):.3f} s, the slowest of 10", "seconds")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--csplib", type=Path, help="a folder with asp/, diagonals/ and their expected.json")
    parser.add_argument(
        "--limit", type=float, default=20, help="seconds for each board; an unsettled one counts as that"
    )
    given = parser.parse_args()
    for method in "backtrack", "local":  # loads the kernels
        ferz.solve(8, method=method)
    by_ferz(planted(100, 3, seed=0)[1], given.limit)  # and that for sparse boards
    completions()
    sparse_boards(given.limit)
    if not given.csplib:
        print("Skipping CSPLib's puzzles: --csplib names their folder.")
    for family in ("asp", "diagonals") if given.csplib else ():
        boards = list(cases(given.csplib, family))
        for name, solve in {"ferz": by_ferz, "CaDiCaL": by_cadical, "clingo": by_clingo, "CP-SAT": by_cp_sat}.items():
            race(f"{family}: {name}", solve, boards, given.limit)
