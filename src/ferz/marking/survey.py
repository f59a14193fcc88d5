"""The result of checking a list of placements, and its wording."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ferz.board.checking import Verdict
from ferz.board.solution import Solution
from ferz.marking.check import Requirements
from ferz.wording import counted, first_few

_NO_SOLUTION_CLAIMED = "The answer is that there is no solution"


class Fault(NamedTuple):
    """Placement `number`, from 1, is not a solution."""

    number: int
    verdict: Verdict


class Duplicate(NamedTuple):
    """Placement `number`, from 1, is the same solution as the earlier one numbered `repeats`."""

    number: int
    repeats: int


@dataclass(frozen=True)
class Survey:
    """What `check_all` found in a list. It prints as `ferz check` does.

    It is true if each placement is a solution and, where that was asked, each solution is there once. Its tuples hold
    the first ten, or the first thousand if completeness was asked.
    """

    valid: bool
    """Whether every placement is a solution, or else whether "no solution" is true."""
    n: int | None
    """The placements' size, if they all have the same."""
    placements: int
    """How many placements were checked."""
    solutions: int
    """How many of them are solutions, duplicates included."""
    attacking_pairs: int
    """The sum over all the placements."""
    faulty: tuple[Fault, ...]
    """The placements that are not solutions."""
    duplicates: int
    """How many solutions repeat an earlier one."""
    first_duplicates: tuple[Duplicate, ...]
    complete: bool | None
    """Whether every solution is there, if that is known."""
    total: int | None
    """How many solutions there are, if that is known."""
    missing: tuple[Solution, ...]
    """The solutions that the list lacks. Unless completeness was asked, they are looked for only if it has half."""
    _required: Requirements = field(repr=False)
    _claims_no_solution: bool = field(default=False, repr=False)
    _other_size: int | None = field(default=None, repr=False)
    """The size that is said to have no solution, if it is not the puzzle's."""
    _flaws: tuple[str, ...] = field(default=(), repr=False)
    """What is wrong with the list as a whole."""

    def __bool__(self) -> bool:
        if self._required.complete and (self.duplicates or self._flaws or not self.complete):
            return False
        return self.valid

    def __str__(self) -> str:
        if self._is_one_answer:
            return str(self._only_verdict())
        if self.placements == 0 and not self._required.complete:
            return self._claim_line() if self._claims_no_solution else "The file lists no placements."
        return "\n".join(self._lines())

    @property
    def reason(self) -> str:
        """All that is wrong with the list, on one line."""
        return "; ".join(self._faults())

    def as_json(self) -> dict[str, object]:
        """What `ferz check --json` prints. For exactly one placement, that is its verdict."""
        if self._is_one_answer:
            return self._only_verdict().as_json()
        facts: dict[str, object] = {
            "valid": self.valid,
            "n": self.n,
            "placements": self.placements,
            "solutions": self.solutions,
            "attacking_pairs": self.attacking_pairs,
            "faulty": [{"number": fault.number, **fault.verdict.as_json()} for fault in self.faulty],
            "duplicates": self.duplicates,
            "first_duplicates": [duplicate._asdict() for duplicate in self.first_duplicates],
            "complete": self.complete,
            "total": self.total,
            "missing": [list(solution) for solution in self.missing],
        }
        if self._claims_no_solution:
            facts["reported_no_solution"] = True
        if self._flaws:
            facts["flaws"] = list(self._flaws)
        return facts

    @property
    def _is_one_answer(self) -> bool:
        return self.placements == 1 and not self._required.complete

    @property
    def _distinct(self) -> int:
        return self.solutions - self.duplicates

    def _only_verdict(self) -> Verdict:
        if self.faulty:
            return self.faulty[0].verdict
        assert self.n is not None
        return Verdict(self.n, queens=self.n, puzzle_n=self.n if self._required.puzzle else None)

    def _lines(self) -> Iterator[str]:
        yield from [self._claim_line()] if self._claims_no_solution else self._placement_lines()
        for flaw in self._flaws:
            yield f"The list is wrong: {flaw}."
        yield self._completeness_line()
        for solution in self.missing:
            yield f"Missing: {_as_columns(solution)}"
        if self.missing and self.total is None:
            yield "More may be missing."
        elif self.missing and self.total and self.total > self._distinct + len(self.missing):
            yield f"and {self.total - self._distinct - len(self.missing):,} more"

    def _claim_line(self) -> str:
        if self._other_size:
            return f"The answer is for size {self._other_size}, but the puzzle's is {self.n}."
        return f"{_NO_SOLUTION_CLAIMED}, {'and that is right' if self else 'but there is one'}."

    def _placement_lines(self) -> Iterator[str]:
        wrong = self.placements - self.solutions
        outcome = f"{wrong:,} of them wrong" if wrong else "all are solutions"
        yield f"{counted(self.placements, 'placement')}: {outcome}."
        for fault in self.faulty:
            yield f"Number {fault.number:,}. {fault.verdict}"
        yield f"{self._duplicates_text(len(self.first_duplicates))}." if self.duplicates else "No duplicates."

    def _faults(self) -> Iterator[str]:
        if self._other_size:
            yield f"the size is {self._other_size}, but the puzzle's is {self.n}"
            return
        if self._claims_no_solution:
            yield from [] if self else ["it says that there is no solution, but there is one"]
            return
        yield from self._flaws
        if self.faulty:
            wrong = self.placements - self.solutions
            numbers = first_few((fault.number for fault in self.faulty), wrong)
            yield f"{counted(wrong, 'wrong answer')}: number {numbers}"
        if self.duplicates:
            yield self._duplicates_text()
        if self.complete is None:
            yield "the answers are not all for one empty board, so give the puzzle or the size"
        elif not self.complete:
            yield self._missing_text()

    def _duplicates_text(self, shown: int = 10) -> str:
        examples = (f"number {each.number:,} repeats {each.repeats:,}" for each in self.first_duplicates)
        return f"{counted(self.duplicates, 'duplicate')}: {first_few(examples, self.duplicates, shown)}"

    def _missing_text(self) -> str:
        if self.total is None:
            return f"solutions are missing, such as {_as_columns(self.missing[0])}" if self.missing else "incomplete"
        lacking = self.total - self._distinct
        return f"{lacking:,} of {self.total:,} missing: {first_few(map(_as_columns, self.missing), lacking)}"

    def _completeness_line(self) -> str:
        puzzle = self._required.puzzle
        if self.complete is None and puzzle:
            return "Whether the set is complete would take long to tell; --complete finds out."
        if self.complete is None:
            return "Whether the set is complete is told for one empty board, or for the puzzle that --puzzle gives."
        board = (
            "the puzzle"
            if puzzle and (puzzle._has_clues or puzzle.rules.regions)
            else f"N = {puzzle.n if puzzle else self.n}"
        )
        ending = ", up to rotation and reflection." if self._required.unique else "."
        if self.complete:
            return f"The set is complete: {board} has {self._distinct:,}{ending}"
        total = "solutions" if self.total is None else f"{self.total:,}"
        return f"The set is incomplete: it has {self._distinct:,} of the {total} for {board}{ending}"


def _as_columns(solution: Solution) -> str:
    return " ".join(str(col + 1) for col in solution)
