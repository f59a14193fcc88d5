"""Necklaces, and how they are cut into groups. A word has a bit for each line of the board."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, pairwise

from ferz.counting.methods.colours.words import EVEN, Group

Change = Callable[[int], int]
"""What a symmetry of the board does to an even word. It maps each necklace onto a necklace."""


def necklace_of(n: int, word: int) -> Group:
    """The word and its turns, in which the lines that leave one edge of the board come back at the other."""
    board = (1 << n) - 1
    return tuple(sorted({(word << steps | word >> (n - steps)) & board for steps in range(0, n, 2)}))


def necklaces_of(n: int, words: Iterable[int]) -> list[Group]:
    """Those that the words belong to, in the order of their least words."""
    necklaces = []
    seen: set[int] = set()
    for word in words:
        if word not in seen:
            necklaces.append(necklace_of(n, word))
            seen.update(necklaces[-1])
    return sorted(necklaces)


def joined(necklaces: Iterable[Group]) -> Group:
    return tuple(sorted(chain.from_iterable(necklaces)))


def even_groups(n: int, size: int, most_necklaces: int, changes: Sequence[Change]) -> list[Group]:
    """The even words of a size, in groups that each of `changes` maps onto groups.

    The least necklace of each class leads it. Leaders that the same changes leave alone are cut into groups, and the
    images of those are the other groups.
    """
    words = map(sum, combinations([1 << line for line in range(EVEN, n, 2)], size))
    leaders_by_kind: dict[tuple[bool, ...], list[Group]] = {}
    for necklace in necklaces_of(n, words):
        images = [necklace_of(n, change(necklace[0])) for change in changes]
        if necklace <= min(images):
            kind = tuple(image == necklace for image in images)
            leaders_by_kind.setdefault(kind, []).append(necklace)
    leading = [group for leaders in leaders_by_kind.values() for group in _in_groups(leaders, most_necklaces)]
    following = [tuple(sorted(map(change, group))) for group in leading for change in changes]
    return sorted({*leading, *following})


def as_odd(even_group: Group) -> Group:
    return tuple(word << 1 for word in even_group)


def _in_groups(necklaces: Sequence[Group], most: int) -> list[Group]:
    """As few runs as will do, as even in length as they can be."""
    count = -(-len(necklaces) // most)
    edges = [at * len(necklaces) // count for at in range(count + 1)]
    return [joined(necklaces[start:stop]) for start, stop in pairwise(edges)]
