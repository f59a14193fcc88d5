"""Running tasks on this machine's cores. Kernels release the GIL, so threads are enough."""

from concurrent.futures import Future, ThreadPoolExecutor

from ferz.counting.backends.worker import Reply, Task, Worker
from ferz.counting.engine.pace import Capacity

TASKS_A_THREAD = 2
"""One to run, and one ready for when that ends."""


class ThreadPool:
    def __init__(self, worker: Worker, threads: int) -> None:
        self._worker = worker
        self._threads = threads if worker.releases_the_gil else 1
        self._executor = ThreadPoolExecutor(self._threads, "ferz")

    def capacity(self) -> Capacity:
        return Capacity(self._threads, TASKS_A_THREAD * self._threads)

    def submit(self, task: Task) -> Future[Reply]:
        return self._executor.submit(self._worker.run, task)

    def reply(self, future: Future[Reply], task: Task) -> Reply:
        return future.result()

    def batches_under_way(self) -> float:
        return self._worker.batches_under_way()

    def close(self) -> None:
        self._worker.stop()
        self._executor.shutdown(cancel_futures=True)
