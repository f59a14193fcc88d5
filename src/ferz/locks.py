"""Keeping two runs from writing one file, be it a ledger or an output.

A run locks a hidden file beside it. Where the file system has no locks, it holds a *lease* instead: a hidden file that
it keeps touching, and that others may take over once that has stopped.
"""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

from ferz.errors import InputError, warn
from ferz.files import filename_in_errors, real_path, short_name
from ferz.watch import TICK_SECONDS, Watch

_LINUX_INTERNAL_ENOTSUPP = 524  # it is not meant to reach a program, but some file systems let it
NO_LOCKS_ERRNOS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, _LINUX_INTERNAL_ENOTSUPP)
"""The errors with which a file system says that it has no locks."""

_LOCK_FILE_MODE = 0o666  # less the umask, as for any new file
_LOCK_ATTEMPTS = 3
_LEASE_SECONDS = 20
_TAKEOVER_SECONDS = 1.25 * _LEASE_SECONDS
_LOCAL_TAKEOVER_SECONDS = 0.5  # a lease whose process has ended on this very machine need not run out

CheckIsHeld = Callable[[], None]
"""A function that raises if another run has taken the file over."""

_open_lock_files: set[FileIO] = set()


@contextmanager
def locked(
    path: Path, refusal: type[InputError] = InputError, *, tag: str = "", watch: Watch | None = None
) -> Iterator[CheckIsHeld]:
    """Keep other runs from `path`, in a way that does not outlive this process, however that ends.

    It raises `refusal` if another run has the file. The `tag` goes into the hidden file's name.
    """
    lock_file = _hidden_beside(path, f"{tag}lock")
    with ExitStack() as stack:
        try:
            with filename_in_errors(path):
                if not _try_lock(lock_file, stack):
                    raise refusal(_in_use(path))
            check_is_held = _always_held
        except OSError as error:
            if error.errno not in NO_LOCKS_ERRNOS:
                raise
            lease_file = _hidden_beside(path, f"{tag}lease")
            check_is_held = stack.enter_context(_leased(path, lease_file, refusal, watch or Watch()))
        stack.callback(_remove, lock_file)  # while it is still locked
        yield check_is_held


def _try_lock(lock_file: Path, stack: ExitStack) -> bool:
    """Lock a file until `stack` closes, or return False if another run has it.

    Importing filelock takes longer than all the work of a small run, so `flock` is called directly where there is one.
    """
    if sys.platform == "win32":
        from filelock import FileLock, Timeout

        with suppress(Timeout):
            stack.enter_context(FileLock(lock_file, timeout=0, fallback_to_soft=False))
            return True
        return False
    import fcntl

    for _ in range(_LOCK_ATTEMPTS):
        descriptor = os.open(lock_file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, _LOCK_FILE_MODE)
        file = stack.enter_context(FileIO(descriptor))
        _open_lock_files.add(file)
        stack.callback(_open_lock_files.discard, file)
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):  # some network file systems raise the second
            return False
        # The last holder may have deleted the file since it was opened, and then this lock keeps nobody out.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), lock_file.stat()):
                return True
    return False


def _close_inherited_locks() -> None:
    """Close a forked child's copies of the lock files, which would stay locked after its parent is killed."""
    for file in _open_lock_files:
        file.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_inherited_locks)


def _remove(lock_file: Path) -> None:
    with suppress(OSError):  # Windows refuses, and there filelock deletes it
        lock_file.unlink()


def _always_held() -> None:
    """The check for a lock that the system keeps, which nobody can take over."""


@contextmanager
def _leased(path: Path, file: Path, refusal: type[InputError], watch: Watch) -> Iterator[CheckIsHeld]:
    """Hold the lease `file`, after waiting to see whether its last holder is still live."""
    from filelock import SoftFileLease, Timeout

    lease = SoftFileLease(file, lease_duration=_LEASE_SECONDS)

    def try_acquire(seconds: float) -> bool:
        give_up_at = time.monotonic() + seconds
        while True:
            with suppress(Timeout):
                lease.acquire(timeout=TICK_SECONDS)
                return True
            watch.check_deadline()
            if time.monotonic() > give_up_at:
                return False

    def check_is_held() -> None:
        # The lease's own heartbeat would find out only some saves later.
        if not lease.token or lease.token.encode() not in (_read_if_exists(file) or b""):
            raise refusal(f"another run took over {path} while this one stood still")

    if not try_acquire(_LOCAL_TAKEOVER_SECONDS):
        warn(f"The file system of {path} has no locks; waiting {_LEASE_SECONDS} s to see if its last run is live.")
        before = _read_if_exists(file)
        if not try_acquire(_TAKEOVER_SECONDS):
            # A crash may leave a lease that names nobody, which filelock never takes over.
            if before is not None and not before.strip(b"\0") and _read_if_exists(file) == before:
                file.unlink(missing_ok=True)
            if not try_acquire(_LOCAL_TAKEOVER_SECONDS):
                raise refusal(f"{_in_use(path)}. If no run is live, delete {file}")
    try:
        yield check_is_held
    finally:
        lease.release()


def _read_if_exists(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None


def _hidden_beside(path: Path, extension: str) -> Path:
    """Name a file beside `path`. It is hidden, so that a pattern such as part* finds only ledgers."""
    target = real_path(path)
    return target.with_name(f".{short_name(target)}.{extension}")


def _in_use(path: Path) -> str:
    return f"{path} is in use by another run"
