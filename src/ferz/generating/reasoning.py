"""How hard a puzzle is: which of a person's two steps it takes to solve it.

Both steps only close squares, and a step that can be taken stays possible. So their order changes nothing.
"""

from ferz.generating.grid import Clues, Grid

EASY = "easy"
MEDIUM = "medium"
HARD = "hard"
DIFFICULTIES = EASY, MEDIUM, HARD


def difficulty_of(grid: Grid, clues: Clues) -> str:
    """That of a puzzle with one solution. A puzzle with more is called hard, since no reasoning ends in just one."""
    solver = _Reasoner(grid, clues)
    solver.place_forced_queens()
    if not solver.lines_left:
        return EASY
    while solver.look_ahead():
        solver.place_forced_queens()
    return HARD if solver.lines_left else MEDIUM


def is_within(difficulty: str, grid: Grid, clues: Clues) -> bool:
    """Whether a puzzle is no harder than that."""
    if difficulty == EASY:  # it saves looking ahead
        solver = _Reasoner(grid, clues)
        solver.place_forced_queens()
        return not solver.lines_left
    return DIFFICULTIES.index(difficulty_of(grid, clues)) <= DIFFICULTIES.index(difficulty)


class _Reasoner:
    """It works on a puzzle that has a solution, so no line runs out of squares."""

    def __init__(self, grid: Grid, clues: Clues) -> None:
        self._attacked_from = grid.attacked_from
        self._open = grid.open_squares(clues)
        self.lines_left = [line for line in grid.rows + grid.columns if not line & clues.queens]
        """The rows and columns that need a queen."""

    def place_forced_queens(self) -> None:
        """A row or column with one open square has its queen there."""
        while True:
            undecided = []
            for line in self.lines_left:
                choices = self._open & line
                if choices.bit_count() == 1:
                    self._open &= ~self._attacked_from[choices.bit_length() - 1]
                else:
                    undecided.append(line)
            if len(undecided) == len(self.lines_left):
                return
            self.lines_left = undecided

    def look_ahead(self) -> bool:
        """Close each square from which a queen would attack all that is open of a line. Say whether there were any."""
        before = self._open
        for line in self.lines_left:
            choices = self._open & line
            attacking_all = self._open
            while choices and attacking_all:
                choice = choices.bit_length() - 1
                attacking_all &= self._attacked_from[choice]
                choices ^= 1 << choice
            self._open &= ~attacking_all
        return self._open != before
