"""Find the pairs between two lists that might share no bit, without trying the rest.

The words of one list that hold a busy diagonal need meet only those of the other that do not. Splitting again and
again, down to single blocks, leaves a small share of the pairs to match.

One list is `cut`: it is split, and cut into blocks. The other is the `stream` that passes each block. It is only ever
filtered, so it keeps its order, and a word of it that has none of the bits to split on is never dropped.

Where that does not matter, the lists may swap those parts, so that the longer is always the one to be split. That goes
on thinning the pairs of a block whose stream is still long.
"""

from typing import NamedTuple

from ferz.kernels.arrays import Bytes, Records, RecordView, Words, Words2D
from ferz.kernels.bits import WORD_BITS, bit, has_bit, low_bits, plus_one_if, round_down, round_up
from ferz.kernels.joining.spans import MAX_GAP, Span, after, end_of_whole_vectors, lanes_with, length, select
from ferz.kernels.joining.transpose import transpose
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import LANES, append, is_raised, lane_popcounts, lane_sum, load, splat

_MIN_TO_SAMPLE = 1024  # words. A shorter list makes do with the latest sample
_MIN_TO_SWAP = 2048  # a shorter stream stays the stream, so that the last blocks are full
_SAMPLE_LANES = 4
_SAMPLE = _SAMPLE_LANES * WORD_BITS
_FRACTION_BITS = 16  # of the fixed-point step between a sample's members
_POSITION_BITS = 6  # enough for the position of any bit in a word


class SieveSettings(NamedTuple):
    block: int  # words of the cut list that are matched at once; a power of two
    first_bit: int  # the bits to split on run from this one up
    may_swap: bool


class _Frames(Records):
    """Two lists that are still to meet, where the arena is free, the bits split on, and 1 if the lists swapped."""

    fields = "cut_start", "cut_end", "stream_start", "stream_end", "free", "spent", "swapped"


class Sieve(NamedTuple):
    """One thread's memory for sieving."""

    stack: _Frames  # each frame has spent another bit
    sample: Words
    holders: Words2D  # [list, bit]: how many of a sample hold the bit. List 0 was the cut list at the start
    stop: Bytes


def new_sieve(stop: Bytes) -> Sieve:
    return Sieve(_Frames(WORD_BITS + 1), Words(_SAMPLE), Words2D(2, WORD_BITS), stop)


@inlined
def _save(frame: RecordView, cut: Span, stream: Span, free: int, spent: int, swapped: int) -> None:
    frame["cut_start"] = cut.start
    frame["cut_end"] = cut.end
    frame["stream_start"] = stream.start
    frame["stream_end"] = stream.end
    frame["free"] = free
    frame["spent"] = spent
    frame["swapped"] = swapped


@inlined
def _restore(frame: RecordView) -> tuple[Span, Span, int, int, int]:
    cut = Span(frame["cut_start"], frame["cut_end"])
    stream = Span(frame["stream_start"], frame["stream_end"])
    return cut, stream, frame["free"], frame["spent"], frame["swapped"]


@inlined
def _past_whole_blocks(words: int, block: int) -> int:
    return words - round_down(words, block)


@inlined
def _split(arena: Words, source: Span, splitter: int, start: int) -> tuple[Span, Span]:
    """Move the holders of the bit `splitter` to `start`. Return the others, which close up in place, and them."""
    others_end = source.start
    holders_end = start
    tail = end_of_whole_vectors(source)
    for at in range(source.start, tail, LANES):
        words = load(arena, at, LANES)
        other_lanes = lanes_with(words, splitter, 0)
        holder_lanes = other_lanes ^ low_bits(LANES)
        others_end = append(arena, others_end, words, other_lanes)
        holders_end = append(arena, holders_end, words, holder_lanes)
    # The last few go one by one, since the scraps of a vector could spoil the list after `source`.
    for word in arena[tail : source.end]:
        arena[others_end] = word
        arena[holders_end] = word
        others_end = plus_one_if(others_end, (word & splitter) == 0)
        holders_end = plus_one_if(holders_end, (word & splitter) != 0)
    return Span(source.start, others_end), Span(start, holders_end)


@inlined
def _round_to_blocks(arena: Words, others: Span, holders: Span, block: int) -> tuple[Span, Span]:
    """Give back as few holders as it takes for the two lists to need no more blocks than they did as one.

    That is safe, because the others meet the whole stream.
    """
    room = round_up(length(others), block) - length(others)
    extra = _past_whole_blocks(length(holders), block)
    if extra > room:
        return others, holders
    source = arena[holders.end - extra : holders.end]
    target = arena[others.end : others.end + extra]
    for at in range(extra):
        target[at] = source[at]
    return Span(others.start, others.end + extra), Span(holders.start, holders.end - extra)


