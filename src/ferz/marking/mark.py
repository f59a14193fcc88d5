"""The verdict on one answer of many."""

from typing import Literal, NamedTuple

from ferz.board.checking import Verdict
from ferz.marking.survey import Survey
from ferz.wording import printable

Outcome = Literal["right", "wrong", "unreadable"]


class Mark(NamedTuple):
    """It is true if the answer is right, and prints as a line of `ferz check --each`."""

    id: str
    """A file's name, or the `id` of a table's row."""
    number: int | None
    """Of the answer that the mark is for, from 1, if its file or cell holds several."""
    line: int | None
    """Of the file, where the answer begins."""
    verdict: Outcome
    reason: str = ""
    """Why it is not right."""
    notes: tuple[str, ...] = ()
    """What was assumed in reading it."""
    details: Verdict | Survey | None = None
    """What `check` says of it, or `check_all` of a whole list. None if it is unreadable."""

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
