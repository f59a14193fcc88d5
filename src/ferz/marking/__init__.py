"""Judging answers: one (`check.py`), a whole list (`check_all.py`), or a class (`check_each.py`).

A survey is the result of checking a list. A submission is what one student handed in, and a mark is the verdict on it.
"""
