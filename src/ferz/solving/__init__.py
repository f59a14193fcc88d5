"""Finding one solution, or the reason why there is none.

    solve, blame, each  the public functions: one puzzle, the clues that make it impossible, and sets of puzzles
    solver              the options, and the construction that solves an empty board with no search
    portfolio           which searches take turns on which boards
    searches, sat       those searches: backtracking, local search, belief propagation and SAT
    cadical             the SAT solver, which can run as a process of its own
    deduction, forcing  what shows without a search: forced queens, and some proofs that there is no solution
    reasoning, masks    the steps by which a person solves a board, which also grade a puzzle
    sentences           a whole chain of those steps, in words
    walks, bitmask      exhaustive search, compiled and in Python, which counting and generating use too
    processes           the pool that runs a set of puzzles

A square is *open* if it is neither blocked nor attacked. A board is *sparse* if its rows have few open squares.
`ferz.board.remainder` defines *free* rows and *picks*.
"""
