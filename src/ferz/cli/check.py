from pathlib import Path
from typing import Any

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import (
    DONE,
    NEGATIVE,
    NO_ANSWER,
    STDOUT,
    BrokenPipeExit,
    print_note,
    reporting,
    stdout_may_reach_a_screen,
)
from ferz.cli.progress import Bar


@click.command("check")
@options.words("[FILE|-|PLACEMENT]")
@click.option("--puzzle", "puzzle_file", metavar="FILE", help="The puzzle that the answers must solve.")
@options.puzzle_options
@click.option("--each", is_flag=True, help="A verdict for every student, in any number of files, folders or tables.")
@click.option("--name", "file_name", metavar="FILE", help="With --each, mark just this file in each student's folder.")
@click.option("--complete", is_flag=True, help="Every solution must be there, once.")
@click.option("--unique", is_flag=True, help="Turns and mirror images of a solution count as the same one.")
@options.timeout
@options.as_json
@options.output()
def command(
    words: tuple[str, ...],
    puzzle_file: str | None,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    each: bool,
    file_name: str | None,
    complete: bool,
    unique: bool,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Say whether a placement is a solution.

    Exits with 0 if it is, and 1 if not. Given many, it checks each, and reports duplicates and whether the set is
    complete. Columns count from 1, or from 0 if a 0 appears.

    \b
    Examples:
      ferz check 2 4 1 3
      ferz check answer.txt --puzzle puzzle.txt
      ferz check output.txt --size 8 --complete
      ferz check --each homework/ --size 8 -o marks.csv
      ferz check --each homework/ --name output.txt --size 8 --complete
    """
    if not each:
        options.check_none_given(["file_name"], "a check that has no --each")
    if puzzle_file:
        boards.check_puzzle_file(puzzle_file, words, output)
    puzzle = None
    if puzzle_file or input_options["size"] is not None:
        board = puzzle_file or str(input_options["size"])
        puzzle, timeout = boards.puzzle_from(board, queens, blocked, boards.for_a_puzzle(input_options), timeout)
    elif queens or blocked:
        raise ferz.InputError("--queen and --block need the board's size: add --size N or --puzzle FILE")
    arguments = {"puzzle": puzzle, "complete": complete, "unique": unique, "timeout": timeout, **input_options}
    if each:
        return _check_each(words, arguments | {"file_name": file_name}, as_json, output)
    return _check_all(words, arguments, as_json, output)


def _check_all(words: tuple[str, ...], arguments: dict[str, Any], as_json: bool, output: Path | None) -> int:
    if boards.names_many_files(words):
        raise ferz.InputError("to check several files or a folder, add --each")
    file, name = boards.input_from(words)
    are_typed_columns = len(words) > 1 and all(map(str.isdecimal, words))
    has_options = any(value is not None and value is not False for value in arguments.values())
    result: ferz.Verdict | ferz.Survey
    with reporting(output, as_json) as report:
        if are_typed_columns and not has_options:  # `check` starts sooner, since it loads nothing for lists
            result = ferz.check(" ".join(words))
        else:
            with Bar() as bar:
                result = ferz.check_all(file, name=name, progress=bar, **arguments)
        report(result)
    return DONE if result else NEGATIVE


def _check_each(words: tuple[str, ...], arguments: dict[str, Any], as_json: bool, output: Path | None) -> int:
    inputs = boards.inputs_from(words)
    name_if_open = next((name for file, name in inputs if not isinstance(file, str)), None)
    with Bar(is_wanted=bool(output) or not stdout_may_reach_a_screen()) as bar:
        marks = ferz.check_each([file for file, _ in inputs], name=name_if_open, progress=bar, **arguments)
        try:
            marks.write(output or STDOUT, as_json=as_json)
        except BrokenPipeExit:
            are_some_unmarked = next(iter(marks), None) is not None
            if are_some_unmarked:  # 0 would say that all are right
                return NO_ANSWER if marks else NEGATIVE
    print_note(marks)
    return DONE if marks else NEGATIVE
