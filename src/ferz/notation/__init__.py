"""Boards as text, in and out.

`formats.py` writes boards, and `read.py` has the functions that read them. `solvers/` writes and reads the languages of
other solvers.

Reading takes five steps:

1. `document.py` turns bytes into numbered lines.
2. `tokens.py` and `tokenizer.py` turn lines into tokens: words, a size, or a row of cells without its decoration.
3. `blocks.py` gathers the rows that stand together into a block.
4. `shapes/` tries every shape of board on a block, and takes the one that fits.
5. `layout.py` tells from their positions what the other lines are, and `draft.py` joins the parts of each board.

Four kinds of text skip most steps: a solver's language, JSON objects (`json_objects.py`), levels of regions
(`levels.py`), and a plain size or plain lists of columns (`shortcuts.py`). `stated_rules.py` then gives each its rules.
"""
