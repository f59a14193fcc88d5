"""JSON objects: finding them in a file, and reading each as a puzzle, an answer or a solver's output.

A file may have one object, one on each line, or a list of them.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ferz.board.placement import Placement
from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.errors import InputError
from ferz.notation.document import Document, NumberedLine
from ferz.notation.options import Purpose, ReadContext
from ferz.notation.parsed import ParsedBoard, quoted, unreadable_board
from ferz.notation.tokenizer import tokenize
from ferz.notation.tokens import Token, TokenKind

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_FIRST_KEY = r"""(?m)^[ \t\[]*+\{\s*+["'][^"'\n]*+["']\s*+:"""
_FROM_PYTHON = str.maketrans("'()", '"[]')
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*+")

_PUZZLE_KEYS = frozenset(("n", "queens", "blocked", "solution", "rules", "regions"))
_IGNORED_KEYS = frozenset(
    ("id", "name", "title", "author", "comment", "description", "source", "date", "difficulty", "reason", "minimal")
)
_KEY_OF_A_PAIR = r"[a-z]?_?[0-9]++|row|col(?:umn)?"
_MINIZINC_MESSAGES = "solution", "status", "statistics", "warning", "comment", "time"


class JsonObject(NamedTuple):
    line: int
    fields: dict[str, Any]
    """The object, with its keys in lower case."""
    fault: str = ""
    """Why the text is not JSON, if it is not."""


def has_objects(document: Document) -> bool:
    head = "\n".join(text for _, text in document.head)
    return "{" in head and bool(re.search(_FIRST_KEY, head))


def with_objects(lines: Iterable[NumberedLine]) -> Iterator[JsonObject | NumberedLine]:
    """Each object as soon as its braces close, and the other lines as they are."""
    texts: list[str] = []
    first = braces = open_lists = 0
    for number, text in lines:
        if texts and text.startswith("{") and '"' in texts[0]:  # in JSON Lines, the line above was cut short
            yield from _objects_in(first, texts)
            texts, braces, open_lists = [], 0, 0
        if not texts and not re.match(r"[\s,\[\]]*+(?:\{|$)", text):
            yield number, text
            continue
        first = first if texts else number
        texts.append(text)
        bare = _STRING.sub("", text)
        braces += bare.count("{") - bare.count("}")
        open_lists += bare.count("[") - bare.count("]")
        if braces <= 0:
            yield from _objects_in(first, texts)
            texts, braces = [], 0
    if texts:
        yield from _objects_in(first, texts)
    elif open_lists > 0:
        yield JsonObject(first, {}, "this is not JSON: the file ends before its list does")


def _objects_in(line: int, texts: list[str]) -> Iterator[JsonObject]:
    text = "\n".join(texts)
    if '"' not in text:  # a dict as Python prints it
        text = text.translate(_FROM_PYTHON)
    end = 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", error)
            yield JsonObject(line + getattr(error, "lineno", 1) - 1, {}, f"this is not JSON: {cause}")
            return
        is_an_object = isinstance(value, dict)
        yield JsonObject(line, value) if is_an_object else JsonObject(line, {}, "this is not an object like the others")


def _as_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for key, value in pairs:
        if key.lower() in fields:
            raise ValueError(f"the key {quoted(key)} is given twice")
        fields[key.lower()] = value
    return fields


def _int_if_whole(text: str) -> float:
    """Parse a float, as an int if it is whole: data frames write 8 as 8.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(object_pairs_hook=_as_dict, parse_float=_int_if_whole)
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def as_text(value: object) -> str:
    """A JSON value as the text of a file that would hold just it."""
    if value is None:
        return ""
    return value if isinstance(value, str) else _ENCODER.encode(value)


def read_object(found: JsonObject, context: ReadContext) -> Iterator[Token | ParsedBoard]:
    line, fields, fault = found
    id = fields.get("id", fields.get("name"))
    id = id if isinstance(id, str | int) else None
    fields = {key: value for key, value in fields.items() if key not in _IGNORED_KEYS}
    try:
        if fault:
            raise InputError(fault)
        if "call" in fields and "result" in fields:
            yield from _tokens_in(line, _clingo_output(fields), context)
        elif fields.get("type") in _MINIZINC_MESSAGES:
            yield from _tokens_in(line, _minizinc_output(fields), context)
        elif "regions" in fields:
            yield ParsedBoard(line, _level(fields, context), id=id)
        elif "n" in fields and (len(fields) == 1 or fields.keys() & {"queens", "blocked", "rules"}):
            yield ParsedBoard(line, _puzzle(fields, context), id=id)
        else:
            yield from _answer(line, fields, context)
    except InputError as error:
        yield unreadable_board(line, str(error))._replace(id=id)


def _tokens_in(line: int, text: str, context: ReadContext) -> Iterator[Token]:
    """Tokenize some text of the object on `line`, as a file's would be."""
    yield from tokenize(((line, each) for each in text.splitlines() if each.strip()), context.size)
    yield Token(line, TokenKind.END)


def _clingo_output(fields: dict[str, Any]) -> str:
    try:
        witnesses = [witness for call in fields["call"] for witness in call.get("witnesses", [])]
        return "".join(f"Answer\n{' '.join(witness['value'])}\n" for witness in witnesses) + str(fields["result"])
    except (TypeError, KeyError, AttributeError):
        raise InputError("this is not laid out as clingo's output is") from None


def _minizinc_output(fields: dict[str, Any]) -> str:
    """The text in one message of `minizinc --json-stream`."""
    if fields["type"] != "solution":
        return as_text(fields.get("status"))
    output = fields.get("output")
    if not isinstance(output, dict):
        raise InputError("this solution of MiniZinc's has no output")
    if isinstance(variables := output.get("json"), dict):
        return "\n".join(map(as_text, variables.values()))
    return as_text(output.get("default") or output.get("dzn") or output.get("raw"))


def _answer(line: int, fields: dict[str, Any], context: ReadContext) -> Iterator[Token]:
    """Tokenize an answer that has a key for each row, or that is all under one key of any name."""
    if fields and all(re.fullmatch(_KEY_OF_A_PAIR, key) and type(value) is int for key, value in fields.items()):
        found = list(_tokens_in(line, json.dumps(dict(sorted(fields.items(), reverse="row" in fields))), context))
        yield from found[:-1] if "row" in fields else found  # a lone square belongs with those that follow it
        return
    keys = sorted(fields.keys() - {"n", "count"})
    if context.purpose is Purpose.SOLVE or len(keys) != 1 or not isinstance(fields[keys[0]], list | str):
        raise _unknown_key(fields)
    if "n" in fields:
        yield Token(line, TokenKind.SIZE, as_text(fields["n"]))
    yield from (
        token._replace(label=f"the key {keys[0]}") for token in _tokens_in(line, as_text(fields[keys[0]]), context)
    )
    if "count" in fields:
        yield Token(line, TokenKind.WORDS, f"total {fields['count']}")


def _unknown_key(fields: dict[str, Any]) -> InputError:
    if unknown := fields.keys() - _PUZZLE_KEYS:
        return InputError(f"a puzzle's keys are n, queens, blocked, rules and regions, not {quoted(min(unknown))}")
    return InputError('a puzzle must have a size and its clues, such as {"n": 8, "queens": [[4, 1]]}')


def _level(fields: dict[str, Any], context: ReadContext) -> Placement:
    """Collections of levels call the size `size`, or leave it out, and give the number of `solutions`."""
    rows = fields["regions"]
    if not isinstance(rows, list) or not all(isinstance(row, str | list) for row in rows):
        raise InputError('regions must be a list of rows, such as ["AABB", ...] or [[0, 0, 1, 1], ...]')
    if fields.get("size", len(rows)) != len(rows):
        raise InputError(f"size is {quoted(json.dumps(fields['size']))}, but regions has {len(rows)} rows")
    regions = [row.split() if isinstance(row, str) and " " in row else row for row in rows]
    others = {key: value for key, value in fields.items() if key not in ("size", "solutions")}
    return _puzzle({"n": len(rows)} | others | {"regions": regions}, context)


def _puzzle(fields: dict[str, Any], context: ReadContext) -> Placement:
    """A puzzle's board. For a check its solution is added, so one that moves a given queen is wrong."""
    if fields.keys() - _PUZZLE_KEYS:
        raise _unknown_key(fields)
    n = fields["n"]
    if isinstance(n, str) and re.fullmatch("[0-9]{1,9}", n):  # a spreadsheet's cells become strings
        n = int(n)
    if type(n) is not int:
        raise InputError(f"n must be a whole number, not {quoted(json.dumps(n))}")
    given, blocked = _squares(fields, "queens"), _squares(fields, "blocked")
    puzzle = Puzzle(n, queens=given, blocked=blocked, rules=fields.get("rules"), regions=fields.get("regions"))
    queens = set(puzzle.queens)
    if context.is_checking and fields.get("solution") is not None:
        queens.update(enumerate(_columns(fields["solution"], n)))
    return Placement.of_squares(n, queens, puzzle.blocked, puzzle.rules)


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
    """Whether it is a list of so many ints. JSON's true and false do not count, though Python's bool is an int."""
    return isinstance(value, list) and len(value) == length and all(type(each) is int for each in value)
