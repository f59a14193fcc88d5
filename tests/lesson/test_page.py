"""What the web page holds, read without a browser."""

import base64
import json
import re
import zlib
from pathlib import Path

import oracle
import pytest

import ferz
from ferz import Puzzle
from ferz.lesson.page.build import as_html
from ferz.solving import solver
from ferz.watch import Watch

BEYOND_BACKTRACKING = Puzzle(40, queens=[(0, 0), (19, 6), (32, 29)])


class Clock:
    """It stands still until a test moves it."""

    seconds = 0

    def monotonic(self):
        return self.seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("ferz.watch.time", clock)
    return clock


def delay_the_solver(monkeypatch, clock, seconds):
    solve = solver.solve

    def late(*arguments):
        clock.seconds += seconds
        return solve(*arguments)

    monkeypatch.setattr(solver, "solve", late)


def page_within(watch, story):
    return as_html(story, seed=None, every_solution=False, steps=0, name=None, watch=watch)


def lesson_of(puzzle, **options):
    ferz.explain(puzzle, "walk.html", **options)
    page = Path("walk.html").read_text("utf-8")
    return json.loads(re.search(r'<script id="lesson" type="application/json">(.*?)</script>', page)[1])


def unpacked(text):
    trace = json.loads(zlib.decompress(base64.b64decode(text)))
    every_sentence = trace["fields"]["sentence"]
    unused = iter(every_sentence)
    return trace | {"sentences": [next(unused) if at < 0 else every_sentence[at] for at in trace["order"]]}


def test_an_empty_board_offers_every_strategy_and_size_in_the_narrators_words():
    lesson = lesson_of(3, strategy="min-conflicts", seed=7)
    assert (lesson["n"], lesson["strategy"], lesson["seed"]) == (3, "min-conflicts", 7)
    assert [puzzle["n"] for puzzle in lesson["puzzles"]] == [3, 4, 5, 6, 7, 8, 9, 10]
    for puzzle in lesson["puzzles"]:
        assert list(puzzle["traces"]) == list(ferz.STRATEGIES)
        for strategy, text in puzzle["traces"].items():
            story = ferz.narrate(puzzle["n"], strategy=strategy, seed=7 if strategy == "min-conflicts" else None)
            trace = unpacked(text)
            assert [*trace["sentences"], trace["ending"]] == [line.strip() for line in story.narration()]
            assert not trace["isCut"]
        assert puzzle["hasEverySolution"]
        assert len(puzzle["solutions"]) == oracle.TOTALS[puzzle["n"]]
    assert Path("walk.html").stat().st_size < 200_000


def test_whole_searches_are_whole_up_to_8_and_say_so_where_they_are_cut():
    for puzzle in lesson_of(8, all=True)["puzzles"]:
        for strategy in "backtrack", "forward", "fewest":
            trace = unpacked(puzzle["traces"][strategy])
            assert trace["isCut"] == (puzzle["n"] > 8)
            assert trace["ending"].startswith("Cut" if trace["isCut"] else f"Found {oracle.TOTALS[puzzle['n']]} ")
    assert Path("walk.html").stat().st_size < 600_000


def test_the_limit_on_steps_holds_for_every_trace():
    traces = [unpacked(text) for puzzle in lesson_of(8, steps=3)["puzzles"] for text in puzzle["traces"].values()]
    assert {len(trace["order"]) for trace in traces} == {4}


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(8, queens=["b4", "d5"]),
        Puzzle(7, blocked=["a1", "d4"]),
        Puzzle(4, queens=["a1"]),
        Puzzle(4, queens=["b4"], blocked=["b4"]),
        Puzzle(4, queens=["b4", "d3", "a2", "c1"]),
    ],
)
def test_a_puzzle_comes_alone_with_all_its_solutions(puzzle):
    [held] = lesson_of(puzzle)["puzzles"]
    assert held["hasEverySolution"]
    assert [tuple(columns) for columns in held["solutions"]] == oracle.solutions(puzzle)


@pytest.mark.parametrize("n", [12, 40])
@pytest.mark.usefixtures("clock")
def test_a_big_board_has_some_solutions_and_does_not_claim_all(n):
    held = lesson_of(n, steps=0)["puzzles"][-1]
    assert not held["hasEverySolution"]
    assert held["solutions"]
    assert all(oracle.solves(Puzzle(n), columns) for columns in held["solutions"])


@pytest.mark.usefixtures("clock")
def test_a_big_puzzle_with_no_solution_is_known_to_have_none():
    [held] = lesson_of(Puzzle(30, blocked=[(row, 29) for row in range(30)]), steps=0)["puzzles"]
    assert (held["solutions"], held["hasEverySolution"]) == ([], True)


def test_the_timeout_stops_a_trace_part_way(clock):
    story = ferz.narrate(4)
    watch = Watch(timeout=1)
    clock.seconds += 2
    with pytest.raises(ferz.GaveUpError, match="after 1 s"):
        page_within(watch, story)
    assert story.last.number == 1


def test_the_timeout_stops_the_search_for_hints(monkeypatch, clock):
    delay_the_solver(monkeypatch, clock, seconds=1.5)
    with pytest.raises(ferz.GaveUpError, match="after 1 s"):
        page_within(Watch(timeout=1), ferz.narrate(BEYOND_BACKTRACKING, steps=0))


@pytest.mark.parametrize(("seconds", "solutions"), [(10, 1), (60, 0)], ids=["compiling", "too hard"])
def test_hints_wait_for_the_solver_but_not_for_ever(monkeypatch, clock, seconds, solutions):
    delay_the_solver(monkeypatch, clock, seconds)
    [held] = lesson_of(BEYOND_BACKTRACKING, steps=0)["puzzles"]
    assert len(held["solutions"]) == solutions
    assert not held["hasEverySolution"]


def test_a_page_that_is_out_of_time_leaves_no_file():
    with pytest.raises(ferz.GaveUpError):
        ferz.explain(8, "walk.html", all=True, timeout=1e-9)
    assert not Path("walk.html").exists()
