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
from ferz.lesson.page.build import lesson_page
from ferz.watch import Watch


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


def page_within(watch, story):
    return lesson_page(story, seed=None, every_solution=False, steps=0, name=None, watch=watch)


def lesson_of(puzzle, **options):
    ferz.explain(puzzle, "walk.html", **options)
    page = Path("walk.html").read_text("utf-8")
    return json.loads(re.search(r'<script id="lesson" type="application/json">(.*?)</script>', page)[1])


def unpacked(run):
    trace = json.loads(zlib.decompress(base64.b64decode(run["trace"])))
    every_sentence = trace["fields"]["sentence"]
    unused = iter(every_sentence)
    return trace | {"sentences": [next(unused) if at < 0 else every_sentence[at] for at in trace["order"]]}


def test_an_empty_board_offers_every_strategy_and_size_in_the_narrators_words():
    lesson = lesson_of(3, strategy="min-conflicts", seed=7)
    assert (lesson["number"], lesson["strategy"], lesson["seed"]) == (3, "min-conflicts", 7)
    assert [puzzle["n"] for puzzle in lesson["puzzles"]] == [3, 4, 5, 6, 7, 8, 9, 10]
    for puzzle in lesson["puzzles"]:
        assert list(puzzle["runs"]) == list(ferz.STRATEGIES)
        for strategy, run in puzzle["runs"].items():
            story = ferz.narrate(puzzle["n"], strategy=strategy, seed=7 if strategy == "min-conflicts" else None)
            trace = unpacked(run)
            assert [*trace["sentences"], trace["ending"]] == [line.strip() for line in story.narration()]
            assert not trace["isCut"]
    assert Path("walk.html").stat().st_size < 200_000


def test_whole_searches_are_whole_up_to_8_and_say_so_where_they_are_cut():
    for puzzle in lesson_of(8, all=True)["puzzles"]:
        for strategy in "backtrack", "forward", "fewest":
            trace = unpacked(puzzle["runs"][strategy])
            assert trace["isCut"] == (puzzle["n"] > 8)
            assert trace["ending"].startswith("Cut" if trace["isCut"] else f"Found {oracle.TOTALS[puzzle['n']]} ")
    assert Path("walk.html").stat().st_size < 600_000


def test_the_limit_on_steps_holds_for_every_trace():
    traces = [unpacked(run) for puzzle in lesson_of(8, steps=3)["puzzles"] for run in puzzle["runs"].values()]
    assert {len(trace["order"]) for trace in traces} == {4}


def test_a_puzzle_comes_alone():
    [held] = lesson_of(Puzzle(8, queens=["b4", "d5"]))["puzzles"]
    assert held["given"] == [[3, 3], [4, 1]]


def test_a_level_holds_only_the_steps_that_are_sure():
    [held] = lesson_of(Puzzle(7, rules="torus", queens=["a1"]))["puzzles"]
    assert not held["level"]["isChainWhole"]
    assert "guess" not in {step["kind"] for step in held["level"]["chain"]}


def test_a_pack_that_is_too_large_is_refused_at_once():
    with pytest.raises(ferz.InputError, match="a page holds 1,562 puzzles"):
        ferz.write_puzzles(8, "pack.html", rules="regions", count=2000)


def test_the_timeout_stops_a_trace_part_way(clock):
    story = ferz.narrate(4)
    watch = Watch(timeout=1)
    clock.seconds += 2
    with pytest.raises(ferz.GaveUpError, match="after 1 s"):
        page_within(watch, story)
    assert story.last.number == 1


def test_a_page_that_is_out_of_time_leaves_no_file():
    with pytest.raises(ferz.GaveUpError):
        ferz.explain(8, "walk.html", all=True, timeout=1e-9)
    assert not Path("walk.html").exists()
