"""Where tasks run: what every pool does, and the pool of this machine's threads."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from ferz.cores import memory_per_thread, thread_count
from ferz.counting.engine.pace import Capacity
from ferz.counting.worker import Task, TaskResult, Worker
from ferz.errors import GaveUpError
from ferz.watch import Watch

TASKS_PER_THREAD = 2
"""One to run, and one ready for when that ends."""


class Pool(Protocol):
    """Somewhere to run tasks."""

    def capacity(self) -> Capacity:
        """This raises if the pool is broken."""

    def submit(self, task: Task) -> Future[TaskResult]: ...

    def reply(self, future: Future[TaskResult], task: Task) -> TaskResult:
        """What a finished task gave. One that was lost with its worker is handed back whole."""

    def batches_under_way(self) -> float:
        """Batches, and fractions of one, that are done but not yet replied."""

    def close(self) -> None:
        """Abandon the tasks in flight."""


class ThreadPool:
    """Kernels release the GIL, so threads are enough to fill the cores."""

    def __init__(self, make_worker: Callable[[], Worker], threads: int | None, watch: Watch) -> None:
        watch.begin("Getting ready")
        self._worker = watch.run_in_thread(make_worker)  # it may compile
        self._threads = thread_count(threads) if self._worker.releases_the_gil else 1
        if self._worker.releases_the_gil:  # the rest have tiny jobs, which should not wait for the look-up
            self._worker.limit_memory(memory_per_thread(self._threads))
        self._executor = ThreadPoolExecutor(self._threads, "ferz")

    def capacity(self) -> Capacity:
        return Capacity(self._threads, TASKS_PER_THREAD * self._threads)

    def submit(self, task: Task) -> Future[TaskResult]:
        try:
            return self._executor.submit(self._worker.run, task)
        except RuntimeError as error:
            raise GaveUpError(f"could not run on {self._threads} threads ({error}); fewer --threads may do") from error

    def reply(self, future: Future[TaskResult], task: Task) -> TaskResult:
        return future.result()

    def batches_under_way(self) -> float:
        return self._worker.batches_under_way()

    def close(self) -> None:
        self._worker.stop()
        self._executor.shutdown(cancel_futures=True)
