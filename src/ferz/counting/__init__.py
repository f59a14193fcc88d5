"""Counting and listing solutions, and the answers that are built from counts."""
