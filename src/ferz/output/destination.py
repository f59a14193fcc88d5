"""Opening an output, which is a file's name or an open file, and writing text, a result or a drawing to it.

Even the smallest list loads this module, so JSON, tables and pictures are imported only when they are written.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib import import_module
from io import RawIOBase, StringIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ferz.files import (
    PathName,
    Write,
    as_path,
    atomic_write,
    check_is_binary,
    check_writable,
    is_special,
    real_path,
    write_all,
    write_text,
)
from ferz.locks import locked
from ferz.output.kinds import JSON_KINDS, TABLE_KINDS, TEXT_KINDS, FileKind, choose_kind

if TYPE_CHECKING:
    from ferz.output.records import Result
    from ferz.pictures.shapes import Drawing


class BinaryStream(Protocol):
    def write(self, data: bytes | memoryview, /) -> object: ...


Destination = str | PathLike[str] | BinaryStream
"""A file to write: its name, or the file itself, open in binary mode."""


class Output(NamedTuple):
    """A destination, and the kind of file that it gets."""

    destination: Destination
    kind: FileKind

    @property
    def path(self) -> Path | None:
        return path_of(self.destination)

    def writing(self) -> AbstractContextManager[Write]:
        """Give a function that writes bytes. A named file is replaced at the end, if all goes well."""
        destination = self.destination
        if isinstance(destination, str | PathLike):
            return atomic_write(Path(destination))
        if isinstance(destination, RawIOBase):  # an unbuffered file may take less than it is given
            return nullcontext(partial(write_all, destination, name=str(getattr(destination, "name", "the file"))))
        return nullcontext(destination.write)

    def write_text(self, pieces: Iterable[str]) -> None:
        with self.writing() as write:
            write_text(pieces, write)

    def write_unbuffered(self, pieces: Iterable[str]) -> None:
        """Write each piece as soon as it comes, for text whose next piece may take long."""
        with self.writing() as write:
            for piece in pieces:
                write(piece.encode(errors="replace"))

    def write_result(self, result: "Result", rows: Iterable[Sequence[object]] | None = None) -> None:
        """Write one result. As a table, it is a row of its fields under their names, unless `rows` are given."""
        from ferz.output import records

        if self.kind is FileKind.PLAIN_TEXT:
            self.write_text([f"{result}\n"])
        elif self.kind in TABLE_KINDS and rows is not None:
            self.write_text(records.table(rows, self.kind))
        else:
            self.write_text(records.text_of_one(result.as_json(), self.kind))

    def draw(self, drawing: "Drawing") -> None:
        data = encode_drawing(drawing, self.kind)
        with self.writing() as write:
            write(data)

    def draw_pages(self, pages: "Sequence[Drawing]") -> None:
        """Write a PDF, which is the one kind of picture that has pages."""
        from ferz.pictures.pdf import as_pdf

        data = as_pdf(pages)
        with self.writing() as write:
            write(data)


@contextmanager
def open_output(
    destination: Destination, writable: Collection[FileKind] = TEXT_KINDS, format: str | None = None
) -> Iterator[Output]:
    """Check, before the work begins, that an output can be written, and keep other runs from it until the end."""
    path = path_of(destination)
    output = Output(destination, choose_kind(path, writable, format))
    if path is None:
        check_is_binary(destination, "write")
        yield output
        return
    if output.kind in (FileKind.PNG, FileKind.GIF):
        import_module("ferz.pictures.raster")  # it raises if Pillow is missing
    if output.kind is FileKind.PDF:
        import_module("ferz.pictures.pdf")
    check_writable(path)
    with locked_output(path):
        yield output


def open_optional_output(
    destination: Destination | None, writable: Collection[FileKind], format: str | None
) -> AbstractContextManager[Output | None]:
    return nullcontext() if destination is None else open_output(destination, writable, format)


def locked_output(path: Path) -> AbstractContextManager[object]:
    """Lock an output against other runs. A device needs no lock, and nor does a file in a read-only folder."""
    if is_special(path) or not os.access(real_path(path).parent, os.W_OK):
        return nullcontext()
    return locked(path, tag="ferz-")  # other programs have locks beside text files too


def json_if(as_json: bool) -> str | None:
    """The format that a function's `as_json` asks for."""
    return "json" if as_json else None


def path_of(destination: Destination) -> Path | None:
    """The destination's name, or None if it is an open file."""
    return Path(destination) if isinstance(destination, str | PathLike) else None


def encode_drawing(drawing: "Drawing", kind: FileKind) -> bytes:
    """Return the bytes of a PNG, PDF, TikZ or SVG file."""
    if kind is FileKind.PDF:
        from ferz.pictures.pdf import as_pdf

        return as_pdf([drawing])
    if kind is FileKind.PNG:
        from ferz.pictures.raster import as_png

        return as_png(drawing)
    if kind is FileKind.TIKZ:
        from ferz.pictures.tikz import as_tikz

        return as_tikz(drawing).encode()
    from ferz.pictures.svg import as_svg

    return as_svg(drawing).encode()


@contextmanager
def saving(path: PathName, *, is_json: bool = False) -> Iterator[StringIO]:
    """Give a text file whose content replaces `path` at the end, if all goes well.

    A `path` that cannot be written, or whose extension stands for other content, is refused at once.

    >>> with saving("eight.txt") as file:
    ...     print(count(8), file=file)
    """
    writable = (FileKind.PLAIN_TEXT, *JSON_KINDS) if is_json else (FileKind.PLAIN_TEXT,)
    with open_output(as_path(path), writable, json_if(is_json)) as output:
        file = StringIO()
        yield file
        output.write_text([file.getvalue()])
