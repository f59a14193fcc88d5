"""Each strategy as a student would write it: plain functions, no generators, and nothing from ferz.

The page shows these files, from below their docstrings. A comment at the end of a line names the event that the line
stands for. Each file has a `solve(n, queens, blocked)`, where `queens` maps a row to its given queen's column.
"""
