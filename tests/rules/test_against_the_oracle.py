"""Every answer under other rules is the naive oracle's."""

import json
import random
from itertools import product

import pytest
from rules_oracle import KINDS, LEVEL, Board, of_level, random_board
from support import DATA, Stop, needs_data, output_of, stop_after

import ferz
from ferz import Puzzle
from ferz.board import published, rules
from ferz.solving import walks

# OEIS A007705, A051223 and A099152
TOTALS = {
    "torus": {1: 1, 4: 0, 5: 10, 7: 28, 9: 0, 11: 88, 13: 4524},
    "superqueens": {1: 1, 9: 0, 10: 4, 11: 44, 12: 156, 13: 1876},
    "semiqueens": {1: 1, 2: 1, 3: 3, 7: 405, 8: 2113, 10: 82297, 13: 40071743},
}


def check_everything(board, rng):
    puzzle, due = board.puzzle, board.solutions()
    assert ferz.count(puzzle) == ferz.count(puzzle, method="backtrack") == len(due)
    assert list(ferz.solutions(puzzle)) == due
    assert ferz.count(puzzle, limit=3) == min(3, len(due))
    assert [each.count for each in ferz.count_each([puzzle], threads=1)] == [len(due)]
    assert ferz.solve(puzzle, first=True) == (due[0] if due else None)
    for options in {}, {"method": "sat"}, {"method": "backtrack"}, {"random": True, "seed": 1}:
        assert ferz.solve(puzzle, **options) in (due or [None])
    for columns in [*due[:2], rng.sample(range(board.n), board.n), rng.choices(range(board.n), k=board.n)]:
        verdict = ferz.check(ferz.Solution(columns), puzzle=puzzle)
        assert bool(verdict) == board.solves(columns)
        assert verdict.attacking_pairs == board.attacking_pairs(list(enumerate(columns)))
    return len(due)


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 1000), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize("kind", KINDS)
def test_count_list_solve_and_check(kind, seeds, monkeypatch):
    counts = set()
    for seed in seeds:
        monkeypatch.setattr(walks, "_MAX_TINY_FREE_ROWS", 10 if seed % 3 == 0 else -1)  # in Python, and compiled
        counts.add(min(2, check_everything(random_board(kind, seed), random.Random(seed))))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("kind", TOTALS)
def test_empty_boards_without_the_check_by_published_counts(kind, monkeypatch):
    monkeypatch.setattr(published, "_TOTALS_BY_RULES", {"classic": published.TOTALS, "semiqueens": {8: 2113}})
    assert {n: ferz.count(Puzzle(n, rules=kind)) for n in TOTALS[kind]} == TOTALS[kind]


def test_a_total_that_is_not_the_published_one_is_no_answer(monkeypatch):
    monkeypatch.setitem(published._TOTALS_BY_RULES["torus"], 7, 29)
    with pytest.raises(ferz.WrongResultError, match="the published count is 29"):
        ferz.count(Puzzle(7, rules="torus"))


@pytest.mark.parametrize("seed", range(60))
def test_triangles_on_puzzles(seed):
    board = random_board("semiqueens", seed)
    if board.n > 1:
        assert ferz.count(board.puzzle, method="triangles") == len(board.solutions())


def test_each_batch_of_triangles_is_what_its_definition_says():
    ferz.count(Puzzle(6, rules="semiqueens", blocked=["a1", "c4"]), method="triangles", checkpoint="ledger")
    verification = ferz.verify("ledger", sample=1000)
    assert verification and verification.recomputed == verification.recorded > 5


def test_triangles_grows_its_tables_and_refuses_to_outgrow_its_memory(monkeypatch):
    monkeypatch.setattr("ferz.kernels.triangles._FIRST_STATES", 512)
    assert ferz.count(Puzzle(13, rules="semiqueens")) == TOTALS["semiqueens"][13]
    monkeypatch.setattr("ferz.counting.engine.pools.memory_per_thread", lambda threads: 100_000)
    with pytest.raises(MemoryError):
        ferz.count(Puzzle(13, rules="semiqueens"))


def moves_that_keep(board):
    n = board.n
    squares = list(product(range(n), repeat=2))
    for swaps, flips_rows, flips_columns in product([False, True], repeat=3):
        turned = {(row, col): (col, row) if swaps else (row, col) for row, col in squares}
        to = {
            at: (n - 1 - row if flips_rows else row, n - 1 - col if flips_columns else col)
            for at, (row, col) in turned.items()
        }
        if all(board.attack(one, other) == board.attack(to[one], to[other]) for one in squares for other in squares):
            yield to


