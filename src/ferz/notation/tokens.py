"""Tokens, and the classifying of one line by its shape alone: as data, perhaps after a label, or else as words."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ferz.board.squares import file_number
from ferz.notation import keywords
from ferz.notation.keywords import Role, role_of
from ferz.notation.normalising import respelled, with_pairs_in_brackets
from ferz.notation.options import MIN_USUAL_SIZE
from ferz.notation.parsed import UNDECODED, quoted

EMPTY_LIST = "[]"
"""The text of the words that stand for a pair of brackets with nothing in them."""


class TokenKind(Enum):
    WORDS = auto()
    """A title, a heading or a prompt: anything that does not have the shape of data."""
    SIZE = auto()
    """Such as `N = 8`. The text is the number."""
    CELLS = auto()
    """A row of numbers or marks."""
    NAMES = auto()
    """A row of chess names."""
    FEN = auto()
    RULE = auto()
    """One mark repeated, which may be a row of a grid or a line that parts two things."""
    END = auto()
    """The rows before this belong together, and those after it are apart from them."""
    BAD = auto()
    """A line that has the shape of data, but cannot be read. The token's text is the cause."""


class Token(NamedTuple):
    """What a line, or a part of one, holds once its decoration is off."""

    line: int
    kind: TokenKind
    text: str = ""
    """In lower case. The cells of a row have one space between them."""
    source: str = ""
    """The whole line as it was written."""
    label: str = ""
    """The words before the data."""
    padded: str = ""
    """A row's text with the empty cells at its ends, which are squares in some grids and padding elsewhere."""

    @property
    def width(self) -> int:
        """The number of its cells."""
        return self.text.count(" ") + 1


THOUSANDS_LIMIT = 100
"""On a board of this size or more, `1,000` may be a row and a column, and not a number with a separator."""

_PADDING = ' \t,;"'
_LABEL_ENDINGS = ":", "=", "-"
_MAX_LABEL_LENGTH = 200  # characters
_SAMPLE_LENGTH = 2000  # characters, which are enough to tell faulty data from words
_MAX_DIGITS_PER_ANSWER = 10
_MIN_DATA_CELLS = 3

# Cells
_GAP_SIGNS = r" \t,;|\"'\[\](){}"
_GAP = rf"[{_GAP_SIGNS}]"
_END = rf"(?![^{_GAP_SIGNS}])"
_LETTER = rf"(?:[^\W\d_]|{UNDECODED})"
_SYMBOL = rf"(?:[^\w{_GAP_SIGNS}:={UNDECODED}]|_)"
_NUMBER = rf"[+-]?[0-9]++{_END}"
_NAME = r"[a-z]{1,6}+[1-9][0-9]{0,8}+"
_MARKS = (
    rf"(?![0-9]++\.[0-9]++{_END})(?:{_SYMBOL}|[01qf])++{_END}"  # the usual ones, but no decimal fraction
    rf"|(?:{_SYMBOL}|[01qfxot]){{3,}}+{_END}"  # with X, O and T too
    rf"|{_SYMBOL}*+{_LETTER}{_SYMBOL}*+{_END}"  # with any one letter
)

