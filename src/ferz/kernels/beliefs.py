"""Guessing that is led by belief propagation, for boards with a few open squares in each row.

On such a board a wrong queen shows only a hundred queens later, so the guesses have to be good. Each square tells each
of its four lines how strongly it claims the line's queen, given what others claim on the other three. A few rounds of
that estimate the odds that the square has a queen. The search puts a queen on a likely square, adds those that she
forces, and estimates again. At a dead end it starts afresh, so it can never show that a board has no solution.

The odds use nothing but the four operations of arithmetic, so every machine makes the same guesses.

Squares and lines are numbers here. The rows and columns come first, and need a queen each. A diagonal may stay empty.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from ferz.board.squares import DIRECTIONS, Square, line_numbers
from ferz.kernels.arrays import Floats, Ints, Words
from ferz.kernels.bits import RANDOM_BITS, bit, random_bits
from ferz.kernels.registry import entry, inlined, kernel
from ferz.kernels.vectors import unsigned

_DIRECTIONS = 4
_ROW, _COLUMN, _RISING, _FALLING = range(_DIRECTIONS)
_FILLED = bit(30)  # stands for the count of a line with a queen, so that it is never the tightest

_INITIAL_ROUNDS = 20
_ROUNDS_PER_GUESS = 3
_NOISE = 3.0  # the most that chance adds to a square's odds, as a multiple of them; it makes each start differ
_FIRST_CLAIM = 0.3
_CLAIM_TO_STAY_EMPTY = 1.0  # a diagonal's own

_ROWS_SCANNED_PER_REVISION = 4  # in the time that one square's odds take

# These keep the claims within what a float can add and subtract.
_MIN_OTHER_CLAIMS = 1e-6
_MAX_CLAIM = 1e6

_COUNTERS = 3
_OPEN, _QUEENS, _GENERATOR = range(_COUNTERS)


class _BeliefState(NamedTuple):
    lines_of: Ints  # one in each direction for each square
    starts: Ints  # where each line's squares begin in `members`
    members: Ints
    open_on: Ints  # how many open squares each line has
    squares: Ints  # the open ones, and then the closed ones
    place_of: Ints  # each square's place in `squares`
    queens: Ints  # with room for one in each row
    claims: Floats  # of each square on its lines, laid out as `lines_of` is
    totals: Floats  # of the claims on each line
    odds: Floats  # of each square
    counters: Words  # how many squares are open, how many queens stand, and the generator's state


@inlined
def _random_fraction(state: _BeliefState) -> float:
    return random_bits(state.counters, _GENERATOR) / bit(RANDOM_BITS)


@inlined
def _slot(square: int, direction: int) -> int:
    """An index into `lines_of` and `claims`."""
    return unsigned(_DIRECTIONS * square + direction)


@inlined
def _line(state: _BeliefState, square: int, direction: int) -> int:
    return unsigned(state.lines_of[_slot(square, direction)])


@inlined
def _rows_and_columns(state: _BeliefState) -> int:
    return 2 * len(state.queens)


@inlined
def _is_open(state: _BeliefState, square: int) -> bool:
    is_open: bool = state.place_of[square] < state.counters[_OPEN]
    return is_open


@inlined
def _close(state: _BeliefState, square: int) -> None:
    """Close an open square, by swapping it with the last open one."""
    state.counters[_OPEN] -= 1
    place, last_place = state.place_of[square], state.counters[_OPEN]
    last = state.squares[last_place]
    state.squares[place], state.squares[last_place] = last, square
    state.place_of[last], state.place_of[square] = place, last_place
    for direction in range(_DIRECTIONS):
        state.open_on[_line(state, square, direction)] -= 1


@kernel
def _add_queen(state: _BeliefState, square: int) -> None:
    state.queens[state.counters[_QUEENS]] = square
    state.counters[_QUEENS] += 1
    for direction in range(_DIRECTIONS):
        line = _line(state, square, direction)
        for at in range(state.starts[line], state.starts[line + 1]):
            if _is_open(state, state.members[at]):
                _close(state, state.members[at])
        state.open_on[line] = _FILLED


@kernel
def _tightest_line(state: _BeliefState) -> int:
    """The row or column with no queen that has the fewest open squares."""
    tightest = 0
    fewest = _FILLED
    for line in range(_rows_and_columns(state)):
        if state.open_on[line] < fewest:
            tightest = line
            fewest = state.open_on[line]
    return tightest


@inlined
def _first_open_square(state: _BeliefState, line: int) -> int:
    at = state.starts[line]
    while not _is_open(state, state.members[at]):
        at += 1
    square: int = state.members[at]
    return square


@kernel
def _add_up_claims(state: _BeliefState) -> None:
    state.totals[: _rows_and_columns(state)] = 0.0
    state.totals[_rows_and_columns(state) :] = _CLAIM_TO_STAY_EMPTY
    for square in state.squares[: state.counters[_OPEN]]:
        for direction in range(_DIRECTIONS):
            state.totals[_line(state, square, direction)] += state.claims[_slot(square, direction)]


@inlined
def _other_claims(state: _BeliefState, square: int, direction: int) -> float:
    """All the other claims on one of a square's lines."""
    others: float = state.totals[_line(state, square, direction)] - state.claims[_slot(square, direction)]
    return max(others, _MIN_OTHER_CLAIMS)


