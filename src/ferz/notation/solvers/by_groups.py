"""Exports of a puzzle under any rules. Each spells out the groups, so ferz does not read them back.

The variables, and so a solver's answers, are those of the classic exports.
"""

from collections.abc import Iterator
from itertools import count

from ferz.board.puzzle import Puzzle
from ferz.board.rules import groups_of
from ferz.board.squares import Square
from ferz.notation.solvers.dimacs import Clause, at_most_one, clause_line, variable_of

Constraint = tuple[list[Square], int, int]
"""Some squares, and the fewest and the most queens that they hold."""


def _constraints(puzzle: Puzzle) -> Iterator[Constraint]:
    for (family, _), squares in groups_of(puzzle.rules, puzzle.n).items():
        needs_a_queen = family in puzzle.rules.full_families
        if needs_a_queen or len(squares) > 1:
            yield squares, int(needs_a_queen), 1
    yield from (([square], 1, 1) for square in sorted(puzzle.queens))
    yield from (([square], 0, 0) for square in sorted(puzzle.blocked))


def _heading(puzzle: Puzzle) -> str:
    return f"N queens under the rules {puzzle.rules}, for N = {puzzle.n}."


def dimacs_text(puzzle: Puzzle) -> Iterator[str]:
    n = puzzle.n
    fresh = count(n * n + 1)
    clauses: list[Clause] = []
    for squares, fewest, most in _constraints(puzzle):
        variables = [variable_of(n, square) for square in squares]
        clauses += [variables] if fewest else []
        clauses += at_most_one(variables, fresh) if most else [[-variable] for variable in variables]
    yield f"c {_heading(puzzle)} Each solution is exactly one model.\n"
    yield f"c Variable 1 + {n} * row + col is a queen on that square, counting from 0 at the top left.\n"
    yield f"p cnf {next(fresh) - 1} {len(clauses)}\n"
    yield from map(clause_line, clauses)


def asp_text(puzzle: Puzzle) -> Iterator[str]:
    yield f"% {_heading(puzzle)} Rows and columns count from 1 at the top left.\n"
    yield f"num(1..{puzzle.n}).\n"
    yield "{ queen(R, C) } :- num(R), num(C).\n"
    for squares, fewest, most in _constraints(puzzle):
        queens = "; ".join(f"queen({row + 1},{col + 1})" for row, col in squares)
        yield f":- not {fewest} {{ {queens} }} {most}.\n"
    yield "#show queen/2.\n"


def minizinc_text(puzzle: Puzzle) -> Iterator[str]:
    yield f"% {_heading(puzzle)} q is the column of each row's queen, counting from 1 at the top left.\n"
    yield f"array[1..{puzzle.n}] of var 1..{puzzle.n}: q;\n"
    yield from (f"constraint {comparison};\n" for comparison in _comparisons(puzzle, "bool2int"))
    yield "solve satisfy;\n"
    yield 'output ["q = ", show(q), ";\\n"];\n'


def essence_text(puzzle: Puzzle) -> Iterator[str]:
    yield "language ESSENCE' 1.0\n"
    yield f"$ {_heading(puzzle)} q is the column of each row's queen, counting from 1 at the top left.\n"
    yield f"letting n = {puzzle.n}\n"
    yield "find q : matrix indexed by [int(1..n)] of int(1..n)\n"
    yield "such that\n"
    yield ",\n".join(f"    {comparison}" for comparison in _comparisons(puzzle, "toInt")) + "\n"


def _comparisons(puzzle: Puzzle, as_a_number: str) -> Iterator[str]:
    for squares, fewest, most in _constraints(puzzle):
        queens = " + ".join(f"{as_a_number}(q[{row + 1}] = {col + 1})" for row, col in squares)
        yield f"{queens} {'=' if fewest == most else '<='} {most}"
