"""Telling which solver's language a file is in, if any. What solvers print as lists or pairs needs no reader here."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

from ferz.notation.document import HEAD_LINES
from ferz.notation.options import ReadContext
from ferz.notation.parsed import ParsedBoard
from ferz.notation.tokens import Token

Reader = Callable[[ReadContext], Iterator[Token | ParsedBoard]]

_READERS = {
    "diagonals": ("assignments", "read_diagonals"),
    "essence": ("assignments", "read_essence"),
    "minizinc": ("assignments", "read_minizinc_data"),
    "asp": ("asp", "read_facts"),
    "dimacs": ("dimacs", "read_formula"),
    "sat": ("dimacs", "read_sat_models"),
}
"""Each reader's module and name. It is imported when it is needed, so that other files do not wait for it."""
_FIRST_LITERALS = r"(?m)^[v\[ \t]*+(?:-1[ ,]++(?:-2[ ,]++-?3|2[ ,]++-3)|1[ ,]++-2[ ,]++-3)[ ,]++-?4\b"
_SIGN_OF_A_SAT_LOG = r"(?m)^(?:s (?:sat|unsat|unknown|solutions)|c unknown|=++\[ problem statistics)"
_SAMPLE_LENGTH = 8192  # characters of a line


def reader_of_a_language(context: ReadContext) -> Reader | None:
    options = context.options
    detected = _language_of([text[:_SAMPLE_LENGTH].lower() for _, text in context.document.head], options.size)
    if options.format == "minizinc" and detected != "minizinc":
        return None  # MiniZinc's output, as against its data, is a list with a label
    is_a_model = options.format == "dimacs" and detected == "sat"  # DIMACS is the name of both a formula and its answer
    language = detected if is_a_model else options.format or detected
    if language not in _READERS:
        return None
    module, name = _READERS[language]
    reader: Reader = getattr(import_module(f"ferz.notation.solvers.{module}"), name)
    return reader


def _language_of(lines: list[str], size: int | None) -> str:
    head = "\n".join(lines)
    if "cnf" in head and re.search(r"(?m)^\s*+p\s++cnf\s++[0-9]++\s++[0-9]++\s*?$", head) and not _has_a_model(head):
        return "dimacs"
    if "diags" in head and re.search(r"\b(num)?diags\s*(=|be\b)", head):
        return "diagonals"
    if "letting" in head and re.search(r"\bletting\s+(?!q\b)\w+\s*(=|be\b)", head):  # q is an answer
        return "essence"
    if "(" in head and _has_facts(head, len(lines)):
        return "asp"
    if "=" in head and re.search(r"\b(row|col)\s*=\s*(\[|array1d)", head) and re.search(r"\b(n|m|row)\s*=", head):
        return "minizinc"
    if _has_a_model(head) or _is_a_sat_log(lines, head):
        return "sat"
    if size == 1 and head.split()[:3] == ["sat", "1", "0"]:  # with no size, these are two columns
        return "sat"
    return ""


def _has_a_model(head: str) -> bool:
    return "-" in head and bool(re.search(_FIRST_LITERALS, head))


def _is_a_sat_log(lines: list[str], head: str) -> bool:
    """Whether this is a SAT solver's output, though it has no model or has not come to it yet."""
    has_only_comments = len(lines) == HEAD_LINES and all(re.match("c(?: [a-z]|\\W|$)", text) for text in lines)
    return has_only_comments or ("s" in head and bool(re.search(_SIGN_OF_A_SAT_LOG, head)))


def _has_facts(head: str, lines: int) -> bool:
    """Whether this is a program for clingo, and not its output. The size may come after a long list of blocks."""
    if re.search(r"(?m)^answer: [0-9]", head):
        return False
    if re.search(r"\bnum\s*\(\s*[0-9]", head):
        return True
    is_cut_short = lines == HEAD_LINES or len(head) >= _SAMPLE_LENGTH
    return is_cut_short and bool(re.search(r"\bblock\s*\(\s*[0-9][0-9, ]*\)\s*\.", head))
