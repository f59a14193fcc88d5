"""A search as a tree, with a node for each queen that it places."""

from ferz.lesson.tree.dot import MOST_IN_DOT, as_dot
from ferz.lesson.tree.nodes import grow
from ferz.lesson.tree.picture import MOST_IN_A_PICTURE, tree_picture

__all__ = ["MOST_IN_A_PICTURE", "MOST_IN_DOT", "as_dot", "grow", "tree_picture"]
