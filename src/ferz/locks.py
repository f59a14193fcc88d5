"""Keeping two runs from writing one file, be it a ledger or an output."""

import errno
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ferz.errors import InputError, warn
from ferz.files import naming, real_path, short_name

_LINUX_INNER_ENOTSUPP = 524  # it is not meant to reach a program, but some file systems let it
NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, _LINUX_INNER_ENOTSUPP)
"""What a file system answers if it has none."""

_SECONDS_OF_A_LEASE = 20
_SECONDS_TO_TAKE_OVER = 1.25 * _SECONDS_OF_A_LEASE
_SECONDS_FOR_A_DEAD_NEIGHBOUR = 0.5  # a lease whose process has ended on this very machine need not run out

CheckIsHeld = Callable[[], None]
"""Raises if another run has taken the file over."""


@contextmanager
def locked(path: Path, refusal: type[InputError] = InputError, *, tag: str = "") -> Iterator[CheckIsHeld]:
    """Keep other runs out, in a way that does not outlive this process, however that ends.

    The `tag` goes into the name of the hidden file that does it.
    """
    from filelock import FileLock, Timeout  # only a run that writes a file waits for it

    lock_file = _hidden_beside(path, f"{tag}lock")
    with ExitStack() as stack:
        try:
            with naming(path):
                stack.enter_context(FileLock(lock_file, timeout=0, fallback_to_soft=False))
            check_is_held = _always_held
        except Timeout:
            raise refusal(_in_use(path)) from None
        except OSError as error:
            if error.errno not in NO_LOCKS:
                raise
            check_is_held = stack.enter_context(_leased(path, _hidden_beside(path, f"{tag}lease"), refusal))
        stack.callback(_remove, lock_file)
        yield check_is_held


def _remove(lock_file: Path) -> None:
    """It goes while it is still locked. filelock starts again if it finds that it has locked a deleted file."""
    with suppress(OSError):  # Windows refuses, and there filelock deletes it
        lock_file.unlink()


def _always_held() -> None:
    """Nobody can take a lock that the system keeps."""


@contextmanager
def _leased(path: Path, file: Path, refusal: type[InputError]) -> Iterator[CheckIsHeld]:
    """Where the file system has no locks: a file that its holder keeps touching, and is free once that has stopped."""
    from filelock import SoftFileLease, Timeout

    lease = SoftFileLease(file, lease_duration=_SECONDS_OF_A_LEASE)

    def is_taken_within(seconds: float) -> bool:
        try:
            lease.acquire(timeout=seconds)
        except Timeout:
            return False
        return True

    def check_is_held() -> None:
        # The lease's own heartbeat would find out only some saves later.
        if not lease.token or lease.token.encode() not in (_content_of(file) or b""):
            raise refusal(f"another run took over {path} while this one stood still")

    if not is_taken_within(_SECONDS_FOR_A_DEAD_NEIGHBOUR):
        warn(f"The file system of {path} has no locks; waiting {_SECONDS_OF_A_LEASE} s to see if its last run is live.")
        before = _content_of(file)
        if not is_taken_within(_SECONDS_TO_TAKE_OVER):
            # A crash may leave a lease that names nobody, which filelock never takes over.
            if before is not None and not before.strip(b"\0") and _content_of(file) == before:
                file.unlink(missing_ok=True)
            if not is_taken_within(_SECONDS_FOR_A_DEAD_NEIGHBOUR):
                raise refusal(f"{_in_use(path)}. If no run is live, delete {file}")
    try:
        yield check_is_held
    finally:
        lease.release()


def _content_of(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None


def _hidden_beside(path: Path, extension: str) -> Path:
    """Hidden, so that a pattern such as part* finds only ledgers."""
    target = real_path(path)
    return target.with_name(f".{short_name(target)}.{extension}")


def _in_use(path: Path) -> str:
    return f"{path} is in use by another run"
