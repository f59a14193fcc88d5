"""Running a count's tasks in other processes, on any `concurrent.futures` executor."""

import json
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from ferz.cores import thread_count
from ferz.counting.backends import cpu
from ferz.counting.backends.worker import HOST, IsWanted, Reply, Task, Worker, always
from ferz.counting.engine.pace import Capacity
from ferz.counting.engine.threads import TASKS_A_THREAD
from ferz.counting.plans import registry
from ferz.counting.plans.plan import AnyPlan
from ferz.errors import ClusterError, FerzError, InputError

_making_a_worker = threading.Lock()


def run_task(
    job: str, version: int, fingerprint: str, batches: list[int], seconds: float, is_wanted: IsWanted = always
) -> Reply:
    """What an executor is asked to call. Its arguments are plain, so that a worker with other plans can refuse."""
    with _making_a_worker:
        worker = _worker_for(job, version, fingerprint)
    return worker.run(Task(batches, seconds), is_wanted)


@lru_cache(maxsize=1)
def _worker_for(job: str, version: int, fingerprint: str) -> Worker:
    """A process builds its tables once, for all its threads and tasks."""
    plan = registry.from_json(json.loads(job), version)
    if plan is None:
        raise ClusterError(f"refused the worker on {HOST}: it does not know version {version} of this plan")
    if plan.fingerprint != fingerprint:
        raise ClusterError(f"refused the worker on {HOST}: it makes a different plan for this job")
    return cpu.worker_for(plan)


class ExecutorPool:
    """The executor is the caller's, and stays open."""

    def __init__(self, plan: AnyPlan, executor: Executor, threads: int | None = None) -> None:
        if not hasattr(executor, "submit"):
            raise InputError(f"the executor must be a Dask client or a concurrent.futures executor, not {executor!r}")
        self._executor = executor
        self._threads = threads or getattr(executor, "_max_workers", None) or thread_count(None)
        self._plan = plan
        self._job = json.dumps(plan.job_as_json())
        self._in_flight: set[Future[Reply]] = set()

    def capacity(self) -> Capacity:
        return Capacity(self._threads, TASKS_A_THREAD * self._threads)

    def submit(self, task: Task) -> Future[Reply]:
        with as_cluster_error():
            future = self._start(self._job, self._plan.version, self._plan.fingerprint, task.batches, task.seconds)
        self._in_flight.add(future)
        return future

    def _start(self, *arguments: Any) -> Future[Reply]:
        return self._executor.submit(run_task, *arguments)

    def reply(self, future: Future[Reply], task: Task) -> Reply:
        self._in_flight.discard(future)
        with as_cluster_error():
            return future.result()

    def batches_under_way(self) -> float:
        return 0

    def close(self) -> None:
        for future in self._in_flight:
            future.cancel()


@contextmanager
def as_cluster_error() -> Iterator[None]:
    try:
        yield
    except FerzError:
        raise
    except (CancelledError, OSError) as error:
        raise ClusterError("lost the connection to the scheduler, or it cancelled the work") from error
    except Exception as error:
        raise ClusterError(f"the executor could not run a batch: {type(error).__name__}: {error}") from error
