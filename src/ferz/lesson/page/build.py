"""Write the web page: every strategy's trace on each of its boards, solutions for its hints, and the script."""

import base64
import json
import re
import zlib
from graphlib import TopologicalSorter
from html import escape
from importlib.resources import files
from string import Template

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.errors import GaveUpError
from ferz.lesson import events
from ferz.lesson.events import Event
from ferz.lesson.story import Story
from ferz.lesson.strategies.registry import STRATEGIES
from ferz.lesson.strategies.strategy import DEFAULT_SEED, Strategy
from ferz.pictures import icons, palette, svg
from ferz.solving import bitmask, solver
from ferz.watch import Watch

_MENU_SIZES = range(4, 11)  # the page of an empty board also offers these
_MAX_STEPS = 25_000  # enough for the whole search of N = 8
_MAX_N_WITH_WHOLE_TRACES = 8
_MAX_EXTRA_STEPS = 5_000  # of a trace on a larger board that was not asked for, to keep the page quick to write
_MAX_LISTED_QUEENS = 30_000  # enough for the solutions of N = 11
_MAX_HEARTBEATS = 100  # of the search that lists them
_SECONDS_FOR_ONE_SOLUTION = 20  # a first run spends several on compiling the solver

_NEW_MOVE = -1  # in place of a move's number: the next move that no step has yet made
_Move = tuple[Event | None, str, int, int, int]
"""An event, its sentence and its depth, and what it adds to the squares tried and to the queens placed."""

_JS_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_JS_EXPORT = re.compile(r"^export ", re.MULTILINE)
_JS_DOC = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)

_CSS_COLOURS = {
    "ink": palette.INK,
    "faint": palette.FAINT,
    "red": palette.RED,
    "blue": palette.BLUE,
    "dot": palette.ATTACK_DOT,
    "blocked": palette.BLOCKED,
    "cross": palette.BLOCKED_CROSS,
    "light": palette.LIGHT_SQUARE,
    "dark": palette.DARK_SQUARE,
    "light-green": palette.LIGHT_ATTACKED_SQUARE,
    "dark-green": palette.DARK_ATTACKED_SQUARE,
}


def as_html(
    story: Story, *, seed: int | None, every_solution: bool, steps: int | None, name: str | None, watch: Watch
) -> str:
    """The page that opens on `story`, which it reads. Its other traces are made with the same options."""
    watch.begin("Writing the page")
    story.cut_at(_MAX_STEPS)
    puzzles = [story.puzzle]
    if story.puzzle.is_plain:
        puzzles = [Puzzle(n) for n in sorted({*_MENU_SIZES, story.puzzle.n})]

    puzzles_as_json = []
    for puzzle in puzzles:
        traces = {}
        for strategy in STRATEGIES.values():
            is_asked_for = puzzle == story.puzzle and strategy == story.strategy
            each = story if is_asked_for else _extra_story(puzzle, strategy, seed, every_solution, steps)
            traces[strategy.name] = _packed_trace(each, watch)
        puzzles_as_json.append(_puzzle_as_json(puzzle, traces, watch))

    lesson = {  # script/lesson.js gives the types
        "name": name,
        "n": story.puzzle.n,
        "strategy": story.strategy.name,
        "seed": DEFAULT_SEED if seed is None else seed,
        "strategies": [_strategy_as_json(strategy) for strategy in STRATEGIES.values()],
        "puzzles": puzzles_as_json,
    }
    queen_shapes = icons.queen(0, 0, icons.QUEEN_SIDE, "currentColor")
    return Template(_asset("page.html")).substitute(
        title=escape(story.strategy.heading(story.puzzle.n, name)),
        colours=" ".join(f"--{variable}: {colour};" for variable, colour in _CSS_COLOURS.items()),
        style=_asset("look.css") + _asset("layout.css"),
        queen="".join(svg.element(shape) for shape in queen_shapes),
        lesson=_compact_json(lesson).replace("<", "\\u003c"),  # so that nothing in it can end its script element
        script=_bundled_script(),
    )


