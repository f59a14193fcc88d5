"""A job: what is asked."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder

Kind = Literal["count", "list", "count by square"]


@dataclass(frozen=True)
class Job:
    kind: Kind
    puzzle: Puzzle
    unique: bool = False
    """For a list: whether it has only the least solution of each symmetry class."""

    @cached_property
    def remainder(self) -> Remainder:
        return Remainder(self.puzzle)

    def __str__(self) -> str:
        puzzle = self.puzzle
        kind = f"unique {self.kind}" if self.unique else self.kind
        if puzzle.is_plain:
            return f"{kind} of N = {puzzle.n}"
        return f"{kind} of N = {puzzle.n} with {len(puzzle.queens)} given and {len(puzzle.blocked)} blocked"
