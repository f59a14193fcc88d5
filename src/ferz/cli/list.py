from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import STDOUT, Screen, print_note, screen, stdout_may_reach_a_screen
from ferz.cli.progress import Bar


@click.command("list")
@click.argument("board", metavar="N|FILE")
@click.option("--unique", is_flag=True, help="Only the least of each class under rotation and reflection.")
@options.symmetry("Only the solutions whose smallest turn that changes nothing is this one.")
@click.option("--limit", type=int, metavar="K", help="Stop after K solutions.")
@options.puzzle_options
@options.format_name
@options.as_json
@options.output("Write to this file; a sheet of boards if it ends in .svg, .png, .pdf or .tex.")
@options.threads
@options.timeout
@options.part
@options.checkpoint
def command(
    board: str,
    unique: bool,
    symmetry: str | None,
    limit: int | None,
    queens: tuple[str, ...],
    blocked: tuple[str, ...],
    input_options: boards.InputOptions,
    format_name: str | None,
    as_json: bool,
    output: Path | None,
    threads: int | None,
    timeout: float | None,
    part: tuple[int, int] | None,
    checkpoint: Path | None,
) -> None:
    """List every solution, in lexicographic order.

    \b
    Examples:
      ferz list 6
      ferz list 20 --limit 3 --format algebraic
      ferz list 8 --unique -o twelve.svg
      ferz list 20 --symmetry quarter-turn
      ferz list 16 -o all.txt --checkpoint all.ledger
    """
    puzzle, timeout = boards.puzzle_from(board, queens, blocked, input_options, timeout)
    shown_on = Screen() if output else screen()
    would_garble_the_list = output is None and stdout_may_reach_a_screen()
    with Bar(is_wanted=not would_garble_the_list) as bar:
        listed = ferz.write_solutions(
            puzzle,
            output or STDOUT,
            format=options.chosen_format(format_name, as_json),
            unique=unique,
            symmetry=symmetry,
            limit=limit,
            threads=threads,
            part=part,
            checkpoint=checkpoint,
            width=shown_on.width,
            colour=shown_on.has_colour,
            timeout=timeout,
            progress=bar,
        )
    if output or part or not listed:
        print_note(_summary(listed, part, output))


def _summary(listed: int, part: tuple[int, int] | None, output: Path | None) -> str:
    which = "Part {} of {}: ".format(*part) if part else ""
    noun = "solution" if listed == 1 else "solutions"
    where = f" written to {output}" if output else ""
    return f"{which}{listed:,} {noun}{where}."
