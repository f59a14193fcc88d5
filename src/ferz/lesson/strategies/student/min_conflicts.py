# mypy: ignore-errors
"""Min-conflicts. `solve(8, {})` returns a solution or None. After `random.seed(3)`, it runs as `--seed 3` does."""

import random


def attackers(row, col, queens):
    count = 0
    for r, c in queens.items():
        if r != row and abs(c - col) in (0, abs(r - row)):
            count += 1
    return count


def repair(queens, options):
    moves_left = 10 * len(queens)
    while True:
        bad = [r for r in options if attackers(r, queens[r], queens)]  # inspect
        if not bad or moves_left == 0:
            return not bad
        row = random.choice(bad)
        cost = {c: attackers(row, c, queens) for c in options[row]}  # weigh
        best = [c for c in cost if cost[c] == min(cost.values())]
        queens[row] = random.choice(best)  # move
        moves_left -= 1


def solve(n, given, blocked=()):
    options = {}
    for r in range(n):
        if r not in given:
            options[r] = [c for c in range(n) if (r, c) not in blocked]
    if all(options.values()):
        for _ in range(10):
            queens = dict(given)  # start
            for row in options:
                queens[row] = random.choice(options[row])  # place
            if repair(queens, options):
                return queens  # solution
    return None  # give up
