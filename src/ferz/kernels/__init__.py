"""The inner loops, written in Python and run as machine code. docs/kernels.md tells how the one becomes the other.

    colours/, least, lines, rows, swaps, symmetric, text  the kernels, each with its Python face
    beliefs                                               the search of sparse boards
    guide, population                                     the estimate of a count by sequential Monte Carlo
    cells                                                 the plain search that checks the count by colours
    attacks, bits, stopping                               what several of them share
    registry, arrays, records, vectors                    what kernels are written with
    machine/                                              finds, checks, loads and calls machine code
    compiler/                                             makes it, in a process of its own: the only user of Numba

Importing a kernel loads neither Numba, nor NumPy, nor llvmlite.
"""

import lazy_loader

# A run uses few kernels, so each face in `__init__.pyi` is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
