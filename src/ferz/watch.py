"""Progress reporting and timeouts for long-running work.

The work holds a `Watch`, which it tells how far it is, and which raises once its time is up. The user's side is a
`Watcher`, or a plain function, to which the watch passes that progress on.
"""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from ferz.errors import GaveUpError, InputError, WrongTotalError
from ferz.wording import counted, duration

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

TICK_SECONDS = 0.1
"""Seconds that the main thread may wait before it looks for Ctrl-C and the deadline."""
_SECONDS_TO_LEARN_A_PACE = 0.5
_MAX_SECONDS_WITHOUT_TIMEOUT = 3600

compiling = threading.Event()
"""Set when a kernel has to be compiled, because no stored copy fits."""
_has_told_of_compiling = threading.Event()  # once for the process, not once for each piece of work
_caller_has_left: ContextVar[threading.Event | None] = ContextVar("caller_has_left", default=None)


class Progress(NamedTuple):
    """How far some work is. It prints as "41.0%, about 3.2 minutes left"."""

    stage: str
    """What is being done, such as "Counting"."""
    share_done: float | None
    """Of this stage, from 0 to 1, if that is known."""
    seconds_spent: float
    """On the whole work."""
    seconds_left: float | None
    """Of this stage, once its pace is known."""

    def __str__(self) -> str:
        spent = f"{duration(self.seconds_spent)} so far"
        if self.share_done is None:
            return spent
        if self.seconds_left is None:
            return f"{self.share_done:.1%}, {spent}"
        return f"{self.share_done:.1%}, about {duration(self.seconds_left)} left"


class Watcher:
    """Subclass this, and pass it as `progress`, to hear all that the command line shows of long work."""

    def show(self, progress: Progress) -> None:
        """Called on the calling thread, about ten times a second or more. An exception stops the work."""

    def note(self, text: str) -> None:
        """Called with news for the user, such as where progress is saved."""


Listener = Callable[[float, int], object] | Watcher
"""What `progress` may be. A function is called with the work done and the whole of it, in batches."""


class Watch:
    """The deadline and the listener of one piece of work.

    As a context manager, it adds to any error that the work can be resumed, if it can.
    """

    def __init__(self, progress: Listener | None = None, *, timeout: float | None = None) -> None:
        check_timeout(timeout)
        if progress and not _is_a_listener(progress):
            raise InputError(
                f"progress must be a function of (done, total) or an instance of Watcher, not {progress!r}"
            )
        self.timeout = timeout
        self._checkpoint: tuple[Path, os.stat_result] | None = None
        self._watcher = progress if isinstance(progress, Watcher) else Watcher()
        self._callback = None if isinstance(progress, Watcher) else progress
        self._started = time.monotonic()
        self._stage = _Stage("Working")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _trace: TracebackType | None) -> None:
        if not error or not self._checkpoint or isinstance(error, WrongTotalError):
            return
        path, when_saved = self._checkpoint
        with suppress(OSError):
            if os.path.samestat(path.stat(), when_saved):  # it may have been moved or replaced since
                error.add_note(f"(progress is saved in {path}; run the same command again to go on)")

    def has_saved_in(self, checkpoint: Path) -> None:
        with suppress(OSError):
            self._checkpoint = checkpoint, checkpoint.stat()

    def note(self, text: str) -> None:
        self._watcher.note(text)

    def begin(self, stage: str) -> None:
        self._stage = _Stage(stage)

    def advance(self, done: float, total: int) -> None:
        self._stage.reach(done / total if total else 1)
        if self._callback:
            self._callback(done, total)
        self.tick()

    def check_deadline(self) -> None:
        """Raise if the time is up. Unlike `tick`, this may be called on any thread."""
        check_is_wanted()
        if self.timeout is not None and time.monotonic() - self._started > self.timeout:
            raise GaveUpError(f"gave up after {self.timeout:g} s")

    def tick(self) -> None:
        """Report progress to the watcher, and raise `GaveUpError` if the timeout has passed."""
        self.check_deadline()
        spent = time.monotonic() - self._started
        if compiling.is_set() and not _has_told_of_compiling.is_set():
            _has_told_of_compiling.set()
            self.note("Compiling for this processor. It takes a few seconds, once; later runs start at once.")
        stage = self._stage
        self._watcher.show(Progress(stage.name, stage.share_done, spent, stage.seconds_left()))

    def subtask(self, number: int, pieces: int) -> "Watch":
        """The watch of piece `number`, from 0, of this stage. This one's deadline holds for it too."""
        return Watch(_Relay(self, number, pieces))

    def unmeasured_subtask(self, *, timeout: float | None = None) -> "Watch":
        """The watch of some work within this stage, which moves it on by no known amount."""
        return Watch(_Relay(self, 0, pieces=None), timeout=timeout)

    def run_in_thread(self, work: Callable[[], T]) -> T:
        """Do `work` on another thread, so that Ctrl-C and the deadline act even while it runs compiled code.

        After such a stop, the work ends at its next `check_is_wanted`, which every tick includes.
        """
        has_left = threading.Event()

        def while_wanted() -> T:
            _caller_has_left.set(has_left)
            return work()

        try:
            return self.result_of(in_the_background(while_wanted))
        finally:
            has_left.set()

    def result_of(self, future: "Future[T]") -> T:
        """Wait for `future`, a tick at a time."""
        from concurrent.futures import wait  # imported late: it brings in `logging`

        while wait([future], TICK_SECONDS).not_done:
            self.tick()
        self.tick()
        return future.result()


