"""The puzzles of one seed, in order, with no two alike.

Each try takes a random solution and chooses clues for it. When that stops giving new puzzles, the rest of a small
board's are enumerated. A larger board tries for longer, and then gives up.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from ferz.board.checking import judge
from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.solution import Solution
from ferz.board.squares import Square
from ferz.errors import WrongResultError
from ferz.generating.clues import BLOCKED, BOTH, QUEENS, ClueChooser, is_of_kind, random_below, shuffled
from ferz.generating.difficulty import EASY, MEDIUM, difficulty_of
from ferz.generating.enumeration import PuzzleEnumerator, can_enumerate
from ferz.generating.uniqueness import MAX_TABLE_N, SolutionTable, UniquenessChecker
from ferz.notation.formats import format
from ferz.seeds import seeded
from ferz.solving.masks import BoardMasks, Clues
from ferz.solving.searches import local_search, take_turns
from ferz.solving.solver import UNSOLVABLE_SIZES
from ferz.watch import Watch

_LOCAL_SEEDS = 1 << 53  # as many as a random float can tell apart
_MISSES_BEFORE_ENUMERATING = 100  # a miss is a try that gives nothing new, and only those in a row count
MISSES_BEFORE_GIVING_UP = 1000

# What a puzzle costs, fitted to what `benchmarks/generate.py` prints.
_SECONDS_PER_SQUARE = 3e-5
_SECONDS_PER_SQUARE_TO_THIN_QUEENS = 2.5e-6
# Showing that scattered blocks leave one solution takes a search, whose cost grows by a factor with each row.
_GROWTH_PER_ROW = 1.5
_SIZE_THAT_TAKES_A_SECOND = {BLOCKED: 34, BOTH: 38}

_Candidate = tuple[Clues | None, int]
"""Clues, unless the try came to nothing, and their solution."""


@dataclass(frozen=True)
class GeneratedPuzzle:
    """A puzzle with one solution and no clue to spare. It prints as a board under a title, without its solution."""

    id: int
    """Its place among the puzzles of its seed, from 1."""
    puzzle: Puzzle
    solution: Solution
    difficulty: str
    seed: int

    @property
    def n(self) -> int:
        return self.puzzle.n

    @property
    def queens(self) -> frozenset[Square]:
        return self.puzzle.queens

    @property
    def blocked(self) -> frozenset[Square]:
        return self.puzzle.blocked

    @property
    def regions(self) -> tuple[tuple[str, ...], ...]:
        return self.puzzle.rules.regions

    @property
    def _title(self) -> str:
        return f"Puzzle {self.id} ({self.difficulty})"

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "n": self.n,
            **self.puzzle.rules.as_json(),
            "queens": [list(square) for square in sorted(self.queens)],
            "blocked": [list(square) for square in sorted(self.blocked)],
            "solution": list(self.solution),
            "difficulty": self.difficulty,
        }

    def __str__(self) -> str:
        board = format(self.puzzle, "grid") if self.regions else self.puzzle  # ferz cannot read a level's drawing back
        return f"{self._title}\n{board}"

    def _repr_svg_(self) -> str:
        return self.puzzle._repr_svg_()


class PuzzleGenerator:
    """An iterable of puzzles, for one use. A `difficulty` of None takes any.

    Its end proves that no more exist only if `can_enumerate` says so.
    """

    def __init__(self, n: int, kind: str, difficulty: str | None, seed: int, watch: Watch) -> None:
        self._masks = BoardMasks(n)
        self._kind = kind
        self._difficulty = difficulty
        self._seed = seed
        self._rng = seeded(seed)
        self._watch = watch
        self._table = watch.run_in_thread(lambda: SolutionTable(self._masks)) if n <= MAX_TABLE_N else None
        self._uniqueness = UniquenessChecker(self._masks, self._table, watch)
        self._chooser = ClueChooser(self._masks, kind, difficulty, self._uniqueness, self._rng)
        self._seen: set[Clues] = set()  # the canonical form of each puzzle so far

    def __iter__(self) -> Iterator[GeneratedPuzzle]:
        if self._masks.n in UNSOLVABLE_SIZES:
            return
        tries = ((self._chooser.choose(solution), solution) for solution in self._random_solutions())
        if self._table and can_enumerate(self._masks.n, self._kind, self._difficulty):
            yield from self._new_among(tries, _MISSES_BEFORE_ENUMERATING)
            every_puzzle = PuzzleEnumerator(self._masks, self._table, self._watch).puzzles(self._kind)
            yield from self._new_among(shuffled(every_puzzle, self._rng), max_misses=None)
        else:
            yield from self._new_among(tries, MISSES_BEFORE_GIVING_UP)

    def _random_solutions(self) -> Iterator[int]:
        while True:
            if self._table:  # each comes once before any comes again, so that a sheet's puzzles seldom share an answer
                yield from shuffled(self._table.solutions, self._rng)
            else:
                search = local_search(Puzzle(self._masks.n), random_below(_LOCAL_SEEDS, self._rng), self._watch)
                yield self._masks.queens_of(take_turns(repeat(search), self._watch) or ())

    def _new_among(self, candidates: Iterable[_Candidate], max_misses: int | None) -> Iterator[GeneratedPuzzle]:
        misses = 0
        for clues, solution in candidates:
            self._watch.tick()
            generated = None if clues is None else self._accept(clues, solution)
            if generated:
                misses = 0
                yield generated
            else:
                misses += 1
            if misses == max_misses:
                return

    def _accept(self, clues: Clues, solution: int) -> GeneratedPuzzle | None:
        """The next puzzle, if these clues are new, and of the kind and difficulty that are wanted."""
        if not is_of_kind(self._kind, clues):
            return None
        difficulty = difficulty_of(self._masks, clues)
        if self._difficulty not in (None, difficulty):
            return None
        canonical = self._masks.canonical(clues)
        if canonical in self._seen:
            return None
        self._seen.add(canonical)

        puzzle = self._masks.puzzle_of(clues)
        columns = self._masks.columns_of(solution)
        if not (judge(Position.of_columns(columns), puzzle) and self._uniqueness.has_one_solution(clues)):
            raise WrongResultError("a generated puzzle does not have the one solution it should; run `ferz selftest`")
        answer = Solution(columns)._solving(puzzle)
        return GeneratedPuzzle(len(self._seen), puzzle, answer, difficulty, self._seed)


def estimated_seconds(n: int, count: int, kind: str, difficulty: str | None) -> float:
    """Roughly how long so many puzzles take to make."""
    if can_enumerate(n, kind, difficulty):
        return 0  # whatever the count, the puzzles run out within minutes
    if difficulty in (EASY, MEDIUM):
        return count * _SECONDS_PER_SQUARE * n**2
    if kind == QUEENS:
        return count * _SECONDS_PER_SQUARE_TO_THIN_QUEENS * n**2
    searching = _GROWTH_PER_ROW ** (n - _SIZE_THAT_TAKES_A_SECOND[kind])
    return count * (_SECONDS_PER_SQUARE * n**2 + searching)
