"""`compare`: how much work each way of searching takes, as a table and as a chart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, fields
from typing import Any, SupportsIndex

from ferz.board.puzzle import Puzzle, as_puzzle, non_negative, whole_number
from ferz.board.remainder import Remainder
from ferz.board.rules import check_is_classic
from ferz.errors import InputError
from ferz.files import PathName, optional_path
from ferz.lesson.strategies.strategy import DEFAULT_SEED, check_size
from ferz.lesson.work import Goal, Work, measure
from ferz.output.destination import json_if, open_optional_output
from ferz.output.kinds import PICTURE_KINDS, TEXT_KINDS
from ferz.pictures.chart import DataPoint, chart
from ferz.pictures.shapes import Drawing
from ferz.pictures.svg import as_svg
from ferz.watch import Listener, Watch
from ferz.wording import counted

_DEFAULT_LIMIT = 1_000_000  # a few seconds, and enough for all the solutions of N = 10
_HEADINGS: dict[Goal, str] = {"first": "to the first solution", "all": "to all solutions"}
_DOES_NOT_APPLY = "-"


@dataclass(frozen=True, repr=False)
class Comparison:
    """The work of each method on each of the `puzzles`. It prints as a table, and draws as a chart."""

    puzzles: tuple[Puzzle, ...]
    limit: int
    seed: int
    rows: tuple[Work, ...]

    def __repr__(self) -> str:
        return f"<Comparison of {counted(len(_methods(self.rows)), 'method')} on {counted(len(self.puzzles), 'board')}>"

    def __str__(self) -> str:
        tables = [_single_board_table(self)] if len(self.puzzles) == 1 else list(_tables_by_size(self))
        return "\n\n".join([*tables, "\n".join(_notes(self))])

    def as_json(self) -> dict[str, Any]:
        return {"limit": self.limit, "seed": self.seed, "rows": [asdict(work) for work in self.rows]}

    def _repr_svg_(self) -> str:
        return as_svg(chart_of(self))


def compare(
    n: SupportsIndex | Puzzle | Iterable[SupportsIndex],
    *,
    limit: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    into: PathName | None = None,
    as_json: bool = False,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Comparison:
    """Count the squares that each search tries, on one board or on the empty boards of several sizes.

    A search is cut off at `limit` squares, which is a million unless given. `seed` is that of min-conflicts. The file
    `into` gets a chart, JSON, a table or text, as its name says.

    >>> [work.squares for work in compare(8).rows if work.method == "backtrack"]
    [876, 15720]
    """
    puzzles = _puzzles_of(n)
    limit = _DEFAULT_LIMIT if limit is None else whole_number(limit, "the limit")
    if limit < 1:
        raise InputError(f"the limit must be at least 1 square, not {limit}")
    seed = DEFAULT_SEED if seed is None else non_negative(seed, "the seed")
    watch = Watch(progress, timeout=timeout)
    with open_optional_output(optional_path(into), (*TEXT_KINDS, *PICTURE_KINDS), json_if(as_json)) as output:
        rows: list[Work] = []
        for puzzle in puzzles:
            rows += measure(puzzle, limit, seed, watch)
        comparison = Comparison(tuple(puzzles), limit, seed, tuple(rows))
        if output and output.kind in PICTURE_KINDS:
            output.draw(chart_of(comparison))
        elif output:
            output.write_result(comparison, [[field.name for field in fields(Work)], *map(astuple, rows)])
    return comparison


def _puzzles_of(n: SupportsIndex | Puzzle | Iterable[SupportsIndex]) -> list[Puzzle]:
    if isinstance(n, str) or not isinstance(n, Iterable):
        return [_checked_puzzle(as_puzzle(n))]
    puzzles = {_checked_puzzle(Puzzle(size)) for size in n}
    if not puzzles:
        raise InputError("there are no sizes to compare")
    return sorted(puzzles, key=lambda puzzle: puzzle.n)


def _checked_puzzle(puzzle: Puzzle) -> Puzzle:
    check_is_classic(puzzle.rules, "a comparison of searches")
    check_size(puzzle.n)
    clash = Remainder(puzzle).clash
    if clash:
        raise InputError(f"there is no search to compare: {clash}")
    return puzzle


def chart_of(comparison: Comparison) -> Drawing:
    panels = {}
    for goal, heading in _HEADINGS.items():
        panels[heading] = [_data_point(work) for work in comparison.rows if work.goal == goal]
    return chart(_title(comparison), panels, list(_notes(comparison)))


def _data_point(work: Work) -> DataPoint:
    return DataPoint(
        method=work.method,
        n=work.n,
        amount=work.squares,
        text=str(work),
        is_formula=work.basis == "formula",
        is_unfinished=work.outcome in ("cut off", "gave up"),
    )


def _title(comparison: Comparison) -> str:
    puzzle, *others = comparison.puzzles
    if others:
        return "Squares tried"
    parts = [f"Squares tried for N = {puzzle.n}"]
    if puzzle.queens:
        parts.append(counted(len(puzzle.queens), "given queen"))
    if puzzle.blocked:
        parts.append(counted(len(puzzle.blocked), "blocked square"))
    return ", ".join(parts)


def _methods(rows: Sequence[Work]) -> list[str]:
    return list(dict.fromkeys(work.method for work in rows))


def _single_board_table(comparison: Comparison) -> str:
    cell = {(work.method, work.goal): str(work) for work in comparison.rows}
    lines = [["method", *_HEADINGS.values()]]
    for method in _methods(comparison.rows):
        lines.append([method, *(cell.get((method, goal), _DOES_NOT_APPLY) for goal in _HEADINGS)])
    return f"{_title(comparison)}\n{_format_table(lines)}"


def _tables_by_size(comparison: Comparison) -> Iterator[str]:
    for goal, heading in _HEADINGS.items():
        rows = [work for work in comparison.rows if work.goal == goal]
        lines = [["N", *_methods(rows)]]
        for puzzle in comparison.puzzles:
            lines.append([str(puzzle.n), *(str(work) for work in rows if work.n == puzzle.n)])
        yield f"{_title(comparison)} {heading}\n{_format_table(lines)}"


def _format_table(lines: list[list[str]]) -> str:
    """A table as text, with its first column aligned left and the others right."""
    name_width, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    padded = ([name.ljust(name_width), *map(str.rjust, cells, widths)] for name, *cells in lines)
    return "\n".join("  ".join(line) for line in padded)


def _formula_note(puzzle: Puzzle) -> str:
    if not puzzle.queens:
        return "By formula: N squares a board, of N^N boards for brute force and N! for permutations."
    rows = puzzle.n - len(puzzle.queens)
    boards = f"{puzzle.n}^{rows} boards for brute force and {rows}! for permutations"
    return f"By formula: {counted(rows, 'square')} a board, of {boards}."


def _notes(comparison: Comparison) -> Iterator[str]:
    """Sentences that say where the figures come from, and what any odd one means."""
    yield "A square is tried each time that a search tests it or puts a queen on it."
    puzzle = comparison.puzzles[0]
    yield _formula_note(puzzle)
    yield "To the first solution, only the boards up to it count, in lexicographic order."
    yield f"The rest are counted. min-conflicts is one run, with seed {comparison.seed}, and seeks one solution."
    outcomes = {work.outcome for work in comparison.rows}
    if "cut off" in outcomes:
        limit = counted(comparison.limit, "square")
        yield f"Where a search was cut off at the limit of {limit}, the figure is a lower bound."
    if "gave up" in outcomes:
        yield "Giving up does not show whether a solution exists."
    for n in sorted({work.n for work in comparison.rows if work.outcome == "no solution"}):
        board = f"N = {n}" if puzzle.is_plain else "This puzzle"
        yield f"{board} has no solution, so a full search for the first goes to the end."
