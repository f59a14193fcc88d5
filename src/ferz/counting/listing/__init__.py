"""Lists of every solution.

solutions, batch  the public functions
listing           a list under way, as values, arrays or text
template          the text of many solutions at once
resuming          a list's file with a checkpoint
"""
