"""The attack rule in the forms that kernels need. Compiled code cannot call the one in `ferz.board`.

Rows are numbered downwards. So a rising diagonal (/) goes one column left with each row, and a falling one (\\) goes
one column right. Each kind is numbered from 0 to 2n - 2. In a mask of columns, bit `col` stands for column `col`.
"""

from ferz.kernels.registry import inlined


@inlined
def rising_diagonal(row: int, col: int) -> int:
    return row + col


@inlined
def falling_diagonal(n: int, row: int, col: int) -> int:
    return col - row + (n - 1)


@inlined
def step_left(columns: int) -> int:
    """Follow leftward diagonals from a mask of columns into the next row."""
    return columns >> 1


@inlined
def step_right(columns: int) -> int:
    """Follow rightward diagonals from a mask of columns into the next row."""
    return columns << 1
