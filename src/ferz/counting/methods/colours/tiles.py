"""The units of a count by colours: one tile of each class on an empty board, and every tile of a puzzle."""

from collections.abc import Iterator, Sequence
from itertools import product

from ferz.counting.methods.colours import words
from ferz.counting.methods.colours.families import Family, Side, Sides, Symmetries, Tiles, families, keep, numbers_of
from ferz.counting.methods.colours.words import EVEN, ODD, Group


def up_to_symmetry(n: int) -> Tiles:
    """One tile from each class under the board's eight symmetries, weighted by the size of the class."""
    found: list[Family] = []
    if n % 2:
        for size in range(1, n // 2 + 2):
            found += _of_an_odd_board(n, size)
    else:
        for size in range(n // 2 + 1):
            if 4 * size >= n:  # swapping the colours gives the rest
                found += _of_an_even_board(n, size)
    return Tiles(found)


def _of_an_odd_board(n: int, size: int) -> Iterator[Family]:
    """Turning the rows over, or the columns, keeps the colours and reverses that side's words."""
    even_groups = words.groups_of_an_odd_board(n, EVEN, size)
    odd_groups = words.groups_of_an_odd_board(n, ODD, size - 1)
    sides = _every_side(even_groups, odd_groups)
    even_reversed = numbers_of(even_groups, lambda word: words.reverse(n, word))
    odd_reversed = numbers_of(odd_groups, lambda word: words.reverse(n, word))

    def reverse(side: Side) -> Side:
        even, odd = side
        return even_reversed[even], odd_reversed[odd]

    moves = [keep, reverse]
    return families(sides, Symmetries(moves, list(product(moves, moves))), times=1)


def _of_an_even_board(n: int, size: int) -> Iterator[Family]:
    """Turning the rows over reverses their words, and swaps the colours, which complements both sides' words."""
    even_groups = words.even_groups_of_an_even_board(n, size)
    odd_groups = [tuple(words.reverse(n, word) for word in group) for group in even_groups]
    sides = _every_side(even_groups, odd_groups)

    def reverse(side: Side) -> Side:
        even, odd = side
        return odd, even

    half_turn_or_not = [(keep, keep), (reverse, reverse)]
    if 4 * size > n:
        return families(sides, Symmetries([keep, reverse], half_turn_or_not), times=2)

    complemented = numbers_of(even_groups, lambda word: word ^ words.all_lines(n, EVEN))

    def complement(side: Side) -> Side:
        even, odd = side
        return complemented[even], complemented[odd]

    def both(side: Side) -> Side:
        return complement(reverse(side))

    pairs = [*half_turn_or_not, (both, complement), (complement, both)]
    return families(sides, Symmetries([keep, reverse, complement, both], pairs), times=1)


def _every_side(even_groups: Sequence[Group], odd_groups: Sequence[Group]) -> Sides:
    return Sides(even_groups, odd_groups, list(product(range(len(even_groups)), range(len(odd_groups)))))


def of_puzzle(open_columns: Sequence[int]) -> Tiles:
    """Every tile that the open squares permit: a line that is open on one colour only has its queen on that colour."""
    n = len(open_columns)
    open_rows = [sum(1 << row for row in range(n) if open_columns[row] & (1 << col)) for col in range(n)]
    if not all(open_columns) or not all(open_rows):
        return Tiles([])
    found = []
    for size in range(n % 2, (n + 1) // 2 + 1):
        rows = _sides_of_a_puzzle(open_columns, size)
        columns = _sides_of_a_puzzle(open_rows, size)
        found.append(Family(rows, columns, "each with each", weight=1))
    return Tiles(found)


def _sides_of_a_puzzle(open_squares: Sequence[int], size: int) -> Sides:
    even_groups = _groups_of_a_puzzle(open_squares, EVEN, size)
    odd_groups = _groups_of_a_puzzle(open_squares, ODD, size - len(open_squares) % 2)
    return _every_side(even_groups, odd_groups)


def _groups_of_a_puzzle(open_squares: Sequence[int], parity: int, size: int) -> list[Group]:
    """`open_squares` has a bit for each open square of each line. The black ones have the line's own parity."""
    n = len(open_squares)
    black_squares = words.all_lines(n, parity)
    may_be_black = [line for line in range(parity, n, 2) if open_squares[line] & black_squares]
    contested = [line for line in may_be_black if open_squares[line] & ~black_squares]
    forced = sum(1 << line for line in may_be_black if line not in contested)
    if size < forced.bit_count():
        return []
    choices = words.words_of(n, contested, size - forced.bit_count())
    return words.in_groups([word | forced for word in choices])
