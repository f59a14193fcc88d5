"""Running a count's tasks in other processes, on any `concurrent.futures` executor."""

import json
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import ferz
from ferz.cores import memory_per_thread, thread_count, usable_cores
from ferz.counting.engine.pace import Capacity
from ferz.counting.engine.pools import TASKS_PER_THREAD
from ferz.counting.methods import registry
from ferz.counting.origin import HOST, this_origin
from ferz.counting.plan import AnyPlan
from ferz.counting.worker import BackEnd, IsWanted, Task, TaskResult, Worker, always_wanted
from ferz.errors import ClusterError, FerzError, InputError

_making_a_worker = threading.Lock()


class Assignment(NamedTuple):
    """What another process is to compute. The plan is described, not sent, so that another ferz can refuse."""

    release: str
    job: str
    version: int
    fingerprint: str
    back_end: BackEnd


def run_task(
    assignment: Assignment, task: Task, is_wanted: IsWanted = always_wanted, allowance: int | None = None
) -> TaskResult:
    """What an executor is asked to call. It may have an `allowance` of bytes for each of its threads."""
    with _making_a_worker:
        worker = _worker_for(assignment, allowance)
    outcomes, rest = worker.run(task, is_wanted)
    origin = this_origin()
    return TaskResult([outcome._replace(origin=origin) for outcome in outcomes], rest)


@lru_cache(maxsize=1)
def _worker_for(assignment: Assignment, allowance: int | None) -> Worker:
    """A process builds its tables once, for all its threads and tasks."""
    release, job, version, fingerprint, back_end = assignment
    if release != ferz.__version__:
        raise ClusterError(f"refused the worker on {HOST}: it has ferz {ferz.__version__}, not {release}")
    plan = registry.from_json(json.loads(job), version)
    if plan is None:
        raise ClusterError(f"refused the worker on {HOST}: it does not know version {version} of this plan")
    if plan.fingerprint != fingerprint:
        raise ClusterError(f"refused the worker on {HOST}: it makes a different plan for this job")
    worker = back_end(plan)
    cores = usable_cores()  # other processes may be running on those that this one leaves
    worker.limit_memory(memory_per_thread(cores, allowance and allowance * cores))
    return worker


class ExecutorPool:
    """Runs tasks on the caller's executor, and leaves that open."""

    def __init__(self, plan: AnyPlan, back_end: BackEnd, executor: Executor, threads: int | None = None) -> None:
        if not hasattr(executor, "submit"):
            raise InputError(f"the executor must be a Dask client or a concurrent.futures executor, not {executor!r}")
        self._executor = executor
        self._threads = threads or getattr(executor, "_max_workers", None) or thread_count(None)
        job = json.dumps(plan.job_as_json())
        self._assignment = Assignment(ferz.__version__, job, plan.version, plan.fingerprint, back_end)
        self._pending: set[Future[TaskResult]] = set()

    def capacity(self) -> Capacity:
        return Capacity(self._threads, TASKS_PER_THREAD * self._threads)

    def submit(self, task: Task) -> Future[TaskResult]:
        with as_cluster_error():
            future = self._start(task)
        self._pending.add(future)
        return future

    def _start(self, task: Task) -> Future[TaskResult]:
        return self._executor.submit(run_task, self._assignment, task)

    def reply(self, future: Future[TaskResult], task: Task) -> TaskResult:
        self._pending.discard(future)
        with as_cluster_error():
            return future.result()

    def batches_under_way(self) -> float:
        return 0

    def close(self) -> None:
        for future in self._pending:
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