def _extra_story(
    puzzle: Puzzle, strategy: Strategy, seed: int | None, every_solution: bool, steps: int | None
) -> Story:
    """A search that was not asked for, but that the page's menus offer."""
    trace = strategy.trace(puzzle, every_solution=every_solution and not strategy.is_local, seed=seed)
    story = Story(puzzle, trace, steps, strategy)
    story.cut_at(_MAX_STEPS if puzzle.n <= _MAX_N_WITH_WHOLE_TRACES else _MAX_EXTRA_STEPS)
    return story


def _strategy_as_json(strategy: Strategy) -> dict[str, object]:
    return {
        "name": strategy.name,
        "title": strategy.title,
        "code": strategy.student_code.splitlines(),
        "eventLines": strategy.event_lines,
        "isLocal": strategy.is_local,
        "recursesByRow": strategy.recurses_by_row,
    }


def _puzzle_as_json(puzzle: Puzzle, traces: dict[str, str], watch: Watch) -> dict[str, object]:
    remainder = Remainder(puzzle)
    solutions, has_every_solution = _solutions_for_hints(remainder, watch)
    empty_story = Story(puzzle, ())
    return {
        "n": puzzle.n,
        "given": sorted(puzzle.queens),
        "blocked": sorted(puzzle.blocked),
        "setting": empty_story.setting,
        "clash": empty_story.ending if remainder.clash else None,
        "solutions": solutions,
        "hasEverySolution": has_every_solution,
        "traces": traces,
    }


def _solutions_for_hints(remainder: Remainder, watch: Watch) -> tuple[list[list[int]], bool]:
    """The solutions that a short search finds, or else one from the solver, and whether they are all that exist."""
    if remainder.clash:
        return [], True
    max_solutions = _MAX_LISTED_QUEENS // remainder.puzzle.n
    solutions: list[list[int]] = []
    heartbeats = 0
    for picks in bitmask.placements(remainder, remainder.open_picks):
        if picks is None:
            heartbeats += 1
            watch.tick()
        else:
            solutions.append(remainder.complete(picks))
        if heartbeats > _MAX_HEARTBEATS or len(solutions) > max_solutions:
            return (solutions, False) if solutions else _ask_the_solver(remainder.puzzle, watch)
    return solutions, True


def _ask_the_solver(puzzle: Puzzle, watch: Watch) -> tuple[list[list[int]], bool]:
    """A list of one solution or none, and whether the solver proved that there is none."""
    try:
        solution = solver.solve(
            puzzle, solver.SolveOptions(), watch.unmeasured_subtask(timeout=_SECONDS_FOR_ONE_SOLUTION)
        ).solution
    except GaveUpError:
        watch.check_deadline()  # the time that ran out may be that of the whole page
        return [], False
    return ([], True) if solution is None else ([list(solution)], False)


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
    return base64.b64encode(zlib.compress(_compact_json(trace).encode())).decode()


def _move_as_json(move: _Move) -> dict[str, object]:
    event, sentence, depth, tried, placed = move
    fields = events.as_json(event) if event else {"event": "opening"}
    return {**fields, "sentence": sentence, "depth": depth, "tried": tried, "placed": placed}


def _compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _bundled_script() -> str:
    """The script's modules as one, since a page that is one file can import nothing.

    Each module follows those that it imports. They then share one scope, so no two may declare the same name.
    """
    folder = files(__package__).joinpath("script")
    modules = {file.name: file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".js")}
    imports = {name: _JS_IMPORT.findall(modules[name]) for name in sorted(modules)}
    script = "\n".join(modules[name] for name in TopologicalSorter(imports).static_order())
    for unneeded in _JS_IMPORT, _JS_EXPORT, _JS_DOC:
        script = unneeded.sub("", script)
    return script


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
