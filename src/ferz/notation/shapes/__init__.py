"""The shapes that a block of rows may have. `chooser.py` lists them, and tries them all."""
