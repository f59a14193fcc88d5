"""What every plan must do, and what holds of any plan that is added."""

import pickle
import shutil
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import oracle
import pytest
from hypothesis import given, settings
from support import Notes, Stop, linux_only, output_of, puzzles, stop_after

import ferz
from ferz import Puzzle
from ferz.counting import backends
from ferz.counting.methods import registry
from ferz.counting.methods.backtrack import BacktrackPlan
from ferz.counting.methods.generic import PlainWorker
from ferz.counting.methods.halves import HalvesPlan
from ferz.counting.methods.rings.plan import RingsPlan
from ferz.counting.methods.symmetric import SymmetricCountPlan, count_job
from ferz.counting.plan import Job, Part, batches_of, part_holding
from ferz.counting.runner import scattered

TOY = '''
"""A unit is a pick for the last free row."""

from functools import cached_property

from ferz.counting.plan import Plan


class ToyPlan(Plan[int]):
    name = "toy"
    version = 1

    @cached_property
    def units(self):
        return list(range(len(self.job.remainder)))

    def regions(self, unit):
        *others, last = self.job.remainder.open_picks
        yield [*others, last & (1 << unit)]
'''


PLANS_OF_ANY_BOARD = [
    plan for plan in registry.PLANS if "count" in plan.kinds and plan.name not in ("rings", "triangles")
]


def subtotals(worker, plan):
    return [worker.count(batch) for batch in range(plan.batches)]


@pytest.mark.parametrize("kind", PLANS_OF_ANY_BOARD)
@settings(max_examples=60)
@given(puzzles())
def test_each_batch_of_a_puzzle_is_what_its_plan_defines(kind, puzzle):
    plan = kind(Job("count", puzzle))
    by_definition = subtotals(PlainWorker(plan), plan)
    assert sum(by_definition) == len(oracle.solutions(puzzle))
    assert subtotals(backends.cpu(plan), plan) == subtotals(backends.back_end_for(plan)(plan), plan) == by_definition


@pytest.mark.parametrize(
    ("kind", "n"),
    [*product(PLANS_OF_ANY_BOARD, range(1, 12)), *product([RingsPlan], range(2, 11, 2))],
)
def test_each_batch_of_an_empty_board_is_what_its_plan_defines(kind, n):
    plan = kind(Job("count", Puzzle(n)))
    assert subtotals(backends.cpu(plan), plan) == subtotals(PlainWorker(plan), plan)


