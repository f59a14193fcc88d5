from pathlib import Path

import click

import ferz
from ferz.cli import boards, options
from ferz.cli.console import DONE, NEGATIVE, STDOUT, print_note
from ferz.cli.progress import Bar
from ferz.wording import counted


@click.command("generate")
@click.argument("size", metavar="N")
@click.option("--count", type=int, default=1, show_default=True, metavar="K", help="How many puzzles to make.")
@click.option("--seed", type=int, metavar="S", help="Within a release, it gives the same puzzles.")
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"]),
    help="Forced squares are enough; it takes looking ahead; it takes guessing. [default: any]",
)
@click.option(
    "--clues",
    type=click.Choice(["queens", "blocked", "both"]),
    default="queens",
    show_default=True,
    help="Given queens, blocked squares, or some of each.",
)
@click.option("--rules", metavar="R", help="With regions, make levels of coloured regions. [default: classic]")
@options.timeout
@options.as_json
@options.output_without_input_check(
    "Write a sheet with answers (.pdf, .svg, .png, .tex), a page to play (.html), or text."
)
def command(
    size: str,
    count: int,
    seed: int | None,
    difficulty: str | None,
    clues: str,
    rules: str | None,
    timeout: float | None,
    as_json: bool,
    output: Path | None,
) -> int:
    """Make puzzles that have exactly one solution.

    No clue is spare, and no two puzzles are alike under rotation or reflection. If fewer exist than were asked for,
    it gives them all and says so. Exits with 1 if none exists, and 3 if it gave up.

    \b
    Examples:
      ferz generate 8
      ferz generate 8 --count 6 --difficulty easy -o sheet.pdf
      ferz generate 10 --count 1000 --clues blocked --seed 1 --json
      ferz generate 9 --rules regions --count 20 -o pack.html
    """
    if rules == "regions":
        options.check_none_given(["clues"], "--rules regions")
    with Bar(streaming_stage=None if output else "Generating") as bar:
        made = ferz.write_puzzles(
            boards.size_from(size),
            output or STDOUT,
            count=count,
            seed=seed,
            difficulty=difficulty,
            clues=clues,
            rules=rules,
            as_json=as_json,
            timeout=timeout,
            progress=bar,
        )
    if output and made:
        print_note(f"{counted(made, 'puzzle')} written to {output}.")
    return DONE if made else NEGATIVE
