"""Running a count's tasks on a Dask cluster, whose workers come and go."""

import math
import pickle
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from importlib import metadata
from types import ModuleType
from typing import Any, TypeVar
from uuid import uuid4

import ferz
from ferz.counting.engine.executors import Assignment, ExecutorPool, as_cluster_error, run_task
from ferz.counting.engine.pace import Capacity
from ferz.counting.plan import AnyPlan
from ferz.counting.worker import BackEnd, Task, TaskResult
from ferz.errors import ClusterError, InputError
from ferz.watch import TICK_SECONDS, Watch, in_the_background
from ferz.wording import first_few

T = TypeVar("T")

TASKS_PER_SECOND = 170
"""About the most that a scheduler passes on."""
_SECONDS_TO_CONNECT = 10
_SECONDS_TO_CLOSE = 0.3
_SECONDS_TO_ANSWER = 60
_SECONDS_BETWEEN_POLLS = 1
_SECONDS_WORTH_A_NOTE = 2
_SECONDS_OF_SILENCE = 30  # a worker reports to its scheduler at least every few seconds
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


class _CallWhenLoaded:
    """A pickle of this makes its call when it is loaded, and loading it is the task.

    A worker that cannot import a task's function dies, with the cause only in its own log. This way the task fails.
    """

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return self._call


def _ask(call: Callable[[], T]) -> Future[T]:
    """Make a call that a frozen scheduler would hold up for ever."""
    return in_the_background(as_cluster_error()(call))


def _answer(asked: Future[T], watch: Watch) -> T:
    """Wait for the scheduler, while the deadline and Ctrl-C still act. Say so if it is slow."""
    note_at = time.monotonic() + _SECONDS_WORTH_A_NOTE
    while wait([asked], TICK_SECONDS).not_done:
        watch.tick()
        if time.monotonic() > note_at:
            note_at = math.inf
            watch.note("Waiting for the scheduler to answer.")
    return asked.result()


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
        self._last_seen: dict[str, float] = {}
        self._silent: set[str] = set()
        self._listened_at = -math.inf

    def _start(self, task: Task) -> Future[TaskResult]:
        key = f"ferz-{uuid4().hex}"
        call = pickle.dumps(_CallWhenLoaded(run_until_cancelled, self._assignment, task))
        future: Future[TaskResult] = self._executor.submit(pickle.loads, call, key=key)  # type: ignore[call-arg]
        self._keys[future] = key
        return future

    def capacity(self) -> Capacity:
        if self._client.status != "running":
            raise ClusterError("lost the connection to the scheduler")
        if time.monotonic() - self._polled_at > _SECONDS_BETWEEN_POLLS:
            self._poll_workers()
        if time.monotonic() - self._listened_at > _SECONDS_OF_SILENCE:
            self._report_silent()
        return capacity_of(self._threads)

    def _poll_workers(self) -> None:
        present = self._ask("ncores")
        running = self._ask("ncores_running")
        paused = present.keys() - running.keys()
        # One that is only joining, leaving or collecting its garbage is not out for two polls in a row.
        stuck = paused & self._paused
        if stuck:
            with suppress(ClusterError):  # a worker left meanwhile; the next poll tries again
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
        return self._wait_for(self._client.sync, handler, **details)

    def _wait_for(self, method: Callable[..., Any], *arguments: object, **options: object) -> Any:
        call = partial(method, *arguments, callback_timeout=_SECONDS_TO_ANSWER, **options)
        return _answer(_ask(call), self._watch)

    def _report_silent(self) -> None:
        last_seen = {name: facts["last_seen"] for name, facts in self._ask("identity")["workers"].items()}
        silent = {name for name, seen in last_seen.items() if seen == self._last_seen.get(name)}
        if new := sorted(silent - self._silent):
            names = first_few(new, len(new), _WORKERS_NAMED)
            self._watch.note(f"No word from {names}; the tasks there wait until it answers, or Dask gives it up.")
        self._last_seen = last_seen
        self._silent = silent
        self._listened_at = time.monotonic()

    def _check_versions(self) -> None:
        """Name the workers that lack this release of ferz."""
        replies = {}
        with suppress(ClusterError):  # one of them is frozen, so the task's own error must do
            replies = self._wait_for(self._client.run, metadata.version, "ferz", on_error="return")
        faults = [
            f"{name} has ferz {reply}" if isinstance(reply, str) else f"{name} has no ferz"
            for name, reply in replies.items()
            if reply != ferz.__version__ and isinstance(reply, str | metadata.PackageNotFoundError)
        ]
        if faults:
            workers = first_few(faults, len(faults), _WORKERS_NAMED)
            raise ClusterError(f"every worker needs ferz {ferz.__version__}, but {workers}")

    def _take_back_from(self, workers: set[str]) -> None:
        """A paused worker finishes the tasks that it has begun. The rest it would keep for ever."""
        assigned = {key for keys in self._ask("processing", workers=list(workers)).values() for key in keys}
        assigned.intersection_update(self._keys.values())
        if not assigned:
            return
        begun = {key for keys in self._ask("call_stack", keys=list(assigned)).values() for key in keys}
        for future, key in self._keys.items():
            if key in assigned and key not in begun and _answer(_ask(future.cancel), self._watch):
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
        error = None if future.cancelled() else future.exception()
        if isinstance(error, ImportError | AttributeError | TypeError):  # as when it cannot load the call
            self._check_versions()
        if isinstance(error, _distributed().KilledWorker):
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
            wait([_ask(partial(self._executor.shutdown, wait=False))], _SECONDS_TO_CLOSE)


@contextmanager
def connect(address: str, watch: Watch) -> Iterator[Any]:
    """A Dask client of the scheduler at `address`."""
    watch.begin("Connecting")
    connecting = _ask(partial(_new_client, _distributed(), address))
    try:
        yield _answer(connecting, watch)
    finally:
        connecting.add_done_callback(_disconnect)  # at once, unless it was given up while it still connects


def _new_client(distributed: ModuleType, address: str) -> Any:
    try:
        return distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address} is not a scheduler's address, such as tls://node1:8786") from error
    except OSError as error:
        raise ClusterError(f"cannot reach a scheduler at {address}") from error


def _disconnect(connecting: Future[Any]) -> None:
    if not connecting.exception():
        with suppress(OSError):
            connecting.result().close(timeout=_SECONDS_TO_CLOSE)
