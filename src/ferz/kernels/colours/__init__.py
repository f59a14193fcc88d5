"""Counting the queens on black and those on white apart, and multiplying.

Any method that meets each solution takes a time that grows as the count does. This one meets only the ways to place
one colour, which are far fewer. docs/methods.md gives the method. Each module uses only those above it:

    layout   which bit stands for which diagonal, and the order of the rows and columns
    bounds   which words of a tile cannot hold a solution
    memory   a thread's buffers
    slabs    list the ways to pair a set of rows with a set of columns
    tallies  a count for each cell, kept in planes of bits, and the sum of the products of two
    tables   which slabs of a block fit a streamed one
    match    count a block's partners in a stream, by label
    tiles    count a tile, through the sieve of `joining`
    counter  the class that Python calls, which cuts a tile that is too large for memory
"""
