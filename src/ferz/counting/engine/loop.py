"""The one way to run batches: for a count, a list, an estimate or an audit; here or on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from ferz.cores import thread_count
from ferz.counting.backends import cpu
from ferz.counting.backends.worker import BackEnd, Outcome
from ferz.counting.engine.dask import DaskPool, is_dask_client
from ferz.counting.engine.executors import ExecutorPool
from ferz.counting.engine.tasks import Pool, drive
from ferz.counting.engine.threads import ThreadPool
from ferz.counting.ledger.buffer import RecordBuffer
from ferz.counting.plans.plan import AnyPlan
from ferz.watch import Watch


@dataclass(frozen=True, kw_only=True)
class Work:
    stage: str
    """What the user is told is going on."""
    plan: AnyPlan
    batches: Iterable[int]
    """Those to run, in the order to start them."""
    total: int
    """How many batches the whole work has."""
    done_before: int = 0
    """How many of those an earlier run did, which are not among `batches`."""
    in_order: bool = False
    """Whether the outcomes must come in the order of the batches."""
    share_done: Callable[[], float] = lambda: 0
    """For work that may end before its batches do: how near it is to that end."""
    back_end: BackEnd = cpu.worker_for
    threads: int | None = None
    executor: Any = None
    """Other processes to run on. They use their own processors' back end."""
    ledger: RecordBuffer | None = None
    """It is saved now and then. What goes into it is for the reader of the outcomes to say."""


@contextmanager
def running(work: Work, watch: Watch) -> Iterator[Iterator[Outcome]]:
    """Get ready, and give the outcomes as they come. Leaving abandons the batches in flight."""
    watch.begin("Getting ready")
    with closing(_pool_for(work, watch)) as pool:
        watch.begin(work.stage)
        if work.ledger:
            work.ledger.start_clock()
        yield _outcomes(work, pool, watch)


def _pool_for(work: Work, watch: Watch) -> Pool:
    if work.executor is None:
        worker = watch.wait_for(lambda: work.back_end(work.plan))
        return ThreadPool(worker, thread_count(work.threads))
    if is_dask_client(work.executor):
        return DaskPool(work.plan, work.executor, watch)
    return ExecutorPool(work.plan, work.executor, work.threads)


def _outcomes(work: Work, pool: Pool, watch: Watch) -> Iterator[Outcome]:
    done = work.done_before
    shown = 0.0
    for outcomes in drive(pool, work.batches, work.total - done, in_order=work.in_order):
        for outcome in outcomes:
            yield outcome
            if outcome.finished:
                done += 1
        if work.ledger:
            work.ledger.save_if_due()
        reached = max(done + pool.batches_under_way(), work.share_done() * work.total)
        shown = min(max(shown, reached), work.total)  # progress never goes back
        watch.advance(shown, work.total)
