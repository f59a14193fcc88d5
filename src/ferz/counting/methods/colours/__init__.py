"""Counting by colours: the queens on black squares and those on white share no diagonal, so they are counted apart.

A *word* is a set of the even rows, the odd rows, the even columns or the odd columns: those whose queens are on black.
A *cell* is one word of each of the four kinds. A *group* is up to 32 words of one kind, and a *tile*, the plan's unit,
is one group of each kind: it holds every cell that they make.
"""
