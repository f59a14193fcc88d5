import logging
from pathlib import Path

import click

import ferz
from ferz.cli import boards, breakdowns, options
from ferz.cli.console import reporting, tell
from ferz.cli.each import print_each
from ferz.cli.exit_codes import DONE
from ferz.cli.progress import Bar
from ferz.files import check_is_apart_from

_NOT_WITH_EACH = "by_square", "by_symmetry", "queens", "blocked", "part", "checkpoint", "cluster"


@click.command("count")
@click.argument("words", nargs=-1, required=True, metavar="N|FILE|A..B")
@options.each
@click.option("--unique", is_flag=True, help="Count up to rotation and reflection.")
@click.option("--limit", type=int, metavar="K", help="Stop at K, at any size. With 2, it asks if a puzzle is unique.")
@click.option("--by-square", is_flag=True, help="Count the solutions that use each square.")
@click.option("--by-symmetry", is_flag=True, help="Count the classes with no symmetry, a half turn and a quarter turn.")
@options.count_method
@options.puzzle_options
@options.threads
@options.part
@options.checkpoint
@click.option("--no-checkpoint", is_flag=True, help="Save no progress, even on a count that passes a minute.")
@click.option("--cluster", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@options.timeout
@options.as_json
@options.output("Write to this file. --by-square draws a map as .svg, .png or .tex.")
def command(
    words: tuple[str, ...],
    each: bool,
    unique: bool,
    limit: int | None,
    by_square: bool,
    by_symmetry: bool,
    method: str,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    hints: boards.Hints,
    threads: int | None,
    part: tuple[int, int] | None,
    checkpoint: Path | None,
    no_checkpoint: bool,
    cluster: str | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Print the exact number of solutions.

    \b
    Examples:
      ferz count 17
      ferz count 8 --unique
      ferz count 8 --queen b4 --queen d5
      ferz count puzzle.txt --limit 2
      ferz count --each puzzles.jsonl --limit 2
      ferz count 4..18 -o counts.csv
      ferz count 12 --by-square -o map.svg
      ferz count 22 --checkpoint 22.ledger
      ferz count 24 --part 3/100 --checkpoint part3.ledger
    """
    if checkpoint and no_checkpoint:
        raise ferz.InputError("give --checkpoint or --no-checkpoint, not both")
    if checkpoint and output:
        check_is_apart_from(checkpoint, output)
    if each:
        options.check_none_given(_NOT_WITH_EACH, "--each")
        asked = {"unique": unique, "limit": limit, "method": method, "checkpoint_if_long": not no_checkpoint}
        return print_each(ferz.count_each, words, as_json, output, threads=threads, timeout=timeout, **asked, **hints)
    board = options.the_one_board(words)
    sizes = boards.range_from(board)
    if sizes is not None:
        breakdowns.print_range(sizes, unique, method, threads, not no_checkpoint, timeout, as_json, output)
        return DONE
    puzzle, timeout = boards.puzzle_from(board, queens, blocked, hints, timeout)
    if by_square or by_symmetry:
        print_it = breakdowns.print_by_square if by_square else breakdowns.print_by_symmetry
        print_it(puzzle, threads, not no_checkpoint, timeout, as_json, output)
        return DONE
    logging.disable()  # Dask logs tracebacks from several libraries; what matters comes back as a ClusterError
    with reporting(output, as_json) as report:
        with Bar() as bar:
            counted = ferz.timed_count(
                puzzle,
                unique=unique,
                limit=limit,
                method=method,
                threads=threads,
                part=part,
                checkpoint=checkpoint,
                checkpoint_if_long=not no_checkpoint,
                cluster=cluster,
                timeout=timeout,
                progress=bar,
            )
        if part:
            number, parts = part
            this_part = f"Part {number} of {parts} by {counted.method}: this is its subtotal."
            tell(f"{this_part} Those of all the parts by {counted.method} add up to the count.")
        if counted.at_limit:
            tell("Stopped at the limit: there may be more.")
        report(counted)
    return DONE
