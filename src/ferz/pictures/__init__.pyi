from . import board as board
from . import heat_map as heat_map
from . import raster as raster
from . import sheet as sheet
from . import svg as svg
from . import terminal as terminal
from . import tikz as tikz
