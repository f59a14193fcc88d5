"""SQLite on a file system that has no locks, as on some clusters.

The one writer, which holds a lease, tells SQLite not to lock. A reader then could not tell a save that is under way
from one that a crash cut short, and would roll it back. So it reads a copy.
"""

import filecmp
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from ferz.errors import LedgerError
from ferz.files import journal_of, real_path
from ferz.locks import NO_LOCKS

_TRIES_AT_A_COPY = 20

# Each is asked once, because closing any descriptor of a file drops all the locks that this process has on it.
_device_has_locks: dict[int, bool] = {}


def address_of(path: Path) -> str:
    """What SQLite is to open, for a file that exists."""
    address = f"file:{quote(os.fsencode(real_path(path)), safe='')}"
    return address if _has_locks(path) else f"{address}?vfs=unix-none"


@contextmanager
def safe_to_read(path: Path) -> Iterator[Path]:
    """The ledger, or a copy of it."""
    if _has_locks(path):
        yield path
        return
    with TemporaryDirectory(prefix="ferz-") as folder:
        copy = Path(folder, "ledger")
        if not any(_copies_cleanly(path, copy) for _ in range(_TRIES_AT_A_COPY)):
            raise LedgerError(f"{path} changes too often to be read on a file system with no locks; try again")
        yield copy


def _copies_cleanly(path: Path, copy: Path) -> bool:
    """Whether nothing changed meanwhile. The copy is then what a crash at that moment would have left."""
    pairs = (journal_of(path), journal_of(copy)), (path, copy)
    for original, duplicate in pairs:
        duplicate.unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(original, duplicate)
    filecmp.clear_cache()
    return all(_are_alike(original, duplicate) for original, duplicate in pairs)


def _are_alike(original: Path, duplicate: Path) -> bool:
    try:
        return filecmp.cmp(original, duplicate, shallow=False)
    except FileNotFoundError:
        return not original.exists() and not duplicate.exists()


def _has_locks(path: Path) -> bool:
    device = path.stat().st_dev
    if device not in _device_has_locks:
        _device_has_locks[device] = _takes_a_lock(path)
    return _device_has_locks[device]


def _takes_a_lock(path: Path) -> bool:
    """Try the kind that SQLite takes, on the first byte, which it never locks."""
    if sys.platform == "win32":
        return True
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB, 1)
    except OSError as error:
        return error.errno not in NO_LOCKS
    finally:
        os.close(descriptor)
    return True
