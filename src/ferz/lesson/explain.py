"""How does a search work on this board?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import get_args

from ferz.board.numbers import from_zero_up
from ferz.board.puzzle import Puzzle, as_puzzle
from ferz.errors import InputError
from ferz.lesson import events, tracing
from ferz.lesson.story import Story
from ferz.lesson.strategies import registry
from ferz.lesson.tree.write import TREES, write_tree
from ferz.output import records
from ferz.output.destination import Destination, json_if, open_output, path_of
from ferz.output.kinds import JSON_KINDS, TABLES, TEXTS, Kind, kind_of
from ferz.watch import Listener, Watch
from ferz.wording import counted

STRATEGIES = tuple(registry.STRATEGIES)
"""The searches that can be watched."""

_LARGEST_FILM = 64
_FILMS = Kind.PAGE, Kind.GIF


@dataclass(frozen=True)
class Explanation:
    """What `explain` wrote."""

    steps: int
    is_cut: bool
    """Whether the search goes on past the last step."""
    ending: str
    """A sentence on how it ended."""
    film: Path | None
    """The page, the animation or the tree, if it is one of those."""

    def __str__(self) -> str:
        if self.film is None:
            return self.ending
        return f"Wrote {counted(self.steps, 'step')} to {self.film}. {self.ending}"


def trace(
    n: int | Puzzle, *, all: bool = False, strategy: str = "backtrack", seed: int | None = None
) -> Iterator[events.Event]:
    """The events of a textbook search, lazily: up to the first solution or, with `all`, to the end.

    `strategy` is one of `STRATEGIES`. Only "min-conflicts" takes a `seed`, which is 1 unless given.

    >>> next(trace(4))
    Place(row=0, col=0)
    """
    chosen = registry.strategy_named(strategy)
    if seed is not None:
        seed = from_zero_up(seed, "the seed")
        if not chosen.manner.is_local:
            raise InputError(f"{strategy} leaves nothing to chance, so it takes no seed; min-conflicts does")
    return tracing.trace(as_puzzle(n), chosen, every_solution=all, seed=seed)


def narrate(
    n: int | Puzzle,
    *,
    all: bool = False,
    steps: int | None = None,
    strategy: str = "backtrack",
    seed: int | None = None,
) -> Story:
    """What `trace` gives, as steps with a sentence and a board each. It is cut after `steps`.

    >>> [step.sentence for step in narrate(4, steps=1)]
    ['The first queen goes to column 1.']
    """
    puzzle = as_puzzle(n)
    happenings = trace(puzzle, all=all, strategy=strategy, seed=seed)
    return Story(puzzle, happenings, steps, registry.strategy_named(strategy).manner)


def explain(
    n: int | Puzzle,
    path: Destination,
    *,
    all: bool = False,
    steps: int | None = None,
    strategy: str = "backtrack",
    seed: int | None = None,
    tree: bool = False,
    as_json: bool = False,
    name: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Explanation:
    """Write a textbook search as the name says: a page (.html), an animation (.gif), or its tree, as a picture or .dot.

    JSON and tables get the events, and any other file the narration. A page or a tree has the puzzle's `name` in its
    title. With `tree`, a file that would get anything else is refused.
    """
    story = narrate(n, all=all, steps=steps, strategy=strategy, seed=seed)
    watch = Watch(progress, timeout=timeout)
    if tree and kind_of(path_of(path)) not in TREES:
        raise InputError("a tree needs a file whose name ends in .svg, .png, .tex or .dot, as in -o tree.svg")
    with open_output(path, (*TEXTS, *_FILMS, *TREES), json_if(as_json)) as output:
        if output.kind in _FILMS and story.puzzle.n > _LARGEST_FILM:
            raise InputError(f"a page or an animation shows boards up to N = {_LARGEST_FILM}")
        if output.kind in TREES:
            write_tree(story, output, registry.strategy_named(strategy), name, watch)
        elif output.kind is Kind.GIF:
            with output.writing() as write:
                write(_as_gif(story, watch))
        elif output.kind is Kind.PAGE:
            from ferz.lesson.page.content import page_of  # it brings in the solver

            page = page_of(story, strategy=strategy, seed=seed, every_solution=all, steps=steps, name=name, watch=watch)
            output.write_text([page])
        else:
            output.write_text(_in_time(_as_text(story, output.kind), Watch(timeout=timeout)))
    film = None if output.kind in TEXTS else output.path
    return Explanation(story.last.number, story.is_cut, story.ending, film)


def _in_time(lines: Iterable[str], watch: Watch) -> Iterator[str]:
    for line in lines:
        watch.tick()
        yield line


def _as_text(story: Story, kind: Kind) -> Iterable[str]:
    happenings = (step.event for step in story if step.event)
    if kind in JSON_KINDS:
        return records.text_of_many(map(events.as_json, happenings), kind)
    if kind in TABLES:
        blank_row = {field.name: None for event_class in get_args(events.Event) for field in fields(event_class)}
        return records.text_of_many((blank_row | {"event": event.event} | vars(event) for event in happenings), kind)
    return story.narration()


def _as_gif(story: Story, watch: Watch) -> bytes:
    from ferz.lesson import animation  # it needs Pillow

    story.cut_at(animation.MOST_STEPS)
    return animation.as_gif(story, watch)
