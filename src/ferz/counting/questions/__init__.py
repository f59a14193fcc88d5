"""Answers that are built from counts: a sample, a position in the list, a map of the squares, and the like."""
