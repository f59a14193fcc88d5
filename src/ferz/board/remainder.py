"""What is left of a puzzle to solve: its free rows, its free columns and the squares still open."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ferz.board.puzzle import MAX_SEARCH_N, Puzzle
from ferz.board.rules import REGION, Group, group_name, groups_of
from ferz.board.squares import Square, columns_attacked, falling, rising, square_name
from ferz.errors import InputError

MAX_FREE_ROWS = 63
"""The most free rows that a compiled search takes, as it keeps a row in one signed word."""


class Remainder:
    """A puzzle without the rows and columns of its given queens. So ten free rows of a huge board are a small search.

    `given` has the column of each row with a given queen. `rows` and `columns` list those with none: the free ones.
    A *pick* is an index into `columns`. A search finds a pick for each free row, and `complete` makes a board of them.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        if puzzle.n > MAX_SEARCH_N:
            raise InputError(f"a board to search may have at most {MAX_SEARCH_N:,} rows, not {puzzle.n:,}")
        self.puzzle = puzzle
        self.given = dict(puzzle.queens)
        taken_columns = {col for _, col in puzzle.queens}
        self.rows = [row for row in range(puzzle.n) if row not in self.given]
        self.columns = [col for col in range(puzzle.n) if col not in taken_columns]
        self._closed = puzzle.blocked
        on_diagonals = puzzle.queens
        if not puzzle.rules.is_classic:  # such a board is small enough to list what its queens attack
            self._closed = puzzle.blocked.union(*map(self._attacked_from, puzzle.queens))
            on_diagonals = frozenset()
        self._taken_rising = {rising(row, col) for row, col in on_diagonals}
        self._taken_falling = {falling(row, col) for row, col in on_diagonals}

    def _attacked_from(self, queen: Square) -> set[Square]:
        return self.puzzle.rules.attacked_from(self.puzzle.n, queen)

    def __len__(self) -> int:
        """The number of free rows."""
        return len(self.rows)

    def is_open(self, row: int, col: int) -> bool:
        """Whether a queen may stand where a free row meets a free column."""
        return (
            rising(row, col) not in self._taken_rising
            and falling(row, col) not in self._taken_falling
            and (row, col) not in self._closed
        )

    def picks(self, row: int) -> list[int]:
        """Which of the free columns are open in a free row."""
        return [pick for pick, col in enumerate(self.columns) if self.is_open(row, col)]

    @cached_property
    def open_picks(self) -> list[int]:
        """For each free row, a bit for each pick that is open in it."""
        return [sum(1 << pick for pick in self.picks(row)) for row in self.rows]

    @cached_property
    def pick_of(self) -> dict[int, int]:
        """The pick of each free column."""
        return {col: pick for pick, col in enumerate(self.columns)}

    def pick_bits(self, columns: Iterable[int]) -> int:
        """A bit for the pick of each of `columns`, all different, that is free."""
        return sum(1 << self.pick_of[col] for col in columns if col in self.pick_of)

    def attacked_picks(self, queen: Square, row: int) -> int:
        """A bit for each pick of another row that a queen attacks."""
        queen_row, queen_col = queen
        if self.puzzle.rules.is_classic:
            return self.pick_bits(columns_attacked(queen_col, row - queen_row))
        return self.pick_bits(col for its_row, col in self._attacked_from(queen) if its_row == row)

    def column_bits(self, pick_bits: int) -> int:
        """Turn a bit for each of some picks into a bit for each of their columns."""
        return sum(1 << col for pick, col in enumerate(self.columns) if (pick_bits >> pick) & 1)

    def open_columns(self, open_picks: Sequence[int]) -> list[int]:
        """For every row of the whole board, a bit for each column that `open_picks` or a given queen leaves open."""
        open_in = {row: 1 << col for row, col in self.given.items()}
        for row, pick_bits in zip(self.rows, open_picks, strict=True):
            open_in[row] = self.column_bits(pick_bits)
        return [open_in[row] for row in range(self.puzzle.n)]

    def complete(self, picks: Iterable[int]) -> list[int]:
        """The column of every row, given a pick for each free row."""
        column_of = self.given.copy()
        for row, pick in zip(self.rows, picks, strict=True):
            column_of[row] = self.columns[pick]
        return [column_of[row] for row in range(self.puzzle.n)]

    @cached_property
    def clashing_queens(self) -> tuple[Square, ...]:
        """A given queen on a blocked square, or two that attack each other, or else none."""
        queen_on: dict[Group, Square] = {}
        for queen in sorted(self.puzzle.queens):
            if queen in self.puzzle.blocked:
                return (queen,)
            for group in self.puzzle.rules.groups_at(self.puzzle.n, queen):
                first = queen_on.setdefault(group, queen)
                if first != queen:
                    return first, queen
        return ()

    @cached_property
    def clash(self) -> str | None:
        """How the given queens break the rules, if they do."""
        match [square_name(self.puzzle.n, queen) for queen in self.clashing_queens]:
            case [alone]:
                return f"the given queen {alone} stands on a blocked square"
            case [first, second]:
                return f"the given queens {first} and {second} attack each other"
        return None

    @cached_property
    def unsolvable_reason(self) -> str | None:
        """Why there is no solution, where that shows without a search."""
        if self.clash:
            return self.clash
        rules = self.puzzle.rules
        for factor in rules.impossible_factors:
            if self.puzzle.n % factor == 0:
                return f"under the rules {rules}, no board whose size is a multiple of {factor} can be filled"
        for row in self.rows:
            if not any(self.is_open(row, col) for col in self.columns):
                return f"row {row + 1} has no free square"
        for col in self.columns:
            if not any(self.is_open(row, col) for row in self.rows):
                return f"column {col + 1} has no free square"
        for group, squares in groups_of(rules, self.puzzle.n).items() if rules.regions else ():
            if group[0] == REGION and self._closed.issuperset(squares) and self.puzzle.queens.isdisjoint(squares):
                return f"{group_name(group)} has no free square"
        return None
