from itertools import combinations, product

import oracle

from ferz.board.squares import DIRECTIONS, line_numbers, lines_through, shared_line

SQUARES = list(product(range(6), repeat=2))


def test_every_form_of_the_rule_agrees_with_the_oracle():
    for one, other in combinations(SQUARES, 2):
        shared = set(lines_through(one)) & set(lines_through(other))
        assert bool(shared) == oracle.attack(one, other)
        assert [shared_line(one, other)] == ([DIRECTIONS[direction] for direction, _ in shared] or [None])


def test_lines_have_the_same_numbers_in_bulk():
    assert lines_through((1, 3)) == (("row", 1), ("column", 3), ("rising", 4), ("falling", -2))
    rows, columns = zip(*SQUARES, strict=True)
    for direction in DIRECTIONS:
        one_by_one = [dict(lines_through(square))[direction] for square in SQUARES]
        assert list(line_numbers(direction, rows, columns)) == one_by_one
