"""Write the web page: a lesson with every strategy's search on each of its boards, or puzzles to play."""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter
from html import escape
from importlib.resources import files
from string import Template

from ferz.board.puzzle import Puzzle
from ferz.lesson.page import traces
from ferz.lesson.page.puzzles import level_as_json, puzzle_as_json
from ferz.lesson.story import Story
from ferz.lesson.strategies.registry import STRATEGIES
from ferz.lesson.strategies.strategy import DEFAULT_SEED
from ferz.pictures import icons, palette, svg
from ferz.watch import Watch
from ferz.wording import counted

_MENU_SIZES = range(4, 11)  # the page of an empty board also offers these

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


def lesson_page(
    story: Story, *, seed: int | None, every_solution: bool, steps: int | None, name: str | None, watch: Watch
) -> str:
    """The page that opens on `story`, which it reads. Its other searches are made with the same options."""
    watch.begin("Writing the page")
    story.cut_at(traces.MAX_STEPS)
    puzzles = [story.puzzle]
    if story.puzzle.is_plain:
        puzzles = [Puzzle(n) for n in sorted({*_MENU_SIZES, story.puzzle.n})]

    puzzles_as_json = []
    for puzzle in puzzles:
        runs = {}
        for strategy in STRATEGIES.values():
            is_asked_for = puzzle == story.puzzle and strategy == story.strategy
            each = story if is_asked_for else traces.extra_story(puzzle, strategy, seed, every_solution, steps)
            runs[strategy.name] = traces.run_as_json(each, every_solution, watch)
        puzzles_as_json.append(
            puzzle_as_json(puzzle, puzzle.n, f"{puzzle.n} \N{MULTIPLICATION SIGN} {puzzle.n}") | {"runs": runs}
        )

    lesson = {  # script/lesson.js gives the types
        "name": name,
        "number": story.puzzle.n,
        "strategy": story.strategy.name,
        "seed": DEFAULT_SEED if seed is None else seed,
        "strategies": [traces.strategy_as_json(strategy) for strategy in STRATEGIES.values()],
        "puzzles": puzzles_as_json,
    }
    return _page(story._heading(name), lesson)


def pack_page(puzzles: Mapping[str, Puzzle], watch: Watch, name: str | None = None) -> str:
    """The page on which some puzzles of one size are played. Each has its label."""
    watch.begin("Writing the page")
    levels = []
    for number, (label, puzzle) in enumerate(puzzles.items(), 1):
        levels.append(level_as_json(puzzle, number, label, watch))
        watch.advance(number, len(puzzles))
    lesson = {"name": name, "number": 1, "strategy": "", "seed": DEFAULT_SEED, "strategies": [], "puzzles": levels}
    first, *_ = puzzles.values()
    return _page(counted(first.n, "queen"), lesson)


def _page(title: str, lesson: Mapping[str, object]) -> str:
    queen_shapes = icons.queen(0, 0, icons.QUEEN_SIDE, "currentColor")
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        colours=" ".join(f"--{variable}: {colour};" for variable, colour in _CSS_COLOURS.items()),
        style=_asset("look.css") + _asset("layout.css"),
        queen="".join(svg.element(shape) for shape in queen_shapes),
        lesson=traces.compact_json(lesson).replace("<", "\\u003c"),  # so that nothing in it can end its script element
        script=_bundled_script(),
    )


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
