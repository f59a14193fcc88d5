"""What a file's name says of its content. This one table serves everything that writes."""

from collections.abc import Collection
from enum import Enum
from pathlib import Path

from ferz.errors import InputError


class Kind(Enum):
    """Each has the extensions that name it."""

    USUAL = ("",)
    """No extension, or one that is not here: the file gets what the command would print."""
    JSON = (".json",)
    JSON_LINES = ".jsonl", ".ndjson"
    CSV = (".csv",)
    TSV = (".tsv",)
    SVG = (".svg",)
    PNG = (".png",)
    TIKZ = (".tex",)
    GRAPH = ".dot", ".gv"
    GIF = (".gif",)
    PAGE = ".html", ".htm"
    NEVER_WRITTEN = (
        *(".doc", ".docx", ".eps", ".odp", ".ods", ".odt", ".pdf", ".ppt", ".pptx", ".ps", ".rtf", ".xls", ".xlsx"),
        *(".avif", ".bmp", ".jpeg", ".jpg", ".mp4", ".tif", ".tiff", ".webm", ".webp"),
        *(".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip", ".zst"),
        *(".h5", ".ipynb", ".npy", ".npz", ".parquet", ".pickle", ".pkl", ".toml", ".xml", ".yaml", ".yml"),
    )


JSON_KINDS = Kind.JSON, Kind.JSON_LINES
TABLES = Kind.CSV, Kind.TSV
TEXTS = Kind.USUAL, *JSON_KINDS, *TABLES
PICTURES = Kind.SVG, Kind.PNG, Kind.TIKZ

_KIND_OF_EXTENSION = {extension: kind for kind in Kind for extension in kind.value}


def kind_of(path: Path | None) -> Kind:
    return Kind.USUAL if path is None else _KIND_OF_EXTENSION.get(path.suffix.lower(), Kind.USUAL)


def choose_kind(path: Path | None, writable: Collection[Kind], format: str | None = None) -> Kind:
    """The kind that the name asks for. It must be `writable`, and agree with any `format` that is asked for too."""
    kind = kind_of(path)
    if kind not in writable:
        raise InputError(f"cannot write {path}: this gives {_described(writable)}")
    if format is None:
        return kind
    if format == "json" and kind in JSON_KINDS:
        return kind
    if kind is not Kind.USUAL:
        raise InputError(f"the name {path} contradicts the format {format}; leave the format out, or change the name")
    return Kind.JSON_LINES if format == "json" else kind


def check_suits_a_ledger(path: Path) -> None:
    """A ledger is an SQLite file, so a new one takes no name that stands for something else."""
    if kind_of(path) is not Kind.USUAL and not (path.exists() and path.stat().st_size):
        raise InputError(f"a ledger is no {path.suffix} file; give it a name such as {path.stem}.ledger")


def _described(kinds: Collection[Kind]) -> str:
    names = [kind.value[0] for kind in kinds if kind is not Kind.USUAL]
    if Kind.USUAL in kinds:
        names.append("text under a name such as .txt")
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last