# Data
_ROW_OF_NUMBERS = rf"{_GAP}*+(?:(?:{_NUMBER}|[_.?]{_END}){_GAP}*+)*+"
_ROW_OF_MARKS = rf"{_GAP}*+(?:{_NUMBER}{_GAP}++)?(?:(?:{_MARKS}){_GAP}*+)++(?:{_NUMBER}{_GAP}*+)?"
_ROW_OF_NAMES = rf"{_GAP}*+(?:{_NAME}(?: and(?= ))?{_END}{_GAP}*+)++"
_ROW_OF_FILES = r"\W*+a\W++b\W++c\b[a-z\W]*+|abcd[a-z]*+"
_FEN = r"((?:[0-9]*+[pnbrqk][0-9pnbrqk]*+|[0-9]++)(?:/[0-9pnbrqk]++)++)(?: [wb](?: [-a-hkq0-9]++){0,4})?"
_ATOM = r"([a-z_]\w*+)\(([0-9]++)(?:, ?([0-9]++))?\)"  # queen(1,2) or num(1)
_ATOMS = r"[\[{]?(?:['\"]?[a-z_]\w*+\([0-9]++(?:, ?[0-9]++)?\)[ ,.;'\"]*+)++[\]}]?"
_HUGE_LIST = r"(?=.{1000})[0-9 ,\[\]]*+"  # it needs none of the slower patterns
_RUN_TOGETHER = r"(?<![^ ])[a-z]?[0-9]{1,2}(?:[^0-9 ]{1,2}[0-9]{1,2}){3}"  # 1-2-3-4 or b4d3a2c1

# Decoration
_DECORATION = (
    r"```\w*+|sep=.?"  # a fence of Markdown, and Excel's choice of delimiter
    r"|(?=.*(?:--|==|:-|-\+|~~))(?=.*[=+|~])[-=+|:~ ]*+|[\u2500-\u257f ]++"  # a frame
)
_RULE = r"([-_*#])\1\1++"
_DATA_AFTER_A_HASH = rf"[0-9]|[^ ,;\t]*+[,;\t][0-9]| ?(?:blocked|{_NAME}(?:[ ,]++{_NAME})*+)$"  # #7, #N/A,2 or # b4
_TWO_LETTERS_OF_A_WORD = r"(?!qq)[a-z]{2}"  # two queens may stand side by side
_COMMENT = rf"^\$|%|//|/\*(?=.*\*/$)|(?<![^ ])#(?!{_DATA_AFTER_A_HASH})"
_CLOSING_PUNCTUATION = r"(?<=[\])}0-9])[.]$|(?<=[\])}])[ ?;]++$"

# What may stand before data
_NUMBERING = (
    r"#?[0-9]++(?: ?[:)]|\.(?= (?![0-9]++\.[ 0]))| \|(?=[^|]*+$)|(?= [\[(]))"  # 7: or 7) or 7. or 7 | or 7 [
    r"|\[[0-9]++\](?= [0-9])"  # as R prints
)
_BULLET = r"[-*•] (?=[\[(]|\w++(?:[ ,]++\w++)*+$)(?![01qf_ ]++$)"
_END_OF_A_LABEL = r"=|(?<![0-9]{2}):|:(?![0-9]{2})"  # but not within a time of day
_WORDS_BEFORE_DATA = rf"(?:{_LETTER}|_|['. ](?={_LETTER}(?![0-9])))++(?: #?[0-9]++(?: -| [a-z ]++(?=\()))?(?=[ \t\[(])"

# Words that could pass for data
_NUMBERED_HEADING = r"[a-z]++(?:: ?| #?)([0-9]++):?"  # Solution 7:
_NUMBERED_COLUMNS = (
    r'(?:[a-z _]*+"?[,;\t] ?"?)?([a-z]{1,20})[ _]?[01](?:"?[,;\t] ?"?\1[ _]?[0-9]++){3,}+'  # id,q1,q2,...
)
_THOUSANDS_AFTER_WORDS = r"[a-z ]++[:=] ?[0-9]{1,3}(?:[, ][0-9]{3})++(?: [a-z]++)?"  # Nodes: 15,720
_PROMPT = (
    r"#[0-9]++|[0-9]++[)-]|>++|(?:true|false|none|null)\W*+"
    r"|(?![aqf])[a-z](?:[,;\t] ?[a-z])?|[0-9][0-9.]*+ (?![qfa])[a-z]"  # n; or x,y or 5 s
)


class LinePart(NamedTuple):
    """A line, or a part of one. Rows of cells still have their brackets and delimiters."""

    kind: TokenKind
    text: str
    label: str = ""


