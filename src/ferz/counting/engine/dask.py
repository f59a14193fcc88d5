"""Running a count's tasks on a Dask cluster, whose workers come and go."""

import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any
from uuid import uuid4

from ferz.counting.engine.executors import Assignment, ExecutorPool, as_cluster_error, run_task
from ferz.counting.engine.pace import Capacity
from ferz.counting.plan import AnyPlan
from ferz.counting.worker import BackEnd, Task, TaskResult
from ferz.errors import ClusterError, InputError
from ferz.watch import Watch
from ferz.wording import first_few

TASKS_PER_SECOND = 170
"""About the most that a scheduler passes on."""
_SECONDS_TO_CONNECT = 10
_SECONDS_TO_CLOSE = 0.3
_SECONDS_TO_ANSWER = 60
_SECONDS_BETWEEN_POLLS = 1
_TASKS_PER_THREAD = 3  # a reply and the next task cross a network
_TASKS_FOR_A_NEW_WORKER = 2
_WORKERS_NAMED = 3
_MAX_LOSSES = 5  # of one task, each after Dask's own retries. Past that it is the task that kills its workers


def _distributed() -> ModuleType:
    try:
        import distributed
    except ImportError:
        raise InputError('a cluster needs Dask: in ferz\'s folder, run pip install ".[cluster]"') from None
    library: ModuleType = distributed
    return library


def capacity_of(threads: int) -> Capacity:
    return Capacity(threads, _TASKS_PER_THREAD * threads + _TASKS_FOR_A_NEW_WORKER, TASKS_PER_SECOND)


def run_until_cancelled(assignment: Assignment, task: Task) -> TaskResult:
    """Dask only marks a running task as cancelled, and a batch may last an hour. So the task looks for that mark."""
    worker = _distributed().get_worker()
    dask_task = worker.state.tasks[worker.get_current_task()]
    limit = worker.memory_manager.memory_limit
    return run_task(assignment, task, lambda: dask_task.state != "cancelled", limit and limit // worker.state.nthreads)


def remote_pool(plan: AnyPlan, back_end: BackEnd, executor: Any, threads: int | None, watch: Watch) -> ExecutorPool:
    """The pool of a Dask client, or of any other executor."""
    if hasattr(executor, "get_executor"):
        return DaskPool(plan, back_end, executor, watch)
    return ExecutorPool(plan, back_end, executor, threads)


class DaskPool(ExecutorPool):
    def __init__(self, plan: AnyPlan, back_end: BackEnd, client: Any, watch: Watch) -> None:
        super().__init__(plan, back_end, client.get_executor(pure=False))
        self._client = client
        self._watch = watch
        self._losses: Counter[int] = Counter()
        self._polled_at = -math.inf
        self._keys: dict[Future[TaskResult], str] = {}
        self._taken_back: set[Future[TaskResult]] = set()
        self._paused: set[str] = set()
        self._reported: set[str] = set()

    def _start(self, task: Task) -> Future[TaskResult]:
        key = f"ferz-{uuid4().hex}"
        future: Future[TaskResult] = self._executor.submit(run_until_cancelled, self._assignment, task, key=key)  # type: ignore[call-arg]
        self._keys[future] = key
        return future

    def capacity(self) -> Capacity:
        if self._client.status != "running":
            raise ClusterError("lost the connection to the scheduler")
        if time.monotonic() - self._polled_at > _SECONDS_BETWEEN_POLLS:
            self._poll_workers()
        return capacity_of(self._threads)

    def _poll_workers(self) -> None:
        with as_cluster_error():
            present = self._ask("ncores")
            running = self._ask("ncores_running")
            paused = present.keys() - running.keys()
            # One that is only joining, leaving or collecting its garbage is not out for two polls in a row.
            stuck = paused & self._paused
            if stuck:
                with suppress(KeyError, OSError):  # a worker left meanwhile; the next poll tries again
                    self._take_back_from(stuck)
        self._paused = paused
        self._report_paused(stuck)
        threads = sum(running.values())
        if self._threads and not threads:
            who = "one to join or to go on" if present else "one to join"
            self._watch.note(f"The cluster has no workers that can run; waiting for {who}.")
        self._threads = threads
        self._polled_at = time.monotonic()

    def _ask(self, question: str, **details: object) -> Any:
        """Ask the scheduler, but do not wait for ever."""
        handler = getattr(self._client.scheduler, question)
        return self._client.sync(handler, callback_timeout=_SECONDS_TO_ANSWER, **details)

    def _take_back_from(self, workers: set[str]) -> None:
        """A paused worker finishes the tasks that it has begun. The rest it would keep for ever."""
        assigned = {key for keys in self._ask("processing", workers=list(workers)).values() for key in keys}
        assigned.intersection_update(self._keys.values())
        if not assigned:
            return
        begun = {key for keys in self._ask("call_stack", keys=list(assigned)).values() for key in keys}
        for future, key in self._keys.items():
            if key in assigned and key not in begun and future.cancel():
                self._taken_back.add(future)

    def _report_paused(self, workers: set[str]) -> None:
        new = sorted(workers - self._reported)
        if new:
            self._reported.update(new)
            names = first_few(new, len(new), _WORKERS_NAMED)
            self._watch.note(
                f"Dask has paused {names}, as it does when memory runs short; that work goes to other workers. "
                "Give each worker more memory, or fewer threads."
            )

    def reply(self, future: Future[TaskResult], task: Task) -> TaskResult:
        del self._keys[future]
        if future in self._taken_back:
            self._taken_back.remove(future)
            return self._handed_back(future, task)
        was_lost = not future.cancelled() and isinstance(future.exception(), _distributed().KilledWorker)
        if was_lost:
            first_batch = task.batches[0]
            self._losses[first_batch] += 1
            if self._losses[first_batch] <= _MAX_LOSSES:
                return self._handed_back(future, task)
        return super().reply(future, task)

    def _handed_back(self, future: Future[TaskResult], task: Task) -> TaskResult:
        self._pending.discard(future)
        return TaskResult([], task)

    def close(self) -> None:
        """One message cancels all the tasks. Ctrl-C does not wait for a busy scheduler to answer it."""
        if self._pending:
            cancelling = threading.Thread(target=self._cancel_all, daemon=True)
            cancelling.start()
            cancelling.join(_SECONDS_TO_CLOSE)

    def _cancel_all(self) -> None:
        with suppress(ClusterError), as_cluster_error():  # a scheduler that is lost has no tasks
            self._executor.shutdown(wait=False)


@contextmanager
def connect(address: str) -> Iterator[Any]:
    """A Dask client of the scheduler at `address`."""
    distributed = _distributed()
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address} is not a scheduler's address, such as tls://node1:8786") from error
    except OSError as error:
        raise ClusterError(f"cannot reach a scheduler at {address}") from error
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=_SECONDS_TO_CLOSE)
