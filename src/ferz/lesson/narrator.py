"""Put each event of a search into a sentence. Rows and columns count from 1 at the top left."""

from collections.abc import Iterable, Sequence

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square, shared_line
from ferz.lesson.events import (
    Choose,
    CrossOut,
    DeadEnd,
    GiveUp,
    Inspect,
    Lift,
    Move,
    Place,
    Reject,
    SearchEvent,
    Solved,
    Start,
    Weigh,
    squares_tried,
)
from ferz.lesson.strategies.strategy import Strategy
from ferz.wording import counted

_MAX_LISTED = 20  # numbers in a sentence
_ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
)


class Narrator:
    """Follows one search. Its public attributes are the queens and the counters after the latest event."""

    def __init__(self, puzzle: Puzzle, strategy: Strategy) -> None:
        self._n = puzzle.n
        self._strategy = strategy
        self._given = tuple(sorted(puzzle.queens))
        self._given_rows = {row for row, _ in self._given}
        self._lifted_from: int | None = None  # the row whose queen was lifted since one was last placed
        self._stuck_row: int | None = None  # the latest dead end, until a queen gets that far down
        self._attackers_in: dict[int, int] = {}  # for each column of the row that was last weighed
        self.queens = self._given
        self.depth = 0
        self.tried = 0
        self.placed = 0
        self.dead_ends = 0
        self.solutions = 0
        self.why_nothing_is_left = ""  # if the search ended now, with no solution

    def tell(self, event: SearchEvent) -> str:
        """Update the queens and the counters, and return the event's sentence."""
        sentence = self._dispatch(event)
        self.tried += squares_tried(event)
        self.depth = self._depth_at(event)
        return sentence[0].upper() + sentence[1:]

    def _dispatch(self, event: SearchEvent) -> str:
        match event:
            case Reject(row, col, attacker):
                return self._reject((row, col), attacker)
            case Place(row, col):
                return self._place(row, col)
            case DeadEnd(row):
                return self._dead_end(row)
            case Lift(row, col):
                return self._lift(row, col)
            case Solved(solution):
                return self._solved(solution)
            case CrossOut():
                return self._cross_out(event)
            case Choose(row, columns):
                return self._choose(row, columns)
            case Start(attempt):
                return self._start(attempt)
            case Inspect(attacked):
                return self._inspect(attacked)
            case Weigh(row, columns, attackers):
                return self._weigh(row, columns, attackers)
            case Move(row, col, from_col):
                return self._move(row, col, from_col)
            case GiveUp(attempts):
                return self._give_up(attempts)

    def _depth_at(self, event: SearchEvent) -> int:
        """How many calls of the recursive function are under way."""
        if self._strategy.is_local:
            return 0
        if self._strategy.recurses_by_row:
            row: int = getattr(event, "row", self._n)  # a solution lies past the last one
            return row + 1
        placed_queens = len(self.queens) - len(self._given)
        has_its_queen = isinstance(event, Place | CrossOut)
        return placed_queens if has_its_queen else placed_queens + 1

    def _queen_of(self, row: int) -> str:
        if row in self._given_rows:
            return f"the given queen of row {row + 1}"
        # Only then is the queen of row 4 sure to be the fourth on the board.
        are_in_order = self._strategy.recurses_by_row and not self._given
        if are_in_order and row < len(_ORDINALS):
            return f"the {_ORDINALS[row]} queen"
        return f"the queen of row {row + 1}"

    def _reject(self, square: Square, attacker: Square | None) -> str:
        if attacker is None:
            return f"{square_in_words(square)} is blocked."
        attacker_row, _ = attacker
        line = shared_line(attacker, square)
        return f"{square_in_words(square)} shares a {line} with {self._queen_of(attacker_row)}."

    def _place(self, row: int, col: int) -> str:
        verb = "moves" if row == self._lifted_from else "goes"
        self.placed += 1
        self.queens = (*self.queens, (row, col))
        self._lifted_from = None
        if self._stuck_row is not None and row >= self._stuck_row:
            self._stuck_row = None
        return f"{self._queen_of(row)} {verb} to column {col + 1}."

    def _dead_end(self, row: int) -> str:
        self.dead_ends += 1
        self.why_nothing_is_left = f"row {row + 1} has no free square"
        if not self._strategy.recurses_by_row:
            return f"Row {row + 1} has no open square: a dead end."
        verb = "still has" if row == self._stuck_row else "has"
        self._stuck_row = row
        return f"Row {row + 1} {verb} no free square."

    def _lift(self, row: int, col: int) -> str:
        run_out = "" if self._lifted_from is None else f"Row {self._lifted_from + 1} has run out of squares. "
        self.queens = self.queens[:-1]
        self._lifted_from = row
        self.why_nothing_is_left = f"every square of row {row + 1} leads to a dead end"
        return f"{run_out}Back to row {row + 1}: lift {self._queen_of(row)} from column {col + 1}."

    def _solved(self, columns: Iterable[int]) -> str:
        self.solutions += 1
        from_one = " ".join(str(col + 1) for col in columns)
        return f"Solution {self.solutions}: {from_one}"

    def _cross_out(self, event: CrossOut) -> str:
        attacker_row, _ = event.attacker
        crossed = _numbered("column", event.crossed) if event.crossed else "nothing"
        left = counted(len(event.left), "square") if event.left else "none"
        return f"In row {event.row + 1}, {self._queen_of(attacker_row)} crosses out {crossed}: {left} left."

    def _choose(self, row: int, columns: Sequence[int]) -> str:
        has = f"Row {row + 1} is next: it has {counted(len(columns), 'open square')}"
        is_the_last = len(self.queens) == self._n - 1
        return f"{has}, and is the last." if is_the_last else f"{has}, and no row has fewer."

    def _start(self, attempt: int) -> str:
        self.queens = self._given
        if attempt == 1:
            return "Attempt 1: each empty row gets a queen, at random."
        return f"Out of moves. Attempt {attempt}: start again, at random."

    def _inspect(self, attacked: Sequence[int]) -> str:
        if not attacked:
            return "No queen is attacked."
        queens, are = ("queen", "is") if len(attacked) == 1 else ("queens", "are")
        aside = "given queens aside, " if self._given else ""
        return f"{aside}the {queens} of {_numbered('row', attacked)} {are} attacked."

    def _weigh(self, row: int, columns: Sequence[int], attackers: Sequence[int]) -> str:
        self._attackers_in = dict(zip(columns, attackers, strict=True))
        picked = f"Of those, pick row {row + 1} at random. Count each square's attackers"
        if self._n > _MAX_LISTED:
            return f"{picked}: the fewest is {min(attackers)}."
        counts = " ".join(str(self._attackers_in.get(col, "#")) for col in range(self._n))
        return f"{picked}: {counts}."

    def _move(self, row: int, col: int, from_col: int) -> str:
        attackers = counted(self._attackers_in[col], "attacker")
        if col == from_col:
            return f"{self._queen_of(row)} stays in column {col + 1}, with {attackers}."
        self.placed += 1
        self.queens = tuple((row, col) if queen == (row, from_col) else queen for queen in self.queens)
        return f"{self._queen_of(row)} moves from column {from_col + 1} to column {col + 1}, with {attackers}."

    def _give_up(self, attempts: int) -> str:
        if attempts == 0:
            return "Give up: a row is all blocked, so its queen has nowhere to start."
        return f"Out of moves. Give up after {counted(attempts, 'attempt')}."


def square_in_words(square: Square) -> str:
    row, col = square
    return f"row {row + 1}, column {col + 1}"


def _numbered(noun: str, indices: Sequence[int]) -> str:
    """A list of rows or columns in words: "row 2", "rows 1, 3 and 4" or, if it is long, just "40 rows"."""
    if len(indices) > _MAX_LISTED:
        return counted(len(indices), noun)
    *others, last = (str(index + 1) for index in indices)
    if not others:
        return f"{noun} {last}"
    return f"{noun}s {', '.join(others)} and {last}"
