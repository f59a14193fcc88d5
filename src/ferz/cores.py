"""How many cores a run may use, and how much memory."""

import math
import os
import sys
from operator import index
from typing import SupportsIndex

from ferz.errors import InputError

MAX_THREADS = 4096
_SHARE_OF_MEMORY = 0.7  # Dask pauses a worker at 0.8 of its share
_ADDRESSES_PER_THREAD = 150 * 10**6  # its stack, its malloc arena, and the least that a join needs


def usable_cores() -> int:
    """The cores that this process may use, which a job scheduler or a container may hold below the machine's."""
    from proclimits import get_cpu_limit  # imported late: it is slow to load

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else (os.cpu_count() or 1)
    quota = get_cpu_limit()
    return cores if quota is None else min(cores, math.ceil(quota))


def memory_per_thread(threads: int, limit: int | None = None) -> int:
    """The bytes that each thread may take: of the machine's memory, of what the process is allowed, and of `limit`."""
    from proclimits import get_machine_memory_bytes, get_memory_budget

    budget = get_memory_budget()
    limits = [limit, budget.limit if budget else get_machine_memory_bytes(), _address_space()]
    return int(min(filter(None, limits), default=sys.maxsize) * _SHARE_OF_MEMORY) // threads


def _address_space() -> int | None:
    """What `ulimit -v` allows, less a share for the stacks and libraries that count against it."""
    if sys.platform == "win32":
        return None
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return None if limit == resource.RLIM_INFINITY else limit // 2


def checked_threads(threads: SupportsIndex | None) -> int | None:
    """Validate a thread count. None is returned unchanged, to put off the slow look-up of the number of cores."""
    if threads is None:
        return None
    if not hasattr(threads, "__index__") or not 1 <= index(threads) <= MAX_THREADS:
        raise InputError(f"the number of threads must be from 1 to {MAX_THREADS}, not {threads!r}")
    return index(threads)


def thread_count(threads: SupportsIndex | None) -> int:
    """The threads asked for, or else one for each core; but no more than `ulimit -v` has room for."""
    wanted = checked_threads(threads) or usable_cores()
    room = _address_space()
    return wanted if room is None else min(wanted, max(1, room // _ADDRESSES_PER_THREAD))
