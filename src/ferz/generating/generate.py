"""What puzzles can I set?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from ferz.board.numbers import whole_number
from ferz.board.puzzle import Puzzle, checked_size
from ferz.board.remainder import MOST_FREE_ROWS
from ferz.board.solution import Solution
from ferz.board.squares import Square
from ferz.errors import GaveUpError, InputError, one_of, warn
from ferz.generating.census import has_a_census
from ferz.generating.drafting import BLOCKED, BOTH, CLUE_KINDS, QUEENS
from ferz.generating.effort import seconds_for
from ferz.generating.reasoning import DIFFICULTIES
from ferz.generating.supply import MISSES_BEFORE_GIVING_UP, Supply
from ferz.generating.worksheet import Exercise
from ferz.output import records
from ferz.output.destination import Destination, Output, json_if, open_output
from ferz.output.kinds import PICTURES, TEXTS, Kind
from ferz.seeds import fresh_seed
from ferz.solving.construction import UNSOLVABLE_SIZES
from ferz.watch import Listener, Watch, check_affordable
from ferz.wording import counted

_MOST_PUZZLES = 1_000_000  # each is remembered, so that no later one is like it
_KIND_IN_WORDS = {QUEENS: "given queens", BLOCKED: "blocked squares", BOTH: "both kinds of clue"}


@dataclass(frozen=True)
class GeneratedPuzzle:
    """A puzzle with one solution and no clue to spare. It prints as a board under a title, without its solution."""

    id: int
    """Its place among the puzzles of its seed, from 1."""
    puzzle: Puzzle
    solution: Solution
    difficulty: str
    seed: int

    @property
    def n(self) -> int:
        return self.puzzle.n

    @property
    def queens(self) -> frozenset[Square]:
        return self.puzzle.queens

    @property
    def blocked(self) -> frozenset[Square]:
        return self.puzzle.blocked

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "n": self.n,
            "queens": [list(square) for square in sorted(self.queens)],
            "blocked": [list(square) for square in sorted(self.blocked)],
            "solution": list(self.solution),
            "difficulty": self.difficulty,
        }

    def __str__(self) -> str:
        return f"{_title(self)}\n{self.puzzle}"

    def _repr_svg_(self) -> str:
        return self.puzzle._repr_svg_()


def generate(
    n: int,
    *,
    count: int = 1,
    seed: int | None = None,
    difficulty: str | None = None,
    clues: str = QUEENS,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> list[GeneratedPuzzle]:
    """Puzzles that each have one solution and no clue to spare. No two are alike under rotation or reflection.

    `difficulty` is "easy", "medium", "hard", or None for any. `clues` is "queens", "blocked" or "both".
    If fewer than `count` exist, this gives them all, with a warning. If the search finds no more, but cannot tell
    whether more exist, it raises `GaveUpError`.

    >>> [each.puzzle for each in generate(8, seed=1, difficulty="easy")]
    [Puzzle(8, queens=[(2, 6), (5, 4), (6, 0)])]
    """
    order = _Order(n, count, seed, difficulty, clues, Watch(progress, timeout=timeout))
    puzzles = list(order.puzzles())
    order.tell_of_a_shortfall()
    return puzzles


def write_puzzles(
    n: int,
    path: Destination,
    *,
    count: int = 1,
    seed: int | None = None,
    difficulty: str | None = None,
    clues: str = QUEENS,
    as_json: bool = False,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """Generate puzzles, write them as `ferz generate` does, and return how many they are.

    A name that ends in .svg, .png or .tex gets a sheet to print. Further pages and the answers go in files beside it.
    If the search finds too few, those are written before `GaveUpError` is raised. If it finds none, nothing is.
    """
    order = _Order(n, count, seed, difficulty, clues, Watch(progress, timeout=timeout))
    with open_output(path, (*TEXTS, *PICTURES), json_if(as_json)) as output:
        if output.path and output.kind in PICTURES:
            _draw_sheet(order, output.path, Watch(progress))
        else:
            _write_text(order, output)
    order.tell_of_a_shortfall()
    return order.made


class _Order:
    """What was asked for, and how much of it has been made. Bad options are refused before any work."""

    def __init__(self, n: int, count: int, seed: int | None, difficulty: str | None, clues: str, watch: Watch) -> None:
        self.n = checked_size(n)
        if self.n > MOST_FREE_ROWS:
            raise InputError(f"puzzles are generated up to N = {MOST_FREE_ROWS}, not {self.n:,}")
        self.count = whole_number(count, "the count")
        if not 1 <= self.count <= _MOST_PUZZLES:
            raise InputError(f"the count must be from 1 to {_MOST_PUZZLES:,}")
        self.difficulty = None if difficulty is None else one_of(DIFFICULTIES, difficulty, "the difficulty")
        self.clues = one_of(CLUE_KINDS, clues, "the clues")
        self._is_seed_ours = seed is None
        self.seed = fresh_seed() if seed is None else whole_number(seed, "the seed")
        self._watch = watch
        self.made = 0

    def puzzles(self) -> Iterator[GeneratedPuzzle]:
        seconds = seconds_for(self.n, self.count, self.clues, self.difficulty)
        check_affordable(f"making {self._described(self.count)}", seconds, 1, self._watch)
        self._watch.begin("Searching")
        for puzzle, solution, difficulty in Supply(self.n, self.clues, self.difficulty, self.seed, self._watch):
            if not self.made:
                self._announce_the_first()
            self.made += 1
            self._watch.advance(self.made, self.count)
            yield GeneratedPuzzle(self.made, puzzle, solution._with_given(puzzle.queens), difficulty, self.seed)
            if self.made == self.count:
                return

    def _announce_the_first(self) -> None:
        self._watch.begin("Generating")  # a stage of its own, in which a progress bar gives way to the puzzles
        if self._is_seed_ours:  # said now, since the work may be cut short
            self._watch.note(f"--seed {self.seed} gives the same again.")

    def tell_of_a_shortfall(self) -> None:
        if self.made == self.count:
            return
        if self.n in UNSOLVABLE_SIZES:
            warn(f"No puzzle exists: N = {self.n} has no solution.")
        elif not has_a_census(self.n, self.clues, self.difficulty):
            found = f"found only {self._described(self.made)}, with seed {self.seed}"
            raise GaveUpError(f"{found}: {MISSES_BEFORE_GIVING_UP:,} more tries gave nothing new, but more may exist")
        elif self.made == 0:
            warn(f"There is no {self._noun()} {self._setting()}.")
        else:
            verb = "is" if self.made == 1 else "are"
            warn(f"There {verb} only {self._described(self.made)}, up to rotation and reflection.")

    def _described(self, number: int) -> str:
        return f"{counted(number, self._noun())} {self._setting()}"

    def _noun(self) -> str:
        return f"{self.difficulty} puzzle" if self.difficulty else "puzzle"

    def _setting(self) -> str:
        return f"for N = {self.n} with {_KIND_IN_WORDS[self.clues]}"

    def as_command(self) -> str:
        difficulty = f" --difficulty {self.difficulty}" if self.difficulty else ""
        return f"ferz generate {self.n} --count {self.count} --seed {self.seed}{difficulty} --clues {self.clues}"


def _title(made: GeneratedPuzzle) -> str:
    return f"Puzzle {made.id} ({made.difficulty})"


def _draw_sheet(order: _Order, path: Path, drawing_watch: Watch) -> None:
    """`drawing_watch` has no deadline, since a timeout should not leave a sheet without its answers."""
    from ferz.generating import handout  # it brings in the pictures

    handout.check(path, order.n, order.count)
    exercises = [Exercise(_title(each), each.puzzle, each.solution) for each in order.puzzles()]
    if exercises:
        handout.save_pages(exercises, order.as_command(), path, drawing_watch)


def _write_text(order: _Order, output: Output) -> None:
    coming = order.puzzles()
    first = next(coming, None)
    if first is None:
        return  # and leave any old file as it is
    puzzles = chain([first], coming)
    if output.kind is Kind.USUAL:
        text = _as_boards(puzzles)
    else:
        text = records.text_of_many((each.as_json() for each in puzzles), output.kind)
    output.write_as_it_comes(text)


def _as_boards(puzzles: Iterable[GeneratedPuzzle]) -> Iterator[str]:
    for number, each in enumerate(puzzles):
        gap = "\n" if number else ""
        yield f"{gap}{each}\n"
