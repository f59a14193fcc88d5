# mypy: ignore-errors
"""Forward checking, tightest row first. `solve(8, {})` prints every solution, and returns their number."""


def look_ahead(row, col, options):
    left = {r: options[r] for r in options if r != row}
    for r in left:
        gap = abs(r - row)
        hit = [col - gap, col, col + gap]
        left[r] = [c for c in left[r] if c not in hit]  # cross out
        if not left[r]:
            break
    return left


def fill(queens, options):
    if not options:
        print(queens)  # solution
        return 1
    for row in options:
        if not options[row]:
            return 0  # dead end
    row = min(options, key=lambda r: len(options[r]))  # choose
    found = 0
    for col in options[row]:
        queens[row] = col  # place
        found += fill(queens, look_ahead(row, col, options))
        del queens[row]  # lift
    return found


def solve(n, queens, blocked=()):
    options = {}
    for r in range(n):
        if r not in queens:
            options[r] = [c for c in range(n) if (r, c) not in blocked]
    for row in sorted(queens):
        if all(options.values()):
            options = look_ahead(row, queens[row], options)
    return fill(queens, options)
