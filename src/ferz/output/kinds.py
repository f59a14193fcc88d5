"""The kinds of file that ferz writes, and how an output's extension chooses its kind and its format of boards."""

from collections.abc import Collection
from enum import Enum
from pathlib import Path
from typing import SupportsIndex

from ferz.board.puzzle import Puzzle, whole_number
from ferz.errors import InputError
from ferz.notation import formats
from ferz.notation.formats import Format, check_suits_size, format_named


class FileKind(Enum):
    """A kind of file. Its value is the extensions that stand for it."""

    PLAIN_TEXT = ("",)
    """No extension, or one that is not here: the file gets what the command would print."""
    JSON = (".json",)
    JSON_LINES = ".jsonl", ".ndjson"
    CSV = (".csv",)
    TSV = (".tsv",)
    SVG = (".svg",)
    PNG = (".png",)
    PDF = (".pdf",)
    TIKZ = (".tex",)
    GRAPH = ".dot", ".gv"
    GIF = (".gif",)
    PAGE = ".html", ".htm"
    UNSUPPORTED = (
        *(".doc", ".docx", ".eps", ".odp", ".ods", ".odt", ".ppt", ".pptx", ".ps", ".rtf", ".xls", ".xlsx"),
        *(".avif", ".bmp", ".jpeg", ".jpg", ".mp4", ".tif", ".tiff", ".webm", ".webp"),
        *(".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip", ".zst"),
        *(".h5", ".ipynb", ".npy", ".npz", ".parquet", ".pickle", ".pkl", ".toml", ".xml", ".yaml", ".yml"),
    )


JSON_KINDS = FileKind.JSON, FileKind.JSON_LINES
TABLE_KINDS = FileKind.CSV, FileKind.TSV
TEXT_KINDS = FileKind.PLAIN_TEXT, *JSON_KINDS, *TABLE_KINDS
PICTURE_KINDS = FileKind.SVG, FileKind.PNG, FileKind.PDF, FileKind.TIKZ

FORMAT_OF_KIND = {
    FileKind.JSON: formats.JSON_ARRAY,
    FileKind.JSON_LINES: formats.FORMAT_BY_NAME["json"],
    FileKind.CSV: formats.CSV,
    FileKind.TSV: formats.TSV,
}
"""The format in which a list of boards is written to each kind of file that implies one."""

_KIND_OF_EXTENSION = {extension: kind for kind in FileKind for extension in kind.value}


def kind_of(path: Path | None) -> FileKind:
    return FileKind.PLAIN_TEXT if path is None else _KIND_OF_EXTENSION.get(path.suffix.lower(), FileKind.PLAIN_TEXT)


def choose_kind(path: Path | None, writable: Collection[FileKind], format: str | None = None) -> FileKind:
    """Return the kind that the name asks for. Refuse one that is not `writable`, or that contradicts `format`."""
    kind = kind_of(path)
    if kind not in writable:
        raise InputError(f"cannot write {path}: this gives {_describe(writable)}")
    if format is None:
        return kind
    if format == "json" and kind in JSON_KINDS:
        return kind
    if kind is not FileKind.PLAIN_TEXT:
        raise InputError(f"the name {path} contradicts the format {format}; leave the format out, or change the name")
    return FileKind.JSON_LINES if format == "json" else kind


def _describe(kinds: Collection[FileKind]) -> str:
    names = [kind.value[0] for kind in kinds if kind is not FileKind.PLAIN_TEXT]
    if FileKind.PLAIN_TEXT in kinds:
        names.append("text under a name such as .txt")
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def format_for(
    kind: FileKind, name: str | None, puzzle: Puzzle, *, width: SupportsIndex | None = None, colour: bool = False
) -> Format:
    """Choose the format of solutions: the one that the file's kind implies, or else the one with that `name`.

    With neither, boards are drawn if a terminal of that `width` has room for them.
    """
    if kind in FORMAT_OF_KIND:
        return FORMAT_OF_KIND[kind]
    if name is None:
        name = "board" if width is not None and _board_fits(puzzle, width, colour) else "columns"
    chosen = format_named(name)
    check_suits_size(chosen, puzzle.n)
    if name == "board" and (colour or puzzle.rules.regions):
        from ferz.pictures.terminal import board_format  # text for a file or a pipe loads no pictures

        return board_format(puzzle.rules, colour)
    return chosen


def _board_fits(puzzle: Puzzle, width: SupportsIndex, colour: bool) -> bool:
    from ferz.pictures import terminal

    return terminal.width(puzzle.n, colour, puzzle.rules) <= whole_number(width, "the width")
