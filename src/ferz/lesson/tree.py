"""The search tree of a story, with a node for each queen that is placed, and that tree as a file for Graphviz."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.lesson.events import DeadEnd, Lift, Place, Solved
from ferz.lesson.story import Story
from ferz.pictures import palette
from ferz.watch import Watch
from ferz.wording import first_few

MAX_DOT_QUEENS = 5000
"""Where the tree of a .dot file is cut. It is enough for every solution of N = 8."""

LABEL_MEANING = "Each node is a queen's square: its row and its column, from 1 at the top left."
THICK_EDGE_MEANING = "the way to a solution"

_MAX_SQUARES_NAMED = 8
_DOT_FONT = "fontname=Helvetica"
_DOT_THICK_EDGE = f'penwidth=3, color="{palette.GREEN}"'
_DOT_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "&": "&amp;"})


class NodeKind(Enum):
    """What came of a node. The value is its meaning in a legend."""

    BRANCH = "the search goes deeper"
    DEAD_END = "dead end"
    SOLUTION = "solution"
    UNFINISHED = "not finished at the cut"


class NodeStyle(NamedTuple):
    """How a kind of node looks, in a picture and in Graphviz alike. The shapes differ, so colour is only a help."""

    shape: str  # as Graphviz names it
    shape_in_words: str
    outline: str
    fill: str


NODE_STYLES = {
    NodeKind.BRANCH: NodeStyle("circle", "circle", palette.INK, palette.PAPER),
    NodeKind.DEAD_END: NodeStyle("square", "square", palette.RED, palette.PALE_RED),
    NodeKind.SOLUTION: NodeStyle("doublecircle", "double circle", palette.GREEN, palette.PALE_GREEN),
    NodeKind.UNFINISHED: NodeStyle("diamond", "diamond", palette.BLUE, palette.PAPER),
}


@dataclass(eq=False)
class Node:
    square: Square | None  # None at the root, which is the board as it was given
    kind: NodeKind = NodeKind.BRANCH
    solution_number: int = 0  # from 1, if it is one
    leads_to_a_solution: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def label(self) -> str:
        return "start" if self.square is None else _square_label(self.square)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the order of the search."""
        yield self
        for child in self.children:
            yield from child.walk()


class SearchTree(NamedTuple):
    root: Node
    puzzle: Puzzle
    title: str
    remarks: list[str]
    """Sentences on the puzzle's clues, and on how the search ended."""

    @property
    def kinds(self) -> list[NodeKind]:
        """The kinds of node that occur, which a legend must explain."""
        present = {node.kind for node in self.root.walk()}
        return [kind for kind in NodeKind if kind in present]

    @property
    def has_thick_edges(self) -> bool:
        """Whether any edge leads to a solution. None does if every queen was given."""
        return any(child.leads_to_a_solution for child in self.root.children)


def build_tree(story: Story, title: str, max_queens: int, watch: Watch) -> SearchTree:
    """Read a story into a tree. The story is cut once it has placed `max_queens`."""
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
                path[-1].kind = NodeKind.DEAD_END
            case Solved():
                path[-1].kind = NodeKind.SOLUTION
                path[-1].solution_number = step.solutions
                for node in path:
                    node.leads_to_a_solution = True
        if step.placed == max_queens:
            story.cut_at(step.number)

    if story.is_cut:
        for node in path:
            if node.kind is NodeKind.BRANCH:
                node.kind = NodeKind.UNFINISHED
    elif story.last.event is None:  # the given queens break the rules
        root.kind = NodeKind.DEAD_END
    clues = " ".join(_clue_sentences(story.puzzle))
    return SearchTree(root, story.puzzle, title, [remark for remark in (clues, story.ending) if remark])


def _clue_sentences(puzzle: Puzzle) -> Iterator[str]:
    for kind, squares in ("Given", puzzle.queens), ("Blocked", puzzle.blocked):
        if squares:
            names = (f"({_square_label(square)})" for square in sorted(squares))
            yield f"{kind}: {first_few(names, len(squares), _MAX_SQUARES_NAMED)}."


def _square_label(square: Square) -> str:
    row, col = square
    return f"{row + 1},{col + 1}"


def as_dot(tree: SearchTree) -> str:
    """The text of a .dot file. Its nodes are numbered in the order of the search."""
    heading_lines = [tree.title, *tree.remarks, "", LABEL_MEANING, *_dot_legend(tree), ""]
    heading = "".join(rf"{_escape_dot(line)}\l" for line in heading_lines)
    lines = [
        f'graph [label="{heading}", labelloc=t, labeljust=l, ordering=out, nodesep=0.12, {_DOT_FONT}];',
        f"node [style=filled, fixedsize=shape, width=0.55, height=0.55, fontsize=12, {_DOT_FONT}];",
        f'edge [arrowhead=none, color="{palette.FAINT}"];',
        *_dot_statements(tree.root),
    ]
    return "digraph search {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _dot_statements(root: Node) -> Iterator[str]:
    names = {node: f"n{number}" for number, node in enumerate(root.walk())}
    for node, name in names.items():
        style = NODE_STYLES[node.kind]
        yield f'{name} [label="{node.label}", shape={style.shape}, color="{style.outline}", fillcolor="{style.fill}"];'
    for node, name in names.items():
        for child in node.children:
            edge = f"{name} -> {names[child]}"
            yield f"{edge} [{_DOT_THICK_EDGE}];" if child.leads_to_a_solution else f"{edge};"


def _dot_legend(tree: SearchTree) -> list[str]:
    entries = [f"{NODE_STYLES[kind].shape_in_words}: {kind.value}" for kind in tree.kinds]
    if tree.has_thick_edges:
        entries.append(f"thick line: {THICK_EDGE_MEANING}")
    return entries


def _escape_dot(text: str) -> str:
    printable = "".join(each if each.isprintable() else "\ufffd" for each in " ".join(text.split()))
    return printable.translate(_DOT_ESCAPES)
