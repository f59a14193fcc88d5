"""Every puzzle of a small board, which is how ferz knows that no more exist.

A puzzle's rivals are the board's other solutions. Sets of them are masks, as in `table.py`.
"""

from collections.abc import Iterator

from ferz.board.symmetry import is_least
from ferz.generating.drafting import BLOCKED, BOTH, QUEENS, is_of_kind
from ferz.generating.grid import Clues, Grid, squares_in
from ferz.generating.reasoning import EASY
from ferz.generating.table import LARGEST_TABLE, Table
from ferz.watch import Watch

# The last sizes whose puzzles can be listed in seconds.
_LARGEST = {QUEENS: LARGEST_TABLE, BLOCKED: 6, BOTH: 6}
_LARGEST_IF_EASY = 10


def has_a_census(n: int, kind: str, difficulty: str | None) -> bool:
    return n <= _LARGEST[kind] or (difficulty == EASY and n <= _LARGEST_IF_EASY)


class Census:
    def __init__(self, grid: Grid, table: Table, watch: Watch) -> None:
        self._grid = grid
        self._table = table
        self._using = table.using
        self._watch = watch

    def puzzles(self, kind: str) -> Iterator[tuple[Clues, int]]:
        """Each with its solution, and at least once up to symmetry. Where they are too many, only the easy ones."""
        lists_all = self._grid.n <= _LARGEST[kind]
        for number, solution in enumerate(self._table.solutions):
            if not is_least(self._grid.columns_of(solution)):
                continue
            self._watch.tick()
            rivals = self._table.everyone ^ 1 << number
            puzzles = self._all_puzzles(solution, rivals, kind) if lists_all else self._easy_puzzles(solution, rivals)
            yield from ((clues, solution) for clues in puzzles if is_of_kind(kind, clues))

    def _all_puzzles(self, solution: int, rivals: int, kind: str) -> Iterator[Clues]:
        """A puzzle is a set of clues that rules out every rival, and in which each rules out one that no other does."""
        ruled_out_by: dict[int, int] = {}
        if kind != BLOCKED:
            ruled_out_by |= {queen: rivals & ~self._using[queen] for queen in squares_in(solution)}
        if kind != QUEENS:
            ruled_out_by |= {block: self._using[block] for block in squares_in(self._grid.everything & ~solution)}
        for squares in _covers(rivals, ruled_out_by, []):
            yield Clues(squares & solution, squares & ~solution)

    def _easy_puzzles(self, solution: int, rivals: int) -> Iterator[Clues]:
        """Undo forced moves in every order, from the full board.

        That meets every easy puzzle: a block that helps to force no queen would be spare.
        """
        rivals_past_the_blocks = {Clues(solution, 0): rivals}
        while rivals_past_the_blocks:
            a_move_earlier: dict[Clues, int] = {}
            for clues, unblocked in rivals_past_the_blocks.items():
                let_in = {queen: self._keeping(clues.without(queen), unblocked) for queen in squares_in(clues.queens)}
                if all(let_in.values()):
                    yield clues
                for queen, rivals_of_hers in let_in.items():
                    rest = clues.without(queen)
                    for blocks in self._blocks_that_force(queen, rest, rivals_of_hers):
                        earlier = Clues(rest.queens, rest.blocked | blocks)
                        a_move_earlier[earlier] = unblocked & ~self._table.using_any(blocks)
            rivals_past_the_blocks = a_move_earlier

    def _blocks_that_force(self, queen: int, rest: Clues, rivals: int) -> Iterator[int]:
        """The other open squares of her row, and of her column, if each of them is needed against the `rivals`."""
        others = self._grid.open_squares(rest) & ~(1 << queen)
        for line in self._grid.row_and_column(queen):
            blocks = others & line
            if all(self._using[block] & rivals for block in squares_in(blocks)):
                yield blocks

    def _keeping(self, clues: Clues, solutions: int) -> int:
        """Those of the `solutions` that have the given queens."""
        for queen in squares_in(clues.queens):
            solutions &= self._using[queen]
        return solutions


def _covers(rivals: int, ruled_out_by: dict[int, int], reasons: list[int]) -> Iterator[int]:
    """The squares of each set of further clues that rules out the `rivals`, and leaves every clue a reason.

    `reasons` has, for each clue chosen so far, the rivals that it alone rules out.
    """
    if not rivals:
        yield 0
        return
    first_rival = rivals & -rivals
    untried = dict(ruled_out_by)
    for square, ruled_out in ruled_out_by.items():
        if not ruled_out & first_rival:
            continue
        del untried[square]  # so that no later branch finds the same set
        reasons_left = [reason & ~ruled_out for reason in reasons]
        if all(reasons_left):
            for others in _covers(rivals & ~ruled_out, untried, [*reasons_left, rivals & ruled_out]):
                yield 1 << square | others
