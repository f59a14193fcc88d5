"""The exhaustive searches behind one interface, and which of them suits a board.

A *walk* is a search of one board that can be paused. Each function here that names a search gives a factory of walks.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from ferz import kernels
from ferz.board.published import TOTALS
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MAX_FREE_ROWS, Remainder
from ferz.board.rules import CLASSIC
from ferz.board.squares import Square
from ferz.errors import WrongResultError
from ferz.solving.bitmask import HEARTBEAT, placements
from ferz.watch import Watch

STEPS_PER_SLICE = 500_000
"""Steps that take a compiled search a few hundredths of a second at most."""

_TRIAL_SIZE = 8
_MAX_LEAP_ROWS = 2  # that the search by rows takes
_MAX_TINY_FREE_ROWS = 10
_MAX_TINY_BY_OTHER_RULES = 7  # some leave far more solutions
_SLICES_OF_A_QUICK_COUNT = 20
_STEPS_PER_PYTHON_STEP = 25  # so that `STEPS_PER_SLICE` take no longer in Python


class Walk(Protocol):
    """An exhaustive search that can be paused."""

    finished: bool

    def advance(self, steps: int, most_solutions: int = 0, /) -> tuple[int, bytes]:
        """Search on for about `steps`, or until `most_solutions` are found.

        Return how many were found, and their picks: a byte for each free row. If `most_solutions` is 0, there is no
        limit, and solutions are only counted.
        """


WalkFactory = Callable[[Sequence[int]], Walk]
"""Starts a search, given the open picks of each free row."""


class _FullBoard:
    """The walk of a board with no free row, which is its own one solution."""

    def __init__(self, _open_picks: Sequence[int]) -> None:
        self.finished = False

    def advance(self, steps: int, most_solutions: int = 0, /) -> tuple[int, bytes]:
        self.finished = True
        return 1, b""


class _PythonWalk:
    def __init__(self, remainder: Remainder, open_picks: Sequence[int]) -> None:
        self.finished = False
        self._search = placements(remainder, open_picks)

    def advance(self, steps: int, most_solutions: int = 0, /) -> tuple[int, bytes]:
        found: list[bytes] = []
        for picks in self._search:
            if picks is None:
                steps -= HEARTBEAT * _STEPS_PER_PYTHON_STEP
            else:
                found.append(bytes(picks))
            if steps <= 0 or 0 < most_solutions == len(found):
                break
        else:
            self.finished = True
        return len(found), b"".join(found)


def is_tiny(remainder: Remainder) -> bool:
    """Whether plain Python searches the whole board sooner than machine code could be loaded."""
    if len(remainder) > _MAX_TINY_BY_OTHER_RULES and not remainder.puzzle.rules.is_classic:
        return False
    return len(remainder) <= _MAX_TINY_FREE_ROWS and remainder.puzzle.n <= MAX_FREE_ROWS


def quickest(remainder: Remainder, *, in_order: bool) -> WalkFactory:
    """The search for a board that is searched only once: in Python if it is tiny, and otherwise compiled."""
    return in_python(remainder) if is_tiny(remainder) else compiled(remainder, in_order=in_order)


def in_python(remainder: Remainder) -> WalkFactory:
    """Lexicographic and slow, for a board of any width."""
    return partial(_PythonWalk, remainder)


def by_rows() -> "type[kernels.RowWalk]":
    """Compiled and lexicographic, for a board with no given queens. It is the fastest on an open board."""
    _self_check(kernels.RowWalk)
    return kernels.RowWalk


def by_lines(remainder: Remainder, *, in_order: bool) -> WalkFactory:
    """Compiled, looking ahead at every row and column. It is the fastest on a puzzle."""

    def factory_for(board: Remainder) -> WalkFactory:
        return partial(kernels.LineWalk, kernels.mask_table(board), in_order=in_order)

    _self_check(factory_for(_trial_board()))
    return factory_for(remainder)


def compiled(remainder: Remainder, *, in_order: bool) -> WalkFactory:
    """The fastest search for a board of at most `MAX_FREE_ROWS` free rows; lexicographic if `in_order`."""
    if not remainder.rows:  # the kernels need at least one
        return _FullBoard
    if remainder.clash:  # its free rows and columns may differ in number, and nothing is searched
        return in_python(remainder)
    rules = remainder.puzzle.rules
    has_classic_lines = rules.families == CLASSIC.families and not rules.wraps
    if (
        has_classic_lines
        and not remainder.puzzle._has_clues
        and all(0 < down <= _MAX_LEAP_ROWS for down, _ in rules.leaps)
    ):
        return partial(by_rows(), leaps=rules.leaps)
    return by_lines(remainder, in_order=in_order)


def count(remainder: Remainder, watch: Watch, choose_search: Callable[..., WalkFactory] = quickest) -> int:
    """Count by one search on this thread, which is over on a small board sooner than a plan could be made."""
    if remainder.unsolvable_reason:
        return 0
    walk = watch.run_in_thread(lambda: choose_search(remainder, in_order=False))(remainder.open_picks)
    total = 0
    while not walk.finished:
        solutions, _ = walk.advance(STEPS_PER_SLICE)
        total += solutions
        watch.tick()
    return total


def count_if_quick(remainder: Remainder, watch: Watch) -> int | None:
    """Count by one compiled search on this thread, unless that takes more than a moment."""
    if remainder.unsolvable_reason:
        return 0
    walk = watch.run_in_thread(lambda: compiled(remainder, in_order=False))(remainder.open_picks)
    total = 0
    for _ in range(_SLICES_OF_A_QUICK_COUNT):
        solutions, _picks = walk.advance(STEPS_PER_SLICE)
        total += solutions
        if walk.finished:
            return total
        watch.tick()
    return None


def with_partners(
    remainder: Remainder, partners: Callable[[Square], Iterable[Square]], *, in_order: bool
) -> WalkFactory:
    """A search in which a queen forces queens on her square's `partners`, which must be mutual."""
    if not remainder.rows:
        return _FullBoard
    _self_check(partial(kernels.LineWalk, kernels.mask_table(_trial_board()), in_order=True))
    table = kernels.mask_table(remainder)
    kernels.force_partners(table, partners)
    return partial(kernels.LineWalk, table, in_order=in_order)


def _trial_board() -> Remainder:
    return Remainder(Puzzle(_TRIAL_SIZE))


def _self_check(make_walk: WalkFactory) -> None:
    """Machine code comes from a disk, so try it on a known board before trusting it."""
    walk = make_walk(_trial_board().open_picks)
    found, _ = walk.advance(STEPS_PER_SLICE)
    if found != TOTALS[_TRIAL_SIZE]:
        raise WrongResultError("compiled backtracking miscounts the 8x8 board on this machine; run `ferz selftest`")
