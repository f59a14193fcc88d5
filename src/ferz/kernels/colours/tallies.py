"""The low bits of a dense join's counts, in planes, until they go into the table.

A tally belongs to a label of the cut list and to a *band* of the stream's labels, as many as a vector has bits. It is a
vector for each plane: bit `s` of plane `p` is bit `p` of the count with the band's label `s`. Adding to hundreds of
counts then takes a few bitwise instructions. What is carried out of the last plane is left to `hits`.
"""

from typing import NamedTuple

from ferz.kernels.arrays import CACHE_LINE, Words
from ferz.kernels.bits import WORD_BITS, WORD_BYTES, round_up
from ferz.kernels.colours.layout import MAX_LABELS
from ferz.kernels.colours.memory import QUICK_PLANES, TALLY_PLANES, Workspace
from ferz.kernels.colours.table import BYTE_BITS, add_bytes
from ferz.kernels.joining.transpose import three_steps
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import WIDE_LANES, Vector, load, prefetch, splat, store, unsigned

_WORDS_PER_CACHE_LINE = CACHE_LINE // WORD_BYTES


class Counters(NamedTuple):
    """A vector's worth of numbers of QUICK_PLANES bits."""

    ones: Vector
    twos: Vector
    fours: Vector
    eights: Vector


@inlined
def full_add(one: Vector, other: Vector, carries: Vector) -> tuple[Vector, Vector]:
    """The sum's low bit and its carry, in each place."""
    just_one = one ^ other
    return just_one ^ carries, (one & other) | (just_one & carries)


@inlined
def vector_bits() -> int:
    """The slabs in a block, and the labels in a band."""
    return WORD_BITS * WIDE_LANES


@inlined
def _tally_of(band: int, cut_label: int) -> int:
    """Where a tally's first plane starts."""
    tally: int = band * MAX_LABELS + cut_label
    return tally * TALLY_PLANES * WIDE_LANES


@inlined
def prefetch_tally(tallies: Words, band: int, cut_label: int) -> None:
    for word in range(0, TALLY_PLANES * WIDE_LANES, _WORDS_PER_CACHE_LINE):
        prefetch(tallies, _tally_of(band, cut_label) + word)


@inlined
def _add_to_plane(tallies: Words, at: int, bits: Vector, carries: Vector) -> Vector:
    """Add `bits` and `carries` to one plane, and return the carries into the next."""
    sums, carries = full_add(load(tallies, at, WIDE_LANES), bits, carries)
    store(tallies, at, sums)
    return carries


@inlined
def add_counters(tallies: Words, band: int, cut_label: int, counters: Counters) -> Vector:
    """Add a quick counter to each of a tally's counts, and return the carries out of the last plane."""
    tally = _tally_of(band, cut_label)
    none = splat(0, WIDE_LANES)
    carries = _add_to_plane(tallies, tally, counters.ones, none)
    carries = _add_to_plane(tallies, tally + WIDE_LANES, counters.twos, carries)
    carries = _add_to_plane(tallies, tally + 2 * WIDE_LANES, counters.fours, carries)
    carries = _add_to_plane(tallies, tally + 3 * WIDE_LANES, counters.eights, carries)
    for plane in range(QUICK_PLANES, TALLY_PLANES):
        carries = _add_to_plane(tallies, tally + plane * WIDE_LANES, carries, none)
    return carries


@kernel
def move_tallies(work: Workspace, cut_labels: int, stream_labels: int) -> None:
    """Add the tallies to the table, and leave them empty."""
    tallies = work.tallies
    zero = splat(0, WIDE_LANES)
    for first_in_band in range(0, stream_labels, vector_bits()):
        words = round_up(min(vector_bits(), stream_labels - first_in_band), WORD_BYTES) // WORD_BYTES
        for cut_label in range(cut_labels):
            tally = _tally_of(first_in_band // vector_bits(), cut_label)
            # After this, each lane of plane `p` has a byte for each count that was a bit of that lane's byte `p`.
            three_steps(tallies, tally, WIDE_LANES, 1, zero)
            three_steps(tallies, tally, WIDE_LANES, BYTE_BITS, zero)
            for word in range(words):
                lane, plane = unsigned(word) // TALLY_PLANES, unsigned(word) % TALLY_PLANES
                counts = tallies[unsigned(tally + plane * WIDE_LANES + lane)]
                add_bytes(work.table, cut_label, first_in_band + word * WORD_BYTES, counts, 0)
            for plane in range(TALLY_PLANES):
                store(tallies, tally + plane * WIDE_LANES, zero)
