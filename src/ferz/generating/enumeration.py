"""Listing every puzzle of a small board, which is how ferz knows that no more exist.

A puzzle's clues must rule out the board's other solutions. A set of those is a mask, as in `SolutionTable`.
"""

from collections.abc import Iterator

from ferz.board.symmetry import is_least
from ferz.generating.clues import BLOCKED, BOTH, QUEENS, is_of_kind
from ferz.generating.difficulty import EASY
from ferz.generating.uniqueness import MAX_TABLE_N, SolutionTable
from ferz.solving.masks import BoardMasks, Clues, squares_in
from ferz.watch import Watch

# The last sizes whose puzzles can be listed in seconds.
_MAX_N = {QUEENS: MAX_TABLE_N, BLOCKED: 6, BOTH: 6}
_MAX_N_IF_EASY = 10


def can_enumerate(n: int, kind: str, difficulty: str | None) -> bool:
    """Whether all the puzzles of this size, kind and difficulty can be listed."""
    return n <= _MAX_N[kind] or (difficulty == EASY and n <= _MAX_N_IF_EASY)


class PuzzleEnumerator:
    """Lists the puzzles of a board that is small enough for a table of its solutions."""

    def __init__(self, masks: BoardMasks, table: SolutionTable, watch: Watch) -> None:
        self._masks = masks
        self._table = table
        self._with_queen_on = table.with_queen_on
        self._watch = watch

    def puzzles(self, kind: str) -> Iterator[tuple[Clues, int]]:
        """Each puzzle and its solution, at least once up to symmetry. Where they are too many, only the easy ones."""
        lists_all = self._masks.n <= _MAX_N[kind]
        for number, solution in enumerate(self._table.solutions):
            if not is_least(self._masks.columns_of(solution)):
                continue
            self._watch.tick()
            others = self._table.all_solutions ^ 1 << number
            puzzles = self._all_puzzles(solution, others, kind) if lists_all else self._easy_puzzles(solution, others)
            yield from ((clues, solution) for clues in puzzles if is_of_kind(kind, clues))

    def _all_puzzles(self, solution: int, others: int, kind: str) -> Iterator[Clues]:
        """Every set of clues that rules out all the `others`, and in which each clue alone rules out some of them."""
        ruled_out_by: dict[int, int] = {}
        if kind != BLOCKED:
            ruled_out_by |= {queen: others & ~self._with_queen_on[queen] for queen in squares_in(solution)}
        if kind != QUEENS:
            empty = self._masks.all_squares & ~solution
            ruled_out_by |= {block: self._with_queen_on[block] for block in squares_in(empty)}
        for squares in _minimal_covers(others, ruled_out_by, []):
            yield Clues(squares & solution, squares & ~solution)

    def _easy_puzzles(self, solution: int, others: int) -> Iterator[Clues]:
        """Undo forced moves in every order, from the full board.

        That meets every easy puzzle: a block that helps to force no queen would be spare.
        """
        # Each puzzle that is so many moves from the end, with those of the `others` that its blocks do not rule out.
        layer = {Clues(solution, 0): others}
        while layer:
            earlier_layer: dict[Clues, int] = {}
            for clues, unblocked in layer.items():
                let_in = {queen: self._keeping(clues.without(queen), unblocked) for queen in squares_in(clues.queens)}
                if all(let_in.values()):
                    yield clues
                for queen, without_her in let_in.items():
                    rest = clues.without(queen)
                    for blocks in self._blocks_that_force(queen, rest, without_her):
                        earlier = Clues(rest.queens, rest.blocked | blocks)
                        earlier_layer[earlier] = unblocked & ~self._table.with_queen_in(blocks)
            layer = earlier_layer

    def _blocks_that_force(self, queen: int, rest: Clues, others: int) -> Iterator[int]:
        """The other open squares of her row, and of her column, if each of them rules out one of the `others`."""
        alternatives = self._masks.open_squares(rest) & ~(1 << queen)
        for line in self._masks.row_and_column(queen):
            blocks = alternatives & line
            if all(self._with_queen_on[block] & others for block in squares_in(blocks)):
                yield blocks

    def _keeping(self, clues: Clues, solutions: int) -> int:
        """Those of the `solutions` that have the given queens."""
        for queen in squares_in(clues.queens):
            solutions &= self._with_queen_on[queen]
        return solutions


def _minimal_covers(others: int, ruled_out_by: dict[int, int], exclusive: list[int]) -> Iterator[int]:
    """The squares of each set of further clues that rules out the `others`, and leaves no clue spare.

    `exclusive` has, for each clue chosen so far, the solutions that it alone rules out.
    """
    if not others:
        yield 0
        return
    first_other = others & -others
    untried = dict(ruled_out_by)
    for square, ruled_out in ruled_out_by.items():
        if not ruled_out & first_other:
            continue
        del untried[square]  # so that no later branch finds the same set
        exclusive_left = [each & ~ruled_out for each in exclusive]
        if all(exclusive_left):
            for further in _minimal_covers(others & ~ruled_out, untried, [*exclusive_left, others & ruled_out]):
                yield 1 << square | further