def parts_of(text: str, size: int | None) -> list[LinePart]:
    """What a line in `plain` spelling holds. The `size`, if it is known, tells a row of digits from a count."""
    if re.fullmatch(_HUGE_LIST, text):
        return [LinePart(TokenKind.CELLS, text)]
    if re.fullmatch(_RULE, text):
        return [LinePart(TokenKind.RULE, text)]
    text = _without_comment(text)
    bare = text.strip(_PADDING)
    if not text or re.fullmatch(_DECORATION, bare):
        return []
    if stated := re.fullmatch(keywords.SIZE, bare):
        if stated["rows"] != stated["columns"]:
            return [LinePart(TokenKind.BAD, f"two different sizes, {quoted(bare)}; the board must be square")]
        number = stated["named"] or stated["queens"] or stated["rows"]
        if not re.search(r" [0-9]{1,2}\b|, ", number):  # as in `queens: 2 4 1 3`
            return [LinePart(TokenKind.SIZE, number)]
    if stated := re.fullmatch(keywords.SIZE_BEFORE_MORE, bare):
        return [LinePart(TokenKind.SIZE, stated[1]), *_data_or_words(stated[2], size)]
    return _data_or_words(text, size)


def _without_comment(text: str) -> str:
    comment = re.search(_COMMENT, text)
    if not comment:
        return text
    if comment[0] in "#%" and re.fullmatch(_ROW_OF_MARKS, text) and not re.search(_TWO_LETTERS_OF_A_WORD, text):
        return text
    return text[: comment.start()].rstrip(" ")


def _data_or_words(text: str, size: int | None) -> list[LinePart]:
    words = text.strip(_PADDING)
    if _is_a_heading(words, size):
        return [LinePart(TokenKind.WORDS, words)]
    if re.fullmatch(r"col(?:umn)?\W++row", words):
        return [LinePart(TokenKind.BAD, "a pair must give its row first, and then its column")]
    for label, data in _splits(with_pairs_in_brackets(text)):
        if not re.fullmatch(_PROMPT, data.strip(_PADDING)):
            data = re.sub(_CLOSING_PUNCTUATION, "", respelled(data.strip(" ")))
            if parts := _data(label, data, size):
                return parts
    if bad_cell := _bad_cell_in(words):
        return [
            LinePart(TokenKind.BAD, f"{quoted(bad_cell)} is not a whole number or a square like the rest of its line")
        ]
    return [LinePart(TokenKind.WORDS, words)]


