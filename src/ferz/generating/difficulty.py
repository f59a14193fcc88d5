"""Grading a puzzle, by which of a person's two steps it takes to solve it.

Both steps only close squares, and a step that can be taken stays possible. So their order changes nothing.
"""

from ferz.generating.masks import BoardMasks, Clues

EASY = "easy"
MEDIUM = "medium"
HARD = "hard"
DIFFICULTIES = EASY, MEDIUM, HARD


def difficulty_of(masks: BoardMasks, clues: Clues) -> str:
    """The difficulty of a puzzle. One with several solutions is called hard, since no reasoning ends in just one."""
    reasoner = _Reasoner(masks, clues)
    reasoner.place_forced_queens()
    if not reasoner.lines_left:
        return EASY
    while reasoner.look_ahead():
        reasoner.place_forced_queens()
    return HARD if reasoner.lines_left else MEDIUM


def is_no_harder_than(difficulty: str, masks: BoardMasks, clues: Clues) -> bool:
    """Whether a puzzle is no harder than `difficulty`."""
    if difficulty == EASY:  # it saves looking ahead
        reasoner = _Reasoner(masks, clues)
        reasoner.place_forced_queens()
        return not reasoner.lines_left
    return DIFFICULTIES.index(difficulty_of(masks, clues)) <= DIFFICULTIES.index(difficulty)


class _Reasoner:
    """Solves as a person does. The puzzle must have a solution, so that no line runs out of squares."""

    def __init__(self, masks: BoardMasks, clues: Clues) -> None:
        self._attacked_from = masks.attacked_from
        self._open = masks.open_squares(clues)
        self.lines_left = [line for line in masks.rows + masks.columns if not line & clues.queens]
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
