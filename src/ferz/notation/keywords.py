"""All the words that mean something to the reader, apart from those of the solvers' languages."""

import re
from enum import Enum, auto

_N = r"(?:board[ _])?(?:n|size)|queens"
SIZE = (
    rf"(?:{_N})\b[ \"]*+[=:;,\t]?[ \"]*+(?P<named>[+-]?[0-9][0-9., ]*+)"
    r"|(?P<queens>[0-9]++)[ -]queens"
    r"|(?:(?:n|size)\b ?[=:]? ?)?(?P<rows>[1-9][0-9]*+) ?(?:[x×*\u0445]|by) ?(?P<columns>[0-9]++)"
)
SIZE_BEFORE_MORE = r"(?:n|size) ?= ?([0-9]++)(?:[:,;] ?| (?![0-9]))(?=[^ ,;])(?![0-9]++\W*+$)(.+)"
CLASSIC_TOTAL = "variants:"
"""The line above the last of the classic format."""

_QUEENS = r"q|queens?|row\W++col(?:umn)?"
_BLOCKED = r"block(?:ed)?(?: squares?)?"
CELL = rf"(?:queens?|{_BLOCKED})[,;]"
"""A label in a spreadsheet's first cell."""
_NO_SOLUTION = r"(?:.*: )?(?:there (?:is|are) )?no solutions?\b.*|\[\]"
_NO_MORE = r"no|(?:s |=++)?unsat(?:isfiable)?=*+"
_TOTAL = (
    r"(?:.*\b(?:found|total|of|are):? )?([0-9]{1,18}) solutions?(?: (?:found|total|in|for)\b.*)?\W*+"
    r"|(?:s |total |number of )*+(?:solutions|total|models|variants)(?: found)?(?: for [^:]*+)?"
    r" ?[:=]? ?([0-9]{1,18})\W?(?<!\+)"
)
_NO_MODEL = {
    r"(?:s )?sat(?:isfiable)?": "the solver reported that there is a solution, but did not print it here",
    r"(?:[cs] |=++)?(?:unknown|indet(?:erminate)?)=*+": (
        "the solver stopped without an answer, so there may or may not be a solution"
    ),
}


class Role(Enum):
    """What a label or a heading says of the squares after it."""

    UNLABELLED = auto()
    QUEENS = auto()
    BLOCKED = auto()
    UNKNOWN = auto()


def role_of(label: str) -> Role:
    if not label:
        return Role.UNLABELLED
    words = label.strip(" \t:=,;\"'")
    if re.fullmatch(_QUEENS, words):
        return Role.QUEENS
    return Role.BLOCKED if re.fullmatch(_BLOCKED, words) else Role.UNKNOWN


def says_no_solution(words: str, *, after_a_board: bool) -> bool:
    """Whether the words claim that there is no solution. After a board, `no` and `UNSAT` mean only no more."""
    return bool(re.fullmatch(_NO_SOLUTION, words) or (not after_a_board and re.fullmatch(_NO_MORE, words)))


def size_in(words: str) -> int | None:
    """The size that a sentence is about, if it has one such as N = 4."""
    size = re.search(r"\bn ?= ?([0-9]{1,9})\b", words)
    return int(size[1]) if size else None


def total_in(words: str) -> int | None:
    """The number of solutions, if that is what the words state."""
    total = re.fullmatch(_TOTAL, words)
    return int(total[1] or total[2]) if total else None


def why_no_model(words: str) -> str | None:
    """If the words are a solver's verdict, what that says of a file with no board in it."""
    return next((cause for verdict, cause in _NO_MODEL.items() if re.fullmatch(verdict, words)), None)
