import tracemalloc
from io import BytesIO
from itertools import islice
from pathlib import Path

import numpy as np
import oracle
import pytest
from hypothesis import given
from support import puzzles

import ferz
from ferz import InputError, Puzzle
from ferz.counting.methods import generic


@given(puzzle=puzzles())
def test_lists_agree_with_the_oracle(either_back_end, puzzle):
    assert list(ferz.solutions(puzzle)) == oracle.solutions(puzzle)
    assert [tuple(row) for block in ferz.solution_blocks(puzzle) for row in block] == oracle.solutions(puzzle)


@pytest.mark.parametrize("n", [1, 2, 5, 8, 12, 13])
def test_the_unique_list_has_the_least_of_each_class(n, either_back_end):
    unique = list(ferz.solutions(n, unique=True))
    assert unique == sorted(set(unique))
    assert len(unique) == oracle.UNIQUE[n]
    assert all(oracle.solves(Puzzle(n), list(each)) and oracle.least_of_its_class(each) for each in unique)


@pytest.mark.parametrize("format", ferz.FORMATS)
def test_both_back_ends_write_the_same_bytes(format, request):
    def text_of_lists():
        file = BytesIO()
        full = Puzzle(4, queens=list(enumerate([1, 3, 0, 2])))
        for board in 1, 3, 8, full, Puzzle(9, queens=["c4"], blocked=["a1"]):
            ferz.write_solutions(board, file, format=format)
        return file.getvalue()

    in_python = text_of_lists()
    request.getfixturevalue("nothing_is_tiny")
    assert text_of_lists() == in_python != b""


def test_blocks_are_whole_and_ordered():
    every = np.concatenate(list(ferz.solution_blocks(14)))
    assert every.shape == (oracle.TOTALS[14], 14)
    assert np.array_equal(every, np.unique(every, axis=0))


def test_the_bytes_do_not_depend_on_threads_or_on_how_batches_are_cut(monkeypatch):
    ferz.write_solutions(13, "one", threads=1)
    monkeypatch.setattr(generic, "_SOLUTIONS_LISTED_AT_ONCE", 7)
    monkeypatch.setattr(generic, "_MAX_BYTES_PER_REPLY", 200)
    ferz.write_solutions(13, "five", threads=5)
    assert Path("one").read_bytes() == Path("five").read_bytes()


@pytest.mark.parametrize("parts", [3, 7, 400])
def test_parts_join_into_the_whole(parts):
    assert [each for i in range(parts) for each in ferz.solutions(7, part=(i + 1, parts))] == list(ferz.solutions(7))


def test_big_boards_start_at_once():
    first = list(islice(ferz.solutions(32), 3))
    assert first == sorted(set(first))
    assert first[0] == ferz.solve(32, first=True)


def test_memory_stays_flat():
    ferz.write_solutions(12, "warm")
    tracemalloc.start()
    ferz.write_solutions(15, "list", threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < Path("list").stat().st_size / 3


def test_bad_options_are_refused_before_the_first_solution_is_asked_for():
    with pytest.raises(InputError, match="63 free rows"):
        ferz.solutions(64)
    with pytest.raises(InputError, match="empty board"):
        ferz.solutions(Puzzle(8, blocked=["a1"]), unique=True)
