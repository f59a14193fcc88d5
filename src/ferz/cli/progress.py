"""Showing long work on stderr: notes always, and on a terminal a bar for work that takes more than a moment."""

import sys
import time
from typing import TYPE_CHECKING, Self

import ferz
from ferz.cli.console import print_note, stdout_may_reach_a_screen
from ferz.wording import printable

if TYPE_CHECKING:
    import rich.progress

_SECONDS_BEFORE_A_BAR = 1.0
_SECONDS_PER_FRAME = 0.1


class Bar(ferz.Watcher):
    def __init__(self, *, is_wanted: bool = True, streaming_stage: str | None = None) -> None:
        """Results go to stdout in the `streaming_stage`. If they may reach the screen, the bar gives way to them."""
        self._is_wanted = is_wanted and sys.stderr.isatty()
        self._streaming_stage = streaming_stage
        self._bar: rich.progress.Progress | None = None
        self._next_frame_at = time.monotonic() + _SECONDS_BEFORE_A_BAR

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.clear()

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def note(self, text: str) -> None:
        print_note(text)

    def show(self, progress: ferz.Progress) -> None:
        if progress.stage == self._streaming_stage and self._is_wanted and stdout_may_reach_a_screen():
            self.clear()
        elif self._is_wanted and time.monotonic() > self._next_frame_at:
            self._next_frame_at = time.monotonic() + _SECONDS_PER_FRAME
            self._draw(progress)

    def _draw(self, progress: ferz.Progress) -> None:
        if self._bar is None:
            self._bar = _started_bar()
        (task,) = self._bar.tasks
        task.total = None if progress.share_done is None else 1
        task.completed = progress.share_done or 0
        self._bar.update(task.id, description=printable(progress.stage), timing=str(progress), refresh=True)


def _started_bar() -> "rich.progress.Progress":
    """While it is up, rich puts whatever else is written to stderr above it."""
    from rich import console, progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[timing]}"),
        console=console.Console(stderr=True, soft_wrap=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    )
    bar.add_task("", total=None, timing="")
    bar.start()
    return bar
