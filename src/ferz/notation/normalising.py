"""Normalising the many ways in which people and programs spell the same thing."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

BLANK = "\0"
"""Stands for an empty cell. No text has this character."""

_COLOUR_CODE = "\x1b\\[[0-9;]*m"
_INVISIBLE = "\x1a\u200b\u200c\u200d\u200e\u200f\ufe0e\ufe0f\ufeff"
_LOOKALIKES = dict(zip("\u2212\u2013\u2014\u201c\u201d\u2018\u2019\u2502\u2551", "---\"\"''||", strict=True))
_DELIMITERS = "|", ";", ",", "\t"  # a row that has several is parted by the first of these
_AS_SPACES = str.maketrans("|;,\t\"'", " " * 6)
_NUMBER = r"(?<![\w.])([0-9]++)"


def _int_if_whole(decimal: re.Match[str]) -> str:
    number = float(decimal[0])
    return str(int(number)) if number.is_integer() else decimal[0]


_RESPELLINGS: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    # Each has a substring without which it cannot apply, a pattern, and what replaces that.
    ("np.", r"np\.\w{1,12}\(([\w.]*+)\)|np\.(true|false)_", r"\1\2"),  # np.int64(3)
    ("array", r"\barray(?:[12]d\((?:[0-9]++\.\.[0-9]++, ?)++|\()", "("),  # NumPy, MiniZinc
    ("dtype", r", ?dtype=\w++", ""),
    ("int(", r"; ?int\([0-9.]*+\)", ""),  # Essence
    ("**", r"(?<=[ |])\*\*(\w++)\*\*(?=[ |])", r"\1"),  # bold in Markdown
    ("true", r"\btrue\b", "1"),
    ("false", r"\bfalse\b", "0"),
    ("n", r"\b(?:none|null)\b", "_"),
    (".", r"(?<![\w.])[0-9]++\.[0-9]*+(?:e[+-][0-9]++)?(?![\w.])", _int_if_whole),
    ("e+", r"(?<![\w.])[0-9]++e\+[0-9]++(?![\w.])", _int_if_whole),
]
_PAIRS = [
    # Each has such a substring too, and a pattern with a row and then a column.
    ("row", r"(?:\{ ?)?['\"]?\brow\W{1,5}([0-9]++)\W{1,5}(?:and )?col(?:umn)?\W{1,5}([0-9]++)(?: ?\})?"),
    ("col", r"\bqueen ([0-9]++) [a-z ]{0,40}col(?:umn)? ([0-9]++)"),
    ("]", r"(?<=[a-z])\[([0-9]++)\] ?= ?([0-9]++)"),  # q[1] = 2, which becomes q(1,2)
    ("", r"(?<=\b[a-z])_?([0-9]++)['\"]? ?[:=] ?([0-9]++)(?= ?(?:[,;}]|$)| [a-z])"),  # q1 = 2
    (":", r"(?:^|(?<=[{,])) ?['\"]?([0-9]++)(?:['\"] ?: ?|: )([0-9]++)(?= ?[,}]|(?<![0-9]{4})$)"),  # {0: 1}
    ("->", rf"{_NUMBER} ?-> ?([0-9]++)"),
    ("[", r"(?<=[\[,]) ?([0-9]++)/([0-9]++)(?= ?[,\]])"),  # Prolog
]
_PAIRS_WITH_COMMAS = r"[0-9]++,[0-9]++(?: [0-9]++,[0-9]++)++"
_WITH_DECIMAL_COMMAS = r"(?=.*[;\t])(?:[^,]|(?<=[0-9]),0++(?:e\+00)?(?= ?(?:[;\t\"]|$)))*+"


def normalised(text: str) -> str:
    """The text in lower case, with single spaces, and without colour codes and the like."""
    if not (text.isascii() and text.replace("\t", "").isprintable()):
        text = "".join(map(_plain_character, re.sub(_COLOUR_CODE, "", text)))
    return _with_single_spaces(text.lower())


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character in _INVISIBLE:
        return ""
    if character.isspace() and character != "\t":
        return " "
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.category(character) == "No":  # a superscript would become a digit, and 8² would be 82
        return character
    return unicodedata.normalize("NFKC", character)


def _with_single_spaces(text: str) -> str:
    while "  " in text:  # on a huge line, this takes far less memory than a pattern would
        text = text.replace("  ", " ")
    return text.strip(" ")


def respelled(text: str) -> str:
    """The text with whole numbers as bare digits, and `_` for a missing value."""
    if "," in text and re.fullmatch(_WITH_DECIMAL_COMMAS, text):
        text = text.replace(",", ".")
    for sign, pattern, replacement in _RESPELLINGS:
        if sign in text:
            text = re.sub(pattern, replacement, text)
    return text.replace(" ", ";") if re.fullmatch(_PAIRS_WITH_COMMAS, text) else text


def with_pairs_in_brackets(text: str) -> str:
    """The text with each row and column that are given together as `(row,col)`."""
    for sign, pattern in _PAIRS:
        if sign in text:
            text = re.sub(pattern, r"(\1,\2)", text)
    return text


def padded_cells(row: str) -> str:
    """A row's cells with a space between them, and `BLANK` for each that is empty."""
    row = row.strip(" ").removeprefix("|").removesuffix("|")
    delimiter = next((sign for sign in _DELIMITERS if sign in row), None)
    if delimiter:
        row = re.sub(rf"(?<![^{delimiter}])(?=[ \"']*+(?![^{delimiter}]))", BLANK, row)
    return _with_single_spaces(row.translate(_AS_SPACES))
