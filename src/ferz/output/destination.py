"""Where a result goes: to a file by its name, or to one that is open."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from io import RawIOBase
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ferz.files import Write, check_is_binary, check_writable, is_special, real_path, replacing, write_all, write_text
from ferz.locks import locked
from ferz.output import drawings, records
from ferz.output.kinds import TABLES, TEXTS, Kind, choose_kind

if TYPE_CHECKING:
    from ferz.pictures.shapes import Drawing


class BinaryStream(Protocol):
    def write(self, data: bytes | memoryview, /) -> object: ...


Destination = str | PathLike[str] | BinaryStream
"""A file to write: its name, or the file itself, open in binary mode."""


class Output(NamedTuple):
    """A destination, and the kind of file that it gets."""

    destination: Destination
    kind: Kind

    @property
    def path(self) -> Path | None:
        return path_of(self.destination)

    def writing(self) -> AbstractContextManager[Write]:
        """A named file is replaced at the end, if all goes well."""
        destination = self.destination
        if isinstance(destination, str | PathLike):
            return replacing(Path(destination))
        if isinstance(destination, RawIOBase):  # an unbuffered file may take less than it is given
            return nullcontext(partial(write_all, destination, name=str(getattr(destination, "name", "the file"))))
        return nullcontext(destination.write)

    def write_text(self, pieces: Iterable[str]) -> None:
        with self.writing() as write:
            write_text(pieces, write)

    def write_as_it_comes(self, pieces: Iterable[str]) -> None:
        """For text whose next piece may take long."""
        with self.writing() as write:
            for piece in pieces:
                write(piece.encode(errors="replace"))

    def write_result(self, result: records.Result, rows: Iterable[Sequence[object]] | None = None) -> None:
        """A table has a row of the result's fields under their names, unless it is given other `rows`."""
        if self.kind is Kind.USUAL:
            self.write_text([f"{result}\n"])
        elif self.kind in TABLES and rows is not None:
            self.write_text(records.table(rows, self.kind))
        else:
            self.write_text(records.text_of_one(result.as_json(), self.kind))

    def draw(self, drawing: "Drawing") -> None:
        data = drawings.encode(drawing, self.kind)
        with self.writing() as write:
            write(data)


@contextmanager
def open_output(
    destination: Destination, writable: Collection[Kind] = TEXTS, format: str | None = None
) -> Iterator[Output]:
    """Refuse before the work whatever could be refused after it, and keep other runs from the file meanwhile."""
    path = path_of(destination)
    output = Output(destination, choose_kind(path, writable, format))
    if path is None:
        check_is_binary(destination, "write")
        yield output
        return
    drawings.check_can_encode(output.kind)
    check_writable(path)
    with reserved(path):
        yield output


def open_optional_output(
    destination: Destination | None, writable: Collection[Kind], format: str | None
) -> AbstractContextManager[Output | None]:
    return nullcontext() if destination is None else open_output(destination, writable, format)


def reserved(path: Path) -> AbstractContextManager[object]:
    """Refuse a second writer. A device may have many, and a read-only folder has none."""
    if is_special(path) or not os.access(real_path(path).parent, os.W_OK):
        return nullcontext()
    return locked(path, tag="ferz-")  # other programs have locks beside text files too


def json_if(as_json: bool) -> str | None:
    """The format that a function's `as_json` asks for."""
    return "json" if as_json else None


def path_of(destination: Destination) -> Path | None:
    """The destination's name, or None if it is an open file."""
    return Path(destination) if isinstance(destination, str | PathLike) else None
