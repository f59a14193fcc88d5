"""Work ends when nobody wants it any more: at a closed pipe or a deadline. A forked child does not wait for it."""

import multiprocessing
import sys
import threading
from itertools import islice
from pathlib import Path

import psutil
import pytest
from support import linux_only, planted_board, start, wait_until

import ferz
from ferz import GaveUpError, Puzzle
from ferz.board.remainder import Remainder
from ferz.solving import sat
from ferz.watch import Watch, check_is_wanted


def after_one_line(*arguments):
    """The exit code, once the reader has left as `head -1` does."""
    with start(*arguments) as process:
        try:
            process.stdout.readline()
            process.stdout.close()
            code = process.wait(100)
        finally:
            process.kill()
        said = process.stderr.read()
    assert "ferz:" not in said and "Error" not in said
    return code


@pytest.mark.parametrize("line", ["list 20", "count 16..27 --timeout 1e9", "explain 40", "generate 12 --count 99999"])
def test_a_closed_pipe_ends_a_command_quietly(line):
    assert after_one_line(*line.split()) == 0


def test_a_range_still_finishes_its_file():
    assert after_one_line("count", "15..17", "-o", "counts.csv") == 0
    assert "95815104" in Path("counts.csv").read_text()


def test_a_verdict_that_was_cut_short_is_not_a_pass():
    Path("right").write_text("2 4 1 3\n" * 50_000)
    Path("wrong").write_text("1 2 3 4\n" * 50_000)
    assert after_one_line("check", "--each", "right", "--size", 4) == 3
    assert after_one_line("check", "--each", "wrong", "--size", 4) == 1
    assert after_one_line("selftest") == 3


def read_to_the_end(iterator):
    try:
        list(iterator)
    except GaveUpError as error:
        sys.exit(7 if "forked" in str(error) else 1)


def exit_code_of_a_child_reading(iterator):
    child = multiprocessing.get_context("fork").Process(target=read_to_the_end, args=(iterator,))
    child.start()
    child.join(60)
    child.kill()
    return child.exitcode


@linux_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    ("make", "length"), [(lambda: ferz.solutions(12), 14200), (lambda: ferz.solve_each([8] * 600, threads=2), 600)]
)
def test_a_forked_child_cannot_go_on_with_an_iterator_but_its_parent_can(make, length):
    iterator = make()
    next(iterator)
    assert exit_code_of_a_child_reading(iterator) == 7
    assert 1 + len(list(iterator)) == length


@linux_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_may_begin_one():
    assert exit_code_of_a_child_reading(ferz.solutions(12)) == 0


@pytest.mark.parametrize("function", [ferz.solutions, ferz.solution_blocks])
def test_the_next_solution_can_have_a_deadline(function):
    with pytest.raises(GaveUpError, match=r"gave up after 0\.2 s"):
        next(function(44, timeout=0.2))


def test_work_that_was_given_up_is_told_so():
    has_ended = threading.Event()

    def endless():
        try:
            while True:
                check_is_wanted()
        finally:
            has_ended.set()

    with pytest.raises(GaveUpError):
        Watch(timeout=0.01).run_in_thread(endless)
    assert has_ended.wait(60)


def test_an_estimate_that_gives_up_does_not_finish_getting_ready(monkeypatch):
    guides = []
    monkeypatch.setattr("ferz.counting.estimating.monte_carlo.build_guide", lambda *arguments: guides.append(1))
    monkeypatch.setattr("ferz.watch.TICK_SECONDS", 0.001)
    before = set(threading.enumerate())
    with pytest.raises(GaveUpError):
        ferz.estimate(1000, timeout=1e-9)
    wait_until(lambda: before.issuperset(threading.enumerate()))
    assert guides == []


class Solvers(ferz.Watcher):
    """Stops the work once it has a process."""

    def __init__(self):
        self.before = set(psutil.Process().children())

    def running(self):
        return set(psutil.Process().children()) - self.before

    def show(self, progress):
        if self.running():
            raise GaveUpError("stopped")


def test_a_long_sat_search_runs_in_a_process_that_a_stop_ends():
    solvers = Solvers()
    with pytest.raises(GaveUpError, match="stopped") as still_held:
        ferz.solve(300, method="sat", progress=solvers)
    assert still_held.traceback and not solvers.running()


def test_a_stop_between_two_slices_ends_it_too(monkeypatch):
    monkeypatch.setattr(Watch, "run_in_thread", lambda watch, work: work())  # which leaves only the ticks between
    monkeypatch.setattr(sat, "_MAX_SQUARES_TO_TRY_HERE", 0)
    solvers = Solvers()
    with pytest.raises(GaveUpError, match="stopped") as still_held:
        ferz.solve(planted_board(200, 7), method="sat", progress=solvers)
    assert still_held.traceback and not solvers.running()


@pytest.mark.parametrize("n", [40, 60, 80])
def test_sat_fills_an_empty_board_in_a_few_slices(n):
    assert len(list(islice(sat.sat_search(Remainder(Puzzle(n)), Watch()), 5))) < 5


def test_a_sat_solver_that_dies_proves_nothing():
    class Killer(Solvers):
        def show(self, progress):
            for solver in self.running():
                solver.kill()

    with pytest.raises(GaveUpError, match="process died"):
        ferz.solve(300, method="sat", progress=Killer())


@pytest.mark.parametrize("puzzle", [planted_board(40, 6), Puzzle(6, queens=["a1"]), Puzzle(3)])
def test_sat_gives_the_same_answer_wherever_it_runs(puzzle, monkeypatch):
    usual = ferz.solve(puzzle, method="sat")
    assert (usual is None) == (puzzle.n < 10)
    monkeypatch.setattr(sat, "_MAX_SQUARES_TO_TRY_HERE", 0)
    monkeypatch.setattr(sys, "path", [*sys.path, Path("lib")])
    assert ferz.solve(puzzle, method="sat") == usual
    monkeypatch.setattr(sat, "can_start_python", lambda: False)
    assert ferz.solve(puzzle, method="sat") == usual
