"""The `ferz` program: find the command, and turn every way of ending into an exit code and at most one line."""

import gc
import os
import re
import signal
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

import ferz
from ferz.cli.console import BAD_INPUT, DONE, INTERRUPTED, NEGATIVE, NO_ANSWER, fill_closed_streams, print_note
from ferz.errors import WrongTotalError

_COMMANDS_FOR = {
    "For students and teachers": ("batch", "list", "explain", "compare", "show", "check"),
    "For programmers and puzzle setters": ("solve", "generate", "sample", "index", "convert"),
    "For people who count": ("count", "estimate", "status", "merge", "verify", "selftest"),
}
_COMMANDS = [name for names in _COMMANDS_FOR.values() for name in names]
_OBJECTS_BEFORE_A_COLLECTION = 100_000  # more than importing makes, none of which is garbage


class Interrupted(BaseException):
    """Ctrl-C or SIGTERM. It is not a KeyboardInterrupt, which click would catch and answer itself."""


class _Commands(click.Group):
    """Imports a command only when it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        longest_name = max(map(len, _COMMANDS))
        for people, names in _COMMANDS_FOR.items():
            summaries = [_command(name).get_short_help_str(formatter.width) for name in names]
            with formatter.section(people):
                formatter.write_dl(list(zip([name.ljust(longest_name) for name in names], summaries, strict=True)))


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f"ferz.cli.{name}").command
    return command


@click.group("ferz", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(ferz.__version__, message="ferz %(version)s")
def program() -> None:
    """Put N queens on an NxN board so that none attacks another.

    \b
    Examples:
      ferz batch                            N from input.txt, every solution to output.txt
      ferz solve 8 --first                  the first solution
      ferz count 16                         how many there are
      ferz count 8 --queen b4 --queen d5    complete a partly filled board
      ferz check 2 4 1 3                    check an answer
      ferz generate 8 --count 6 -o six.svg  a sheet of puzzles, and its answers
      ferz explain 8                        watch backtracking work
      ferz compare 4..10                    see what pruning saves

    \b
    Exit codes: 0 done, 1 no solution or a failed check, 2 bad input,
    3 gave up without an answer, 130 interrupted.
    """


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit code."""
    try:
        with warnings.catch_warnings(action="always", category=ferz.FerzWarning):
            warnings.showwarning = _show_warning
            return program.main(arguments, "ferz", standalone_mode=False) or DONE
    except Interrupted as stop:
        return _fail(INTERRUPTED, "interrupted", stop)
    except click.NoSuchOption as error:
        if re.fullmatch(r"-[0-9.]+", error.option_name):
            return _fail(BAD_INPUT, "a number here cannot be negative: the size must be at least 1", error)
        return _fail(BAD_INPUT, error.format_message(), error)
    except click.ClickException as error:
        return _fail(BAD_INPUT, " ".join(error.format_message().split()), error)
    except ferz.InputError as error:
        return _fail(BAD_INPUT, str(error), error)
    except WrongTotalError as error:
        return _fail(NEGATIVE, str(error), error)
    except ferz.FerzError as error:
        return _fail(NO_ANSWER, str(error), error)
    except OSError as error:
        return _fail(BAD_INPUT, f"{error.filename}: {error.strerror}" if error.filename else str(error), error)
    except MemoryError as error:
        return _fail(NO_ANSWER, "out of memory; fewer --threads need less", error)


def _show_warning(message: Warning | str, *_where: object, **_more: object) -> None:
    """Without the file and line that Python adds, which mean nothing to the user of a program."""
    print_note(message)


def _fail(code: int, message: str, error: BaseException) -> int:
    print_note(" ".join([f"ferz: {message}", *getattr(error, "__notes__", ())]))
    return code


def _interrupt(_signal: int, _frame: object) -> NoReturn:
    raise Interrupted


def _catch_signals() -> None:
    for name in "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK":
        number = getattr(signal, name, None)
        if number is None:
            continue
        is_under_nohup = name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if not is_under_nohup:
            signal.signal(number, _interrupt)


def main() -> NoReturn:
    prepare_process()
    exit_at_once(run(sys.argv[1:] or ["--help"]))


def prepare_process() -> None:
    gc.set_threshold(_OBJECTS_BEFORE_A_COLLECTION)
    fill_closed_streams()
    _catch_signals()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # ferz uses no BLAS, whose idle threads spin at start-up


def exit_at_once(code: int) -> NoReturn:
    """Everything is saved by now, and Python's own clean-up would only take time."""
    for stream in sys.stdout, sys.stderr:
        with suppress(OSError, AttributeError):
            stream.flush()
    os._exit(code)
