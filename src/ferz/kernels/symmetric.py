"""Keep one solution of each class: the one that comes first among its images under the eight symmetries."""

from ferz.kernels.arrays import Bytes, Bytes2D
from ferz.kernels.registry import entry, inlined

# A symmetry is a sum of some of these. 0 leaves the board as it is.
_MIRROR = 1
_UPSIDE_DOWN = 2
_TRANSPOSE = 4
_SYMMETRIES = 8


@inlined
def _image_comes_first(symmetry: int, solution: Bytes, transposed: Bytes) -> bool:
    """Whether a solution's image is lexicographically less than the solution."""
    source = transposed if symmetry & _TRANSPOSE else solution
    last = len(solution) - 1
    for row in range(len(solution)):
        source_row = last - row if symmetry & _UPSIDE_DOWN else row
        source_col: int = source[source_row]
        image_col = last - source_col if symmetry & _MIRROR else source_col
        own_col: int = solution[row]
        if image_col != own_col:
            return image_col < own_col
    return False


@inlined
def _is_canonical(solution: Bytes, transposed: Bytes) -> bool:
    """Whether no image of `solution` comes before it. `transposed` is scratch of the same length."""
    for row in range(len(solution)):
        transposed[solution[row]] = row
    for symmetry in range(1, _SYMMETRIES):  # noqa: SIM110 (Numba cannot compile a generator here)
        if _image_comes_first(symmetry, solution, transposed):
            return False
    return True


@entry
def _move_canonical_to_front(solutions: Bytes2D, scratch: Bytes) -> int:
    """Move the solutions that are the least of their class to the front, and return how many they are."""
    kept = 0
    for at in range(len(solutions)):
        solution = solutions[at]
        if _is_canonical(solution, scratch):
            for row in range(len(solution)):
                solutions[kept, row] = solution[row]
            kept += 1
    return kept


def keep_canonical(picks: bytes, n: int) -> bytes:
    """The solutions in `picks`, `n` bytes each, that are the least of their class."""
    solutions = Bytes2D.from_bytes(picks, len(picks) // n, n)
    kept = _move_canonical_to_front(solutions, Bytes(n))
    return solutions.items[: kept * n].tobytes()
