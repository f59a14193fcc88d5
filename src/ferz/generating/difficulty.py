"""Grading a puzzle or a level, by the hardest step that a person needs to solve it."""

from ferz.solving.masks import BoardMasks, Clues
from ferz.solving.reasoning import Kind, Reasoner

EASY = "easy"
MEDIUM = "medium"
HARD = "hard"
DIFFICULTIES = EASY, MEDIUM, HARD

HARDEST_STEP = {EASY: Kind.CONFINED, MEDIUM: Kind.LOOK_AHEAD}
"""A puzzle that needs more is hard."""


def difficulty_of(masks: BoardMasks, clues: Clues) -> str:
    """The puzzle must have a solution. One with several is called hard, since no reasoning ends in just one."""
    hardest = Reasoner.of(masks, clues).solve(HARDEST_STEP[MEDIUM])
    if hardest is None:
        return HARD
    return EASY if hardest <= HARDEST_STEP[EASY] else MEDIUM


def is_no_harder_than(difficulty: str, masks: BoardMasks, clues: Clues) -> bool:
    return difficulty == HARD or Reasoner.of(masks, clues).solve(HARDEST_STEP[difficulty]) is not None
