"""A position is the queens and blocked squares of a board. This module also finds the attacks between its queens.

It is what is checked and drawn, and lies beneath `Puzzle`, `Solution` and `Placement` so that each can draw itself.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ferz.board.rules import CLASSIC, LEAP, REGION, Group, Rules
from ferz.board.squares import DIRECTIONS, Square, falling, line_numbers, rising, shared_line, square_name
from ferz.errors import InputError

_MAX_QUEENS_FOR_A_SET = 100_000  # for more, a byte for each line takes far less memory
_ROWS_PER_QUEEN_IF_SPARSE = 10  # an entry in a dict takes about as much as ten rows do in an array
_NO_QUEEN = -1


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """Queen `i` is on `(rows[i], columns[i])`. Two flat sequences hold ten million queens where pairs would not.

    Nothing is checked or copied here: whoever makes one sees to it that every square is on the board.
    """

    n: int
    rows: Sequence[int]
    columns: Sequence[int]
    blocked: frozenset[Square] = frozenset()
    rules: Rules = CLASSIC

    @classmethod
    def of_columns(
        cls, columns: Sequence[int], blocked: frozenset[Square] = frozenset(), rules: Rules = CLASSIC
    ) -> Self:
        """The position with a queen in each row, given their columns, top row first."""
        n = len(columns)
        return cls(n, range(n), columns, blocked, rules)

    @classmethod
    def of_squares(
        cls, n: int, queens: Iterable[Square], blocked: Iterable[Square] = (), rules: Rules = CLASSIC
    ) -> Self:
        """The position with a queen on each of the squares `queens`, which it keeps in reading order."""
        in_order = sorted(queens)
        rows = [row for row, _ in in_order]
        columns = [col for _, col in in_order]
        return cls(n, tuple(rows), tuple(columns), frozenset(blocked), rules)

    @property
    def queens(self) -> Iterator[Square]:
        """The square of each queen, lazily."""
        return zip(self.rows, self.columns, strict=True)


def check_on_board(columns: Sequence[int], n: int) -> None:
    """Raise if any of `columns`, of which there is at least one, is off a board of size `n`."""
    for col in min(columns), max(columns):
        if not 0 <= col < n:
            raise InputError(f"column {col} is off the board: in Python, columns run from 0 to {n - 1}")


class Attack(NamedTuple):
    """Two queens in one group."""

    first: Square
    second: Square
    line: str  # "row", "column" or "diagonal"; or, under other rules, "wrapped diagonal", "region" or a leap's name

    def described(self, n: int) -> str:
        """The attack in words, on a board of size `n`."""
        row, col = self.first
        other_row, other_col = self.second
        how = {
            "row": f"attack each other along row {row + 1}",
            "column": f"attack each other along column {col + 1}",
            "diagonal": "attack each other along a diagonal",
            "wrapped diagonal": "attack each other along a diagonal that wraps round",
            "region": "are in one region",
        }.get(self.line) or leap_in_words(self.line)
        return (
            f"{square_name(n, self.first)} and {square_name(n, self.second)} {how}"
            f" (rows {row + 1} and {other_row + 1}, columns {col + 1} and {other_col + 1})"
        )


def leap_in_words(leap_name: str) -> str:
    """What follows "the two queens", if one attacks the other by a leap."""
    return "touch at a corner" if leap_name == "corner" else f"are a {leap_name} apart"


def attacks(position: Position, *, neighbours_only: bool = False) -> Iterator[Attack]:
    """Every pair of queens in one group or, if `neighbours_only`, each queen and the one before her in it."""
    find = _attacks_along_lines if position.rules.is_classic else _attacks_in_groups
    return find(position, neighbours_only)


def _attacks_in_groups(position: Position, neighbours_only: bool) -> Iterator[Attack]:
    queens_in: dict[Group, list[Square]] = defaultdict(list)
    for queen in position.queens:
        family_of: dict[Square, str] = {}  # two queens may share several groups, and the first names their attack
        for group in position.rules.groups_at(position.n, queen):
            earlier = queens_in[group]
            for other in earlier[-1:] if neighbours_only else earlier:
                family_of.setdefault(other, group[0])
            earlier.append(queen)
        for other, family in family_of.items():
            yield Attack(other, queen, _name_of_the_attack(position.rules, family, other, queen))


def _name_of_the_attack(rules: Rules, family: str, one: Square, other: Square) -> str:
    if family == LEAP:
        return rules.leap_name
    return REGION if family == REGION else shared_line(one, other) or "wrapped diagonal"


def _attacks_along_lines(position: Position, neighbours_only: bool) -> Iterator[Attack]:
    """For the classic board, which may be too large to have a list for each group."""
    rows = position.rows
    columns = position.columns
    for direction, kind in DIRECTIONS.items():
        # The queens of each line form a chain, from the latest back to the first.
        latest_on = _table_of_lines(position, _NO_QUEEN)
        before = array("i")
        for queen, line in enumerate(line_numbers(direction, rows, columns)):
            other = latest_on[line]
            before.append(other)
            latest_on[line] = queen
            while other != _NO_QUEEN:
                yield Attack((rows[other], columns[other]), (rows[queen], columns[queen]), kind)
                if neighbours_only:
                    break
                other = before[other]


def count_attacks(position: Position) -> int:
    """How many pairs `attacks` gives, however many they are. On a classic board that takes linear time."""
    if not position.rules.is_classic:
        return sum(1 for _ in attacks(position))
    if _is_a_small_solution(position):
        return 0
    pairs = 0
    for direction in DIRECTIONS:
        if _count_occupied_lines(position, direction) < len(position.rows):
            pairs += _count_pairs(position, direction)
    return pairs


def _is_a_small_solution(position: Position) -> bool:
    """A quick test for the usual case: a solution of modest size, with its queens in the order of the rows."""
    n = position.n
    rows = position.rows
    columns = position.columns
    return (
        n <= _MAX_QUEENS_FOR_A_SET
        and rows == range(n)
        and len(set(columns)) == n
        and len(set(map(rising, rows, columns))) == n
        and len(set(map(falling, rows, columns))) == n
    )


def _table_of_lines(position: Position, blank: int) -> "array[int] | dict[int, int]":
    """A table with an entry for each line of one direction.

    With many queens it is an array of 2N entries. Falling diagonals have numbers from 1 - N to N - 1, and those below
    0 index it from its end.
    """
    if len(position.rows) * _ROWS_PER_QUEEN_IF_SPARSE < position.n:
        return defaultdict(lambda: blank)
    return array("i", [blank]) * (2 * position.n)


def _count_occupied_lines(position: Position, direction: str) -> int:
    """How many lines of a direction have a queen. It is quicker than `_count_pairs`, and enough for a solution."""
    lines = line_numbers(direction, position.rows, position.columns)
    if isinstance(lines, range):
        return len(lines)
    if len(position.rows) <= _MAX_QUEENS_FOR_A_SET:
        return len(set(lines))
    is_occupied = bytearray(2 * position.n)
    for line in lines:
        is_occupied[line] = 1
    return is_occupied.count(1)


def _count_pairs(position: Position, direction: str) -> int:
    pairs = 0
    queens_on = _table_of_lines(position, 0)
    for line in line_numbers(direction, position.rows, position.columns):
        pairs += queens_on[line]
        queens_on[line] += 1
    return pairs
