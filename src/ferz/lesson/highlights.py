"""What a picture draws over a board to show one event."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ferz.board.squares import Square
from ferz.lesson.events import Choose, CrossOut, DeadEnd, Deduce, Event, Lift, Move, Place, Reject, Weigh
from ferz.pictures.board import Frame
from ferz.pictures.icons import cross
from ferz.pictures.palette import BLUE, INK, PAPER, RED
from ferz.pictures.shapes import Disc, Label, Polygon, Shape, Stroke

# Shares of a square's side
_CROSS_RADIUS = 0.22
_CROSS_WIDTH = 0.09
_ATTACK_WIDTH = 0.05
_OUTLINE_WIDTH = 0.06
_RING_RADIUS = 0.22
_RING_WIDTH = 0.06
_ARROW_HEAD = 0.14
_ARROW_GAP = 0.36  # from its tip to the centre of the square
_LIFT_HALF_LENGTH = 0.3
_COUNT_RADIUS = 0.24
_COUNT_SIZE = 0.36


class Highlights:
    """The shapes that point out the squares that an event is about. Each meaning has a shape of its own."""

    def __init__(self, n: int, frame: Frame) -> None:
        self._n = n
        self._frame = frame

    def at(self, event: Event | None) -> Iterator[Shape]:
        match event:
            case Reject(row, col, attacker):
                yield from self._outline((row, col), 1, RED)
                yield from self._crosses(row, [col], attacker)
            case Deduce(_, _, queen, crossed):
                yield from self._outline(queen, 1, BLUE) if queen else self.crosses_on(crossed, RED)
            case Place(row, col):
                yield from self._outline((row, col), 1, BLUE)
            case Lift(row, col):
                yield from self._outline((row, col), 1, BLUE)
                yield from self._arrow_up((row, col))
            case DeadEnd(row):
                yield from self._outline((row, 0), self._n, RED)
                yield from self._crosses(row, range(self._n))
            case CrossOut(row, crossed, left, attacker):
                yield from self._outline((row, 0), self._n, BLUE)
                yield from self._crosses(row, crossed, attacker)
                yield from self._rings(row, left)
            case Choose(row, columns):
                yield from self._outline((row, 0), self._n, BLUE)
                yield from self._rings(row, columns)
            case Weigh(row, columns, attackers):
                yield from self._outline((row, 0), self._n, BLUE)
                yield from self._counts(row, dict(zip(columns, attackers, strict=True)))
            case Move(row, col, from_col):
                yield from self._outline((row, col), 1, BLUE)
                if col != from_col:
                    yield from self._arrow_along(row, from_col, col)

    def _outline(self, first: Square, squares: int, colour: str) -> Iterator[Shape]:
        """A box around some squares of one row, from `first` to the right."""
        row, col = first
        left, top = self._frame.corner(first)
        right, bottom = self._frame.corner((row + 1, col + squares))
        width = max(1, _OUTLINE_WIDTH * self._frame.side)
        for start, end in pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]):
            yield Stroke(start, end, width, colour)

    def crosses_on(self, squares: Iterable[Square], colour: str) -> Iterator[Shape]:
        frame = self._frame
        for square in squares:
            yield from cross(*frame.centre(square), _CROSS_RADIUS * frame.side, _CROSS_WIDTH * frame.side, colour)

    def _crosses(self, row: int, columns: Iterable[int], attacker: Square | None = None) -> Iterator[Shape]:
        frame = self._frame
        for col in columns:
            yield from self.crosses_on([(row, col)], RED)
            if attacker:
                yield Stroke(frame.centre(attacker), frame.centre((row, col)), _ATTACK_WIDTH * frame.side, RED)

    def _rings(self, row: int, columns: Iterable[int]) -> Iterator[Shape]:
        side = self._frame.side
        for col in columns:
            x, y = self._frame.centre((row, col))
            yield Disc(x, y, _RING_RADIUS * side, BLUE)
            yield Disc(x, y, (_RING_RADIUS - _RING_WIDTH) * side, PAPER)

    def _counts(self, row: int, attackers_in: dict[int, int]) -> Iterator[Shape]:
        """Each square's number of attackers. The lowest are ringed, since the queen goes to one of them."""
        side = self._frame.side
        least = min(attackers_in.values())
        for col, attackers in attackers_in.items():
            x, y = self._frame.centre((row, col))
            if attackers == least:
                yield Disc(x, y, (_COUNT_RADIUS + _RING_WIDTH) * side, BLUE)
            yield Disc(x, y, _COUNT_RADIUS * side, PAPER)
            yield Label(x, y, _COUNT_SIZE * side, INK, str(attackers))

    def _arrow_up(self, square: Square) -> Iterator[Shape]:
        x, y = self._frame.centre(square)
        half_length = _LIFT_HALF_LENGTH * self._frame.side
        head = _ARROW_HEAD * self._frame.side
        neck = y - half_length + 2 * head
        yield Stroke((x, y + half_length), (x, neck), _OUTLINE_WIDTH * self._frame.side, BLUE)
        yield Polygon([(x, y - half_length), (x + head, neck), (x - head, neck)], BLUE)

    def _arrow_along(self, row: int, from_col: int, to_col: int) -> Iterator[Shape]:
        start, y = self._frame.centre((row, from_col))
        end, _ = self._frame.centre((row, to_col))
        signed_side = math.copysign(self._frame.side, end - start)
        tip = end - _ARROW_GAP * signed_side
        neck = tip - 2 * _ARROW_HEAD * signed_side
        head = _ARROW_HEAD * self._frame.side
        yield Stroke((start, y), (neck, y), _OUTLINE_WIDTH * self._frame.side, BLUE)
        yield Polygon([(tip, y), (neck, y - head), (neck, y + head)], BLUE)
