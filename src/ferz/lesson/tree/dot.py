"""A tree in the DOT language, for Graphviz to lay out."""

from collections.abc import Iterator

from ferz.lesson.tree.nodes import NAMING, Node, Tree
from ferz.lesson.tree.style import STYLES, WAY_TO_A_SOLUTION
from ferz.pictures import palette

MOST_IN_DOT = 5000
"""Queens: enough for every solution of N = 8."""

_FONT = "fontname=Helvetica"
_THICK = f'penwidth=3, color="{palette.GREEN}"'
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "&": "&amp;"})


def as_dot(tree: Tree) -> str:
    """The text of a .dot file. Its nodes are numbered in the order of the search."""
    heading = "".join(rf"{_escaped(line)}\l" for line in [tree.title, *tree.remarks, "", NAMING, *_legend(tree), ""])
    lines = [
        f'graph [label="{heading}", labelloc=t, labeljust=l, ordering=out, nodesep=0.12, {_FONT}];',
        f"node [style=filled, fixedsize=shape, width=0.55, height=0.55, fontsize=12, {_FONT}];",
        f'edge [arrowhead=none, color="{palette.FAINT}"];',
        *_statements(tree.root),
    ]
    return "digraph search {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _statements(root: Node) -> Iterator[str]:
    names = {node: f"n{number}" for number, node in enumerate(root.walk())}
    for node, name in names.items():
        style = STYLES[node.fate]
        yield f'{name} [label="{node.label}", shape={style.shape}, color="{style.outline}", fillcolor="{style.fill}"];'
    for node, name in names.items():
        for child in node.children:
            edge = f"{name} -> {names[child]}"
            yield f"{edge} [{_THICK}];" if child.leads_to_a_solution else f"{edge};"


def _legend(tree: Tree) -> list[str]:
    entries = [f"{STYLES[fate].shape_in_words}: {fate.value}" for fate in tree.fates]
    if tree.has_a_way_to_a_solution:
        entries.append(f"thick line: {WAY_TO_A_SOLUTION}")
    return entries


def _escaped(text: str) -> str:
    printable = "".join(each if each.isprintable() else "\ufffd" for each in " ".join(text.split()))
    return printable.translate(_ESCAPES)
