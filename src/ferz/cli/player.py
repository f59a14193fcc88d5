"""The interactive view of `ferz explain`: step through a search with the keyboard."""

import os
import re
import shutil
import signal
import textwrap
import time
from collections import deque
from itertools import islice
from typing import Literal

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

import ferz
from ferz.cli.console import STDOUT

_HISTORY_LENGTH = 100_000
_SECONDS_PER_FRAME = 0.04
_INITIAL_SPEED = 4  # steps a second
_MAX_SPEED = 1024
_MIN_TEXT_WIDTH = 20
_KEY_HELP = "right/left step   space play   +/- speed   n next solution   q quit"
_QUIT_KEYS = ("q", Keys.Escape, Keys.ControlD)
_MODIFIERS = re.compile(r"^([cs]-)+(?=..)")  # Ctrl and Shift before a key's name, as in "c-left", but not in "c-d"

_ENTER_FULL_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l"  # the alternate screen, no cursor, no wrapping
_LEAVE_FULL_SCREEN = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_CURSOR_TO_TOP = "\x1b[H"
_CLEAR_TO_END_OF_LINE = "\x1b[K"
_CLEAR_TO_END_OF_SCREEN = "\x1b[J"

ANSI_SEQUENCES.setdefault("\x1b[1;5~", Keys.ControlHome)  # a form that prompt_toolkit lacks


class Player:
    """The current step of a story, and how it is being played. The search runs only as far as it has been viewed."""

    def __init__(self, story: ferz.Story) -> None:
        self.story = story
        self.step = story.last
        self.speed = _INITIAL_SPEED
        self.mode: Literal["paused", "playing", "seeking"] = "paused"
        self._unread = iter(story)
        self._history: deque[ferz.Step] = deque(maxlen=_HISTORY_LENGTH)
        self._ahead: list[ferz.Step] = []
        self._steps_due = 0.0

    @property
    def is_at_the_end(self) -> bool:
        if not self._ahead:
            self._ahead.extend(islice(self._unread, 1))
        return not self._ahead

    def press(self, key: str) -> None:
        match key:
            case "+" | "=" | "up":
                self.speed = min(2 * self.speed, _MAX_SPEED)
            case "-" | "down":
                self.speed = max(self.speed // 2, 1)
            case " " | "p":
                self.mode = "playing" if self.mode == "paused" else "paused"
            case "n" | "s":
                self.mode = "seeking"
            case "right" | "l" | Keys.ControlJ | Keys.Enter:
                self.mode = "paused"
                self._forward()
            case "left" | "h" | "b":
                self.mode = "paused"
                self._back()
            case "home":
                self.mode = "paused"
                while self._history:
                    self._back()

    def advance(self, seconds: float) -> None:
        """Play or seek for one frame, so that keys still work however far off the next solution is."""
        if self.mode == "playing":
            self._steps_due += seconds * self.speed
        else:
            self._steps_due = 0
        deadline = time.monotonic() + _SECONDS_PER_FRAME
        while self._wants_a_step() and time.monotonic() < deadline:
            self._forward()
            self._steps_due -= 1
            if self.mode == "seeking" and self.step.is_solution:
                self.mode = "paused"
        if self.is_at_the_end:
            self.mode = "paused"

    def _wants_a_step(self) -> bool:
        return (self.mode == "seeking" or self._steps_due >= 1) and not self.is_at_the_end

    def _forward(self) -> None:
        if not self.is_at_the_end:
            self._history.append(self.step)
            self.step = self._ahead.pop()

    def _back(self) -> None:
        if self._history:
            self._ahead.append(self.step)
            self.step = self._history.pop()


def _captions(player: Player, width: int) -> list[str]:
    step = player.step
    paragraphs = [
        player.story.legend,
        step.sentence,
        player.story.ending if player.is_at_the_end else "",
        f"step {step.number:,}, {step.counters}",
        f"{player.mode}, speed {player.speed} {'step' if player.speed == 1 else 'steps'} a second",
        _KEY_HELP,
    ]
    lines: list[str] = []
    for paragraph in paragraphs:
        lines += textwrap.wrap(paragraph, max(_MIN_TEXT_WIDTH, width - 1)) or [""]
    return lines


def _row_in_view(step: ferz.Step) -> int:
    """The row that the step is about, or else that of the latest queen."""
    if step.event and step.event.event == "deduce" and step.event.crossed:
        return step.event.crossed[0][0]
    latest_row, _ = step.queens[-1] if step.queens else (0, 0)
    return getattr(step.event, "row", latest_row)


def _frame(player: Player, colour: bool, size: os.terminal_size) -> str:
    *rows, column_numbers = player.story.diagram(player.step, colour=colour, width=size.columns)
    below = [column_numbers, *_captions(player, size.columns)]
    # A tall board scrolls to keep the current row in view.
    room = max(1, size.lines - len(below))
    lines_per_row = len(rows) // player.story.puzzle.n  # a level has its borders between them
    centred = lines_per_row * _row_in_view(player.step) - room // 2
    first_row = max(0, min(centred, len(rows) - room))
    shown = [*rows[first_row : first_row + room], *below][: size.lines]
    return _CURSOR_TO_TOP + f"{_CLEAR_TO_END_OF_LINE}\r\n".join(shown) + _CLEAR_TO_END_OF_SCREEN


def _read_keys(keyboard: Input) -> list[str]:
    """The keys pressed since the last call, as characters in lower case or names such as "left". It does not wait."""
    # Escape also starts the codes of other keys, so it is held back until a call finds that nothing has followed it.
    keys = [press.key for press in keyboard.read_keys() or keyboard.flush_keys()]
    if Keys.Escape in keys[:-1]:  # the code of an unknown key, which must not be obeyed letter by letter
        keys = keys[: keys.index(Keys.Escape)]
    return [_MODIFIERS.sub("", key).lower() for key in keys]


def play(story: ferz.Story, *, colour: bool) -> None:
    """Show a story on the terminal until the user quits, and then restore the terminal."""
    player = Player(story)
    drawn = None
    last_frame_at = time.monotonic()
    keyboard = create_input()
    # Raw mode also disables Ctrl-Z and Ctrl-\, which would leave the shell on our screen, without echo.
    with keyboard.raw_mode():
        try:
            STDOUT.write(_ENTER_FULL_SCREEN.encode())
            while not keyboard.closed:
                size = shutil.get_terminal_size()
                state = player.step.number, player.mode, player.speed, size
                if state != drawn:
                    STDOUT.write(_frame(player, colour, size).encode())
                    drawn = state
                if player.mode != "seeking":
                    time.sleep(_SECONDS_PER_FRAME)
                for key in _read_keys(keyboard):
                    if key in _QUIT_KEYS:
                        return
                    if key == Keys.ControlC:  # in raw mode it is only a key
                        signal.raise_signal(signal.SIGINT)
                    player.press(key)
                now = time.monotonic()
                player.advance(now - last_frame_at)
                last_frame_at = now
        finally:
            STDOUT.write(_LEAVE_FULL_SCREEN.encode())
