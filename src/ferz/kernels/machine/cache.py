"""A checkout's machine code: compiled on first use, and kept where no other user can change it.

The cache only saves time. Whatever is wrong with it, the code is compiled again and the work goes on.
"""

import hashlib
import os
import stat
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

from ferz.errors import GaveUpError, warn
from ferz.files import atomic_write
from ferz.kernels.machine import storage
from ferz.kernels.machine.builder import SOURCES, build
from ferz.kernels.machine.paths import Target
from ferz.watch import compiling

_ROOT_USER = 0
_OTHERS_WRITE = stat.S_IWGRP | stat.S_IWOTH
_KEY_LENGTH = 20


def cached_or_compiled(group: str, target: Target) -> bytes:
    key, name = cache_key(SOURCES, target.triple), storage.file_name(group, target)
    label = f"{key}/{name}"
    folder = _safe_folder(key)
    if folder and (code := _read(folder / name, label)):
        return code
    compiling.set()
    code = build([group], target)[group]
    # The compiler reads the sources later than the key did, and an edit may have come between.
    if folder and cache_key(SOURCES, target.triple) == key:
        _write(folder / name, storage.seal(label, code))
    return code


def cache_key(sources: Path, triple: str) -> str:
    """A name for all that shapes the machine code, but for what a file's own name says."""
    digest = hashlib.sha256(repr((triple, sys.version, _compiler_versions())).encode())
    for source in sorted(sources.rglob("[!.]*.py")):  # an editor's hidden files are no source
        digest.update(repr((source.relative_to(sources).as_posix(), source.read_bytes())).encode())
    return digest.hexdigest()[:_KEY_LENGTH]


def doubt_about(folder: Path) -> str | None:
    """Why another user might be able to change what is in `folder`, which has no links in its path."""
    if sys.platform == "win32":  # modes say nothing there, but a user's own folder is private
        return None if folder.is_relative_to(Path.home().resolve()) else f"{folder} is outside your user folder"
    for each in folder, *folder.parents:
        status = each.lstat()
        if status.st_uid not in (os.geteuid(), _ROOT_USER):
            return f"{each} belongs to another user"
        # In a sticky folder, such as /tmp, others can add names but cannot move ours.
        is_safe_parent = each != folder and status.st_mode & stat.S_ISVTX
        if status.st_mode & _OTHERS_WRITE and not is_safe_parent:
            return f"other users can write to {each}"
    return None


@cache
def _compiler_versions() -> tuple[str, str]:
    try:
        return metadata.version("numba"), metadata.version("llvmlite")
    except metadata.PackageNotFoundError:
        cure = 'run `pip install -e ".[compile]"` in the checkout, or install it without -e'
        raise GaveUpError(f"this copy of ferz must compile its kernels, which needs Numba; {cure}") from None


@cache
def _safe_folder(key: str) -> Path | None:
    try:
        folder = _cache_root().resolve() / key
        for each in *reversed(folder.parents), folder:
            if not each.is_dir():
                each.mkdir(mode=stat.S_IRWXU, exist_ok=True)
        doubt = doubt_about(folder)
    except (OSError, RuntimeError) as error:
        doubt = str(error)
    if doubt:
        _warn_of_no_cache(doubt)
        return None
    return folder


def _cache_root() -> Path:
    if chosen := os.environ.get("FERZ_CACHE_DIR"):
        return Path(chosen)
    root = user_cache_path("ferz")
    if not root.is_absolute():  # it starts with a bare ~
        raise RuntimeError("there is no home folder")
    return root


def _read(file: Path, label: str) -> bytes | None:
    with suppress(OSError):
        if _is_own_file(file):
            return storage.unseal(label, file.read_bytes())
    return None


def _is_own_file(file: Path) -> bool:
    """A folder that is private now may hold what another user left there while it was not."""
    status = file.lstat()
    is_private = sys.platform == "win32" or (status.st_uid == os.geteuid() and not status.st_mode & _OTHERS_WRITE)
    return stat.S_ISREG(status.st_mode) and is_private


def _write(file: Path, sealed: bytes) -> None:
    try:
        file.unlink(missing_ok=True)  # or `atomic_write` would follow a link, and keep a mode
        with atomic_write(file) as write:
            write(sealed)
        with suppress(FileNotFoundError):  # another first run is just putting its own copy there
            file.chmod(stat.S_IRUSR | stat.S_IWUSR)
    except OSError as error:
        _warn_of_no_cache(f"{file.parent}: {error.strerror}")


def _warn_of_no_cache(cause: str) -> None:
    warn(f"compiled kernels are not kept ({cause}); set FERZ_CACHE_DIR to a folder that only you can write to")
