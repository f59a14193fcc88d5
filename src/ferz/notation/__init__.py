"""Boards as text, in and out.

`formats.py` writes boards, and `exports/` writes a puzzle for another solver.

Reading takes five steps, and `reading.py` joins them:

1. `document.py` turns bytes into numbered lines.
2. `tokens/` turns each line into entries: words, a size, or a row of cells without its decoration.
3. `blocks.py` gathers the rows that stand together.
4. `shapes/` tries every shape on a block, and takes the one that fits.
5. `layout.py` says from their positions what the other lines are, and `draft.py` joins the parts of each board.

A solver's language has a grammar of its own, so `solvers/` goes from the lines straight to the boards. So does
`records.py`, for the JSON objects that `objects.py` finds, and `bulk.py`, for long lists of plain columns.
"""
