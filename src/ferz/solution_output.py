"""Writing one solution, which a search finds or, given its index, a count.

Most solutions are constructed in no time, so whatever only a search, a seed or a picture needs is imported late.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.board.solution import Solution
from ferz.errors import InputError
from ferz.notation.formats import ROWS_PER_CHUNK, Format
from ferz.output.destination import Destination, Output, open_output
from ferz.output.kinds import JSON_KINDS, PICTURE_KINDS, TEXT_KINDS, FileKind, format_for
from ferz.solving import solver
from ferz.watch import Listener, Watch

if TYPE_CHECKING:
    from ferz.solving.blame import Reason


@dataclass(frozen=True)
class Answer:
    """The result of `write_solution`. It is true if there is a solution, and prints as that or as the reason."""

    solution: Solution | None
    reason: "Reason | None"
    seed: int | None
    """The seed that gives a random solution again."""

    def __bool__(self) -> bool:
        return self.solution is not None

    def __str__(self) -> str:
        return f"No solution exists: {self.reason}." if self.solution is None else str(self.solution)


def write_solution(
    n: SupportsIndex | Puzzle,
    path: Destination,
    *,
    format: str | None = None,
    first: bool = False,
    random: bool = False,
    seed: SupportsIndex | None = None,
    method: str = "auto",
    index: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    timeout: float | None = None,
    width: SupportsIndex | None = None,
    colour: bool = False,
    progress: Listener | None = None,
) -> Answer:
    """Solve, and write the solution as `ferz solve` does. If there is none, nothing is written.

    With `index`, it writes the solution that `solution_at` gives. `threads` applies only then.
    A file that cannot be written, or a format that does not suit the size, is refused before the search.
    """
    puzzle = as_puzzle(n)
    is_seed_fresh = random and seed is None
    if is_seed_fresh:
        from ferz.seeds import fresh_seed

        seed = fresh_seed()
    options = solver.SolveOptions(first=first, random=random, seed=seed, method=method)
    if index is not None and not options.is_default:
        raise InputError("an index names one solution, so it goes with no other way of choosing one")
    if index is None and threads is not None:
        raise InputError("only an index is counted for on threads; a search for one solution takes none")
    watch = Watch(progress, timeout=timeout)
    with open_output(path, (*TEXT_KINDS, *PICTURE_KINDS), format) as output:
        kind = FileKind.JSON_LINES if output.kind in JSON_KINDS else output.kind  # one line is a whole document
        chosen_format = format_for(kind, format, puzzle, width=width, colour=colour)
        solution = None
        if index is not None:
            from ferz.counting.index import solution_at

            solution = solution_at(puzzle, index, threads=threads, timeout=timeout, progress=progress)
        if solution is None:  # after an index, this only finds the reason
            solution, reason = solver.solve(puzzle, options, watch)
            if solution is None:
                from ferz.solving.blame import Reason

                return Answer(None, Reason._of(puzzle, reason), options.seed)
        if is_seed_fresh:  # said now, since the writing may fail or be cut short
            watch.note(f"--seed {seed} gives this solution again.")
        if kind in PICTURE_KINDS:
            _draw(solution, puzzle, output)
        else:
            output.write_text(_text_with_progress(solution, chosen_format, Watch(progress)))
    return Answer(solution, None, options.seed)


def _draw(solution: Solution, puzzle: Puzzle, output: Output) -> None:
    from ferz.board.placement import Placement
    from ferz.output.draw import draw_into

    draw_into(output, Placement.of_columns(solution, puzzle.blocked, puzzle.rules), given=puzzle.queens)


def _text_with_progress(solution: Solution, format: Format, watch: Watch) -> Iterator[str]:
    watch.begin("Writing")
    n = len(solution)
    for pieces_done, piece in enumerate(format.text(solution)):
        watch.advance(min(pieces_done * ROWS_PER_CHUNK, n), n)
        yield piece
