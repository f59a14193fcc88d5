"""Counting under other rules, against bitmask backtrackers in C; and a collection of levels, against CP-SAT."""

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import timing

import ferz

BOARDS = ("torus", 19, "1, aim 5"), ("superqueens", 17, "1, aim 4"), ("semiqueens", 15, "50, aim 500")


def seconds_to_print(expected: str, command: list[object]) -> float:
    finished = timing.run(command)
    assert finished.output == expected, command
    return finished.seconds


def against_c(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "rules")
        subprocess.run(["cc", "-O3", "-march=native", Path(__file__).with_suffix(".c"), "-o", program], check=True)
        for rules, n, target in BOARDS:
            ours = [*timing.FERZ, "count", n, "--rules", rules, "--threads", 1]
            timed = partial(seconds_to_print, timing.run(ours).output)
            title = f"{rules} at N = {n}: C / ferz"
            timing.compare(title, partial(timed, [program, rules, n]), partial(timed, ours), rounds, target)


def count_by_cp_sat(regions: list[str]) -> int:
    from ortools.sat.python import cp_model

    class Tally(cp_model.CpSolverSolutionCallback):
        solutions = 0

        def on_solution_callback(self) -> None:
            self.solutions += 1

    n = len(regions)
    model = cp_model.CpModel()
    queens = {square: model.new_bool_var("") for square in product(range(n), range(n))}
    for line in range(n):
        model.add_exactly_one(queens[line, col] for col in range(n))
        model.add_exactly_one(queens[row, line] for row in range(n))
    for label in sorted(set("".join(regions))):
        model.add_exactly_one(queen for (row, col), queen in queens.items() if regions[row][col] == label)
    for row, col in product(range(n - 1), range(n - 1)):
        model.add_at_most_one(queens[row + down, col + across] for down in (0, 1) for across in (0, 1))
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    tally = Tally()
    solver.solve(model, tally)
    return tally.solutions


def against_cp_sat(path: Path, rounds: int) -> None:
    levels = [json.loads(line) for line in path.read_text().splitlines()]

    def theirs() -> float:
        started = time.perf_counter()
        with ProcessPoolExecutor() as pool:
            counts = list(pool.map(count_by_cp_sat, [level["regions"] for level in levels]))
        assert counts == [level["solutions"] for level in levels]
        return time.perf_counter() - started

    expected = "".join(f"{level['id']}: {level['solutions']}\n" for level in levels)
    ours = partial(seconds_to_print, expected, [*timing.FERZ, "count", "--each", path])
    timing.compare(f"{len(levels)} levels: CP-SAT / ferz", theirs, ours, rounds, "10, aim 100")

    unique = [ferz.Puzzle(len(each["regions"]), regions=each["regions"]) for each in levels if each["solutions"] == 1]
    kinds = Counter(
        kind for level in unique for kind in {step.kind for step in ferz.trace(level) if step.event == "deduce"}
    )
    timing.report(
        f"of {len(unique)} with one solution", f"{kinds['guess']} have a guess, {kinds['trial']} a trial", "5%"
    )


def generating() -> None:
    for (n, count), difficulty in product([(9, 10), (12, 3), (15, 2)], ["easy", "medium", "hard"]):
        options = "--rules", "regions", "--count", count, "--difficulty", difficulty, "--seed", 1
        timing.report(
            f"generating N = {n}, {difficulty}", f"{timing.ferz('generate', n, *options).seconds / count:.2f} s each"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=Path, help="JSON Lines with each level's id, regions and solutions")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    against_c(arguments.rounds)
    if arguments.levels:
        against_cp_sat(arguments.levels, arguments.rounds)
    generating()
