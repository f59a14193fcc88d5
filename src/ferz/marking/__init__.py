"""Judging many answers: one by one, or as a list that should hold every solution."""