@inlined
def _claim(state: _BeliefState, square: int, direction: int, wanted: float) -> None:
    claim = min(wanted, _MAX_CLAIM)
    state.totals[_line(state, square, direction)] += claim - state.claims[_slot(square, direction)]
    state.claims[_slot(square, direction)] = claim


@kernel
def _revise_claims(state: _BeliefState) -> None:
    for square in state.squares[: state.counters[_OPEN]]:
        in_row = _other_claims(state, square, _ROW)
        in_column = _other_claims(state, square, _COLUMN)
        on_rising = _other_claims(state, square, _RISING)
        on_falling = _other_claims(state, square, _FALLING)
        odds = 1.0 / ((in_row * in_column) * (on_rising * on_falling))
        state.odds[square] = odds
        # A claim on a line leaves out the competition on that line.
        _claim(state, square, _ROW, odds * in_row)
        _claim(state, square, _COLUMN, odds * in_column)
        _claim(state, square, _RISING, odds * on_rising)
        _claim(state, square, _FALLING, odds * on_falling)


@inlined
def _estimate_odds(state: _BeliefState, rounds: int) -> int:
    """Revise every open square's odds `rounds` times, and return the work that this took."""
    _add_up_claims(state)
    for _ in range(rounds):
        _revise_claims(state)
    work: int = rounds * state.counters[_OPEN]
    return work


@kernel
def _likely_square(state: _BeliefState) -> int:
    best: int = state.squares[0]
    best_score = 0.0
    for square in state.squares[: state.counters[_OPEN]]:
        score = state.odds[square] * (1.0 + _NOISE * _random_fraction(state))
        if score > best_score:
            best = square
            best_score = score
    return best


@kernel
def _restart(state: _BeliefState) -> int:
    """Take every queen off and reset the claims. Return the work that this took."""
    state.counters[_QUEENS] = 0
    state.counters[_OPEN] = len(state.squares)
    for line in range(len(state.open_on)):
        state.open_on[line] = state.starts[line + 1] - state.starts[line]
    state.claims[:] = _FIRST_CLAIM
    return _estimate_odds(state, _INITIAL_ROUNDS)


@entry
def _search(state: _BeliefState, work: int) -> bool:
    while state.counters[_QUEENS] < len(state.queens):
        if work <= 0:
            return False
        line = _tightest_line(state)
        work -= len(state.queens) // _ROWS_SCANNED_PER_REVISION
        if state.open_on[line] == 0:
            work -= _restart(state)
        elif state.open_on[line] == 1:
            _add_queen(state, _first_open_square(state, line))
        else:
            work -= _estimate_odds(state, _ROUNDS_PER_GUESS)
            _add_queen(state, _likely_square(state))
    return True


class BeliefSearch:
    """A search for a queen in each row and column that `squares` meet. It can be paused.

    There must be as many of those rows as columns, and at least one.
    """

    def __init__(self, squares: Sequence[Square], seed: int = 0) -> None:
        rows, columns = zip(*squares, strict=True)
        members: list[list[int]] = []
        lines_by_direction = []
        for direction in DIRECTIONS:
            numbers = list(line_numbers(direction, rows, columns))
            on_line = defaultdict(list)
            for square, number in enumerate(numbers):
                on_line[number].append(square)
            line_of = {number: line for line, number in enumerate(on_line, start=len(members))}
            lines_by_direction.append([line_of[number] for number in numbers])
            members += on_line.values()

        self._squares = squares
        self._state = _BeliefState(
            lines_of=Ints.of(chain.from_iterable(zip(*lines_by_direction, strict=True))),
            starts=Ints.of(accumulate(map(len, members), initial=0)),
            members=Ints.of(chain.from_iterable(members)),
            open_on=Ints(len(members)),  # all zero, which is a dead end, so the search begins by starting afresh
            squares=Ints.of(range(len(squares))),
            place_of=Ints.of(range(len(squares))),
            queens=Ints(len(set(rows))),
            claims=Floats(_DIRECTIONS * len(squares)),
            totals=Floats(len(members)),
            odds=Floats(len(squares)),
            counters=Words(_COUNTERS),
        )
        self._state.counters[_GENERATOR] = seed

    def advance(self, work: int) -> bool:
        """Search on until about `work` squares have had their odds revised. Return whether the board is solved."""
        return _search(self._state, work)

    def queens(self) -> list[Square]:
        return [self._squares[square] for square in self._state.queens]
