from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import print_result, text_of
from ferz.cli.progress import Bar


@click.command("compare")
@click.argument("board", default="8", metavar="[N|FILE|A..B]")
@click.option("--limit", type=int, metavar="K", help="Cut each search off at K squares. [default: 1000000]")
@click.option("--seed", type=int, metavar="S", help="The seed of min-conflicts. [default: 1]")
@options.puzzle_options
@options.timeout
@options.as_json
@options.output("Write a chart (.svg, .png, .pdf, .tex), a spreadsheet (.csv), or else the text.")
def command(
    board: str,
    limit: int | None,
    seed: int | None,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """Compare the work of brute force and each strategy.

    It is in squares tried, to the first solution and to all of them. N is 8 unless given.

    \b
    Examples:
      ferz compare 8
      ferz compare 4..10 -o work.svg
      ferz compare 8 --queen b4 --queen d5
      ferz compare 12 --limit 20000000 -o work.csv
    """
    compared: range | ferz.Puzzle | None = boards.range_from(board)
    if compared is None:
        compared, timeout = boards.puzzle_from(board, queens, blocked, input_options, timeout)
    else:
        options.check_none_given([*options.PUZZLE_OPTION_NAMES, "rules"], "a range of sizes")
    with Bar() as bar:
        comparison = ferz.compare(
            compared, limit=limit, seed=seed, into=output, as_json=as_json, timeout=timeout, progress=bar
        )
    if output is None:
        print_result(text_of(comparison, as_json))
