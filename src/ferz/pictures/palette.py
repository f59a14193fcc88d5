"""The colours of every picture."""

from colorsys import hls_to_rgb

PAPER = "#ffffff"
INK = "#1f2a37"
FAINT = "#667085"
RED = "#c62828"
BLUE = "#1565c0"
GREEN = "#1b6e35"
PALE_RED = "#fde4e1"
PALE_GREEN = "#d7f0cc"

LIGHT_SQUARE = "#f3ead7"
DARK_SQUARE = "#d3b892"
LIGHT_ATTACKED_SQUARE = "#c2e5b0"
DARK_ATTACKED_SQUARE = "#8fca80"
ATTACK_DOT = "#2f6f34"
BLOCKED = "#4b5563"
BLOCKED_CROSS = "#9ca3af"

GRID = "#8a919c"
_GOLDEN_TURN = 0.382  # of the colour wheel, which keeps any number of hues well apart
_REGION_LIGHTNESSES = 0.88, 0.78, 0.83
_REGION_SATURATION = 0.7
_FULL = 255


def region_colour(number: int) -> str:
    return "#{:02x}{:02x}{:02x}".format(*region_rgb(number))


def region_rgb(number: int) -> tuple[int, int, int]:
    """A pale colour for each region, from 0."""
    lightness = _REGION_LIGHTNESSES[number % len(_REGION_LIGHTNESSES)]
    red, green, blue = hls_to_rgb(number * _GOLDEN_TURN % 1, lightness, _REGION_SATURATION)
    return round(_FULL * red), round(_FULL * green), round(_FULL * blue)
