"""The program on a pseudo-terminal."""

import os
import select
import signal
import struct
import subprocess

import pytest
from support import PROGRAM, posix_only, wait_until

pytestmark = posix_only
RIGHT, LEFT, F5 = "\x1b[C", "\x1b[D", "\x1b[15~"


class Terminal:
    def __init__(self, *arguments, **env):
        import fcntl
        import pty
        import termios
        import tty

        self.ours, self.theirs = pty.openpty()
        fcntl.ioctl(self.ours, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.modes = lambda: termios.tcgetattr(self.theirs)
        self.keys_send_signals = lambda: self.modes()[tty.LFLAG] & termios.ISIG
        self.modes_before, self.seen = self.modes(), b""
        usual = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES", "LC_ALL")}
        env = usual | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | env
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        self.process = subprocess.Popen([*PROGRAM, *map(str, arguments)], env=env, **streams)

    def text(self):
        while select.select([self.ours], [], [], 0)[0]:
            self.seen += os.read(self.ours, 1 << 16)
        return self.seen.decode(errors="replace")

    def press(self, keys, expecting):
        self.text()
        self.seen = b""
        os.write(self.ours, keys.encode())
        self.expect(expecting)

    def expect(self, words):
        wait_until(lambda: words in self.text())

    def finish(self):
        wait_until(lambda: (self.text(), self.process.poll())[1] is not None)
        return self.text()


@pytest.fixture
def terminal():
    opened = []
    yield lambda *arguments, **env: opened.append(Terminal(*arguments, **env)) or opened[-1]
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.ours)
        os.close(each.theirs)


def test_the_default_format_is_a_board_where_it_fits(terminal):
    fancy = terminal("solve", 8).finish()
    assert fancy.count("♛") == 8
    assert "\x1b[" in fancy
    assert terminal("solve", 40).finish().startswith("2 4 6 8 ")


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"PYTHONIOENCODING": "cp1252"}, {"TERM": "dumb"}, {"LC_ALL": "C"}])
def test_the_board_is_plain_where_it_must_be(terminal, env):
    assert terminal("solve", 4, **env).finish().splitlines()[0] == "4  . Q . ."


def test_a_dumb_terminal_is_as_wide_as_it_says(terminal):
    assert terminal("solve", 50, TERM="dumb", COLUMNS="200", LINES="").finish().startswith("50   .  Q  .")
    assert terminal("solve", 8, COLUMNS="0").finish().count("♛") == 8


@pytest.mark.slow
def test_a_list_on_the_screen_has_no_bar_even_while_it_compiles(terminal, tmp_path):
    listing = terminal("list", 12, "--limit", 1, "--format", "columns", FERZ_CACHE_DIR=str(tmp_path / "cache"))
    note, solution = listing.finish().splitlines()
    assert note.startswith("Compiling for this processor.")
    assert solution == "1 3 5 8 10 12 6 11 2 7 9 4"


def test_long_work_shows_a_bar_with_the_time_left(terminal):
    count = terminal("count", 21, "--no-checkpoint")
    count.expect(" left")
    assert "Counting" in count.text()
    count.process.send_signal(signal.SIGINT)
    assert "\x1b[?25h" in count.finish()


def test_stepping_playing_and_seeking(terminal):
    view = terminal("explain", 8, "--all")
    view.expect("Put 8 queens")
    view.press(RIGHT, "The first queen goes to column 1.")
    view.expect("48;5;151m")
    view.press(RIGHT * 3, "The second queen goes to column 3.")
    view.press(LEFT, "Row 2, column 2 shares a diagonal with the first queen.")
    view.press("+", "speed 8 ")
    view.press(" ", "step 5,")
    view.press("n", "Solution 1: 1 5 8 6 3 7 2 4")
    view.expect("depth 9, tried 876")
    view.press("n", "Solution 2: ")
    view.press("q", "\x1b[?1049l")
    assert view.process.wait(30) == 0
    assert view.modes() == view.modes_before


@pytest.mark.parametrize("strategy", ["backtrack", "forward", "fewest", "min-conflicts"])
def test_each_strategy_plays_a_puzzle_with_its_legend(terminal, strategy):
    view = terminal("explain", 4, "--queen", "b4", "--block", "d1", "--strategy", strategy)
    view.expect("G given queen   # blocked")
    view.press("--", "speed 1 step a second")
    view.press("n", "Solution 1: 2 4 1 3")


def test_home_goes_back_to_the_start_as_any_terminal_sends_it(terminal):
    view = terminal("explain", 8)
    view.expect("Put 8 queens")
    for home in "\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~", "\x1b[1;5~", "\x1b[1;5H":
        view.press(RIGHT * 4 + F5, "The second queen goes to column 3.")
        view.press(home, "Put 8 queens")


@pytest.mark.parametrize(("key", "code"), [("\x1b", 0), ("\x04", 0), ("\x03", 130)], ids=["Escape", "Ctrl-D", "Ctrl-C"])
def test_only_a_key_that_quits_does_so_and_the_terminal_is_restored(terminal, key, code):
    view = terminal("explain", 6)
    view.expect("Put 6 queens")
    assert not view.keys_send_signals()  # Ctrl-Z would leave the shell on our screen
    unknown_key = "\x1b[99q"
    view.press(f"\r{unknown_key}", "step 1,")
    view.press("L", "step 2,")
    view.press(key, "\x1b[?25h\x1b[?1049l")
    assert (view.process.wait(30), view.modes()) == (code, view.modes_before)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_the_terminal_is_restored_after_a_signal(terminal, name):
    view = terminal("explain", 6)
    view.expect("Put 6 queens")
    assert view.modes() != view.modes_before
    view.process.send_signal(getattr(signal, name))
    assert "\x1b[?25h\x1b[?1049l" in view.finish()
    assert (view.process.returncode, view.modes()) == (130, view.modes_before)


def test_a_big_board_still_hears_keys_while_it_seeks(terminal):
    view = terminal("explain", 50)
    view.expect("Put 50 queens")
    view.press("n", "seeking")
    view.press(" ", "paused")
    view.press("q", "\x1b[?1049l")
    assert view.process.wait(30) == 0
