"""The files that a class handed in."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple


class File(NamedTuple):
    name: str
    source: Path | IO[bytes]
    is_the_teachers: bool = False
    """Whether it was given alone. One of many may be a student's, who must not choose the id or the task."""
    fault: str = ""
    """Why a student has no file to mark."""


def files_in(folder: Path, file_name: str | None) -> Iterator[File]:
    """In order of name: every file or, with a `file_name`, that file of each student's folder."""
    for student in _visible_in(folder):
        paths = list(_files_at(student))
        if file_name is None:
            yield from (File(str(path), path) for path in paths)
            yield from [] if paths else [File(str(student), student, fault="the folder is empty")]
            continue
        ending = [part.casefold() for part in Path(file_name).parts]
        named = [path for path in paths if [part.casefold() for part in path.parts[-len(ending) :]] == ending]
        if len(named) == 1:
            yield File(str(student), named[0])
        else:
            found = f"there are {len(named)} files called" if named else "there is no"
            yield File(str(student), student, fault=f"{found} {file_name}")


def _files_at(path: Path) -> Iterator[Path]:
    """A link to a folder, and a folder that cannot be listed, count as files, so that they get a mark and are seen."""
    try:
        inside = None if path.is_symlink() else _visible_in(path)
    except OSError:
        inside = None
    if inside is None:
        yield path
    for each in inside or []:
        yield from _files_at(each)


def _visible_in(folder: Path) -> list[Path]:
    """Hidden files are the system's, and no one's answer."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))
