"""How many cores a run may use."""

import math
import os
from operator import index

from ferz.errors import InputError

MAX_THREADS = 4096


def usable_cores() -> int:
    """The cores that this process may use, which a job scheduler or a container may hold below the machine's."""
    from proclimits import get_cpu_limit  # only a run that is not told its threads waits for it

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else (os.cpu_count() or 1)
    quota = get_cpu_limit()
    return cores if quota is None else min(cores, math.ceil(quota))


def checked_threads(threads: int | None) -> int | None:
    """None stays None, since finding the number of cores takes longer than a tiny job."""
    if threads is None:
        return None
    if not hasattr(threads, "__index__") or not 1 <= index(threads) <= MAX_THREADS:
        raise InputError(f"the number of threads must be from 1 to {MAX_THREADS}, not {threads!r}")
    return index(threads)


def thread_count(threads: int | None) -> int:
    """The threads that were asked for, or else one for each core."""
    return checked_threads(threads) or usable_cores()
