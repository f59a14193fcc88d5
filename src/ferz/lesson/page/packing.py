"""A story as a short text, which script/trace.js unpacks."""

import base64
import json
import zlib

from ferz.lesson import events
from ferz.lesson.events import Event
from ferz.lesson.story import Story
from ferz.watch import Watch

_NEW = -1  # in place of a number: the next move that no step has yet made

_Move = tuple[Event | None, str, int, int, int]
"""An event, its sentence and its depth, and what it adds to the squares tried and to the queens placed."""


def packed(story: Story, watch: Watch) -> str:
    """Read the whole story. The same moves come again and again, so each is stored once, and a step is its number.

    The moves are stored field by field, with None where one lacks the field, since like next to like compresses best.
    """
    before = story.last
    number_of: dict[_Move, int] = {(None, before.sentence, 0, 0, 0): 0}
    order = [_NEW]
    for step in story:
        watch.tick()
        move = step.event, step.sentence, step.depth, step.tried - before.tried, step.placed - before.placed
        order.append(number_of.get(move, _NEW))
        number_of.setdefault(move, len(number_of))
        before = step
    moves = [_as_json(move) for move in number_of]
    names = dict.fromkeys(name for move in moves for name in move)
    fields = {name: [move.get(name) for move in moves] for name in names}
    trace = {"fields": fields, "order": order, "ending": story.ending, "isCut": story.is_cut}
    text = json.dumps(trace, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _as_json(move: _Move) -> dict[str, object]:
    event, sentence, depth, tried, placed = move
    fields = events.as_json(event) if event else {"event": "opening"}
    return {**fields, "sentence": sentence, "depth": depth, "tried": tried, "placed": placed}
