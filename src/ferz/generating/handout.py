"""The files of a worksheet: one for each page, so that the answers are never printed with the puzzles.

The user names only the first. Each of the others is stamped with a digest of its name and content, and only a file
that bears its own stamp is ever replaced or removed.
"""

import os
import struct
import zlib
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from ferz.errors import InputError
from ferz.files import check_writable, replacing
from ferz.generating import worksheet
from ferz.generating.worksheet import Exercise
from ferz.output.drawings import encode
from ferz.output.kinds import Kind, kind_of
from ferz.watch import Watch

_MOST_PAGES = 50
_DIGITS_OF_A_STAMP = 16
_PNG_END_CHUNK = 12  # bytes


def check(path: Path, n: int, boards: int) -> None:
    """Raise now what `save_pages` would raise once the puzzles are made."""
    most = _MOST_PAGES * worksheet.boards_a_page(n, boards)
    if boards > most:
        limit = f"a sheet has at most {_MOST_PAGES} pages, which hold {most} puzzles of this size"
        raise InputError(f"{limit}; ask for fewer, or for text")
    for name in _names_beside(path, worksheet.page_count(n, boards)):
        if os.path.lexists(name) and not _is_stamped(name):
            problem = f"the sheet needs the name {name}, which is not a page as ferz wrote it"
            raise InputError(f"{problem}; move that file, or give the sheet another name")
        check_writable(name)


def save_pages(exercises: Sequence[Exercise], command: str, path: Path, watch: Watch) -> None:
    """Save the first page as `path` and the others beside it, and remove those left from a longer sheet."""
    n = exercises[0].puzzle.n
    pages = worksheet.page_count(n, len(exercises))
    watch.begin("Drawing")
    contents: list[bytes] = []  # all are drawn first, so that no sheet is left without its answers
    for drawing in (*worksheet.puzzle_pages(exercises), *worksheet.answer_pages(exercises, command)):
        watch.advance(len(contents), 2 * pages)
        contents.append(encode(drawing, kind_of(path)))
    check(path, n, len(exercises))  # a file may have come meanwhile
    names = [path, *_names_beside(path, pages)]
    for name, content in zip(names, contents, strict=True):
        with replacing(name) as write:
            write(content if name == path else _stamped(content, name))
    for name in _names_beside(path, _MOST_PAGES):
        if name not in names and _is_stamped(name):
            name.unlink()
    if pages > 1:
        watch.note(f"The sheet has {pages} pages, {_span(names[:pages])}.")
    watch.note(f"The answer key is {_span(names[pages:])}.")


def _names_beside(path: Path, pages: int) -> list[Path]:
    """The later pages of puzzles, and then the pages of answers."""
    answers = path.with_stem(f"{path.stem}-answers")
    return [*_later_pages(path, pages), answers, *_later_pages(answers, pages)]


def _later_pages(first_page: Path, pages: int) -> list[Path]:
    return [first_page.with_stem(f"{first_page.stem}-{page}") for page in range(2, pages + 1)]


def _span(names: Sequence[Path]) -> str:
    return str(names[0]) if len(names) == 1 else f"{names[0]} to {names[-1]}"


def _stamped(content: bytes, path: Path) -> bytes:
    end = _end_of_the_picture(content, path)
    return content[:end] + _stamp(content, path) + content[end:]


def _is_stamped(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    found = path.read_bytes()
    end = _end_of_the_picture(found, path)
    start = end - len(_stamp(b"", path))
    return found == _stamped(found[:start] + found[end:], path)


def _end_of_the_picture(content: bytes, path: Path) -> int:
    return len(content) - _PNG_END_CHUNK if kind_of(path) is Kind.PNG else len(content)


def _stamp(content: bytes, path: Path) -> bytes:
    """A comment, as that kind of file has them. Its length is always the same."""
    digest = sha256(os.fsencode(path.name) + content).hexdigest()[:_DIGITS_OF_A_STAMP]
    text = f"ferz page {digest}".encode()
    if kind_of(path) is Kind.SVG:
        return b"<!-- " + text + b" -->\n"
    if kind_of(path) is Kind.TIKZ:
        return b"% " + text + b"\n"
    comment = b"Comment\0" + text
    chunk = b"tEXt" + comment
    return struct.pack(">I", len(comment)) + chunk + struct.pack(">I", zlib.crc32(chunk))