STRIPES = [range(6)] * 6
PINWHEEL = ["AAABB", "AAABB", "DDEBB", "DDCCC", "DDCCC"]
EMPTY_BOARDS = [
    *(Board("torus", n) for n in (1, 5, 7)),
    *(Board("semiqueens", n) for n in (1, 2, 3, 4, 5, 6)),
    Board("superqueens", 10),
    *map(of_level, (LEVEL, STRIPES, PINWHEEL)),
]


@pytest.mark.parametrize("board", EMPTY_BOARDS, ids=lambda board: f"{board.kind} {board.n}")
def test_unique_goes_by_the_symmetries_that_the_rules_keep(board):
    moves = list(moves_that_keep(board))

    def least(columns):
        return min(tuple(col for _, col in sorted(map(to.get, enumerate(columns)))) for to in moves)

    due = sorted(set(map(least, board.solutions())))
    assert due
    assert list(ferz.solutions(board.puzzle, unique=True)) == due
    assert ferz.count(board.puzzle, unique=True) == ferz.count(board.puzzle, unique=True, limit=1000) == len(due)
    assert ferz.check_all(due, puzzle=board.puzzle, unique=True, complete=True)
    if len(due) > 1:
        assert not ferz.check_all(due[1:], puzzle=board.puzzle, unique=True, complete=True)


@pytest.mark.parametrize(
    ("puzzle", "total"),
    [
        (Puzzle(13, rules="torus"), 4524),
        (Puzzle(12, rules="superqueens"), 156),
        (Puzzle(11, rules="semiqueens"), 596483),
        (Puzzle(8, regions=[range(8)] * 8), 5242),  # OEIS A002464
    ],
    ids=KINDS,
)
def test_checkpoints_parts_and_executors(puzzle, total):
    from concurrent.futures import ThreadPoolExecutor

    with pytest.raises(Stop):
        ferz.count(puzzle, part=(1, 2), checkpoint="1", threads=1, progress=stop_after(0.3))
    with pytest.raises(ferz.LedgerError, match="another job"):
        ferz.count(puzzle.n, part=(1, 2), checkpoint="1")
    assert f"--rules {puzzle.rules}" in str(ferz.merge(["1"]))
    ferz.count(puzzle, part=(1, 2), checkpoint="1")
    with ThreadPoolExecutor(2) as executor:
        ferz.count(puzzle, part=(2, 2), checkpoint="2", executor=executor)
    merged = ferz.merge(["1", "2"], into="whole")
    assert (merged.total, merged.puzzle, ferz.status("whole").puzzle) == (total, puzzle, puzzle)


@pytest.mark.parametrize(("kind", "n"), [("torus", 97), ("semiqueens", 100), ("superqueens", 40), ("superqueens", 70)])
def test_a_large_board_is_solved(kind, n):
    assert Board(kind, n).solves(ferz.solve(Puzzle(n, rules=kind)))


def test_a_torus_that_a_theorem_rules_out_needs_no_search():
    assert "multiple of 3" in ferz.why_not(Puzzle(99, rules="torus"))
    assert ferz.count(Puzzle(60, rules="torus")) == 0


def test_blame_keeps_the_rules():
    blamed = ferz.blame(Puzzle(7, rules="torus", queens=["b7", "a1"], blocked=["c3"]))
    assert blamed.clues == Puzzle(7, rules="torus", queens=["b7", "a1"])


def test_new_rules_are_a_few_lines_of_data(monkeypatch):
    kings = rules.Rules("kings", "with no two touching", leaps=((1, -1), (1, 1)), leap_name="corner")
    monkeypatch.setitem(rules._BY_NAME, "kings", kings)
    monkeypatch.setattr(rules, "RULES", (*rules.RULES, "kings"))
    puzzle = Puzzle(9, rules="kings")
    assert ferz.count(puzzle) == 47622  # OEIS A002464
    assert ferz.check(ferz.solve(puzzle, method="sat")) and not ferz.check(range(9), puzzle=puzzle)


@needs_data
def test_the_community_levels():
    path = DATA / "regions" / "community.jsonl"
    due = [json.loads(line) for line in path.read_text().splitlines()]
    assert output_of("count", "--each", path).splitlines() == [f"{each['id']}: {each['solutions']}" for each in due]
    for each in due:
        assert ferz.parse("\n".join(each["regions"])) == Puzzle(len(each["regions"]), regions=each["regions"])


@needs_data
def test_the_published_counts_that_ferz_carries():
    sequences = json.loads((DATA / "sequences.json").read_text())
    for kind in TOTALS:
        assert all(sequences[kind]["values"][str(n)] == total for n, total in published._TOTALS_BY_RULES[kind].items())
