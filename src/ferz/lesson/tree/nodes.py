"""The tree that a story's steps make, and the words that go with it in every format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.lesson.events import DeadEnd, Lift, Place, Solved
from ferz.lesson.story import Story
from ferz.watch import Watch
from ferz.wording import first_few

NAMING = "Each node is a queen's square: its row and its column, from 1 at the top left."

_MOST_SQUARES_NAMED = 8


class Fate(Enum):
    """What came of a node, as a legend says it."""

    BRANCH = "the search goes deeper"
    DEAD_END = "dead end"
    SOLUTION = "solution"
    UNFINISHED = "not finished at the cut"


@dataclass(eq=False)
class Node:
    square: Square | None  # None at the root, which is the board as it was given
    fate: Fate = Fate.BRANCH
    solution_number: int = 0  # from 1, if it is one
    leads_to_a_solution: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def label(self) -> str:
        return "start" if self.square is None else _name(self.square)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the order of the search."""
        yield self
        for child in self.children:
            yield from child.walk()


class Tree(NamedTuple):
    root: Node
    puzzle: Puzzle
    title: str
    remarks: list[str]
    """Sentences on the puzzle's clues, and on how the search ended."""

    @property
    def fates(self) -> list[Fate]:
        """Those that a legend must explain."""
        present = {node.fate for node in self.root.walk()}
        return [fate for fate in Fate if fate in present]

    @property
    def has_a_way_to_a_solution(self) -> bool:
        """Whether any edge leads to one. None does if every queen was given."""
        return any(child.leads_to_a_solution for child in self.root.children)


def grow(story: Story, title: str, most_queens: int, watch: Watch) -> Tree:
    """Read the story, and cut it once it has placed `most_queens`."""
    root = Node(None)
    path = [root]
    for step in story:
        watch.tick()
        match step.event:
            case Place(row, col):
                child = Node((row, col))
                path[-1].children.append(child)
                path.append(child)
            case Lift():
                path.pop()
            case DeadEnd():
                path[-1].fate = Fate.DEAD_END
            case Solved():
                path[-1].fate = Fate.SOLUTION
                path[-1].solution_number = step.solutions
                for node in path:
                    node.leads_to_a_solution = True
        if step.placed == most_queens:
            story.cut_at(step.number)

    if story.is_cut:
        for node in path:
            if node.fate is Fate.BRANCH:
                node.fate = Fate.UNFINISHED
    elif story.last.event is None:  # the given queens break the rules
        root.fate = Fate.DEAD_END
    clues = " ".join(_clues(story.puzzle))
    return Tree(root, story.puzzle, title, [remark for remark in (clues, story.ending) if remark])


def _clues(puzzle: Puzzle) -> Iterator[str]:
    for kind, squares in ("Given", puzzle.queens), ("Blocked", puzzle.blocked):
        if squares:
            names = (f"({_name(square)})" for square in sorted(squares))
            yield f"{kind}: {first_few(names, len(squares), _MOST_SQUARES_NAMED)}."


def _name(square: Square) -> str:
    row, col = square
    return f"{row + 1},{col + 1}"
