"""Arguments that give a board: a size, a file's name, - for stdin, or a placement typed out."""

import glob
import os
import re
import sys
import time
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple, TypedDict

import ferz
from ferz.cli.console import standard_input
from ferz.files import check_is_not_input

_MAX_DIGITS = 19
_ENDS_LIKE_A_FILE = re.compile(r"\w\.[a-zA-Z]{2,5}$")
_LIKE_A_FOLDER = re.compile(r"[\w./-]*(/|[^\W\d_qQfF]{2}[\w./-]*)")
_ENDS_LIKE_A_GRID = re.compile(r"\.[qQfF]+$")
_WILDCARD = re.compile(r"[*?]")
_TIMEOUT_STEP = 0.25  # seconds
_MIN_TIMEOUT = 0.001


class InputOptions(TypedDict):
    """The options that say how to read a file, as keyword arguments of the library's functions."""

    format: str | None
    base: int | None
    size: int | None
    rules: str | None


class InputFile(NamedTuple):
    file: str | IO[bytes]
    name: str
    """What messages call the file."""


def file_input(argument: str) -> InputFile:
    return InputFile(standard_input(), "standard input") if argument == "-" else InputFile(argument, argument)


def input_from(words: Sequence[str]) -> InputFile:
    """A file, stdin, or a placement typed on the command line."""
    if not words:
        if sys.stdin.isatty():
            raise ferz.InputError("give a file, or a placement such as 2 4 1 3")
        return file_input("-")
    text = " ".join(words)
    if len(words) == 1 and _is_file(text):
        return file_input(text)
    if len(words) == 1 and _ENDS_LIKE_A_FILE.search(text) and not _ENDS_LIKE_A_GRID.search(text):
        raise ferz.InputError(f"there is no file {text}")
    return InputFile(BytesIO(text.encode(errors="replace")), "the placement")


def inputs_from(words: Sequence[str]) -> list[InputFile]:
    """Any number of files and folders, or else what `input_from` gives."""
    if len(words) > 1 and any(map(_is_file, words)):
        return [file_input(word) for word in words]
    if len(words) == 1 and not _is_file(words[0]) and _LIKE_A_FOLDER.fullmatch(words[0]):
        raise ferz.InputError(f"there is no file or folder {words[0]}")
    return [input_from(words)]


def names_many_files(words: Sequence[str]) -> bool:
    """Whether the words name several files or a folder. Among other words, dots and dashes are typed squares."""
    files = [word for word in words if word.strip(".-") and _is_file(word)]
    return len(files) > 1 or (len(words) == 1 and Path(words[0]).is_dir() and _is_file(words[0]))


def with_wildcards_expanded(words: Sequence[str]) -> tuple[str, ...]:
    """The files that * and ? match. If any word is neither a wildcard nor a file, they may be a typed board."""
    if not all(_is_file(word) or _WILDCARD.search(word) for word in words):
        return tuple(words)
    patterns = (word.replace("[", "[[]") for word in words)  # on Windows a bracket is just part of a name
    matches = (sorted(glob.glob(pattern, recursive=True)) for pattern in patterns)  # noqa: PTH207
    return tuple(name for word, names in zip(words, matches, strict=True) for name in names or [word])


def file_name_in(words: Sequence[str]) -> str:
    """The name of the file that the words give, without its folder; or nothing if they give none."""
    if len(words) == 1 and words[0] != "-" and _is_file(words[0]):
        return Path(words[0]).name
    return ""


def size_from(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", text.strip()):
        raise ferz.InputError(f"the size must be a whole number, not {text!r}")
    # Python refuses to convert thousands of digits, and any number of them is refused as too large.
    return int(text) if len(text) <= _MAX_DIGITS else 10**_MAX_DIGITS


def range_from(text: str) -> range | None:
    """The sizes of an argument such as 4..18, which includes both ends; or None if it is no range."""
    ends = re.fullmatch(r"([0-9]+)\.\.([0-9]+)", text)
    if not ends:
        return None
    first, last = map(size_from, ends.groups())
    if first > last:
        raise ferz.InputError(f"a range goes from the smaller size to the larger, such as {last}..{first}")
    return range(first, last + 1)


def puzzle_from(
    board: str, queens: Sequence[str], blocked: Sequence[str], input_options: InputOptions, timeout: float | None = None
) -> tuple[ferz.Puzzle, float | None]:
    """The puzzle, and what is left of the timeout after reading it."""
    if not _is_file(board):
        n = _size_agreeing_with(board, input_options)
        return ferz.Puzzle(n, queens=queens, blocked=blocked, rules=input_options["rules"]), timeout
    started = time.monotonic()
    file, name = file_input(board)
    puzzle = ferz.read(file, name=name, timeout=timeout, **input_options)
    if queens or blocked:
        puzzle = puzzle._with_more(queens, blocked)
    if timeout is None:
        return puzzle, None
    # A moment's reading is rounded away, so that a message gives the timeout as it was typed.
    spent = (time.monotonic() - started) // _TIMEOUT_STEP * _TIMEOUT_STEP
    return puzzle, max(timeout - spent, _MIN_TIMEOUT)


def check_puzzle_file(puzzle_file: str, words: Sequence[str], output: Path | None) -> None:
    """Refuse a puzzle's file that is also the output, or that shares stdin with the answers in `words`."""
    if output:
        check_is_not_read(output, puzzle_file)
    if puzzle_file == "-" and (not words or "-" in words):
        raise ferz.InputError("the puzzle and the answers cannot both come from standard input")


def for_a_puzzle(input_options: InputOptions) -> InputOptions:
    """The options for a puzzle that is given beside some answers. The input format is for the answers alone."""
    return input_options | {"format": None}


def _size_agreeing_with(board: str, input_options: InputOptions) -> int:
    if not re.fullmatch(r"[+-]?[0-9.,]*", board):
        raise ferz.InputError(f"{board!r} is neither a whole number nor a file that exists")
    n = size_from(board)
    if input_options["size"] not in (None, n):
        raise ferz.InputError(f"two different sizes, {n} and --size {input_options['size']}; keep one")
    return n


def placement_from(
    words: Sequence[str], queens: Sequence[str], blocked: Sequence[str], input_options: InputOptions
) -> "ferz.Placement":
    if len(words) == 1 and words[0].isdecimal() and not input_options["format"]:
        puzzle, _ = puzzle_from(words[0], queens, blocked, input_options)
        return ferz.Placement.of(puzzle)
    file, name = input_from(words)
    return ferz.read_placement(file, name=name, **input_options).with_squares(queens=queens, blocked=blocked)


def _is_file(argument: str) -> bool:
    """Whether an argument names a file or stdin. A number never does; ./8 would."""
    if argument == "-":
        return True
    if re.fullmatch(r"[+-]?[0-9]*", argument):
        return False
    return os.path.lexists(argument)


def check_is_not_read(output: Path, argument: str) -> None:
    """Refuse an output that is the file which an argument gives, under any name or link."""
    if _is_file(argument) and output.is_file():
        check_is_not_input(file_input(argument).file, output)
