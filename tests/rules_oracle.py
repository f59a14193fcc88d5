"""The naive solver of other rules, and random boards for it. It shares nothing with ferz, nor with its groups."""

import random
from itertools import combinations, product
from typing import NamedTuple

from ferz import Puzzle

KINDS = "torus", "superqueens", "semiqueens", "regions"
LEVEL = ["AABBB", "AACBB", "DCCCB", "DDEEB", "DDEEE"]


class Board(NamedTuple):
    kind: str
    n: int
    regions: list | None = None
    queens: tuple = ()
    blocked: tuple = ()

    @property
    def puzzle(self):
        return Puzzle(self.n, rules=self.kind, regions=self.regions, queens=self.queens, blocked=self.blocked)

    def attack(self, one, other):
        down, across = other[0] - one[0], other[1] - one[1]
        if down == 0 or across == 0:
            return True
        if self.kind == "torus":
            return (down + across) % self.n == 0 or (down - across) % self.n == 0
        if self.kind == "superqueens":
            return abs(down) == abs(across) or abs(down * across) == 2
        if self.kind == "semiqueens":
            return down == -across
        return abs(down * across) == 1 or self.regions[one[0]][one[1]] == self.regions[other[0]][other[1]]

    def attacking_pairs(self, queens):
        return sum(self.attack(one, other) for one, other in combinations(queens, 2))

    def solves(self, columns):
        queens = list(enumerate(columns))
        keeps_the_clues = set(self.queens) <= set(queens) and not set(self.blocked) & set(queens)
        return len(queens) == self.n and keeps_the_clues and not self.attacking_pairs(queens)

    def solutions(self):
        """Every solution, in lexicographic order."""
        squares = [square for square in product(range(self.n), repeat=2) if square not in self.blocked]
        squares = [each for each in squares if all(q == each or not self.attack(q, each) for q in self.queens)]
        return list(self._completions((), squares))

    def _completions(self, columns, squares):
        if len(columns) == self.n:
            yield columns
        rows_left = self.n - len(columns)
        if self.regions and len({self.regions[row][col] for row, col in squares}) < rows_left:
            return
        for queen in squares:
            if queen[0] == len(columns):
                yield from self._completions((*columns, queen[1]), [s for s in squares if not self.attack(queen, s)])


def of_level(regions):
    return Board("regions", len(regions), regions)


def random_board(kind, seed, largest=8):
    rng = random.Random(f"{kind} {seed}")
    sizes = {"torus": [5, 7, 7, 11], "superqueens": [10, 10, 11], "semiqueens": [4, 5, 6], "regions": [5, 6, 7]}[kind]
    n = rng.choice(sizes) if rng.random() < 0.75 else rng.randint(1, largest - (kind == "semiqueens"))
    squares = list(product(range(n), repeat=2))
    density = rng.choice([0, 0, 0.03, 0.1, 0.3])
    queens = rng.sample(squares, min(n, rng.choice([0, 0, 1, 1, 1, 2] if n < 10 else [0, 1, 1, 1, 1, 1, 1, 2])))
    blocked = [square for square in squares if rng.random() < density]
    return Board(kind, n, _random_regions(n, rng) if kind == "regions" else None, tuple(queens), tuple(blocked))


def _random_regions(n, rng):
    """Patches around random squares, with some squares astray."""
    seeds = rng.sample(list(product(range(n), repeat=2)), n)

    def label(square):
        if square not in seeds and rng.random() < 0.1:
            return rng.randrange(n)
        return min(range(n), key=lambda at: abs(seeds[at][0] - square[0]) + abs(seeds[at][1] - square[1]))

    return [[label((row, col)) for col in range(n)] for row in range(n)]


def is_connected(regions, label):
    squares = {(row, col) for row, line in enumerate(regions) for col, each in enumerate(line) if each == label}
    reached = {min(squares)}
    for _ in squares:
        reached |= {(r, c) for r, c in squares if any(abs(r - row) + abs(c - col) == 1 for row, col in reached)}
    return reached == squares
