"""A finished count as a table with a row for each batch, which needs no ferz to be added up."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ferz.counting.ledger.comparison import Comparison, State
from ferz.counting.ledger.file import read, write_merged
from ferz.counting.ledger.record import MICROSECONDS_PER_SECOND
from ferz.counting.origin import Build, is_an_id
from ferz.watch import Watch

_HEADING = "batch", "subtotal", "n", "method", "core_seconds", "finished", "confirmed", "host", *Build._fields
_CONFIRMED = {State.CONFIRMED.value: "again", State.CONFIRMED_ELSEWHERE.value: "elsewhere"}


def batch_rows(comparison: Comparison, watch: Watch) -> Iterator[Sequence[object]]:
    """The heading, and then the batches in order. The ledgers' own order makes no difference."""
    yield _HEADING
    plan = comparison.header.plan
    build_of = cache(Build.loads)
    with TemporaryDirectory(prefix="ferz-") as folder:
        merged = Path(folder, "ledger")
        write_merged(merged, comparison.header, comparison.headers, left_out=(), watch=watch)
        with read(merged, watch) as ledger:
            for columns in ledger.columns("batch", "result", "busy_us", "finished_us", "host", "build"):
                watch.tick()
                for batch, result, busy_us, finished_us, host, build in zip(*columns, strict=True):
                    finished = datetime.fromtimestamp(finished_us // MICROSECONDS_PER_SECOND, UTC).isoformat()
                    confirmed = _CONFIRMED.get(comparison.states[batch], "no")
                    machine = host if is_an_id(host) else ""  # ferz 1.0.0 recorded its name
                    run = busy_us / MICROSECONDS_PER_SECOND, finished, confirmed, machine, *build_of(build)
                    yield batch, result, plan.job.puzzle.n, plan.name, *run
