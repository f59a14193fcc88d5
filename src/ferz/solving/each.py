"""Solving each puzzle of a set, on several cores. Counting a set runs through here too."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, cast, runtime_checkable

from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.solution import Solution
from ferz.cores import thread_count
from ferz.errors import GaveUpError, InputError
from ferz.files import Source
from ferz.notation.options import ReadOptions
from ferz.notation.read import FoundPuzzle, puzzles_in, source_name
from ferz.solving import solver
from ferz.solving.processes import can_start_python, map_in_order
from ferz.watch import Listener, Watch, check_timeout
from ferz.wording import printable


@runtime_checkable
class NumberedPuzzle(Protocol):
    """A puzzle that has its own id, as those of `generate` do."""

    @property
    def id(self) -> int: ...

    @property
    def puzzle(self) -> Puzzle: ...


PuzzleSource = Source | SupportsIndex | Puzzle | NumberedPuzzle
"""A file of any number of puzzles, or one puzzle."""

_NO_LINE = 0


@dataclass(frozen=True)
class PuzzleResult:
    """What became of one puzzle of a set. It prints as a line for people."""

    status: Literal["solved", "impossible", "counted", "at limit", "gave up", "refused", "unreadable"]
    solution: Solution | None = None
    count: int | None = None
    reason: str = ""
    """Why there is no solution, or no answer."""
    id: str | int = ""
    n: int | None = None
    seconds: float = 0

    def __str__(self) -> str:
        if self.solution is not None:
            answer = " ".join(str(col + 1) for col in self.solution)
        elif self.count is not None:
            answer = f"at least {self.count}" if self.status == "at limit" else str(self.count)
        else:
            answer = f"{self.status}: {self.reason}"
        return printable(f"{self.id}: {answer}")

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "n": self.n,
            "status": self.status,
            "solution": None if self.solution is None else list(self.solution),
            "count": self.count,
            "reason": self.reason,
            "seconds": round(self.seconds, 6),
        }


_Task = Callable[[Puzzle, int], PuzzleResult]
"""What to do with one puzzle, given how many threads it may use."""


def solve_each(
    puzzles: PuzzleSource | Iterable[PuzzleSource],
    *,
    first: bool = False,
    random: bool = False,
    seed: SupportsIndex | None = None,
    method: str = "auto",
    format: str | None = None,
    base: SupportsIndex | None = None,
    size: SupportsIndex | None = None,
    rules: str | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Generator[PuzzleResult, None, None]:
    """Solve every puzzle of a file, or of some files and puzzles, lazily and in order. `timeout` is for each.

    >>> [each.status for each in solve_each([4, 3], threads=1)]
    ['solved', 'impossible']
    """
    options = solver.SolveOptions(first=first, random=random, seed=seed, method=method)
    check_timeout(timeout)
    found = puzzles_of(puzzles, ReadOptions(format, base, size, rules))
    return run_each(partial(_solve, options, timeout), found, thread_count(threads), Watch(progress))


def _solve(options: solver.SolveOptions, timeout: float | None, puzzle: Puzzle, _threads: int) -> PuzzleResult:
    solution, reason = solver.solve(puzzle, options, Watch(timeout=timeout))
    if solution is None:
        return PuzzleResult("impossible", reason=reason)
    return PuzzleResult("solved", solution=solution)


def run_each(
    task: _Task, found: Iterator[FoundPuzzle], cores: int, watch: Watch
) -> Generator[PuzzleResult, None, None]:
    """Run the task on each puzzle, one to a core. If there are fewer puzzles than cores, they share the cores out."""
    watch.begin("Working")
    first_few = list(islice(found, cores))
    processes = max(1, len(first_few)) if can_start_python() else 1
    run = partial(_run_one, task, cores // processes)
    every = chain(first_few, found)
    results = map_in_order(run, every, processes, watch) if processes > 1 else (run(each) for each in every)
    with closing(results):
        for result in results:
            watch.tick()
            yield result


def _run_one(task: _Task, threads: int, found: FoundPuzzle) -> PuzzleResult:
    if found.puzzle is None:
        return PuzzleResult("unreadable", reason=found.reason, id=found.id)
    started = time.monotonic()
    try:
        result = task(found.puzzle, threads)
    except GaveUpError as error:
        result = PuzzleResult("gave up", reason=str(error))
    except InputError as error:
        result = PuzzleResult("refused", reason=str(error))
    return replace(result, id=found.id, n=found.puzzle.n, seconds=time.monotonic() - started)


def puzzles_of(given: PuzzleSource | Iterable[PuzzleSource], read_options: ReadOptions) -> Iterator[FoundPuzzle]:
    """The puzzles of one source or of several, lazily, each with its id."""
    is_one = _is_a_file(given) or not isinstance(given, Iterable)
    sources = iter(cast("Iterable[PuzzleSource]", [given] if is_one else given))
    first_two = list(islice(sources, 2))
    for number, source in enumerate(chain(first_two, sources), 1):
        if isinstance(source, NumberedPuzzle):
            yield FoundPuzzle(source.id, _NO_LINE, as_puzzle(source.puzzle, read_options.rules))
        elif _is_a_file(source):
            yield from _puzzles_in_file(cast("Source", source), read_options, is_alone=len(first_two) == 1)
        else:
            yield FoundPuzzle(number, _NO_LINE, as_puzzle(cast("int | Puzzle", source), read_options.rules))


def _is_a_file(source: object) -> bool:
    return isinstance(source, str | PathLike) or hasattr(source, "read")


def _puzzles_in_file(source: Source, read_options: ReadOptions, *, is_alone: bool) -> Iterator[FoundPuzzle]:
    """A file's puzzles. Among several files, its name is the id of a single puzzle, or a prefix to the ids of many."""
    name = source_name(source)
    found = puzzles_in(source, name, Watch(), read_options)
    if is_alone:
        yield from found
        return
    try:
        first_two = list(islice(found, 2))
        for each in chain(first_two, found):
            yield each._replace(id=name if len(first_two) == 1 else f"{name}: {each.id}")
    except InputError as error:
        yield FoundPuzzle(name, _NO_LINE, None, str(error))
    except OSError as error:
        yield FoundPuzzle(name, _NO_LINE, None, error.strerror or str(error))
