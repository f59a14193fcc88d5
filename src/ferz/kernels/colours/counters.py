"""What Python counts with. Importing this defines all the entries of the group."""

from ferz.kernels.colours.rings import RingCell, RingsCounter
from ferz.kernels.colours.tiles import ColoursCounter

__all__ = ["ColoursCounter", "RingCell", "RingsCounter"]
