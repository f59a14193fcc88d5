"""Making levels of regions.

A level starts as a random solution whose regions are just its queens' squares, with every other square left out. Then
the regions grow a square at a time, wherever the reasoner can still rule the new square out. So the level keeps its one
solution, needs no guess, and is no harder than the reasoner is allowed to be.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from ferz.board.borders import neighbours
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.rules import REGION, REGIONS, Regions, region_letters
from ferz.board.solution import Solution
from ferz.board.symmetry import images_of_a_square
from ferz.errors import WrongResultError
from ferz.generating.clues import random_below, shuffled
from ferz.generating.difficulty import DIFFICULTIES, HARDEST_STEP, difficulty_of
from ferz.generating.puzzle_stream import MISSES_BEFORE_GIVING_UP, GeneratedPuzzle
from ferz.seeds import seeded
from ferz.solving import walks
from ferz.solving.masks import BoardMasks, Clues, FullGroup, squares_in
from ferz.solving.reasoning import Kind, Reasoner
from ferz.watch import Watch

SIZES = range(5, 16)
_MAX_FRUITLESS_REGROWTHS = 8  # in a row. Some holes are due to regions far away
_MAX_REACH = 4  # squares from a hole
_GROWTH_PER_ROW = 1.6
_SIZE_THAT_TAKES_A_SECOND = 12


def levels(n: int, difficulty: str | None, seed: int, watch: Watch) -> Iterator[GeneratedPuzzle]:
    """The levels of one seed, in order, with no two alike. They end once many tries have given nothing new."""
    rng = seeded(seed)
    masks = BoardMasks(n, REGIONS)  # without its regions
    seen: set[tuple[int, ...]] = set()
    misses = 0
    while misses < MISSES_BEFORE_GIVING_UP:
        misses += 1
        aim = difficulty or DIFFICULTIES[random_below(len(DIFFICULTIES), rng)]
        columns = _random_solution(n, rng)
        hardest = HARDEST_STEP.get(aim, Kind.CROWDED)  # trials would make it many times slower
        grower = _Grower(masks, columns, hardest, rng, watch)
        if not grower.fill_the_board():
            continue
        level = Puzzle(n, regions=grower.as_regions())
        grade = difficulty_of(BoardMasks(n, level.rules), Clues(0, 0))
        shape = _canonical(level.rules.regions)
        if difficulty not in (None, grade) or shape in seen:
            continue
        if walks.count(Remainder(level), watch) != 1:
            raise WrongResultError("a generated level does not have the one solution it should; run `ferz selftest`")
        seen.add(shape)
        misses = 0
        yield GeneratedPuzzle(len(seen), level, Solution(columns)._solving(level), grade, seed)


def estimated_seconds(n: int) -> float:
    """Roughly how long a level takes."""
    return float(_GROWTH_PER_ROW ** (n - _SIZE_THAT_TAKES_A_SECOND))


def _random_solution(n: int, rng: Random) -> list[int]:
    while True:
        columns = shuffled(range(n), rng)
        if all(abs(one - other) > 1 for one, other in pairwise(columns)):
            return columns


def _canonical(regions: Regions) -> tuple[int, ...]:
    """The same for two levels just if one is the other, turned, mirrored or with other labels."""
    n = len(regions)
    shapes = []
    for squares in zip(*(images_of_a_square(n, divmod(square, n)) for square in range(n * n)), strict=True):
        number_of: dict[str, int] = {}
        shapes.append(tuple(number_of.setdefault(regions[row][col], len(number_of)) for row, col in squares))
    return min(shapes)


class _Grower:
    """The regions so far, as a mask for each queen."""

    def __init__(self, masks: BoardMasks, columns: list[int], hardest: Kind, rng: Random, watch: Watch) -> None:
        self._masks = masks
        self._hardest = hardest
        self._rng = rng
        self._watch = watch
        self._queens = masks.queens_of(columns)
        self._regions = [1 << queen for queen in squares_in(self._queens)]
        n = masks.n
        self._beside = [
            masks.mask_of_pairs((row, col) for row, col in neighbours(divmod(square, n)) if {row, col} <= set(range(n)))
            for square in range(n * n)
        ]

    @property
    def _holes(self) -> int:
        """The squares that are in no region."""
        return self._masks.all_squares & ~sum(self._regions)

    def fill_the_board(self) -> bool:
        """Return whether every square found a region."""
        self._grow(self._holes)
        fruitless = 0
        while (holes := self._holes) and fruitless < _MAX_FRUITLESS_REGROWTHS:
            self._regrow_around(1 << self._any_of(list(squares_in(holes))))
            fruitless = fruitless + 1 if self._holes.bit_count() == holes.bit_count() else 0
        return not holes

    def _grow(self, room: int) -> None:
        """Let random regions take random squares beside them. One that a region may not take now, it never may."""
        refused = [~room] * len(self._regions)
        growing = list(range(len(self._regions)))
        while growing:
            self._watch.tick()
            lone = [number for number in growing if self._regions[number].bit_count() == 1]
            number = self._any_of(lone or growing)  # a region of one square would give its queen away
            free = self._around(self._regions[number]) & self._holes & ~refused[number]
            if not free:
                growing.remove(number)
                continue
            square = 1 << self._any_of(list(squares_in(free)))
            self._regions[number] |= square
            if not self._is_ruled_out(square):
                self._regions[number] ^= square
                refused[number] |= square

    def _regrow_around(self, hole: int) -> None:
        """Clear the squares near a hole, which can only make the level easier. Undo it if more holes are left."""
        regions_before, holes_before = self._regions, self._holes
        near = hole
        for _ in range(1 + random_below(_MAX_REACH, self._rng)):
            near |= self._around(near)
        self._regions = [self._joined_to_its_queen(region & ~near | region & self._queens) for region in self._regions]
        self._grow(near | self._holes & ~holes_before)
        if self._holes.bit_count() > holes_before.bit_count():
            self._regions = regions_before

    def _joined_to_its_queen(self, region: int) -> int:
        joined = 0
        newly_joined = region & self._queens
        while newly_joined:
            joined |= newly_joined
            newly_joined = self._around(newly_joined) & region & ~joined
        return joined

    def _is_ruled_out(self, square: int) -> bool:
        """Once the new square is closed, the rest goes as it did before."""
        reasoner = self._reasoner()
        return reasoner.solve(self._hardest, until=lambda: not reasoner.open & square) is not None

    def _reasoner(self) -> Reasoner:
        attacked_from = list(self._masks.attacked_from)
        for region in self._regions:
            for square in squares_in(region):
                attacked_from[square] |= region ^ 1 << square
        regions = [FullGroup((REGION, number), region) for number, region in enumerate(self._regions)]
        return Reasoner([*regions, *self._masks.full_groups], attacked_from, sum(self._regions), queens=0)

    def _around(self, squares: int) -> int:
        around = 0
        for square in squares_in(squares):
            around |= self._beside[square]
        return around

    def _any_of(self, choices: list[int]) -> int:
        return choices[random_below(len(choices), self._rng)]

    def as_regions(self) -> list[list[str]]:
        """Lettered in reading order, since the order of the queens would give their rows away."""
        n = self._masks.n
        in_order = sorted(self._regions, key=lambda region: region & -region)
        letter_of = {
            square: letter
            for region, letter in zip(in_order, region_letters(n), strict=True)
            for square in squares_in(region)
        }
        return [[letter_of[row * n + col] for col in range(n)] for row in range(n)]
