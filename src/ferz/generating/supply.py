"""The puzzles of one seed, in order, with no two alike.

They are drafted at random. When that stops giving new ones, a small board goes on to a census of the rest. A larger one
tries for longer, and then gives up.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ferz.board.checking import judge
from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.solution import Solution
from ferz.errors import WrongResultError
from ferz.generating.census import Census, has_a_census
from ferz.generating.dice import Dice
from ferz.generating.drafting import Drafter, is_of_kind
from ferz.generating.grid import Clues, Grid
from ferz.generating.reasoning import difficulty_of
from ferz.generating.rivals import Rivals
from ferz.generating.table import LARGEST_TABLE, Table
from ferz.solving import local
from ferz.solving.construction import UNSOLVABLE_SIZES
from ferz.watch import Watch

_LOCAL_SEEDS = 1 << 53  # as many as the dice can tell apart
_MISSES_BEFORE_A_CENSUS = 100  # a miss is a try that gives nothing new, and only those in a row count
MISSES_BEFORE_GIVING_UP = 1000

_Candidate = tuple[Clues | None, int]
"""Clues, unless the try came to nothing, and their solution."""


class Made(NamedTuple):
    puzzle: Puzzle
    solution: Solution
    difficulty: str


class Supply:
    """Iterate over it once. A `difficulty` of None takes any. Without a census, its end proves nothing."""

    def __init__(self, n: int, kind: str, difficulty: str | None, seed: int, watch: Watch) -> None:
        self._grid = Grid(n)
        self._kind = kind
        self._difficulty = difficulty
        self._dice = Dice(seed)
        self._watch = watch
        self._table = watch.wait_for(lambda: Table(self._grid)) if n <= LARGEST_TABLE else None
        self._rivals = Rivals(self._grid, self._table, watch)
        self._drafter = Drafter(self._grid, kind, difficulty, self._rivals, self._dice)
        self._least_images: set[Clues] = set()

    def __iter__(self) -> Iterator[Made]:
        if self._grid.n in UNSOLVABLE_SIZES:
            return
        if self._table and has_a_census(self._grid.n, self._kind, self._difficulty):
            yield from self._new_among(self._drafts(), _MISSES_BEFORE_A_CENSUS)
            everything = Census(self._grid, self._table, self._watch).puzzles(self._kind)
            yield from self._new_among(self._dice.shuffled(everything), most_misses=None)
        else:
            yield from self._new_among(self._drafts(), MISSES_BEFORE_GIVING_UP)

    def _new_among(self, candidates: Iterable[_Candidate], most_misses: int | None) -> Iterator[Made]:
        misses = 0
        for clues, solution in candidates:
            self._watch.tick()
            made = None if clues is None else self._if_wanted(clues, solution)
            if made:
                misses = 0
                yield made
            else:
                misses += 1
            if misses == most_misses:
                return

    def _drafts(self) -> Iterator[_Candidate]:
        return ((self._drafter.draft(solution), solution) for solution in self._random_solutions())

    def _if_wanted(self, clues: Clues, solution: int) -> Made | None:
        if not is_of_kind(self._kind, clues):
            return None
        difficulty = difficulty_of(self._grid, clues)
        if self._difficulty not in (None, difficulty):
            return None
        least_image = self._grid.least_image(clues)
        if least_image in self._least_images:
            return None
        self._least_images.add(least_image)
        self._check(clues, solution)
        return Made(self._grid.puzzle_of(clues), Solution(self._grid.columns_of(solution)), difficulty)

    def _check(self, clues: Clues, solution: int) -> None:
        grid = self._grid
        keeps_the_clues = not (clues.queens & ~solution or clues.blocked & solution)
        is_legal = judge(Position.of_columns(grid.columns_of(solution))).is_solution
        if not (keeps_the_clues and is_legal and self._rivals.has_one_solution(clues)):
            raise WrongResultError("a generated puzzle does not have the one solution it should; run `ferz selftest`")

    def _random_solutions(self) -> Iterator[int]:
        while True:
            if self._table:  # dealt like cards, so that the puzzles of one sheet seldom share an answer
                yield from self._dice.shuffled(self._table.solutions)
            else:
                yield self._searched_solution()

    def _searched_solution(self) -> int:
        search = local.local_search(Puzzle(self._grid.n), self._dice.below(_LOCAL_SEEDS), self._watch)
        while True:
            try:
                next(search)
            except StopIteration as ended:
                return self._grid.queens_of(ended.value or ())
            self._watch.tick()
