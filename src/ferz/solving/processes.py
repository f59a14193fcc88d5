"""Running many small jobs side by side. Most of their time goes in Python, so threads would not do."""

import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from typing import TypeVar

from ferz.errors import FerzWarning, GaveUpError
from ferz.watch import Watch, check_is_not_forked

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_AHEAD_PER_PROCESS = 256  # so that one slow item does not leave the other processes idle
_PARENT_POLL_SECONDS = 1


def can_start_python() -> bool:
    """A program that has Python inside it, such as the one that needs no install, would only start itself again."""
    return "python" in Path(sys.executable or "").name.lower() and not hasattr(sys, "frozen")


def map_in_order(
    function: Callable[[Item], Result], items: Iterable[Item], processes: int, watch: Watch
) -> Generator[Result, None, None]:
    """Map `function` over `items` in other processes, lazily and in order. Closing it ends the processes at once."""
    # Unlike the standard pool, this one does not run the caller's script again in each process.
    from loky import ProcessPoolExecutor

    this_process = os.getpid()
    pool = ProcessPoolExecutor(processes, initializer=_prepare_process, initargs=(this_process,))
    in_flight: deque[Future[Result]] = deque()
    try:
        for item in items:
            in_flight.append(pool.submit(function, item))
            while in_flight and (in_flight[0].done() or len(in_flight) >= _ITEMS_AHEAD_PER_PROCESS * processes):
                yield watch.result_of(in_flight.popleft())
                check_is_not_forked(this_process)
        while in_flight:
            yield watch.result_of(in_flight.popleft())
            check_is_not_forked(this_process)
    except BrokenExecutor as error:
        raise GaveUpError("a worker process died, perhaps for lack of memory; fewer --threads need less") from error
    finally:
        pool.shutdown(kill_workers=True)


def _prepare_process(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent answers it
    warnings.simplefilter("ignore", FerzWarning)  # they only foretell long work, and would not say of which item
    threading.Thread(target=_exit_once_orphaned, args=(parent,), daemon=True).start()


def _exit_once_orphaned(parent: int) -> None:
    from multiprocessing import parent_process

    # On Windows an orphan keeps its parent's number, and only there does loky give a handle to wait on.
    if sys.platform == "win32" and (handle := parent_process()):
        handle.join()
    else:
        while os.getppid() == parent:
            time.sleep(_PARENT_POLL_SECONDS)
    os._exit(1)
