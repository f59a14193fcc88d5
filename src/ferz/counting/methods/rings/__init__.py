"""Counting by rings: as by colours, but a pattern of rows or columns is counted once, wherever it may slide to.

A *necklace* is a word with all its turns, and here a group is a few necklaces. A *ring* is two groups, either of which
gives the even lines while the other gives the odd ones. A unit is a ring of rows and a ring of columns. It has the
cells in which the queens of one colour, either, have their lines in those. docs/rings.md works through a small board.
"""
