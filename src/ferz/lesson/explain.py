"""`trace`, `narrate` and `explain`: one search as events, as steps, and as a file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from operator import index
from pathlib import Path
from typing import SupportsIndex, get_args

from ferz.board.puzzle import Puzzle, as_puzzle, non_negative
from ferz.board.rules import check_is_classic
from ferz.errors import InputError, one_of
from ferz.lesson import events
from ferz.lesson.story import Story
from ferz.lesson.strategies import registry
from ferz.lesson.strip import strip
from ferz.lesson.tree import MAX_DOT_QUEENS, as_dot, build_tree
from ferz.lesson.tree_picture import MAX_PICTURE_QUEENS, tree_picture
from ferz.output import records
from ferz.output.destination import Destination, Output, json_if
from ferz.output.kinds import JSON_KINDS, PICTURE_KINDS, TABLE_KINDS, TEXT_KINDS, FileKind
from ferz.output.picture import Picture, open_picture, picture_in
from ferz.watch import Listener, Watch
from ferz.wording import counted

STRATEGIES = tuple(registry.STRATEGIES)
"""The names of the searches that can be watched."""

_MAX_DRAWN_N = 64
_TREES = *PICTURE_KINDS, FileKind.GRAPH
_EVERY_KIND = *TEXT_KINDS, FileKind.PAGE, FileKind.GIF, *_TREES


@dataclass(frozen=True)
class Explanation:
    """What `explain` made. If that has no file, a notebook shows it, and `bytes(explanation)` gives it."""

    steps: int
    is_cut: bool
    """Whether the search goes on past the last step."""
    ending: str
    """A sentence on how the search ended."""
    film: Path | None
    """The path of the page, the animation or the picture. It is None for text."""
    _picture: Picture | None = field(default=None, repr=False)

    def __str__(self) -> str:
        if self.film is None:
            return self.ending
        steps = f"{counted(self.steps, 'step')} to " if self.steps else ""
        return f"Wrote {steps}{self.film}. {self.ending}"

    def __bytes__(self) -> bytes:
        if self._picture is None:
            raise InputError("this explanation went to a file; for its bytes, give `explain` no path")
        return bytes(self._picture)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return self._picture._repr_mimebundle_() if self._picture else {}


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
    path: Destination | None = None,
    *,
    all: bool = False,
    steps: SupportsIndex | None = None,
    strategy: str = "backtrack",
    seed: SupportsIndex | None = None,
    tree: bool = False,
    as_json: bool = False,
    format: str | None = None,
    name: str | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Explanation:
    """Write a search as the name says: a page (.html), an animation (.gif), or a picture of its steps or its `tree`.

    JSON and tables get the events, .dot the tree, and any other file the narration. A page or a picture has the
    puzzle's `name` in its title. With no `path`, the result holds the picture, in the `format` "svg" or another.
    """
    watch = Watch(progress, timeout=timeout)
    story = _story(as_puzzle(n), all, steps, strategy, seed, watch)
    with open_picture(path, _EVERY_KIND, format, json_if(as_json)) as output:
        if tree and output.kind not in _TREES:
            raise InputError("a tree is drawn only as .svg, .png, .pdf, .tex or .dot, as in -o tree.svg")
        if output.kind in TEXT_KINDS:
            output.write_text(_with_deadline(_as_text(story, output.kind), Watch(timeout=timeout)))
        elif story.puzzle.n > _MAX_DRAWN_N:
            raise InputError(f"a page, an animation or a picture of a search shows boards up to N = {_MAX_DRAWN_N}")
        elif tree or output.kind is FileKind.GRAPH:
            _write_tree(story, output, name, watch)
        elif output.kind in PICTURE_KINDS:
            _write_strip(story, output, name, watch)
        elif output.kind is FileKind.GIF:
            _write_animation(story, output, watch)
        elif story.puzzle.rules.is_classic:
            from ferz.lesson.page.build import lesson_page  # it brings in the solver

            seed = None if seed is None else index(seed)
            steps = None if steps is None else index(steps)
            output.write_text([lesson_page(story, seed=seed, every_solution=all, steps=steps, name=name, watch=watch)])
        else:
            _write_level(story.puzzle, output, steps, name, watch)
    is_to_play = output.kind is FileKind.PAGE and not story.puzzle.rules.is_classic
    ending = "Open it in a browser to play." if is_to_play else story.ending
    film = None if output.kind in TEXT_KINDS else output.path
    picture = picture_in(output) if path is None else None
    return Explanation(story.last.number, story.is_cut, ending, film, picture)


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
        blank_row = {each.name: None for event_class in classes for each in fields(event_class)}
        return records.text_of_many((blank_row | {"event": event.event} | vars(event) for event in search_events), kind)
    return story.narration()


def _write_level(puzzle: Puzzle, output: Output, steps: SupportsIndex | None, name: str | None, watch: Watch) -> None:
    from ferz.lesson.page.build import pack_page

    if steps is not None:
        raise InputError("a page to play has no steps to cut; leave out --steps")
    output.write_text([pack_page({str(puzzle.rules): puzzle}, watch, name)])


def _write_animation(story: Story, output: Output, watch: Watch) -> None:
    from ferz.lesson.animation import as_gif  # it needs Pillow

    check_is_classic(story.puzzle.rules, "an animation")
    with output.writing() as write:
        write(as_gif(story, watch))


def _write_strip(story: Story, output: Output, name: str | None, watch: Watch) -> None:
    watch.begin("Drawing")
    pages = strip(story, story._heading(name), output.kind, watch)
    if output.kind is FileKind.PDF:
        output.draw_pages(pages)
    else:
        output.draw(*pages)


def _write_tree(story: Story, output: Output, name: str | None, watch: Watch) -> None:
    """Write a story's tree, with the puzzle's `name` in its title. One that is too large is cut."""
    check_is_classic(story.puzzle.rules, "a tree")
    strategy = story.strategy
    if strategy.is_local:
        raise InputError(f"{strategy.name} moves queens about and never goes back, so it has no tree; try -o FILE.gif")

    is_dot = output.kind is FileKind.GRAPH
    max_queens = MAX_DOT_QUEENS if is_dot else MAX_PICTURE_QUEENS
    watch.begin("Drawing")
    tree = build_tree(story, story._heading(name), max_queens, watch)
    if is_dot:
        output.write_text([as_dot(tree)])
    else:
        output.draw(tree_picture(tree))
    if story.is_cut and story.last.placed == max_queens:
        note = f"The tree is cut at {max_queens:,} queens, which is all that this kind of file shows."
        watch.note(note if is_dot else f"{note} A .dot file takes {MAX_DOT_QUEENS:,}.")
