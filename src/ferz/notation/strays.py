"""Lines that are no part of any board. None of them may hide something that was meant to be read."""

import re

from ferz.board.squares import file_number
from ferz.notation.answer import NoSolutionClaim, UnreadableError, quoted
from ferz.notation.tokens import keywords
from ferz.notation.tokens.entry import Entry, Kind
from ferz.notation.tokens.lines import looks_like_digits

_NUMBER_OR_ASSIGNMENT = r"(?:[^0-9:=]++[:=] ?)?[+-]?[0-9][0-9.,²³]*+(?:e[+-]?[0-9]++)?|\w++ ?= ?\S++"
_NAME_IN_ANY_ALPHABET = r"\bq?([^\W\d_]{1,6})([1-9][0-9]{0,8})\b"


def check_is_a_title(words: Entry, n: int) -> None:
    """Refuse a line above a puzzle of size `n` that has the shape of data, or that names one of its squares."""
    if words.kind is Kind.BAD or re.fullmatch(_NUMBER_OR_ASSIGNMENT, words.text):
        raise refusal_of(words, "is not a whole number alone, nor a size such as N = 8")
    for file, rank in re.findall(_NAME_IN_ANY_ALPHABET, words.text):
        is_a_file = file_number(file) < n if file.isascii() else len(file) == 1  # another alphabet's may be any
        if is_a_file and int(rank) <= n:
            raise refusal_of(words, "may name a square; write `queen` or `blocked` before it")


def check_is_a_heading(words: Entry, n: int) -> None:
    """Refuse a line such as `Ada: 2413` beside an answer of size 4, though it has the shape of `Calls : 1`."""
    number = words.text.rpartition(":")[2].strip()
    if len(number) == n and looks_like_digits(number):
        raise UnreadableError(words.line, f"{quoted(words.source)} may be an answer; give --size {n}")


def refusal_of(words: Entry, fault: str) -> UnreadableError:
    if words.kind is Kind.BAD:
        return UnreadableError(words.line, words.text)
    return UnreadableError(words.line, f"{quoted(words.source)} {fault}; if it is only a remark, put % before it")


def why_there_is_no_board(lines: list[Entry], *, is_checking: bool) -> UnreadableError:
    """For a file of nothing but these words."""
    for words in lines:
        if cause := keywords.why_no_model(words.text):
            return UnreadableError(words.line, cause)
        if keywords.says_no_solution(words.text, after_a_board=False):
            return NoSolutionClaim(words.line)
    if not lines or keywords.total_in(lines[-1].text):
        return UnreadableError(None, "the file holds no board")
    for words in [] if is_checking else lines:
        check_is_a_title(words, n=0)
    wanted = "a placement" if is_checking else "a size such as N = 8, or a board"
    return UnreadableError(lines[-1].line, f"{quoted(lines[-1].source)} is not {wanted}")
