"""The JSON objects in a file: one, a line of each, or a list of them. `json` parses each one."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ferz.notation.answer import quoted
from ferz.notation.document import Document, Line

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_FIRST_KEY = r"""(?m)^[ \t\[]*+\{\s*+["'][^"'\n]*+["']\s*+:"""
_FROM_PYTHON = str.maketrans("'()", '"[]')
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*+")


class JsonObject(NamedTuple):
    line: int
    fields: dict[str, Any]
    """Its keys are in lower case."""
    fault: str = ""
    """Why the text is not JSON, if it is not."""


def has_objects(document: Document) -> bool:
    head = "\n".join(text for _, text in document.head)
    return "{" in head and bool(re.search(_FIRST_KEY, head))


def with_objects(lines: Iterable[Line]) -> Iterator[JsonObject | Line]:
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


def _whole_if_it_can_be(text: str) -> float:
    """Data frames write 8 as 8.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(object_pairs_hook=_as_dict, parse_float=_whole_if_it_can_be)
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def as_text(value: object) -> str:
    """A JSON value as the text of a file that would hold just it."""
    if value is None:
        return ""
    return value if isinstance(value, str) else _ENCODER.encode(value)
