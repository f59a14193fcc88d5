"""The inner loops, written in Python and run as machine code. docs/kernels.md tells how the one becomes the other.

    colours/, joining/               the counts by colours and by rings, and the sieve that they use
    cells                            the plain search that checks those counts
    triangles                        the count of semiqueens
    rows, lines                      backtracking: row by row, and on the tightest row or column
    swaps, beliefs                   local searches for one solution: of loose boards, and of sparse ones
    guide, population                the estimate of a count by sequential Monte Carlo
    symmetric                        one solution of each symmetry class
    text                             the text of many solutions at once
    registry, arrays, vectors        what kernels are written with
    attacks, bits                    what several of them share
    machine/                         finds, checks, loads and calls machine code
    compiler/                        makes it, in a process of its own: the only user of Numba

An *entry* is a kernel that Python calls. A *group* is a module or package here, which is compiled and loaded as one. A
*word* is a signed 64-bit integer. Importing a kernel loads neither Numba, nor NumPy, nor llvmlite.
"""

import lazy_loader

# A run uses few kernels, so each name in `__init__.pyi` is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
