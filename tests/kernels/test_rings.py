import random
from collections import Counter

import oracle
import pytest

from ferz import Puzzle, WrongResultError
from ferz.counting.methods.colours.workers import PlainTileWorker
from ferz.counting.methods.rings.plan import RingsPlan, rings_of
from ferz.counting.methods.rings.worker import RingsWorker
from ferz.counting.plan import Job
from ferz.kernels import RingsCounter
from ferz.kernels.colours import memory


def plan_of(n):
    return RingsPlan(Job("count", Puzzle(n)))


def results(worker):
    return list(worker.count_units(worker.plan.units[:]))


@pytest.mark.parametrize("n", range(2, 19, 2))
def test_published_counts(n):
    assert sum(results(RingsWorker(plan_of(n)))) == oracle.TOTALS[n]


@pytest.mark.parametrize("n", range(4, 13, 2))
def test_each_unit_agrees_with_the_plain_search(n):
    assert results(RingsWorker(plan_of(n))) == results(PlainTileWorker(plan_of(n)))


@pytest.mark.parametrize("table_size", [10**9, 10_000])
def test_each_sampled_cell_has_the_solutions_that_belong_to_it(table_size, monkeypatch):
    monkeypatch.setattr(RingsCounter, "table_size", table_size)
    due = Counter()
    for columns in oracle.solutions(Puzzle(10)):
        on_black = [(row, col) for row, col in enumerate(columns) if (row + col) % 2 == 0]
        due[tuple(sum(1 << q[axis] for q in on_black if q[0] % 2 == odd) for odd in (0, 1) for axis in (0, 1))] += 1
    worker, found = RingsWorker(plan_of(10)), {}
    for unit in worker.plan.units[:]:
        found |= worker.count_with_samples(unit, 1000, random.Random(1)).in_cells
    assert found == {cell: due[cell] for cell in found}
    assert sum(found.values()) > 10


@pytest.mark.parametrize("n", [12, 14])
def test_rings_whose_table_does_not_fit_in_memory_are_cut_up(n, monkeypatch):
    due = results(RingsWorker(plan_of(n)))
    monkeypatch.setattr(memory, "_MIN_TABLE_SIZE", 0)
    worker = RingsWorker(plan_of(n))
    worker.counter.limit_memory(600_000)
    assert not all(worker.counter.has_room_for(*rings_of(unit)) for unit in worker.plan.units[:])
    assert results(worker) == due


def test_the_least_memory_holds_rings_of_single_necklaces():
    plan, counter = plan_of(30), RingsCounter(30)
    counter.limit_memory(1)
    for start in plan.stratum_starts():
        assert counter.has_room_for(*rings_of(plan.piece_of(plan.unit(start + 1), random.Random(1))))


def test_a_sum_that_overflows_is_a_fault(monkeypatch):
    def fill_with_the_largest_counts(counter, *arguments, **options):
        ways = counter._workspace().table.ways.items
        ways[:10_000] = memoryview((2**27).to_bytes(4, "little") * 10_000).cast("i")

    monkeypatch.setattr(RingsCounter, "fill", fill_with_the_largest_counts)
    with pytest.raises(WrongResultError, match="more than 62 bits"):
        results(RingsWorker(plan_of(8)))


def test_a_stopped_worker_gives_no_count():
    worker = RingsWorker(plan_of(8))
    worker.stop()
    assert set(results(worker)) == {None}
