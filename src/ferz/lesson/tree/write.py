"""What does the tree of this search look like?"""

from ferz.errors import InputError
from ferz.lesson import tree as trees
from ferz.lesson.story import Story
from ferz.lesson.strategies.strategy import Strategy
from ferz.output.destination import Output
from ferz.output.kinds import PICTURES, Kind
from ferz.watch import Watch
from ferz.wording import counted

TREES = *PICTURES, Kind.GRAPH
"""The kinds of file that can hold one."""

_LARGEST = 64


def write_tree(story: Story, output: Output, strategy: Strategy, name: str | None, watch: Watch) -> None:
    """Draw the story of a strategy as a tree, with the puzzle's `name` in its title. One that is too large is cut."""
    if strategy.manner.is_local:
        raise InputError(f"{strategy.name} moves queens about and never goes back, so it has no tree; try -o FILE.gif")
    if story.puzzle.n > _LARGEST:
        raise InputError(f"a tree is drawn for boards up to N = {_LARGEST}")

    title = f"{counted(story.puzzle.n, 'queen')} by {strategy.title}"
    if name:
        title += f": {name}"
    is_dot = output.kind is Kind.GRAPH
    most_queens = trees.MOST_IN_DOT if is_dot else trees.MOST_IN_A_PICTURE
    watch.begin("Drawing")
    tree = trees.grow(story, title, most_queens, watch)
    if is_dot:
        output.write_text([trees.as_dot(tree)])
    else:
        output.draw(trees.tree_picture(tree))
    if story.is_cut and story.last.placed == most_queens:
        holds = f"The tree is cut at {most_queens:,} queens, which is all that this kind of file shows."
        watch.note(holds if is_dot else f"{holds} A .dot file takes {trees.MOST_IN_DOT:,}.")
