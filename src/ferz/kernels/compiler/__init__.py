"""The compiler. It changes how Numba works, so it runs only in the process that `machine/builder.py` starts.

pool         shares the work of many groups and paths between cores
frontend     Numba translates a group into LLVM's language, once for all vector paths
forms        the operations of `vectors.py` in that language
operations   how Numba is taught those forms
wrapper      each entry gets its C signature
widths       a translation is given the vector widths of one path
backend      LLVM optimises the whole group, and writes an object
symbols      the check that an object needs next to nothing from outside
"""
