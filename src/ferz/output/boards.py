"""Which format of boards a file gets."""

from ferz import pictures
from ferz.board.puzzle import whole_number
from ferz.notation import formats
from ferz.notation.formats import Format, check_suits_size, format_named
from ferz.output.kinds import Kind

FORMAT_OF_KIND = {
    Kind.JSON: formats.JSON_ARRAY,
    Kind.JSON_LINES: formats.FORMATS["json"],
    Kind.CSV: formats.CSV,
    Kind.TSV: formats.TSV,
}
"""For a list of boards."""


def format_for(kind: Kind, name: str | None, n: int, *, width: int | None = None, colour: bool = False) -> Format:
    """That of the kind, or else of that name. With neither, boards are drawn if a terminal of that `width` has room."""
    if kind in FORMAT_OF_KIND:
        return FORMAT_OF_KIND[kind]
    if name is None:
        fits = width is not None and pictures.terminal.width(n, colour) <= whole_number(width, "the width")
        name = "board" if fits else "columns"
    chosen = format_named(name)
    check_suits_size(chosen, n)
    return pictures.terminal.COLOURED_BOARD if name == "board" and colour else chosen
