"""Chance that a seed repeats on every machine."""

from collections.abc import Iterable
from typing import TypeVar

from ferz.seeds import seeded

T = TypeVar("T")


class Dice:
    """Python promises that `random()` keeps its sequence from version to version, and `shuffle` and the rest do not."""

    def __init__(self, seed: int) -> None:
        self._fraction = seeded(seed).random

    def below(self, bound: int) -> int:
        return int(self._fraction() * bound)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._fraction())