@kernel
def _sample_holders(arena: Words, words: Span, settings: SieveSettings, sample: Words, holders: Words) -> None:
    """For each bit, how many of a sample of `words`, evenly spread, hold it."""
    step = (length(words) << _FRACTION_BITS) // _SAMPLE
    for at in range(_SAMPLE):
        offset = (at * step) >> _FRACTION_BITS
        sample[at] = arena[words.start + offset]
    transpose(sample, 0, splat(0, _SAMPLE_LANES))
    for position in range(settings.first_bit, WORD_BITS):
        holders[position] = lane_sum(lane_popcounts(load(sample, position * _SAMPLE_LANES, _SAMPLE_LANES)))


@inlined
def _best_splitter(sieve: Sieve, settings: SieveSettings, frame: RecordView) -> int:
    """The bit not yet spent that should rule out the most pairs, as a mask. It is 0 if none rules out any."""
    cut, _, _, spent, swapped = _restore(frame)
    cut_holders, stream_holders = sieve.holders[swapped], sieve.holders[1 - swapped]
    in_last_block = _past_whole_blocks(length(cut) - 1, settings.block) + 1
    best = 0  # a score with its bit's position below it, so that one `max` keeps both
    for position in range(settings.first_bit, WORD_BITS):
        holders = cut_holders[position] * length(cut) // _SAMPLE
        if _past_whole_blocks(holders, settings.block) < in_last_block:  # `_round_to_blocks` gives the odd ones back
            holders = round_down(holders, settings.block)
        score = 0 if has_bit(spent, position) else holders * stream_holders[position]
        best = max(best, (score << _POSITION_BITS) | position)
    best_score = best >> _POSITION_BITS
    best_position = best & low_bits(_POSITION_BITS)
    return bit(best_position) if best_score else 0


@inlined
def _choose_splitter(arena: Words, sieve: Sieve, settings: SieveSettings, frame: RecordView) -> int:
    """The bit to split the frame's cut list on, as a mask, or 0 if it is to be matched as it is."""
    cut, stream, free, spent, swapped = _restore(frame)
    if length(cut) <= settings.block:
        return 0
    is_first_split = spent == 0
    if is_first_split or length(cut) > _MIN_TO_SAMPLE:
        _sample_holders(arena, cut, settings, sieve.sample, sieve.holders[swapped])
        _sample_holders(arena, stream, settings, sieve.sample, sieve.holders[1 - swapped])
    room_needed = length(cut) + length(stream) + 2 * MAX_GAP  # at worst, a split copies both lists whole
    if free + room_needed > len(arena):
        return 0
    return _best_splitter(sieve, settings, frame)


@inlined
def _swap_if_better(frame: RecordView, settings: SieveSettings) -> None:
    cut, stream, free, spent, swapped = _restore(frame)
    if settings.may_swap and length(cut) > settings.block and length(stream) > max(length(cut), _MIN_TO_SWAP):
        _save(frame, stream, cut, free, spent, 1 - swapped)


@inlined
def start_sieving(sieve: Sieve, cut: Span, stream: Span, free: int) -> int:
    """Return the depth to give `next_block`. Sieving spoils both lists, and the arena from `free` on."""
    _save(sieve.stack[0], cut, stream, free, 0, 0)
    return 1


@inlined
def next_block(arena: Words, sieve: Sieve, settings: SieveSettings, depth: int) -> tuple[int, Span, Span, int]:
    """The depth for the next call, a block, as much of the other list as it must meet, and 1 if the lists swapped.

    The block is empty when there are no more, or when the sieve is stopped.
    """
    while depth and not is_raised(sieve.stop):
        frame = sieve.stack[depth - 1]
        _swap_if_better(frame, settings)
        cut, stream, free, spent, swapped = _restore(frame)
        if not (length(cut) and length(stream)):
            depth -= 1
            continue
        splitter = _choose_splitter(arena, sieve, settings, frame)
        if not splitter:
            block = Span(cut.start, min(cut.start + settings.block, cut.end))
            frame["cut_start"] = block.end
            return depth, block, stream, swapped
        others, holders = _split(arena, cut, splitter, free)
        others, holders = _round_to_blocks(arena, others, holders, settings.block)
        _save(frame, others, stream, free, spent | splitter, swapped)
        if length(holders):  # they go first, with a thinner stream, while the others wait on the stack
            thinned = select(arena, stream, splitter, 0, after(holders))
            _save(sieve.stack[depth], holders, thinned, after(thinned), spent | splitter, swapped)
            depth += 1
    return 0, Span(0, 0), Span(0, 0), 0
