"""Joining two lists of words, to find the pairs that have no bit in common.

spans      lists in a thread's arena, and filtering them
transpose  turn a block of words into a vector for each bit
sieve      drop most pairs in bulk, and hand over the rest a block at a time
"""
