"""Seeding the random results that a user may want to repeat."""

from random import Random, randrange
from typing import SupportsIndex

_SEED_LIMIT = 10**9  # short enough to type again


def fresh_seed() -> int:
    return randrange(_SEED_LIMIT)


def seeded(seed: SupportsIndex) -> Random:
    """Make the random number generator for a user's seed."""
    # As text, -3 is another seed than 3, and a NumPy integer is the same seed as the int.
    return Random(f"seed {seed}")
