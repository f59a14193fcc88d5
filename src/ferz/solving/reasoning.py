"""Solving as a person does: by steps that each close some squares or place a queen, the easiest step first.

It reads only the groups that need a queen and the squares that each queen attacks, so it serves any rules. A step that
can be taken stays possible until its work is done, so the order of the steps changes neither the end nor the hardest
step that is needed.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from enum import IntEnum
from functools import reduce
from itertools import groupby, permutations
from operator import or_
from typing import NamedTuple

from ferz.solving.deduction import Matching
from ferz.solving.masks import BoardMasks, Clues, FullGroup, squares_in


class Kind(IntEnum):
    """The steps, from the easiest."""

    FORCED = 1  # a group has one open square
    CONFINED = 2  # a group's open squares all lie in another group, whose other squares close
    LOOK_AHEAD = 3  # a queen on a square would attack all that is open of a group
    CROWDED = 4  # some groups lie in just as many of another family, whose other squares close
    TRIAL = 5  # a queen on a square would force others, until a group had no square


class Inference(NamedTuple):
    """One step."""

    kind: Kind
    groups: Sequence[FullGroup]
    """Those that need their queens. For a trial, the one that would be left without."""
    closed: int = 0
    queens: Sequence[int] = ()
    """The one that is forced, or those that a trial would force."""
    holders: Sequence[FullGroup] = ()
    """The groups in which `groups` are confined."""


class DeadEnd(Exception):
    """Some groups cannot all have a queen: they lie in too few `holders`, or there is one with no open square."""

    def __init__(self, groups: Sequence[FullGroup], holders: Sequence[FullGroup] = ()) -> None:
        self.groups = groups
        self.holders = holders


class Reasoner:
    """A board as it is being solved. The given queens must not clash. Any step may raise `DeadEnd`.

    A queen's own square stays open.
    """

    def __init__(self, full_groups: Sequence[FullGroup], attacked_from: Sequence[int], open: int, queens: int) -> None:
        self._attacked_from = attacked_from
        self.open = open
        self.queens = queens
        self._waiting = full_groups

    @classmethod
    def of(cls, masks: BoardMasks, clues: Clues) -> "Reasoner":
        return cls(masks.full_groups, masks.attacked_from, masks.open_squares(clues), clues.queens)

    @property
    def waiting(self) -> Sequence[FullGroup]:
        """The groups that still need a queen."""
        self._waiting = [group for group in self._waiting if not group.squares & self.queens]
        return self._waiting

    def place(self, square: int) -> None:
        self.queens |= 1 << square
        self.open &= ~self._attacked_from[square]

    def take_a_step(self) -> Inference | None:
        """Take the easiest step, if there is any."""
        return next((step for steps in _STEPS.values() for step in steps(self)), None)

    def solve(self, hardest_allowed: Kind, until: Callable[[], object] = lambda: False) -> Kind | None:
        """Take steps until the board is full, or `until` says so. Return the hardest kind needed, or None if stuck."""
        hardest = Kind.FORCED
        while self.waiting and not until():
            for kind, steps in _STEPS.items():
                if kind > hardest_allowed:
                    return None
                if list(steps(self)):
                    hardest = max(hardest, kind)
                    break
            else:
                return None
        return hardest

    def _forced(self) -> Iterator[Inference]:
        for group in self._waiting:
            choices = self.open & group.squares
            if not choices:
                raise DeadEnd([group])
            if choices.bit_count() == 1 and not choices & self.queens:
                square = choices.bit_length() - 1
                self.place(square)
                yield Inference(Kind.FORCED, [group], queens=[square])

    def _confined(self) -> Iterator[Inference]:
        waiting = self.waiting
        if all(group.group[0] in ("row", "column") for group in waiting[:1]):  # a row meets a column only once
            return
        for group in waiting:
            choices = self.open & group.squares
            any_choice = choices & -choices
            for holder in [each for each in waiting if each.squares & any_choice]:
                if not choices & ~holder.squares and (closed := self.open & holder.squares & ~choices):
                    self.open ^= closed
                    yield Inference(Kind.CONFINED, [group], closed, holders=[holder])

    def _look_ahead(self) -> Iterator[Inference]:
        for group in self.waiting:
            choices = self.open & group.squares
            attacking_all = self.open if choices else 0
            while choices and attacking_all:
                choice = choices.bit_length() - 1
                attacking_all &= self._attacked_from[choice]
                choices ^= 1 << choice
            if attacking_all:
                self.open ^= attacking_all
                yield Inference(Kind.LOOK_AHEAD, [group], attacking_all)

    def _crowded(self) -> Iterator[Inference]:
        """Only the smallest crowd, which is the easiest to see."""
        families = [list(groups) for _, groups in groupby(self.waiting, key=lambda group: group.group[0])]
        crowds = (crowd for groups, holders in permutations(families, 2) for crowd in self._crowds(groups, holders))
        if smallest := min(crowds, key=lambda crowd: len(crowd.groups), default=None):
            self.open ^= smallest.closed
            yield smallest

    def _crowds(self, groups: Sequence[FullGroup], holders: Sequence[FullGroup]) -> Iterator[Inference]:
        """Give each group a holder of its own. A group's crowd is then all those that it could push out of theirs."""
        open_in = [self.open & group.squares for group in groups]
        meets = [sum(1 << at for at, holder in enumerate(holders) if squares & holder.squares) for squares in open_in]
        matching = Matching(meets)
        for number in range(len(groups)):
            if too_many := matching.add(number):
                met = reduce(or_, (meets[each] for each in too_many))
                raise DeadEnd([groups[each] for each in sorted(too_many)], [holders[at] for at in squares_in(met)])
        for number in range(len(groups)):
            crowd = [number]  # it grows during the loop
            met = 0
            for member in crowd:
                newly_met = meets[member] & ~met
                met |= newly_met
                crowd += [owner for at in squares_in(newly_met) if (owner := matching.row_of[1 << at]) != number]
            in_holders = [holders[at] for at in squares_in(met)]
            closed = self.open & sum(holder.squares for holder in in_holders) & ~sum(open_in[each] for each in crowd)
            if closed:
                yield Inference(Kind.CROWDED, [groups[each] for each in sorted(crowd)], closed, holders=in_holders)

    def _trial(self) -> Iterator[Inference]:
        """Only the shortest."""
        trials = filter(None, map(self._try, squares_in(self.open & ~self.queens)))
        if shortest := min(trials, key=lambda trial: len(trial.queens), default=None):
            self.open ^= shortest.closed
            yield shortest

    def _try(self, square: int) -> Inference | None:
        imagined = copy(self)
        imagined.place(square)
        forced: list[int] = []
        while True:
            tightest = min(
                imagined.waiting, key=lambda group: (imagined.open & group.squares).bit_count(), default=None
            )
            choices = imagined.open & tightest.squares if tightest else 0
            if tightest is None or choices.bit_count() > 1:
                return None
            if not choices:
                return Inference(Kind.TRIAL, [tightest], 1 << square, forced)
            forced.append(choices.bit_length() - 1)
            imagined.place(forced[-1])


_STEPS: dict[Kind, Callable[[Reasoner], Iterator[Inference]]] = {
    Kind.FORCED: Reasoner._forced,
    Kind.CONFINED: Reasoner._confined,
    Kind.LOOK_AHEAD: Reasoner._look_ahead,
    Kind.CROWDED: Reasoner._crowded,
    Kind.TRIAL: Reasoner._trial,
}
