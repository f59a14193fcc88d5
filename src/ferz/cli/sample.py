from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import DONE, NEGATIVE, STDOUT, Screen, print_note, screen
from ferz.cli.progress import Bar


@click.command("sample")
@click.argument("board", metavar="N|FILE")
@click.option("--count", type=int, default=1, show_default=True, metavar="K", help="How many to draw. They may repeat.")
@click.option("--seed", type=int, metavar="S", help="Draw the same ones again.")
@options.puzzle_options
@options.format_name
@options.as_json
@options.output("Write to this file; a sheet of boards if it ends in .svg, .png, .pdf or .tex.")
@options.threads
@options.timeout
def command(
    board: str,
    count: int,
    seed: int | None,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    format_name: str | None,
    as_json: bool,
    output: Path | None,
    threads: int | None,
    timeout: float | None,
) -> int:
    """Draw solutions at random, exactly uniformly.

    It costs a few counts, however many are drawn. Exits with 1 if there is no solution.

    \b
    Examples:
      ferz sample 8
      ferz sample 18 --count 1000 --seed 1 -o sample.txt
      ferz sample 12 --queen d5 --count 6 -o six.svg
    """
    puzzle, timeout = boards.puzzle_from(board, queens, blocked, input_options, timeout)
    shown_on = Screen() if output else screen()
    with Bar(streaming_stage=None if output else "Writing") as bar:
        drawn = ferz.write_sample(
            puzzle,
            output or STDOUT,
            count,
            format=options.chosen_format(format_name, as_json),
            seed=seed,
            threads=threads,
            width=shown_on.width,
            colour=shown_on.has_colour,
            timeout=timeout,
            progress=bar,
        )
    if not drawn:
        print_note("No solution exists; `ferz solve` says why.")
        return NEGATIVE
    return DONE