@pytest.mark.parametrize("turn", ["half-turn", "quarter-turn"])
@pytest.mark.parametrize("n", [1, 2, 4, 5, 8, 12, 13, 14])
def test_each_batch_of_a_symmetric_count_is_what_its_plan_defines(n, turn):
    plan = SymmetricCountPlan(count_job(Puzzle(n, blocked=["a2"] if n == 14 else []), turn))
    some = range(0, plan.batches, 1 + plan.batches // 8)
    assert list(map(backends.cpu(plan).count, some)) == list(map(PlainWorker(plan).count, some))


def test_the_plain_back_end_takes_a_board_wider_than_a_word():
    whole = ferz.solve(150, random=True, seed=1)
    puzzle = Puzzle(150, queens=[queen for queen in enumerate(whole) if queen[0] % 8])
    plan = BacktrackPlan(Job("count", puzzle))
    assert sum(subtotals(PlainWorker(plan), plan)) == ferz.count(puzzle) > 1


def test_a_plan_is_a_value():
    job = Job("count", Puzzle(9))
    plan = HalvesPlan(job)
    assert {plan, HalvesPlan(Job("count", Puzzle(9))), pickle.loads(pickle.dumps(plan))} == {plan}
    assert plan not in (BacktrackPlan(job), HalvesPlan(Job("count", Puzzle(10))), plan.recut(3))
    with pytest.raises(AttributeError):
        plan.job = job


@pytest.mark.parametrize("n", [14, 19, 22])
def test_batches_are_many_and_cover_each_unit_once(n):
    plan = HalvesPlan(Job("count", Puzzle(n)))
    units = [unit for batch in range(plan.batches) for unit in plan.units_in(batch)]
    assert len(set(units)) == len(units) == len(plan.units)
    assert plan.batches >= min(1000, len(units))


@pytest.mark.parametrize("kind", ["count", "list"])
@pytest.mark.parametrize(("batches", "parts"), [(0, 3), (1, 1), (10, 3), (5, 12), (1024, 1000)])
def test_parts_cover_each_batch_once(kind, batches, parts):
    shares = [batches_of(kind, batches, Part(i + 1, parts)) for i in range(parts)]
    covered = [batch for run_length, share in enumerate(shares, 1) for batch in scattered(share, run_length)]
    assert sorted(covered) == list(range(batches))
    for number, share in enumerate(shares, 1):
        assert all(part_holding(kind, batches, parts, batch) == number for batch in share)


def test_a_new_plan_is_one_module_and_a_line_in_the_registry():
    package = Path(shutil.copytree(Path(ferz.__file__).parent, "copy/ferz"))
    (package / "counting" / "methods" / "toy.py").write_text(TOY)
    listed = package / "counting" / "methods" / "registry.py"
    source = listed.read_text().replace("from ferz.counting.methods import ", "from ferz.counting.methods import toy, ")
    listed.write_text(source.replace("    halves.HalvesPlan,\n", "    halves.HalvesPlan,\n    toy.ToyPlan,\n"))

    def program(line):
        return output_of(*line.split(), env={"PYTHONPATH": str(package.parent.resolve())})

    assert program("count 8 --method toy --unique") == "12\n"
    assert program("count 8 --method toy --queen b4 --queen d5") == "2\n"
    for part in 1, 2:
        due = sum(columns[-1] % 2 == part - 1 for columns in oracle.solutions(Puzzle(9)))
        assert program(f"count 9 --method toy --part {part}/2 --checkpoint {part}") == f"{due}\n"
    assert program("merge 1 2 -o whole") == program("count 9 --checkpoint whole") == "352\n"
    assert "count of N = 9 by toy" in program("status whole")
    assert "9 batches match, with 4 recomputed" in program("verify whole")
    with pytest.raises(ferz.LedgerError, match="'toy', version 1, which is newer"):
        ferz.status("whole")


@dataclass(frozen=True)
class LaterHalves(HalvesPlan):
    version = 2

    def default_batch_count(self):
        return 7


@dataclass(frozen=True)
class LaterBacktrack(BacktrackPlan):
    version = 2

    @property
    def units(self):
        return [(pick,) for pick in range(self.job.puzzle.n)]


@pytest.fixture
def upgrade(monkeypatch):
    return lambda: monkeypatch.setattr(registry, "PLANS", [*registry.PLANS, LaterHalves, LaterBacktrack])


@pytest.mark.parametrize(("method", "batches_of_a_new_one"), [("auto", 52), ("halves", 7)])
def test_a_count_goes_on_with_the_version_that_it_began_with(method, batches_of_a_new_one, upgrade):
    with pytest.raises(Stop):
        ferz.count(13, method="halves", checkpoint="old", threads=1, progress=stop_after(0.2))
    upgrade()
    for name, batches in ("old", 472), ("new", batches_of_a_new_one):
        assert ferz.count(13, method=method, checkpoint=name) == oracle.TOTALS[13]
        assert ferz.status(name).batches == batches


def test_a_list_goes_on_with_the_version_that_it_began_with(upgrade):
    with pytest.raises(Stop):
        ferz.write_solutions(12, "old.txt", checkpoint="old", threads=1, progress=stop_after(0.2))
    upgrade()
    for name in "old", "new":
        assert ferz.write_solutions(12, f"{name}.txt", checkpoint=name) == oracle.TOTALS[12]
    assert ferz.status("old").batches > ferz.status("new").batches == 12
    assert Path("old.txt").read_bytes() == Path("new.txt").read_bytes()


@linux_only
def test_an_automatic_checkpoint_is_found_after_an_upgrade(upgrade, every_count_is_long):
    with pytest.raises(Stop):
        ferz.count(15, method="halves", threads=1, progress=stop_after(0.2))
    upgrade()
    watcher = Notes()
    assert ferz.count(15, method="halves", progress=watcher) == oracle.TOTALS[15]
    assert "Going on from" in "".join(watcher.notes)
    assert len(list(Path("state/ferz").glob("*.ledger"))) == 1
