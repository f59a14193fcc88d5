"""Counting each puzzle of a set."""

from collections.abc import Generator, Iterable
from functools import partial
from typing import Any, SupportsIndex

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import MAX_FREE_ROWS, Remainder
from ferz.cores import thread_count
from ferz.counting.count import checked_limit, count
from ferz.counting.methods import choice, forecast
from ferz.notation.options import ReadOptions
from ferz.solving import walks
from ferz.solving.each import PuzzleResult, PuzzleSource, puzzles_of, run_each
from ferz.watch import Listener, Watch, check_timeout


def count_each(
    puzzles: PuzzleSource | Iterable[PuzzleSource],
    *,
    unique: bool = False,
    limit: SupportsIndex | None = None,
    method: str = "auto",
    checkpoint_if_long: bool = True,
    format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Generator[PuzzleResult, None, None]:
    """Count every puzzle of a file, or of some files and puzzles, lazily and in order. `timeout` is for each.

    >>> [each.count for each in count_each([8, Puzzle(8, queens=["b4"])], threads=1)]
    [92, 8]
    """
    method = choice.checked_method(method)
    if limit is not None:
        limit = checked_limit(limit, method)
    check_timeout(timeout)
    options = {"unique": unique, "limit": limit, "method": method, "checkpoint_if_long": checkpoint_if_long}
    found = puzzles_of(puzzles, ReadOptions(format, base, size, rules))
    return run_each(partial(_count, options, timeout), found, thread_count(threads), Watch(progress))


def _count(options: dict[str, Any], timeout: float | None, puzzle: Puzzle, threads: int) -> PuzzleResult:
    limit = options["limit"]
    total = None
    if options["method"] == choice.AUTO and not options["unique"] and puzzle.n <= MAX_FREE_ROWS:
        remainder = Remainder(puzzle)
        if forecast.is_instant(remainder):
            total = walks.count_if_quick(remainder, Watch(timeout=timeout))
    if total is None:
        total = count(puzzle, threads=threads, timeout=timeout, **options)
    if limit is not None and total >= limit:
        return PuzzleResult("at limit", count=limit)
    return PuzzleResult("counted", count=total)
