"""Boards and their rules. It needs only the standard library.

squares                      chess names, and the lines through a square: the attack rule
rules                        the other groups of squares that a kind of board has
position                     queens on a board, and which of them attack each other
puzzle, solution, placement  the public values
checking                     whether a position is a solution, and what is wrong with it if not
diagram                      a position with things to point out, and its drawing as plain text
borders                      that drawing for a level of regions
symmetry                     rotations and reflections
remainder                    the part of a puzzle that is left to search
published                    the known numbers of solutions
"""
