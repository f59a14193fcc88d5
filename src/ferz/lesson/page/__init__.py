"""A lesson as one web page that needs no server and no network."""

import json
from html import escape
from importlib.resources import files
from string import Template

from ferz.lesson.page.joining import joined_script
from ferz.lesson.page.lesson import Lesson
from ferz.pictures import palette
from ferz.pictures.motifs import QUEEN_SIDE, queen
from ferz.pictures.svg import element
from ferz.wording import counted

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


def as_page(lesson: Lesson) -> str:
    """The page's HTML."""
    title = f"{counted(lesson.n, 'queen')} by {lesson.first.title}"
    if lesson.name:
        title += f": {lesson.name}"
    data = json.dumps(lesson.as_json(), separators=(",", ":"))
    queen_shapes = queen(0, 0, QUEEN_SIDE, "currentColor")
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        colours=" ".join(f"--{name}: {colour};" for name, colour in _CSS_COLOURS.items()),
        style=_asset("look.css") + _asset("layout.css"),
        queen="".join(element(shape) for shape in queen_shapes),
        lesson=data.replace("<", "\\u003c"),  # so that nothing in it can end its script element
        script=joined_script(),
    )


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")
