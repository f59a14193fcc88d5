"""The searches that the page replays, with their totals."""

import base64
import json
import zlib

from ferz.board.puzzle import Puzzle
from ferz.lesson import events
from ferz.lesson.events import Event
from ferz.lesson.story import Story
from ferz.lesson.strategies.strategy import Strategy
from ferz.watch import Watch
from ferz.wording import counted

MAX_STEPS = 25_000  # enough for the whole search of N = 8
_MAX_N_WITH_WHOLE_TRACES = 8
_MAX_EXTRA_STEPS = 5_000  # of a trace on a larger board that was not asked for, to keep the page quick to write

_NEW_MOVE = -1  # in place of a move's number: the next move that no step has yet made
_Move = tuple[Event | None, str, int, int, int]
"""An event, its sentence and its depth, and what it adds to the squares tried and to the queens placed."""


def extra_story(puzzle: Puzzle, strategy: Strategy, seed: int | None, every_solution: bool, steps: int | None) -> Story:
    """A search that was not asked for, but that the page's menus offer."""
    trace = strategy.trace(puzzle, every_solution=every_solution and not strategy.is_local, seed=seed)
    story = Story(puzzle, trace, steps, strategy)
    story.cut_at(MAX_STEPS if puzzle.n <= _MAX_N_WITH_WHOLE_TRACES else _MAX_EXTRA_STEPS)
    return story


def strategy_as_json(strategy: Strategy) -> dict[str, object]:
    return {
        "name": strategy.name,
        "title": strategy.title,
        "tradeOff": strategy.trade_off,
        "code": strategy.student_code.splitlines(),
        "eventLines": strategy.event_lines,
        "isLocal": strategy.is_local,
        "recursesByRow": strategy.recurses_by_row,
    }


def run_as_json(story: Story, every_solution: bool, watch: Watch) -> dict[str, object]:
    """Read the whole story. It has totals only if it did the whole task, so that all totals can be compared."""
    trace = _packed_trace(story, watch)
    last = story.last
    totals = None
    if story.is_cut:
        outcome = f"It was cut after {counted(last.number, 'step')}, so its totals are not known."
    elif story.strategy.is_local and every_solution:
        outcome = "It cannot list every solution, so it has no totals for this task."
    elif story.strategy.is_local and not last.solutions:
        outcome = "It gave up, so it has no totals."
    else:
        outcome = f"It found {counted(last.solutions, 'solution')}."
        totals = {"steps": last.number, "tried": last.tried, "placed": last.placed}
    return {"trace": trace, "totals": totals, "outcome": outcome, "isCut": story.is_cut}


def _packed_trace(story: Story, watch: Watch) -> str:
    """Read the whole story into a short text, which script/trace.js unpacks.

    The same moves come again and again, so each is stored once, and a step is its number. The moves are stored field
    by field, with None where one lacks the field, since like next to like compresses best.
    """
    before = story.last
    number_of: dict[_Move, int] = {(None, before.sentence, 0, 0, 0): 0}
    order = [_NEW_MOVE]
    for step in story:
        watch.tick()
        move = step.event, step.sentence, step.depth, step.tried - before.tried, step.placed - before.placed
        order.append(number_of.get(move, _NEW_MOVE))
        number_of.setdefault(move, len(number_of))
        before = step
    moves = [_move_as_json(move) for move in number_of]
    names = dict.fromkeys(name for move in moves for name in move)
    fields = {name: [move.get(name) for move in moves] for name in names}
    trace = {"fields": fields, "order": order, "ending": story.ending, "isCut": story.is_cut}
    return base64.b64encode(zlib.compress(compact_json(trace).encode())).decode()


def _move_as_json(move: _Move) -> dict[str, object]:
    event, sentence, depth, tried, placed = move
    fields = events.as_json(event) if event else {"event": "opening"}
    return {**fields, "sentence": sentence, "depth": depth, "tried": tried, "placed": placed}


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
