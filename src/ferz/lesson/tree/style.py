"""How each kind of node looks, in a picture and in Graphviz alike. The shapes differ, so colour is only a help."""

from typing import NamedTuple

from ferz.lesson.tree.nodes import Fate
from ferz.pictures import palette


class Style(NamedTuple):
    shape: str  # as Graphviz names it
    shape_in_words: str
    outline: str
    fill: str


STYLES = {
    Fate.BRANCH: Style("circle", "circle", palette.INK, palette.PAPER),
    Fate.DEAD_END: Style("square", "square", palette.RED, palette.PALE_RED),
    Fate.SOLUTION: Style("doublecircle", "double circle", palette.GREEN, palette.PALE_GREEN),
    Fate.UNFINISHED: Style("diamond", "diamond", palette.BLUE, palette.PAPER),
}

WAY_TO_A_SOLUTION = "the way to a solution"
"""What a thick edge means."""
