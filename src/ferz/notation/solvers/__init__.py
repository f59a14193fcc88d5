"""The languages of other solvers. Each module exports a puzzle as a whole problem, and reads such files.

`detection.py` tells which language a file is in, and `text.py` has what the modelling languages share.

An export is read back only if its rules are the ones written here. So they are frozen once released: with other rules,
the files that people have already exported would be refused.
"""
