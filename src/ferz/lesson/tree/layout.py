"""Where the nodes of a tree go: each above the middle of its children, and subtrees as close as they fit."""

from typing import NamedTuple

from ferz.lesson.tree.nodes import Node


class Spot(NamedTuple):
    across: float  # from 0. Two nodes of one level are at least 1 apart
    level: int


class _Span(NamedTuple):
    left: float
    right: float


_Outline = list[_Span]
"""How far a subtree reaches on each level, from its root down, and measured from its root."""


def spots_of(root: Node) -> dict[Node, Spot]:
    offsets: dict[Node, float] = {}  # from the parent
    outline = _pack(root, offsets)
    spots = {root: Spot(across=-min(span.left for span in outline), level=0)}
    for node in root.walk():
        across, level = spots[node]
        for child in node.children:
            spots[child] = Spot(across + offsets[child], level + 1)
    return spots


def _pack(node: Node, offsets: dict[Node, float]) -> _Outline:
    """Fill in the offsets of all below the node."""
    itself = _Span(0, 0)
    if not node.children:
        return [itself, itself]  # the room under a leaf stays free for its remark
    together: _Outline = []
    places = []
    for child in node.children:
        outline = _pack(child, offsets)
        place = max((old.right + 1 - new.left for old, new in zip(together, outline, strict=False)), default=0)
        places.append(place)
        together = _joined(together, _shifted(outline, place))
    middle = (places[0] + places[-1]) / 2
    for child, place in zip(node.children, places, strict=True):
        offsets[child] = place - middle
    return [itself, *_shifted(together, -middle)]


def _shifted(outline: _Outline, by: float) -> _Outline:
    return [_Span(left + by, right + by) for left, right in outline]


def _joined(first: _Outline, second: _Outline) -> _Outline:
    shared = [_Span(one.left, other.right) for one, other in zip(first, second, strict=False)]
    return [*shared, *first[len(shared) :], *second[len(shared) :]]
