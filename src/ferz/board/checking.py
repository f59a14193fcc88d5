"""The checker: it tells whether a placement is a solution, in time linear in its size."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse, islice

from ferz.board.position import Attack, Position, attacks, count_attacks
from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square, square_name
from ferz.wording import counted, first_few

FAULTS_SHOWN = 10
"""How many faults of each kind are named. The rest are only counted."""
_MAX_DRAWN_N = 100


@dataclass(frozen=True)
class Verdict:
    """The result of checking a placement. It is true for a solution, and prints as `ferz check` does.

    Each tuple holds the first ten faults of its kind, and the number beside it counts them all.
    """

    n: int
    queens: int
    attacking_pairs: int = 0
    attacks: tuple[Attack, ...] = ()
    empty_row_count: int = 0
    empty_rows: tuple[int, ...] = ()
    on_blocked_count: int = 0
    on_blocked: tuple[Square, ...] = ()
    puzzle_n: int | None = None
    """The size of the puzzle that the placement was checked against, if there was one."""
    moved_count: int = 0
    moved: tuple[Square, ...] = ()
    """The puzzle's given queens that the placement lacks."""
    has_other_rules: bool = False
    """Whether the placement came with rules of its own, which are not the puzzle's."""

    @property
    def is_solution(self) -> bool:
        if self.attacking_pairs or self.empty_row_count or self.on_blocked_count or self.moved_count:
            return False
        return self.puzzle_n in (None, self.n) and not self.has_other_rules

    @property
    def reason(self) -> str:
        """All that is wrong, on one line."""
        return "; ".join(self._faults())

    def __bool__(self) -> bool:
        return self.is_solution

    def __str__(self) -> str:
        queens = counted(self.queens, "queen")
        if self.is_solution:
            return f"A solution: {queens}, and none attacks another."
        pairs = counted(self.attacking_pairs, "attacking pair")
        lines = [f"Not a solution: {queens} on a board of size {self.n}, with {pairs}."]
        lines += [f"  {fault}" for fault in self._faults()]
        return "\n".join(lines)

    def _about(self, position: Position, puzzle: Puzzle | None) -> "Verdict":
        """An equal verdict, which remembers the board for a notebook to draw."""
        verdict = replace(self)
        if position.n <= _MAX_DRAWN_N:
            if puzzle and puzzle.n == position.n:
                position = replace(position, rules=puzzle.rules, blocked=position.blocked | puzzle.blocked)
            object.__setattr__(verdict, "_position", position)  # no field, since it is no part of the value
        return verdict

    def _repr_svg_(self) -> str | None:
        from ferz.pictures.svg import for_notebook

        if not hasattr(self, "_position"):
            return None
        return for_notebook(self._position, frozenset(), str(self).splitlines())

    def _faults(self) -> Iterator[str]:
        if self.puzzle_n not in (None, self.n):
            yield f"the size is {self.n}, but the puzzle's is {self.puzzle_n}"
        if self.has_other_rules:
            yield "its rules or regions are not the puzzle's"
        if self.moved:
            names = [square_name(self.n, square) for square in self.moved]
            yield f"given queens that are moved or missing: {first_few(names, self.moved_count)}"
        for attack in self.attacks:
            yield attack.described(self.n)
        unnamed = self.attacking_pairs - len(self.attacks)
        if unnamed:
            yield f"and {unnamed:,} more"
        if self.empty_rows:
            rows = [row + 1 for row in self.empty_rows]
            yield f"empty rows: {first_few(rows, self.empty_row_count)}"
        if self.on_blocked:
            names = [square_name(self.n, square) for square in self.on_blocked]
            yield f"on blocked squares: {first_few(names, self.on_blocked_count)}"

    def as_json(self) -> dict[str, object]:
        """What `ferz check --json` prints."""
        facts: dict[str, object] = {
            "valid": self.is_solution,
            "n": self.n,
            "queens": self.queens,
            "attacking_pairs": self.attacking_pairs,
            "attacks": [
                {"first": list(attack.first), "second": list(attack.second), "line": attack.line}
                for attack in self.attacks
            ],
            "empty_row_count": self.empty_row_count,
            "empty_rows": list(self.empty_rows),
            "on_blocked_count": self.on_blocked_count,
            "on_blocked": [list(square) for square in self.on_blocked],
        }
        if self.puzzle_n is not None:
            facts["puzzle_n"] = self.puzzle_n
            facts["moved_count"] = self.moved_count
            facts["moved"] = [list(square) for square in self.moved]
        return facts


def judge(position: Position, puzzle: Puzzle | None = None) -> Verdict:
    """Find all that keeps the queens from being a solution, of the `puzzle` if there is one."""
    n = position.n
    queens = len(position.rows)
    if puzzle and puzzle.n == n and position.rules is not puzzle.rules:
        if not position.rules.is_classic and not position.rules.is_like(puzzle.rules):
            return Verdict(n, queens, puzzle_n=n, has_other_rules=True)
        position = replace(position, rules=puzzle.rules)
    pairs = count_attacks(position)
    puzzle_n = puzzle.n if puzzle else None
    on_blocked = _queens_on(position.blocked, position)
    moved: list[Square] = []
    if puzzle and puzzle.n == n and puzzle._has_clues:  # on a board of another size, its squares mean nothing
        on_blocked = sorted({*on_blocked, *_queens_on(puzzle.blocked, position)})
        moved = sorted(puzzle.queens.difference(position.queens))
    if queens == n and not (pairs or on_blocked or moved):
        return _verdict_on_a_solution(n, puzzle_n)

    first_attacks = tuple(islice(attacks(position), FAULTS_SHOWN)) if pairs else ()
    empty_row_count, first_empty_rows = _empty_rows(position)
    return Verdict(
        n,
        queens,
        attacking_pairs=pairs,
        attacks=first_attacks,
        empty_row_count=empty_row_count,
        empty_rows=first_empty_rows,
        on_blocked_count=len(on_blocked),
        on_blocked=tuple(on_blocked[:FAULTS_SHOWN]),
        puzzle_n=puzzle_n,
        moved_count=len(moved),
        moved=tuple(moved[:FAULTS_SHOWN]),
    )


@lru_cache
def _verdict_on_a_solution(n: int, puzzle_n: int | None) -> Verdict:
    """The verdict on a solution. It is cached, since a file may hold millions of solutions of one size."""
    return Verdict(n, queens=n, puzzle_n=puzzle_n)


def _empty_rows(position: Position) -> tuple[int, tuple[int, ...]]:
    """How many rows have no queen, and the first few of them."""
    every_row = range(position.n)
    if position.rows == every_row:
        return 0, ()
    occupied = set(position.rows)
    first = islice(filterfalse(occupied.__contains__, every_row), FAULTS_SHOWN)
    return position.n - len(occupied), tuple(first)


def _queens_on(squares: frozenset[Square], position: Position) -> list[Square]:
    if not squares:
        return []
    return [queen for queen in position.queens if queen in squares]
