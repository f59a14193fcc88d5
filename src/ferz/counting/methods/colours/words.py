"""The words of the colours plan, and how they are cut into groups. A word has a bit for each line of the board."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

Group = tuple[int, ...]
"""Words of one parity and one size."""
Groups = tuple[Group, Group, Group, Group]
"""Of the even rows, the even columns, the odd rows and the odd columns."""

MAX_GROUP_SIZE = 32
EVEN, ODD = 0, 1


def all_lines(n: int, parity: int) -> int:
    return sum(1 << line for line in range(parity, n, 2))


def reverse(n: int, word: int) -> int:
    """The word on a board that is turned over. On an even board, that changes its parity."""
    return int(f"{word:0{n}b}"[::-1], 2)


def words_of(n: int, lines: Iterable[int], size: int) -> list[int]:
    """Every choice of `size` of the lines, in the order of a dictionary whose alphabet runs from the edges inwards.

    Words that are near in that order have their outer lines in common. That makes a group's slabs alike, and its
    spreads too.
    """
    inwards = sorted(lines, key=lambda line: (min(line, n - 1 - line), line))
    return [sum(chosen) for chosen in combinations([1 << line for line in inwards], size)]


def in_groups(words: Sequence[int]) -> list[Group]:
    """As few runs as will do, as even in length as they can be."""
    count = -(-len(words) // MAX_GROUP_SIZE)
    edges = [at * len(words) // count for at in range(count + 1)] if count else []
    return [tuple(words[start:stop]) for start, stop in pairwise(edges)]


def groups_of_an_odd_board(n: int, parity: int, size: int) -> list[Group]:
    """Turning the board over maps each group onto a group. The words that it leaves alone are grouped apart."""
    words = words_of(n, range(parity, n, 2), size)
    place = {word: at for at, word in enumerate(words)}
    palindromes = [word for word in words if reverse(n, word) == word]
    leaders = in_groups([word for word in words if place[word] < place[reverse(n, word)]])
    followers = [tuple(reverse(n, word) for word in group) for group in leaders]
    return [*leaders, *followers, *in_groups(palindromes)]


def even_groups_of_an_even_board(n: int, size: int) -> list[Group]:
    """The groups of even lines. Swapping the colours maps each onto a group, and turning over gives the odd groups."""
    lines = range(EVEN, n, 2)
    other_size = len(lines) - size
    if size < other_size:
        return _complements(n, even_groups_of_an_even_board(n, other_size))
    words = words_of(n, lines, size)
    if size > other_size:
        return in_groups(words)
    leaders = in_groups(words[: len(words) // 2])  # those with line 0
    return [*leaders, *_complements(n, leaders)]


def _complements(n: int, groups: list[Group]) -> list[Group]:
    return [tuple(word ^ all_lines(n, EVEN) for word in group) for group in groups]
