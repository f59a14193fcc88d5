"""Writing files so that a failure loses nothing, and so that no output goes over an input or a ledger.

A *draft* is a temporary file beside its target, which replaces the target once it is whole.
"""

import errno
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import FileIO, RawIOBase, TextIOBase
from os import PathLike
from pathlib import Path
from typing import IO

from ferz.errors import InputError

PathName = str | PathLike[str]
Source = PathName | IO[bytes]
"""A file to read: its name, or the file itself, open in binary mode."""
Write = Callable[[bytes | memoryview], object]

LEDGER_MAGIC = b"ferz"
"""The bytes that mark a file as a ledger. SQLite keeps them in its header, as the `application_id`."""
_SQLITE_MAGIC = b"SQLite format 3\0"
_LEDGER_MAGIC_OFFSET = 68
_JOURNAL = "-journal"
_PENDING = "-pending"
_MAX_STEM_BYTES = 238  # which a draft's ending brings to the 255 that most file systems allow
_PRIVATE_FILE_MODE = 0o600
_SAME_OWNER = -1  # for `os.chown`
_CHARACTERS_PER_WRITE = 1 << 14
_UNSUPPORTED_ERRNOS = (errno.EPERM, errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


def as_path(name: PathName) -> Path:
    if not isinstance(name, str | PathLike):
        raise InputError(f"a file's name must be a str or a path, not {name!r}")
    return Path(name)


def optional_path(name: PathName | None) -> Path | None:
    return None if name is None else as_path(name)


def check_is_not_input(source: Source, output: Path) -> None:
    """Refuse an output that is the input, under any name or link."""
    if not output.is_file():
        return
    with suppress(OSError, AttributeError):  # whoever reads the source says what is wrong with it
        read = Path(source).stat() if isinstance(source, str | PathLike) else os.fstat(source.fileno())
        if os.path.samestat(read, output.stat()):
            raise InputError(f"{output} is the input; choose another file for the output")


def real_path(path: Path) -> Path:
    """Resolve any links in a path. The file need not exist."""
    with suppress(FileNotFoundError):
        path.stat()  # here a loop of links is an OSError with a name, whichever Python it is
    return path.resolve()


def _is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths name one file, through any links, and even if it is yet to be made."""
    if one.exists() and other.exists():
        return one.samefile(other)
    return real_path(one) == real_path(other)


def short_name(path: Path) -> str:
    """A name for the file that leaves room for an ending, even where its own only just fits."""
    name = os.fsencode(path.name)
    return path.name if len(name) <= _MAX_STEM_BYTES else f"{zlib.crc32(name):08x}"


def journal_path(ledger: Path) -> Path:
    """The file in which SQLite keeps what it needs to roll a save back."""
    return Path(f"{real_path(ledger)}{_JOURNAL}")


def pending_path(ledger: Path) -> Path:
    """The file in which a run saves while another program holds its ledger."""
    return Path(f"{real_path(ledger)}{_PENDING}")


def check_is_not_ledger(path: Path) -> None:
    """Refuse an output that is a ledger or belongs to one, since a ledger may hold years of work."""
    if _is_a_ledger(path):
        raise InputError(f"{path} is a ledger; choose another file for the output")
    name = str(real_path(path))
    for ending in _JOURNAL, _PENDING:
        if name.endswith(ending) and _is_a_ledger(Path(name.removesuffix(ending))):
            raise InputError(f"{path} belongs to a ledger; choose another file for the output")


def check_is_not_checkpoint(ledger: Path, path: Path) -> None:
    """Refuse an output that is one of the files of this run's ledger, even if that is yet to be made."""
    if any(_is_same_file(path, each) for each in (ledger, journal_path(ledger), pending_path(ledger))):
        raise InputError(f"{path} belongs to the checkpoint; the output must be an ordinary file of its own")


def _is_a_ledger(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        start = file.read(_LEDGER_MAGIC_OFFSET + len(LEDGER_MAGIC))
    return start.startswith(_SQLITE_MAGIC) and start[_LEDGER_MAGIC_OFFSET:] == LEDGER_MAGIC


def check_is_binary(file: object, method: str) -> None:
    if isinstance(file, TextIOBase) or not hasattr(file, method):
        raise InputError(f"give a file's name, or a file that is open in binary mode, not a {type(file).__name__}")


def is_special(path: Path) -> bool:
    """Whether `path` is a device, a pipe or the like, which must be written to and not replaced."""
    if path.as_posix().startswith(("/dev/std", "/dev/fd/")):
        return True
    return path.exists() and not path.is_file()


@contextmanager
def filename_in_errors(path: Path | str) -> Iterator[None]:
    """Have any `OSError` name `path`, which the user knows, and not a draft or a lock file."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


@contextmanager
def _if_supported() -> Iterator[None]:
    """Pass over a call that the file system does not offer, as a memory stick or a shared folder may not."""
    try:
        yield
    except OSError as error:
        if error.errno not in _UNSUPPORTED_ERRNOS:
            raise


def write_all(file: RawIOBase, data: bytes | memoryview, name: Path | str) -> None:
    """Write all of `data` to an unbuffered file, which may take only a part at a time."""
    rest = memoryview(data)
    with filename_in_errors(name):
        while rest:
            written = file.write(rest)
            rest = rest[written:]


def write_text(pieces: Iterable[str], write: Write) -> None:
    """Write as UTF-8, gathering small pieces into larger ones."""
    waiting: list[str] = []
    characters = 0
    for piece in pieces:
        waiting.append(piece)
        characters += len(piece)
        if characters > _CHARACTERS_PER_WRITE:
            write("".join(waiting).encode(errors="replace"))
            waiting.clear()
            characters = 0
    write("".join(waiting).encode(errors="replace"))


def sync_folder(folder: Path) -> None:
    """Make a new name in `folder` last through a power cut, where the system lets us."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def resumable_draft(path: Path) -> Path:
    """The fixed name of a draft that a later run has to find."""
    target = real_path(path)
    return target.with_name(f"{short_name(target)}.partial")


@contextmanager
def replacing_by_draft(path: Path, *, resumable: bool = False, is_a_ledger: bool = False) -> Iterator[Path]:
    """Make a draft, which takes the place of `path` if all goes well. The caller fills and syncs it.

    An unfinished draft is deleted, unless it is `resumable`. A finished one is always kept.
    """
    target = real_path(path)  # a link stays a link
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    # A draft is not hidden, so that one which a crash leaves is seen.
    fresh_draft = target.with_name(f"{short_name(target)}.{os.urandom(4).hex()}.partial")
    draft = resumable_draft(path) if resumable else fresh_draft
    try:
        with filename_in_errors(path):
            _create_draft(draft, target)
        yield draft
    except BaseException:
        with suppress(OSError):
            fresh_draft.unlink()
        raise
    try:
        if not is_a_ledger:
            check_is_not_ledger(path)  # a run may have made one there meanwhile
        with filename_in_errors(path):
            if target.exists():
                _copy_permissions(target, draft)
            draft.replace(target)
    except Exception as error:
        if draft.exists():
            error.add_note(f"(the finished file is kept as {draft})")
        raise
    sync_folder(target.parent)


def _create_draft(draft: Path, target: Path) -> None:
    if target.exists():  # it may be private, so its draft is private from the first moment
        draft.touch(_PRIVATE_FILE_MODE)
    else:
        draft.touch()


def _copy_permissions(target: Path, draft: Path) -> None:
    old = target.stat()
    mode = stat.S_IMODE(old.st_mode)
    if old.st_gid != draft.stat().st_gid:
        try:
            os.chown(draft, _SAME_OWNER, old.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # those rights were meant for another group
    with _if_supported():  # the draft then stays as private as the file system lets it
        draft.chmod(mode)


@contextmanager
def atomic_write(path: Path) -> Iterator[Write]:
    """Write a file that takes the place of `path` only once it is whole."""
    check_is_not_ledger(path)
    if is_special(path):
        with FileIO(path, "a") as file:
            yield partial(write_all, file, name=path)
        return
    with replacing_by_draft(path) as draft:
        with filename_in_errors(path):
            file = FileIO(draft, "w")
        with file:
            yield partial(write_all, file, name=path)
            with filename_in_errors(path), _if_supported():
                os.fsync(file.fileno())


class _DryRun(Exception):
    """Abandons the draft that `check_writable` makes."""


def check_writable(path: Path) -> None:
    """Raise now what `atomic_write` would raise after the work is done."""
    check_is_not_ledger(path)
    if is_special(path) and not path.is_dir():
        return  # opening a pipe to try it would end its reader
    with suppress(_DryRun), atomic_write(path):
        raise _DryRun
