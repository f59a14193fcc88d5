"""The public functions that generate puzzles, and write them as text or as a worksheet."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import SupportsIndex

from ferz.board.puzzle import checked_size, whole_number
from ferz.board.remainder import MAX_FREE_ROWS
from ferz.board.rules import CLASSIC, REGIONS, RULES
from ferz.errors import GaveUpError, InputError, one_of, warn
from ferz.generating import levels
from ferz.generating.clues import BLOCKED, BOTH, CLUE_KINDS, QUEENS
from ferz.generating.difficulty import DIFFICULTIES
from ferz.generating.enumeration import can_enumerate
from ferz.generating.puzzle_stream import MISSES_BEFORE_GIVING_UP, GeneratedPuzzle, PuzzleGenerator, estimated_seconds
from ferz.output import records
from ferz.output.destination import Destination, Output, json_if, open_output
from ferz.output.kinds import PICTURE_KINDS, TEXT_KINDS, FileKind
from ferz.seeds import fresh_seed
from ferz.solving.solver import UNSOLVABLE_SIZES
from ferz.watch import Listener, Watch, check_affordable
from ferz.wording import counted

_MAX_PUZZLES = 1_000_000  # each is remembered, so that no later one is like it
_KIND_IN_WORDS = {QUEENS: "given queens", BLOCKED: "blocked squares", BOTH: "both kinds of clue"}


def generate(
    n: SupportsIndex,
    *,
    count: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    difficulty: str | None = None,
    clues: str = QUEENS,
    rules: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> list[GeneratedPuzzle]:
    """Puzzles that each have one solution and no clue to spare. No two are alike under rotation or reflection.

    `difficulty` is "easy", "medium", "hard", or None for any. `clues` is "queens", "blocked" or "both".
    With `rules="regions"` they are levels, which have no clues but their regions.
    If fewer than `count` exist, this gives them all, with a warning. If the search finds no more, but cannot tell
    whether more exist, it raises `GaveUpError`.

    >>> [each.puzzle for each in generate(8, seed=1, difficulty="easy")]
    [Puzzle(8, queens=[(2, 6), (5, 4), (6, 0)])]
    """
    request = _PuzzleRequest(n, count, seed, difficulty, clues, rules, Watch(progress, timeout=timeout))
    puzzles = list(request.puzzles())
    request.report_shortfall()
    return puzzles


def write_puzzles(
    n: SupportsIndex,
    path: Destination,
    *,
    count: SupportsIndex = 1,
    seed: SupportsIndex | None = None,
    difficulty: str | None = None,
    clues: str = QUEENS,
    rules: str | None = None,
    as_json: bool = False,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> int:
    """Generate puzzles, write them as `ferz generate` does, and return how many they are.

    A name that ends in .html gets a page to play them on, and .pdf a sheet to print, followed by its answers. With
    .svg, .png or .tex, the sheet's further pages and its answers go in files beside it.
    If the search finds too few, those are written before `GaveUpError` is raised. If it finds none, nothing is.
    """
    request = _PuzzleRequest(n, count, seed, difficulty, clues, rules, Watch(progress, timeout=timeout))
    with open_output(path, (*TEXT_KINDS, *PICTURE_KINDS, FileKind.PAGE), json_if(as_json)) as output:
        if output.path and output.kind in PICTURE_KINDS:
            _write_worksheet(request, output.path, Watch(progress))
        elif output.kind is FileKind.PAGE:
            _write_pack(request, output, Watch(progress))
        else:
            _write_text(request, output)
    request.report_shortfall()
    return request.made


class _PuzzleRequest:
    """What was asked for, and how much of it has been made. Bad options are refused before any work."""

    def __init__(
        self,
        n: SupportsIndex,
        count: SupportsIndex,
        seed: SupportsIndex | None,
        difficulty: str | None,
        clues: str,
        rules: str | None,
        watch: Watch,
    ) -> None:
        self.n = checked_size(n)
        if self.n > MAX_FREE_ROWS:
            raise InputError(f"puzzles are generated up to N = {MAX_FREE_ROWS}, not {self.n:,}")
        self.count = whole_number(count, "the count")
        if not 1 <= self.count <= _MAX_PUZZLES:
            raise InputError(f"the count must be from 1 to {_MAX_PUZZLES:,}")
        self.difficulty = None if difficulty is None else one_of(DIFFICULTIES, difficulty, "the difficulty")
        self.clues = one_of(CLUE_KINDS, clues, "the clues")
        self.rules = CLASSIC.name if rules is None else one_of(RULES, rules, "the rules")
        self._check_rules()
        self._is_seed_fresh = seed is None
        self.seed = fresh_seed() if seed is None else whole_number(seed, "the seed")
        self._watch = watch
        self.made = 0

    @property
    def _are_levels(self) -> bool:
        return self.rules == REGIONS.name

    def _check_rules(self) -> None:
        if not self._are_levels and self.rules != CLASSIC.name:
            raise InputError(f"puzzles are generated under the rules classic and regions, not {self.rules}")
        if self._are_levels and self.n not in levels.SIZES:
            raise InputError(f"levels are generated from N = {levels.SIZES[0]} to {levels.SIZES[-1]}, not {self.n}")
        if self._are_levels and self.clues != QUEENS:
            raise InputError("a level has no clues but its regions; leave out --clues")

    def puzzles(self) -> Iterator[GeneratedPuzzle]:
        coming: Iterable[GeneratedPuzzle]
        if self._are_levels:
            seconds = self.count * levels.estimated_seconds(self.n)
        else:
            seconds = estimated_seconds(self.n, self.count, self.clues, self.difficulty)
        check_affordable(f"making {self._described(self.count)}", seconds, 1, self._watch)
        self._watch.begin("Searching")
        if self._are_levels:
            coming = levels.levels(self.n, self.difficulty, self.seed, self._watch)
        else:
            coming = PuzzleGenerator(self.n, self.clues, self.difficulty, self.seed, self._watch)
        for puzzle in coming:
            if not self.made:
                self._watch.begin("Generating")  # a stage of its own, in which a progress bar gives way to the puzzles
                if self._is_seed_fresh:  # said now, since the work may be cut short
                    self._watch.note(f"--seed {self.seed} gives the same again.")
            self.made += 1
            self._watch.advance(self.made, self.count)
            yield puzzle
            if self.made == self.count:
                return

    def report_shortfall(self) -> None:
        """Warn if fewer puzzles exist than were asked for. Raise if fewer were found, but more may exist."""
        if self.made == self.count:
            return
        if self.n in UNSOLVABLE_SIZES:
            warn(f"No puzzle exists: N = {self.n} has no solution.")
        elif self._are_levels or not can_enumerate(self.n, self.clues, self.difficulty):
            found = f"found only {self._described(self.made)}, with seed {self.seed}"
            raise GaveUpError(f"{found}: {MISSES_BEFORE_GIVING_UP:,} more tries gave nothing new, but more may exist")
        elif self.made == 0:
            warn(f"There is no {self._noun()} {self._size_and_kind()}.")
        else:
            verb = "is" if self.made == 1 else "are"
            warn(f"There {verb} only {self._described(self.made)}, up to rotation and reflection.")

    def _described(self, number: int) -> str:
        return f"{counted(number, self._noun())} {self._size_and_kind()}"

    def _noun(self) -> str:
        return f"{self.difficulty} puzzle" if self.difficulty else "puzzle"

    def _size_and_kind(self) -> str:
        return f"for N = {self.n} with {self.rules if self._are_levels else _KIND_IN_WORDS[self.clues]}"

    def as_command(self) -> str:
        difficulty = f" --difficulty {self.difficulty}" if self.difficulty else ""
        kind = f"--rules {self.rules}" if self._are_levels else f"--clues {self.clues}"
        return f"ferz generate {self.n} --count {self.count} --seed {self.seed}{difficulty} {kind}"


def _write_worksheet(request: _PuzzleRequest, path: Path, drawing_watch: Watch) -> None:
    """Generate and draw. `drawing_watch` has no deadline, so that a timeout leaves no sheet without its answers."""
    from ferz.generating import worksheet  # it brings in the pictures

    worksheet.check_can_save(path, request.n, request.count)
    puzzles = list(request.puzzles())
    if puzzles:
        worksheet.save(puzzles, request.as_command(), path, drawing_watch)


def _write_pack(request: _PuzzleRequest, output: Output, writing_watch: Watch) -> None:
    from ferz.lesson.page.build import pack_page
    from ferz.pictures.sheet import MAX_SQUARES

    most = MAX_SQUARES // request.n**2
    if request.count > most:
        raise InputError(f"a page holds {most:,} puzzles of this size; ask for fewer, or for text")
    puzzles = {each._title: each.puzzle for each in request.puzzles()}
    if puzzles:
        output.write_text([pack_page(puzzles, writing_watch)])


def _write_text(request: _PuzzleRequest, output: Output) -> None:
    coming = request.puzzles()
    first = next(coming, None)
    if first is None:
        return  # and leave any old file as it is
    puzzles = chain([first], coming)
    if output.kind is FileKind.PLAIN_TEXT:
        text = _as_boards(puzzles)
    else:
        text = records.text_of_many((each.as_json() for each in puzzles), output.kind)
    output.write_unbuffered(text)


def _as_boards(puzzles: Iterable[GeneratedPuzzle]) -> Iterator[str]:
    for each in puzzles:
        gap = "\n" if each.id > 1 else ""
        yield f"{gap}{each}\n"
