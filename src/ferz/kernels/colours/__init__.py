"""Counting the queens on black and those on white apart, and multiplying.

Any method that meets each solution takes a time that grows as the count does. This one meets only the ways to place
one colour, which are far fewer. docs/methods.md gives the method. Each module uses only those above it:

    layout     which bit stands for which diagonal, and the order of the rows and columns
    bounds     which words cannot hold a colour's queens
    table      the ways to place a colour, for each choice of its rows and columns
    hits       count the single bits of vectors
    memory     a thread's buffers
    slabs      list the ways to pair a set of rows with a set of columns
    lists      the two lists of a join
    blocks     a vector's worth of slabs, transposed
    lookups    which slabs of a block fit a streamed one
    tallies    counts in planes of bits
    dense      match a block with a stream, where many pairs fit
    sparse     and where few do
    join       fill part of the table, through the sieve of `joining`
    tabulator  Python's side of that, which cuts up a join that is too large for memory
    tiles      the counter for the colours plan
    rings      and that for the rings plan
    counters   what Python imports
"""
