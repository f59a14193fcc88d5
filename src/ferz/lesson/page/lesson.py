"""All that a page holds. script/lesson.js describes the same from the other side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.lesson.events import Manner


class Search(NamedTuple):
    """A strategy, as the page shows it."""

    name: str
    title: str
    manner: Manner
    code: Sequence[str]
    line_of: Mapping[str, int]

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "title": self.title,
            "code": self.code,
            "lineOf": self.line_of,
            "isLocal": self.manner.is_local,
            "isCallARow": self.manner.is_call_a_row,
        }


class Exercise(NamedTuple):
    """A puzzle, with its searches to watch and the solutions that hints lead to."""

    puzzle: Puzzle
    setting: Sequence[str]
    clash: str | None
    solutions: Sequence[Sequence[int]]
    has_every_solution: bool
    traces: Mapping[str, str]  # packed, by the name of the strategy

    def as_json(self) -> dict[str, object]:
        return {
            "n": self.puzzle.n,
            "given": sorted(self.puzzle.queens),
            "blocked": sorted(self.puzzle.blocked),
            "setting": self.setting,
            "clash": self.clash,
            "solutions": self.solutions,
            "hasEverySolution": self.has_every_solution,
            "traces": self.traces,
        }


class Lesson(NamedTuple):
    """The page opens on the board of size `n`, with the search `first`."""

    name: str | None
    n: int
    first: Search
    seed: int
    searches: Sequence[Search]
    exercises: Sequence[Exercise]

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "n": self.n,
            "strategy": self.first.name,
            "seed": self.seed,
            "strategies": [search.as_json() for search in self.searches],
            "puzzles": [exercise.as_json() for exercise in self.exercises],
        }
