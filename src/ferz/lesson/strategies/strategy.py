"""What a textbook search brings to the registry."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from ferz.board.puzzle import Puzzle
from ferz.lesson.events import Event, Manner
from ferz.lesson.strategies.listing import Listing


@dataclass(frozen=True)
class Strategy:
    name: str
    """As `--strategy` takes it."""
    title: str
    """It follows "8 queens by"."""
    search: Callable[[Puzzle, Random], Iterator[Event]]
    """Every step, to the very end. The given queens do not clash. Only a local search uses the chance."""
    manner: Manner

    @property
    def listing(self) -> Listing:
        """The same search as a student would write it."""
        return Listing.of(self.name.replace("-", "_"))
