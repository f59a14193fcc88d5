"""`trace`, `narrate` and `explain`: one search as events, as steps, and as a file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from operator import index
from pathlib import Path
from typing import SupportsIndex, get_args

from ferz.board.puzzle import Puzzle, as_puzzle, non_negative
from ferz.board.rules import check_is_classic
from ferz.errors import InputError, one_of
from ferz.lesson import events
from ferz.lesson.story import Story
from ferz.lesson.strategies import registry
from ferz.lesson.tree import MAX_DOT_QUEENS, as_dot, build_tree
from ferz.lesson.tree_picture import MAX_PICTURE_QUEENS, tree_picture
from ferz.output import records
from ferz.output.destination import Destination, Output, json_if, open_output, path_of
from ferz.output.kinds import JSON_KINDS, PICTURE_KINDS, TABLE_KINDS, TEXT_KINDS, FileKind, kind_of
from ferz.watch import Listener, Watch
from ferz.wording import counted

STRATEGIES = tuple(registry.STRATEGIES)
"""The names of the searches that can be watched."""

_MAX_DRAWN_N = 64
_ANIMATIONS = FileKind.PAGE, FileKind.GIF
_TREES = *PICTURE_KINDS, FileKind.GRAPH


@dataclass(frozen=True)
class Explanation:
    """What `explain` wrote."""

    steps: int
    is_cut: bool
    """Whether the search goes on past the last step."""
    ending: str
    """A sentence on how the search ended."""
    film: Path | None
    """The path of the page, the animation or the tree. It is None if text was written."""

    def __str__(self) -> str:
        if self.film is None:
            return self.ending
        return f"Wrote {counted(self.steps, 'step')} to {self.film}. {self.ending}"


def trace(
    n: SupportsIndex | Puzzle, *, all: bool = False, strategy: str = "backtrack", seed: SupportsIndex | None = None
) -> Iterator[events.Event]:
    """The events of a textbook search, lazily: up to the first solution or, with `all`, to the end.

    `strategy` is one of `STRATEGIES`. Only "min-conflicts" takes a `seed`, which is 1 unless given.

    Under other rules than the classic ones, they are the steps of a person's reasoning instead.

    >>> next(trace(4))
    Place(row=0, col=0)
    """
    puzzle = as_puzzle(n)
    if not puzzle.rules.is_classic:
        return (step.event for step in narrate(puzzle, all=all, strategy=strategy, seed=seed) if step.event)
    chosen = registry.STRATEGIES[one_of(STRATEGIES, strategy, "the strategy")]
    if seed is not None:
        seed = non_negative(seed, "the seed")
        if not chosen.is_local:
            raise InputError(f"{strategy} leaves nothing to chance, so it takes no seed; min-conflicts does")
    return chosen.trace(puzzle, every_solution=all, seed=seed)


def narrate(
    n: SupportsIndex | Puzzle,
    *,
    all: bool = False,
    steps: SupportsIndex | None = None,
    strategy: str = "backtrack",
    seed: SupportsIndex | None = None,
) -> Story:
    """What `trace` gives, as steps with a sentence and a board each. It is cut after `steps`.

    >>> [step.sentence for step in narrate(4, steps=1)]
    ['The first queen goes to column 1.']
    """
    return _story(as_puzzle(n), all, steps, strategy, seed, Watch())


def _story(
    puzzle: Puzzle, all: bool, steps: SupportsIndex | None, strategy: str, seed: SupportsIndex | None, watch: Watch
) -> Story:
    steps = None if steps is None else non_negative(steps, "the number of steps")
    if puzzle.rules.is_classic:
        search_events = trace(puzzle, all=all, strategy=strategy, seed=seed)
        return Story(puzzle, search_events, steps, registry.STRATEGIES[strategy])
    if all or strategy != "backtrack" or seed is not None:
        check_is_classic(puzzle.rules, "a textbook search, with --all, --strategy or --seed,")
    from ferz.lesson.reasoned import ReasonedStory  # it brings in the solver

    return ReasonedStory(puzzle, steps, watch)


def explain(
    n: SupportsIndex | Puzzle,
    path: Destination,
    *,
    all: bool = False,
    steps: SupportsIndex | None = None,
    strategy: str = "backtrack",
    seed: SupportsIndex | None = None,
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
    watch = Watch(progress, timeout=timeout)
    story = _story(as_puzzle(n), all, steps, strategy, seed, watch)
    if tree or kind_of(path_of(path)) in (*_ANIMATIONS, *_TREES):
        check_is_classic(story.puzzle.rules, "a page, an animation or a tree")
    if tree and kind_of(path_of(path)) not in _TREES:
        raise InputError("a tree needs a file whose name ends in .svg, .png, .tex or .dot, as in -o tree.svg")
    with open_output(path, (*TEXT_KINDS, *_ANIMATIONS, *_TREES), json_if(as_json)) as output:
        if output.kind in _ANIMATIONS and story.puzzle.n > _MAX_DRAWN_N:
            raise InputError(f"a page or an animation shows boards up to N = {_MAX_DRAWN_N}")
        if output.kind in _TREES:
            _write_tree(story, output, name, watch)
        elif output.kind is FileKind.GIF:
            from ferz.lesson.animation import as_gif  # it needs Pillow

            with output.writing() as write:
                write(as_gif(story, watch))
        elif output.kind is FileKind.PAGE:
            from ferz.lesson.page.build import as_html  # it brings in the solver

            seed = None if seed is None else index(seed)
            steps = None if steps is None else index(steps)
            page = as_html(story, seed=seed, every_solution=all, steps=steps, name=name, watch=watch)
            output.write_text([page])
        else:
            output.write_text(_with_deadline(_as_text(story, output.kind), Watch(timeout=timeout)))
    film = None if output.kind in TEXT_KINDS else output.path
    return Explanation(story.last.number, story.is_cut, story.ending, film)


def _with_deadline(lines: Iterable[str], watch: Watch) -> Iterator[str]:
    for line in lines:
        watch.tick()
        yield line


def _as_text(story: Story, kind: FileKind) -> Iterable[str]:
    search_events = (step.event for step in story if step.event)
    if kind in JSON_KINDS:
        return records.text_of_many(map(events.as_json, search_events), kind)
    if kind in TABLE_KINDS:
        classes = get_args(events.SearchEvent) if story.puzzle.rules.is_classic else (events.Deduce, events.Solved)
        blank_row = {field.name: None for event_class in classes for field in fields(event_class)}
        return records.text_of_many((blank_row | {"event": event.event} | vars(event) for event in search_events), kind)
    return story.narration()


def _write_tree(story: Story, output: Output, name: str | None, watch: Watch) -> None:
    """Write a story's tree, with the puzzle's `name` in its title. One that is too large is cut."""
    strategy = story.strategy
    if strategy.is_local:
        raise InputError(f"{strategy.name} moves queens about and never goes back, so it has no tree; try -o FILE.gif")
    if story.puzzle.n > _MAX_DRAWN_N:
        raise InputError(f"a tree is drawn for boards up to N = {_MAX_DRAWN_N}")

    is_dot = output.kind is FileKind.GRAPH
    max_queens = MAX_DOT_QUEENS if is_dot else MAX_PICTURE_QUEENS
    watch.begin("Drawing")
    tree = build_tree(story, strategy.heading(story.puzzle.n, name), max_queens, watch)
    if is_dot:
        output.write_text([as_dot(tree)])
    else:
        output.draw(tree_picture(tree))
    if story.is_cut and story.last.placed == max_queens:
        note = f"The tree is cut at {max_queens:,} queens, which is all that this kind of file shows."
        watch.note(note if is_dot else f"{note} A .dot file takes {MAX_DOT_QUEENS:,}.")
