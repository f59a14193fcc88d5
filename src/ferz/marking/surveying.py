"""Checking many placements: which are not solutions, which come twice, and which solutions are not there."""

from itertools import islice
from typing import NamedTuple

from ferz.board.checking import FAULTS_SHOWN, judge
from ferz.board.placement import Placement
from ferz.board.published import TOTALS, UNIQUE
from ferz.board.puzzle import Puzzle
from ferz.board.solution import Solution
from ferz.errors import InputError
from ferz.marking.roll import Duplicate, Roll
from ferz.marking.survey import Demand, Fault, Survey
from ferz.notation.answer import Answer, EmptyFileError, NoSolutionClaim
from ferz.notation.bulk import Batch
from ferz.notation.document import Document
from ferz.notation.hints import Hints, Purpose
from ferz.notation.reading import answers_in_bulk
from ferz.watch import Watch

_SHOWN_IF_COMPLETENESS_IS_ASKED = 1000


class _Completeness(NamedTuple):
    complete: bool | None = None
    total: int | None = None
    missing: tuple[Solution, ...] = ()


class Surveyor:
    """It takes the placements one at a time, and keeps only 16 bytes of each."""

    def __init__(self, demand: Demand) -> None:
        self._demand = demand
        self._shown = _SHOWN_IF_COMPLETENESS_IS_ASKED if demand.complete else FAULTS_SHOWN
        self._roll = Roll(unique=demand.unique)
        self._checked = 0
        self._solutions = 0
        self._attacking_pairs = 0
        self._sizes: set[int] = set()
        self._any_blocked = False
        self._faulty: list[Fault] = []
        self._bases: set[int | None] = set()
        self._wrong_total: int | None = None
        self._claims: dict[int, NoSolutionClaim] = {}
        """The answers that say that there is no solution, by their numbers."""

    def take_a_file(self, document: Document, hints: Hints) -> None:
        """Take every answer. The first that is unreadable raises `InputError`."""
        for found in answers_in_bulk(document, hints, Purpose.CHECK):
            self._bases.add(found.base)
            if isinstance(found, Batch):
                self._take_a_batch(found)
            else:
                self._take_an_answer(found, document.name)
        self._wrong_total = document.wrong_total

    def _take_an_answer(self, answer: Answer, name: str) -> None:
        if isinstance(answer.error, NoSolutionClaim):
            self.take_a_claim(answer.error)
        elif isinstance(answer.error, EmptyFileError) and self._demand.complete:
            self.take_a_claim(NoSolutionClaim(None))
        elif answer.error:
            raise answer.error.in_file(name)
        elif answer.placement:
            self.take(answer.placement)

    def _take_a_batch(self, batch: Batch) -> None:
        if _are_all_solutions(batch, self._demand.puzzle):
            self._checked += len(batch.lines)
            self._solutions += len(batch.lines)
            self._sizes.add(batch.n)
            self._roll.add_many(batch.columns)
        else:
            for answer in batch.answers():
                self._take_an_answer(answer, "")

    def take_a_claim(self, claim: NoSolutionClaim) -> None:
        self._checked += 1
        self._claims[self._checked] = claim
        self._roll.skip()

    def take(self, placement: Placement) -> None:
        verdict = judge(placement, self._demand.puzzle)
        self._checked += 1
        self._attacking_pairs += verdict.attacking_pairs
        self._sizes.add(placement.n)
        if placement.blocked:
            self._any_blocked = True
        if verdict.is_solution:
            self._solutions += 1
            self._roll.add(placement)
        else:
            self._roll.skip()
            if len(self._faulty) < self._shown:
                self._faulty.append(Fault(self._checked, verdict))

    def survey(self, watch: Watch) -> Survey:
        duplicates = 0
        first_duplicates: tuple[Duplicate, ...] = ()
        if self._solutions > 1:  # fewer cannot repeat, and need not wait for NumPy
            duplicates, first_duplicates = self._roll.duplicates(self._shown)
        is_said_to_have_none = bool(self._claims) and not self._sizes
        puzzle = self._puzzle_said_to_have_none() if is_said_to_have_none else self._demand.puzzle
        n = min(self._sizes) if len(self._sizes) == 1 else None
        if is_said_to_have_none and puzzle:
            n = puzzle.n
        puzzle = puzzle or (Puzzle(n) if n and not self._any_blocked else None)
        found = self._completeness(puzzle, self._solutions - duplicates, watch) if puzzle else _Completeness()
        faulty = [] if is_said_to_have_none else self._faults()
        is_mistaken = is_said_to_have_none and puzzle and _has_a_solution(puzzle, watch)
        other_sizes = {claim.size for claim in self._claims.values()} - {None, n} if is_said_to_have_none else set()
        return Survey(
            valid=not (faulty or is_mistaken or other_sizes),
            n=n,
            placements=0 if is_said_to_have_none else self._checked,
            solutions=self._solutions,
            attacking_pairs=self._attacking_pairs,
            faulty=tuple(faulty),
            duplicates=duplicates,
            first_duplicates=first_duplicates,
            complete=found.complete,
            total=found.total,
            missing=found.missing,
            _demand=self._demand,
            _is_said_to_have_none=is_said_to_have_none,
            _other_size=next(iter(other_sizes), None),
            _flaws=self._flaws() if self._demand.complete else (),
        )

    def _puzzle_said_to_have_none(self) -> Puzzle:
        stated = {claim.size for claim in self._claims.values()}
        if self._demand.puzzle:
            return self._demand.puzzle
        if len(stated) == 1 and (n := stated.pop()):
            return Puzzle(n)
        raise InputError("the answer is that there is no solution; to check that, give --size N or --puzzle FILE")

    def _faults(self) -> list[Fault]:
        """Among boards, a claim that there is none counts as a board with no queens."""
        if not self._claims:
            return self._faulty
        empty = judge(Placement(max(self._sizes), (), ()), self._demand.puzzle)
        faults = self._faulty + [Fault(number, empty) for number in self._claims]
        return sorted(faults, key=lambda fault: fault.number)[: self._shown]

    def _flaws(self) -> tuple[str, ...]:
        """What is wrong with a whole list, though each of its boards may be right."""
        flaws = []
        if self._bases >= {0, 1}:
            flaws.append("some of its answers count from 0, and some from 1")
        if self._wrong_total is not None and self._sizes:
            flaws.append(f"it gives its total as {self._wrong_total:,}, but holds {self._checked:,}")
        return tuple(flaws)

    def _completeness(self, puzzle: Puzzle, different: int, watch: Watch) -> _Completeness:
        is_asked = self._demand.complete
        is_a_list = is_asked or self._checked > 1
        if puzzle.is_plain and puzzle.n > max(TOTALS):
            return _Completeness(complete=False if is_asked else None)  # no file could hold them all
        total = self._total(puzzle, watch, may_count=is_a_list)
        if total == different:
            return _Completeness(complete=True, total=total)
        is_nearly_complete = total is not None and 2 * different >= total
        if not (is_asked or (is_a_list and is_nearly_complete)):
            return _Completeness(complete=None if total is None else False, total=total)

        from ferz.marking.searching import every_solution  # it loads the kernels

        wanted = self._shown if total is None else min(self._shown, total - different)
        solutions = every_solution(puzzle, watch, unique=self._demand.unique)
        missing = tuple(islice(self._roll.lacking(solutions), wanted))
        if len(missing) < wanted:  # the search came to its end
            total = different + len(missing)
        return _Completeness(complete=not missing, total=total, missing=missing)

    def _total(self, puzzle: Puzzle, watch: Watch, *, may_count: bool) -> int | None:
        if puzzle.is_plain:
            return (UNIQUE if self._demand.unique else TOTALS).get(puzzle.n)
        if not may_count:
            return None

        from ferz.marking.searching import quick_count  # it loads the kernels

        return quick_count(puzzle, watch)


def _has_a_solution(puzzle: Puzzle, watch: Watch) -> bool:
    from ferz.marking.searching import has_a_solution  # it loads the kernels

    return has_a_solution(puzzle, watch)


def _are_all_solutions(batch: Batch, puzzle: Puzzle | None) -> bool:
    """Each answer of a batch has a queen in every row and column, so only the diagonals and the clues are left."""
    import numpy as np

    if puzzle and puzzle.n != batch.n:
        return False
    rows = np.arange(batch.n)
    for diagonals in batch.columns + rows, batch.columns - rows:
        diagonals.sort(axis=1)
        if (diagonals[:, 1:] == diagonals[:, :-1]).any():
            return False
    if puzzle is None:
        return True
    keeps_the_given = all((batch.columns[:, row] == col).all() for row, col in puzzle.queens)
    return keeps_the_given and not any((batch.columns[:, row] == col).any() for row, col in puzzle.blocked)