def _is_a_heading(words: str, size: int | None) -> bool:
    """Whether the numbers in a line cannot be those of a board."""
    if heading := re.fullmatch(_NUMBERED_HEADING, words):
        return len(heading[1]) != size
    if heading := re.fullmatch(_NUMBERED_COLUMNS, words):
        return file_number(heading[1]) >= (size or words.count(heading[1]))
    return size is not None and size < THOUSANDS_LIMIT and bool(re.fullmatch(_THOUSANDS_AFTER_WORDS, words))


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to part the line into a label and the rest, the likeliest first."""
    if numbering := re.match(_NUMBERING, text):
        rest = text[numbering.end() :].strip(_PADDING + "|")
        if rest.isdecimal() and not looks_like_digits(rest):  # the number is then a row, and the rest its column
            yield "", f"({numbering[0].strip('#:.)| ')},{rest})"
        elif rest:
            yield "", " ".join(rest) if rest.isdecimal() else text[numbering.end() :]
    if bullet := re.match(_BULLET, text):
        yield "", text[bullet.end() :]
    yield "", text
    start = text[:_MAX_LABEL_LENGTH]
    ends = *re.finditer(_END_OF_A_LABEL, start), re.match(_WORDS_BEFORE_DATA, start), re.match(keywords.CELL, start)
    for end in ends:
        label = start[: end.end()] if end else ""
        if re.search(_LETTER, label) and label.count("(") == label.count(")") and not _bad_cell_in(label):
            yield label, text[len(label) :]


def _data(label: str, data: str, size: int | None) -> list[LinePart]:
    """The data after a label, or nothing if this is no data."""
    bare = data.strip(_PADDING)
    if (fen := re.fullmatch(_FEN, bare)) and (re.search("[a-z]", fen[1]) or len(set(fen[1].split("/"))) == 1):
        return [LinePart(TokenKind.FEN, fen[1], label)]
    if re.fullmatch(_ATOMS, bare):
        atoms = re.findall(_ATOM, bare)
        return [
            LinePart(TokenKind.CELLS, f"{row} {col}", name) if col else LinePart(TokenKind.WORDS, name)
            for name, row, col in atoms
        ]
    if re.fullmatch(r"(?:\[.\] ?){2,}", bare):  # each square in a box
        return [LinePart(TokenKind.CELLS, ";".join(re.findall(r"\[(.)\]", bare)), label)]
    if re.fullmatch(_ROW_OF_NAMES, data):
        part = LinePart(TokenKind.NAMES, data.replace(" and ", " "), label)
    elif re.fullmatch(_ROW_OF_NUMBERS, data) or re.fullmatch(_ROW_OF_MARKS, data) or re.fullmatch(_ROW_OF_FILES, data):
        part = LinePart(TokenKind.CELLS, data, label)
    else:
        return []
    if label.endswith(_LABEL_ENDINGS) and looks_like_digits(bare) and (len(bare) == size or re.search("[0-9]", label)):
        if len(set(bare)) < len(bare) and not re.search("[0-9]", label):  # as in `ID: 20231145`
            return [
                LinePart(
                    TokenKind.BAD, f"{quoted(bare)} may be an answer; if it is only a remark, put % before its line"
                )
            ]
        return [LinePart(TokenKind.CELLS, " ".join(bare), label)]
    return [part] if not label or _is_enough_after_a_label(part) else []


def _is_enough_after_a_label(part: LinePart) -> bool:
    """Whether what follows a label is data. A number or two make a heading, such as `Calls : 1` or `May 17`."""
    if re.match(r"\W*[\[({](?![0-9]++\))", part.text[:_MAX_LABEL_LENGTH]):
        return True
    cells = re.findall(rf"[^{_GAP_SIGNS}]++", part.text[:_MAX_LABEL_LENGTH])
    is_known = role_of(part.label) is not Role.UNKNOWN
    is_clear_label = is_known or part.label.endswith(_LABEL_ENDINGS)
    if part.kind is TokenKind.NAMES:
        return len(cells) > 1 or is_known or "queen" in part.label
    if len(cells) == 1:
        return is_clear_label and bool(re.search("q.|.q", cells[0]))
    if all(map(str.isdecimal, cells)):
        return len(cells) >= _MIN_DATA_CELLS or (is_clear_label and bool(cells))
    return is_clear_label


def _bad_cell_in(text: str) -> str | None:
    """If so much of a text is numbers or squares that it must be meant as data, what in it is neither."""
    cells = re.findall(rf"[^{_GAP_SIGNS}{UNDECODED}]++", text[:_SAMPLE_LENGTH])
    pattern = "".join("d" if re.fullmatch(r"-?[0-9]++|[a-z][0-9]++", cell) else "w" for cell in cells)
    is_mostly_data = pattern.count("d") >= _MIN_DATA_CELLS and pattern.count("d") > pattern.count("w")
    if is_mostly_data or re.search("ddd|^dd.", pattern) or re.search(_RUN_TOGETHER, text[:_SAMPLE_LENGTH]):
        return cells[pattern.rfind("w")] if "w" in pattern else text
    return None


def looks_like_digits(text: str) -> bool:
    """Whether a number could be the columns of a usual board, run together."""
    return text.isdecimal() and MIN_USUAL_SIZE <= len(text) <= _MAX_DIGITS_PER_ANSWER and int(max(text)) <= len(text)
