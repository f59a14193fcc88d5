"""A puzzle as the page's script reads it: its clues, its rules and its chain of reasoning, all as data."""

from collections import defaultdict
from hashlib import sha256

from ferz.board import borders
from ferz.board.position import leap_in_words
from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.board.rules import LEAP, groups_of
from ferz.lesson.story import Story
from ferz.pictures import palette
from ferz.solving import sentences
from ferz.watch import Watch

_DIGEST_DIGITS = 16


def puzzle_as_json(puzzle: Puzzle, number: int, label: str) -> dict[str, object]:
    """`number` names the puzzle in the page's address, and `label` in its menu."""
    remainder = Remainder(puzzle)
    empty_story = Story(puzzle, ())
    rules = puzzle.rules
    return {
        "number": number,
        "label": label,
        "n": puzzle.n,
        "given": sorted(puzzle.queens),
        "blocked": sorted(puzzle.blocked),
        "setting": empty_story.setting,
        "task": f"Put one queen in each row and each column, {rules.in_words}.",
        "families": _families(puzzle),
        "regions": rules.regions,
        "colours": {label: palette.region_colour(at) for label, at in borders.numbers_of(rules.regions).items()},
        "clash": empty_story.ending if remainder.clash else None,
        "isUnsolvable": remainder.unsolvable_reason is not None,
    }


def level_as_json(puzzle: Puzzle, number: int, label: str, watch: Watch) -> dict[str, object]:
    """A puzzle to play. Its chain stops where it would have to guess, so each step holds for every solution."""
    steps = [] if Remainder(puzzle).clash else list(sentences.reason(puzzle, watch, may_guess=False))
    queens = len(puzzle.queens) + sum(step.queen is not None for step in steps)
    clues = sorted(puzzle.queens), sorted(puzzle.blocked)
    level = {
        "digest": sha256(repr((puzzle.n, puzzle.rules.as_json(), clues)).encode()).hexdigest()[:_DIGEST_DIGITS],
        "chain": [step._asdict() for step in steps if step.kind != sentences.DEAD_END],
        "isChainWhole": queens == puzzle.n,
    }
    return puzzle_as_json(puzzle, number, label) | {"level": level}


def _families(puzzle: Puzzle) -> list[dict[str, object]]:
    """The groups of each family, with squares numbered in reading order."""
    rules = puzzle.rules
    groups_by_family = defaultdict(list)
    for (family, _), squares in groups_of(rules, puzzle.n).items():
        groups_by_family[family].append([row * puzzle.n + col for row, col in squares])
    return [
        {"relation": _relation(puzzle, family), "isFull": family in rules.full_families, "groups": groups}
        for family, groups in groups_by_family.items()
    ]


def _relation(puzzle: Puzzle, family: str) -> str:
    """What follows "the two queens", if they are in one group of this family."""
    if family == LEAP:
        return leap_in_words(puzzle.rules.leap_name)
    return f"share a {'diagonal' if family in puzzle.rules.diagonals else family}"
