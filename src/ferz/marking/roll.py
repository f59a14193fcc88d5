"""The solutions that a list holds, in 16 bytes each."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import compress, islice
from typing import TYPE_CHECKING, NamedTuple

from ferz.board.placement import Placement
from ferz.board.solution import Solution
from ferz.board.symmetry import images

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_KEY_BYTES = 16
_NO_KEY = bytes(_KEY_BYTES)  # holds the place of a placement that is not a solution
_LOOKED_UP_AT_ONCE = 64  # few, because on a large board each may take long to find


class Duplicate(NamedTuple):
    """Placement `number`, from 1, is the same solution as the earlier one numbered `repeats`."""

    number: int
    repeats: int


class Roll:
    """A digest for each placement, in order. With `unique`, a solution and its turns and mirror images share one."""

    def __init__(self, *, unique: bool) -> None:
        self._unique = unique
        self._keys = bytearray()

    def add(self, solution: Placement) -> None:
        self._add_columns(_column_of_each_row(solution))

    def add_many(self, solutions: "NDArray[np.int32]") -> None:
        """Each row of the array is the columns of a solution."""
        for columns in solutions.tolist():
            self._add_columns(columns)

    def _add_columns(self, columns: Sequence[int]) -> None:
        self._keys += _key(min(images(columns)) if self._unique else columns)

    def skip(self) -> None:
        self._keys += _NO_KEY

    def duplicates(self, most_named: int) -> tuple[int, tuple[Duplicate, ...]]:
        """How many solutions repeat an earlier one, and the first few. Sorting takes far less memory than a set."""
        import numpy as np

        words = np.frombuffer(self._keys, np.uint64).reshape(-1, 2)  # a row for each key
        order = np.lexsort((words[:, 1], words[:, 0]))  # stable, so equal keys stay in the order they came in
        in_order = words[order]
        equals_previous = (in_order[1:] == in_order[:-1]).all(axis=1)
        is_solution = in_order[1:].any(axis=1)
        is_repeat = equals_previous & is_solution

        later = order[1:][is_repeat]
        earlier = order[:-1][is_repeat]
        first = [Duplicate(int(later[at]) + 1, int(earlier[at]) + 1) for at in later.argsort()[:most_named]]
        return len(later), tuple(first)

    def lacking(self, solutions: Iterable[Solution]) -> Iterator[Solution]:
        """Those of the `solutions` that are not here. With `unique`, each must be the least of its class."""
        import numpy as np

        key_type = f"S{_KEY_BYTES}"
        held = np.sort(np.frombuffer(self._keys, key_type))
        rest = iter(solutions)
        while some := list(islice(rest, _LOOKED_UP_AT_ONCE)):
            keys = np.array([_key(solution) for solution in some], key_type)
            is_lacking = held.searchsorted(keys, "left") == held.searchsorted(keys, "right")
            yield from compress(some, is_lacking)


def _column_of_each_row(solution: Placement) -> Sequence[int]:
    if solution.rows == range(solution.n):
        return solution.columns
    columns = array("i", [0]) * solution.n
    for row, col in solution.queens:
        columns[row] = col
    return columns


def _key(columns: Sequence[int]) -> bytes:
    return blake2b(array("i", columns), digest_size=_KEY_BYTES).digest()