def in_the_background(work: Callable[[], T]) -> "Future[T]":
    """The thread is a daemon, so that a program which has given up on it can end."""
    from concurrent.futures import Future

    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="ferz", daemon=True).start()
    return future


def check_is_wanted() -> None:
    """Raise if `Watch.run_in_thread` started this thread, and has stopped waiting for it. Long loops call this."""
    has_left = _caller_has_left.get()
    if has_left and has_left.is_set():
        raise GaveUpError("nobody waits for this work any more")


def check_is_not_forked(began_in: int) -> None:
    """Refuse to wait for work that the process with this id began, since a fork copies none of its threads."""
    if os.getpid() != began_in:
        raise GaveUpError("this iterator was begun before the process forked, and cannot go on here; start a new one")


class _Relay(Watcher):
    """Passes the progress of a piece of work on to the watch of the whole."""

    def __init__(self, whole: Watch, number: int, pieces: int | None) -> None:
        self._whole = whole
        self._number = number
        self._pieces = pieces
        self._share_done = 0.0

    def show(self, progress: Progress) -> None:
        if self._pieces is None:
            self._whole.tick()
            return
        self._share_done = max(self._share_done, progress.share_done or 0)  # a piece may have several stages
        self._whole.advance(self._number + self._share_done, self._pieces)

    def note(self, text: str) -> None:
        self._whole.note(text)


def check_affordable(work: str, core_seconds: float, cores: int, watch: Watch, *, advice: str = "") -> None:
    """Refuse `work`, such as "this sample", if it should take over an hour. A timeout says that it is wanted anyway."""
    seconds = core_seconds / cores
    if seconds <= _MAX_SECONDS_WITHOUT_TIMEOUT or watch.timeout is not None:
        return
    cost = f"{work} would take roughly {duration(seconds)} on {counted(cores, 'core')}"
    ways_out = [advice, "to start it anyway, give a timeout"]
    raise InputError("; ".join([cost, *filter(None, ways_out)]))


def check_timeout(timeout: float | None) -> None:
    if timeout is not None and not _is_above_zero(timeout):
        raise InputError(f"the timeout must be more than 0 seconds, not {timeout!r}")


def _is_above_zero(seconds: float) -> bool:
    try:
        return bool(seconds > 0)
    except (TypeError, ValueError):  # it is no number, or an array of them
        return False


def _is_a_listener(progress: object) -> bool:
    if isinstance(progress, type) and issubclass(progress, Watcher):
        return False  # the class can be called, but an instance was meant
    return isinstance(progress, Watcher) or callable(progress)


class _Stage:
    """One stage of the work. Its time left comes from its average pace, which the order of batches keeps steady."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.share_done: float | None = None
        self._first_share = 0.0
        self._first_moved_at = 0.0

    def reach(self, share_done: float) -> None:
        self.share_done = share_done
        if not self._first_share:  # a resumed stage starts part way
            self._first_share = share_done
            self._first_moved_at = time.monotonic()

    def seconds_left(self) -> float | None:
        if self.share_done is None or self.share_done <= self._first_share:
            return None
        seconds = time.monotonic() - self._first_moved_at
        if seconds < _SECONDS_TO_LEARN_A_PACE:
            return None
        return seconds * (1 - self.share_done) / (self.share_done - self._first_share)
