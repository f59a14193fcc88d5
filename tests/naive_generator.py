"""The definitions of a good puzzle, written out plainly. This shares nothing with ferz but the `Puzzle` value."""

from functools import cache
from itertools import product

import oracle

from ferz import Puzzle


@cache
def lines(n):
    rows = [{(row, col) for col in range(n)} for row in range(n)]
    return rows + [{(col, row) for row, col in squares} for squares in rows]


@cache
def attacked_from(n, queen):
    return {square for square in product(range(n), repeat=2) if oracle.attack(square, queen)}


def is_solved_by_reasoning(puzzle, may_look_ahead):
    """One step at a time, as the manual has them."""
    queens = set(puzzle.queens)
    crossed_out = set(puzzle.blocked)
    while len(queens) < puzzle.n:
        squares = set(product(range(puzzle.n), repeat=2)) - crossed_out
        free = squares.difference(*(attacked_from(puzzle.n, queen) for queen in queens))
        choices = [line & free for line in lines(puzzle.n) if not line & queens]
        forced = [squares for squares in choices if len(squares) == 1]
        if forced:
            queens |= forced[0]
            continue
        if not may_look_ahead:
            return False
        fatal = {
            square
            for square, squares in product(free, choices)
            if square not in squares and squares <= attacked_from(puzzle.n, square)
        }
        if not fatal:
            return False
        crossed_out |= fatal
    return True


def difficulty(puzzle):
    if is_solved_by_reasoning(puzzle, may_look_ahead=False):
        return "easy"
    return "medium" if is_solved_by_reasoning(puzzle, may_look_ahead=True) else "hard"


def with_a_clue_less(puzzle):
    for square in puzzle.queens | puzzle.blocked:
        yield Puzzle(puzzle.n, queens=puzzle.queens - {square}, blocked=puzzle.blocked - {square})


def symmetry_class(puzzle):
    last = puzzle.n - 1
    images = set()
    for _ in range(4):
        puzzle = moved(puzzle, lambda row, col: (col, last - row))
        images |= {puzzle, moved(puzzle, lambda row, col: (row, last - col))}
    return frozenset(images)


def moved(puzzle, move):
    queens = [move(*square) for square in puzzle.queens]
    return Puzzle(puzzle.n, queens=queens, blocked=[move(*square) for square in puzzle.blocked])


def is_of_kind(puzzle, kind):
    return {"queens": not puzzle.blocked, "blocked": not puzzle.queens, "both": puzzle.queens and puzzle.blocked}[kind]


@cache
def every_puzzle(n, kind):
    """The symmetry class of each, with its difficulty."""
    boards = [frozenset(enumerate(columns)) for columns in oracle.solutions(Puzzle(n))]
    found = {}
    for columns in filter(oracle.least_of_its_class, oracle.solutions(Puzzle(n))):
        board = frozenset(enumerate(columns))
        for clues in minimal_clues(board, boards, kind):
            puzzle = Puzzle(n, queens=clues & board, blocked=clues - board)
            if is_of_kind(puzzle, kind):
                found[symmetry_class(puzzle)] = difficulty(puzzle)
    return found


def minimal_clues(board, boards, kind):
    """A clue is a square, and it tells two boards apart if just one of them has a queen there."""
    differences = [
        {"queens": board - other, "blocked": other - board, "both": board ^ other}[kind]
        for other in boards
        if other != board
    ]
    sets = {frozenset()}
    for difference in differences:
        sets = {clues if clues & difference else clues | {square} for clues in sets for square in difference}
    return [clues for clues in sets if not any(all((clues - {each}) & d for d in differences) for each in clues)]
