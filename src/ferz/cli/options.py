"""Options that several commands share, so that they mean the same in each."""

import re
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import click
from click.core import ParameterSource

import ferz
from ferz.cli import boards

Command = TypeVar("Command", bound=Callable[..., Any])
FILE = click.Path(path_type=Path, readable=False)
_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


def _parse_part(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(?P<number>\d{1,18})/(?P<parts>\d{1,18})", text)
    if not match or not 1 <= int(match["number"]) <= int(match["parts"]):
        raise ferz.InputError(f"--part takes I/K with I from 1 to K, such as 2/8, not {text!r}")
    return int(match["number"]), int(match["parts"])


def _parse_output(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    return None if str(path) == "-" else path


def _parse_words(_context: click.Context, _argument: click.Parameter, words: tuple[str, ...]) -> tuple[str, ...]:
    return words if _SHELL_EXPANDS_WILDCARDS else boards.with_wildcards_expanded(words)


def words(metavar: str, *, required: bool = False) -> Callable[[Command], Command]:
    """The arguments of a command that takes several files, or a board typed out."""
    return click.argument("words", nargs=-1, required=required, metavar=metavar, callback=_parse_words)


def output_without_input_check(help: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=FILE, metavar="FILE", callback=_parse_output, help=help)


def output(help: str = "Write the result to this file.") -> Callable[[Command], Command]:
    """The option -o. A command that has it never writes over a file that its arguments name."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def guarded(**kwargs: Any) -> Any:
            for argument in _files_read(kwargs) if kwargs["output"] else ():
                boards.check_is_not_read(kwargs["output"], argument)
            return command(**kwargs)

        return output_without_input_check(help)(cast("Command", guarded))

    return decorate


def _files_read(kwargs: dict[str, Any]) -> Iterator[str]:
    for parameter in click.get_current_context().command.params:
        if isinstance(parameter, click.Argument):
            value = kwargs[str(parameter.name)]
            words = value if isinstance(value, tuple) else [value]
            yield from map(str, words or ["-"])  # with no words, a command reads stdin


timeout = click.option("--timeout", type=float, metavar="S", help="Give up after S seconds, and exit with 3.")
each = click.option("--each", is_flag=True, help="A result for every puzzle in the files. --timeout is then for each.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
threads = click.option("--threads", type=int, metavar="T", help="Threads to use. [default: one for each core]")
part = click.option("--part", metavar="I/K", callback=_parse_part, help="Do only part I, from 1, of K.")
checkpoint = click.option("--checkpoint", type=FILE, metavar="FILE", help="Save progress here, and go on from it.")
_input_format = click.option(
    "--input-format",
    metavar="F",
    help="One of size, columns, digits, pairs, json, algebraic, fen, grid, matrix, classic, board, essence, "
    "diagonals, minizinc, asp, dimacs. [default: told from the content]",
)
_base = click.option(
    "--base",
    type=int,
    metavar="0|1",
    help="What the file's rows and columns count from. [default: told from a 0 or an N in them]",
)
_size = click.option("--size", type=int, metavar="N", help="The board's size, where the file leaves it open.")
rules = click.option("--rules", metavar="R", help=f"One of {', '.join(ferz.RULES)}. [default: the file's, or classic]")
_queen = click.option(
    "--queen", "queens", multiple=True, metavar="SQUARE", help="A given queen: b4, or row,col from 1."
)
_block = click.option("--block", "blocked", multiple=True, metavar="SQUARE", help="A square that no queen may take.")


def reading_options(command: Command) -> Command:
    """The options for reading a file. The command gets them as one argument, `input_options`."""

    @wraps(command)
    def with_read_options(
        input_format: str | None, base: int | None, size: int | None, rules: str | None, **kwargs: Any
    ) -> Any:
        return command(
            input_options=boards.InputOptions(format=input_format, base=base, size=size, rules=rules), **kwargs
        )

    return _input_format(_base(_size(rules(cast("Command", with_read_options)))))


PUZZLE_OPTION_NAMES = "queens", "blocked", "input_format", "base", "size"
"""The names of the options that `puzzle_options` adds, but for the rules, which a range of sizes may have too."""


def puzzle_options(command: Command) -> Command:
    return _queen(_block(reading_options(command)))


def count_method(command: Command) -> Command:
    methods = click.Choice(ferz.COUNT_METHODS)
    return click.option("--method", type=methods, default="auto", help="Force one way of counting.")(command)


def symmetry(help: str) -> Callable[[Command], Command]:
    return click.option("--symmetry", type=click.Choice(["half-turn", "quarter-turn"]), help=help)


def format_name(command: Command) -> Command:
    option = click.option(
        "--format",
        "format_name",
        type=click.Choice(ferz.FORMATS, case_sensitive=False),
        metavar="F",
        help=f"One of {', '.join(ferz.FORMATS)}. [default: board on a terminal that it fits, else columns]",
    )
    return option(command)


def chosen_format(format_name: str | None, as_json: bool) -> str | None:
    """For boards, --json is short for --format json."""
    if as_json and format_name not in (None, "json"):
        raise ferz.InputError(f"give --json or --format {format_name}, not both")
    return "json" if as_json else format_name


def check_none_given(names: Collection[str], goes_with: str) -> None:
    """Refuse the first of these options, named as the command's arguments, that is on the command line."""
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE:
            raise ferz.InputError(f"{option.opts[0]} does not go with {goes_with}")


def the_one_board(words: Sequence[str]) -> str:
    if len(words) > 1:
        raise ferz.InputError("give one size or file; for several files, add --each")
    return words[0]
