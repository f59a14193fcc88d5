"""The one kind of impossible board that defeats both backtracking and SAT: too many rows for their columns."""

from collections.abc import Sequence

from ferz.solving.bitmask import lowest_bit


def crowded_rows(open_picks: Sequence[int]) -> list[int]:
    """Some rows that have, between them, fewer open columns than they are many; or none, if each can have its own.

    Each row in turn is given a column, moving earlier rows aside as needed. If that fails, the rows that were asked
    to move are the crowded ones (Hall's theorem).
    """
    matching = _Matching(open_picks)
    for row in range(len(open_picks)):
        crowded = matching.add(row)
        if crowded:
            return sorted(crowded)
    return []


class _Matching:
    """Rows that each have a column of their own. A column is a single bit here, and several are a mask."""

    def __init__(self, open_picks: Sequence[int]) -> None:
        self._open_picks = open_picks
        self._row_of: dict[int, int] = {}
        self._column_of: dict[int, int] = {}
        self._taken = 0

    def add(self, newcomer: int) -> list[int]:
        """Find the row a column. If there is none to be had, return the rows that compete with it, and itself."""
        asked = [newcomer]  # it grows during the loop, which makes the search breadth-first
        wanted = 0
        wanted_by: dict[int, int] = {}
        for row in asked:
            vacant = self._open_picks[row] & ~self._taken
            if vacant:
                self._move(row, lowest_bit(vacant), wanted_by)
                return []
            newly_wanted = self._open_picks[row] & ~wanted
            wanted |= newly_wanted
            while newly_wanted:
                column = newly_wanted & -newly_wanted  # `lowest_bit`, without a call in the innermost loop
                newly_wanted ^= column
                wanted_by[column] = row
                asked.append(self._row_of[column])
        return asked

    def _move(self, row: int, column: int, wanted_by: dict[int, int]) -> None:
        """Move a row to a vacant column, the row that wanted its old one to that, and so on back to the newcomer."""
        self._taken |= column
        while True:
            vacated = self._column_of.get(row)
            self._column_of[row] = column
            self._row_of[column] = row
            if vacated is None:
                return
            column = vacated
            row = wanted_by[vacated]
