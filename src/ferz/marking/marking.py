"""Giving each student, and each row of a table, one mark."""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from tempfile import SpooledTemporaryFile

from ferz.board.checking import Verdict, judge
from ferz.board.puzzle import Puzzle
from ferz.board.symmetry import check_has_symmetry
from ferz.errors import InputError
from ferz.marking.mark import Mark
from ferz.marking.submissions import Submission
from ferz.marking.survey import Demand, Survey
from ferz.marking.surveying import Surveyor
from ferz.notation.answer import Answer, NoSolutionClaim
from ferz.notation.document import Document
from ferz.notation.hints import Hints
from ferz.notation.reading import answers
from ferz.watch import Watch

_MARKS_HELD_AT_ONCE = 1000
_BYTES_HELD_IN_MEMORY = 1 << 16


class Marker:
    def __init__(self, demand: Demand, hints: Hints, watch: Watch) -> None:
        self._demand = demand
        self._hints = hints
        self._watch = watch
        self._first_size: tuple[int, str] | None = None
        """The size of the first answer that had no task, and whose it was."""

    def marks(self, submissions: Iterable[Submission]) -> Iterator[Mark]:
        """With no task, a later answer may show that the class must be refused, so no mark is given before the end."""
        marks = (mark for submission in submissions for mark in self._marks_of(submission))
        return marks if self._demand.puzzle else _held_back(marks)

    def _marks_of(self, submission: Submission) -> Iterator[Mark]:
        document = submission.document
        try:
            if document is None:
                raise InputError(submission.fault)
            demand = self._demand_on(submission)
        except InputError as error:
            yield Mark(submission.id, None, submission.line, "unreadable", str(error))
            return
        hints = replace(self._hints, size=submission.puzzle.n) if submission.puzzle else self._hints
        if demand.complete:
            yield self._mark_the_list(submission, document, hints, demand)
        elif submission.is_a_class:
            yield from self._mark_each(submission, document, hints, demand)
        else:
            yield _with_notes(_worst(self._mark_each(submission, document, hints, demand)), document)

    def _demand_on(self, submission: Submission) -> Demand:
        """A row's own puzzle adds to the command's."""
        own, common = submission.puzzle, self._demand.puzzle
        if own is None:
            return self._demand
        if common and common.n != own.n:
            raise InputError(f"its puzzle has size {own.n}, but the task's is {common.n}")
        if common:
            own = Puzzle(own.n, queens=own.queens | common.queens, blocked=own.blocked | common.blocked)
        if self._demand.unique:
            check_has_symmetry(own)
        return self._demand._replace(puzzle=own)

    def _mark_each(self, submission: Submission, document: Document, hints: Hints, demand: Demand) -> Iterator[Mark]:
        """Each waits for the next, which shows whether it needs a number. The last one gets the notes."""
        found = answers(document, hints)
        waiting = next(found)
        number = 1
        for following in found:
            yield self._mark(submission, waiting, number, demand)
            waiting = following
            number += 1
        yield _with_notes(self._mark(submission, waiting, number if number > 1 else None, demand), document)

    def _mark(self, submission: Submission, answer: Answer, number: int | None, demand: Demand) -> Mark:
        line = submission.line or answer.line
        if isinstance(answer.error, NoSolutionClaim):
            surveyor = Surveyor(demand)
            surveyor.take_a_claim(answer.error)
            try:
                details: Verdict | Survey = surveyor.survey(self._watch)
            except InputError as error:
                return Mark(submission.id, number, line, "unreadable", str(error))
            self._check_size(answer.error.size, submission, demand)
        elif answer.placement is None:
            return Mark(submission.id, number, line, "unreadable", answer.reason or "")
        else:
            self._check_size(answer.placement.n, submission, demand)
            details = judge(answer.placement, demand.puzzle)
        return _judged(submission, number, line, details)

    def _mark_the_list(self, submission: Submission, document: Document, hints: Hints, demand: Demand) -> Mark:
        surveyor = Surveyor(demand)
        try:
            surveyor.take_a_file(document, hints)
            survey = surveyor.survey(self._watch)
        except InputError as error:
            reason = str(error).removeprefix(document.name).lstrip(",: ")
            return Mark(submission.id, None, submission.line, "unreadable", reason, tuple(document.notes))
        self._check_size(survey.n, submission, demand)
        return _judged(submission, None, submission.line, survey)

    def _check_size(self, n: int | None, submission: Submission, demand: Demand) -> None:
        """With no task, the answers must at least agree on one."""
        if demand.puzzle or n is None:
            return
        first, owner = self._first_size = self._first_size or (n, submission.id)
        if n != first:
            sizes = f"{owner!r} has {first}, and {submission.id!r} has {n}"
            raise InputError(f"the answers differ in size: {sizes}; give the task with --size N or --puzzle FILE")


def _judged(submission: Submission, number: int | None, line: int | None, details: Verdict | Survey) -> Mark:
    if details:
        return Mark(submission.id, number, line, "right", "", (), details)
    return Mark(submission.id, number, line, "wrong", details.reason, (), details)


def _worst(marks: Iterator[Mark]) -> Mark:
    """One student's answers are right only if all are. The first that is wrong, or else unreadable, stands for them."""
    worst = min(marks, key=lambda mark: ("wrong", "unreadable", "right").index(mark.verdict))
    return worst._replace(number=None) if worst and worst.number else worst


def _with_notes(mark: Mark, document: Document) -> Mark:
    return mark._replace(notes=tuple(document.notes)) if document.notes else mark


def _held_back(marks: Iterator[Mark]) -> Iterator[Mark]:
    """The same marks, once all have been made. Those of a large class wait in a temporary file."""
    with SpooledTemporaryFile(_BYTES_HELD_IN_MEMORY) as spool:
        while some := list(islice(marks, _MARKS_HELD_AT_ONCE)):
            pickle.dump(some, spool)
        end = spool.tell()
        spool.seek(0)
        while spool.tell() < end:
            yield from pickle.load(spool)
