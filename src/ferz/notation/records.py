"""What a JSON object means: a puzzle such as {"n": 8, "queens": [[4, 1]]}, an answer, or a solver's output."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ferz.board.placement import Placement
from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.errors import InputError
from ferz.notation.answer import Answer, quoted, unreadable
from ferz.notation.context import Context
from ferz.notation.hints import Purpose
from ferz.notation.objects import JsonObject, as_text
from ferz.notation.tokens.entry import Entry, Kind
from ferz.notation.tokens.tokenizer import entries

_PUZZLE_KEYS = frozenset(("n", "queens", "blocked", "solution"))
_HARMLESS_KEYS = frozenset(
    ("id", "name", "title", "author", "comment", "description", "source", "date", "difficulty", "reason", "minimal")
)
_KEY_OF_A_PAIR = r"[a-z]?_?[0-9]++|row|col(?:umn)?"
_MINIZINC_MESSAGES = "solution", "status", "statistics", "warning", "comment", "time"


def read_object(found: JsonObject, context: Context) -> Iterator[Entry | Answer]:
    line, fields, fault = found
    id = fields.get("id", fields.get("name"))
    id = id if isinstance(id, str | int) else None
    fields = {key: value for key, value in fields.items() if key not in _HARMLESS_KEYS}
    try:
        if fault:
            raise InputError(fault)
        if "call" in fields and "result" in fields:
            yield from _entries(line, _clingo_output(fields), context)
        elif fields.get("type") in _MINIZINC_MESSAGES:
            yield from _entries(line, _minizinc_output(fields), context)
        elif "n" in fields and (len(fields) == 1 or "queens" in fields or "blocked" in fields):
            yield Answer(line, _puzzle(fields, context), id=id)
        else:
            yield from _answer(line, fields, context)
    except InputError as error:
        yield unreadable(line, str(error))._replace(id=id)


def _entries(line: int, text: str, context: Context) -> Iterator[Entry]:
    """Some text of the object on `line`, read as a file's would be."""
    yield from entries(((line, each) for each in text.splitlines() if each.strip()), context.size)
    yield Entry(line, Kind.END)


def _clingo_output(fields: dict[str, Any]) -> str:
    try:
        witnesses = [witness for call in fields["call"] for witness in call.get("witnesses", [])]
        return "".join(f"Answer\n{' '.join(witness['value'])}\n" for witness in witnesses) + str(fields["result"])
    except (TypeError, KeyError, AttributeError):
        raise InputError("this is not laid out as clingo's output is") from None


def _minizinc_output(fields: dict[str, Any]) -> str:
    """One message of `minizinc --json-stream`."""
    if fields["type"] != "solution":
        return as_text(fields.get("status"))
    output = fields.get("output")
    if not isinstance(output, dict):
        raise InputError("this solution of MiniZinc's has no output")
    if isinstance(variables := output.get("json"), dict):
        return "\n".join(map(as_text, variables.values()))
    return as_text(output.get("default") or output.get("dzn") or output.get("raw"))


def _answer(line: int, fields: dict[str, Any], context: Context) -> Iterator[Entry]:
    """The column of each row under a key of its own, or all the answer under one key, whatever a program calls it."""
    if fields and all(re.fullmatch(_KEY_OF_A_PAIR, key) and type(value) is int for key, value in fields.items()):
        found = list(_entries(line, json.dumps(dict(sorted(fields.items(), reverse="row" in fields))), context))
        yield from found[:-1] if "row" in fields else found  # a lone square belongs with those that follow it
        return
    keys = sorted(fields.keys() - {"n", "count"})
    if context.purpose is Purpose.SOLVE or len(keys) != 1 or not isinstance(fields[keys[0]], list | str):
        raise _unknown_key(fields)
    if "n" in fields:
        yield Entry(line, Kind.SIZE, as_text(fields["n"]))
    yield from (
        entry._replace(label=f"the key {keys[0]}") for entry in _entries(line, as_text(fields[keys[0]]), context)
    )
    if "count" in fields:
        yield Entry(line, Kind.WORDS, f"total {fields['count']}")


def _unknown_key(fields: dict[str, Any]) -> InputError:
    if unknown := fields.keys() - _PUZZLE_KEYS:
        return InputError(f"a puzzle's keys are n, queens and blocked, not {quoted(min(unknown))}")
    return InputError('a puzzle must have a size and its clues, such as {"n": 8, "queens": [[4, 1]]}')


def _puzzle(fields: dict[str, Any], context: Context) -> Placement:
    """To a check, the solution stands on the board too, so one that moves a given queen is wrong."""
    if fields.keys() - _PUZZLE_KEYS:
        raise _unknown_key(fields)
    n = fields["n"]
    if isinstance(n, str) and re.fullmatch("[0-9]{1,9}", n):  # a spreadsheet's cells become strings
        n = int(n)
    if type(n) is not int:
        raise InputError(f"n must be a whole number, not {quoted(json.dumps(n))}")
    puzzle = Puzzle(n, queens=_squares(fields, "queens"), blocked=_squares(fields, "blocked"))
    queens = set(puzzle.queens)
    if context.is_checking and fields.get("solution") is not None:
        queens.update(enumerate(_columns(fields["solution"], n)))
    return Placement.of_squares(n, queens, puzzle.blocked)


def _squares(fields: dict[str, Any], key: str) -> list[Square | str]:
    squares = fields.get(key)
    if squares is None:
        return []
    if not isinstance(squares, list) or not all(isinstance(each, str) or _are_numbers(each, 2) for each in squares):
        raise InputError(f"{key} must be a list of chess names, or of [row, col] pairs from 0 such as [[4, 1]]")
    return squares


def _columns(solution: Any, n: int) -> list[int]:
    if not _are_numbers(solution, n) or not all(0 <= col < n for col in solution):
        raise InputError(f"solution must be a list of {n:,} columns, from 0 to {n - 1:,}")
    return list(solution)


def _are_numbers(value: object, length: int) -> bool:
    """JSON's true and false are ints to Python, but no rows or columns."""
    return isinstance(value, list) and len(value) == length and all(type(each) is int for each in value)
