"""What `compare` finds, and how it reads as a table and as a chart."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from decimal import ROUND_DOWN, Context
from typing import Any, Literal

from ferz import pictures
from ferz.board.puzzle import Puzzle
from ferz.pictures.shapes import Drawing
from ferz.wording import counted

Goal = Literal["first", "all"]
Outcome = Literal["finished", "no solution", "cut off", "gave up"]

_HEADINGS: dict[Goal, str] = {"first": "to the first solution", "all": "to all solutions"}
_TOO_LONG_TO_READ = 10**15
_THREE_DIGITS = Context(prec=3, rounding=ROUND_DOWN)  # down, so that a lower bound stays one
_DOES_NOT_APPLY = "-"


@dataclass(frozen=True)
class Work:
    """The squares that one method tries on one board, to reach the first solution or all. It prints as its cell."""

    n: int
    method: str
    goal: Goal
    squares: int
    basis: Literal["counted", "formula"]
    outcome: Outcome
    """After "cut off", the true figure is more than `squares`."""

    def __str__(self) -> str:
        amount = f"{self.squares:,}"
        if self.squares >= _TOO_LONG_TO_READ:
            amount = f"{_THREE_DIGITS.create_decimal(self.squares):.2e}"
        match self.outcome:
            case "cut off":
                return f"over {amount}"
            case "gave up":
                return f"gave up at {amount}"
        return amount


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
        tables = [_table_of_a_board(self)] if len(self.puzzles) == 1 else list(_tables_of_sizes(self))
        return "\n\n".join([*tables, "\n".join(_notes(self))])

    def as_json(self) -> dict[str, Any]:
        return {"limit": self.limit, "seed": self.seed, "rows": [asdict(work) for work in self.rows]}

    def _repr_svg_(self) -> str:
        return pictures.svg.as_svg(chart_of(self))


def chart_of(comparison: Comparison) -> Drawing:
    panels = {}
    for goal, heading in _HEADINGS.items():
        panels[heading] = [_figure(work) for work in comparison.rows if work.goal == goal]
    return pictures.chart.chart(_title(comparison), panels, list(_notes(comparison)))


def _figure(work: Work) -> "pictures.chart.Figure":
    return pictures.chart.Figure(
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


def _table_of_a_board(comparison: Comparison) -> str:
    cell = {(work.method, work.goal): str(work) for work in comparison.rows}
    lines = [["method", *_HEADINGS.values()]]
    for method in _methods(comparison.rows):
        lines.append([method, *(cell.get((method, goal), _DOES_NOT_APPLY) for goal in _HEADINGS)])
    return f"{_title(comparison)}\n{_aligned(lines)}"


def _tables_of_sizes(comparison: Comparison) -> Iterator[str]:
    for goal, heading in _HEADINGS.items():
        rows = [work for work in comparison.rows if work.goal == goal]
        lines = [["N", *_methods(rows)]]
        for puzzle in comparison.puzzles:
            lines.append([str(puzzle.n), *(str(work) for work in rows if work.n == puzzle.n)])
        yield f"{_title(comparison)} {heading}\n{_aligned(lines)}"


def _aligned(lines: list[list[str]]) -> str:
    """The first column stands to the left, and the figures to the right."""
    name_width, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    padded = ([name.ljust(name_width), *map(str.rjust, cells, widths)] for name, *cells in lines)
    return "\n".join("  ".join(line) for line in padded)


def _formula(puzzle: Puzzle) -> str:
    if not puzzle.queens:
        return "By formula: N squares a board, of N^N boards for brute force and N! for permutations."
    rows = puzzle.n - len(puzzle.queens)
    boards = f"{puzzle.n}^{rows} boards for brute force and {rows}! for permutations"
    return f"By formula: {counted(rows, 'square')} a board, of {boards}."


def _notes(comparison: Comparison) -> Iterator[str]:
    """Where the figures come from, and what any odd one means."""
    yield "A square is tried each time that a search tests it or puts a queen on it."
    puzzle = comparison.puzzles[0]
    yield _formula(puzzle)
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
