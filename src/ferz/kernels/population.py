"""Sequential Monte Carlo: a search, a row at a time, that keeps only a random few of each row's boards.

One random walk down the search, as in Knuth's estimate, nearly always ends in a dead end on a large board. So many
boards go down together. Each has a *weight*: how many boards of the full search it stands for. A *child* is a board
with a queen in the next row too. One that is kept with chance p has its parent's weight divided by p. Whatever the
chances are, the expected weight of the solutions that are reached is then the number of all the solutions.

The chances only decide the precision. They go by a board's *score*: its weight times its promise, which `guide` gives.

A board is a mask of the taken lines in each direction. A mask is several words long.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Floats, StopFlag, Words, Words2D, Words3D
from ferz.kernels.attacks import falling_diagonal, rising_diagonal
from ferz.kernels.bits import bit, without_lowest
from ferz.kernels.guide import Guide
from ferz.kernels.registry import entry, inlined, kernel
from ferz.kernels.vectors import is_raised, lowest_bit, popcount, unsigned

_DIRECTIONS = 3
_COLUMN, _RISING, _FALLING = range(_DIRECTIONS)
_LINES_PER_WORD = 63  # the sign stays clear, so that a shift brings in zeros

# These keep what one row does to a score within a float's range.
_MIN_CHANGE = 1e-100
_MAX_CHANGE = 1e100


class _Generation(NamedTuple):
    boards: Words3D
    weights: Floats
    scores: Floats


class _Steps(NamedTuple):
    """What a run does and finds at each step, which fills one row."""

    widths: Words  # the most boards to keep
    offsets: Floats  # a random fraction, from which the sampling starts
    growth: Floats  # of the total weight


@inlined
def _take(mask: Words, line: int) -> None:
    mask[line // _LINES_PER_WORD] |= bit(line % _LINES_PER_WORD)


@inlined
def _word_from(mask: Words, line: int) -> int:
    """A word of the mask that starts at any line. Its sign means nothing."""
    at, skipped = unsigned(line // _LINES_PER_WORD), line % _LINES_PER_WORD
    word: int = (mask[at] >> skipped) | (mask[at + 1] << (_LINES_PER_WORD - skipped))
    return word


@inlined
def _attacks(board: Words2D, n: int, row: int, word: int) -> tuple[int, int, int]:
    """Which squares, in one word of a row, are attacked along a column, a rising diagonal and a falling one."""
    col = word * _LINES_PER_WORD
    on_rising = _word_from(board[_RISING], rising_diagonal(row, col))
    on_falling = _word_from(board[_FALLING], falling_diagonal(n, row, col))
    return board[_COLUMN, word], on_rising, on_falling


@inlined
def _lowest_column(word: int, squares: int) -> int:
    return unsigned(word * _LINES_PER_WORD + lowest_bit(squares))


@inlined
def _product(table: Floats, word: int, squares: int) -> float:
    product = 1.0
    while squares:
        product *= table[_lowest_column(word, squares)]
        squares = without_lowest(squares)
    return product


@inlined
def _sum(table: Floats, word: int, squares: int) -> float:
    total = 0.0
    while squares:
        total += table[_lowest_column(word, squares)]
        squares = without_lowest(squares)
    return total


@inlined
def _mark_open_squares(if_chosen: Floats, open_squares: Words) -> None:
    open_squares[:] = 0
    for col in range(len(if_chosen)):
        if if_chosen[col] > 0:
            _take(open_squares, col)


@kernel
def _look_ahead(
    guide: Guide, step: int, open_squares: Words, parents: _Generation, parent_count: int
) -> tuple[int, float]:
    """Bring the scores up to this row. Return the number of children, and the sum of their scores."""
    row, n = guide.rows[step], guide.if_chosen.shape[1]
    children = 0
    total_score = 0.0
    for parent in range(parent_count):
        change = 1.0
        choices = 0.0
        for word in range(len(open_squares)):
            in_column, on_rising, on_falling = _attacks(parents.boards[parent], n, row, word)
            change *= _product(guide.if_column_free[step], word, open_squares[word] & ~in_column)
            change *= _product(guide.if_rising_taken[step], word, open_squares[word] & on_rising)
            change *= _product(guide.if_falling_taken[step], word, open_squares[word] & on_falling)
            safe = open_squares[word] & ~(in_column | on_rising | on_falling)
            choices += _sum(guide.if_chosen[step], word, safe)
            children += popcount(safe)
        parents.scores[parent] *= min(max(change, _MIN_CHANGE), _MAX_CHANGE)
        total_score += parents.scores[parent] * choices
    return children, total_score


@inlined
def _make_child(board: Words2D, child: Words2D, n: int, row: int, col: int) -> None:
    for direction in range(_DIRECTIONS):
        for word in range(board.shape[1]):
            child[direction, word] = board[direction, word]
    _take(child[_COLUMN], col)
    _take(child[_RISING], rising_diagonal(row, col))
    _take(child[_FALLING], falling_diagonal(n, row, col))


@kernel
def _sample_children(
    guide: Guide,
    step: int,
    open_squares: Words,
    parents: _Generation,
    parent_count: int,
    children: _Generation,
    scale: float,
    all_fit: bool,
    offset: float,
) -> int:
    """Keep each child with a chance of `scale` times its score, unless all fit. Return how many are kept.

    The chances are added to `offset`, and a child is kept whenever that passes 1. So the number kept is their sum.
    """
    row, n = guide.rows[step], guide.if_chosen.shape[1]
    kept = 0
    for parent in range(parent_count):
        board = parents.boards[parent]
        parent_score = scale * parents.scores[parent]
        for word in range(len(open_squares)):
            in_column, on_rising, on_falling = _attacks(board, n, row, word)
            safe = open_squares[word] & ~(in_column | on_rising | on_falling)
            while safe:
                col = _lowest_column(word, safe)
                safe = without_lowest(safe)
                score = parent_score * guide.if_chosen[step, col]
                probability = 1.0 if all_fit else min(score, 1.0)
                offset += probability
                if offset >= 1:
                    offset -= 1
                    _make_child(board, children.boards[kept], n, row, col)
                    children.weights[kept] = parents.weights[parent] / probability
                    children.scores[kept] = score / probability
                    kept += 1
    return kept


@inlined
def _normalise(weights: Floats) -> float:
    """Make the weights add up to 1, as a count may be past a float's range. Return what they added up to."""
    total = 0.0
    for weight in weights:
        total += weight
    for at in range(len(weights)):
        weights[at] /= total
    return total


