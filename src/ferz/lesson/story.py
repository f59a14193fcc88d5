"""A search's events told as steps: each with a sentence, the board and the counters. Every view shows these."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ferz.board import diagram
from ferz.board.diagram import Scene, SquareMark
from ferz.board.position import Position
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.squares import Square
from ferz.lesson.events import Choose, CrossOut, Deduce, Event, Lift, Move, Place, Reject, Solved, Weigh
from ferz.lesson.narrator import Narrator, square_in_words
from ferz.lesson.strategies import backtrack
from ferz.lesson.strategies.strategy import Strategy
from ferz.pictures import terminal
from ferz.wording import counted

_MAX_SQUARES_NAMED = 12


class Step(NamedTuple):
    """One event of a search, and how things stand after it. It prints as its sentence."""

    number: int  # from 1; 0 is the board before the search starts
    event: Event | None  # None in step 0
    sentence: str
    queens: tuple[Square, ...]  # the given ones first
    depth: int = 0  # calls of the recursive function under way
    tried: int = 0  # squares
    placed: int = 0  # queens
    dead_ends: int = 0
    solutions: int = 0
    crossed: frozenset[Square] = frozenset()  # the squares that reasoning has closed so far

    def __str__(self) -> str:
        return self.sentence

    @property
    def is_solution(self) -> bool:
        """Whether this step finds a solution."""
        return isinstance(self.event, Solved)

    @property
    def counters(self) -> str:
        """The depth and the totals so far, in words."""
        if isinstance(self.event, Deduce):
            return f"{self.event.kind}, placed {self.placed:,}"
        return (
            f"depth {self.depth}, tried {self.tried:,}, placed {self.placed:,}, "
            f"dead ends {self.dead_ends:,}, solutions {self.solutions:,}"
        )


def _opening_step(puzzle: Puzzle, strategy: Strategy) -> Step:
    """Step 0, which sets the task before the search starts."""
    empty_rows = puzzle.n - len({row for row, _ in puzzle.queens})
    queens = counted(empty_rows, "more queen" if puzzle.queens else "queen")
    sentence = f"Put {queens} on the board, {strategy.how}, so that none attacks another."
    if not empty_rows:
        sentence = "Every row already has a given queen."
    return Step(number=0, event=None, sentence=sentence, queens=tuple(sorted(puzzle.queens)))


class Story:
    """The steps of a search, at most `limit` of them. The search runs only as far as they are read.

    Like a file, a story is read once. `last` is the latest step read, and at first step 0. When there are no more,
    `ending` says how they stopped, and `is_cut` whether the limit stopped them.
    """

    def __init__(
        self, puzzle: Puzzle, events: Iterable[Event], limit: int | None = None, strategy: Strategy = backtrack.STRATEGY
    ) -> None:
        self.puzzle = puzzle
        self.strategy = strategy
        self.last = _opening_step(puzzle, strategy)
        self.is_cut = False
        self._events = iter(events)
        self._narrator = Narrator(puzzle, strategy)
        self._limit: int | None = None
        if limit is not None:
            self.cut_at(limit)

    def __repr__(self) -> str:
        return f"<Story of {counted(self.puzzle.n, 'queen')}, at step {self.last.number:,}>"

    def __iter__(self) -> Iterator[Step]:
        for event in self._events:
            if self._limit is not None and self.last.number >= self._limit:
                self.is_cut = True
                return
            self.last = self._step_for(event)
            yield self.last

    def _step_for(self, event: Event) -> Step:
        assert not isinstance(event, Deduce)
        narrator = self._narrator
        sentence = narrator.tell(event)
        return Step(
            number=self.last.number + 1,
            event=event,
            sentence=sentence,
            queens=narrator.queens,
            depth=narrator.depth,
            tried=narrator.tried,
            placed=narrator.placed,
            dead_ends=narrator.dead_ends,
            solutions=narrator.solutions,
        )

    def cut_at(self, limit: int) -> None:
        """Stop after step `limit`, unless the story already stops sooner."""
        if self._limit is None or limit < self._limit:
            self._limit = limit

    def _heading(self, puzzle_name: str | None) -> str:
        """The title of a page or a picture, such as `8 queens by backtracking`."""
        heading = f"{counted(self.puzzle.n, 'queen')} by {self._method}"
        return f"{heading}: {puzzle_name}" if puzzle_name else heading

    @property
    def _method(self) -> str:
        return self.strategy.title

    @property
    def setting(self) -> list[str]:
        """A sentence that names the given queens, and one for the blocked squares, if there are any."""
        kinds = {"given queen": self.puzzle.queens, "blocked square": self.puzzle.blocked}
        return [_list_squares(noun, squares) for noun, squares in kinds.items() if squares]

    @property
    def ending(self) -> str:
        """The closing sentence, once the steps have been read."""
        last = self.last
        if self.is_cut:
            return f"Cut after {counted(last.number, 'step')}; the search goes on."
        clash = clash_in_words(self.puzzle)
        if clash:
            return f"The search cannot start: {clash}." if self.strategy.is_local else f"No solution: {clash}."
        work = f"tried {counted(last.tried, 'square')} and placed {counted(last.placed, 'queen')}"
        if last.solutions:
            return f"Found {counted(last.solutions, 'solution')}: {work}."
        if self.strategy.is_local:
            return f"Gave up, which does not show whether a solution exists: {work}."
        return f"There is no solution, since {self._narrator.why_nothing_is_left}: {work}."

    def narration(self) -> Iterator[str]:
        """Read the story as lines, each with its newline: the opening, the steps indented by depth, and the ending."""
        yield f"{self.last.sentence}\n"
        for sentence in self.setting:
            yield f"{sentence}\n"
        for step in self:
            indent = "  " * (step.depth - 1)
            yield f"{indent}{step.sentence}\n"
        yield f"{self.ending}\n"

    def diagram(self, step: Step, *, colour: bool = False, width: int = 80) -> list[str]:
        """The lines of a step's board, numbered as the sentences are. It is plain if colour needs more than `width`."""
        fits_in_colour = terminal.width(self.puzzle.n, colour=True, rules=self.puzzle.rules) <= width
        marks = dict.fromkeys(self.puzzle.queens, diagram.GIVEN_QUEEN)
        marks |= dict.fromkeys(step.crossed, diagram.ATTACKED) | _marks_of(step.event)
        return terminal.draw(self._scene(step), colour and fits_in_colour, numbered=True, extra=marks)

    def _scene(self, step: Step) -> Scene:
        position = Position.of_squares(self.puzzle.n, step.queens, self.puzzle.blocked, self.puzzle.rules)
        show_attacks = shows_attacks(step, self.strategy)
        match step.event:
            case Reject(row, col, attacker):
                return Scene(position, show_attacks, focus=(row, col), refused=True, attacker=attacker)
            case Place(row, col) | Lift(row, col) | Move(row, col):
                return Scene(position, show_attacks, focus=(row, col))
        return Scene(position, show_attacks)

    @property
    def legend(self) -> str:
        """What the marks of a puzzle's own squares mean in a diagram. It is empty for an empty board."""
        kinds = {diagram.GIVEN_QUEEN: self.puzzle.queens, diagram.BLOCKED: self.puzzle.blocked}
        return "   ".join(f"{mark.plain} {mark.meaning}" for mark, squares in kinds.items() if squares)


