"""Generating puzzles: choosing clues that leave one solution, and grading how hard that is to find.

    generate       the public functions: their options, their messages and the text that they write
    puzzle_stream  the puzzles of one seed, in order. It joins the parts below
    clues          random clues for a given solution
    enumeration    every puzzle of a small board
    uniqueness     whether clues leave one solution, and whether each is needed for that
    difficulty     easy, medium or hard
    levels         the levels of regions of one seed
    worksheet      pages to print

A *clue* is a given queen or a blocked square. It is *spare* if the puzzle has one solution without it too.

Each seed keeps its puzzles, so no choice here may depend on the time, or on the order in which a search meets
solutions.
"""
