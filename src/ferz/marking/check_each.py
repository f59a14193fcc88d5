"""Marking a class: one mark for each student's file, and for each row of a table."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import Literal, NamedTuple, SupportsIndex

from ferz.board.checking import Verdict, judge
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.rules import common_rules
from ferz.board.symmetry import check_has_symmetry
from ferz.errors import InputError
from ferz.files import Source, check_is_not_input
from ferz.marking.check import Requirements, requirements_of
from ferz.marking.check_all import ListChecker
from ferz.marking.submissions import (
    Submission,
    SubmittedFile,
    submissions_in,
    submitted_files,
    without_file_name,
)
from ferz.marking.survey import Survey
from ferz.notation.document import Document
from ferz.notation.options import ReadOptions
from ferz.notation.parsed import NoSolutionClaim, ParsedBoard
from ferz.notation.read import parse_boards
from ferz.output import records
from ferz.output.destination import Destination, json_if, open_output
from ferz.output.kinds import TABLE_KINDS, TEXT_KINDS, FileKind
from ferz.watch import Listener, Watch
from ferz.wording import counted, printable

_MARKS_PER_PICKLE = 1000
_MAX_BYTES_IN_MEMORY = 1 << 16
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not take a table for UTF-8
_COLUMNS = "id", "number", "line", "verdict", "reason", "notes"


class Mark(NamedTuple):
    """The verdict on one answer of many. It is true if right, and prints as a line of `ferz check --each`."""

    id: str
    """A file's name, or the `id` of a table's row."""
    number: int | None
    """Which answer the mark is for, from 1, if its file or cell holds several."""
    line: int | None
    """The line of the file where the answer begins."""
    verdict: Literal["right", "wrong", "unreadable"]
    reason: str = ""
    """Why the answer is not right."""
    notes: tuple[str, ...] = ()
    """What was assumed in reading the answer."""
    details: Verdict | Survey | None = None
    """What `check` says of the answer, or `check_all` of a whole list. None if it is unreadable."""

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __str__(self) -> str:
        text = self.id
        if self.number:
            text += f", answer {self.number} (line {self.line})"
        text += f": {self.verdict}"
        if self.reason:
            text += f": {self.reason}"
        if self.notes:
            text += f" ({' '.join(self.notes)})"
        return printable(text)

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "number": self.number,
            "line": self.line,
            "valid": bool(self),
            "verdict": self.verdict,
            "reason": self.reason,
            "notes": list(self.notes),
            "details": None if self.details is None else self.details.as_json(),
        }


class Marks:
    """An iterable that gives each `Mark` once, as it is made, and counts them. It is true if all so far are right."""

    def __init__(self, marks: Iterator[Mark], files: list[SubmittedFile]) -> None:
        self._marks = marks
        self._files = files
        self._counts: Counter[str] = Counter()

    @property
    def right(self) -> int:
        return self._counts["right"]

    @property
    def wrong(self) -> int:
        return self._counts["wrong"]

    @property
    def unreadable(self) -> int:
        return self._counts["unreadable"]

    def __iter__(self) -> Iterator[Mark]:
        for mark in self._marks:
            self._counts[mark.verdict] += 1
            yield mark

    def __bool__(self) -> bool:
        return self.right > 0 and self.right == self._counts.total()

    def __str__(self) -> str:
        answers = counted(self._counts.total(), "answer")
        return f"{answers}: {self.right:,} right, {self.wrong:,} wrong and {self.unreadable:,} unreadable."

    def write(self, path: Destination, *, as_json: bool = False) -> None:
        """Write a table or JSON, as the name says, and otherwise a line for each mark."""
        with open_output(path, TEXT_KINDS, json_if(as_json)) as output:
            if output.path:
                for file in self._files:
                    check_is_not_input(file.source, output.path)
            text_of = _as_table if output.kind in TABLE_KINDS else records.text_of_results
            output.write_text(text_of(self, output.kind))


def _as_table(marks: Iterable[Mark], kind: FileKind) -> Iterator[str]:
    yield _BYTE_ORDER_MARK
    yield from records.table([_COLUMNS], kind)
    rows = ((mark.id, mark.number or 1, mark.line, mark.verdict, mark.reason, " ".join(mark.notes)) for mark in marks)
    yield from records.table(rows, kind)


def check_each(
    submissions: Source | Iterable[Source],
    *,
    puzzle: SupportsIndex | Puzzle | None = None,
    complete: bool = False,
    unique: bool = False,
    format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
    name: str | None = None,
    file_name: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Marks:
    """Give one mark to each of some files, to each row of a table, or to each answer of a file that is given alone.

    With `complete`, each file or row is a list that should hold every solution. With `file_name`, a folder has a
    folder for each student, in which only that file is marked. An open file is called `name`, if that is given.

    >>> _ = write_solutions(4, "ada.txt")
    >>> [mark.verdict for mark in check_each("ada.txt", puzzle=Puzzle(4, queens=["b4"]))]
    ['right', 'wrong']
    """
    required = requirements_of(puzzle, size, rules, unique=unique, complete=complete)
    if unique and not complete:
        raise InputError("--unique is for whole lists, so with --each it needs --complete")
    options = required.read_options(format, base)
    watch = Watch(progress, timeout=timeout)
    watch.begin("Checking")
    files = list(submitted_files(submissions, name, file_name))
    if not files:
        raise InputError("there are no files to check")
    every = (
        submission
        for file in files
        for submission in submissions_in(file, options, watch.tick, are_lists=required.complete)
    )
    return Marks(_Marker(required, options, watch).marks(every), files)


class _Marker:
    """Turns submissions into marks."""

    def __init__(self, required: Requirements, options: ReadOptions, watch: Watch) -> None:
        self._required = required
        self._options = options
        self._watch = watch
        self._first_size: tuple[int, str] | None = None
        """The size of the first answer that had no puzzle, and whose it was."""

    def marks(self, submissions: Iterable[Submission]) -> Iterator[Mark]:
        """Mark each submission. With no puzzle, a later size may refuse the class, so the marks wait for the end."""
        marks = (mark for submission in submissions for mark in self._marks_of(submission))
        return marks if self._required.puzzle else _spooled(marks)

    def _marks_of(self, submission: Submission) -> Iterator[Mark]:
        document = submission.document
        try:
            if document is None:
                raise InputError(submission.fault)
            required = self._requirements_for(submission)
        except InputError as error:
            yield Mark(submission.id, None, submission.line, "unreadable", str(error))
            return
        options = replace(self._options, size=submission.puzzle.n) if submission.puzzle else self._options
        if required.complete:
            yield self._mark_list(submission, document, options, required)
        elif submission.is_whole_class:
            yield from self._mark_each(submission, document, options, required)
        else:
            yield _with_notes(_worst(self._mark_each(submission, document, options, required)), document)

    def _requirements_for(self, submission: Submission) -> Requirements:
        """The requirements for one submission. A row's own puzzle adds to the common one."""
        own, common = submission.puzzle, self._required.puzzle
        if own is None:
            return self._required
        own = as_puzzle(own, self._required.rules)
        if common and common.n != own.n:
            raise InputError(f"its puzzle has size {own.n}, but the task's is {common.n}")
        if common:
            empty = Puzzle(own.n, rules=common_rules(own.rules, common.rules))
            own = empty._with_only(own.queens | common.queens, own.blocked | common.blocked)
        if self._required.unique:
            check_has_symmetry(own)
        return self._required._replace(puzzle=own)

    def _mark_each(
        self, submission: Submission, document: Document, options: ReadOptions, required: Requirements
    ) -> Iterator[Mark]:
        """Mark every answer in a document, with numbers if there are several. The last mark gets the notes."""
        found = parse_boards(document, options)
        waiting = next(found)
        number = 1
        for following in found:
            yield self._mark(submission, waiting, number, required)
            waiting = following
            number += 1
        yield _with_notes(self._mark(submission, waiting, number if number > 1 else None, required), document)

    def _mark(self, submission: Submission, answer: ParsedBoard, number: int | None, required: Requirements) -> Mark:
        line = submission.line or answer.line
        if isinstance(answer.error, NoSolutionClaim):
            checker = ListChecker(required)
            checker.add_claim(answer.error)
            try:
                details: Verdict | Survey = checker.survey(self._watch)
            except InputError as error:
                return Mark(submission.id, number, line, "unreadable", str(error))
            self._check_size(answer.error.size, submission, required)
        elif answer.placement is None:
            return Mark(submission.id, number, line, "unreadable", answer.reason or "")
        else:
            self._check_size(answer.placement.n, submission, required)
            details = judge(answer.placement, required.puzzle)
        return _judged(submission, number, line, details)

    def _mark_list(
        self, submission: Submission, document: Document, options: ReadOptions, required: Requirements
    ) -> Mark:
        checker = ListChecker(required)
        try:
            checker.add_file(document, options)
            survey = checker.survey(self._watch)
        except InputError as error:
            reason = without_file_name(error, document.name)
            return Mark(submission.id, None, submission.line, "unreadable", reason, tuple(document.notes))
        self._check_size(survey.n, submission, required)
        return _judged(submission, None, submission.line, survey)

    def _check_size(self, n: int | None, submission: Submission, required: Requirements) -> None:
        """Refuse answers that differ in size, if there is no puzzle to say which is right."""
        if required.puzzle or n is None:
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
    """The mark that stands for all of one student's: the first that is wrong, or else unreadable, or else right."""
    worst = min(marks, key=lambda mark: ("wrong", "unreadable", "right").index(mark.verdict))
    return worst._replace(number=None) if worst and worst.number else worst


def _with_notes(mark: Mark, document: Document) -> Mark:
    return mark._replace(notes=tuple(document.notes)) if document.notes else mark


def _spooled(marks: Iterator[Mark]) -> Iterator[Mark]:
    """The same marks, once all have been made. Those of a large class wait in a temporary file."""
    with SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY) as spool:
        while chunk := list(islice(marks, _MARKS_PER_PICKLE)):
            pickle.dump(chunk, spool)
        end = spool.tell()
        spool.seek(0)
        while spool.tell() < end:
            yield from pickle.load(spool)