def shows_attacks(step: Step, strategy: Strategy) -> bool:
    """Whether to mark the attacked squares. Not on a full board, as in a local search, where they all are."""
    return not (step.is_solution or strategy.is_local)


def _marks_of(event: Event | None) -> dict[Square, SquareMark]:
    """The marks that an event puts along its row of a diagram."""
    match event:
        case CrossOut(row, crossed):
            return {(row, col): diagram.REFUSED for col in crossed}
        case Deduce(_, _, queen, squares):
            return {queen: diagram.QUEEN_JUST_PLACED} if queen else dict.fromkeys(squares, diagram.REFUSED)
        case Choose(row, columns):
            return {(row, col): diagram.CANDIDATE for col in columns}
        case Weigh(row, columns, attackers):
            return {(row, col): diagram.tally_mark(count) for col, count in zip(columns, attackers, strict=True)}
        case Move(row, col, from_col) if col != from_col:
            return {(row, from_col): diagram.VACATED}
    return {}


def _list_squares(noun: str, squares: frozenset[Square]) -> str:
    """A sentence that lists squares, such as `2 blocked squares: row 1, column 2; row 3, column 3.`"""
    names = [square_in_words(square) for square in sorted(squares)[:_MAX_SQUARES_NAMED]]
    if len(squares) > len(names):
        names.append(f"and {len(squares) - len(names):,} more")
    return f"{counted(len(squares), noun)}: {'; '.join(names)}."


def clash_in_words(puzzle: Puzzle) -> str | None:
    """How the given queens break the rules, if they do. It names squares as the steps do, not as chess does."""
    match [square_in_words(queen) for queen in Remainder(puzzle).clashing_queens]:
        case [alone]:
            return f"the given queen on {alone} stands on a blocked square"
        case [first, second]:
            return f"the given queens on {first} and {second} attack each other"
    return None