@entry
def _run(
    guide: Guide, steps: _Steps, parents: _Generation, children: _Generation, open_squares: Words, stop: Bytes
) -> tuple[int, bool]:
    """Fill each row in turn, from the empty board. Return the solutions reached, and whether every child was kept."""
    parents.weights[0] = 1.0
    parents.scores[0] = 1.0
    parent_count = 1
    kept_all = True
    for step in range(len(guide.rows)):
        if is_raised(stop):
            return 0, False
        _mark_open_squares(guide.if_chosen[step], open_squares)
        candidates, total_score = _look_ahead(guide, step, open_squares, parents, parent_count)
        if candidates == 0:
            return 0, kept_all
        all_fit = candidates <= steps.widths[step]
        kept_all &= all_fit
        scale = steps.widths[step] / total_score
        parent_count = _sample_children(
            guide, step, open_squares, parents, parent_count, children, scale, all_fit, steps.offsets[step]
        )
        steps.growth[step] = _normalise(children.weights[:parent_count])
        parents, children = children, parents
    return parent_count, kept_all


class PopulationRun(NamedTuple):
    solutions: int
    """How many solutions the run reached."""
    log10: float
    """The logarithm of the run's estimate of the count, or minus infinity if it reached no solution."""
    kept_all: bool
    """Whether no board was dropped. The run was then a full search, and `solutions` is the count."""


def run_population(guide: Guide, widths: Sequence[int], rng: Random, stop: StopFlag) -> PopulationRun:
    """Make one estimate, keeping at most `widths[i]` boards in the guide's i-th row. A stopped run's is worthless."""
    rows, n = guide.if_chosen.shape
    steps = _Steps(Words.of(widths), offsets=Floats(rows), growth=Floats(rows))
    for step in range(rows):
        steps.offsets[step] = rng.random()
    places = max(widths, default=0) + 1  # the chances add up to at most the width, but for rounding
    words_per_row = math.ceil(n / _LINES_PER_WORD)
    words_per_mask = 2 * words_per_row  # a row's diagonals start within its length, so `_word_from` stays inside
    parents, children = (
        _Generation(Words3D(places, _DIRECTIONS, words_per_mask), Floats(places), Floats(places)) for _ in range(2)
    )
    solutions, kept_all = _run(guide, steps, parents, children, Words(words_per_row), stop.byte)
    log10 = math.fsum(map(math.log10, steps.growth)) if solutions else -math.inf
    return PopulationRun(solutions, log10, kept_all)
