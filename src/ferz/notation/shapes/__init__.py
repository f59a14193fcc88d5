"""The shapes that a block of rows may have: columns, a grid, listed squares or a lone number.

`chooser.py` lists them and tries them all, and `base.py` has what they share.
"""
