# mypy: ignore-errors
"""Backtracking. `solve(8, {})` prints every solution, and returns their number."""


def is_safe(row, col, queens, blocked):
    for r, c in queens.items():
        if c == col or abs(r - row) == abs(c - col):
            return False
    return (row, col) not in blocked


def solve(n, queens, blocked=(), row=0):
    if row == n:
        print(queens)  # solution
        return 1
    if row in queens:
        return solve(n, queens, blocked, row + 1)
    found = 0
    for col in range(n):
        if not is_safe(row, col, queens, blocked):
            continue  # reject
        queens[row] = col  # place
        found += solve(n, queens, blocked, row + 1)
        del queens[row]  # lift
    return found  # dead end, if no square was safe
