"""Compile many variants at once: each group is translated once, and then optimised for each of its targets.

The workers are processes, because Numba is pure Python and llvmlite lets only one thread into LLVM.
"""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from contextlib import suppress

from ferz.kernels.compiler import backend, frontend
from ferz.kernels.machine.paths import Variant

_MAX_WORKERS = 4  # more would only wait for the variants of the largest group
_SECONDS_PER_POLL = 0.2


def compile_all(variants: Sequence[Variant]) -> dict[Variant, bytes]:
    """An object file for each variant. Either all of them have bounds checks, or none has."""
    [checked] = {variant.target.checked for variant in variants}
    groups = dict.fromkeys(variant.group for variant in variants)
    with _executor(len(variants)) as workers:
        translations = {workers.submit(frontend.translate, group, checked): group for group in groups}
        objects = {
            variant: workers.submit(backend.object_of, translation.result(), variant.target)
            for translation in as_completed(translations)
            for variant in variants
            if variant.group == translations[translation]
        }
        return {variant: code.result() for variant, code in objects.items()}


def exit_with(parent: int) -> None:
    """End this process when its `parent` has ended, since nobody then waits for the result."""

    def poll() -> None:
        while os.getppid() == parent:
            time.sleep(_SECONDS_PER_POLL)
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's number
        threading.Thread(target=poll, daemon=True).start()


def _executor(tasks: int) -> Executor:
    workers = min(tasks, os.cpu_count() or 1, _MAX_WORKERS)
    if workers > 1:
        # A forked worker has Numba imported already, but only Linux forks safely.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        with suppress(OSError, NotImplementedError):  # some sandboxes have no semaphores
            return ProcessPoolExecutor(workers, context, initializer=exit_with, initargs=(os.getpid(),))
    return ThreadPoolExecutor(1)
