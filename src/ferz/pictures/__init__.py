"""Boards and charts as pictures.

`board`, `sheet`, `heat_map` and `chart` each build a `Drawing` from the `shapes`, `icons` and `palette`. `svg`,
`raster` (PNG), `pdf` and `tikz` turn any drawing into a file's contents. `terminal` draws a board as text.
"""

import lazy_loader

# Most runs draw nothing, so `pictures.svg` and the rest of `__init__.pyi` are imported when they are first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
