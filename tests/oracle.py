"""The naive solver that everything is compared with. It shares nothing with ferz."""

from functools import cache
from itertools import combinations, product

# OEIS A000170 and A002562, from N = 1
TOTALS = dict(enumerate([1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512], 1))
TOTALS |= {17: 95815104, 18: 666090624, 19: 4968057848}
UNIQUE = dict(enumerate([1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955], 1))


def attack(one, other):
    return one[0] == other[0] or one[1] == other[1] or abs(one[0] - other[0]) == abs(one[1] - other[1])


def attacking_pairs(queens):
    return sum(attack(one, other) for one, other in combinations(queens, 2))


@cache
def solutions(puzzle):
    """Every solution, in lexicographic order."""
    boards = [()]
    squares = list(product(range(puzzle.n), repeat=2))
    for row in range(puzzle.n):
        given = {col for given_row, col in puzzle.queens if given_row == row}
        columns = [col for col in range(puzzle.n) if given <= {col} and (row, col) not in puzzle.blocked]
        columns = [col for col in columns if all(q == (row, col) or not attack(q, (row, col)) for q in puzzle.queens)]
        attackers = {col: {square for square in squares if attack(square, (row, col))} for col in columns}
        boards = [(*board, col) for board in boards for col in columns if attackers[col].isdisjoint(enumerate(board))]
    return boards


def solves(puzzle, columns):
    n, queens = puzzle.n, set(enumerate(columns))
    lines = {col for _, col in queens}, {r + c for r, c in queens}, {r - c for r, c in queens}
    legal = sorted(columns) == list(range(n)) and all(len(each) == n for each in lines)
    return legal and puzzle.queens <= queens and not puzzle.blocked & queens


def least_of_its_class(columns):
    n = len(columns)
    turned = columns = list(columns)
    for _ in range(4):
        turned = [n - 1 - turned.index(col) for col in range(n)]
        if turned < columns or turned[::-1] < columns:
            return False
    return True
