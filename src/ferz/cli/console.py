"""The standard streams, and the exit codes. Results go to stdout, and everything else to stderr."""

import errno
import json
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

import click

import ferz
from ferz.wording import printable

if TYPE_CHECKING:
    from ferz.output.records import Result

# Exit codes
DONE = 0
NEGATIVE = 1
"""There is no solution, or a check found a fault."""
BAD_INPUT = 2
NO_ANSWER = 3
INTERRUPTED = 130

_MAX_QUOTED_LENGTH = 200


def fill_closed_streams() -> None:
    """Give a closed stream the null device. Otherwise the next file opened, perhaps a ledger, would take its number."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))


def standard_input() -> IO[bytes]:
    if sys.__stdin__ is None:
        raise ferz.InputError("standard input is closed")
    return sys.stdin.buffer


def standard_output() -> IO[bytes]:
    if sys.__stdout__ is None:
        raise ferz.InputError("standard output is closed")
    return sys.stdout.buffer


class BrokenPipeExit(click.exceptions.Exit):
    """The other end of the pipe has what it wanted, as `head` does. That is no failure."""


class _StandardOutput:
    """Writes bytes, so that line ends are LF everywhere."""

    def write(self, data: bytes | memoryview) -> None:
        try:
            rest = memoryview(data)
            while rest:  # an unbuffered stream may take less than all
                written = standard_output().write(rest)
                rest = rest[written:]
            sys.stdout.buffer.flush()
        except OSError as error:
            if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
                raise BrokenPipeExit from None
            error.filename = "standard output"
            raise


STDOUT = _StandardOutput()


def print_note(text: object) -> None:
    """Print a line on stderr. A name in it may hold escape sequences, which a terminal would obey."""
    with suppress(OSError):
        print(printable(str(text)), file=sys.stderr, flush=True)


def print_result(text: object) -> None:
    """Print the result, when the work is over. The command's exit code still counts if nobody reads it."""
    with suppress(BrokenPipeExit):
        print_next(text)


def print_next(text: object) -> None:
    """Print a line of the result while the work goes on, and end the command if nobody reads it."""
    STDOUT.write(_encoded("\n".join(map(printable, str(text).split("\n")))))


def print_drawing(text: str) -> None:
    """Print a result whose escape sequences are ferz's own."""
    with suppress(BrokenPipeExit):
        STDOUT.write(_encoded(text))


def _encoded(line: str) -> bytes:
    return f"{line}\n".encode(sys.stdout.encoding or "utf-8", "backslashreplace")


def text_of(result: "Result", as_json: bool) -> str:
    return json.dumps(result.as_json()) if as_json else str(result)


@contextmanager
def reporting(path: Path | None, as_json: bool) -> Iterator[Callable[["Result"], None]]:
    """Give a function that prints a result, or writes it to the file that -o names."""
    if path is None:
        yield lambda result: print_result(text_of(result, as_json))
        return
    from ferz.output.destination import json_if, open_output  # imported late: printing does not need it

    with open_output(path, format=json_if(as_json)) as output:

        def write(result: "Result") -> None:
            try:
                output.write_result(result)
            except Exception as error:
                if len(str(result)) <= _MAX_QUOTED_LENGTH:  # a count may have taken days
                    error.add_note(f"(it was to hold: {' '.join(str(result).split())})")
                raise

        yield write


class Screen(NamedTuple):
    """What shows a result. The defaults are those of a file or a pipe."""

    width: int | None = None
    supports_ansi: bool = False
    has_colour: bool = False
    """Whether it shows both colours and chess glyphs."""


def screen() -> Screen:
    """What stdout shows results on."""
    if not sys.stdout.isatty():
        return Screen()
    from rich.console import Console

    console = Console()
    supports_ansi = console.is_terminal and not console.is_dumb_terminal and not console.legacy_windows
    # Python answers UTF-8 in the C locale too, whatever the terminal is.
    has_glyphs = not console.options.ascii_only and os.environ.get("LC_ALL") not in ("C", "POSIX")
    width = shutil.get_terminal_size().columns  # rich takes every dumb terminal to be 80 wide
    return Screen(width, supports_ansi, has_colour=supports_ansi and has_glyphs and not console.no_color)


def stdout_may_reach_a_screen() -> bool:
    """Whether stdout is a terminal, or a pipe that may end in one."""
    return sys.stdout.isatty() or stat.S_ISFIFO(os.fstat(1).st_mode)
