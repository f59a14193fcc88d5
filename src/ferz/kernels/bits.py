"""Names for the arithmetic that kernels do on a word's bits. Set-up code in Python may call them too."""

from ferz.kernels.arrays import Words
from ferz.kernels.registry import inlined

WORD_BITS = 64
WORD_BYTES = 8
ALL_ONES = -1
"""Words are signed, so this one has every bit set."""

# Knuth's linear congruential generator. Only the high half of its state is random enough to use.
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407
RANDOM_BITS = 32


@inlined
def bit(position: int) -> int:
    return 1 << position


@inlined
def low_bits(count: int) -> int:
    """A mask of the lowest `count` bits. `count` is at most 63."""
    return (1 << count) - 1


@inlined
def has_bit(word: int, position: int) -> bool:
    return ((word >> position) & 1) != 0


@inlined
def only_lowest(word: int) -> int:
    """`word` with every bit cleared but its lowest set one."""
    return word & -word


@inlined
def without_lowest(word: int) -> int:
    """`word` with its lowest set bit cleared."""
    return word & (word - 1)


@inlined
def round_down(value: int, multiple: int) -> int:
    """`multiple` is a power of two."""
    return value & -multiple


@inlined
def round_up(value: int, multiple: int) -> int:
    """`multiple` is a power of two."""
    return round_down(value + multiple - 1, multiple)


@inlined
def plus_one_if(count: int, condition: bool) -> int:
    """Add 1 if `condition` holds, without a branch: for hot loops in which the processor would often guess wrong."""
    return count + int(condition)


@inlined
def random_bits(words: Words, at: int) -> int:
    """Step the generator whose state is `words[at]`, and return RANDOM_BITS bits that are the same on every machine."""
    state: int = words[at] * _MULTIPLIER + _INCREMENT
    words[at] = state
    return (state >> RANDOM_BITS) & low_bits(RANDOM_BITS)


def as_signed(word: int) -> int:
    """The signed word that has the same 64 bits as the unsigned `word`."""
    return word - bit(WORD_BITS) if has_bit(word, WORD_BITS - 1) else word
