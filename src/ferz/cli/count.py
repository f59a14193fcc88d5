import logging
from collections.abc import Collection
from pathlib import Path
from typing import Any

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import DONE, print_next, print_note, print_result, reporting, text_of
from ferz.cli.progress import Bar
from ferz.files import check_is_not_checkpoint

Options = dict[str, Any]
"""Those of the command line, under the names of the library's arguments."""

_ONLY_FOR_ONE_COUNT = "symmetry", "part", "rest_of", "checkpoint", "cluster"
_BREAKDOWNS = "by_square", "by_symmetry"


@click.command("count")
@options.words("N|FILE|A..B", required=True)
@options.each
@click.option("--unique", is_flag=True, help="Count up to rotation and reflection.")
@options.symmetry("Count only the solutions with this symmetry.")
@click.option("--limit", type=int, metavar="K", help="Stop at K, at any size. With 2, it asks if a puzzle is unique.")
@click.option("--by-square", is_flag=True, help="Count the solutions that use each square.")
@click.option("--by-symmetry", is_flag=True, help="Count the classes with no symmetry, a half turn and a quarter turn.")
@options.count_method
@options.puzzle_options
@options.threads
@options.part
@click.option(
    "--rest-of", type=options.FILE, metavar="FILE", help="Do, or split, just the batches that this ledger lacks."
)
@options.checkpoint
@click.option(
    "--no-checkpoint",
    "checkpoint_if_long",
    flag_value=False,
    default=True,
    help="Save no progress, even on a count that passes a minute.",
)
@click.option("--cluster", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@options.timeout
@options.as_json
@options.output("Write to this file. --by-square draws a map as .svg, .png, .pdf or .tex.")
def command(
    words: tuple[str, ...],
    each: bool,
    by_square: bool,
    by_symmetry: bool,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    as_json: bool,
    output: Path | None,
    **kwargs: Any,
) -> int:
    """Print the exact number of solutions.

    \b
    Examples:
      ferz count 17
      ferz count 8 --unique
      ferz count 33 --symmetry quarter-turn
      ferz count 8 --queen b4 --queen d5
      ferz count puzzle.txt --limit 2
      ferz count --each puzzles.jsonl --limit 2
      ferz count 17 --rules torus
      ferz count 4..18 -o counts.csv
      ferz count 12 --by-square -o map.svg
      ferz count 22 --checkpoint 22.ledger
      ferz count 24 --part 3/100 --checkpoint part3.ledger
      ferz count 24 --rest-of merged.ledger --part 1/10 --checkpoint rest1.ledger
    """
    _check_checkpoint(kwargs, output)
    if each:
        from ferz.cli.each import print_each

        kwargs = _without([*_ONLY_FOR_ONE_COUNT, *_BREAKDOWNS, "queens", "blocked"], kwargs, "--each")
        return print_each(ferz.count_each, words, as_json, output, **kwargs, **input_options)
    board = options.the_one_board(words)
    sizes = boards.range_from(board)
    if sizes is not None:
        _print_range(sizes, kwargs | {"rules": input_options["rules"]}, as_json, output)
        return DONE
    puzzle, kwargs["timeout"] = boards.puzzle_from(board, queens, blocked, input_options, kwargs["timeout"])
    if by_square:
        _print_by_square(puzzle, kwargs, as_json, output)
    elif by_symmetry:
        _print_by_symmetry(puzzle, kwargs, as_json, output)
    else:
        _print_count(puzzle, kwargs, as_json, output)
    return DONE


def _check_checkpoint(kwargs: Options, output: Path | None) -> None:
    checkpoint = kwargs["checkpoint"]
    if checkpoint and not kwargs["checkpoint_if_long"]:
        raise ferz.InputError("give --checkpoint or --no-checkpoint, not both")
    if checkpoint and output:
        check_is_not_checkpoint(checkpoint, output)


def _without(names: Collection[str], kwargs: Options, form: str) -> Options:
    """Leave out the options that a form of the command does not take, and refuse any of them that was typed."""
    options.check_none_given(names, form)
    return {name: value for name, value in kwargs.items() if name not in names}


def _print_count(puzzle: "ferz.Puzzle", kwargs: Options, as_json: bool, output: Path | None) -> None:
    if kwargs["cluster"]:
        logging.disable()  # Dask logs tracebacks from several libraries; what matters comes back as a ClusterError
    with reporting(output, as_json) as report:
        with Bar() as bar:
            counted = ferz.timed_count(puzzle, progress=bar, **kwargs)
        if counted.rest_of:
            print_note(f"This is the subtotal of batches that {counted.rest_of} lacks. `ferz merge` gives the count.")
        elif counted.part:
            number, parts = counted.part
            this_part = f"Part {number} of {parts} by {counted.method}: this is its subtotal."
            print_note(f"{this_part} Those of all the parts by {counted.method} add up to the count.")
        if counted.at_limit:
            print_note("Stopped at the limit: there may be more.")
        report(counted)


def _print_range(sizes: range, kwargs: Options, as_json: bool, output: Path | None) -> None:
    kwargs = _without(
        [*_ONLY_FOR_ONE_COUNT, *_BREAKDOWNS, *options.PUZZLE_OPTION_NAMES, "limit"], kwargs, "a range of sizes"
    )
    print_row = print_result if output else print_next  # a file is wanted whole, whoever reads the screen
    with Bar() as bar:
        rows = ferz.count_range(sizes, into=output, as_json=as_json, progress=bar, **kwargs)
        if not as_json:
            print_row(ferz.RangeCount.HEADING)
        for row in rows:
            bar.clear()
            print_row(text_of(row, as_json))


def _print_by_square(puzzle: "ferz.Puzzle", kwargs: Options, as_json: bool, output: Path | None) -> None:
    kwargs = _without([*_ONLY_FOR_ONE_COUNT, "limit", "unique", "method", "by_symmetry"], kwargs, "--by-square")
    with Bar() as bar:
        counts = ferz.count_by_square(puzzle, into=output, as_json=as_json, progress=bar, **kwargs)
    if output is None:
        print_result(text_of(counts, as_json))


def _print_by_symmetry(puzzle: "ferz.Puzzle", kwargs: Options, as_json: bool, output: Path | None) -> None:
    kwargs = _without([*_ONLY_FOR_ONE_COUNT, "limit", "unique", "method"], kwargs, "--by-symmetry")
    with reporting(output, as_json) as report:
        with Bar() as bar:
            counts = ferz.count_by_symmetry(puzzle, progress=bar, **kwargs)
        report(counts)
