"""How near `ferz estimate` comes on boards that are too large to count, and how often its intervals cover."""

import argparse
import json
import math
import statistics
from functools import cache

import timing
from annealing import annealed
from timing import report

import ferz
from ferz.board.published import TOTALS

# Zhang and Ma, Phys. Rev. E 79, 016703 (2009), as others quote them. They are estimates too.
QUOTED = {30: 3.3731e20, 40: 8.273e31, 50: 2.456e44, 100: 2.392e117}
TARGETS = {50: "within 2%", 100: "within 10%"}
# Simkin's bounds, as Nobel, Agrawal and Boyd give them in arXiv:2112.03336.
SIMKINS_CONSTANT = "1.94 to 1.9449"
MIN_RUNS = 30
ANNEALING_RUNS = {30: 500, 50: 600, 100: 300}
SWAPS_A_LEVEL_A_ROW = 8


@cache
def by_default(n: int) -> tuple[dict, float]:
    """What the command finds in its default time, and how long it takes."""
    run = timing.ferz("estimate", n, "--method", "monte-carlo", "--threads", 2, "--json")
    return json.loads(run.output), run.seconds


def ratio(log10: float, other_log10: float) -> str:
    return f"{10 ** (log10 - other_log10) - 1:+.1%}"


def accuracy() -> None:
    for n in *QUOTED, 1000:
        found, seconds = by_default(n)
        value, low, high = found["log10"].values()
        result = f"10^{value:.4f}, 95%: {ratio(low, value)} to {ratio(high, value)}"
        report(f"N = {n}, {found['runs']:,} runs in {seconds:.1f} s", result, TARGETS.get(n, ""))
        if n in QUOTED:
            report("  against the quoted estimate", ratio(value, math.log10(QUOTED[n])))


def annealing() -> None:
    for n, runs in ANNEALING_RUNS.items():
        log10, error = annealed(n, runs, SWAPS_A_LEVEL_A_ROW * n)
        found, _ = by_default(n)
        against = ratio(found["log10"]["value"], log10)
        report(f"N = {n}, against annealing", f"{against}; annealing has 10^{log10:.4f}, 95%: ±{2 * error:.1%}")


def asymptote() -> None:
    """The count is (N / e^constant)^N but for smaller terms, which mostly cancel between two sizes."""

    def shortfall(n: int) -> float:
        found, _ = by_default(n)
        return n * math.log(n) - found["log10"]["value"] * math.log(10)

    slope = (shortfall(1000) - shortfall(100)) / (1000 - 100)
    report("Simkin's constant, from N = 100 and 1,000", f"{slope:.4f}", SIMKINS_CONSTANT)


def coverage() -> None:
    """With the fewest runs that a time limit ever gives, where an interval is least sure to hold."""
    for n, seeds in (12, 400), (16, 400), (20, 300), (27, 300), (100, 100):
        found = [ferz.estimate(n, runs=MIN_RUNS, seed=seed, threads=2).count for seed in range(seeds)]
        mean = statistics.fmean(count.value for count in found)
        truth = TOTALS.get(n, mean)
        covered = sum(count.low <= truth <= count.high for count in found)
        against = f"their mean is off by {mean / truth - 1:+.2%}" if n in TOTALS else "of their own mean"
        report(f"coverage, N = {n}, {seeds} seeds", f"{covered / seeds:.1%}; {against}", "about 95%")


PARTS = {"accuracy": accuracy, "annealing": annealing, "asymptote": asymptote, "coverage": coverage}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    for name in [only] if only else PARTS:
        PARTS[name]()
