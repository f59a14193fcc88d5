"""Roughly how long puzzles take to make. The figures are fitted to what `benchmarks/generate.py` prints."""

from ferz.generating.census import has_a_census
from ferz.generating.drafting import BLOCKED, BOTH, QUEENS
from ferz.generating.reasoning import EASY, MEDIUM

_SECONDS_A_SQUARE = 3e-5
_SECONDS_A_SQUARE_TO_THIN_QUEENS = 2.5e-6

# Showing that scattered blocks leave one solution takes a search, whose cost grows by a factor with each row.
_GROWTH_A_ROW = 1.5
_SIZE_THAT_TAKES_A_SECOND = {BLOCKED: 34, BOTH: 38}


def seconds_for(n: int, count: int, kind: str, difficulty: str | None) -> float:
    if has_a_census(n, kind, difficulty):
        return 0  # whatever the count, the puzzles run out within minutes
    if difficulty in (EASY, MEDIUM):
        return count * _SECONDS_A_SQUARE * n**2
    if kind == QUEENS:
        return count * _SECONDS_A_SQUARE_TO_THIN_QUEENS * n**2
    searching = _GROWTH_A_ROW ** (n - _SIZE_THAT_TAKES_A_SECOND[kind])
    return count * (_SECONDS_A_SQUARE * n**2 + searching)
